"""View data for the site's pages, computed here so that templates only format it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.ruleset import views_of
from engine.rulesets.tyrant.army import compute_field_limits, get_army_list
from engine.rulesets.tyrant.campaigning import count_result_faces, list_hostile_nations
from engine.rulesets.tyrant.house_rules import House
from engine.rulesets.tyrant.movement import find_move_warning, list_destinations
from engine.rulesets.tyrant.spoils import list_hireable_kinds
from engine.rulesets.tyrant.state import State
from engine.rulesets.tyrant.troops import format_troops, get_kind_abbreviation, get_kind_name, list_contained_kinds
from engine.rulesets.tyrant.uprising import UprisingRisk, compute_current_risk, compute_risk

_RISK_ROWS = ("plain", "won", "lost")
_FORECAST_TURNS = 7
"""The number of future turns in the risk chart."""


@dataclass(frozen=True)
class Destination:
    place: str
    from_home: int
    foes: list[str]
    danger: str | None
    foe_sixths: int
    plunder_sixths: int


def list_destination_views(state: State) -> list[Destination]:
    def build_destination(place: str) -> Destination:
        face_counts, foes = count_result_faces(state, place), list(list_hostile_nations(state, place))
        foe_faces, plunder_faces = (
            face_counts["defends"] + face_counts["attacks"],
            face_counts["plunder"] + face_counts["rich-plunder"],
        )
        return Destination(
            place,
            state.world.get_distance_from_home(place),
            foes,
            find_move_warning(state, place),
            foe_faces,
            plunder_faces,
        )

    return [build_destination(place) for place in list_destinations(state)]


class ForecastColumn(NamedTuple):
    turn: str
    percent: int
    is_next: bool


@dataclass(frozen=True)
class UnrestView:
    way_home: int
    is_too_far: bool
    """Whether the army could not reach home in time if the city rose."""
    next_risk: UprisingRisk
    forecast: list[ForecastColumn]
    """The risk in each future turn, assuming that the army stays away and fights no battle."""


def build_unrest_view(state: State, turn_number: int, has_rolled: bool) -> UnrestView:
    """Return the distance home and the forecast of uprising risks in `state`, starting at `turn_number`, or at the
    following turn if `has_rolled` is true. The forecast is empty during a revolt.
    """
    turns_away = state.turns_away + (has_rolled and not state.is_at_home)
    next_risk = compute_risk(state.house, turns_away, state.last_battle or "plain")
    risks = [
        next_risk,
        *(compute_risk(state.house, turns_away + offset, "plain") for offset in range(1, _FORECAST_TURNS)),
    ]
    future_risks = risks[: 0 if state.is_in_revolt else max(0, state.turns_left - has_rolled)]
    forecast = [
        ForecastColumn(str(turn_number + has_rolled + index), _compute_percentage(risk), index == 0)
        for index, risk in enumerate(future_risks)
    ]
    distance_home = state.world.get_distance_from_home(state.at)
    return UnrestView(distance_home, distance_home > state.house.moves_to_return, next_risk, forecast)


def list_risk_percentages(states: Iterable[State]) -> list[int]:
    return [0 if state.ending else _compute_percentage(compute_current_risk(state)) for state in states]


class RiskCell(NamedTuple):
    risk: UprisingRisk
    is_picked: bool


def build_risk_table(house_rules: House, selected_risk: UprisingRisk | None = None) -> list[list[RiskCell]]:
    """Return the risk table of `house_rules`, with one row per turn away and the cell of `selected_risk`, if given,
    flagged. The last row applies to all later turns.
    """
    row_count = max(len(getattr(house_rules.risk, row)) for row in _RISK_ROWS)
    selected_cell = (min(selected_risk.turns_away, row_count), selected_risk.row) if selected_risk else None
    return [
        [RiskCell(compute_risk(house_rules, turns_away, row), (turns_away, row) == selected_cell) for row in _RISK_ROWS]
        for turns_away in range(1, row_count + 1)
    ]


def list_relevant_kinds(states: Iterable[State], current_state: State) -> list[str]:
    """Return the element kinds that the tyrant has had in any of `states`, or has or may field in `current_state`."""
    return list_contained_kinds(
        compute_field_limits(current_state), current_state.troops, *(state.troops for state in states)
    )


def group_faces_by_homeland_result(house_rules: House) -> dict[str, list[int]]:
    return {
        news: [face for face, face_news in enumerate(house_rules.homeland, 1) if face_news == news]
        for news in house_rules.homeland
    }


def is_next_defeat_decisive(house_rules: House, defeats: int) -> bool:
    """Return whether one more defeat would put a nation with `defeats` defeats out of the war, under `house_rules`."""
    return defeats + 1 >= house_rules.defeats_to_fall


def _compute_percentage(risk: UprisingRisk) -> int:
    return round(100 * risk.sixths / 6)


VIEWS = views_of(
    *(
        list_destination_views,
        build_unrest_view,
        list_risk_percentages,
        build_risk_table,
        list_relevant_kinds,
        group_faces_by_homeland_result,
        is_next_defeat_decisive,
        compute_current_risk,
        compute_risk,
        count_result_faces,
    ),
    *(
        list_hostile_nations,
        list_destinations,
        find_move_warning,
        compute_field_limits,
        get_army_list,
        list_hireable_kinds,
        list_contained_kinds,
        format_troops,
        get_kind_abbreviation,
        get_kind_name,
    ),
)
