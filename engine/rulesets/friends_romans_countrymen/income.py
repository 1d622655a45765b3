"""Winter income, and the prestige that is awarded with it."""

from typing import NamedTuple

from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.control import (
    compute_controllers,
    compute_province_holders,
    compute_provinces,
)
from engine.rulesets.friends_romans_countrymen.events import IncomeCounted
from engine.rulesets.friends_romans_countrymen.state import State, Turn


class Award(NamedTuple):
    amount: int
    cause: str
    about: str | None = None


def compute_income(state: State, player: str) -> IncomeCounted:
    """Return an `IncomeCounted` event, without emitting it, for the income that `player` would receive if it were
    Winter in `state`.
    """
    held_provinces, shared_provinces, province_regions = dict[str, int](), dict[str, int](), set[str]()
    holders_by_province, controllers_by_place = compute_province_holders(state), compute_controllers(state)
    for name, province in compute_provinces(state).items():
        province_regions.update(province.regions)
        if player in holders_by_province[name]:
            (held_provinces if len(holders_by_province[name]) == 1 else shared_provinces)[name] = province.value
    outlying_regions = [
        region
        for region in state.get_points_by_place(player)
        if region in state.conquered or region in state.world.client_by_region
    ]
    regions = {
        region: state.house.region_income
        for region in outlying_regions
        if region not in province_regions and controllers_by_place.get(region) == player
    }
    total = sum(held_provinces.values()) + sum(shared_provinces.values()) // 2 + sum(regions.values())
    return IncomeCounted(
        player=player, income=total, provinces=held_provinces, shared=shared_provinces, regions=regions
    )


def list_winter_awards(state: State, income_event: IncomeCounted) -> list[Award]:
    prestige, post, capital = state.house.prestige, state.posts[income_event.player], state.world.map_model.capital
    unawarded_provinces = [
        name for name in income_event.provinces if name != post.province and name not in state.new_provinces
    ]
    awards = [
        *(Award(value, "province", name) for name, value in income_event.provinces.items()),
        Award(sum(income_event.shared.values()) // 2, "shared-provinces"),
        *(Award(value, "region", name) for name, value in income_event.regions.items()),
        Award(prestige.consul * (post.office is Office.CONSUL), "consul"),
        Award(
            prestige.troops_in_rome * (capital in state.get_points_by_place(income_event.player)),
            "troops-in-rome",
            capital,
        ),
        *(Award(prestige.unawarded_province, "unawarded-province", name) for name in unawarded_provinces),
    ]
    return [award for award in awards if award.amount]


def collect_income(turn: Turn) -> dict[str, int]:
    state, incomes = turn.position, {}
    for player in state.players:
        turn.emit(income_event := compute_income(state, player))
        for award in list_winter_awards(state, income_event):
            turn.award(player, award.amount, "income", award.cause, award.about)
        incomes[player] = income_event.income
    return incomes
