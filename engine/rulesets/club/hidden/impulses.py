"""Simultaneous marching in impulses, and what each stance does on contact.

Each force enters its next place at the tick that its pace determines, so a fast force steps more often. An impulse is
all the steps of one tick. Contact is an enemy that the force itself sees in its own or an adjacent place.

- `attack` keeps to its route, and stops to fight when it shares a place with an enemy.
- `halt` ends the turn's march on coming into contact, and never enters a place in which it sees an enemy.
- `evade` goes round an enemy that it sees ahead, and tries once in a turn to leave a place that it shares with one.
  It can do neither if it runs head-on into a force that attacks.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.rulesets.club.blocks import contingents, downfall, war
from engine.rulesets.club.hidden.force_events import MarchEnded, MarchOutcome
from engine.rulesets.club.hidden.force_models import StandingRoute
from engine.rulesets.club.hidden.forces import get_route, get_stance, is_scout
from engine.rulesets.club.hidden.routes import TURN_TICKS, Pace, compute_pace, plan_route
from engine.rulesets.club.hidden.sight import SightingRecorder, is_in_sight
from engine.rulesets.club.state import Turn
from engine.toolkit import marching
from engine.toolkit.dice import ALWAYS, roll_chance
from engine.toolkit.forces import destroy_army
from engine.toolkit.meetings import list_field_armies
from engine.toolkit.places import Route
from engine.toolkit.routes import can_pass_through

_EVASION_CHANCES = {1: "3+", 0: "4+", -1: "5+"}
"""The roll that evades, by the sign of the evader's rate minus that of the fastest attacker."""
_MAX_DETOUR_LINKS = 2
"""The most links that going round an enemy may add to a route."""


@dataclass
class _March:
    """One force's march in the current turn."""

    pace: Pace
    route: Route
    """The force's place, followed by those that it has yet to enter."""
    travelled_route: Route
    departure_tick: int = 0
    """The tick at which the force set out on its next link. It is negative if that was in an earlier turn."""
    outcome: MarchOutcome | None = None
    """The reason why the march has ended for this turn, or None while it goes on."""
    is_in_contact: bool = False


def march_forces(turn: Turn) -> None:
    """March every force in `turn` along its standing route, record the sightings at the start and after each impulse,
    store the routes that remain, and emit `Marched` and `MarchEnded`. Enemies that meet are left in one place, for a
    battle.

    Raise `TurnSuspendedError` if a die or lot is pending.
    """
    _Movement(turn).run_impulses()


