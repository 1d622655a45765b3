"""Detection of clauses that match no option but may still be intended as orders."""

from collections.abc import Sequence
from itertools import pairwise

from journal.mail.parser.clauses import Clause, NonOrderClause
from journal.mail.parser.option_patterns import OptionPattern
from journal.mail.parser.relevance import OrderContext, is_non_actionable_comment
from journal.mail.parser.tokenizer import Token

AMOUNT_TAGS = ("all", "rest", "else", "half", "but", "same")
MAX_UNKNOWN_WORDS = 2
"""A clause with more unknown words than this is probably off-topic."""
_COMBAT_ACTIONS = {"invade", "attack", "battle", "defend", "reinforce"}


class UnmatchedClauseClassifier(OrderContext):
    def is_possible_order(self, non_order: NonOrderClause) -> bool:
        if self.has_orders and (self._is_title(non_order) or is_non_actionable_comment(non_order.clause)):
            return False
        return not any(
            self._is_restatement(non_order.clause, pattern) for pattern in self.matched_options
        ) and self._is_order_like(non_order)

    def _is_title(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` is a title consistent with the orders below: `Orders for Achaea`, `My army marches
        north`.
        """
        clause, group_sizes = non_order.clause, self.matcher.group_sizes
        content_tokens = clause.list_tokens_without_tags("definite", "filler", "is", "to", "from", "of", "player")
        if non_order.follows_order or not content_tokens:
            return False
        if costs := [cost for name, cost in content_tokens[-1].names.items() if name in group_sizes]:
            return [token.word for token in content_tokens[:-1]] == ["orders"] or (
                len(content_tokens) == 1 and all(costs) and not clause.has_tag("to")
            )
        moves_largest_group = any(
            pattern.source and pattern.max_amount == max(group_sizes.values()) for pattern in self.matched_options
        )
        return (
            moves_largest_group
            and len(content_tokens) == 2
            and content_tokens[0].has_tag("army", "all")
            and bool(content_tokens[1].actions & {"go", "march"})
        )

    def _is_restatement(self, clause: Clause, pattern: OptionPattern) -> bool:
        """Return whether `clause` only comments on the order `pattern`: `Time to teach the Gauls a lesson`."""
        verbs = [token for token in clause.word_tokens if token.is_action]
        if clause.words[:2] in (["all", "from"], ["both", "from"]) and len(clause.word_tokens) == 3:
            return len(self.matched_options) > 1 and all(
                matched_option.source in clause.word_tokens[2].names for matched_option in self.matched_options
            )
        if clause.has_tag(*AMOUNT_TAGS, "vague", "another", "also", "later", "if", "unless"):
            return False
        if (clause.has_tag("not", "hedge") and (clause.actions or not clause.unknown_count)) or not (
            clause.entities or verbs
        ):
            return False
        if not all(
            (pattern.is_move and verb.actions & _COMBAT_ACTIONS) or pattern.has_any_sense(verb.senses) for verb in verbs
        ):
            return False
        if not clause.entities:
            return pattern.is_move and not (
                any(token.is_unknown and token.is_capitalized for token in clause.word_tokens[1:])
                or any(pattern.option.to not in token.names for token in clause.other_players)
                or clause.numbers
                or clause.has_tag("troops", "army", "game")
            )
        source_roles = [role for token, role in clause.entities if pattern.source in token.names]
        is_heading = len(source_roles) == len(clause.entities) == 1 and set(clause.numbers) == {pattern.max_amount}
        has_only_option_names = all(pattern.ids & token.names.keys() for token, _ in clause.entities)
        return has_only_option_names and "to" not in source_roles and (is_heading or not clause.numbers)

    def _is_order_like(self, non_order: NonOrderClause) -> bool:
        clause = non_order.clause
        verbs = [token for token in clause.word_tokens if self.matcher.is_verb(token)]
        is_imperative = clause.head_token in verbs
        if (
            non_order.follows_order_in_sentence and is_imperative and clause.words[0] == "and"
        ) or self._has_strong_order_signal(non_order, verbs):
            return True
        if clause.is_past and not (is_imperative or clause.has_tag("intent", "request", "also")):
            return non_order.shares_order_sentence and any(
                self.matcher.is_in_menus(token) and role == "to" for token, role in clause.entities
            )
        if (
            clause.has_tag("same", "idle")
            and (clause.entities or clause.unknown_count < MAX_UNKNOWN_WORDS)
            and not non_order.is_off_topic
        ):
            return True
        if (
            any(token.is_unknown and token.senses & self.matcher.custom_stems for token in clause.word_tokens)
            and not non_order.is_off_topic
        ) and (
            non_order.shares_order_sentence
            or clause.unknown_count <= MAX_UNKNOWN_WORDS
            or clause.has_tag("intent", "request")
        ):
            return (
                not any(pattern.custom_stems & clause.senses for pattern in self.matched_options)
                or bool(clause.numbers)
                or clause.has_tag("not")
            )
        if any(role != "of" or clause.has_tag("troops", "army") for _, role in clause.entities):
            return self._is_order_about_entity(non_order, bool(verbs))
        has_move_verb = bool(verbs) or any(
            "go" in token.actions and not token.has_tag("past") for token in clause.word_tokens
        )
        if has_move_verb and (
            _has_troops(clause)
            and (not clause.has_tag("is") or clause.has_tag("intent") or clause.unknown_count < MAX_UNKNOWN_WORDS)
        ):
            return True
        if clause.unknown_count <= MAX_UNKNOWN_WORDS and not non_order.is_off_topic:
            if (has_move_verb and _has_troop_count(clause)) or (verbs and clause.other_players):
                return True
            if (
                clause.head_token
                and is_imperative
                and (clause.head_token.senses & self.matcher.verbs or clause.head_token.actions & {"stay", "siege"})
            ):
                return True
        return self.has_orders and not non_order.is_off_topic and self._is_order_fragment(non_order)

    def _has_strong_order_signal(self, non_order: NonOrderClause, verbs: Sequence[Token]) -> bool:
        """Return whether `non_order`, whose possible order verbs are `verbs`, has a strong sign of an order: it
        mentions the remaining troops, an addition, a troop count with a direction, or an action that targets another
        player.
        """
        clause, matcher = non_order.clause, self.matcher
        subject = next(
            (token for token in clause.word_tokens if not token.has_tag("joint", "definite", "filler")), None
        )
        is_about_remainder = (
            subject and subject.has_tag("rest") and clause.has_tag("definite", "else") and not non_order.is_off_topic
        )
        has_direction = any(role in ("from", "to") and matcher.is_in_menus(token) for token, role in clause.entities)
        is_addition = (
            clause.word_tokens[-1].has_tag("also")
            and clause.head_token
            and clause.head_token.actions
            and not non_order.is_off_topic
        )
        targets_player = (
            clause.word_tokens[-1] in clause.other_players and 0 < clause.unknown_count <= MAX_UNKNOWN_WORDS
        )
        return bool(
            ((is_about_remainder or is_addition) and self.has_orders)
            or (has_direction and _has_troop_count(clause) and not (clause.has_tag("life") and clause.is_past))
            or (any(map(self._is_unmatched_verb, verbs)) and non_order.sentence.other_players)
            or (targets_player and matcher.has_player_options and not clause.has_tag("courtesy", "is", "past", "life"))
        )

    def _is_unmatched_verb(self, verb: Token) -> bool:
        """Return whether `verb` starts a kind of order, other than a move, that the message does not give."""
        is_menu_verb = (
            verb.is_action
            and verb.actions & self.matcher.verbs
            and not verb.actions & {*_COMBAT_ACTIONS, "go", "march", "sail"}
        )
        return bool(is_menu_verb) and "stay" not in verb.actions and not self.has_order_with_verb(verb)

    def _is_order_about_entity(self, non_order: NonOrderClause, has_verb: bool) -> bool:
        """Return whether `non_order`, which names an entity such as a place or a nation, resembles an order. `has_verb`
        is whether it has a possible order verb.
        """
        clause = non_order.clause
        menu_entities = [token for token, _ in clause.entities if self.matcher.is_in_menus(token)]
        directed_entities = [token for token, role in clause.entities if role in ("from", "to", "via")]
        mentions_troops = _has_troop_count(clause) or _has_troops(clause)
        if clause.has_tag("life"):
            return bool(menu_entities and mentions_troops and (directed_entities or has_verb))
        has_intent, has_move_verb = clause.has_tag("intent", "request", "also"), has_verb or "go" in clause.actions
        if menu_entities and non_order.shares_order_sentence:
            return True
        is_comment = (
            clause.unknown_count and (clause.has_tag("is") or clause.ends_with("!")) and len(clause.entities) == 1
        )
        if is_comment and not (
            mentions_troops or has_intent or has_move_verb or clause.has_tag("rest") or _is_imperative(clause)
        ):
            return False  # Death to the Gauls!
        names_own_group = any(name in self.matcher.group_sizes for token in menu_entities for name in token.names)
        if any(token in menu_entities for token in directed_entities) or (
            names_own_group and clause.has_tag("to") and clause.unknown_count <= MAX_UNKNOWN_WORDS
        ):
            return True
        if (clause.has_tag("is") or self._is_strength_statement(clause)) and not (
            directed_entities or has_move_verb or has_intent or clause.has_tag("rest")
        ):
            return False
        if has_move_verb and (
            directed_entities or mentions_troops or has_intent or clause.unknown_count <= MAX_UNKNOWN_WORDS
        ):
            return True
        share_option = len(menu_entities) > 1 and self.matcher.has_common_option(menu_entities[:2])
        has_only_known_words = not clause.unknown_count and (self.has_orders or bool(directed_entities))
        return (
            _has_troop_count(clause)
            or share_option
            or has_only_known_words
            or (bool(menu_entities) and (mentions_troops or has_intent or _is_imperative(clause)))
        )

    def _is_strength_statement(self, clause: Clause) -> bool:
        """Return whether the only number in `clause` is the strength of a group that it locates, as in
        `10 in Seleucis`, and the message has no orders.
        """
        group_sizes = [
            self.matcher.group_sizes.get(name)
            for token, role in clause.entities
            if role == "in"
            for name in token.names
        ]
        return len(clause.numbers) == 1 and clause.numbers[0] in group_sizes and not self.has_orders

    def _is_order_fragment(self, non_order: NonOrderClause) -> bool:
        """Return whether `non_order` is an isolated number, amount or name, which must belong to some order."""
        clause = non_order.clause
        if non_order.shares_order_sentence and clause.numbers and clause.unknown_count <= MAX_UNKNOWN_WORDS:
            return True
        if _has_troop_count(clause) and not clause.has_tag("courtesy"):
            return clause.unknown_count <= (
                MAX_UNKNOWN_WORDS if clause.has_tag("to", "from") or non_order.shares_order_sentence else 1
            ) or _has_troops(clause)
        if non_order.shares_order_sentence and len(clause.word_tokens) == 2 and clause.words[0] == "and":
            return clause.word_tokens[1].is_unknown or clause.word_tokens[1].has_tag("player")
        return not clause.unknown_count and (
            clause.has_tag("half", "but", "vague")
            and not clause.has_tag("courtesy")
            and (non_order.shares_order_sentence or clause.has_tag("half"))
        )


def _has_troop_count(clause: Clause) -> bool:
    """Return whether `clause` has a number that may count troops: `3 points` or `3 to`, but not `3 beers`."""
    pairs = pairwise([*clause.word_tokens, Token("", 0, 0, frozenset(["stop"]))])
    numbers = [
        token
        for token, next_token in pairs
        if token.number is not None and not (next_token.is_unknown or next_token.has_tag("life"))
    ]
    is_pronoun = (clause.unknown_count or clause.has_tag("game")) and not (
        clause.entities or clause.has_tag("troops", "to")
    )
    return any(token.word != "one" or not is_pronoun for token in numbers)


def _has_troops(clause: Clause) -> bool:
    return clause.has_tag("troops", "army", "else") or (
        clause.has_tag("rest", "all") and clause.unknown_count <= MAX_UNKNOWN_WORDS
    )


def _is_imperative(clause: Clause) -> bool:
    """Return whether `clause` is an imperative with an unknown verb, such as `Poke the Germans`."""
    next_tokens = [
        next_token
        for token, next_token in pairwise(clause.word_tokens)
        if token is clause.head_token and token.is_unknown
    ]
    return bool(next_tokens) and (next_tokens[0].word in ("the", "up", "my", "out") or next_tokens[0].is_entity)
