"""The replay, which computes the result of every turn from a campaign's files."""

from collections.abc import Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from typing import Any, Literal

from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from engine.kernel.events import Event, HandedOver, HouseRulesChanged, Joined
from engine.kernel.files import CampaignForm, OrdersForm, TurnMetadata
from engine.kernel.forms import parse_document_leniently
from engine.kernel.map_history import parse_map_history, select_map_version
from engine.kernel.position import Position
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.questions import Question
from engine.kernel.revisions import CURRENT_REVISION, Revision, select_revision
from engine.kernel.ruleset import RuleSet
from engine.kernel.setup import Setup
from engine.kernel.turn import AnswerSupplier
from engine.kernel.turn_execution import TurnResult, play_turn


@dataclass(frozen=True)
class Replay[P: Position, O: OrdersForm]:
    rules: RuleSet[P, O]
    record: CampaignRecord
    start: P
    complete_turns: Sequence[TurnResult[P, O]] = ()
    """The turns that are complete and have no problems."""
    current: TurnResult[P, O] | None = None
    """The turn after `complete_turns`: open, waiting or invalid, with or without a directory. None if the campaign is
    over.
    """
    problems: Sequence[Problem] = ()
    """All problems of the first turn that has any."""
    viewer: str | None = None
    """The player for whom this replay is a projection, or None."""

    @property
    def is_hidden(self) -> bool:
        """Whether the campaign is double-blind."""
        return self.rules.visibility is not None and self.rules.visibility.is_hidden(self.start)

    @property
    def campaign(self) -> CampaignForm:
        return self.start.campaign

    @property
    def turns(self) -> list[TurnResult[P, O]]:
        return [*self.complete_turns, self.current] if self.current else list(self.complete_turns)

    @property
    def position(self) -> P:
        """The position after the last complete turn."""
        if self.current:
            return self.current.before
        return self.complete_turns[-1].after if self.complete_turns else self.start

    @property
    def state(self) -> Literal["open", "waiting", "over"]:
        if self.current is None:
            return "over"
        return "open" if self.current.state == "open" else "waiting"

    @property
    def waiting(self) -> dict[str, Question]:
        return dict(self.current.waiting) if self.current else {}

    @property
    def players_without_orders(self) -> list[str]:
        """The players who must still submit orders for the open turn, or `[]` if no turn is open. A projection lists
        only its viewer.
        """
        if not self.current or self.current.state != "open":
            return []
        players = [player for player in self.position.players if self.viewer in (None, player)]
        ordering_players = [player for player in players if self.rules.asks_orders(self.position, player)]
        return [player for player in ordering_players if player not in self.current.record.senders]

    @property
    def winners(self) -> list[str]:
        return sorted(self.rules.winners(self.position)) if self.current is None else []

    @property
    def blocking_problems(self) -> list[Problem]:
        """The problems that make the position unreliable: all except those in the open turn's orders."""
        open_order_problems = set(self.current.order_problems if self.current and self.current.state == "open" else ())
        return [problem for problem in self.problems if problem not in open_order_problems]

    def build_status(self) -> dict[str, Any]:
        """Return the data that `status --json` prints."""
        return {
            "rules": self.rules.id,
            "turn": len(self.complete_turns),
            "status": self.state,
            **self.rules.status(self.position),
            "winners": self.winners,
            "waiting": {key: question.to_json() for key, question in self.waiting.items()},
        }


def resume_replay[P: Position, O: OrdersForm](
    previous_replay: Replay[P, O], record: CampaignRecord, supply_answer: AnswerSupplier | None = None
) -> Replay[P, O]:
    """Return the replay of `record`, continued from the complete turns of `previous_replay`, whose files must be
    unchanged in `record`. `supply_answer` is passed to `play_turn`.

    Raise `Refused` if a turn uses a rules revision from a later release, or a map version that is invalid.
    """
    rules, complete_turns = previous_replay.rules, list(previous_replay.complete_turns)
    position = complete_turns[-1].after if complete_turns else previous_replay.start
    base_replay = replace(previous_replay, record=record, complete_turns=complete_turns, current=None)
    while not rules.is_over(position) and len(complete_turns) != position.campaign.last_turn:
        number = len(complete_turns) + 1
        turn_record = record.turns[number - 1] if number <= len(record.turns) else TurnRecord(number)
        position = _apply_revision(position, turn_record)
        if number - 1 in parse_map_history(record.map):
            position = position.replace_map(create_start_position(rules, record, number))
        position, roster_events, join_problems = _apply_scheduled_changes(rules, position, record.campaign, number)
        turn_result = play_turn(
            rules,
            position,
            turn_record if not join_problems else TurnRecord(number),
            roster_events,
            supply_answer=supply_answer,
        )
        if turn_result.state != "complete" or turn_result.problems:
            reason = f"turn {number} is still {'open' if turn_result.state == 'open' else 'waiting for answers'}"
            problems = join_problems or turn_result.problems
            if not problems or (turn_result.state == "open" and problems == turn_result.order_problems):
                problems = [*problems, *_find_premature_file_problems(record.turns[number:], reason)]
            return replace(base_replay, current=turn_result, problems=problems)
        complete_turns.append(turn_result)
        position = turn_result.after
    reason = f"the campaign ended with turn {len(complete_turns)}"
    return replace(base_replay, problems=_find_premature_file_problems(record.turns[len(complete_turns) :], reason))


