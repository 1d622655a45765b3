"""The parser for one player's current menus, which combines exact and approximate matching."""

from collections.abc import Sequence
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.menus import Menu, Option, Selection, build_answer
from engine.kernel.order_validation import validate_orders
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from engine.kernel.replay import Replay
from journal.inbox.slots import get_pending_decisions
from journal.mail.parser.force_lists import ForceListMatcher
from journal.mail.parser.grammar import Grammar, Interpretation
from journal.mail.parser.matcher import Matcher
from journal.mail.parser.option_patterns import build_option_patterns, collect_custom_stems
from journal.mail.parser.segmentation import split_sentences
from journal.mail.parser.text_parser import ParsedText, TextParser
from journal.mail.parser.tokenizer import Tokenizer

type AnyReplay = Replay[Any, Any]


def get_answered_decisions(replay: AnyReplay, player: str) -> dict[str, tuple[Decision[Any], Any]]:
    """Return the decisions of `player` that the current turn's results in `replay` already answer, as (decision,
    answer) pairs by key.
    """
    answers = replay.current.answers.items() if replay.current else ()
    recorded_answers = [(key, answer.question, answer.value) for key, answer in answers if answer.given_by == "results"]
    return {
        key: (question, value)
        for key, question, value in recorded_answers
        if isinstance(question, Decision) and question.player == player
    }


def validate_answer(decision: Decision[Any], answer: Any) -> str | None:
    """Return the error message if `answer` is illegal for `decision`, and otherwise None."""
    try:
        decision.parse_answer(Document.from_data("", answer).data)
    except IllegalAnswerError as error:
        return str(error)
    return None


class PlayerParser:
    def __init__(self, replay: AnyReplay, player: str) -> None:
        self.replay, self.player, position = replay, player, replay.position
        current_position = replay.current.after if replay.current and replay.state == "waiting" else position
        phrases, self._pending_decisions = replay.rules.phrases(current_position), get_pending_decisions(replay, player)
        menus: dict[str | None, Menu] = {key: decision.menu() for key, decision in self._pending_decisions.items()}
        aliases = replay.rules.aliases(current_position)
        self._force_lists = ForceListMatcher(aliases if replay.is_hidden else ())
        self.tokenizer = Tokenizer(
            position.names,
            aliases,
            player,
            len(replay.complete_turns) + 1,
            position.date,
        )
        self.grammar = Grammar(self.tokenizer, position.names)
        for key in self._pending_decisions:
            self.grammar.add_decision(key, menus[key], phrases)
        self.letter_options: dict[str, Option] = {}
        """The options that send a letter, by addressee."""
        if replay.current and player in position.players:
            orders_menu = replay.rules.menu(position, player)
            self.letter_options = {option.addressee: option for option in orders_menu.options if option.addressee}
            self.grammar.add_orders(orders_menu, phrases)
            menus |= {None: orders_menu} if replay.state == "open" else {}
        self.grammar.add_inactive_answers(phrases)
        self.menus = menus
        self.free_text_options = [
            (key, option)
            for key, menu in menus.items()
            for option in menu.options
            if option.text and not option.addressee
        ]
        """The options other than letters that accept free text, each with its decision key, or None for an order."""
        answered_menus = {key: decision.menu() for key, (decision, _) in get_answered_decisions(replay, player).items()}
        choices = build_option_patterns(menus | answered_menus if replay.state == "waiting" else menus, self.tokenizer)
        self.matcher = Matcher(choices, player, collect_custom_stems(phrases, self.tokenizer) if None in menus else ())

    def parse_lines(self, lines: Sequence[tuple[int, str]], *, has_other_orders: bool = False) -> ParsedText:
        """Return the parse result of `lines`, which are (line number, text) pairs. An exact label or phrase takes
        precedence over prose.

        `has_other_orders` is whether the message has orders outside `lines`.
        """
        text_parser = TextParser(
            split_sentences(lines, self.tokenizer),
            self.matcher,
            self._match_exactly,
            self._force_lists,
            accepts_orders=None in self.menus,
        )
        return text_parser.parse_sentences(has_other_orders=has_other_orders)

    def _match_exactly(self, text: str) -> tuple[list[Interpretation], bool]:
        interpretations = self.grammar.parse_sentence(text)
        return interpretations, any(map(self._is_legal, interpretations))

    def _is_legal(self, interpretation: Interpretation) -> bool:
        """Return whether `interpretation` is legal in isolation at the current stage of the turn."""
        if interpretation.question:
            decision = self._pending_decisions.get(interpretation.question)
            return bool(decision and (interpretation.path or not validate_answer(decision, interpretation.value)))
        if None not in self.menus:
            return False
        order_sheet = Document.from_data("", build_answer([Selection(interpretation.option)]))
        return not validate_orders(self.replay.rules, self.replay.position, self.player, order_sheet).problems
