"""The pipeline's interpreter for text, which reads prose, YAML, seals and battle reports from any channel."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

from engine.kernel.menus import Selection
from engine.kernel.player_projection import project_for_player
from journal.inbox.interpreter import BattleOutcome, Content, Interpretation
from journal.inbox.reports import Passage, Reading, find_text_span
from journal.inbox.slots import get_pending_decisions
from journal.inbox.submission import Submission
from journal.mail.battles.processor import BattleReportProcessor
from journal.mail.incoming import interpreter
from journal.mail.incoming.extractor import ExtractedContent, ParsedSentence, get_original_lines
from journal.mail.incoming.form_unpacking import extract_message_content, unpack_forms
from journal.mail.incoming.unknown_senders import OrderDetector
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser import grammar
from journal.mail.parser.letters import split_letters
from journal.mail.parser.player_parser import AnyReplay, PlayerParser
from journal.storage.campaign import Campaign
from journal.storage.results_file import ResultsEditor


class TextInterpreter:
    """An implementation of `journal.inbox.interpreter.Interpreter`. It reads a player's text against that player's
    projection of the campaign.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._get_known_replay = cache(partial(project_for_player, campaign.replay))
        self._get_parser = cache(lambda player: PlayerParser(self._get_known_replay(player), player))
        self._get_order_detector = cache(lambda player: OrderDetector(self._get_parser(player)))

    def get_known_replay(self, player: str) -> AnyReplay:
        return self._get_known_replay(player)

    def extract_content(self, submission: Submission, player: str) -> Content:
        return self._convert_content(submission, player, self._extract_orders(submission, player))

    def contains_orders(self, submission: Submission) -> bool:
        replay = self.campaign.replay
        senders = [player for player in submission.players if replay.is_hidden and player in replay.position.players]
        return self._get_order_detector([*senders, *replay.position.players][0]).contains_orders(submission)

    def merge_orders(self, player: str, current_orders: str, new_orders: str) -> Reading | None:
        replay = self.get_known_replay(player)
        return _create_reading(interpreter.merge_order_sheets(replay, player, current_orders, new_orders))

    def list_reply_hints(self, player: str) -> tuple[Sequence[str], str]:
        replay = self.get_known_replay(player)
        menus = (
            [replay.rules.menu(replay.position, player)]
            if replay.state == "open" and player in replay.position.players
            else [decision.menu() for decision in get_pending_decisions(replay, player).values()]
        )
        first_options = [option for menu in menus for option in menu.options[:1] if not option.text]
        examples = [Selection(option, option.amount[1] if option.amount else 0).label for option in first_options]
        return examples, interpreter.format_pending_inputs(replay, player) if replay.state == "waiting" else ""

    def process_battle_reports(self, submission: Submission, player: str | None) -> BattleOutcome:
        replay = self.get_known_replay(player) if player else self.campaign.replay
        message = replace(submission, parts=unpack_forms(submission.parts, replay).text_parts)
        lines = get_original_lines(message)
        lines = split_letters(lines, self._get_parser(player)).other_lines if player else lines
        result = self._battle_processor.process_message(submission, player, lines, replay)
        outcome = BattleOutcome(
            has_report=bool(result.lines),
            actions=result.actions,
            reply_lines=result.reply_lines,
            problems=result.problems,
        )
        if not player:
            return outcome
        content = self._extract_orders(submission, player, result.lines)
        content = content if result.lines else self._convert_confirmation_to_answer(player, content)
        return replace(outcome, remaining_content=self._convert_content(submission, player, content))

    def commit_battle_results(self, results: ResultsEditor) -> list[str]:
        return self._battle_processor.commit_results(results)

    @cached_property
    def _battle_processor(self) -> BattleReportProcessor:
        return BattleReportProcessor(self.campaign)

    def _extract_orders(
        self, submission: Submission, player: str, battle_lines: Sequence[SourceLine] = ()
    ) -> ExtractedContent:
        return extract_message_content(
            submission,
            self._get_parser(player),
            interpreter.get_yaml_keys(self.get_known_replay(player)),
            battle_lines,
        )

    def _convert_content(self, submission: Submission, player: str, content: ExtractedContent) -> Content:
        return Content(
            has_game_content=content.has_game_content,
            has_plaintext_orders=content.has_plaintext_orders,
            is_clearly_chat=content.intent.is_clearly_chat,
            has_quoted_orders=bool(content.quoted_orders),
            confirmation=content.intent.answer,
            form_label=content.form_label,
            seals=content.seals,
            quoted_seals=[seal for _, seal in content.quoted_seals],
            signature_orders=content.signature_orders,
            list_passages=partial(_list_passages, submission, content),
            interpret=partial(self._interpret_content, player, content),
        )

    def _interpret_content(self, player: str, content: ExtractedContent, allows_partial: bool) -> Interpretation:
        replay = self.get_known_replay(player)
        interpret = interpreter.interpret_orders if replay.state == "open" else interpreter.interpret_decisions
        parsed = interpret(replay, player, content) if content.has_plaintext_orders else interpreter.ParsedSubmission()
        best = interpret(replay, player, content.best_guess) if content.guesses and not allows_partial else parsed
        paths = {sentence.interpretations[0].path for sentence in content.best_guess.sentences}
        is_correspondence_only = not content.yaml_lines and paths <= {("proclamation",), ("letters",)}
        return Interpretation(
            reading=_create_reading(best) or _create_reading(parsed),
            problems=parsed.problems,
            warnings=parsed.warnings,
            repeated_keys=parsed.repeated_keys,
            may_add=content.intent.may_add
            or is_correspondence_only
            or any(line.text.startswith("roster:") for line in content.yaml_lines[:1]),
            mentions_earlier_orders=content.intent.mentions_earlier_orders,
            may_omit_letters=replay.is_hidden and not content.yaml_lines and ("letters",) not in paths,
        )

    def _convert_confirmation_to_answer(self, player: str, content: ExtractedContent) -> ExtractedContent:
        """Return `content` with its plain "yes" or "no" as a sentence that answers the pending decisions of `player`
        that accept it.

        Return it unchanged if there is no such decision, or if it has other game content.
        """
        answer, decisions = content.intent.answer, get_pending_decisions(self.get_known_replay(player), player)
        keys = [key for key, decision in decisions.items() if answer in decision.options]
        if not keys or content.has_game_content:
            return content
        sentence = ParsedSentence(content.chat_lines[0], [grammar.Interpretation(key, answer) for key in keys])
        return replace(content, sentences=[sentence], chat_lines=[])


def _create_reading(parsed: interpreter.ParsedSubmission) -> Reading | None:
    has_content = parsed.order_sheet is not None or parsed.answers
    return Reading(parsed.descriptions, parsed.order_sheet, parsed.answers) if has_content else None


def _list_passages(submission: Submission, content: ExtractedContent) -> list[Passage]:
    passages = [
        Passage(
            line.number, *find_text_span(submission, line.file, line.number, line.text), line.text.strip(), category
        )
        for line, category in content.iter_passages()
    ]
    return sorted(passages, key=lambda passage: passage.start)
