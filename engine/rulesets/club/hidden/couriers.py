"""Couriers: the sending, movement, capture and delivery of letters and subordinates' reports.

Couriers move before any force marches. A courier first moves in the turn after the one in which it is sent.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.rulesets.club.counts import list_side_players
from engine.rulesets.club.hidden.courier_events import DispatchCaptured, DispatchDelivered, DispatchSent
from engine.rulesets.club.hidden.courier_models import Courier, Dispatch, ReceivedDispatch
from engine.rulesets.club.hidden.forces import get_headquarters
from engine.rulesets.club.hidden.models import Knowledge, Sighting
from engine.rulesets.club.hidden.sight import add_place_reports, add_sightings, list_position_reports
from engine.rulesets.club.order_models import Letter
from engine.rulesets.club.state import State, Turn
from engine.toolkit.dice import ChanceResult, roll_chance


def find_headquarters_place(state: State, player: str) -> str | None:
    """Return the place of the headquarters of `player` in `state`, or their home if they have no army on the map, or
    None if they have neither.
    """
    army_id = get_headquarters(state, player)
    return state.armies[army_id].at if army_id else state.home(player)


def send_letter(turn: Turn, sender: str, letter: Letter) -> None:
    """Add a courier with `letter` at the headquarters of `sender` in `turn`, and emit `DispatchSent`. Do nothing if
    `find_headquarters_place` returns None for them.

    With `friends: by-courier`, a letter to an ally also carries what `sender` knew, at the start of the turn, of the
    forces and places of their common allies.
    """
    state = turn.position
    assert state.house.hidden
    if not (origin := find_headquarters_place(state, sender)):
        return
    dispatch = Dispatch(
        kind="letter", sender=sender, addressee=letter.to, origin=origin, turn=turn.number, text=letter.text
    )
    courier = Courier(dispatch=dispatch, at=origin)
    if state.house.hidden.friends == "by-courier" and state.is_allied(sender, letter.to):
        loaded_courier = _attach_knowledge(turn.before, courier, turn.number - 1)
        friends = {
            side
            for side in (*state.players, *state.campaign.teams)
            if state.is_allied(sender, side) and state.is_allied(letter.to, side)
        }
        courier = replace(
            courier,
            sightings=tuple(sighting for sighting in loaded_courier.sightings if sighting.player in friends),
            places={place: report for place, report in loaded_courier.places.items() if report.holder in friends},
        )
    state.couriers.append(courier)
    turn.emit(DispatchSent(player=sender, dispatch=dispatch, only_for=(sender,)))


def forward_reports(turn: Turn) -> None:
    """Send all that each subordinate knows at the end of `turn` to their `commander`, while the two are allied.

    With couriers, this adds a courier for each report. Otherwise it updates the commanders' knowledge at once, from the
    lowest rank upwards. Do nothing unless the campaign is double-blind.
    """
    state = turn.position
    if not (hidden := state.house.hidden):
        return

    def count_superiors(player: str) -> int:
        return 1 + count_superiors(hidden.commander[player]) if player in hidden.commander else 0

    survivors = state.survivors
    for sender in sorted(survivors, key=count_superiors, reverse=True):
        commander, origin = hidden.commander.get(sender), find_headquarters_place(state, sender)
        if commander and origin and commander in survivors and state.is_allied(sender, commander):
            dispatch = Dispatch(kind="report", sender=sender, addressee=commander, origin=origin, turn=turn.number)
            courier = _attach_knowledge(state, Courier(dispatch=dispatch, at=origin), turn.number)
            if hidden.couriers:
                state.couriers.append(courier)
            else:
                _merge_knowledge(state, courier)


def move_couriers(turn: Turn) -> list[Courier]:
    """Move every courier that was sent before `turn` towards its addressee, and deliver, capture or retain it, emitting
    the events. Return the couriers with orders that have reached their force, oldest first. They are removed from the
    position.

    A letter with no path is retained unless its addressee is eliminated. Any other courier with no path is discarded.
    Raise `TurnSuspendedError` if a capture roll is pending.
    """
    state = turn.position
    assert state.house.hidden
    rules, journeys = state.house.hidden.couriers, []
    new_couriers = [courier for courier in state.couriers if courier.dispatch.turn == turn.number]
    for courier in (courier for courier in state.couriers if courier.dispatch.turn < turn.number):
        destination = _find_destination(state, courier)
        path = _find_path(state, courier.at, destination)[: rules.speed if rules else None]
        rolls = {
            (place, captor): _roll_capture(turn, courier, place, rules.capture)
            for place in path
            if rules and (captor := _find_captor(state, courier.dispatch, place))
        }
        journeys.append((replace(courier, at=path[-1]) if path else courier, destination, path, rolls))
    turn.end_round()
    state.couriers, order_couriers = [], []
    for courier, destination, path, rolls in journeys:
        if capture := next((capture for capture, result in rolls.items() if result and result.made), None):
            _capture_courier(turn, courier, *capture)
        elif courier.at == destination and courier.orders:
            order_couriers.append(courier)
        elif courier.at == destination:
            _deliver_dispatch(turn, courier)
        elif path or (courier.dispatch.kind == "letter" and courier.dispatch.addressee not in state.out):
            state.couriers.append(courier)
    state.couriers += new_couriers
    return order_couriers


def _attach_knowledge(state: State, courier: Courier, turn_number: int) -> Courier:
    """Return a copy of `courier` with all the sightings and place reports of its sender in `state`, and the positions
    of the sender's forces, which are dated `turn_number`.
    """
    sender = courier.dispatch.sender
    knowledge = state.knowledge.get(sender) or Knowledge()
    sightings = (*list_position_reports(state, sender, turn_number), *knowledge.sightings)
    return replace(courier, sightings=sightings, places=dict(knowledge.places))


def _merge_knowledge(state: State, courier: Courier) -> None:
    add_sightings(state, courier.dispatch.addressee, courier.sightings)
    add_place_reports(state, courier.dispatch.addressee, courier.places)


def _find_destination(state: State, courier: Courier) -> str | None:
    """Return the place in `state` of the force or headquarters that `courier` is addressed to, or None if there is none
    or the addressee of a letter or report is eliminated.
    """
    if courier.orders:
        return state.armies[courier.orders[0].army].at
    addressee = courier.dispatch.addressee
    return None if addressee in state.out else find_headquarters_place(state, addressee)


def _find_path(state: State, start: str, destination: str | None) -> Sequence[str]:
    """Return the places of a shortest path in `state` from `start` to `destination`, excluding `start`. The result is
    empty if `destination` is None, unreachable or equal to `start`.
    """
    return state.world.find_shortest_paths(start).get(destination or "", ())[1:]


def _find_captor(state: State, dispatch: Dispatch, place: str) -> str | None:
    """Return the player in `state` who may capture `dispatch` at `place`, or None if there is none.

    That is an enemy of the sender other than the addressee: the first with an army there, or else the holder.
    """
    occupiers = {state.armies[army_id].player for army_id in state.list_armies_at(place)}
    holders = list_side_players(state, state.holders.get(place))
    candidates = [player for player in state.players if player in occupiers] + holders
    return next(
        (
            player
            for player in candidates
            if player != dispatch.addressee and player not in state.out and state.is_hostile(dispatch.sender, player)
        ),
        None,
    )


def _roll_capture(turn: Turn, courier: Courier, place: str, chance: str) -> ChanceResult | None:
    """Request in `turn` the roll of `chance` to capture `courier` at `place`, and return its result, or None while it
    is pending.

    The question key depends on no other player's couriers.
    """
    state, dispatch = turn.position, courier.dispatch
    recipient = courier.orders[0].army if courier.orders else dispatch.addressee
    key = f"courier/{dispatch.sender}/{recipient}/{dispatch.kind}-{dispatch.turn}/{place}"
    text = f"Capture of the {dispatch.kind} from {state.called(dispatch.sender)} at {state.place_name(place)}"
    return roll_chance(turn, key, text, chance)


def _capture_courier(turn: Turn, courier: Courier, place: str, captor: str) -> None:
    """Give `captor` the dispatch of `courier`, which was captured at `place` in `turn`, and emit `DispatchCaptured`.

    A letter or orders are added to the captor's `letters`. A report adds the sightings of the sender's forces to the
    captor's knowledge.
    """
    state, dispatch = turn.position, courier.dispatch
    sightings: tuple[Sighting, ...] = ()
    if dispatch.kind == "report":
        sightings = tuple(sighting for sighting in courier.sightings if sighting.player == dispatch.sender)
        add_sightings(state, captor, sightings)
    else:
        received_dispatch = ReceivedDispatch(dispatch=dispatch, turn=turn.number, captured_at=place)
        state.letters.setdefault(captor, []).append(received_dispatch)
    turn.emit(DispatchCaptured(player=captor, dispatch=dispatch, at=place, sightings=sightings, only_for=(captor,)))


def _deliver_dispatch(turn: Turn, courier: Courier) -> None:
    """Merge the sightings and place reports of `courier` into its addressee's knowledge in `turn`, add any letter to
    their `letters`, and emit `DispatchDelivered`.
    """
    state, dispatch = turn.position, courier.dispatch
    _merge_knowledge(state, courier)
    if dispatch.kind == "letter":
        state.letters.setdefault(dispatch.addressee, []).append(ReceivedDispatch(dispatch=dispatch, turn=turn.number))
    turn.emit(DispatchDelivered(player=dispatch.addressee, dispatch=dispatch, only_for=(dispatch.addressee,)))
