"""Analysis of a token sequence: the names, amounts and word categories that it contains."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile
from typing import Literal

from journal.mail.parser.tokenizer import Token, stem_word

NameRole = Literal["from", "to", "in", "via", "of", ""]
type Share = Literal["all", "rest", "half"]

_ROLES: tuple[NameRole, ...] = ("from", "via", "to", "in")
_QUALIFIER_WORDS = ("as", "in", "on", "upon", "under", "given", "every", "each", "only", "just")
_LEAD_IN_TAGS = ("joint", "intent", "i", "also", "filler", "request", "not", "courtesy", "amend")


@dataclass(frozen=True)
class Amount:
    number: int | None = None
    share: Share | None = None
    excluded_count: int = 0
    """The number excluded from the share, such as 1 in `all but one`."""


class Clause:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self.tokens = [token for token in tokens if token.word != "\n"]
        self.word_tokens = [token for token in self.tokens if not token.has_tag("pause", "stop")]
        self.words = [token.word for token in self.word_tokens]
        self.has_action = any(token.is_action for token in self.word_tokens)
        self.actions = {action for token in self.word_tokens for action in token.actions}
        self.numbers = [token.number for token in self.word_tokens if token.number is not None]
        self.unknown_count = sum(token.is_unknown for token in self.word_tokens)
        """The number of words that are neither names nor in english.yaml."""
        self._tags = {tag for token in self.word_tokens for tag in token.tags}

    def has_tag(self, *tags: str) -> bool:
        return not self._tags.isdisjoint(tags)

    def has_word(self, *words: str) -> bool:
        return any(word in self.words for word in words)

    def has_prefix(self, *prefixes: str) -> bool:
        return any(word.startswith(prefixes) for word in self.words)

    def list_tokens_without_tags(self, *tags: str) -> list[Token]:
        """Return the word tokens that have none of `tags`."""
        return [token for token in self.word_tokens if not token.has_tag(*tags)]

    def ends_with(self, punctuation: str) -> bool:
        return any(punctuation in token.word and token.has_tag("stop", "pause") for token in self.tokens[-1:])

    @cached_property
    def names(self) -> list[tuple[Token, NameRole]]:
        """Each name token, with the role that the preceding words give it."""
        return list(self._iter_names())

    def _iter_names(self) -> Iterator[tuple[Token, NameRole]]:
        role: NameRole = ""
        preposition = ""
        for previous_token, token in zip([Token("", 0, 0), *self.tokens], self.tokens, strict=False):
            if token.names:
                yield token, "of" if not role and previous_token.has_tag("of") else role
                role = role if token.has_tag("player", "unsure") and not previous_token.has_tag(*_ROLES) else ""
            elif tagged_role := next(
                (candidate_role for candidate_role in _ROLES if token.has_tag(candidate_role)), None
            ):
                role, preposition = (
                    "to" if previous_token.has_tag("to") and tagged_role == "in" else tagged_role,
                    token.word,
                )
            elif token.actions & {"invade", "reinforce", "siege"} and not token.has_tag("army"):
                role = "to"
            elif token.is_unknown and preposition == "for":
                role = ""
            elif token.word == ":" and previous_token.has_tag(*_ROLES):
                continue
            elif (
                token.number is not None or token.has_tag("pause", "joint", "army") or token.actions - {"sail", "march"}
            ):
                role = ""

    @cached_property
    def entities(self) -> list[tuple[Token, NameRole]]:
        """The unambiguous names, excluding those of players."""
        return [(token, role) for token, role in self.names if token.is_entity]

    @cached_property
    def other_players(self) -> list[Token]:
        """The unambiguous names of players other than the sender."""
        return [token for token in self.list_tokens_without_tags("unsure", "sender") if token.has_tag("player")]

    @cached_property
    def head_token(self) -> Token | None:
        """The first word token after any lead-in, such as `and I would like to`, or None if there is none."""
        return next((token for token in self.word_tokens if token.actions or not token.has_tag(*_LEAD_IN_TAGS)), None)

    @property
    def is_past(self) -> bool:
        """Whether the clause is in the past tense. `I would like 4 moved` and `retreat if beaten` are not."""
        is_request = self.has_tag("intent", "request") or self.has_word("be", "is", "are")
        main_tokens = takewhile(lambda token: token.word != "if", self.word_tokens)
        return any(
            main_token.has_tag("past") and not main_token.has_tag("is") and not (is_request and main_token.actions)
            for main_token in main_tokens
        )

    @property
    def has_unknown_lead_in(self) -> bool:
        """Whether an unknown word governs the verb, as in `I hesitate to move` or `I regret moving`."""
        leading_tokens = list(takewhile(lambda token: not token.is_entity and token.number is None, self.word_tokens))
        for token, next_token, third_token in zip(
            leading_tokens, leading_tokens[1:], [*leading_tokens[2:], None], strict=False
        ):
            is_governing = (next_token.actions and next_token.word.endswith("ing")) or (
                next_token.word == "to" and third_token and third_token.actions
            )
            if token.is_unknown and is_governing and not token.word.endswith("ly"):
                return True
        return False

    @property
    def has_unknown_modifier(self) -> bool:
        """Whether an unknown word is in a position to govern the verb: `I daren't move`, `Forget sailing`.

        It is ignored as a name, as an adverb, or in the subject: `my glorious army marches`. After the last name it is
        ignored unless it appears to state a condition: `as a last resort`.
        """
        trailing_tokens = list(
            takewhile(lambda token: not token.names and token.number is None, reversed(self.word_tokens))
        )
        if any(token.is_unknown for token in trailing_tokens) and trailing_tokens[-1].word in _QUALIFIER_WORDS:
            return True
        verb_index = next(
            (index for index, token in enumerate(self.word_tokens) if token.actions and not token.names), 0
        )
        is_in_subject = False
        for index, token in enumerate(self.word_tokens[:verb_index]):
            if token.is_unknown:
                is_name = token.is_capitalized and (
                    index > 0
                    or self.words[1].endswith("s")
                    or (self.word_tokens[1].is_unknown and self.word_tokens[1].is_capitalized)
                )
                if not (is_in_subject or is_name or token.word.endswith("ly")):
                    return True
            elif (
                token.has_tag("definite", "of", "in", "troops", "army")
                or token.word == "this"
                or token.names
                or token.number is not None
            ):
                is_in_subject = True
            elif token.has_tag("i", "is", "to", "intent"):
                is_in_subject = False
        return False

    @property
    def has_additional_troops(self) -> bool:
        """Whether more troops are mentioned after the last name and number: `4 to Morena with the rest following`."""
        trailing_clause = Clause(
            takewhile(lambda token: not token.is_entity and token.number is None, reversed(self.word_tokens))
        )
        mentions_more_troops = trailing_clause.has_tag("rest", "else") or (
            trailing_clause.has_tag("all", "army") and bool(trailing_clause.unknown_count or trailing_clause.actions)
        )
        return (mentions_more_troops and bool(self.numbers)) or trailing_clause.has_tag("followers")

    @property
    def has_unknown_object(self) -> bool:
        """Whether the object of the verb may not be troops, as in `Send an envoy to Morena`."""
        tokens_after_verb = list(dropwhile(lambda token: not token.actions, self.word_tokens))[1:]
        object_clause = Clause(takewhile(lambda token: not (token.has_tag(*_ROLES) or token.names), tokens_after_verb))
        is_unknown = any(
            last_token.is_unknown and not (last_token.is_capitalized or last_token.word.endswith("ly"))
            for last_token in object_clause.word_tokens[-1:]
        )
        return (
            is_unknown or object_clause.has_tag("hearsay") or "contingent" in object_clause.actions
        ) and not object_clause.has_tag("troops", "army", "all")

    @property
    def has_order_terms(self) -> bool:
        """Whether the clause could be part of an order."""
        has_quantity_tag = self.has_tag("troops", "army", "all", "half", "but", "rest", "one", "game")
        return bool(has_quantity_tag or self.names or self.actions or self.numbers)

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset(sense for token in self.word_tokens if not token.is_entity for sense in token.senses)

    def list_quantities(self, units: frozenset[str]) -> list[tuple[int, str]]:
        """Return each number, paired with the stem of the next word if that is in `units`, or else an empty string."""
        pairs = zip(self.word_tokens, [*(stem_word(token.word) for token in self.word_tokens[1:]), ""], strict=False)
        return [(token.number, word if word in units else "") for token, word in pairs if token.number is not None]

    @cached_property
    def amount(self) -> Amount | None:
        """The amount that the clause specifies, or None if it is vague or there are several."""
        numbers, excluded_count = list[int](), 0
        content_tokens = [
            token
            for token in self.word_tokens
            if not token.has_tag("definite", "troops", "filler") or token.has_tag("but")
        ]
        for previous_token, token in zip([Token("", 0, 0), *content_tokens], content_tokens, strict=False):
            if token.number is None:
                continue
            if previous_token.has_tag("but") or (previous_token.word == "but" and self.has_tag("all")):
                excluded_count = token.number
            elif (
                not (numbers and previous_token.word in ("of", "out of")) and previous_token.number != token.number
            ):  # 4 of the 9
                numbers.append(token.number)
        if (
            len(numbers) > 1
            or self.has_tag("vague", "same")
            or (self.has_tag("but") and not excluded_count)
            or (numbers and excluded_count)
        ):
            return None
        number = numbers[0] if numbers else 1 if self.has_tag("one") and not excluded_count else None
        if self.has_tag("half"):
            return Amount(number, "half")
        if self.has_tag("rest", "else"):
            return Amount(number, "rest", excluded_count)
        if number is not None:
            return Amount(number, "all" if self.has_word("all") else None)
        return Amount(
            None,
            "all" if excluded_count or self.has_tag("all") or self._has_group_reference() else None,
            excluded_count,
        )

    def drop_group_size(self, place: str, size: int) -> Clause:
        """Return a copy of this clause without the `size` of the group at `place`, as in `Venetia 6: 4 to Liburnia`, or
        the clause itself if it does not have that form.
        """
        values = [token for token in self.word_tokens if token.is_entity or token.number is not None]
        shape = [place if place in token.names else token.number for token in values]
        if len(values) == 4 and set(shape[:2]) == {place, size} and shape[2] and not self.has_word("and"):
            return Clause(token for token in self.tokens if token is not values[shape.index(size)])
        return self

    def _has_group_reference(self) -> bool:
        """Return whether the clause refers to a whole group: `my army` or `the Epirus lads`, but not `troops` or `an
        army`.
        """
        known_tokens = [
            token
            for token in self.word_tokens
            if token.has_tag("army") or not (token.is_unknown or token.has_tag("main"))
        ]
        for previous_token, token in zip([None, *known_tokens], known_tokens, strict=False):
            is_definite = (
                token.word.endswith("army")
                if previous_token is None
                else previous_token.has_tag("definite") or previous_token.names
            )
            if token.has_tag("army") and (
                is_definite
                or (token.word in ("garrison", "army") and not (previous_token and previous_token.word in ("a", "an")))
            ):
                return not self.has_tag("another")
        return False

    @cached_property
    def unresolved_roles(self) -> set[NameRole]:
        """The roles that are assigned to an unknown word instead of a name, as in `from Atlantis`."""
        roles = set[NameRole]()
        for index, (token, next_token) in enumerate(pairwise(self.word_tokens)):
            if not next_token.is_unknown:
                continue
            has_name_ahead = any(later_token.names for later_token in self.word_tokens[index + 1 : index + 5])
            if token.has_tag("via"):
                roles.add("via")
            elif token.has_tag("from") or (token.has_tag("in") and (next_token.is_capitalized or not has_name_ahead)):
                roles.add("from")
            elif token.has_tag("to") and next_token.is_capitalized and not has_name_ahead:
                roles.add("to")
        return roles


@dataclass(frozen=True)
class NonOrderClause:
    """A clause that is not an order, with its position relative to the orders."""

    clause: Clause
    sentence: Clause
    shares_order_sentence: bool
    """Whether its sentence contains an order."""
    follows_order: bool
    """Whether any order precedes it in the message."""
    follows_order_in_sentence: bool
    """Whether an order precedes it in the same sentence."""

    @property
    def is_off_topic(self) -> bool:
        """Whether its sentence is about something outside the game. A clause that introduces a list never is."""
        return self.sentence.has_tag("life") and not (self.shares_order_sentence or self.clause.ends_with(":"))

    @property
    def is_heading(self) -> bool:
        return self.sentence.ends_with(":") and not self.is_off_topic
