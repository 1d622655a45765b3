"""A bot that hires troops for the wars that it expects, and bids for wars that it can win."""

from typing import Any

from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.governors.armies import Market, build_pre_draw_market, compute_senate_price, get_hire_price
from engine.rulesets.governors.bids import Offer, iter_affordable_offers
from engine.rulesets.governors.state import State
from engine.rulesets.governors.wars import list_roused_nations

_GOLD_RESERVE = 4
"""The gold that the bot reserves for bidding."""
_PRESTIGE_RESERVE = 4
"""The prestige that the bot never spends."""


def choose_orders(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    """Return the bot's orders for `player` in `state`, using the random source `draw`. They are empty if `is_cautious`
    is true or the player is certain to be a legate.

    Two times in three they omit the army, so that it is chosen after the chits are drawn.
    """
    market = build_pre_draw_market(state, player)
    if is_cautious or market.office == "legate":
        return {}
    order_sheet = _choose_levy(state, player, market, 1 + draw(2), draw) if draw(3) == 0 else {}
    return order_sheet | ({"champion": True} if draw(2) else {})


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    player, kind = decision.player or "", decision.key.split("/")[0]
    if kind == "champion":
        return "yes" if "yes" in decision.options and (is_cautious or draw(8)) else "no"
    post = state.posts[player]
    if kind == "bid":
        return "none" if is_cautious else _choose_bid(state, player, post.opposes or post.province, draw).raw_value
    is_at_war = bool(state.list_enemy_armies(post.province))
    if is_cautious and not is_at_war:
        return decision.default
    extra_count = 1 if is_cautious else state.house.most_extras if is_at_war else draw(3)
    return _choose_levy(state, player, Market(post.office, [post.province]), extra_count, draw, is_cautious) or "none"


def _choose_levy(
    state: State, player: str, market: Market, extra_count: int, draw: RandomSource, is_cautious: bool = False
) -> dict[str, Any]:
    gold, prestige = state.get_funds(player)
    is_governor, kinds, senate_cost = (
        market.office != "legate",
        market.list_hireable_kinds(state),
        compute_senate_price(state.house),
    )
    levy: dict[str, Any] = {"list": ("polybian", "marian")[draw(2)]} if is_governor and not is_cautious else {}
    for _ in range(min(extra_count, state.house.most_extras)):
        if (
            is_governor
            and not is_cautious
            and draw(5) == 0
            and gold >= senate_cost.gold
            and prestige - senate_cost.prestige >= _PRESTIGE_RESERVE
        ):
            levy["senate"] = levy.get("senate", 0) + 1
            gold, prestige = gold - senate_cost.gold, prestige - senate_cost.prestige
        elif choices := [kind for kind in kinds if gold - get_hire_price(state.house, kind) >= _GOLD_RESERVE]:
            kind, hire = choose_random_item(choices, draw), levy.setdefault("hire", {})
            hire[kind] = hire.get(kind, 0) + 1
            gold -= get_hire_price(state.house, kind)
    return levy


def _choose_bid(state: State, player: str, province: str, draw: RandomSource) -> Offer:
    """Return the smallest affordable bid of `player` that achieves the bot's preferred outcome in `province`, or the
    empty bid if none does.

    The bid prefers gold and leaves the prestige reserve unspent. One time in three, according to the random source
    `draw`, it allows for one opposing pip.
    """
    is_governor, die = state.posts[player].office == "governor", state.war_dice[province]
    is_leading = state.prestige[player] == max(state.prestige.values())
    prefers_war = not (state.list_enemy_armies(province) or (is_leading and draw(2))) if is_governor else draw(5) > 0
    opposing_pips = (1 if prefers_war else -1) * (draw(3) == 0)
    sufficient_offers = [
        offer
        for offer in iter_affordable_offers(state, player)
        if bool(list_roused_nations(state, province, die + offer.pips + opposing_pips)) == prefers_war
        and (
            not (prestige_cost := offer.compute_price(state).prestige)
            or state.prestige[player] - prestige_cost >= _PRESTIGE_RESERVE
        )
    ]
    return min(sufficient_offers, key=lambda offer: (abs(offer.pips), -offer.gold_pips), default=Offer())
