"""Views that span several turns: years, sieges and ledgers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from engine.kernel.events import Entry, SiegeLifted, SiegeRolled
from engine.kernel.position import Position
from engine.kernel.ruleset import RuleSet
from journal.site.turn_view import TurnView
from journal.site.urls import build_url


class DatedEvent(NamedTuple):
    turn: TurnView
    event: Any


class YearView:
    def __init__(self, turns: list[TurnView]) -> None:
        self.battles = [battle for turn in turns for battle in turn.battles.values()]
        self.last_complete = next((turn for turn in reversed(turns) if turn.state == "complete"), None)
        self.turns, self.number, self.name = turns, turns[0].year, turns[0].before.year_name
        self.path = f"years/{self.number}"
        self.url = build_url(self.path)


def group_turns_by_year(turns: Sequence[TurnView]) -> list[YearView]:
    return [YearView(list(group)) for _, group in groupby(turns, lambda turn: turn.year)]


@dataclass
class SiegeView:
    city: str
    by: str
    holder: str | None
    rolls: list[DatedEvent] = field(default_factory=list)
    end: DatedEvent | None = None
    """The event that ended the siege: the roll at which the city fell, or the lifting of the siege."""

    @property
    def fell(self) -> bool:
        return bool(self.end and isinstance(self.end.event, SiegeRolled))

    @property
    def columns(self) -> list[tuple[str, int, bool]]:
        """The `(label, percent, is_highlighted)` columns for a chart of the siege's odds."""
        return [(str(event.turns), odds, event.fell) for (_, event), odds in zip(self.rolls, self.odds, strict=True)]

    @property
    def odds(self) -> list[int]:
        """The probability that each roll had of taking the city, in percent."""
        probabilities = [(event.roll.faces - event.needs + 1) / event.roll.faces for _, event in self.rolls]
        return [round(100 * min(1, max(0, probability))) for probability in probabilities]


def collect_sieges(turns: Sequence[TurnView]) -> list[SiegeView]:
    """Return the sieges in the events of `turns`, in the order that they began."""
    sieges: list[SiegeView] = []
    active_sieges: dict[tuple[str, str], SiegeView] = {}
    for turn in turns:
        for event in turn.events:
            if not isinstance(event, SiegeRolled | SiegeLifted):
                continue
            key, roll_event = (event.city, event.by), event if isinstance(event, SiegeRolled) else None
            if key not in active_sieges:
                active_sieges[key] = SiegeView(*key, roll_event.holder if roll_event else None)
                sieges.append(active_sieges[key])
            if roll_event:
                active_sieges[key].rolls.append(DatedEvent(turn, event))
            if not roll_event or roll_event.fell:
                active_sieges.pop(key).end = DatedEvent(turn, event)
    return sieges


class AccountLine(NamedTuple):
    turn: TurnView
    entry: Entry
    total: int


@dataclass
class Account:
    opening: int
    lines: list[AccountLine] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.lines[-1].total if self.lines else self.opening

    @property
    def gained(self) -> int:
        return sum(max(0, line.entry.amount) for line in self.lines)

    @property
    def lost(self) -> int:
        """The sum of the losses, as a negative number."""
        return self.total - self.opening - self.gained


class LedgerHistory:
    def __init__(self, rules: RuleSet[Any, Any], start: Position, turns: Sequence[TurnView]) -> None:
        self._rules, self._turns = rules, turns
        self.positions = [rules.public(start), *(turn.after for turn in turns if turn.state == "complete")]
        """The public positions at the start and after each complete turn."""
        self._balances = [self._get_balances(position) for position in self.positions]
        self._balances_by_position_id = {
            id(position): balances for position, balances in zip(self.positions, self._balances, strict=True)
        }
        self._accounts: dict[str, dict[str, Account]] = {}

    def get_series(self, ledger: str) -> dict[str, list[int | None]]:
        """Return each holder's balances in `ledger` at the start and after each complete turn, with None where they
        have none.
        """
        snapshots = [balances.get(ledger, {}) for balances in self._balances]
        holders = dict.fromkeys(holder for snapshot in snapshots for holder in snapshot)
        return {holder: [snapshot.get(holder) for snapshot in snapshots] for holder in holders}

    def get_chart_series(self, ledger: str, players: Collection[str]) -> dict[str, list[int | None]]:
        """Return the series of `players` in `ledger`, or those of all holders if none of them is a player."""
        series = self.get_series(ledger)
        return {holder: values for holder, values in series.items() if holder in players} or series

    def get_accounts(self, ledger: str) -> dict[str, Account]:
        """Return each holder's account of public entries in `ledger`, including those of a waiting turn."""
        if ledger not in self._accounts:
            accounts = self._accounts[ledger] = {}
            for turn, opening_balances in zip(self._turns, self._opening_balances, strict=True):
                for holder, amount in opening_balances.get(ledger, {}).items():
                    accounts.setdefault(holder, Account(amount))
                for entry in turn.of("entry"):
                    if entry.ledger == ledger:
                        account = accounts.setdefault(entry.holder, Account(0))
                        account.lines.append(AccountLine(turn, entry, account.total + entry.amount))
        return self._accounts[ledger]

    @cached_property
    def _opening_balances(self) -> list[Mapping[str, Mapping[str, int]]]:
        return [
            self._balances_by_position_id.get(id(turn.before)) or self._get_balances(turn.before)
            for turn in self._turns
        ]

    def _get_balances(self, position: Position) -> Mapping[str, Mapping[str, int]]:
        return {"prestige": position.prestige, **self._rules.balances(position)}
