"""Detachments and scouts: their selection from an army, their creation, and their merging back into it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import capitalize_first_letter, format_count, slugify
from engine.rulesets.club.blocks.regrouping import merge_armies, split_army
from engine.rulesets.club.hidden.force_events import Detached
from engine.rulesets.club.hidden.force_models import Detachment, ForceOrder
from engine.rulesets.club.hidden.forces import get_headquarters
from engine.rulesets.club.hidden.routes import compute_pace, compute_troop_pace
from engine.rulesets.club.rosters.units import list_units, resolve_unit_id
from engine.rulesets.club.state import State, Turn
from engine.toolkit.position import UNTYPED_TROOPS, Army, format_ordinal
from engine.toolkit.troops import Troops, find_troop_type, require_troops, resolve_tally, select_troops_at_most


class DetachmentContents(NamedTuple):
    troops: Troops
    unit_ids: list[str]


def count_free_detachment_slots(state: State, player: str) -> int:
    """Return the number of further detachments, including scouts, that `player` may create in `state`."""
    assert state.house.hidden
    detached_count = sum(army_id in state.detachments for army_id in state.armies_of(player))
    return max(0, state.house.hidden.detachments - detached_count)


def format_detachment_limit(state: State) -> str:
    assert state.house.hidden
    return f"You may have only {format_count(state.house.hidden.detachments, 'detachment')} at once, counting scouts."


def list_detachable_units(state: State, army_id: str) -> list[str]:
    """Return the ids of the active units in `state` that belong to the player of the army `army_id`, and are with that
    army or with none.
    """
    unit_ids = list_units(state, state.armies[army_id].player)
    return [unit_id for unit_id in unit_ids if state.units[unit_id].army in (None, army_id)]


def select_detachment_contents(state: State, order: ForceOrder) -> DetachmentContents:
    """Return the troops and units that the `detach` or `scout` `order` takes from its army in `state`.

    Raise `IllegalAnswerError` if `order` selects nothing, if the army is besieged or immobile, lacks them or would have
    no troops left, or if its player is at the limit of detachments.
    """
    army, title = state.armies[order.army], state.format_army_title(order.army)
    if army.inside or not compute_pace(state, order.army).rate:
        raise IllegalAnswerError(f"{title} cannot move, so nothing can leave it.")
    if not count_free_detachment_slots(state, army.player):
        raise IllegalAnswerError(format_detachment_limit(state))
    available_ids = list_detachable_units(state, order.army) if order.units else []
    unit_ids = list(dict.fromkeys(resolve_unit_id(state, reference, available_ids) for reference in order.units))
    if not army.full:
        if order.troops or not (unit_ids or order.action == "scout"):
            raise IllegalAnswerError(f"{title} has no troops to count. It can send only scouts, or named `units`.")
        return DetachmentContents({}, unit_ids)
    if order.action == "scout":
        troops = {_find_fastest_troop_type(state, order.army): 1}
    elif order.troops:
        troops = _resolve_troops(state, order.army, order.troops)
    else:
        troops = _select_unit_troops(state, army, unit_ids)
    if not troops:
        raise IllegalAnswerError("Say what is detached, with `troops` or `units`.")
    if not Counter(army.troops) - Counter(troops):
        raise IllegalAnswerError(f"That would leave nothing of {title}. Move all of it instead.")
    return DetachmentContents(troops, unit_ids)


def _find_fastest_troop_type(state: State, army_id: str) -> str:
    """Return the fastest troop type of the army `army_id` in `state`, preferring mounted troops and then the least
    valued.
    """
    return max(
        reversed(state.armies[army_id].troops),
        key=lambda troop_type: (compute_troop_pace(state, army_id, [troop_type]).rate, state.is_mounted(troop_type)),
    )


def _resolve_troops(state: State, army_id: str, tally: str) -> Troops:
    """Return the troops of the army `army_id` in `state` that `tally` describes. A type with no count means all of that
    type, and a bare number means at most that much strength, least valued first. Raise `IllegalAnswerError` if the army
    lacks the troops of a named type.
    """
    army, troops = state.armies[army_id], Counter[str]()
    for entry in filter(None, map(str.strip, tally.split(","))):
        entry_troops = resolve_tally(state, entry)
        if strength := entry_troops.get(UNTYPED_TROOPS):
            troops.update(_select_troops_by_strength(state, army.troops, strength))
        else:
            has_count = entry.split()[0].rstrip("x×").isdecimal()
            troops.update(
                {kind: size if has_count else army.troops.get(kind, 1) for kind, size in entry_troops.items()}
            )
    if troops.keys() <= {UNTYPED_TROOPS}:
        return dict(troops)
    return require_troops(state, troops, army.troops, state.format_army_title(army_id))


def _select_troops_by_strength(state: State, troops: Mapping[str, int], strength: int) -> Troops:
    return select_troops_at_most(strength, dict(reversed([*troops.items()])), state.get_troop_strength)


def _select_unit_troops(state: State, army: Army, unit_ids: Sequence[str]) -> Troops:
    """Return one element of `army` for each of `unit_ids`, until it has no more: of the unit's type in `state` if any
    remains, and otherwise of the least valued type.
    """
    troops = Counter[str]()
    for unit_id in unit_ids:
        if remaining_types := [*(Counter(army.troops) - troops)]:
            troops[find_troop_type(state.units[unit_id].type, remaining_types) or remaining_types[-1]] += 1
    return dict(troops)


def create_detachment(turn: Turn, order: ForceOrder) -> str:
    """Split a detachment from the army of the `detach` or `scout` `order`, emit `Detached` in `turn`, and return its
    id. A scout evades, and any other detachment inherits the army's ordered stance. If the army has no troops, post a
    strength of 1 to the ledger.

    Raise `IllegalAnswerError`, changing nothing, if `select_detachment_contents` does.
    """
    state, army, is_scout = turn.position, turn.position.armies[order.army], order.action == "scout"
    contents, source = select_detachment_contents(state, order), state.detachments.get(order.army)
    new_id, name = _choose_id_and_name(state, army.player, "Scouts" if is_scout else _format_base_name(state, contents))
    name = name.replace("Scouts", "Scout party") if is_scout else name  # The reports need a singular subject.
    state.detachments[new_id] = Detachment(
        name=name, parent=source.parent if source else order.army, troop_order=tuple(army.full), is_scout=is_scout
    )
    split_army(state, order.army, new_id, contents.troops, contents.unit_ids)
    if stance := "evade" if is_scout else state.stances.get(order.army):
        state.stances[new_id] = stance
    turn.emit(
        Detached(
            player=army.player,
            army=order.army,
            new_army=new_id,
            at=army.at or "",
            troops=contents.troops,
            is_scout=is_scout,
        )
    )
    turn.post(
        "strength", army.player, int(not army.full), "regroup", "raised", army.at
    )  # An army without troops has a strength of 1.
    return new_id


def _format_base_name(state: State, contents: DetachmentContents) -> str:
    if len(contents.unit_ids) == 1:
        return state.units[contents.unit_ids[0]].name.removeprefix("The ")
    if len(contents.troops) == 1 and UNTYPED_TROOPS not in contents.troops:
        return capitalize_first_letter(*state.map_troop_names(contents.troops))
    return "Detachment"


def _choose_id_and_name(state: State, player: str, base_name: str) -> tuple[str, str]:
    """Return an id and a name for a new detachment of `player` in `state`: `base_name`, with an ordinal if another of
    their forces has that name. The id of a detachment that has rejoined or been destroyed is reused.
    """
    own_ids = [army_id for army_id, army in state.armies.items() if army.player == player]
    free_ids = {army_id for army_id in own_ids if army_id in state.detachments and army_id in state.merged_armies}
    used_slugs = {slugify(state.get_army_name(army_id)) for army_id in own_ids if army_id not in free_ids}
    names = (f"{format_ordinal(number)} {base_name}" if number > 1 else base_name for number in count(1))
    return next(
        (army_id, name)
        for name in names
        if slugify(name) not in used_slugs
        and ((army_id := f"{player}-{slugify(name) or 'detachment'}") in free_ids or army_id not in state.armies)
    )


def can_join_army(state: State, detachment_id: str, army_id: str) -> bool:
    """Return whether the detachment `detachment_id` may merge into the army `army_id` in `state`: one that is on the
    map, is not a detachment, has troops if and only if the detachment does, and would not exceed its maximum strength.
    """
    army, max_strength = state.armies[army_id], state.get_max_strength(army_id)
    return (
        army.at is not None
        and army_id not in state.detachments
        and bool(army.full) == bool(state.armies[detachment_id].full)
        and not (army.full and max_strength and state.strength(army_id, detachment_id) > max_strength)
    )


def find_army_to_rejoin(state: State, detachment_id: str) -> str | None:
    """Return the id of the army that the detachment `detachment_id` would rejoin in `state`: its parent, or else its
    player's headquarters. Return None if it can join neither.
    """
    candidate_ids = state.detachments[detachment_id].parent, get_headquarters(state, state.armies[detachment_id].player)
    return next(
        (army_id for army_id in candidate_ids if army_id and can_join_army(state, detachment_id, army_id)), None
    )


def merge_returned_detachments(turn: Turn) -> None:
    """Merge each rejoining detachment that is with the army that it would rejoin into that army, and emit
    `ArmiesMerged` in `turn`. If the detachment has no troops, deduct a strength of 1 in the ledger.
    """
    state = turn.position
    for army_id, detachment in state.detachments.items():
        army = state.armies[army_id]
        if not (detachment.is_rejoining and army.at and (parent_id := find_army_to_rejoin(state, army_id))):
            continue
        if (army.at, army.inside) == ((parent := state.armies[parent_id]).at, parent.inside):
            merge_armies(turn, army_id, parent_id)
            _restore_troop_order(parent, detachment.troop_order)
            turn.post("strength", army.player, -int(not army.full), "regroup", "disbanded", army.at)


def release_lost_detachments(state: State) -> None:
    """Transfer the full size and the units of each destroyed detachment in `state` to its parent, which can then
    recruit the troops again. If the parent has been merged, the units belong to no army. The detachment is marked as
    merged, so that it is never raised.
    """
    for army_id, detachment in state.detachments.items():
        army, parent = state.armies[army_id], state.armies[detachment.parent]
        if army.at or army_id in state.merged_armies:
            continue
        parent_id = None if detachment.parent in state.merged_armies else detachment.parent
        if parent_id and parent.full:
            parent.full = dict(Counter(parent.full) + Counter(army.full))
            _restore_troop_order(parent, detachment.troop_order)
        for unit in state.units.values():
            unit.army = parent_id if unit.army == army_id else unit.army
        state.armies[army_id] = Army(army.player, None)
        state.merged_armies.add(army_id)
        state.army_kinds.pop(army_id, None)


def _restore_troop_order(army: Army, troop_order: Sequence[str]) -> None:
    """Sort the troops of `army` in place by `troop_order`, which determines the order of losses and recruits."""
    army.troops = {kind: army.troops[kind] for kind in (*troop_order, *army.troops) if kind in army.troops}
    army.full = {kind: army.full[kind] for kind in (*troop_order, *army.full) if kind in army.full}