class _Movement:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._state = turn, turn.position
        self._marches = {
            army_id: self._start_march(army_id, route)
            for army_id in self._state.armies
            if (route := get_route(self._state, army_id))
        }
        self._recorder = SightingRecorder(self._state, turn.number)
        self._committed_ids: set[str] = set()
        """The ids of the forces that can no longer evade in this turn."""

    def _start_march(self, army_id: str, route: Route) -> _March:
        state = self._state
        march = _March(compute_pace(state, army_id), route, route[:1], -state.routes[army_id].progress)
        march.is_in_contact = self._has_halting_contact(army_id)
        march.outcome = None if self._can_move(army_id, march.pace) else "waiting"
        return march

    def _can_move(self, army_id: str, pace: Pace) -> bool:
        state = self._state
        return bool(pace.rate) and not (
            state.armies[army_id].inside
            or army_id in state.busy
            or army_id in state.sallying
            or state.season in state.house.truce
        )

    def run_impulses(self) -> None:
        self._recorder.observe_places(self._state.world.places)
        while arrival_ticks := {
            army_id: arrival_tick
            for army_id, march in self._marches.items()
            if not march.outcome and (arrival_tick := self._compute_arrival_tick(march)) <= TURN_TICKS
        }:
            tick = min(arrival_ticks.values())
            self._run_impulse(tick, [army_id for army_id in arrival_ticks if arrival_ticks[army_id] == tick])
        self._finish_marches()
        self._recorder.store_sightings()

    def _compute_arrival_tick(self, march: _March) -> int:
        start, end = march.route[:2]
        ticks = march.pace.compute_ticks(self._state.world.link_keys[start, end], self._state.get_place_kinds(end))
        return max(1, march.departure_tick + ticks)

    def _run_impulse(self, tick: int, due_ids: list[str]) -> None:
        """Move those of `due_ids` whose step at `tick` proceeds, end the marches of those that are halted or blocked,
        record the sightings, and resolve the resulting meetings and contacts. Emit the events, and raise
        `TurnSuspendedError` if a die or lot is pending.
        """
        turn, state, marches = self._turn, self._state, self._marches
        self._committed_ids |= self._find_head_on_evaders(due_ids)
        for army_id in due_ids:
            marches[army_id].outcome = self._resolve_next_step(army_id)
        planned_steps = {
            army_id: (march.route[0], march.route[1])
            for army_id in due_ids
            if not (march := marches[army_id]).outcome and self._compute_arrival_tick(march) <= tick
        }
        rules = state.house.move.model_copy(update={"swaps": "fight"})
        steps = marching.resolve_swaps(turn, rules, marching.resolve_hazards(turn, rules, planned_steps))
        for army_id in planned_steps.keys() - steps.keys():
            marches[army_id].outcome = "blocked"
        for army_id in steps:
            self._advance_army(army_id, tick)
        self._recorder.observe_places({place for step in planned_steps.values() for place in step})
        if steps:
            self._resolve_meetings(steps)
            self._halt_new_contacts()

    def _find_head_on_evaders(self, due_ids: Iterable[str]) -> set[str]:
        """Return the ids of the evading forces that are on one link with an attacking enemy coming the other way,
        where either is in `due_ids`.
        """
        state, ids_by_link = self._state, dict[Route, list[str]]()
        for army_id, march in self._marches.items():
            if not march.outcome:
                ids_by_link.setdefault(march.route[:2], []).append(army_id)
        return {
            evader_id
            for army_id in due_ids
            for other_id in ids_by_link.get(self._marches[army_id].route[1::-1], ())
            if state.is_hostile(state.armies[army_id].player, state.armies[other_id].player)
            for evader_id, attacker_id in ((army_id, other_id), (other_id, army_id))
            if (get_stance(state, evader_id), get_stance(state, attacker_id)) == ("evade", "attack")
        }

    def _resolve_next_step(self, army_id: str) -> MarchOutcome | None:
        """Return the reason why the army `army_id` does not enter its next place, or None if it continues.

        Replace an evading army's route with a detour if it sees an enemy there. Emit `Forbidden` for a vassal without
        permission to enter.
        """
        state, march, player = self._state, self._marches[army_id], self._state.armies[army_id].player
        stance = get_stance(state, army_id)
        should_avoid_enemies = stance == "halt" or (stance == "evade" and army_id not in self._committed_ids)
        if should_avoid_enemies and march.route[1] in (enemy_places := self._find_seen_enemy_places(army_id)):
            if stance == "halt" or not (detour := self._find_detour(army_id, enemy_places)):
                return "halted"
            march.route = detour
        place = march.route[1]
        is_closed = (
            war.find_holder_at_peace(state, player, place)
            or contingents.validate_invasion(state, player, place)
            or not downfall.enforce_permission(self._turn, player, place)
        )
        return "blocked" if is_closed else None

    def _find_seen_enemy_places(self, army_id: str) -> set[str]:
        state, player = self._state, self._state.armies[army_id].player
        return {
            army.at
            for army in state.armies.values()
            if army.at and state.is_hostile(player, army.player) and is_in_sight(state, army_id, army.at)
        }

    def _find_detour(self, army_id: str, enemy_places: Collection[str]) -> Route | None:
        """Return the route of the army `army_id` with a detour that avoids `enemy_places` and the adjacent places that
        it sees to be closed by peace. Return None if the route cannot be rejoined beyond them within
        `_MAX_DETOUR_LINKS` extra links.
        """
        state, march, player = self._state, self._marches[army_id], self._state.armies[army_id].player
        route = march.route
        index = next((index for index in range(2, len(route)) if route[index] not in enemy_places), None)
        if index is None or route[index] == route[0]:
            return None
        avoided_places = {
            *enemy_places,
            *(
                place
                for place in state.world.neighbours[route[0]]
                if is_in_sight(state, army_id, place) and war.find_holder_at_peace(state, player, place)
            ),
        }
        detour = plan_route(state, march.pace, route[0], [route[index]], avoided_places)
        is_usable = avoided_places.isdisjoint(detour[1:]) and len(detour) - 1 <= index + _MAX_DETOUR_LINKS
        return detour + route[index + 1 :] if is_usable else None

    def _advance_army(self, army_id: str, tick: int) -> None:
        state, army, march = self._state, self._state.armies[army_id], self._marches[army_id]
        start, end = march.route[:2]
        army.at, army.came_from, army.attacking = end, start, True
        march.route, march.travelled_route, march.departure_tick = march.route[1:], (*march.travelled_route, end), tick
        move = state.house.move
        if len(march.route) == 1:
            march.outcome = "arrived"
        elif "through" in move.model_fields_set and not can_pass_through(state, move, army.player, end):
            march.outcome = "marching"

    def _list_field_enemies(self, army_id: str) -> list[str]:
        state, army = self._state, self._state.armies[army_id]
        enemy_ids = state.list_enemies_at(army.player, army.at) if army.at else []
        return [enemy_id for enemy_id in enemy_ids if not state.armies[enemy_id].inside]

    def _list_meeting_forces(self, places: Collection[str | None]) -> list[str]:
        """Return the ids of the field forces in `places` that share their place with an enemy field force."""
        return [
            army_id
            for army_id, army in self._state.armies.items()
            if army.at and army.at in places and not army.inside and self._list_field_enemies(army_id)
        ]

    def _resolve_meetings(self, moved_ids: Collection[str]) -> None:
        """Resolve the meetings in the places that `moved_ids` have entered: roll for evasions, destroy the scouts that
        are caught, record the sightings, and end the march of every force that remains with an enemy. Emit the events,
        and raise `TurnSuspendedError` if a roll is pending.
        """
        state = self._state
        places = {state.armies[army_id].at for army_id in moved_ids}
        if evaded_ids := self._attempt_evasions(self._list_meeting_forces(places)):
            places |= {state.armies[army_id].at for army_id in evaded_ids}
            self._recorder.observe_places(places)
        caught_ids = [*filter(self._is_caught_scout, self._list_meeting_forces(places))]
        for army_id in caught_ids:
            destroy_army(self._turn, army_id, "movement", "caught")
            self._marches.pop(army_id, None)
        if caught_ids:
            self._recorder.observe_places(places)
        besieger_ids = [
            army_id
            for army_id in moved_ids
            if (army := state.armies[army_id]).at and state.list_enemies_at(army.player, army.at)
        ]
        for army_id in (*self._list_meeting_forces(places), *besieger_ids):
            self._committed_ids.add(army_id)
            if army_id in self._marches:
                self._marches[army_id].outcome = "engaged"

    def _is_caught_scout(self, army_id: str) -> bool:
        """Return whether the army `army_id` is a scout whose place has an enemy force other than scouts, and no such
        friendly force.
        """
        state, army = self._state, self._state.armies[army_id]
        players = [
            state.armies[other_id].player
            for other_id in list_field_armies(state, army.at or "")
            if not is_scout(state, other_id)
        ]
        return any(state.is_hostile(army.player, player) for player in players) and not any(
            state.is_allied(army.player, player) for player in players
        )

    def _attempt_evasions(self, army_ids: Iterable[str]) -> list[str]:
        """Roll for each evading force in `army_ids` that has not yet tried in this turn and can move to a refuge, move
        those that succeed, and return their ids. No roll is needed unless an enemy in its place attacks. Raise
        `TurnSuspendedError` if a roll is pending.
        """
        state, pending_rolls, refuges = self._state, {}, {}
        for army_id in army_ids:
            if get_stance(state, army_id) != "evade" or army_id in self._committed_ids:
                continue
            self._committed_ids.add(army_id)
            pace, place = compute_pace(state, army_id), state.armies[army_id].at or ""
            if not (self._can_move(army_id, pace) and (refuge := self._find_evasion_place(army_id))):
                continue
            attacker_rates = [
                compute_pace(state, enemy_id).rate
                for enemy_id in self._list_field_enemies(army_id)
                if get_stance(state, enemy_id) == "attack"
            ]
            chance = _EVASION_CHANCES[max(-1, min(1, pace.rate - max(attacker_rates)))] if attacker_rates else ALWAYS
            text = f"Whether {state.format_army_title(army_id)} evades at {state.place_name(place)}"
            refuges[army_id] = refuge
            pending_rolls[army_id] = roll_chance(self._turn, f"evade/{place}/{army_id}", text, chance)
        evaded_ids = [army_id for army_id, result in self._turn.need_all(pending_rolls).items() if result.made]
        for army_id in evaded_ids:
            self._move_to_refuge(army_id, refuges[army_id])
        return evaded_ids

    def _find_evasion_place(self, army_id: str) -> str | None:
        """Return the adjacent place to which the army `army_id` would evade, or None if there is none.

        The place has no enemy in sight, has stacking capacity, has no holder at peace with the player, and is not where
        an enemy has come from. The preference is for the army's next place, its previous place, a friendly place, and
        then the nearest to its capital.
        """
        state, army, march = self._state, self._state.armies[army_id], self._marches.get(army_id)
        place, next_places = army.at or "", march.route[1:2] if march else ()
        closed_places = {
            *self._find_seen_enemy_places(army_id),
            *(state.armies[enemy_id].came_from for enemy_id in self._list_field_enemies(army_id)),
        }
        return min(
            (
                neighbour
                for neighbour in state.world.neighbours[place]
                if neighbour not in closed_places
                and not war.find_holder_at_peace(state, army.player, neighbour)
                and state.has_stacking_capacity(army.player, neighbour)
            ),
            key=lambda neighbour: (
                neighbour not in next_places,
                neighbour != army.came_from,
                not state.is_friendly(army.player, neighbour),
                state.world.get_distance(state.capitals.get(army.player, place), neighbour),
            ),
            default=None,
        )

    def _move_to_refuge(self, army_id: str, refuge: str) -> None:
        """Move the army `army_id` to `refuge`, mark it as retreated so that it cannot capture that place, and end its
        march for this turn. Adjust its remaining route to start from `refuge`.
        """
        state, army = self._state, self._state.armies[army_id]
        place = army.at or ""
        march = self._marches.setdefault(army_id, _March(compute_pace(state, army_id), (place,), (place,)))
        if len(march.route) == 1:
            march.route = (refuge,)
        else:
            march.route = march.route[1:] if march.route[1] == refuge else (refuge, *march.route)
        army.at, army.came_from, army.attacking, march.outcome = refuge, None, False, "evaded"
        state.retreated.add(army_id)

    def _has_halting_contact(self, army_id: str) -> bool:
        state, place = self._state, self._state.armies[army_id].at or ""
        return get_stance(state, army_id) == "halt" and not self._find_seen_enemy_places(army_id).isdisjoint(
            (place, *state.world.neighbours[place])
        )

    def _halt_new_contacts(self) -> None:
        for army_id, march in self._marches.items():
            if not march.outcome:
                was_in_contact, march.is_in_contact = march.is_in_contact, self._has_halting_contact(army_id)
                march.outcome = "halted" if march.is_in_contact and not was_in_contact else None

    def _finish_marches(self) -> None:
        """Enforce the stacking limit, emit each surviving force's events, and store its remaining route."""
        turn, state = self._turn, self._state
        marches = {
            army_id: self._marches[army_id]
            for army_id, army in state.armies.items()
            if army.at and army_id in self._marches
        }
        limited_routes = {
            army_id: march.travelled_route
            for army_id, march in marches.items()
            if len(march.travelled_route) > 1 and march.outcome != "evaded" and army_id not in state.detachments
        }
        crowded_ids = limited_routes.keys() - marching.enforce_stacking_limit(
            turn, dict(limited_routes), state.detachments
        )
        if crowded_ids:
            self._recorder.observe_places(state.world.places)
        for army_id, march in marches.items():
            army, old_route = state.armies[army_id], state.routes.pop(army_id, None)
            if army_id in crowded_ids and old_route:
                march.route, march.outcome = old_route.places, "blocked"
            elif len(march.travelled_route) > 1:
                marching.emit_marched(turn, army_id, march.travelled_route)
            if has_route := len(march.route) > 1:
                progress = 0 if march.outcome else TURN_TICKS - march.departure_tick
                state.routes[army_id] = StandingRoute(march.route, progress)
            turn.emit(
                MarchEnded(
                    player=army.player,
                    army=army_id,
                    at=army.at or "",
                    outcome=march.outcome or "marching",
                    destination=march.route[-1] if has_route else None,
                )
            )
