"""The bot, for simulations and caretakers. It uses only the secrets that its player would know."""

from typing import Any

from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.greed_and_envy.orders import CONSENT, LEND, list_legal_actions
from engine.rulesets.greed_and_envy.sequence import rank_players
from engine.rulesets.greed_and_envy.special_events import REVOLT, can_hire
from engine.rulesets.greed_and_envy.state import State
from engine.rulesets.greed_and_envy.world import Action


def choose_orders(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    if state.nations[player].out:
        return {}
    order_sheet = _choose_action(state, player, draw, is_cautious)
    if is_cautious:
        return order_sheet
    if (
        state.is_roman(player)
        and "declare_war" not in order_sheet
        and (victim := _choose_invasion_target(state, state.get_other_roman(player)))
    ):
        order_sheet |= {"consent": victim} if not CONSENT.fault(state, player, victim) and draw(4) else {}
    if state.special and can_hire(state, state.special, player) and draw(3):
        order_sheet["hire"] = True
    for lender, host in _choose_contingent_pairs(state):
        key, ally = ("lend", host) if player == lender else ("borrow", lender)
        is_at_war = key == "lend" and ("migrate" in order_sheet or "declare_war" in order_sheet)
        if (
            player in (lender, host)
            and state.get_power_id(ally) not in order_sheet.values()
            and not is_at_war
            and draw(6)
        ):
            order_sheet[key] = state.get_power_id(ally)
    return order_sheet


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    if is_cautious or not decision.player:
        return decision.default
    if decision.key.startswith(("order/", "season/")):
        return choose_random_item(decision.menu().options, draw).value
    if _is_in_revolt(state, decision.player):
        return choose_orders(state, decision.player, draw, is_cautious)
    return decision.default


def _choose_action(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    people, deficit = state.get_power(player).people, state.nations[player].deficit
    yearly_targets, war_targets = (
        [power for action, power in list_legal_actions(state, player) if action is kind] for kind in people.actions
    )
    years_left = state.last_year - state.year
    if _is_in_revolt(state, player) and (is_cautious or draw(2)):
        return {"stay_home": True}
    if state.is_roman(player):
        war_targets = [power for power in war_targets if power == _choose_invasion_target(state, player)]
    # A power that expects a Roman invasion uses its own war first.
    is_threatened = not state.is_roman(player) and any(
        _choose_invasion_target(state, state.get_ruler(roman_power)) == state.get_power_id(player)
        for roman_power in war_targets
    )
    if war_targets and not is_cautious and draw(1 + deficit // 20 + (0 if is_threatened else years_left)) == 0:
        return {str(people.actions[1]): choose_random_item(war_targets, draw)}
    if not yearly_targets or (years_left and deficit >= state.house.recruits and (is_cautious or draw(120) < deficit)):
        return {people.recruit_key: True}
    if people.actions[0] is Action.DEFEND:
        # A neighbour with one frontier can raid nobody else.
        yearly_targets += [
            power for power in yearly_targets if len(state.list_neighbours(state.get_ruler(power))) == 1
        ] * 2
    return {str(people.actions[0]): choose_random_item(yearly_targets, draw)}


def _choose_invasion_target(state: State, roman: str) -> str | None:
    """Return the id of the power that `roman` plans to invade, or None if there is none or the campaign is in its first
    half.

    Bots cannot communicate, so each derives the plan from the standings in `state`: the lower-ranked Roman attacks the
    highest-ranked neighbour that outranks them.
    """
    ranked_players = rank_players(state)
    if (
        ranked_players.index(roman) < ranked_players.index(state.get_other_roman(roman))
        or state.year * 2 <= state.last_year
    ):
        return None
    return next(
        (
            state.get_power_id(player)
            for player in ranked_players[: ranked_players.index(roman)]
            if state.get_power_id(player) in state.list_neighbours(roman)
        ),
        None,
    )


def _choose_contingent_pairs(state: State) -> list[tuple[str, str]]:
    """Return a list of at most one `(lender, host)` pair for this year, in which a power lends to a non-adjacent power
    that is no stronger.

    Bots cannot communicate, so both derive the pair from the standings in `state`.
    """
    pairs = [
        (lender, host)
        for lender in rank_players(state)
        for host in rank_players(state)
        if state.get_power_id(host) not in state.get_power(lender).borders
        and not state.nations[lender].out
        and not LEND.fault(state, lender, state.get_power_id(host))
        and state.get_list_points(lender) >= state.get_list_points(host)
    ]
    return [pairs[(state.year + sum(state.prestige.values())) % len(pairs)]] if pairs else []


def _is_in_revolt(state: State, player: str) -> bool:
    return bool(state.special and state.special.kind == REVOLT and player in state.special.players)