def create_start_position[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], record: CampaignRecord, map_turn: int | None = 1
) -> P:
    """Return the first position of `record` under `rules`, on the map of turn `map_turn`, or on the latest map if that
    is None.

    Raise `Refused` if the set-up is invalid.
    """
    latest_position = _set_up_position(rules, Setup(record.campaign, select_map_version(record.map)))
    last_turns = [last_turn for last_turn in parse_map_history(record.map) if map_turn and last_turn >= map_turn]
    if not last_turns:
        return latest_position
    earlier_map = select_map_version(record.map, map_turn)
    try:
        position = _set_up_position(rules, Setup(record.campaign, earlier_map))
    except Refused:  # A later player or house rule may refer to a place that the earlier map lacks.
        position = _set_up_position(rules, Setup(_omit_later_entries(record.campaign, min(last_turns)), earlier_map))
    position.campaign, position.names = latest_position.campaign, latest_position.names
    return position


def _omit_later_entries(campaign: Document, last_turn: int) -> Document:
    """Return the valid `campaign` without the players and house rule changes that begin after `last_turn`."""

    def is_later(turn: object) -> bool:
        return str(turn).isdecimal() and int(str(turn)) > last_turn

    players, changes = campaign.data["players"], campaign.data.get("from-turn")
    data = campaign.data | {
        "players": {id: raw for id, raw in players.items() if not is_later((raw or {}).get("joins"))}
    }
    if changes:
        data["from-turn"] = {turn: change for turn, change in changes.items() if not is_later(turn)}
    return replace(campaign, data=data)


def _set_up_position[P: Position, O: OrdersForm](rules: RuleSet[P, O], setup: Setup) -> P:
    if setup.players and len(setup.players) not in rules.seats:
        message = f"{rules.title} is for {rules.player_count_text}, not {len(setup.players)}."
        raise Refused([setup.document.create_problem(("players",), "setup", message)])
    position = rules.begin(setup)
    players = position.campaign.players
    position.prestige = {
        player_id: position.prestige.get(player_id, 0) for player_id, entry in players.items() if entry.joins == 1
    }
    raise_if_problems(_validate_roster(rules, position, setup))
    return position


def _validate_roster[P: Position, O: OrdersForm](rules: RuleSet[P, O], position: P, setup: Setup) -> Iterator[Problem]:
    if not position.players:
        yield (setup.location / "players").problem(
            "setup", "A campaign needs a player who is there from its first turn."
        )
    for player, entry in position.campaign.players.items():
        if entry.joins > 1 and not rules.seat:
            message = f"Nobody can join {rules.title} late. A newcomer can take a faction over, by `handovers`."
            yield (setup.location / "players" / player / "joins").problem("setup", message)


def _apply_revision[P: Position](position: P, record: TurnRecord) -> P:
    """Return `position` with the rules revision of the turn in `record`, as a shallow copy if the revision differs.
    Raise `Refused` if that revision is later than `CURRENT_REVISION`.
    """
    metadata = None
    if record.metadata:
        metadata = parse_document_leniently(record.metadata, TurnMetadata, position.names)[0]
        if metadata.revision and metadata.revision > CURRENT_REVISION:
            message = (
                f"Turn {record.number} uses revision {metadata.revision} of the rules, "
                f"and this Fasti has only up to {CURRENT_REVISION}. Upgrade Fasti."
            )
            raise Refused([record.metadata.create_problem(("revision",), "history", message)])
    previous_revision = position.rules_revision if record.number > 1 else Revision.RELEASE_1
    is_locked = record.results is not None
    revision = record.revision or select_revision(metadata, is_locked=is_locked, previous_revision=previous_revision)
    if revision != position.rules_revision:
        position = copy(position)
        position.rules_revision = revision
    return position


def _apply_scheduled_changes[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], position: P, campaign: Document, turn_number: int
) -> tuple[P, list[Event], list[Problem]]:
    """Apply the house rule changes, handovers and late joins that are scheduled for `turn_number`, without mutating
    `position`.

    Return the resulting position, the events, and the problems that `rules.seat` reports, which are located in
    `campaign`.
    """
    roster_events: list[Event] = []
    problems: list[Problem] = []
    if changes := position.campaign.get_house_rule_changes(turn_number):
        position = deepcopy(position)
        position.house = position.house.merge_changes(changes)
        roster_events.append(HouseRulesChanged(changes=changes.dump_changes()))
    roster = position.campaign.players
    for player, entry in roster.items():
        roster_events += [
            HandedOver(player=player, to=handover.name) for handover in entry.handovers if handover.turn == turn_number
        ]
        if rules.seat and entry.joins == turn_number > 1:
            position = deepcopy(position)
            position.prestige = {
                player_id: position.prestige.get(player_id, 0)
                for player_id in roster
                if player_id in (*position.players, player)
            }
            join_problems = rules.seat(position, player, campaign.get_location("players", player))
            problems += [replace(problem, turn=turn_number) for problem in join_problems]
            roster_events.append(Joined(player=player))
    return position, roster_events, problems


def _find_premature_file_problems(later_turns: Sequence[TurnRecord], reason: str) -> list[Problem]:
    """Return a problem for each orders, sealed orders or results file in the first of `later_turns` that has any.
    `reason` explains in the message why the turn cannot be played.

    If a turn without such files but with directory problems comes first, return those instead. Return `[]` if there is
    neither.
    """
    for turn in later_turns:
        files = [
            *(document.file for document in (*turn.orders.values(), turn.results) if document),
            *turn.seals.values(),
        ]
        if files:
            message = f"Turn {turn.number} cannot have orders or results: {reason}."
            return [Problem(file, 1, 1, "turn-order", message, turn.number) for file in files]
        if turn.problems:
            return list(turn.problems)
    return []
