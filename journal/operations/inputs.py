"""Operations that enter orders, answers, battle results, rulings and house rule changes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.documents import Document, normalize_raw_value
from engine.kernel.files import AnswerSource
from engine.kernel.forms import parse_model
from engine.kernel.open_rounds import find_answerable_question
from engine.kernel.problems import IllegalAnswerError, Problem, raise_if_problems
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.text import format_suggestion, quote_value, slugify
from engine.kernel.turn_execution import TurnResult
from journal.errors import Trouble
from journal.inbox.evaluator import ProcessingOptions
from journal.inbox.link_redaction import redact_link_keys
from journal.inbox.reports import Reading
from journal.inbox.slots import get_open_orders_path
from journal.loader import edit_campaign, open_sound
from journal.operations.automatic_answers import EnteredAnswer
from journal.operations.report import Report
from journal.operations.submissions import commit_pipeline, create_pipeline, create_umpire_submission
from journal.operations.validation import check_orders_document, resolve_player_id
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.storage.campaign import Campaign
from journal.storage.json_schema import format_schema_comment
from journal.storage.results_file import ResultsEditor
from journal.storage.turn_close import find_unclosed_turn
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.emitter import format_inline_yaml, format_yaml


@dataclass(frozen=True)
class EnterOrdersResult(Report):
    """The result of `enter_orders`: the `file` that was written, and `warnings` about legal but unwise orders."""

    file: str
    receipt: str | None
    """The seal's receipt, or None if the turn is not sealed."""
    orders: Sequence[str]
    """The orders as English sentences."""
    warnings: Sequence[Problem]


@dataclass(frozen=True)
class EnterAnswerResult(Report):
    """The result of `enter_answer` or `enter_battle`: the answer in `entered`, and the remaining inputs in `owed`."""

    entered: EnteredAnswer
    held: bool
    """Whether the answer is stored outside the campaign directory until its round's other secret answers arrive."""
    owed: PendingInputs


@dataclass(frozen=True)
class EnterRulingResult(Report):
    """The result of `enter_ruling` or `change_house_rules`: the number of the `turn`, and the `file` that was
    written.
    """

    turn: int
    file: str
    pending: bool
    """Whether the turn is open, in which case the change stays in pending.yaml until the turn is locked."""


def enter_orders(
    campaign_directory: Path, player: str, sheet: Mapping[str, Any] | str, *, now: datetime | None = None
) -> EnterOrdersResult:
    """Save `sheet`, a mapping or YAML text, as the orders of `player` in `campaign_directory`, replacing any earlier
    orders. The keys of personal links in it are redacted.

    `now` overrides the time of arrival. A player who received a receipt or a query for earlier orders is notified of
    the replacement. Return a report with the file's path, the seal's receipt, the orders in English and any warnings.
    Raise `Refused` if the campaign is invalid or the orders are illegal, `BadArgument` if `player` is unknown, and
    `Trouble` if no turn is open.
    """
    orders_yaml = redact_link_keys(sheet if isinstance(sheet, str) else format_yaml(sheet))
    with edit_campaign(campaign_directory) as campaign:
        player = resolve_player_id(campaign.replay, player)
        validation = check_orders_document(
            campaign.replay, player, parse_document(orders_yaml.encode(), f"{player}.yaml")
        )
        raise_if_problems(validation.problems)
        reading = Reading(
            validation.orders, format_schema_comment("orders", campaign.replay.campaign.site_url) + orders_yaml
        )
        pipeline = create_pipeline(campaign, ProcessingOptions(should_reprocess=True))
        report = pipeline.enter_submission(create_umpire_submission(player, now), reading)
        commit_pipeline(pipeline)
        file = get_open_orders_path(campaign, player).relative_to(campaign_directory).as_posix()
        return EnterOrdersResult(file, report.receipt, validation.orders, validation.warnings)


def enter_answer(
    campaign_directory: Path, key: str, answer: Any, *, source: AnswerSource | None = None
) -> EnterAnswerResult:
    """Enter `answer` for the pending die, lot or decision `key` in `campaign_directory`. Call `advance` to continue the
    turn.

    `source` records where the answer came from. A secret decision is withheld until its round is complete. Return the
    entry and the remaining inputs.

    Raise `Trouble` if `key` is not pending or is a battle, or if `answer` is illegal. Raise `Refused` if the turn would
    become invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        question = _get_pending_question(campaign, key)
        if not isinstance(question, Die | Lot | Decision):
            raise Trouble(f"{question.key} is a battle, and takes a report.")
        try:
            question.parse_answer(normalize_raw_value(answer))
        except IllegalAnswerError as error:
            raise Trouble(str(error)) from None
        return _submit_answer(campaign, question, answer, source)


def enter_battle(
    campaign_directory: Path, report: Mapping[str, Any], *, source: AnswerSource | None = None
) -> EnterAnswerResult:
    """Enter `report`, a mapping like an item of `battles` in results.yaml, for a pending battle in
    `campaign_directory`, or for any legal game while a round of open play lasts.

    `source` records where the result came from. Return the entry and the remaining inputs. Raise `Trouble` if that
    battle is not pending, and `Refused` if `report` is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        document = Document.from_data("results.yaml", {"battles": [dict(report)]})
        battle_report = parse_model(
            document, campaign.replay.rules.results_form, campaign.replay.position.names
        ).battles[0]
        battle = _get_pending_question(campaign, get_report_key(battle_report))
        assert isinstance(battle, Battle)
        return _submit_answer(campaign, battle, dict(report), source)


