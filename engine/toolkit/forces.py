"""Creation of armies, and changes to their troops. Each change is also recorded in the `strength` ledger."""

from collections import Counter
from collections.abc import Callable, Mapping

from engine.toolkit.events import ArmyDestroyed, ArmyRaised, TroopsGained, TroopsLost
from engine.toolkit.position import Army, MapPosition, MapTurn
from engine.toolkit.troops import Troops, select_troops_at_least, select_troops_at_most


def create_army(state: MapPosition, player: str, full_troops: Mapping[str, int], army_id: str | None = None) -> str:
    """Add an off-map army for `player` to `state`, and return its id, such as `ann-2`.

    `full_troops` is its composition at full strength. The id is `army_id` if that is given and unused.
    """
    army_number = 1 + sum(army.player == player for army in state.armies.values())
    while not army_id or army_id in state.armies:
        army_id, army_number = f"{player}-{army_number}", army_number + 1
    state.armies[army_id] = Army(player, None, full=dict(full_troops))
    return army_id


def _limit_troops(state: MapPosition, army_id: str, troops: Mapping[str, int]) -> Mapping[str, int]:
    """Return as many of `troops` as the army `army_id` in `state` can gain within its maximum strength, or all of them
    if it has no maximum.
    """
    if (max_strength := state.get_max_strength(army_id)) is None:
        return troops
    capacity = max(0, max_strength - state.sum_troop_strength(state.armies[army_id].troops))
    return select_troops_at_most(capacity, dict(troops), state.get_troop_strength)


def raise_army(
    turn: MapTurn, army_id: str, place: str, troops: Mapping[str, int], rule: str, *, again: bool = False
) -> None:
    """Put the army `army_id` on the map at `place`, with as many of `troops` as its maximum strength allows.

    Emit `ArmyRaised` on `turn`, recording `rule` and `again`, and post the army's strength to the ledger.
    """
    state: MapPosition = turn.position
    army = state.armies[army_id]
    army.at, army.troops = place, dict(_limit_troops(state, army_id, troops))
    strength = state.strength(army_id)
    reported_strength = strength if army.full else None
    turn.emit(
        ArmyRaised(rule=rule, army=army_id, player=army.player, at=place, strength=reported_strength, again=again)
    )
    turn.post("strength", army.player, strength, rule, "raised", place)


def destroy_army(turn: MapTurn, army_id: str, rule: str, cause: str) -> None:
    state: MapPosition = turn.position
    if place := (army := state.armies[army_id]).at:
        turn.emit(ArmyDestroyed(rule=rule, army=army_id, player=army.player, at=place, cause=cause))
        turn.post("strength", army.player, -state.strength(army_id), rule, cause, place)
        state.armies[army_id] = Army(army.player, None, full=army.full)


def remove_troops(turn: MapTurn, army_id: str, troops: Mapping[str, int], rule: str, cause: str) -> None:
    """Remove `troops` from the army `army_id`, up to the number that it has, and emit `TroopsLost` on `turn`. Destroy
    the army if none remain. Do nothing if it is off the map or has none of `troops`.

    `rule` and `cause` are recorded in the event and the ledger as the rule id and the reason.
    """
    state: MapPosition = turn.position
    army = state.armies[army_id]
    if not army.at or not (lost_troops := dict(Counter(troops) & Counter(army.troops))):
        return
    army.troops, amount = dict(Counter(army.troops) - Counter(lost_troops)), state.sum_troop_strength(lost_troops)
    remaining_strength, player = state.strength(army_id), army.player
    turn.emit(
        TroopsLost(
            rule=rule,
            army=army_id,
            player=player,
            at=army.at,
            amount=amount,
            troops=lost_troops,
            left=remaining_strength,
            cause=cause,
        )
    )
    turn.post("strength", player, -amount, rule, cause, army.at)
    if not remaining_strength:
        destroy_army(turn, army_id, rule, cause)


def reduce_strength(
    turn: MapTurn,
    army_id: str,
    amount: int,
    rule: str,
    cause: str,
    is_lost_first: Callable[[str], bool] = lambda kind: False,
) -> None:
    """Remove troops of at least `amount` strength from the army `army_id`, or all that it has: first the types for
    which `is_lost_first` is true, then the least valued.

    Emit the events on `turn`, and destroy the army if no troops remain. `rule` and `cause` are recorded in the ledger
    as the rule id and the reason.
    """
    state: MapPosition = turn.position
    loss_order = sorted(state.armies[army_id].troops.items(), key=lambda troop: is_lost_first(troop[0]))[::-1]
    remove_troops(
        turn, army_id, select_troops_at_least(amount, dict(loss_order), state.get_troop_strength), rule, cause
    )


def add_troops(turn: MapTurn, army_id: str, troops: Mapping[str, int], rule: str, cause: str) -> None:
    state: MapPosition = turn.position
    army = state.armies[army_id]
    troops = _limit_troops(state, army_id, troops)
    if amount := state.sum_troop_strength(troops):
        combined_troops = Counter(army.troops) + Counter(troops)
        army.troops = {
            kind: combined_troops[kind] for kind in {**army.full, **combined_troops} if combined_troops[kind]
        }
        new_strength = state.strength(army_id)
        turn.emit(
            TroopsGained(
                rule=rule,
                army=army_id,
                player=army.player,
                amount=amount,
                troops=troops,
                strength=new_strength,
                cause=cause,
            )
        )
        turn.post("strength", army.player, amount, rule, cause, army.at)


def compute_missing_troops(state: MapPosition, army_id: str) -> Troops:
    """Return the troops that the army `army_id` in `state` needs to reach full strength."""
    army = state.armies[army_id]
    return dict(Counter(army.full) - Counter(army.troops))


def recruits(state: MapPosition, army_id: str, amount: int) -> Troops:
    """Return the missing troops of the army `army_id` in `state` that at most `amount` strength would restore, the most
    valued first.
    """
    return select_troops_at_most(amount, compute_missing_troops(state, army_id), state.get_troop_strength)
