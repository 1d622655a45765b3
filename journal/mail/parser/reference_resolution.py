"""Completion of a clause from its context: pronouns, `there`, and a verb or destination that clauses share."""

from collections.abc import Sequence
from itertools import pairwise

from journal.mail.parser.clauses import Clause
from journal.mail.parser.segmentation import Segment, Sentence, build_clause
from journal.mail.parser.tokenizer import Token

_TO_TOKEN = Token("to", 0, 0, frozenset(["to"]))
_OBJECT_PRONOUNS = ("him", "her")


def resolve_shared_destination(segment: Segment, sentence: Sentence) -> Clause | None:
    """Return `segment` with the destination of `sentence`, as in `1 from Thessaly and 1 from Macedon to Epirus`, or
    None.
    """
    clause = segment.clause
    if [role for _, role in clause.entities] != ["from"] or clause.has_tag("to") or not clause.numbers:
        return None
    if (
        clause.unknown_count
        or clause.has_tag("afresh")
        or clause.actions - {"go", "march", "sail", "invade", "attack", "war"}
    ):
        return None
    roles = ("to", "in") if sentence[0].clause.ends_with(":") else ("to",)
    destinations = [token for token, role in build_clause(sentence).entities if role in roles]
    return Clause([*clause.tokens, _TO_TOKEN, destinations[0]]) if len(destinations) == 1 else None


def resolve_shared_verb(segments: Sequence[Segment]) -> Clause | None:
    """Return the first of `segments` with the verb that they share, as in `Athens and Attica hold`, or None."""
    for index, segment in enumerate(segments):
        content_tokens = segment.clause.list_tokens_without_tags("definite", "joint")
        if index and segments[index - 1].clause.ends_with(":") and not segment.clause.names:
            return Clause([*segments[0].tokens, *content_tokens]) if index > 1 else None
        if not (content_tokens and content_tokens[0].is_entity):
            break
        if len(content_tokens) > 1:
            return (
                Clause([*segments[0].tokens, *content_tokens[1:]])
                if index and segment.clause.words[0] == "and"
                else None
            )
    return None


def resolve_distributive_clause(segment: Segment, sentence: Sentence) -> Clause | None:
    """Return `segment` as a complete clause if `sentence` is like `4 each to Thessaly and Epirus`, or None."""
    for first_segment, second_segment in pairwise(sentence):
        first_tokens, second_tokens = first_segment.clause.word_tokens, second_segment.clause.word_tokens
        if segment not in (first_segment, second_segment) or not any(
            token.word in ("each", "apiece") for token in first_tokens
        ):
            continue
        if (
            first_tokens[-1].is_entity
            and second_tokens[0].word == "and"
            and second_tokens[1].is_entity
            and not second_segment.clause.numbers
        ):
            return Clause(
                [
                    *first_tokens[:-1],
                    first_tokens[-1] if segment is first_segment else second_tokens[1],
                    *second_tokens[2:],
                ]
            )
    return None


def resolve_player_pronoun(segment: Segment, sentence: Sentence) -> Clause | None:
    """Return `segment` with its pronoun resolved to the one other player in `sentence`, or None.

    An example is `Bob is a friend, so we are at peace`.
    """
    other_players, clause = build_clause(sentence).other_players, segment.clause
    if len(other_players) != 1:
        return None
    if clause.has_word("we") and "peace" in clause.actions and not clause.names:
        return Clause([*segment.tokens, *other_players])
    resolved_clause = Clause(other_players[0] if token.word in _OBJECT_PRONOUNS else token for token in segment.tokens)
    return resolved_clause if clause.has_word(*_OBJECT_PRONOUNS) else None


def resolve_place_reference(segment: Segment, preceding_segments: Sequence[Segment]) -> Clause | None:
    """Return `segment` with the destination that `preceding_segments` name, or None.

    Examples are `Judea is empty, so I am sending 5 there` and `The Gauls are weak. Attack them with 8`.
    """
    clause = segment.clause
    has_reference = any(
        next_token.word == "there"
        or (next_token.word in ("them", "it") and ("invade" in token.actions or token.word == "against"))
        for token, next_token in pairwise(clause.word_tokens)
    )
    if not (has_reference and preceding_segments and clause.actions) or any(
        role != "from" for _, role in clause.entities
    ):
        return None
    entities = build_clause(preceding_segments).entities
    destinations = [token for token, role in entities if role == "to" or (len(entities) == 1 and role != "from")]
    return Clause([*clause.tokens, _TO_TOKEN, destinations[0]]) if len(destinations) == 1 else None
