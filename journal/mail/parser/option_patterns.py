"""Analysis of menu options into the names, verbs and numbers that a clause must contain to select each."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property

from engine.kernel.menus import Menu, Option, Phrase
from journal.mail.parser.clauses import Clause, NameRole
from journal.mail.parser.tokenizer import Token, Tokenizer, stem_word

_MOVE_ACTIONS = {"go", "march", "sail", "invade", "attack"}


@dataclass(frozen=True)
class NameSlot:
    """A name in an option's label."""

    ids: frozenset[str]
    role: NameRole
    is_required: bool = True
    """False if the name only adds information to the option, such as the origin of a retreat."""
    is_leading: bool = False
    """Whether the label starts with this name."""
    is_player: bool = False


@dataclass(frozen=True, eq=False)
class OptionPattern:
    question: str | None
    """The key of the decision that this answers, or None for an order."""
    option: Option
    slots: Sequence[NameSlot]
    senses: Sequence[frozenset[str]]
    """The possible senses of each word of the label, verb first."""
    key_stems: frozenset[str]
    """The stems of the option's YAML key, which are accepted in place of its verb."""
    custom_stems: frozenset[str]
    """The stems of the label's words that are not in english.yaml, such as `Polybian`."""
    quantities: Sequence[tuple[int, str]]
    """The fixed numbers in the label, each with its unit."""
    is_negated: bool
    is_conditional: bool
    """Whether the option specifies what to do if some event occurs."""
    has_against: bool
    is_move: bool

    @property
    def max_amount(self) -> int:
        return self.option.amount[1] if self.option.amount else 0

    @property
    def source(self) -> str | None:
        return self.option.at if self.is_move else None

    @property
    def is_by_sea(self) -> bool:
        return self.option.arrow == "voyage" or self.has_any_sense({"sail"})

    @cached_property
    def ids(self) -> set[str]:
        return {name for slot in self.slots for name in slot.ids}

    def has_any_sense(self, senses: Set[str]) -> bool:
        return not senses.isdisjoint(self.key_stems) or any(senses & word_senses for word_senses in self.senses)


def build_option_patterns(menus: Mapping[str | None, Menu], tokenizer: Tokenizer) -> list[OptionPattern]:
    all_patterns: list[OptionPattern] = []
    tokenize_text = cache(tokenizer.tokenize_text)  # Many options have the same verb, parenthetical and key.
    for question, menu in menus.items():
        patterns = [
            _build_option_pattern(question, option, tokenize_text) for option in menu.options if not option.text
        ]
        if question:
            common_ids = set.intersection(*(pattern.ids for pattern in patterns)) if len(patterns) > 1 else set()
            key_slots = [NameSlot(frozenset([part]), "from", is_required=False) for part in question.split("/")[1:-1]]
            for index, pattern in enumerate(patterns):
                slots = [replace(slot, is_required=False) if slot.ids <= common_ids else slot for slot in pattern.slots]
                patterns[index] = replace(pattern, slots=[*slots, *key_slots])
        all_patterns += patterns
    return all_patterns


def collect_custom_stems(phrases: Iterable[Phrase], tokenizer: Tokenizer) -> set[str]:
    """Return the stem of the last word of each order phrase in `phrases`, if `tokenizer` finds it to be unknown, such
    as `mercenaries`.
    """
    texts = {re.sub(r"\{.*?\}", "", phrase.pattern) for phrase in phrases if not phrase.question}

    @cache
    def find_unknown_stems(text: str) -> set[str]:
        return {stem_word(token.word) for token in tokenizer.tokenize_text(text)[-1:] if token.is_unknown}

    # A word that is known alone is also known in a phrase, and a thousand phrases may share a few last words.
    candidate_texts = (text for text in texts if find_unknown_stems(text.rstrip().rpartition(" ")[2].lower()))
    return {stem for text in candidate_texts for stem in find_unknown_stems(text)}


def _build_option_pattern(
    question: str | None, option: Option, tokenize_text: Callable[[str], list[Token]]
) -> OptionPattern:
    label, _, parenthetical = re.sub(r"\(\{n\}\)", "{n}", option.label).partition(" (")
    tokens = [_discard_fuzzy_match(token) for token in tokenize_text(label)]
    if len(tokens) > 2 and len(verb := tokenize_text(f"{tokens[0].word} {tokens[-1].word}")) == 1 and verb[0].actions:
        tokens = [*verb, *tokens[1:-1]]  # Turn any petition away
    clause = Clause(tokens)
    content_tokens = [token for token in tokens if _is_content_word(token)]
    senses = [
        frozenset([action]) if (action := _find_literal_action(token)) else token.senses for token in content_tokens
    ]
    has_destination = option.to and option.to != option.at and option.arrow != "aid"
    is_move = bool(has_destination and senses and senses[0] & _MOVE_ACTIONS and not clause.has_tag("if"))
    slots = [
        NameSlot(_get_best_ids(token), role, is_leading=token is tokens[0], is_player=token.has_tag("player"))
        for token, role in clause.names
    ]
    if is_move:
        slots = [replace(slot, role="to") if option.to in slot.ids else slot for slot in slots]
        slots = [replace(slot, role="from") if option.at in slot.ids else slot for slot in slots]
    if option.at and not any(option.at in slot.ids for slot in slots):
        slots.append(NameSlot(frozenset([option.at]), "from" if is_move else "", is_required=False))
    slots += [
        NameSlot(_get_best_ids(token), "", is_required=False)
        for token in tokenize_text(parenthetical)
        if token.is_entity
    ]
    is_advance_answer = option.path[:1] in (("standing",), ("decisions",))
    order_key = option.path[0] if option.path and not is_advance_answer else ""
    key_tokens = [token for token in tokenize_text(order_key.replace("_", " ")) if _is_content_word(token)]
    return OptionPattern(
        question=question,
        option=option,
        slots=slots,
        senses=[word_senses for word_senses in senses if is_move or "go" not in word_senses] or senses,
        key_stems=frozenset(stem_word(token.word) for token in key_tokens),
        custom_stems=frozenset(stem_word(token.word) for token in content_tokens if token.is_unknown),
        quantities=clause.list_quantities(frozenset(stem_word(token.word) for token in content_tokens)),
        is_negated=any(token.has_tag("not") for token in tokens),
        is_conditional=is_advance_answer or clause.has_tag("if"),
        has_against=any(token.word == "against" for token in tokens),
        is_move=is_move,
    )


def _discard_fuzzy_match(token: Token) -> Token:
    """Return `token` without a match by misspelling, since a label has no typos."""
    return Token(token.word, token.start, token.end) if token.has_tag("misspelt") else token


def _get_best_ids(token: Token) -> frozenset[str]:
    return frozenset(name for name, cost in token.names.items() if cost == min(token.names.values()))


def _is_content_word(token: Token) -> bool:
    if token.names or token.number is not None:
        return False
    return token.is_unknown or token.tags <= {"game", "life"} or (bool(token.actions) and not token.has_tag("filler"))


def _find_literal_action(token: Token) -> str | None:
    """Return the action of `token` that has the same stem as its word, or None. In a label, `attack` is not a synonym
    for `invade`.
    """
    return next((action for action in token.actions if stem_word(action) == stem_word(token.word)), None)
