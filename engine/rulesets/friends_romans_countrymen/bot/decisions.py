"""The bot's answers to decisions. It uses the default except for some on prisoners, plans, decrees and votes."""

from typing import Any

from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.control import compute_province_holders, compute_provinces
from engine.rulesets.friends_romans_countrymen.state import State


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    player = decision.player or ""
    match None if is_cautious else decision.key.split("/")[0]:
        case "prisoners" if draw(2):
            return "destroy"
        case "plan" if draw(5):
            return _choose_plan(state, player, draw)
        case "decree" if draw(3):
            return _choose_plan(state, player, draw)
        case "vote" if player not in decision.options:
            return choose_random_item(decision.options, draw)
    return decision.default


def _choose_plan(state: State, player: str, draw: RandomSource) -> dict[str, dict[str, str]]:
    """Return a plan that makes `player` and one ally consuls, and gives the leading rival a random province, using the
    random source `draw`.

    Every other player gets the most valuable free province, preferring one that they hold. There is no ally if `player`
    has fewer than two rivals.
    """
    provinces_by_id, holders_by_province = compute_provinces(state), compute_province_holders(state)
    rivals = sorted((rival for rival in state.players if rival != player), key=lambda rival: -state.prestige[rival])
    allies = [rivals.pop(draw(len(rivals) - 1) + 1)] if len(rivals) > 1 else []
    plan: dict[str, dict[str, str]] = {}
    for rank, candidate in enumerate([player, *allies, *reversed(rivals)]):
        free_provinces = [name for name in provinces_by_id if all(post["province"] != name for post in plan.values())]
        best_province = max(
            free_provinces, key=lambda name: (candidate in holders_by_province[name], provinces_by_id[name].value)
        )
        province = choose_random_item(free_provinces, draw) if [candidate] == rivals[:1] else best_province
        post, is_consul = state.posts[candidate], rank < min(state.house.consuls, 1 + len(allies))
        office = (
            Office.CONSUL if is_consul else post.office.extended_office if province == post.province else Office.PRAETOR
        )
        plan[candidate] = {"office": office.value, "province": province}
    return {candidate: plan[candidate] for candidate in state.players}
