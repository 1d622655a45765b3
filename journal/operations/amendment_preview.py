"""An in-memory dry run of an amendment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.documents import Document
from engine.kernel.files import Strike
from engine.kernel.forms import parse_model
from engine.kernel.problems import Problem
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal.loader import open_campaign
from journal.operations.amend import is_past_turn, list_changed_turns, load_campaign_for_amendment
from journal.operations.automatic_answers import find_obsolete_answers, get_answer_paths
from journal.operations.compensation import build_compensating_ruling
from journal.operations.history_diff import describe_standing_changes, find_closed_replay, list_turn_differences
from journal.operations.report import Report
from journal.operations.strike_orders import strike_illegal_orders
from journal.storage.campaign import Campaign
from journal.storage.digests import verify_closed_turns
from journal.storage.results_file import ResultsEditor, has_editable_results


@dataclass(frozen=True)
class TurnEffect:
    """The effect that an amendment would have on one turn."""

    turn: int
    changes: bool
    """Whether the turn is closed and its outcome would change."""
    differences: Sequence[str]
    results_gone: bool
    dropped: Sequence[str]
    """The keys of the answers that would no longer be requested."""
    new: Mapping[str, str | None]
    """The text of each new question by key, or None for a private question."""
    breaks: Sequence[Problem]
    supposing: bool
    """Whether later turns were replayed with placeholders: median dice, default decisions, and invalid entries removed.
    """
    standing_changes: Sequence[str] = ()
    """The changes to the standings, as sentences with display names."""
    consequences: Sequence[str] = ()
    """`dropped`, `new` and `breaks` as sentences that name each illegal order, but quote no hidden orders."""


@dataclass(frozen=True)
class AmendmentPreview(Report):
    """The result of `preview_amendment`."""

    effects: Sequence[TurnEffect]
    """The effect on each affected turn. Empty if there is nothing to amend."""
    problems: Sequence[Problem] = ()
    """The campaign's problems, set only if there is nothing to amend."""
    lacks_detail: bool = False
    """Whether git history lacks the version in which the changed turns were closed."""
    make_up: Mapping[str, Any] | None = None
    """The ruling that `make_up` would write instead, if the amendment invalidates a later turn."""

    @property
    def has_problems(self) -> bool:
        """Whether the campaign has problems, or the amendment would cause any."""
        return bool(self.problems or any(effect.breaks for effect in self.effects))


@dataclass
class _TurnFindings:
    """The effects on one turn, accumulated during the dry run."""

    dropped_keys: list[str] = field(default_factory=list)
    new_questions: dict[str, Question] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    invalid_keys: set[str] = field(default_factory=set)
    """The keys of the questions whose answers became illegal."""
    placeholder_keys: set[str] = field(default_factory=set)
    """The keys of the questions that were given placeholder answers."""

    def __bool__(self) -> bool:
        return bool(self.dropped_keys or self.new_questions or self.problems)

    def add_problems(self, problems: list[Problem]) -> None:
        self.problems += [problem for problem in problems if problem not in self.problems]


def preview_amendment(campaign_directory: Path, unedited: Replay[Any, Any] | None = None) -> AmendmentPreview:
    """Return what `amend` would do to each turn in `campaign_directory`. Nothing is written.

    The edited campaign is compared with the replay `unedited` or, by default, with the version in git history. Raise
    `Trouble` if a newer Fasti closed any turn, and `Refused` if campaign.yaml is invalid.
    """
    campaign = load_campaign_for_amendment(campaign_directory)
    replay, findings = _replay_with_placeholders(campaign)
    changed_numbers = list_changed_turns(replay)
    if not changed_numbers and not any(finding.dropped_keys or finding.new_questions for finding in findings.values()):
        return AmendmentPreview((), open_campaign(campaign_directory).replay.problems)
    for problem in open_campaign(campaign_directory, without=[verify_closed_turns]).replay.problems:
        if problem not in campaign.replay.problems:
            findings.setdefault(problem.turn, _TurnFindings()).add_problems([problem])
    old_replay = (unedited or find_closed_replay(campaign, changed_numbers[0])) if changed_numbers else None
    numbers = sorted({*changed_numbers, *(number for number, finding in findings.items() if finding)})
    effects = [
        _build_turn_effect(replay, old_replay, number, number in changed_numbers, findings.get(number, _TurnFindings()))
        for number in numbers
    ]
    ruling = None
    if old_replay and any(effect.breaks or effect.dropped for effect in effects if effect.turn > changed_numbers[0]):
        ruling = build_compensating_ruling(
            campaign.replay, old_replay, f"To make up for a mistake in turn {changed_numbers[0]}."
        )
    return AmendmentPreview(effects, (), bool(changed_numbers and not old_replay), ruling)


def _replay_with_placeholders(campaign: Campaign) -> tuple[Replay[Any, Any], dict[int, _TurnFindings]]:
    """Replay `campaign` in memory as far as possible, using placeholders for new answers and removing invalid entries.
    Return the replay, and the findings by turn number.
    """
    findings: dict[int, _TurnFindings] = {}
    results_by_turn: dict[int, tuple[ResultsEditor, TurnResult[Any, Any]]] = {}
    while turn := campaign.replay.current:
        finding = findings.setdefault(turn.number, _TurnFindings())
        if not has_editable_results(turn):
            finding.add_problems(list(campaign.replay.problems))
            break
        results, saved_turn = results_by_turn.setdefault(turn.number, (ResultsEditor(campaign.directory, turn), turn))
        previous_text = results.file.text
        _apply_preview_step(campaign, turn, results, finding, saved_turn)
        if results.file.text == previous_text:
            break
        campaign = results.preview_campaign(campaign)
    else:
        for problem in campaign.replay.problems:
            findings.setdefault(problem.turn, _TurnFindings()).add_problems([problem])
    return campaign.replay, findings


