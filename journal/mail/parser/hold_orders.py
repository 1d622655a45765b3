"""Parsing of instructions to hold. They affect how many troops move, and alone form an empty order sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from journal.mail.parser.clauses import Amount, Clause
from journal.mail.parser.non_order_clauses import find_ambiguity
from journal.mail.parser.segmentation import Segment, build_clause
from journal.mail.parser.tokenizer import Token, stem_word

_TURN_REFERENCE_PREFIXES = ("this", "for now", "for me", "from me", "for the moment")
_AMBIGUOUS_HOLD_STEMS = ("behind", "keep", "leav", "remain", "in plac")
"""Stems that are used as often of moving troops as of holding ones."""


@dataclass
class HoldOrder:
    segments: Sequence[Segment]
    place: str | None
    amount: Amount
    applies_to_all: bool
    ambiguity: str | None = None

    @property
    def is_game_related(self) -> bool:
        """Whether the text clearly concerns the game: `I'll pass this turn` does, but `I'll pass` may not."""
        clause = build_clause(self.segments)
        has_turn_reference = clause.has_prefix(*_TURN_REFERENCE_PREFIXES) or any(
            "mov" in word or "order" in word for word in clause.words
        )
        return has_turn_reference or bool(clause.entities) or clause.has_tag("troops", "army", "game", "all")


def parse_hold_order(
    segments: Sequence[Segment],
    group_sizes: Mapping[str | None, int],
    source: str | None,
    completed_clause: Clause | None = None,
) -> HoldOrder | None:
    """Return the hold order in `segments`, or None if they are not an instruction to hold a definite amount in at most
    one of the player's places. If given, `completed_clause` replaces the clause built from them.

    `group_sizes` has the strength of the player's groups by place. `source` is the place of the group last mentioned.
    """
    clause = completed_clause or build_clause(segments)
    if not _is_hold_clause(clause) or not (amount := clause.amount) or len(clause.entities) > 1:
        return None
    place = source if amount.number is not None else None
    for token, role in clause.entities:
        player_places = [name for name in token.names if name in group_sizes]
        if role == "to" or (group_sizes and not player_places):
            return None
        place = player_places[0] if len(player_places) == 1 else None
    is_partial = clause.has_tag("rest", "else", "but") or (
        clause.has_tag("troops", "army") and not clause.has_tag("all", "idle", "not")
    )
    return HoldOrder(
        segments,
        place,
        amount,
        not (is_partial or clause.entities or amount.number is not None),
        find_ambiguity(clause),
    )


def _is_hold_clause(clause: Clause) -> bool:
    """Return whether `clause` says to hold: `Rest hold` or `No moves`, but not `I am staying at my sister's`."""
    hold_tokens = [token for token in clause.word_tokens if token.has_tag("idle") or token.actions & {"stay", "stand"}]
    remaining_clause = Clause(token for token in clause.word_tokens if token not in hold_tokens)
    if not hold_tokens:
        has_object = clause.unknown_count or clause.names or clause.numbers or clause.has_word("it", "that")
        return clause.has_prefix("mov", "march") and clause.has_tag("not") and not has_object
    if remaining_clause.has_tag("not", "life", "musing") or any(
        token.has_tag("player") and not token.has_tag("unsure") for token in remaining_clause.word_tokens[1:]
    ):
        return False
    if any(
        token.is_action and "defend" not in token.actions and not token.has_tag("filler")
        for token in remaining_clause.word_tokens
    ):
        return False
    if (
        remaining_clause.has_tag("troops", "army", "all", "rest", "else")
        or remaining_clause.entities
        or remaining_clause.numbers
    ):
        return remaining_clause.unknown_count <= 2 and not _may_imply_movement(clause, hold_tokens)
    return (
        any(token.has_tag("idle") or " " in token.word or "stand" in token.actions for token in hold_tokens)
        and all(
            previous_token.has_tag("courtesy")
            for previous_token, token in pairwise([clause.word_tokens[0], *clause.word_tokens])
            if token.is_unknown
        )
        and not remaining_clause.has_word("it", "on", "up", "off", "out", "you", "your")
    )


def _may_imply_movement(clause: Clause, hold_tokens: Sequence[Token]) -> bool:
    """Return whether `clause` may mean a move despite `hold_tokens`, as in `the rest follow on behind`, `keep moving`
    or `leave too`.
    """
    main_clause = Clause(
        takewhile(lambda token: token.word not in ("to", "as") or token is clause.word_tokens[0], clause.word_tokens)
    )
    has_move_verb = any(
        token.actions & {"go", "march", "sail"} and not token.has_tag("game")
        for token in main_clause.word_tokens
        if token not in hold_tokens
    )
    trailing_clause = Clause(clause.word_tokens[clause.word_tokens.index(hold_tokens[0]) + 1 :])
    follows_others = trailing_clause.has_word("them") and {"with", "behind"} & set(trailing_clause.words[:-1])
    if has_move_verb or follows_others or clause.has_tag("way") or trailing_clause.has_word("close", "near"):
        return True
    if not all(
        stem_word(token.word) in _AMBIGUOUS_HOLD_STEMS and token.word not in ("remain", "remains")
        for token in hold_tokens
    ):
        return False
    has_object = (
        trailing_clause.entities
        or trailing_clause.numbers
        or trailing_clause.has_tag("troops", "army", "rest", "else", "all", "one", "half")
    )
    return bool(main_clause.unknown_count) or (stem_word(hold_tokens[0].word) in ("keep", "leav") and not has_object)
