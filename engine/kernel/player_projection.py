"""The projection of a double-blind campaign's replay on to what one player knows.

A front end that addresses a player works from the projection alone, so that it has nothing to leak.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from engine.kernel.battles import Battle
from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from engine.kernel.events import BattleCalled, BattleFought, HandedOver, HouseRulesChanged, Joined, Ruled
from engine.kernel.files import OrdersForm, TurnMetadata
from engine.kernel.position import Position
from engine.kernel.questions import Question
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from engine.kernel.turn_execution import TurnResult
from engine.kernel.visibility import ReportSection

_INTERIM_EVENT_TYPES = (Joined, HandedOver, HouseRulesChanged, Ruled, BattleCalled, BattleFought)
"""The event types that a player may see before the turn is complete. Any other type could reveal the turn's progress,
which depends on the other players.
"""
_PUBLIC_SEAL_KEYS = ("key", "commitment")


def project_for_player[P: Position, O: OrdersForm](replay: Replay[P, O], player: str) -> Replay[P, O]:
    """Return `replay` reduced to what `player` knows.

    Return `replay` itself if it is not double-blind, or is already the projection for `player`. Raise `ValueError` if
    it is another player's.
    """
    if not replay.is_hidden or replay.viewer == player:
        return replay
    if replay.viewer:
        raise ValueError(f"`replay` is the projection for {replay.viewer!r}, so it has no knowledge of {player!r}.")
    rules, known_positions = replay.rules, dict[int, P]()

    def get_known_position(position: P) -> P:
        if id(position) not in known_positions:
            known_positions[id(position)] = rules.get_known_position(position, player)
        return known_positions[id(position)]

    turns = [_project_turn(rules, turn, player, get_known_position) for turn in replay.turns]
    current = turns[-1] if replay.current else None
    records = [turn.record for turn in turns if turn.record.directory]
    return Replay(
        rules,
        CampaignRecord(Document(replay.record.campaign.file), replay.record.map, records),
        get_known_position(replay.start),
        turns[: len(replay.complete_turns)],
        current,
        current.problems if current else (),
        viewer=player,
    )


def build_player_report[P: Position, O: OrdersForm](replay: Replay[P, O], player: str) -> list[ReportSection]:
    """Return the report of `player` after the last complete turn of `replay`, which is the true replay or their
    projection. It starts with the umpire's notes to them in that turn and in the current one, if there are any.

    Return `[]` unless the campaign is double-blind. Raise `ValueError` if `replay` is another player's projection.
    """
    if not (replay.is_hidden and replay.rules.visibility):
        return []
    projection = project_for_player(replace(replay, complete_turns=replay.complete_turns[-1:]), player)
    events = projection.complete_turns[-1].events if projection.complete_turns else ()
    notes = [note for turn in projection.turns for note in turn.metadata.notes.get(player, ())]
    note_sections = [ReportSection("notes", "From the umpire", notes)] if notes else []
    return [*note_sections, *replay.rules.visibility.build_report(projection.position, events, player)]


def _project_turn[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], turn: TurnResult[P, O], player: str, get_known_position: Callable[[P], P]
) -> TurnResult[P, O]:
    """Return `turn` as `player` knows it under `rules`. `get_known_position` returns their knowledge of a position.

    Its only questions are battles that the player knows of, since a decision's text and options come from the true
    position. An incomplete turn keeps its starting position. A locked turn with problems has the state `waiting`. If
    the problems are in its orders, it has no questions, since those may change once the orders are corrected.
    """
    assert rules.visibility
    has_valid_orders = not turn.order_problems
    is_complete = turn.state == "complete" and not turn.problems
    after = turn.after if is_complete else turn.before
    true_events = [
        event
        for event in turn.events
        if is_complete or ((has_valid_orders or turn.state == "open") and isinstance(event, _INTERIM_EVENT_TYPES))
    ]
    events = list(rules.visibility.list_known_events(turn.before, after, true_events, player))
    sheets = {event.sheet.key: event.sheet for event in events if isinstance(event, BattleCalled)}

    def project_question(question: Question) -> Question | None:
        if isinstance(question, Battle) and question.key in sheets:
            return replace(question, sheet=sheets[question.key])
        return None

    waiting = {
        key: known_question
        for key, question in turn.waiting.items()
        if (known_question := project_question(question)) and player in sheets[key].players
    }
    answers = {
        key: replace(answer, question=known_question)
        for key, answer in turn.answers.items()
        if (known_question := project_question(answer.question))
    }
    order_sheets = {player: turn.order_sheets[player]} if player in turn.order_sheets else {}
    problems = [problem for order_sheet in order_sheets.values() for problem in order_sheet.problems]
    return TurnResult(
        record=_project_record(turn.record, player),
        state="complete" if is_complete else "open" if turn.state == "open" else "waiting",
        before=get_known_position(turn.before),
        after=get_known_position(after),
        metadata=_project_metadata(turn, player, waiting),
        order_sheets=order_sheets,
        results=rules.results_form.model_construct(
            battles=[answer.value for answer in answers.values()],
            rulings=[event.ruling for event in events if isinstance(event, Ruled) and event.only_for is None],
        ),
        events=events,
        answers=answers,
        waiting=waiting,
        problems=problems,
        order_problems=problems,
    )


def _project_record(record: TurnRecord, player: str) -> TurnRecord:
    """Return a copy of `record` with only the plain and sealed orders of `player`, and the part of seal.yaml that they
    may read. An empty document replaces results.yaml, if it exists.
    """
    return TurnRecord(
        record.number,
        record.directory,
        orders={player: record.orders[player]} if player in record.orders else {},
        seals={player: record.seals[player]} if player in record.seals else {},
        results=Document(record.results.file) if record.results else None,
        seal=_project_seal(record.seal, player) if record.seal else None,
    )


def _project_seal(seal: Document, player: str) -> Document:
    """Return the seal.yaml document `seal` with only its public key, its commitment and the receipt of `player`."""
    data = seal.data if isinstance(seal.data, dict) else {}
    known_data = {key: data[key] for key in _PUBLIC_SEAL_KEYS if key in data}
    if isinstance(receipts := data.get("receipts"), dict) and player in receipts:
        known_data["receipts"] = {player: receipts[player]}
    return Document.from_data(seal.file, known_data, seal.turn)


def _project_metadata[P: Position, O: OrdersForm](
    turn: TurnResult[P, O], player: str, question_keys: Collection[str]
) -> TurnMetadata:
    """Return the metadata of `turn` with only the notes to `player` and, if the turn is open or `question_keys` is not
    empty, the deadline, the pause time and the later deadlines of `question_keys`.

    `deadline_revision` is kept only while the turn is open, since afterwards it also counts the deadlines of other
    players' battles.
    """
    metadata = turn.metadata
    notes = {player: metadata.notes[player]} if player in metadata.notes else {}
    if turn.state != "open" and not question_keys:
        return TurnMetadata.model_construct(notes=notes)
    return TurnMetadata.model_construct(
        notes=notes,
        deadline=turn.deadline,
        deadline_revision=metadata.deadline_revision if turn.state == "open" else 0,
        later_deadlines={key: text for key, text in metadata.later_deadlines.items() if key in question_keys},
        paused_since=metadata.paused_since,
    )