def enter_ruling(campaign_directory: Path, ruling: Mapping[str, Any]) -> EnterRulingResult:
    """Add `ruling`, a mapping like an item of `rulings` in results.yaml, to the current turn in `campaign_directory`.

    An identical ruling is not added twice. Return a report with the turn number and the path of the file written. Raise
    `Refused` if the campaign or `ruling` is invalid, and `Trouble` if the campaign is over. Before the lock, a ruling
    without a `strike` is checked as if there were no orders, so that a refusal reveals none.
    """

    def add_ruling(results: ResultsEditor) -> None:
        if not results.has_ruling(ruling):
            results.add_ruling(ruling)

    return _update_results(campaign_directory, add_ruling, conceal_orders=not ruling.get("strike"))


def change_house_rules(campaign_directory: Path, changes: Mapping[str, Any]) -> EnterRulingResult:
    """Apply `changes` to the house rules in `campaign_directory` from the current turn on. Earlier turns are
    unaffected.

    A key of `changes` may be a dotted path, such as `prestige.camp`. Return a report with the turn number and the path
    of the file written. Raise `Refused` if the campaign or a change is invalid, and `Trouble` if the campaign is over.
    """

    def apply_changes(results: ResultsEditor) -> None:
        for key, value in changes.items():
            results.file.set_value(("house_rules", *key.split(".")), value)

    return _update_results(campaign_directory, apply_changes)


def _update_results(
    campaign_directory: Path, update: Callable[[ResultsEditor], None], *, conceal_orders: bool = False
) -> EnterRulingResult:
    with edit_campaign(campaign_directory) as campaign:
        if not (turn := find_unclosed_turn(campaign.replay) or campaign.replay.current):
            raise Trouble("The campaign is over. To change its last turn, edit that and run `fasti amend`.")
        results = ResultsEditor(campaign_directory, turn)
        update(results)
        return save_results_edit(campaign, turn, results, conceal_orders=conceal_orders)


def save_results_edit(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor, *, conceal_orders: bool = False
) -> EnterRulingResult:
    """Write the edited `results` of `turn` in `campaign`, and return an `EnterRulingResult` with the turn number and
    the path of the file written.

    The results of an open turn are written to pending.yaml, which does not lock the turn. Raise `Refused` if the edit
    adds a problem. If `conceal_orders` is true, an open turn is checked without its orders.
    """
    if conceal_orders and turn.state == "open":
        _raise_if_new_problems_without_orders(campaign, turn, results)
    else:
        _raise_if_new_problems(campaign, turn, results)
    if turn.state == "open":
        return EnterRulingResult(turn.number, results.save_pending_file(), pending=True)
    results.save_file()
    return EnterRulingResult(turn.number, results.file.name, pending=False)


def _get_pending_question(campaign: Campaign, key: str) -> Question:
    pending_questions = campaign.replay.waiting
    if not (question := find_answerable_question(pending_questions, slugify(key))):
        raise Trouble(
            f"The turn is not waiting for {quote_value(key)}.{format_suggestion(slugify(key), pending_questions)}"
        )
    return question


def _submit_answer(
    campaign: Campaign, question: Question, answer: Any, source: AnswerSource | None
) -> EnterAnswerResult:
    turn, pipeline = campaign.replay.turns[-1], create_pipeline(campaign)
    submission = create_umpire_submission(question.player if isinstance(question, Decision) else None)
    reading = Reading([f"{question.key}: {format_inline_yaml(answer)}"], answers={question.key: answer})
    pipeline.enter_submission(submission, reading, source)
    result = commit_pipeline(pipeline)
    assert result.results
    _raise_if_new_problems(campaign, turn, result.results)
    updated_campaign = (
        result.results.preview_campaign(campaign) if turn.metadata.unlocked else open_sound(campaign.directory)
    )
    is_held = isinstance(question, Decision) and question.secret and question.key not in result.revealed_keys
    entered_answer = EnteredAnswer.from_question(question, answer, source)
    return EnterAnswerResult(entered_answer, is_held, get_pending_inputs(updated_campaign))


def _raise_if_new_problems(campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor) -> None:
    """Raise `Refused` if `results` adds problems to `turn` of `campaign`. Ignore unused answers, which `advance`
    withdraws after an unlock.
    """
    updated_turn = results.preview_campaign(campaign).replay.turns[turn.number - 1]
    raise_if_problems(
        problem for problem in updated_turn.problems if problem not in turn.problems and problem.rule != "unused-answer"
    )


def _raise_if_new_problems_without_orders(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor
) -> None:
    """Raise `Refused` if `results` adds problems to `turn` of `campaign` when that is played without its orders."""
    old_problems, new_problems = (
        editor.preview_campaign(campaign, include_orders=False).replay.turns[turn.number - 1].problems
        for editor in (ResultsEditor(campaign.directory, turn), results)
    )
    old_messages = {problem.message for problem in old_problems}  # An edit can change their line numbers.
    raise_if_problems(problem for problem in new_problems if problem.message not in old_messages)
