"""Matching of a clause to the options that account for all of its names, numbers and significant words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from journal.mail.parser.clauses import Amount, Clause, NameRole
from journal.mail.parser.option_patterns import NameSlot, OptionPattern
from journal.mail.parser.tokenizer import Token, stem_word

_MOVE_ACTIONS = {"go", "march", "sail", "invade", "attack", "reinforce", "retreat", "defend", "siege", "battle"}
_REQUEST_VERBS = ("ask", "request", "beg", "demand")
_PREVENTION_ACTIONS = {"stop", "lose", "destroy"}
_REQUIRED_SENSES = {"refuse", "meet", "outnumber"}
"""A label with one of these senses matches only if the clause has that sense too."""


@dataclass(frozen=True)
class OptionMatch:
    pattern: OptionPattern
    amount: Amount
    cost: int = 0
    """A measure of how much had to be inferred. Only the matches with the lowest cost are used."""
    is_confident: bool = True
    """False if the match may only be suggested to the player."""


@dataclass(frozen=True)
class MatchContext:
    """The state that a clause inherits from the preceding clauses."""

    source: str | None = None
    """The place of the troops, if the clause does not name one."""
    is_topic: bool = False
    """Whether `source` was named in a heading, and therefore identifies the group that moves."""
    previous_pattern: OptionPattern | None = None
    """The previous order in the sentence, whose verb the clause may share."""


class Matcher:
    def __init__(self, patterns: Sequence[OptionPattern], player: str, extra_stems: Iterable[str] = ()) -> None:
        """Index `patterns`, the options of `player`. `extra_stems` are the rule set's order terms, even if not on that
        player's menu.
        """
        self.player = player
        self.verbs = _collect_verbs(patterns)
        self.verb_stems = set(map(stem_word, self.verbs))
        non_move_patterns = [pattern for pattern in patterns if not (pattern.is_move or pattern.is_conditional)]
        self.non_move_verb_stems = set(map(stem_word, _collect_verbs(non_move_patterns)))
        """The verb stems of the unconditional options that are not moves."""
        self.has_player_options = any(slot.is_player for pattern in non_move_patterns for slot in pattern.slots)
        self.custom_stems = {word for option_pattern in patterns for word in option_pattern.custom_stems}.union(
            extra_stems
        )
        self.group_sizes: dict[str | None, int] = {
            option_pattern.source: option_pattern.max_amount for option_pattern in patterns if option_pattern.source
        }
        """The strength of each group that can move, by place."""
        self._nameless_patterns = [
            option_pattern
            for option_pattern in patterns
            if option_pattern.question or not any(slot.is_required for slot in option_pattern.slots)
        ]
        self._patterns_by_name: dict[str, list[OptionPattern]] = defaultdict(list)
        for pattern in patterns:
            for name in pattern.ids:
                self._patterns_by_name[name].append(pattern)

    def is_in_menus(self, token: Token) -> bool:
        """Return whether `token` names something in the menus."""
        return any(name in self._patterns_by_name for name in token.names)

    def is_verb(self, token: Token) -> bool:
        """Return whether `token` could be the verb of an order: an action or a label's verb that is neither past tense
        nor off-topic.
        """
        return (token.is_action or self.is_label_verb(token)) and not token.has_tag("past", "life")

    def is_label_verb(self, token: Token) -> bool:
        """Return whether `token` has the stem of the verb of an option's label, and is not a filler, a game term or a
        form of `go`.
        """
        return stem_word(token.word) in self.verb_stems and not (
            "go" in token.actions or token.has_tag("filler", "game")
        )

    def list_destinations(self, place: str) -> list[str]:
        destinations = (
            pattern.option.to for pattern in self._patterns_by_name.get(place, ()) if pattern.source == place
        )
        return list(dict.fromkeys(filter(None, destinations)))

    def has_common_option(self, tokens: Sequence[Token]) -> bool:
        """Return whether a single option has all the names in `tokens`."""
        return any(
            all(pattern.ids & token.names.keys() for token in tokens)
            for pattern in self._find_patterns_with_name(tokens[0])
        )

    def has_single_verb(self, token: Token) -> bool:
        """Return whether all the options that contain the name `token` have the same verb."""
        return len({pattern.senses[0] for pattern in self._find_patterns_with_name(token) if pattern.senses}) == 1

    def find_matches(self, clause: Clause, context: MatchContext) -> list[OptionMatch]:
        """Return the lowest-cost matches for `clause` in `context`, preferring confident ones. The list is empty if no
        option matches, and has several if `clause` is ambiguous.
        """
        candidates = [
            match
            for candidate in self._list_candidate_patterns(clause)
            if (match := _MatchAttempt(self, clause, candidate, context).compute_match())
        ]
        candidates = [candidate for candidate in candidates if candidate.is_confident] or candidates
        min_cost = min((match.cost for match in candidates), default=0)
        best_matches = [candidate for candidate in candidates if candidate.cost == min_cost]
        if (
            len(best_matches) > 1
            and clause.has_tag("main")
            and all(candidate.pattern.source for candidate in best_matches)
        ):
            largest, second, *_ = sorted(best_matches, key=lambda candidate: -candidate.pattern.max_amount)
            if largest.pattern.max_amount == max(self.group_sizes.values()) >= 3 * second.pattern.max_amount > 0:
                return [largest]
        return best_matches

    def _list_candidate_patterns(self, clause: Clause) -> list[OptionPattern]:
        if entities := [token for token, role in clause.entities if role != "of"]:
            return self._find_patterns_with_name(next(filter(self.is_in_menus, entities), entities[0]))
        named_patterns = [pattern for token, _ in clause.names for pattern in self._find_patterns_with_name(token)]
        return (
            list(dict.fromkeys([*named_patterns, *self._nameless_patterns]))
            if clause.has_order_terms or clause.senses & self.verbs or clause.unknown_count < 4
            else []
        )

    def _find_patterns_with_name(self, token: Token) -> list[OptionPattern]:
        return list(dict.fromkeys(pattern for name in token.names for pattern in self._patterns_by_name.get(name, ())))


class _MatchAttempt:
    """An attempt to match one clause to one option pattern."""

    def __init__(self, matcher: Matcher, clause: Clause, pattern: OptionPattern, context: MatchContext) -> None:
        self.matcher, self.clause, self.pattern, self.context = matcher, clause, pattern, context
        self.filled_slots: dict[NameSlot, NameRole] = {}
        """The slots that the clause's names fill, in clause order, each with the role of its name."""
        self.cost = 0

    def compute_match(self) -> OptionMatch | None:
        clause, pattern = self.clause, self.pattern
        if (
            (clause.has_tag("idle") and not pattern.has_any_sense({"stay"}))
            or clause.has_tag("not") != pattern.is_negated
            or not all(self._assign_name(*name_and_role) for name_and_role in clause.names)
        ):
            return None
        tokens = [token for token in clause.word_tokens if not (token.names or pattern.has_any_sense(token.senses))]
        unknown_count = sum(token.is_unknown for token in tokens)
        extra_tokens = [
            token
            for token in tokens
            if token.is_action or (self.matcher.is_label_verb(token) and not token.has_tag("life", "pointer"))
        ]
        return (self._match_move if pattern.is_move else self._match_non_move)(unknown_count, extra_tokens)

    def _assign_name(self, token: Token, role: NameRole) -> bool:
        """Record the name `token` in a slot that accepts `role`, adding any inexact-match cost to `cost`. Return
        whether it filled a slot or can be ignored.
        """
        pattern = self.pattern
        slots = [slot for slot in pattern.slots if slot.ids & token.names.keys() and self._can_fill_slot(role, slot)]
        if (
            token.has_tag("player") and pattern.is_move
        ):  # A player denotes a place only in `attack Bob with 4 from Mysia`
            is_attack_target = role == "to" and "invade" in self.clause.actions
            slots = (
                slots
                if is_attack_target and all(entity_role == "from" for _, entity_role in self.clause.entities)
                else []
            )
        if not slots:
            return self._can_ignore_name(token, role)
        slot = min(
            slots, key=lambda candidate_slot: (candidate_slot in self.filled_slots, candidate_slot.role != "from")
        )
        if slot not in self.filled_slots:
            self.cost += 2 * min(token.names[name] for name in slot.ids & token.names.keys())
        if self.filled_slots.get(slot) in (None, "", "in", "of"):
            self.filled_slots[slot] = role
        return True

    def _can_fill_slot(self, role: NameRole, slot: NameSlot) -> bool:
        if self.pattern.is_move and slot.role in ("from", "to", "via"):
            return role == slot.role or (role in ("", "in", "of") and slot.role != "via")
        return {role, slot.role} != {"from", "to"}

    def _can_ignore_name(self, token: Token, role: NameRole) -> bool:
        """Return whether the name `token` with `role` needs no slot: an uncertain name, the sender's name, a sea that
        is crossed, `the glory of Rome`, or a player that a move targets.
        """
        if token.has_tag("unsure", "sender"):
            return True
        preceding_tokens = self.clause.word_tokens[: self.clause.word_tokens.index(token)]
        if not self.matcher.is_in_menus(token) and any(
            word_token.word in ("across", "cross", "over") for word_token in preceding_tokens[-2:]
        ):
            return self.pattern.is_move and not token.has_tag("player")  # a sea
        if token.has_tag("player"):
            follows_all_entities = (
                sum(word_token.is_entity for word_token in preceding_tokens) == len(self.clause.entities) > 0
            )
            return (
                self.pattern.is_move
                and role != "from"
                and (
                    follows_all_entities
                    or (role == "to" and any(word_token.actions for word_token in preceding_tokens))
                )
            )
        return role == "of" and len(preceding_tokens) > 1 and preceding_tokens[-2].is_unknown

    def _match_move(self, unknown_count: int, extra_tokens: Sequence[Token]) -> OptionMatch | None:
        clause, pattern, context = self.clause, self.pattern, self.context
        roles = {slot.role: role for slot, role in self.filled_slots.items()}
        has_verb, names_source, has_amount = (
            bool(clause.actions & _MOVE_ACTIONS),
            "from" in roles,
            clause.amount != Amount(),
        )
        if not self._has_destination(roles) or clause.unresolved_roles - ({"from"} if names_source else set()):
            return None
        if any(
            not token.actions & _MOVE_ACTIONS and not _is_purpose_or_departure(clause, token) for token in extra_tokens
        ):
            return None
        if {stem_word(token.word) for token in extra_tokens} & self.matcher.non_move_verb_stems:
            return None  # Declare war on Bob and march…
        if not has_verb and (
            (clause.has_tag("is") and not clause.has_tag("intent"))
            or not (names_source or has_amount or context.is_topic)
        ):
            return None
        if not names_source and context.source not in (None, pattern.source):
            return None
        if not (names_source or has_amount) and clause.actions & {"retreat", "defend"}:
            return None
        is_by_sea = pattern.is_by_sea
        has_wrong_transport = ("sail" in clause.actions) != is_by_sea and bool(clause.actions & {"sail", "march"})
        missing_slot_count = sum(
            slot.is_required and slot not in self.filled_slots for slot in pattern.slots if slot.role != "from"
        )
        cost = self.cost + missing_slot_count + (is_by_sea and "sail" not in clause.actions) + 3 * has_wrong_transport
        is_confident = unknown_count <= 1 + 2 * (
            has_verb + names_source + has_amount
        ) and not self._has_altered_meaning(None)
        is_confident = (
            is_confident and not clause.has_additional_troops and not (clause.has_unknown_object and not clause.numbers)
        )
        if not pattern.option.amount:
            is_partial = clause.has_tag("half", "but", "vague")
            return None if clause.numbers else OptionMatch(pattern, Amount(), cost, is_confident and not is_partial)
        has_source = names_source or bool(context.source)
        is_remainder = bool(clause.amount and clause.amount.share == "rest")
        is_confident = (
            is_confident
            and not has_wrong_transport
            and (names_source or has_amount or context.is_topic)
            and (has_source or not is_remainder)
        )
        return self._match_amount(cost, has_source=has_source, is_confident=is_confident)

    def _has_destination(self, roles: dict[NameRole, NameRole]) -> bool:
        """Return whether `roles` has a destination, even without `to`: `Epirus - Attica 4`, `put 2 in Utica`."""
        clause, source_role, destination_role = self.clause, roles.get("from"), roles.get("to")
        if destination_role is None or destination_role == "to":
            return destination_role == "to"
        if clause.actions & {"invade", "reinforce"} and (
            source_role in (None, "from") or destination_role == "in" != source_role
        ):
            return True
        is_destination_second = (
            source_role is not None and next(role for role in roles if role in ("from", "to")) == "from"
        )
        if destination_role == "in":
            has_placement_verb = clause.has_word("put", "place", "station", "stick", "land")
            has_intent = "go" in clause.actions or clause.has_tag("intent")
            return (
                has_placement_verb and (source_role != "in" or (is_destination_second and "sail" in clause.actions))
            ) or (has_intent and (source_role == "from" or (is_destination_second and source_role != "in")))
        is_list_item = (
            source_role is None and bool(self.context.source) and bool(clause.numbers) and len(clause.word_tokens) < 4
        )
        if (
            is_list_item
            and clause.word_tokens[0].names
            and clause.numbers[0] == self.matcher.group_sizes.get(self.pattern.option.to)
        ):
            return False  # This is the heading of the player's next group.
        return destination_role == "" and (
            is_list_item or source_role == "from" or (is_destination_second and source_role == "")
        )

    def _match_amount(self, cost: int, *, has_source: bool, is_confident: bool) -> OptionMatch | None:
        """Return a match with the clause's amount and `cost`, or None if the number is out of range.

        If `has_source` is true, an out-of-range number is accepted, for the rules to reject. The match is confident
        only if `is_confident` is true and the amount is unambiguous.
        """
        pattern, amount = self.pattern, self.clause.amount
        assert pattern.option.amount
        min_amount, max_amount = pattern.option.amount
        if amount is None and pattern.source:
            amount = self.clause.drop_group_size(pattern.source, max_amount).amount
        if amount is None or amount == Amount():
            is_implied = amount is not None and max_amount == 1
            return OptionMatch(pattern, Amount(None, "rest" if is_implied else None), cost, is_confident and is_implied)
        if amount.share == "half" and amount.number is None and max_amount % 2:
            return OptionMatch(pattern, Amount(), cost, is_confident=False)
        if amount.number is None:
            return OptionMatch(pattern, amount, cost, is_confident)
        if not has_source and not min_amount <= amount.number <= max_amount:
            return None
        is_consistent = {"all": amount.number == max_amount, "half": abs(2 * amount.number - max_amount) < 2}.get(
            amount.share or "", True
        )
        return OptionMatch(pattern, Amount(amount.number), cost, is_confident and is_consistent)

    def _match_non_move(self, unknown_count: int, extra_tokens: Sequence[Token]) -> OptionMatch | None:
        clause, pattern = self.clause, self.pattern
        missing_senses = [word_senses for word_senses in pattern.senses if not word_senses & clause.senses]
        required_slots = [slot for slot in pattern.slots if slot.is_required]
        matched_slots = [slot for slot in required_slots if slot in self.filled_slots or self._is_self_reference(slot)]
        verbs = pattern.key_stems.union(*pattern.senses[: 2 if pattern.is_conditional else 1])
        verb = next((token for token in clause.word_tokens if token.senses & verbs and not token.is_entity), None)
        if verb and self._has_other_player_subject(verb):
            return None
        has_target_place = bool(pattern.question and pattern.option.to)
        extra_tokens = [token for token in extra_tokens if not (has_target_place and token.actions & {"march", "sail"})]
        if (
            extra_tokens
            or clause.unresolved_roles & {"to", "via"}
            or any(missing_sense & _REQUIRED_SENSES for missing_sense in missing_senses)
        ):
            return None
        if required_slots and not matched_slots and (not pattern.question or unknown_count):
            return None
        if not (verb or (required_slots == matched_slots != [] and self._can_omit_verb(unknown_count))):
            return None
        if pattern.is_conditional and verb and len(pattern.senses) - len(missing_senses) < min(2, len(pattern.senses)):
            return None
        if (
            not matched_slots
            and pattern.custom_stems
            and pattern.custom_stems.isdisjoint(clause.senses)
            and (unknown_count or not pattern.question)
        ):
            return None  # `Buy mercenaries`, when only scouts are on offer
        is_confident = unknown_count <= (1 if pattern.is_conditional or not matched_slots else 4) and not (
            required_slots != matched_slots and clause.unresolved_roles
        )
        is_confident = is_confident and not self._has_altered_meaning(verb)
        cost = (
            self.cost + bool(missing_senses) + self._has_other_option_term() + len(required_slots) - len(matched_slots)
        )
        if not pattern.option.amount:
            is_confident = is_confident and not any(
                word_token.has_tag("vague") and word_token.word != "some" for word_token in clause.word_tokens
            )
            return OptionMatch(pattern, Amount(), cost, is_confident) if self._has_expected_quantities() else None
        if clause.has_tag("threshold") and not pattern.is_conditional:
            return None
        if has_target_place and clause.amount == Amount():  # all of a muster, or all the prisoners
            return OptionMatch(pattern, Amount(None, "rest"), cost, is_confident)
        return self._match_amount(
            cost + (not clause.numbers),
            has_source=not required_slots or not pattern.question,
            is_confident=is_confident,
        )

    def _has_other_option_term(self) -> bool:
        """Return whether the clause has a term of another option, such as `scouts` in `Attack Glenton with scouts`."""
        custom_stems = self.matcher.custom_stems
        return any(
            word_token.senses & custom_stems and not self.pattern.has_any_sense(word_token.senses)
            for word_token in self.clause.word_tokens
        )

    def _has_other_player_subject(self, verb: Token) -> bool:
        """Return whether another player is the subject of `verb`: `Bob challenges me`, but not `Bob and I have a
        truce`. It is False if the option's label starts with a name that the clause has.
        """
        preceding_clause = Clause(self.clause.word_tokens[: self.clause.word_tokens.index(verb)])
        other_players = preceding_clause.other_players
        pairs = list(pairwise(preceding_clause.word_tokens))
        is_object = any("go" in token.actions and next_token in other_players for token, next_token in pairs)
        if not other_players or any(slot.is_leading for slot in self.filled_slots) or is_object:
            return False
        subject = Clause(preceding_clause.word_tokens[preceding_clause.word_tokens.index(other_players[0]) :])
        is_joint_subject = any(token.has_tag("me", "i") and next_token.word == "and" for token, next_token in pairs)
        return not (is_joint_subject or subject.has_tag("i") or subject.has_word("my", "our"))

    def _has_altered_meaning(self, verb: Token | None) -> bool:
        """Return whether the clause alters the label's meaning: `Vote against Bob`, `offer Bob a truce`, `challenged
        Bob`. `verb` is the token that matched the label's verb, if any.
        """
        pattern, word_tokens, head_token = self.pattern, self.clause.word_tokens, self.clause.head_token
        is_hostile = pattern.has_against or pattern.has_any_sense({"war", "invade", "raid", "battle"})
        is_tentative = any(
            token.has_tag("unsettled") and not pattern.has_any_sense(token.senses) for token in word_tokens
        )
        return (
            (any(token.word == "against" for token in word_tokens) and not (is_hostile or pattern.is_move))
            or any(token.has_tag("undo") and not pattern.has_any_sense(token.senses) for token in word_tokens)
            or bool(
                head_token and head_token.actions & _PREVENTION_ACTIONS and not pattern.has_any_sense(head_token.senses)
            )
            or self.clause.has_unknown_lead_in
            or self.clause.has_unknown_modifier
            or (self._has_other_option_term() and not pattern.question)
            or (
                is_tentative
                and ("peace" in self.clause.actions or not (pattern.is_move or "offer" in self.clause.actions))
            )
            or (not pattern.is_move and self._has_reversed_meaning())
            or bool(verb and verb.is_unknown and verb.word.endswith("ed"))
        )

    def _has_reversed_meaning(self) -> bool:
        """Return whether the clause matches the words of the pattern but does not request its option.

        This is so if it has `defend` without `against`, `from` or `vs` while the pattern has `against` (`Defend
        Persia`); is a description while the pattern is unconditional (`sieges are dull`); starts with `that` and has
        `will`, `should` or `ought`; or has a request verb that the option's label lacks (`ask Persia for a
        contingent`).
        """
        clause, pattern = self.clause, self.pattern
        is_description = clause.unknown_count and clause.has_tag("is") and not clause.has_tag("intent", "i")
        return bool(
            (pattern.has_against and clause.has_word("defend") and not clause.has_word("against", "from", "vs"))
            or (is_description and not pattern.is_conditional)
            or (clause.words[0] == "that" and clause.has_word("will", "should", "ought"))
            or any(word in clause.words and word not in pattern.option.label.lower() for word in _REQUEST_VERBS)
        )

    def _is_self_reference(self, slot: NameSlot) -> bool:
        clause, player = self.clause, self.matcher.player
        is_first_person = clause.has_tag("me") or (clause.has_tag("i") and bool(self.filled_slots))
        return player in slot.ids and is_first_person and not clause.other_players

    def _has_expected_quantities(self) -> bool:
        expected_quantities = self.pattern.quantities
        actual_quantities = self.clause.list_quantities(frozenset(unit for _, unit in expected_quantities))
        return not (
            Counter(actual_quantities) - Counter(expected_quantities)
            or (expected_quantities and not actual_quantities)
            or self.clause.has_tag("half", "but")
        )

    def _can_omit_verb(self, unknown_count: int) -> bool:
        """Return whether the verb is implied in the clause, which has `unknown_count` unknown words: `…and Colin` after
        `Peace with Ann`, or `Ionia, please` as an answer.
        """
        clause, pattern, previous_pattern = self.clause, self.pattern, self.context.previous_pattern
        has_move_verb = bool(clause.actions & {"go", "march", "sail"})
        if clause.has_tag("is", "courtesy") and not (clause.has_tag("intent") or has_move_verb):
            return False
        if previous_pattern and previous_pattern.senses == pattern.senses and not unknown_count:
            return not clause.actions or bool(pattern.question)
        if (
            pattern.option.amount
            and clause.entities
            and not (unknown_count or has_move_verb)
            and (clause.numbers or clause.has_tag("one"))
        ):
            return bool(pattern.question) or self.matcher.has_single_verb(clause.entities[0][0])
        if (
            clause.has_tag("intent")
            and clause.entities
            and not (unknown_count or clause.actions or pattern.is_conditional)
        ):
            return (
                len(self.filled_slots) > 1
                or bool(pattern.question)
                or self.matcher.has_single_verb(clause.entities[0][0])
            )
        if not pattern.question or unknown_count > 3 * has_move_verb:
            return False
        return bool(clause.entities) or bool(pattern.option.amount and clause.amount not in (None, Amount()))


def _collect_verbs(patterns: Iterable[OptionPattern]) -> set[str]:
    return {verb for pattern in patterns if pattern.senses for verb in pattern.senses[0]} - {"go"}


def _is_purpose_or_departure(clause: Clause, token: Token) -> bool:
    """Return whether `token` in `clause` states a purpose (`…to hold the pass`) or a departure (`leave Epirus for
    Attica`).
    """
    index = clause.word_tokens.index(token)
    remaining_clause = Clause(clause.word_tokens[index + 1 :])
    if token.has_tag("from"):
        return bool(remaining_clause.word_tokens and remaining_clause.word_tokens[0].names)
    has_no_object = not (
        remaining_clause.entities or remaining_clause.numbers or remaining_clause.has_tag("troops", "army", "rest")
    )
    return (
        "stay" in token.actions
        and has_no_object
        and (clause.words[index - 1] == "to" or clause.words[-1] in ("there", "it"))
    )
