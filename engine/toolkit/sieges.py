"""Sieges: one roll on arrival, and an easier roll in each further turn that the besieger stays."""

from collections.abc import Callable, Mapping

from engine.kernel.events import SiegeLifted, SiegeRolled
from engine.kernel.files import Whole
from engine.kernel.forms import FileModel
from engine.toolkit.battles import apply_losses
from engine.toolkit.dice import Odds, TargetRoll, create_unique_key, parse_odds
from engine.toolkit.forces import destroy_army
from engine.toolkit.position import MapPosition, MapTurn, Siege


class Besieging(FileModel):
    needs: TargetRoll = "5+"
    """The roll that takes a place on a siege's first turn."""
    harder_with_army: Whole = 1
    """How much harder the roll is with an army inside."""
    easier_each_turn: Whole = 1
    """How much easier the roll is for each turn already spent."""
    loses: Whole = 0
    """The strength that the besieger loses on each failed roll."""


def list_garrison_armies(state: MapPosition, place: str) -> list[str]:
    return [army_id for army_id in state.list_armies_at(place) if state.armies[army_id].inside]


def compute_siege_odds(
    state: MapPosition, rules: Besieging, place: str, base_target: str | None = None, modifier: int = 0
) -> Odds:
    """Return the odds of the next siege roll at `place` in `state`, adjusted under `rules` for a garrison and for the
    turns elapsed.

    `base_target`, if given, overrides `rules.needs`. `modifier` is added to the minimum roll, which is never below the
    number of dice.
    """
    odds, elapsed_turns = (
        parse_odds(base_target or rules.needs),
        state.sieges[place].turns if place in state.sieges else 0,
    )
    modifier += (
        rules.harder_with_army * bool(list_garrison_armies(state, place)) - rules.easier_each_turn * elapsed_turns
    )
    return odds._replace(minimum=max(odds.dice, odds.minimum + modifier))


def besiege_places(
    turn: MapTurn,
    rules: Besieging,
    besiegers: Mapping[str, str],
    get_odds: Callable[[str], Odds] | None = None,
    get_losses: Callable[[str, list[str]], int] | None = None,
) -> list[str]:
    """Roll on `turn` for each siege in `besiegers`, which maps places to players, emit `SiegeRolled`, and return the
    places that fall. The caller transfers their ownership.

    A successful roll ends the siege and destroys the garrison. A failed roll extends the siege and costs the besieger
    strength.

    `get_odds`, if given, returns the odds for a place, and `get_losses` returns the cost of a failed roll for the place
    and the besieging armies. Both default to `rules`.
    """
    state: MapPosition = turn.position
    odds_by_place = {
        place: get_odds(place) if get_odds else compute_siege_odds(state, rules, place) for place in besiegers
    }
    pending_rolls = {}
    for place, besieger in besiegers.items():
        text = f"The {state.words.siege} of {state.place_name(place)} by {state.called(besieger)}"
        key = create_unique_key(turn, f"siege/{place}", besieger)
        pending_rolls[place] = turn.die(key, text, count=odds_by_place[place].dice, faces=odds_by_place[place].faces)
    fallen_places = []
    for place, roll in turn.need_all(pending_rolls).items():
        besieger, min_roll = besiegers[place], odds_by_place[place].minimum
        turn_count, has_fallen = state.sieges.pop(place, Siege(besieger)).turns + 1, roll.value >= min_roll
        turn.emit(
            SiegeRolled(
                city=place,
                by=besieger,
                holder=state.holders.get(place),
                turns=turn_count,
                roll=roll,
                needs=min_roll,
                fell=has_fallen,
            )
        )
        if has_fallen:
            fallen_places.append(place)
            for army_id in list_garrison_armies(state, place):
                destroy_army(turn, army_id, "siege", "taken")
        else:
            state.sieges[place] = Siege(besieger, turn_count)
            besieging_armies = [
                army_id for army_id in state.list_armies_at(place) if state.armies[army_id].player == besieger
            ]
            losses = get_losses(place, besieging_armies) if get_losses else rules.loses
            apply_losses(turn, besieging_armies, str(losses), "siege", "siege")
    return fallen_places


def lift_siege(turn: MapTurn, place: str, cause: str) -> None:
    if siege := turn.position.sieges.pop(place, None):
        turn.emit(SiegeLifted(city=place, by=siege.by, cause=cause))


def lift_abandoned_sieges(turn: MapTurn, cause: str = "gone") -> None:
    """Lift each siege whose besieger has left or can no longer capture the place, and clear `inside` on the armies that
    are no longer besieged.

    Emit `SiegeLifted` on `turn` for each, with `cause` if the besieger has left, and otherwise `peace`.
    """
    state: MapPosition = turn.position
    for place, siege in list(state.sieges.items()):
        if not any(state.armies[army_id].player == siege.by for army_id in state.list_armies_at(place)):
            lift_siege(turn, place, cause)
        elif not state.is_target(siege.by, place):
            lift_siege(turn, place, "peace")
    for army in state.armies.values():
        if army.inside and army.at:
            army.inside = state.owns(army.player, army.at) and bool(state.list_enemies_at(army.player, army.at))
