"""Retreats: back along the army's route or to an adjacent place, and the fate of a trapped army."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from engine.kernel.forms import CaseInsensitive, FileModel
from engine.kernel.questions import Decision, create_choice
from engine.toolkit.dice import create_unique_key
from engine.toolkit.events import Retreated
from engine.toolkit.forces import destroy_army
from engine.toolkit.position import MapPosition, MapTurn


class Retreating(FileModel):
    back: bool = True
    """Whether an army that has just marched goes back the way it came, if it can."""
    into: CaseInsensitive[Literal["own", "unheld", "anywhere"]] = "own"
    """Which other adjacent places an army may retreat to: its own and its friends', those and nobody's, or any."""
    ask: bool = False
    """Whether the player is asked where to retreat. If not, the army goes where their orders say, or else towards home.
    """
    trapped: CaseInsensitive[Literal["destroyed", "home"]] = "destroyed"
    """What becomes of an army with nowhere to go."""


def is_safe(state: MapPosition, player: str, place: str) -> bool:
    return not state.list_enemies_at(player, place) and state.has_stacking_capacity(player, place)


def find_retreat_options(state: MapPosition, rules: Retreating, army_id: str) -> list[str]:
    """Return the places to which the army `army_id` in `state` can retreat under `rules`, or an empty list if it is
    trapped.

    If it can go back to its previous place, that is the only option. Otherwise the options are the safe adjacent places
    from which no enemy came: friendly places first, and then those nearest its player's home.
    """
    army = state.armies[army_id]
    player, current_place = army.player, army.at or ""
    if rules.back and army.came_from and is_safe(state, player, army.came_from):
        return [army.came_from]
    enemy_origins = {state.armies[enemy].came_from for enemy in state.list_enemies_at(player, current_place)}

    def can_retreat_to(place: str) -> bool:
        is_allowed = rules.into == "anywhere" and state.is_target(player, place)
        is_allowed |= state.is_friendly(player, place) or (rules.into != "own" and place not in state.holders)
        return is_allowed and place not in enemy_origins and is_safe(state, player, place)

    home = state.home(player) or current_place
    open_places = filter(can_retreat_to, state.world.neighbours[current_place])
    return sorted(
        open_places, key=lambda place: (not state.is_friendly(player, place), state.world.get_distance(home, place))
    )


def retreat_armies(
    turn: MapTurn,
    rules: Retreating,
    army_ids: Iterable[str],
    get_preferred_places: Callable[[str], Sequence[str]] = lambda player: (),
) -> None:
    """Retreat the armies in `army_ids` that are on the map, under `rules`, and emit the events on `turn`. A trapped
    army is destroyed or sent home.

    An army with several options causes a decision, for which `get_preferred_places` returns a player's preferred
    destinations. All decisions are collected before any army moves.
    """
    state: MapPosition = turn.position
    retreat_options = {
        army_id: find_retreat_options(state, rules, army_id) for army_id in army_ids if state.armies[army_id].at
    }
    questions, pending_answers = {}, {}
    for army_id in (army_id for army_id in retreat_options if len(retreat_options[army_id]) > 1):
        questions[army_id] = _build_retreat_decision(
            turn, rules, army_id, retreat_options[army_id], get_preferred_places(state.armies[army_id].player)
        )
        pending_answers[army_id] = turn.decide(questions[army_id])
    chosen_places: Mapping[str, str] = turn.need_all(pending_answers)
    for army_id in retreat_options:
        army, current_options = state.armies[army_id], find_retreat_options(state, rules, army_id)
        if current_options:
            end = chosen_places[army_id] if chosen_places.get(army_id) in current_options else current_options[0]
            key = questions[army_id].key if army_id in questions else None
            _apply_retreat(turn, army_id, end, "back" if end == army.came_from else "aside", key)
        elif rules.trapped == "home":
            send_army_home(turn, army_id)
        else:
            destroy_army(turn, army_id, "retreat", "trapped")


def find_nearest_safe_place(state: MapPosition, player: str, origin: str | None = None) -> str | None:
    """Return the place held by `player` in `state` that is nearest to `origin` (by default their home) and has stacking
    capacity and no enemy army, or None if there is none.
    """
    start = origin or state.home(player) or ""
    safe_places = [place for place in state.list_owned_places(player) if is_safe(state, player, place)]
    return min(safe_places, key=lambda place: state.world.get_distance(start, place), default=None)


def send_army_home(turn: MapTurn, army_id: str) -> None:
    """Move the army `army_id` to its player's safe place nearest home, or destroy it if there is none, and emit the
    event on `turn`.
    """
    if home := find_nearest_safe_place(turn.position, turn.position.armies[army_id].player):
        _apply_retreat(turn, army_id, home, "home")
    else:
        destroy_army(turn, army_id, "retreat", "trapped")


def _apply_retreat(turn: MapTurn, army_id: str, end: str, retreat_kind: str, key: str | None = None) -> None:
    army = turn.position.armies[army_id]
    turn.emit(Retreated(army=army_id, player=army.player, start=army.at, end=end, how=retreat_kind, key=key))
    army.at, army.came_from, army.attacking = end, None, False


def _build_retreat_decision(
    turn: MapTurn, rules: Retreating, army_id: str, places: list[str], preferred_places: Sequence[str]
) -> Decision[str]:
    state: MapPosition = turn.position
    army = state.armies[army_id]
    return create_choice(
        key=create_unique_key(turn, f"retreat/{army.at}", army.player),
        text=f"Where {state.format_army_title(army_id)} retreats to from {state.place_name(army.at or '')}",
        rule="retreat",
        player=army.player,
        options={place: f"Retreat to {state.place_name(place)}" for place in places},
        places=True,
        default=places[0],
        standing=next((place for place in preferred_places if place in places), None),
        implicit_answer=None if rules.ask else places[0],
    )
