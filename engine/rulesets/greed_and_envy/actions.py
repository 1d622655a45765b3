"""Strategic actions, which determine the raids that succeed and the battles to be fought."""

from engine.rulesets.greed_and_envy.events import Marched, Plundered, RaidCancelled, WarVetoed, Watched
from engine.rulesets.greed_and_envy.state import Attack, AttackKind, State, Turn, YearRecord
from engine.rulesets.greed_and_envy.world import Action

RULE_BY_ATTACK_KIND: dict[AttackKind, str] = {
    "raid": "raid",
    "migration": "migration",
    "war": "persian-war",
    "invasion": "roman-war",
}


def resolve_actions(turn: Turn, year: YearRecord) -> list[Attack]:
    """Resolve the orders in `year`, and return the attacks that lead to battle, with Rome's invasion first.

    Record in `year` the players who recruit or stay at home. On `turn`, mark each war or migration as spent, award
    prestige for unopposed raids, and emit the events.
    """
    state = turn.position
    year.players_at_home += [
        player for player, orders in year.orders.items() if orders.stay_home and player not in year.players_at_home
    ]
    year.recruiting_players = [
        player for player, orders in year.orders.items() if not orders.targets and player not in year.players_at_home
    ]
    ordered_attacks = [
        Attack(_get_attack_kind(state, player, action), player, state.get_ruler(target))
        for player, orders in year.orders.items()
        for action, target in orders.targets.items()
        if action is not Action.DEFEND
    ]
    battles = [
        attack for attack in ordered_attacks if attack.kind == "invasion" and _resolve_consent(turn, year, attack)
    ]
    battles += [attack for attack in ordered_attacks if attack.kind in ("war", "migration")]
    for attack in battles:
        state.set_war_spent(attack.attacker)
        _emit_march(turn, attack)
    battles += [
        attack for attack in ordered_attacks if attack.kind == "raid" and _resolve_raid(turn, year, attack, battles)
    ]
    for player, orders in year.orders.items():
        if orders.defend and Attack("raid", state.get_ruler(orders.defend), player) not in battles:
            turn.emit(Watched(player=player, against=state.get_ruler(orders.defend)))
    return battles


def _get_attack_kind(state: State, player: str, action: Action) -> AttackKind:
    if action is Action.DECLARE_WAR:
        return "invasion" if state.is_roman(player) else "war"
    return "raid" if action is Action.RAID else "migration"


def _resolve_consent(turn: Turn, year: YearRecord, invasion: Attack) -> bool:
    """Return whether the other Roman consents to `invasion` or is knocked out. If neither, emit `WarVetoed` on `turn`
    and add the invader to the recruiting players of `year`.
    """
    state = turn.position
    colleague = state.get_other_roman(invasion.attacker)
    if colleague not in year.orders or year.orders[colleague].consent == state.get_power_id(invasion.defender):
        return True
    turn.emit(WarVetoed(player=invasion.attacker, target=invasion.defender, colleague=colleague))
    year.recruiting_players.append(invasion.attacker)
    return False


def _resolve_raid(turn: Turn, year: YearRecord, raid: Attack, wars: list[Attack]) -> bool:
    """Emit the outcome of `raid` on `turn`, and return whether it leads to a battle.

    It is cancelled if `wars` contains an invasion of the raider by its target. Otherwise it leads to a battle if the
    target's orders in `year` defend against it, and earns the raider prestige if they do not.
    """
    state, (raider, roman) = turn.position, raid.sides
    if Attack("invasion", roman, raider) in wars:
        turn.emit(RaidCancelled(attacker=raider, defender=roman))
        return False
    if year.orders[roman].defend == state.get_power_id(raider):
        _emit_march(turn, raid)
        return True
    loot = state.house.prestige.unopposed_raid
    turn.emit(Plundered(attacker=raider, defender=roman, prestige=loot))
    turn.award(raider, loot, "raid", "unopposed-raid", state.get_power_id(roman))
    return False


def _emit_march(turn: Turn, attack: Attack) -> None:
    turn.emit(
        Marched(
            rule=RULE_BY_ATTACK_KIND[attack.kind],
            attack=attack.kind,
            attacker=attack.attacker,
            defender=attack.defender,
        )
    )
