"""The `fasti play` command: an interactive game in the terminal, saved in `turns/` like any other campaign."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import fill
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.documents import Document
from engine.kernel.files import AnswerSource
from engine.kernel.input_schema import build_side_report_schema
from engine.kernel.order_validation import describe_orders, list_order_warnings, validate_orders
from engine.kernel.problems import IllegalAnswerError, Refused
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal import api
from journal.cli.cover import run_for_viewer
from journal.cli.output import print_lines, print_messages
from journal.cli.prompts import (
    UserQuitError,
    prompt_for_choice,
    prompt_until_valid,
    prompt_with_menu,
    prompt_with_schema,
)
from journal.cli.report_output import print_lock_result
from journal.formatting import questions
from journal.formatting.pending import format_pending_inputs

_LINE_WIDTH = 100

type _AnswerWithSource = tuple[Any, AnswerSource | None]


def play_campaign(campaign_directory: Path, covered_player: str | None = None) -> None:
    """Advance the campaign in `campaign_directory`, print its chronicle, and prompt for and save its inputs, until it
    is over or the user quits.

    If the umpire plays as `covered_player`, print only what that player knows, and stop when only others are awaited.
    Raise `Refused` if the campaign is invalid, and `Trouble` if a turn cannot be locked or advanced.
    """
    campaign = api.open_sound(campaign_directory)
    print_lines(f"{campaign.replay.campaign.title}. Type q at any question to stop: nothing is lost.")
    printer = _ChroniclePrinter(campaign.replay)
    with suppress(UserQuitError, KeyboardInterrupt):
        while True:
            api.advance(campaign_directory)
            campaign = api.open_sound(campaign_directory)
            replay = (campaign.project_for_player(covered_player) if covered_player else campaign).replay
            printer.print_new_events(replay)
            if replay.current is None:
                _print_final_standings(campaign)
                return
            actions = [step for step in api.get_next_actions(campaign, turn_only=True) if not step.is_automatic]
            if not (action := _select_action(actions, covered_player)):
                print_lines("", "The turn is waiting for the others. `fasti next --dice-battles` settles any battles.")
                break
            if action.key:
                _prompt_and_save_answer(campaign, replay.current, replay.waiting[action.key])
            elif action.players:
                _prompt_for_orders(campaign, covered_player or action.players[0])
            else:
                _lock_turn(campaign_directory, covered_player)
    print_lines("", "Every answer so far is saved. `fasti play` goes on from here.")


def _select_action(actions: Sequence[api.NextAction], covered_player: str | None) -> api.NextAction | None:
    """Return the first of `actions`, or the first that is the lock or is for `covered_player` if that is set. Return
    None if there is none.
    """
    return next((item for item in actions if item.kind == "lock" or covered_player in (None, *item.players)), None)


class _ChroniclePrinter:
    """A printer of the chronicle that prints only the paragraphs that each turn has gained since the previous call."""

    def __init__(self, replay: Replay[Any, Any]) -> None:
        self._first_turn_index = len(replay.complete_turns)
        self._printed_paragraphs: dict[int, Counter[str]] = {}

    def print_new_events(self, replay: Replay[Any, Any]) -> None:
        for turn in replay.turns[self._first_turn_index :]:
            if turn.number not in self._printed_paragraphs:
                print_lines("", f"=== {turn.before.format_turn_title(turn.number, ': {}')} ===")
                _print_paragraphs([capitalize_first_letter(line) for line in replay.rules.briefing(turn.before)])
            paragraphs = questions.format_chronicle_paragraphs(replay, turn)
            printed_counts = self._printed_paragraphs.setdefault(turn.number, Counter([""]))
            if new_paragraphs := [
                paragraph for paragraph in paragraphs if not _consume_printed_paragraph(paragraph, printed_counts)
            ]:
                for index, paragraph in enumerate(new_paragraphs):
                    is_heading = paragraph[-1].isalnum()
                    _print_paragraphs(["", paragraph] if is_heading or not index else [paragraph])
            self._printed_paragraphs[turn.number] = Counter(["", *paragraphs])


def _consume_printed_paragraph(paragraph: str, printed_counts: Counter[str]) -> bool:
    """Decrement the count of `paragraph` in `printed_counts`, and return whether the count was positive, which means
    that it was already printed.
    """
    printed_counts[paragraph] -= 1
    return printed_counts[paragraph] >= 0


def _print_paragraphs(texts: list[str]) -> None:
    for text in texts:
        print_lines(fill(text, _LINE_WIDTH))


def _print_final_standings(campaign: api.Campaign) -> None:
    position = campaign.replay.position
    print_lines()
    for standing in campaign.replay.rules.standings(position):
        print_lines(f"{position.names.get_display_name(standing.player)}: {standing.summary}.")
    print_messages(format_pending_inputs(api.get_pending_inputs(campaign)))
    print_lines("See the journal with `fasti serve`.")


def _lock_turn(campaign_directory: Path, covered_player: str | None) -> None:
    report = run_for_viewer(campaign_directory, covered_player, lambda: api.lock(campaign_directory, fetch=False))
    if report.problems:
        print_lock_result(report, strike=False)


def _prompt_for_orders(campaign: api.Campaign, player: str) -> None:
    rules, position = campaign.replay.rules, campaign.project_for_player(player).replay.position

    def validate_and_confirm_orders(document: Document) -> None:
        validation = validate_orders(rules, position, player, document)
        if validation.problems:
            raise IllegalAnswerError(" ".join(problem.message for problem in validation.problems))
        print_lines(*describe_orders(rules, position, player, validation.orders))
        if order_warnings := list_order_warnings(rules, position, player, validation):
            print_lines(*(warning.message for warning in order_warnings))
            if not prompt_with_schema({"title": "Give these orders all the same", "type": "boolean", "default": True}):
                raise IllegalAnswerError("Start them again.")

    print_lines("", f"Orders for {position.names.get_display_name(player)}:", *rules.secrets(position, player))
    api.enter_orders(
        campaign.directory, player, prompt_with_menu(rules.menu(position, player), validate_and_confirm_orders, {})
    )


def _prompt_and_save_answer(campaign: api.Campaign, turn: TurnResult[Any, Any], question: Question) -> None:
    """Prompt for a valid answer to `question` in `turn`, and save it in `campaign`. Raise `UserQuitError` if the user
    quits.

    If saving fails, print the error, and then prompt again for a battle, or raise `UserQuitError` for any other
    question.
    """
    print_lines("", questions.format_question_heading(question, turn))
    while True:
        answer, source = _prompt_for_answer(campaign, turn, question)
        try:
            if isinstance(question, Battle):
                api.enter_battle(campaign.directory, answer, source=source)
            else:
                api.enter_answer(campaign.directory, question.key, answer, source=source)
            return
        except Refused as validation_error:
            print_lines(*(problem.message for problem in validation_error.problems))
        except api.Trouble as operation_error:
            print_lines(operation_error)
        if not isinstance(question, Battle):
            raise UserQuitError


def _prompt_for_answer(campaign: api.Campaign, turn: TurnResult[Any, Any], question: Question) -> _AnswerWithSource:
    if isinstance(question, Decision):
        return prompt_with_menu(
            question.menu(), lambda answer: question.parse_answer(answer.data), question.default
        ), None
    if isinstance(question, Battle):
        return _prompt_for_battle_result(campaign, turn, question)
    assert isinstance(question, Die | Lot)
    print_lines(*questions.format_roll_instructions(question, turn.after.names))

    def parse_roll(user_input: str) -> _AnswerWithSource:
        return (
            (question.parse_answer(user_input.strip("[]")), None)
            if user_input
            else (question.roll_answer(secrets.randbelow), "machine")
        )

    return prompt_until_valid("What fell (Enter: roll it for me)", parse_roll)


def _prompt_for_battle_result(
    campaign: api.Campaign, turn: TurnResult[Any, Any], battle: Battle[Any]
) -> _AnswerWithSource:
    names, sheet = turn.after.names, battle.sheet
    print_lines(*api.format_battle_sheet(battle, names), "")
    sides = [force.side for force in sheet.forces]
    choices = [
        *(f"Won by {names.get_display_name(side)}" for side in sides),
        "Auto-resolve it",
        "Stop here, and come back after the tabletop",
    ]
    if (choice_index := prompt_for_choice(choices)) == len(choices) - 1:
        raise UserQuitError
    if choice_index == len(sides):
        return api.roll_battle(campaign, turn, battle), "diced"
    entries: list[dict[str, Any]] = []
    for side in (sides.pop(choice_index), *sides):
        print_lines(f"{capitalize_first_letter(names.get_display_name(side))}:")
        schema = build_side_report_schema(campaign.replay.rules, battle, "loser" if entries else "winner")
        entries.append({"side": side} | prompt_with_schema(schema))
    winner, loser, *others = entries
    return battle.report_header | {"winner": winner, "loser": loser} | ({"others": others} if others else {}), None
