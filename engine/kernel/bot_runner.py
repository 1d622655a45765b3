"""A runner in which bots play a campaign to its end, through the same replay as real files."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from engine.kernel.files import ResultsForm
from engine.kernel.forms import parse_model
from engine.kernel.map_history import select_map_version
from engine.kernel.problems import raise_if_problems
from engine.kernel.questions import Decision, Die, Lot, Question, RandomSource
from engine.kernel.replay import Replay, resume_replay


@dataclass
class TurnScript:
    """The contents of one turn's files, as plain data."""

    number: int
    orders: dict[str, dict[str, Any]] = field(default_factory=dict)
    results: dict[str, Any] | None = None

    def to_turn_record(self) -> TurnRecord:
        directory = f"turns/{self.number:03}"
        orders = {
            player: Document.from_data(f"{directory}/orders/{player}.yaml", order_sheet, self.number)
            for player, order_sheet in self.orders.items()
        }
        results = (
            None if self.results is None else Document.from_data(f"{directory}/results.yaml", self.results, self.number)
        )
        return TurnRecord(self.number, directory, orders, results=results)


def run_bots(replay: Replay[Any, Any], draw: RandomSource) -> Iterator[tuple[TurnScript, Replay[Any, Any]]]:
    """Play `replay` from its open turn to the end, yielding each turn's files and the replay after that turn.

    The campaign must have a last year, or the iteration never ends. `draw` is the bots' random source. Raise `Refused`
    if their input causes a problem in the replay.
    """
    while replay.current:
        script, replay = _play_open_turn(replay, draw, should_answer_early=False)
        yield script, replay


def play_to_end(replay: Replay[Any, Any], draw: RandomSource) -> Replay[Any, Any]:
    """Play `replay` to the end as `run_bots` does with `draw`, and return the final replay, for its outcome only.

    Lots and battles are answered as they are asked, so a turn is played again only after dice or decisions. The
    returned turns' records lack those answers. Raise `Refused` if the bots' input causes a problem in the replay.
    """
    while replay.current:
        _, replay = _play_open_turn(replay, draw, should_answer_early=True)
    return replay


def _play_open_turn(
    replay: Replay[Any, Any], draw: RandomSource, *, should_answer_early: bool
) -> tuple[TurnScript, Replay[Any, Any]]:
    """Complete the open turn of `replay` with the bots' input from `draw`, and return its files and the new replay.

    If `should_answer_early`, lots and battles are answered without suspending the turn. Raise `Refused` if the input
    causes a problem in the replay.
    """
    assert replay.current
    number, position, bot = replay.current.number, replay.position, replay.rules.bot
    known_positions = {player: replay.rules.get_known_position(position, player) for player in position.players}
    order_sheets = {
        player: bot.orders(known_position, player, draw, False)
        for player, known_position in known_positions.items()
        if replay.rules.asks_orders(known_position, player)
    }
    results: dict[str, Any] = {}
    script = TurnScript(
        number, {player: order_sheet for player, order_sheet in order_sheets.items() if order_sheet}, results
    )

    def supply_answer(question: Question) -> ResultsForm:
        _answer_question(replay, question, results, draw)
        return parse_model(
            Document.from_data("results.yaml", results, number), replay.rules.results_form, position.names
        )

    earlier_turns = replay.record.turns[: number - 1]
    while replay.current and replay.current.number == number:
        for question in replay.waiting.values():
            _answer_question(replay, question, results, draw)
        record = replace(replay.record, turns=[*earlier_turns, script.to_turn_record()])
        replay = resume_replay(replay, record, supply_answer if should_answer_early else None)
        raise_if_problems(replay.problems)
    return script, replay


def create_unplayed_record(record: CampaignRecord, years: int) -> CampaignRecord:
    """Return a copy of `record` with no turns, with only the latest version of its map, and with the campaign's length
    set to `years`. Raise `Refused` if the map's history is malformed.
    """
    campaign = replace(record.campaign, data={**record.campaign.data, "years": str(years)})
    return CampaignRecord(campaign, select_map_version(record.map))


def _answer_question(replay: Replay[Any, Any], question: Question, results: dict[str, Any], draw: RandomSource) -> None:
    """Answer `question` of the open turn of `replay`, and add the answer and its source to `results` in place. The bot
    answers a decision; anything else is rolled. Both use `draw`.
    """
    assert replay.current
    if isinstance(question, Battle):
        results.setdefault("battles", []).append(question.roll_answer(draw))
        source = "diced"
    elif isinstance(question, Decision):
        position = replay.current.after
        position = replay.rules.get_known_position(position, question.player) if question.player else position
        answer = replay.rules.bot.decide(position, question, draw, False)
        results.setdefault("decisions", {})[question.key] = answer
        source = "bot"
    else:
        assert isinstance(question, Die | Lot)
        results.setdefault("dice", {})[question.key] = question.roll_answer(draw)
        source = "machine"
    results["sources"] = results.pop("sources", {}) | {question.key: source}