def _apply_preview_step(
    campaign: Campaign,
    turn: TurnResult[Any, Any],
    results: ResultsEditor,
    finding: _TurnFindings,
    saved_turn: TurnResult[Any, Any],
) -> None:
    if turn.order_problems:
        struck_problems, remaining_problems = strike_illegal_orders(campaign, turn, results)
        finding.add_problems(struck_problems + remaining_problems)
    elif obsolete_answers := find_obsolete_answers(turn):
        finding.dropped_keys += obsolete_answers
        results.withdraw_answers(turn, obsolete_answers)
    elif turn.problems:
        first_problem = turn.problems[0]
        if first_problem.file == results.file.name and first_problem.path:
            keys = [key for key, key_path in get_answer_paths(turn).items() if key_path == first_problem.path[:2]]
            finding.invalid_keys.update(keys)
            results.file.remove_entry(first_problem.path[:2], comment="it breaks")
            if saved_turn.record.results:  # Placeholders have shifted the line numbers.
                problem_path = (
                    get_answer_paths(saved_turn).get(keys[0], first_problem.path) if keys else first_problem.path
                )
                first_problem = saved_turn.record.results.create_problem(
                    problem_path, first_problem.rule, first_problem.message
                )
        finding.add_problems([first_problem])
    elif is_past_turn(campaign.replay, turn):
        for key in [key for key in turn.waiting if key not in finding.placeholder_keys]:
            finding.placeholder_keys.add(key)
            if key not in finding.invalid_keys:
                finding.new_questions[key] = turn.waiting[key]
            results.set_answer(turn.waiting[key], _get_placeholder_answer(turn.waiting[key]), None)


def _get_placeholder_answer(question: Question) -> Any:
    if isinstance(question, Decision):
        return question.default
    assert isinstance(question, Die | Lot | Battle)
    return question.roll_answer(lambda faces: faces // 2)


def _build_turn_effect(
    replay: Replay[Any, Any],
    old_replay: Replay[Any, Any] | None,
    turn_number: int,
    has_changed: bool,
    finding: _TurnFindings,
) -> TurnEffect:
    is_comparable = (
        old_replay and has_changed and turn_number <= min(len(old_replay.complete_turns), len(replay.complete_turns))
    )
    turn = replay.current
    return TurnEffect(
        turn_number,
        has_changed,
        list_turn_differences(replay, old_replay, turn_number, placeholder_keys=finding.placeholder_keys)
        if old_replay and is_comparable
        else (),
        bool(turn and turn.number == turn_number and turn.state == "open" and turn.metadata.closed),
        finding.dropped_keys,
        {
            key: None if question.private else capitalize_first_letter(question.text)
            for key, question in finding.new_questions.items()
        },
        finding.problems,
        bool(finding.placeholder_keys or finding.problems),
        describe_standing_changes(replay, old_replay, turn_number) if old_replay and is_comparable else (),
        list(dict.fromkeys(_iter_consequences(replay, old_replay, turn_number, finding))),
    )


def _iter_consequences(
    replay: Replay[Any, Any], old_replay: Replay[Any, Any] | None, turn_number: int, finding: _TurnFindings
) -> Iterator[str]:
    old_answers = (
        old_replay.turns[turn_number - 1].answers if old_replay and old_replay.turns[turn_number - 1 :] else {}
    )
    for key in finding.dropped_keys:
        yield f"No longer needed: {_format_question(old_answers[key].question) if key in old_answers else key}."
    for question in finding.new_questions.values():
        yield f"Now needed: {_format_question(question)}."
    turn = replay.turns[turn_number - 1] if 0 < turn_number <= len(replay.turns) else None
    players_by_file = {document.file: player for player, document in turn.record.orders.items()} if turn else {}
    for problem in finding.problems:
        if turn and (player := players_by_file.get(problem.file)):
            yield _describe_illegal_order(replay, turn, player, problem)
        else:
            yield f"No longer valid: {problem.message}"


def _format_question(question: Question) -> str:
    return "a secret question" if question.private else capitalize_first_letter(question.text)


def _describe_illegal_order(replay: Replay[Any, Any], turn: TurnResult[Any, Any], player: str, problem: Problem) -> str:
    from journal.site.orders_view import describe_struck_orders  # Deferred: it loads the site package.

    name = turn.before.names.get_display_name(player, "player")
    if turn.state == "open":
        return f"The orders that {name} has sent for this turn would no longer be legal."
    key_path = parse_model(Document.from_data("", Strike.build_entry(player, problem.path)), Strike).key_path
    order_text = " ".join(
        line
        for strike, lines in describe_struck_orders(replay.rules, turn).items()
        if (strike.player, strike.key_path) == (player, key_path)
        for line in lines
    )
    quotation = f": “{order_text}”" if order_text else "."
    return f"An order from {name} would no longer be legal{quotation} {problem.message}"
