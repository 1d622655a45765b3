"""View functions that compute the data for this rule set's templates."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.events import Entry, Event
from engine.kernel.ruleset import views_of
from engine.rulesets.friends_romans_countrymen import control, income, muster, routes, sieges, standing_orders
from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.events import BallotCast, Marched, Plan
from engine.rulesets.friends_romans_countrymen.income import Award
from engine.rulesets.friends_romans_countrymen.state import Group, State


class Destinations(NamedTuple):
    """The legal destinations of a group. The only city included is the one in the group's own region."""

    marches: list[str]
    voyages: list[str]
    invasions: list[str]


@dataclass(frozen=True)
class Deployment:
    side: str
    at: str
    points: int
    is_besieged: bool


def list_deployments(state: State, player: str) -> list[Deployment]:
    """Return the groups of `player`, the Romans before the hordes."""
    return [
        Deployment(side, place, state.get_points(side, place), place in state.sieges)
        for side, place in state.list_groups(player)
    ]


def find_destinations(state: State, group: Deployment) -> Destinations:
    other_cities = set(state.world.cities) - {state.world.city_by_region.get(group.at)}
    legal_routes = [
        route for route in routes.list_group_routes(state, Group(group.side, group.at)) if route.end not in other_cities
    ]
    return Destinations(
        marches=[route.end for route in legal_routes if not (route.by_sea or route.invades)],
        voyages=[route.end for route in legal_routes if route.by_sea],
        invasions=[route.invades for route in legal_routes if route.invades],
    )


@dataclass(frozen=True)
class WinterForecast:
    """The income, prestige and replacements that a player would receive in Winter from the current position."""

    income: int
    awards: list[Award]
    prestige: int
    replacements: int
    new_points: int
    shared: list[str]


def compute_winter_forecast(state: State, player: str) -> WinterForecast:
    income_event = income.compute_income(state, player)
    awards, replacements = (
        income.list_winter_awards(state, income_event),
        muster.compute_replacements(state, income_event.income),
    )
    bought_points = muster.compute_points_bought(state, player, replacements)
    return WinterForecast(
        income_event.income,
        awards,
        sum(award.amount for award in awards),
        replacements,
        bought_points,
        [*income_event.shared],
    )


@dataclass(frozen=True)
class Government:
    value: int
    places: list[str]
    governors: list[str]
    masters: list[str]


def build_governments(state: State) -> dict[str, Government]:
    """Return the value, places, governors and holders of each province, keyed by id."""
    holders_by_province = control.compute_province_holders(state)
    return {
        name: Government(
            province.value,
            state.world.list_places(province.regions),
            list_governors(state, name),
            holders_by_province[name],
        )
        for name, province in control.compute_provinces(state).items()
    }


def list_governors(state: State, province: str) -> list[str]:
    return [player for player in state.players if state.posts[player].province == province]


class ControlChange(NamedTuple):
    turn_count: int
    """The number of turns played when the change occurred."""
    masters: list[str]


def list_control_changes(states: Iterable[State]) -> dict[str, list[ControlChange]]:
    """Return the first holders and each later change of holders, by province. `states` is the initial position,
    followed by the position after each turn.
    """
    changes_by_province: dict[str, list[ControlChange]] = {}
    for turn_count, state in enumerate(states):
        for province, holders in control.compute_province_holders(state).items():
            changes = changes_by_province.setdefault(province, [])
            if not changes or changes[-1].masters != holders:
                changes.append(ControlChange(turn_count, holders))
    return changes_by_province


def list_consuls(state: State, plan: Plan) -> list[str]:
    return [player for player, post in plan.items() if post.office is Office.CONSUL and player in state.players]


def count_votes_by_backer(ballots: Iterable[BallotCast], proposer: str) -> dict[str, int]:
    return {ballot.player: ballot.votes[proposer] for ballot in ballots if ballot.votes.get(proposer)}


def list_marches(events: Iterable[Event], side: str) -> list[Marched]:
    return [event for event in events if isinstance(event, Marched) and event.side == side]


def list_awards(events: Sequence[Event], player: str, rule: str, subject: str | None = None) -> list[Entry]:
    """Return the prestige entries that `rule` gave `player` in `events`, limited to `subject` if it is given."""
    entries = (entry for entry in events if isinstance(entry, Entry) and subject in (None, entry.about))
    return [entry for entry in entries if (entry.ledger, entry.holder, entry.rule) == ("prestige", player, rule)]


def compute_siege_targets(state: State) -> Mapping[str, int]:
    """Return the minimum die face that takes each besieged city in `state` on its next roll, by city."""
    return {
        city: max(1, sieges.compute_siege_target(state, siege.by, siege.turns)) for city, siege in state.sieges.items()
    }


VIEWS = views_of(
    *(
        list_deployments,
        find_destinations,
        compute_winter_forecast,
        build_governments,
        list_governors,
        list_control_changes,
        list_consuls,
        count_votes_by_backer,
        list_marches,
        list_awards,
        compute_siege_targets,
    ),
    *(
        control.compute_provinces,
        control.list_province_holders,
        control.compute_province_holders,
        control.list_claims,
        routes.list_routes,
        sieges.compute_siege_target,
    ),
    *(
        income.compute_income,
        income.list_winter_awards,
        muster.compute_replacements,
        muster.compute_points_bought,
        standing_orders.iter_standing_clauses,
    ),
)
