"""Corrections to a single order sheet, answer or ruling in a locked or closed turn, without manual file edits."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from engine.kernel.battles import Battle
from engine.kernel.documents import Document
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.replay import Replay, resume_replay
from engine.kernel.turn_execution import TurnResult
from journal.errors import BadArgument, Trouble
from journal.loader import edit_campaign, open_campaign, open_sound
from journal.operations.amend import AmendmentStep, AmendResult, amend, load_campaign_for_amendment
from journal.operations.amendment_preview import AmendmentPreview, preview_amendment
from journal.operations.automatic_answers import Cover, get_answer_paths
from journal.operations.compensation import build_compensating_ruling
from journal.operations.inputs import EnterRulingResult, enter_ruling
from journal.operations.strike_orders import STRIKE_REASON_PREFIX
from journal.operations.validation import check_orders_document
from journal.seals import lifecycle, verification
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.json_schema import format_schema_comment
from journal.storage.results_file import ResultsEditor
from journal.storage.transactions import open_transaction
from journal.storage.turn_close import find_unclosed_turn
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.editor import YamlEditor


@dataclass(frozen=True)
class Correction:
    """A change to the locked or closed turn numbered `turn`.

    `kind` says whether it replaces a player's orders, replaces an answer, adds a ruling or withdraws a ruling.
    """

    turn: int
    kind: Literal["orders", "answer", "ruling", "withdrawal"]
    key: str = ""
    """The player id for `orders`, the question key for `answer`, or the zero-based ruling index for `withdrawal`."""
    value: Any = None
    """The orders as YAML text, the answer, the battle report, or the ruling to add."""
    why: str = ""
    """The reason, which the journal publishes. It is unused for a ruling, which has its own."""


@dataclass(frozen=True)
class CorrectionPreview:
    """The predicted effect of a correction. `was` is the turn before the correction."""

    preview: AmendmentPreview
    """The effects on the corrected turn and the later turns."""
    was: TurnResult[Any, Any]
    now: TurnResult[Any, Any]
    """The corrected turn, played as far as its answers allow."""
    make_up: Mapping[str, Any] | None
    """The compensating ruling that could replace the correction, or None if there is nothing to compensate."""


def load_rewound_campaign(campaign_directory: Path, turn: int, key: str | None = None) -> Campaign:
    """Return the campaign in `campaign_directory` rewound so that turn number `turn` is open. Use it only to build
    forms.

    If `key` is given, the turn is instead waiting for that answer. Raise `Trouble` if the turn is not locked or has no
    such answer, and `Refused` if the campaign is invalid.
    """
    return _rewind_campaign(open_sound(campaign_directory), turn, key)


def _rewind_campaign(campaign: Campaign, turn: int, key: str | None = None) -> Campaign:
    turn_result = _get_locked_turn(campaign.replay, turn)
    results = turn_result.record.results
    if key is not None and key not in turn_result.answers:
        raise Trouble(f"Turn {turn} has no such answer.")
    if key and results:
        results = results.remove_key_paths({get_answer_paths(turn_result).get(key, ("none",))})
    revision = turn_result.before.rules_revision
    record = replace(turn_result.record, results=results if key else None, metadata=None, revision=revision)
    replay = campaign.replay
    earlier_replay = replace(replay, complete_turns=replay.complete_turns[: turn - 1])
    return replace(
        campaign,
        replay=resume_replay(earlier_replay, replace(replay.record, turns=[*replay.record.turns[: turn - 1], record])),
    )


def preview_correction(campaign_directory: Path, correction: Correction) -> CorrectionPreview:
    """Return the effect that `correction` would have on `campaign_directory`. Nothing is written, and no die is rolled.

    Raise the same exceptions as `apply_correction` if `correction` is invalid.
    """
    with _stage_correction(campaign_directory, correction) as (old_replay, edited_replay):
        preview = preview_amendment(campaign_directory, old_replay)
    turn_number = correction.turn
    ruling = (
        build_compensating_ruling(edited_replay, old_replay, correction.why)
        if correction.kind != "ruling" and old_replay.current
        else {}
    )
    can_compensate = len(ruling) > 1 and turn_number <= len(old_replay.complete_turns)
    return CorrectionPreview(
        preview,
        old_replay.turns[turn_number - 1],
        edited_replay.turns[turn_number - 1],
        ruling if can_compensate else None,
    )


def apply_correction(campaign_directory: Path, correction: Correction) -> AmendResult:
    """Apply `correction` to `campaign_directory`, repair the later turns atomically, and return the amendment's report.

    Later orders that become illegal are struck, and later answers that become invalid are removed. New questions in
    closed turns get dice, defaults and diced battles, each of which can be corrected afterwards.

    Raise `BadArgument` if the reason is empty. Raise `Trouble` if the turn is not locked or has no such answer or
    ruling, or if a turn stays incomplete. Raise `Refused` if the campaign is invalid, the new value is illegal, or a
    later turn cannot be repaired.
    """
    with edit_campaign(campaign_directory) as campaign:
        _write_correction(campaign, correction)
        return accept_edits(campaign_directory)


def accept_edits(campaign_directory: Path) -> AmendResult:
    """Run `amend` on `campaign_directory` to completion, repairing later turns as `apply_correction` does.

    Return the combined report. Raise `Refused` if a problem cannot be repaired, and `Trouble` if a turn stays
    incomplete.
    """
    with open_transaction(campaign_directory):
        steps: list[AmendmentStep] = []
        while True:
            report = amend(campaign_directory, Cover(defaults=True, battles=True), strike=True)
            steps += report.steps
            if report.outcome in ("amended", "nothing-to-amend"):
                return replace(report, steps=steps)
            if not report.problems or not _remove_invalid_entry(campaign_directory, report.problems[0]):
                raise Refused(report.problems) if report.problems else Trouble("That leaves a turn unfinished.")


def compensate_for_correction(campaign_directory: Path, correction: Correction) -> EnterRulingResult:
    """Add a ruling to the current turn of `campaign_directory` that compensates for `correction`, leaving past turns
    unchanged.

    Return where the ruling was saved. Raise `Trouble` if there is nothing to compensate, and the exceptions of
    `apply_correction` if `correction` is invalid.
    """
    if not (ruling := preview_correction(campaign_directory, correction).make_up):
        raise Trouble("There is nothing to make up for.")
    return enter_ruling(campaign_directory, ruling)


def list_current_rulings(campaign_directory: Path) -> list[Mapping[str, Any]]:
    """Return the raw rulings of the current turn in `campaign_directory`, whether or not the turn is locked or valid.

    Raise `Refused` if campaign.yaml is invalid.
    """
    turn = _get_current_turn(open_campaign(campaign_directory))
    return list(ResultsEditor(campaign_directory, turn).file.get_value("rulings") or ()) if turn else []


def withdraw_ruling(campaign_directory: Path, index: int) -> None:
    """Remove the ruling at zero-based `index` in `list_current_rulings` from the current turn of `campaign_directory`.

    Raise `Trouble` if `index` is out of range, and `Refused` if campaign.yaml is invalid.
    """
    with open_transaction(campaign_directory):
        if not (turn := _get_current_turn(open_campaign(campaign_directory))) or not 0 <= index < len(
            list_current_rulings(campaign_directory)
        ):
            raise Trouble("There is no such ruling.")
        results = ResultsEditor(campaign_directory, turn)
        results.file.remove_entry(("rulings", index))
        results.save_pending_file() if turn.state == "open" else results.save_file()


def _get_current_turn(campaign: Campaign) -> TurnResult[Any, Any] | None:
    return find_unclosed_turn(campaign.replay) or campaign.replay.current


@contextmanager
def _stage_correction(
    campaign_directory: Path, correction: Correction
) -> Iterator[tuple[Replay[Any, Any], Replay[Any, Any]]]:
    """Stage `correction` in `campaign_directory`, yield the replays before and after it, and then discard the staged
    changes.

    Raise the same exceptions as `apply_correction` if `correction` is invalid.
    """
    with open_transaction(campaign_directory) as staged_changes:
        _write_correction(campaign := open_sound(campaign_directory), correction)
        yield campaign.replay, load_campaign_for_amendment(campaign_directory).replay
        staged_changes.discard_changes()


def _get_locked_turn(replay: Replay[Any, Any], turn_number: int) -> TurnResult[Any, Any]:
    if not 1 <= turn_number <= len(replay.turns) or replay.turns[turn_number - 1].state == "open":
        raise Trouble(f"Turn {turn_number} is not locked, so there is nothing in it to correct.")
    return replay.turns[turn_number - 1]


def _write_correction(campaign: Campaign, correction: Correction) -> None:
    turn = _get_locked_turn(campaign.replay, correction.turn)
    results = ResultsEditor(campaign.directory, turn)
    if correction.kind == "ruling":
        results.add_ruling(correction.value)
        ruling_path = ("rulings", len(turn.results.rulings))
    elif not (reason := correction.why.strip()):
        raise BadArgument("Give a reason. The journal prints it.", "why")
    else:
        edit_function = {"orders": _replace_orders, "answer": _replace_answer, "withdrawal": _remove_ruling}[
            correction.kind
        ]
        exemption = edit_function(campaign, turn, results, correction)
        results.add_ruling({"why": f"A correction. {reason}"} | ({"exempt": exemption} if exemption else {}))
        ruling_path = ("", 0)
    results.save_file()
    corrected_turn = load_campaign_for_amendment(campaign.directory).replay.turns[turn.number - 1]
    corrected_path = (
        get_answer_paths(corrected_turn).get(correction.key) if correction.kind == "answer" else ruling_path
    )
    raise_if_problems(
        problem
        for problem in corrected_turn.problems
        if problem.path[:2] == corrected_path or problem.rule in ("schema", "unknown-name")
    )


def _replace_orders(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor, correction: Correction
) -> dict[str, str]:
    rewound_replay, player = _rewind_campaign(campaign, turn.number).replay, correction.key
    raise_if_problems(
        check_orders_document(
            rewound_replay, player, parse_document(correction.value.encode(), f"{player}.yaml")
        ).problems
    )
    schema_comment = format_schema_comment("orders", campaign.replay.campaign.site_url)
    staged_filesystem.write_file(
        lifecycle.get_orders_path(campaign, turn, player, "yaml"), schema_comment + correction.value
    )
    for index, ruling in reversed(list(enumerate(turn.results.rulings))):
        if ruling.strike and ruling.strike.player == player:  # The strike indexes the replaced orders.
            results.file.remove_entry(
                ("rulings", index), comment=None if ruling.why.startswith(STRIKE_REASON_PREFIX) else "corrected"
            )
    return {"player": player} if turn.record.seal else {}


def _replace_answer(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor, correction: Correction
) -> dict[str, str]:
    if not (old_answer := turn.answers.get(correction.key)):
        raise Trouble(f"Turn {turn.number} has no such answer.")
    value = correction.value
    if isinstance(old_answer.question, Battle):
        value = dict(value) | ({"report": old_answer.value.report} if old_answer.value.report else {})
        results.file.remove_entry(get_answer_paths(turn)[correction.key])
    results.set_answer(old_answer.question, value, None)
    is_seeded = (
        turn.record.seal and old_answer.source == "seed" and correction.key in verification.get_random_answers(turn)
    )
    return {"die": correction.key} if is_seeded else {}


def _remove_ruling(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor, correction: Correction
) -> dict[str, str]:
    if not correction.key.isdecimal() or int(correction.key) >= len(turn.results.rulings):
        raise Trouble(f"Turn {turn.number} has no such ruling.")
    results.file.remove_entry(("rulings", int(correction.key)), comment="withdrawn")
    return {}


def _remove_invalid_entry(campaign_directory: Path, problem: Problem) -> bool:
    """Comment out the answer or ruling that `problem` refers to in its results file in `campaign_directory`, and return
    whether the file changed.
    """
    if len(problem.path) < 2 or problem.path[0] not in ("dice", "decisions", "battles", "rulings"):
        return False
    file = YamlEditor(campaign_directory, problem.file)
    turn = load_campaign_for_amendment(campaign_directory).replay.turns[problem.turn - 1]
    if (turn.record.results or Document("")).file != file.name:
        return False
    file.remove_entry(problem.path[:2], comment="it no longer fits")
    return file.save_file()
