"""Detection of non-order clauses that could concern the adjacent orders.

Such a clause blocks the message unless it is shown to be harmless, which unknown words never show.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from journal.mail.parser.clauses import Clause, NonOrderClause
from journal.mail.parser.matcher import Matcher
from journal.mail.parser.option_patterns import OptionPattern
from journal.mail.parser.tokenizer import Token, stem_word

_GROUP_PRONOUNS = ("they", "he", "both", "whoever", "everyone", "everybody", "everything", "all of them")
_WORDS_BEFORE_THEM = ("with", "behind", "after", "of", "want")
_COPULAS = ("is", "are", "am", "looks", "seems")
_NON_MOVE_ACTIONS = {"hire", "muster", "recruit", "fortify", "raid", "spend", "retreat"}


@dataclass
class OrderContext:
    """The orders of a message, against which its other clauses are classified."""

    matcher: Matcher
    matched_options: Sequence[OptionPattern]
    """The options that the message selects unambiguously."""
    has_orders: bool
    """Whether the message has any order, ambiguous or not."""

    def has_order_with_verb(self, verb: Token) -> bool:
        """Return whether one of `matched_options` has a sense of `verb`."""
        return any(pattern.has_any_sense(verb.senses) for pattern in self.matched_options)


class RelevanceChecker(OrderContext):
    def is_relevant(self, non_order: NonOrderClause) -> bool:
        clause = non_order.clause
        if _is_past_narrative(clause) or is_description(clause):
            return False
        if self._has_unordered_group(clause):
            return True
        mentions_sea_transport = "sail" in clause.actions and clause.has_word("they", "them")
        if (clause.has_tag("life") and not mentions_sea_transport) or is_non_actionable_comment(clause):
            return False
        if non_order.is_heading and not non_order.follows_order:
            return self._has_different_route(clause)
        return (
            _is_instruction(non_order)
            or self._is_additional_request(non_order)
            or (non_order.follows_order and self._has_troop_reference(non_order))
        )

    def _has_unordered_group(self, clause: Clause) -> bool:
        """Return whether `clause` names a place with the player's troops that no order covers. Titles and provinces do
        not count.
        """
        places = {
            name
            for token, role in clause.entities
            for name, cost in token.names.items()
            if not cost and name in self.matcher.group_sizes and (role != "of" or clause.actions)
        }
        common_tokens = [
            token
            for token in clause.word_tokens
            if not (token.is_unknown and token.is_capitalized and token.word.isalpha())
        ]
        is_heading = len(clause.entities) == 1 and not (
            clause.actions or Clause(common_tokens).unknown_count or clause.ends_with(".")
        )
        return bool(places.difference(*(pattern.ids for pattern in self.matched_options))) and not is_heading

    def _has_troop_reference(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` says which troops move, by what transport, or by which route."""
        clause = non_order.clause
        if non_order.is_off_topic and not clause.actions & {"go", "march", "sail"}:
            return False
        pairs = list(pairwise([Token("", 0, 0), *clause.word_tokens]))
        mentions_troops = any(
            token.has_tag("troops", "army")
            and token.word not in ("lot", "strength")
            and not (previous_token.word in ("your", "their") or previous_token.has_tag("player", "courtesy"))
            for previous_token, token in pairs
        )
        mentions_remainder = clause.has_tag("else", "followers", "same") or any(
            token.has_tag("rest")
            and (previous_token.has_tag("definite", "all") or (token is clause.head_token and token.word == "rest"))
            for previous_token, token in pairs
        )
        has_group_pronoun = bool(clause.head_token and clause.head_token.word in _GROUP_PRONOUNS) or any(
            token.word == "they"
            or (token.word == "them" and (previous_token.word in _WORDS_BEFORE_THEM or "go" in previous_token.actions))
            for previous_token, token in pairs
        )
        is_boast = clause.has_tag("not") and not (clause.actions or clause.names)
        return (
            mentions_troops
            or mentions_remainder
            or (has_group_pronoun and not is_boast)
            or self._has_different_route(clause)
        )

    def _has_different_route(self, clause: Clause) -> bool:
        """Return whether `clause` mentions a route or transport that the orders do not use, such as `by boat`."""
        mentioned_modes = {mode for mode in ("sail", "march") if mode in clause.actions}
        ordered_modes = {
            "sail" if pattern.is_by_sea else "march" for pattern in self.matched_options if pattern.is_move
        }
        is_return = Clause(clause.list_tokens_without_tags("joint")).words in (
            ["back"],
            ["back", "again"],
        )
        return (
            bool(mentioned_modes - ordered_modes)
            or (bool(mentioned_modes) and clause.has_tag("not"))
            or clause.has_tag("way")
            or is_return
        )

    def _is_additional_request(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` requests something that is not on the menu: `Build a castle`, `Mercenaries too
        please`.
        """
        clause, matcher = non_order.clause, self.matcher
        unmatched_verbs = [
            token
            for token in clause.word_tokens
            if token.actions and not token.has_tag("filler") and not self.has_order_with_verb(token)
        ]
        if any(
            (
                token is clause.head_token
                and token.actions & _NON_MOVE_ACTIONS
                and len(clause.word_tokens) > 1
                and not clause.has_tag("courtesy")
            )
            or (stem_word(token.word) in matcher.non_move_verb_stems and token.is_action)
            or ("peace" in token.actions and (clause.has_tag("unsettled") or bool(clause.other_players)))
            for token in unmatched_verbs
        ):
            return not non_order.is_off_topic
        has_request_word = any(
            token.word in ("please", "pls", "want") or "like" in token.word
            for token in clause.word_tokens
            if token.has_tag("intent")
        )
        return has_request_word and bool(clause.unknown_count) and clause.has_tag("also") and not non_order.is_off_topic


def _is_instruction(non_order: NonOrderClause) -> bool:
    """Return whether `non_order` is like `Tom is to be left alone`, or continues an order: `and bring the baggage
    back`.
    """
    clause = non_order.clause
    continues_order = (
        non_order.follows_order_in_sentence
        and clause.words[0] == "and"
        and bool(clause.word_tokens[1].actions)
        and len(clause.word_tokens) > 2
    )
    has_is_to = clause.has_word("is to", "are to")
    return not non_order.is_off_topic and (
        has_is_to or (continues_order and bool(clause.unknown_count) and "go" in clause.word_tokens[1].actions)
    )


def _is_past_narrative(clause: Clause) -> bool:
    """Return whether `clause` narrates: `The lads fought well`, but not `they have been sent` or `they were meant to
    go`.
    """
    is_ongoing = clause.has_word("been", "be", "is", "are", "has", "have")
    has_infinitive = any(
        token.word == "to" and (next_token.actions or next_token.is_unknown) and not next_token.names
        for token, next_token in pairwise(clause.word_tokens)
    )
    is_ongoing = is_ongoing and not clause.ends_with("?")
    return clause.is_past and not (is_ongoing or has_infinitive or clause.has_tag("intent", "request"))


def is_non_actionable_comment(clause: Clause) -> bool:
    """Return whether `clause` is a comment without movement, places or numbers, such as `Hope the lads behave` or `good
    luck to the others`.
    """
    mentions_movement = clause.actions & {"go", "march", "sail", "invade", "retreat"} or clause.has_tag("way", "also")
    return clause.has_tag("musing") and not (mentions_movement or clause.entities or clause.numbers)


def is_description(clause: Clause) -> bool:
    """Return whether `clause` has a copula and no action or location: `The rest is up to the dice`, `the lads are
    keen`.
    """
    verb_index = next((index for index, token in enumerate(clause.word_tokens) if token.word in _COPULAS), None)
    if verb_index is None:
        return False
    predicate = Clause(clause.word_tokens[verb_index + 1 :])
    actions = predicate.actions - {"battle", "attack", "challenge", "victory", "raise"}
    has_unknown_verb = any(
        token.is_unknown and token.word.endswith(("ing", "ed")) for token in predicate.word_tokens[:2]
    )
    has_location = predicate.has_tag("way", "intent", "also", "same") or predicate.has_word(
        "with", "them", "next", "off", "along", "out", "aboard"
    )
    has_name = (
        predicate.names
        or predicate.numbers
        or any(token.is_unknown and token.is_capitalized for token in predicate.word_tokens)
    )
    return bool(predicate.unknown_count or predicate.has_tag("courtesy")) and not (
        actions or has_unknown_verb or has_location or has_name
    )
