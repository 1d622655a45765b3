"""Classification of clauses that are not orders as either chat or text that could change the orders' meaning."""

from itertools import pairwise

from journal.mail.parser.clauses import Clause, NonOrderClause
from journal.mail.parser.relevance import RelevanceChecker, is_description
from journal.mail.parser.tokenizer import stem_word
from journal.mail.parser.unmatched_clauses import AMOUNT_TAGS, MAX_UNKNOWN_WORDS, UnmatchedClauseClassifier

REASON_CORRECTION = "seems to correct or take back an order"
REASON_CONDITION = "sets a condition, and an order cannot have one"
REASON_REPORTED_SPEECH = "may be somebody else's words"
REASON_OTHER_TURN = "may be about another turn"
REASON_UNDECIDED = "does not sound decided"
REASON_QUALIFIER = "may change the order before it"
REASON_HEADING = "may mean that what follows is not an order"
REASON_MENTION = "may be about your orders, and is not understood"
REASON_UNCLEAR = "is not understood"

_ACTION_WORDS = ("do", "doing", "use", "file", "count", "happen", "happening", "sure", "final")
_PRONOUNS = ("it", "that", "this", "them", "those", "these")
_WEAK_HEDGE_WORDS = ("hope", "hoping", "he", "she", "what", "how", "why")
_MAX_SHORT_CLAUSE_WORDS = 5


def find_ambiguity(clause: Clause, *, is_conditional: bool = False) -> str | None:
    """Return the reason that `clause` may not be an order although it matches an option, or None.

    If `is_conditional`, the option itself has a condition, so `if` is allowed and the past tense does not imply another
    turn.
    """
    reasons = {
        REASON_CONDITION: clause.has_tag("unless") or (clause.has_tag("if") and not is_conditional),
        REASON_REPORTED_SPEECH: clause.has_tag("hearsay"),
        REASON_OTHER_TURN: clause.has_tag("later") or (clause.is_past and not is_conditional),
        REASON_UNDECIDED: clause.has_tag("hedge", "draft"),
        REASON_UNCLEAR: clause.has_tag("life") or clause.is_past,
    }
    return next((reason for reason, is_applicable in reasons.items() if is_applicable), None)


def is_question(clause: Clause) -> bool:
    """Return whether `clause` is a question, even without a question mark. `Could you move…?` is a request."""
    first_word, second_word, *_ = [*Clause(clause.list_tokens_without_tags("courtesy", "joint")).words, "", ""]
    is_inverted = first_word in ("is", "does") or (
        first_word in ("can", "am", "are", "shall", "do") and second_word in ("i", "we", "you")
    )
    return (is_inverted or clause.ends_with("?")) and not clause.has_tag("request")


class NonOrderClassifier(UnmatchedClauseClassifier, RelevanceChecker):
    def find_blocking_reason(self, non_order: NonOrderClause) -> str | None:
        """Return the reason that `non_order` prevents the message from being entered, or None if it is chat."""
        if self._is_taunt(non_order) or self._is_declining_option(non_order.clause):
            return None
        if reason := self._find_specific_reason(non_order):
            return reason
        is_footer = non_order.sentence.has_tag("footer") and not non_order.clause.has_tag("way")
        is_harmless = not self.has_orders or is_footer or self._is_restating_peace(non_order.clause)
        return None if is_harmless or not self.is_relevant(non_order) else REASON_MENTION

    def _is_taunt(self, non_order: NonOrderClause) -> bool:
        """Return whether the sentence of `non_order` is a taunt, such as `Tremble, Italy!`."""
        sentence = non_order.sentence
        remaining_clause = Clause(sentence.list_tokens_without_tags("taunt", "definite", "filler", "courtesy"))
        return sentence.has_tag("taunt") and len(remaining_clause.names) == len(remaining_clause.word_tokens) < 2

    def _is_declining_option(self, clause: Clause) -> bool:
        """Return whether `clause` declines a kind of order that the message does not give: `No activation`."""
        content_tokens = clause.list_tokens_without_tags("filler", "joint")
        if (
            len(content_tokens) != 2
            or content_tokens[0].word != "no"
            or {"sail", *self.matcher.non_move_verb_stems}.isdisjoint(map(stem_word, content_tokens[1].actions))
        ):
            return False
        return (
            bool(self.matched_options)
            and "invade" not in content_tokens[1].actions
            and not self.has_order_with_verb(content_tokens[1])
        )

    def _find_specific_reason(self, non_order: NonOrderClause) -> str | None:
        clause = non_order.clause
        if self.has_orders and _is_deferral(non_order):
            return REASON_UNDECIDED
        if (
            non_order.follows_order
            and clause.has_tag("undo")
            and clause.has_tag("pointer")
            and not non_order.sentence.has_tag("footer")
        ):
            return REASON_CORRECTION
        if self.has_orders and self._is_attribution(non_order):
            return REASON_REPORTED_SPEECH
        if clause.has_tag("life") and not (
            clause.entities or (self.has_orders and clause.ends_with(":") and (non_order.is_heading or clause.is_past))
        ):
            return REASON_CONDITION if non_order.shares_order_sentence and clause.has_tag("unless") else None
        if (non_order.follows_order_in_sentence and _is_explanation(clause)) or self._is_restating_peace(clause):
            return None
        if non_order.sentence.has_tag("footer") and not clause.entities:
            return None
        if self.has_orders and (reason := self._find_qualifier_reason(non_order)):
            return reason
        is_descriptive = self.has_orders and is_description(clause) and not (clause.names or clause.numbers)
        if is_descriptive or not self.is_possible_order(non_order):
            return None
        return (find_ambiguity(clause) or REASON_UNCLEAR) if self.has_orders else REASON_UNCLEAR

    def _is_attribution(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` attributes the orders to somebody else, even in an off-topic sentence."""
        clause = non_order.clause
        has_other_subject = clause.other_players and not clause.has_tag("courtesy")
        points_to_orders = clause.has_tag("pointer") or clause.has_word("what")
        if non_order.sentence.ends_with(":") and not non_order.shares_order_sentence:
            return clause.has_tag("hearsay") or bool(has_other_subject and (points_to_orders or clause.ends_with(":")))
        return bool(has_other_subject and points_to_orders and (clause.has_tag("hearsay") or "idea" in clause.senses))

    def _find_qualifier_reason(self, non_order: NonOrderClause) -> str | None:
        """Return the reason that `non_order` affects the surrounding orders, or None."""
        clause, is_off_topic = non_order.clause, non_order.is_off_topic
        refers_to_orders = (
            non_order.shares_order_sentence or non_order.is_heading or clause.has_tag("pointer")
        ) and not is_off_topic
        has_only_known_words = not (clause.unknown_count or is_off_topic)
        reasons = {
            REASON_CORRECTION: non_order.follows_order and self._is_correction(non_order),
            REASON_CONDITION: self._is_condition(non_order),
            REASON_REPORTED_SPEECH: clause.has_tag("hearsay") and refers_to_orders,
            REASON_OTHER_TURN: (
                clause.has_tag("later")
                and (
                    refers_to_orders
                    or any(not token.has_tag("player") for token, _ in clause.names)
                    or (has_only_known_words and not clause.has_tag("courtesy", "i"))
                )
            )
            or (
                clause.ends_with(":")
                and clause.is_past
                and clause.has_tag("pointer", "i")
                and not clause.has_tag("courtesy")
            ),
            REASON_UNDECIDED: (
                clause.has_tag("draft") and (not is_off_topic or non_order.sentence.has_tag("game", "pointer"))
            )
            or (clause.has_tag("hedge", "not") and self._has_uncertainty_marker(non_order)),
        }
        reasons[REASON_QUALIFIER] = (
            non_order.follows_order_in_sentence and bool(self.matched_options) and _is_restriction(clause)
        )
        reasons[REASON_HEADING] = _is_unknown_heading(non_order)
        first_reason = next((reason for reason, is_applicable in reasons.items() if is_applicable), None)
        return first_reason or (
            REASON_QUALIFIER
            if non_order.follows_order and not is_off_topic and self._is_reference_to_order(clause)
            else None
        )

    def _is_reference_to_order(self, clause: Clause) -> bool:
        """Return whether `clause` refers back to an order: `double that` or `call it off`, but not `that will teach
        them`.
        """
        token_texts = clause.words
        if clause.has_tag("courtesy"):
            return False
        is_short = len(token_texts) <= _MAX_SHORT_CLAUSE_WORDS
        is_denial = token_texts[0] in ("no", "not", "never") and not Clause(clause.word_tokens[1:2]).has_tag("definite")
        is_denial = is_denial or (
            clause.has_tag("not") and (clause.word_tokens[0].has_tag("hearsay") or clause.has_tag("filing", "game"))
        )
        if (is_denial or token_texts[0] == "only") and is_short and not (clause.names or clause.has_tag("i")):
            return True
        if not (pronoun_indexes := _find_pronoun_indexes(clause)):
            return False
        first_token = clause.head_token
        is_imperative = (
            first_token
            and (first_token.is_unknown or first_token.actions or first_token.has_tag("vague"))
            and not clause.has_tag("i")
        )
        if (
            is_imperative
            and first_token is clause.word_tokens[pronoun_indexes[0] - 1]
            and len(token_texts) - pronoun_indexes[0] <= 2
        ):
            return True
        if pronoun_indexes[0] == 0 and Clause(clause.word_tokens[1:2]).is_past:
            return True
        has_qualifier = _has_hedge(clause) or clause.has_tag("not", "if", "half", "amend")
        return has_qualifier and clause.unknown_count < MAX_UNKNOWN_WORDS

    def _is_correction(self, non_order: NonOrderClause) -> bool:
        clause, sentence = non_order.clause, non_order.sentence
        if clause.has_tag("undo"):
            return (
                clause.unknown_count <= MAX_UNKNOWN_WORDS
                or clause.has_tag("pointer")
                or self._is_game_related(sentence)
            )
        if not clause.has_tag("amend"):
            return False
        if sentence.has_tag("life"):
            return bool(clause.entities or (clause.numbers and not clause.unknown_count))
        remaining_clause = (
            clause
            if non_order.shares_order_sentence and clause.unknown_count
            else Clause(sentence.word_tokens[sentence.word_tokens.index(clause.word_tokens[0]) :])
        )
        has_new_value = (
            remaining_clause.entities
            or remaining_clause.numbers
            or remaining_clause.has_tag(*AMOUNT_TAGS, "idle")
            or remaining_clause.has_action
        )
        return bool(has_new_value) or not (remaining_clause.unknown_count or clause.has_tag("courtesy"))

    def _is_condition(self, non_order: NonOrderClause) -> bool:
        clause, sentence = non_order.clause, non_order.sentence
        if clause.has_tag("unless"):
            return not non_order.is_off_topic or bool(sentence.entities)
        if not clause.has_tag("if") or non_order.is_off_topic:
            return False
        if non_order.shares_order_sentence:
            return True
        if not any(token.has_tag("if") and token.word not in ("after", "before") for token in clause.word_tokens):
            return False
        is_unfinished = clause.word_tokens[0].has_tag("if") and not sentence.tokens[-1].has_tag("stop")
        is_about_orders = self._is_game_related(sentence) or sentence.has_tag("pointer")
        return non_order.is_heading or is_unfinished or (is_about_orders and not clause.is_past)

    def _has_uncertainty_marker(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` is a heading, or has a hedge or negation that applies to the orders: `Maybe,`,
        `Don't enter that` or `What I would not do:`.
        """
        if non_order.is_heading:
            return True
        clause = non_order.clause
        has_action = clause.actions or clause.has_word(*_ACTION_WORDS)
        refers_to_orders = clause.has_tag("pointer") or clause.words[0] in ("is", "would", "which")
        has_action = has_action and clause.actions != {"plan"} and (clause.has_tag("not") or _has_hedge(clause))
        if (
            refers_to_orders
            and has_action
            and non_order.follows_order
            and not (non_order.is_off_topic or clause.is_past)
        ):
            return True
        has_only_known_words = not (clause.unknown_count or non_order.is_off_topic or clause.has_tag("courtesy"))
        has_only_known_words = has_only_known_words and (clause.has_tag("not") or _has_hedge(clause))
        return has_only_known_words and (
            non_order.shares_order_sentence or (non_order.follows_order and not clause.has_tag("is"))
        )

    def _is_game_related(self, clause: Clause) -> bool:
        return bool(
            clause.entities or clause.other_players or clause.has_action or clause.has_tag("troops", "army", "idle")
        )

    def _is_restating_peace(self, clause: Clause) -> bool:
        """Return whether `clause` only restates a peace order of the message, as `…so don't fight them` does."""
        peace_partners = {
            name
            for option_pattern in self.matched_options
            if option_pattern.has_any_sense({"peace"})
            for name in option_pattern.ids
        }
        names_only_partners = all(peace_partners & token.names.keys() for token, _ in clause.names)
        return (
            bool(peace_partners and names_only_partners and "attack" in clause.actions)
            and clause.has_tag("not")
            and not clause.has_tag("if", "unless")
        )


def _find_pronoun_indexes(clause: Clause) -> list[int]:
    """Return the indexes of the pronouns in `clause.word_tokens`. A determiner, as in `this space`, is excluded."""
    pairs = zip(clause.word_tokens, [*clause.word_tokens[1:], None], strict=True)
    return [
        index
        for index, (token, next_token) in enumerate(pairs)
        if token.word in _PRONOUNS
        and not (token.word in ("this", "these", "those") and next_token and next_token.is_unknown)
    ]


def _has_hedge(clause: Clause) -> bool:
    return any(token.has_tag("hedge") and token.word not in _WEAK_HEDGE_WORDS for token in clause.word_tokens)


def _is_restriction(clause: Clause) -> bool:
    """Return whether `clause` restricts the order before it: `but only…`, `then back again`, `and whatever with the
    others`.
    """
    first_token = clause.word_tokens[0]
    if clause.has_tag("courtesy"):
        return False
    return first_token.word in ("but", "only", "though", "although") or clause.has_tag("then", "rest", "but", "vague")


def _is_explanation(clause: Clause) -> bool:
    """Return whether `clause` only explains an order, as `…so that Bob gets no ideas` does."""
    has_qualifier = clause.numbers or clause.has_tag(
        "undo", "amend", "if", "unless", "draft", "later", "rest", "troops", "army"
    )
    return clause.words[0] in ("because", "cos", "since", "so that") and not has_qualifier


def _is_unknown_heading(non_order: NonOrderClause) -> bool:
    """Return whether `non_order` is a heading like `Old:` or `Ruled out:`, but not `Orders for spring:` or `I'll risk
    it:`.
    """
    clause = non_order.clause
    if not (clause.ends_with(":") and clause.unknown_count) or non_order.follows_order_in_sentence:
        return False
    refers_to_present = clause.has_prefix("just", "this ") and not clause.is_past
    return not (clause.has_tag("game", "courtesy", "intent", "i") or clause.entities or refers_to_present)


def _is_deferral(non_order: NonOrderClause) -> bool:
    """Return whether `non_order` defers the orders or marks them as a draft, even in an off-topic sentence: `Don't
    enter it before Tuesday`.
    """
    clause = non_order.clause
    has_wait_word = clause.has_tag("not", "if") or clause.has_word("wait", "hold", "hang on")
    if clause.has_tag("i") and clause.has_word("whether") and clause.word_tokens[-1].has_tag("pointer"):
        return True
    has_demonstrative = any(clause.words[index] in ("this", "these") for index in _find_pronoun_indexes(clause))
    has_deferral_word = any(
        token.word in ("until", "till") or (previous_token.has_tag("i") and token.word in ("may", "might"))
        for previous_token, token in pairwise(clause.word_tokens)
    )
    is_draft = clause.has_tag("draft", "unless") and (
        clause.word_tokens[0].has_tag("pointer") or not clause.has_tag("life", "unless")
    )
    if is_draft or (has_demonstrative and has_deferral_word and not clause.is_past):
        return not non_order.sentence.has_tag("footer")
    return (
        clause.has_tag("filing") and has_wait_word and clause.has_tag("pointer") and not clause.is_past
    ) or clause.has_tag("pending")
