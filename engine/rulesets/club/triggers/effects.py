"""Effects: each action of a trigger is translated to the `Changes` of a ruling, which `umpire_changes` applies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from engine.kernel.text import format_title
from engine.rulesets.club.amount_notation import MAX_AMOUNT
from engine.rulesets.club.amounts import request_amount
from engine.rulesets.club.change_model import Changes
from engine.rulesets.club.counters import get_spendable_amount, resolve_default_counter
from engine.rulesets.club.counts import select_players
from engine.rulesets.club.rosters.counts import is_unit_match
from engine.rulesets.club.rosters.models import UnitChange
from engine.rulesets.club.rosters.units import list_fighting_units, list_units
from engine.rulesets.club.settings.forces import Armies
from engine.rulesets.club.settings.triggers import Effect
from engine.rulesets.club.state import Claim, State, Turn
from engine.rulesets.club.triggers.events import RULE, BoonGranted, TriggerRolled
from engine.rulesets.club.triggers.moments import Moment
from engine.rulesets.club.umpire_changes import NONE, SCORE, apply_changes
from engine.toolkit.dice import request_unique_lot
from engine.toolkit.forces import compute_missing_troops

_MAX_LEVEL = 99
"""The limit on the forts, items, claims or siege turns that an effect can produce."""


@dataclass(frozen=True)
class EffectContext:
    """One application of an effect."""

    turn: Turn
    effect: Effect
    source: str
    """The key of the effect in `ClubHouseRules.iter_effects`."""
    key: str
    """The prefix of the question keys of the effect's rolls and lots."""
    name: str
    """The name of the trigger, for the text of a question."""
    moment: Moment
    target: Moment
    """The moment, narrowed to the affected player, army, unit or place. Amounts are evaluated against it."""

    @property
    def state(self) -> State:
        return self.turn.position

    def roll_amount(self, label: str, amount: int | str) -> int:
        """Return the value of `amount` for `target`. If it has dice, request the roll and emit `TriggerRolled`.

        `label` distinguishes the rolls of one effect. Raise `TurnSuspendedError` if the roll is pending.
        """
        player = self.target.player
        text = f"{self.name}: {format_title(label).lower()}" + (f" for {self.state.called(player)}" if player else "")
        result = self.turn.require_answer(request_amount(self.turn, f"{self.key}/{label}", text, amount, self.target))
        if result.roll:
            self.turn.emit(TriggerRolled(player=player, table=None, roll=result.roll, total=result.value))
        return result.value

    def draw_candidate(self, label: str, candidates: list[str]) -> list[str]:
        """Request a lot under `label`, and return a list of the one of `candidates` that is drawn, or an empty list if
        there are none. Raise `TurnSuspendedError` if the lot is pending.
        """
        lot = request_unique_lot(self.turn, f"{self.key}/{label}", f"{self.name}: which {label}", candidates)
        return list(self.turn.require_answer(lot).order[:1])

    def apply_changes(self, **changes: Any) -> None:
        """Apply `changes` as a ruling does, skipping any entry that is illegal in this position."""
        apply_changes(self.turn, Changes.model_construct(**changes), RULE)

    def find_player(self, role: str) -> str | None:
        return next(iter(select_players(self.state, role, self.moment)), None)

    def find_place(self, selector: str, player: str) -> str | None:
        if selector == "capital":
            return self.state.home(player) or self.state.capitals.get(player)
        return self.moment.place if selector == "here" else selector


type Action = Callable[[EffectContext, str, Any], None]
"""A function of the context, the id of the affected player, army or place, and the value of the effect's field."""


def _add_to_counter(context: EffectContext, player: str, counter: str, change: int) -> int:
    """Add `change` to the `counter` of `player` through `context`, and return `change` after clamping a deduction to
    the spendable balance. A deduction from the score is not clamped.
    """
    if counter != SCORE:
        change = max(change, -get_spendable_amount(context.state, player, counter))
    if change:
        context.apply_changes(gain={player: {counter: change}})
    return change


def _change_counters(sign: int, context: EffectContext, player: str, amounts: Mapping[str, int | str]) -> None:
    for counter, amount in resolve_default_counter(context.state, amounts).items():
        _add_to_counter(context, player, counter, sign * context.roll_amount(counter, amount))


def _take_counters(context: EffectContext, player: str, amounts: Mapping[str, int | str]) -> None:
    if payer := context.find_player("player" if context.effect.who == "opponent" else "opponent"):
        payer_context = replace(context, target=replace(context.target, player=payer, opponent=player))
        for counter, amount in resolve_default_counter(context.state, amounts).items():
            change = _add_to_counter(context, payer, counter, -max(0, payer_context.roll_amount(counter, amount)))
            _add_to_counter(context, player, counter, -change)


def _roll_clamped_sum(
    context: EffectContext, label: str, base_value: int, amount: int | str, maximum: int = _MAX_LEVEL
) -> int:
    """Return `base_value` plus the value of `amount`, clamped between 0 and the greater of `maximum` and `base_value`.

    `amount` is rolled through `context` under `label`.
    """
    return max(0, min(base_value + context.roll_amount(label, amount), max(base_value, maximum)))


def _change_items(context: EffectContext, player: str, amounts: Mapping[str, int | str]) -> None:
    for item, amount in amounts.items():
        item_count = context.state.boons.get(player, {}).get(f"shop/{item}", 0)
        if (new_count := _roll_clamped_sum(context, item, item_count, amount)) != item_count:
            context.apply_changes(items={player: {item: new_count}})


def _add_claims(context: EffectContext, player: str, amount: int | str) -> None:
    opponent = context.find_player("player" if context.effect.who == "opponent" else "opponent")
    context.state.claims.append(Claim(player, _roll_clamped_sum(context, "claims", 0, amount), opponent))


def _add_points(context: EffectContext, player: str, amount: int | str) -> None:
    if points := context.roll_amount("points", amount):
        boons, key = context.state.boons.setdefault(player, {}), f"{context.source}/points"
        boons[key] = max(-MAX_AMOUNT, min(boons.get(key, 0) + points, MAX_AMOUNT))
        context.turn.emit(BoonGranted(player=player, points=points, perk=None))


def _add_perk(context: EffectContext, player: str, perk: str) -> None:
    context.state.boons.setdefault(player, {})[f"{context.source}/perk"] = 1
    context.turn.emit(BoonGranted(player=player, points=0, perk=perk))


def _add_army(context: EffectContext, player: str, selector: str) -> None:
    state, place = context.state, context.find_place(selector, player)
    if place and len(state.list_main_armies(player)) < (state.house.armies or Armies()).most:
        context.apply_changes(new_armies={player: place})


def _set_relation(relation: str, context: EffectContext, player: str, role: str) -> None:
    for other_player in select_players(context.state, role, context.moment):
        context.apply_changes(relations={player: {other_player: relation}})


def _set_overlord(context: EffectContext, player: str, role: str) -> None:
    overlords = context.state.overlords
    overlord = NONE if role == NONE else context.find_player(role)
    if overlord and (overlord := overlords.get(overlord, overlord)) != overlords.get(player):
        context.apply_changes(overlords={player: overlord})


def _set_team(context: EffectContext, player: str, role: str) -> None:
    if member := context.find_player(role):
        context.apply_changes(teams={player: context.state.get_faction(member)})


def _move_army(context: EffectContext, army_id: str, selector: str) -> None:
    if place := context.find_place(selector, context.state.armies[army_id].player):
        context.apply_changes(armies={army_id: place})


def _remove_strength(context: EffectContext, army_id: str, amount: int | str) -> None:
    if context.state.armies[army_id].troops:
        loss = _roll_clamped_sum(context, "losses", 0, amount, context.state.strength(army_id))
        context.apply_changes(losses={army_id: str(loss)})


def _restore_strength(context: EffectContext, army_id: str, amount: int | str) -> None:
    state, army = context.state, context.state.armies[army_id]
    if army.at and compute_missing_troops(state, army_id):
        missing_strength = state.sum_troop_strength(army.full) - state.strength(army_id)
        context.apply_changes(
            reinforce={army_id: str(_roll_clamped_sum(context, "reinforce", 0, amount, missing_strength))}
        )


def _set_holder(context: EffectContext, place: str, role: str) -> None:
    if holder := NONE if role == NONE else context.find_player(role):
        context.apply_changes(owners={place: holder})


def _change_forts(context: EffectContext, place: str, amount: int | str) -> None:
    level, rules = context.state.forts.get(place, 0), context.state.house.fortify
    if (new_level := _roll_clamped_sum(context, "forts", level, amount, rules.most if rules else _MAX_LEVEL)) != level:
        context.apply_changes(forts={place: new_level})


def _change_siege_turns(context: EffectContext, place: str, amount: int | str) -> None:
    if siege := context.state.sieges.get(place):
        context.apply_changes(sieges={place: _roll_clamped_sum(context, "siege-turns", siege.turns, amount)})


def _set_capital(context: EffectContext, place: str, _: bool) -> None:
    if (player := context.target.player) in context.state.prestige:
        context.apply_changes(capitals={player: place})


def _remove_title(context: EffectContext, player: str, title: str) -> None:
    if context.state.get_title_holder(title) == player:
        context.apply_changes(titles={title: NONE})


def _change_unit(key: str, context: EffectContext, unit_id: str, value: Any) -> None:
    """Apply a `UnitChange` whose field `key` is `value` to the unit `unit_id` through `context`, unless the unit is
    inactive.

    For `experience` and `points`, `value` is rolled first.
    """
    if context.state.units[unit_id].is_active:
        value = context.roll_amount(key, value) if key in ("experience", "points") else value
        context.apply_changes(units={unit_id: UnitChange.model_construct(None, **{key: value})})


def _create_passthrough_action(key: str) -> Action:
    """Return an action that passes its value unchanged to the field `key` of `Changes`."""
    return lambda context, target_id, value: context.apply_changes(**{key: {target_id: value}})


ACTIONS: dict[str, tuple[str, Action]] = {
    "note": ("campaign", lambda context, _, text: context.apply_changes(note=text)),
    "score": ("player", lambda context, player, amount: _change_counters(1, context, player, {SCORE: amount})),
    "gain": ("player", partial(_change_counters, 1)),
    "lose": ("player", partial(_change_counters, -1)),
    "take": ("player", _take_counters),
    "items": ("player", _change_items),
    "claims": ("player", _add_claims),
    "title": ("player", lambda context, player, title: context.apply_changes(titles={title: player})),
    "lose_title": ("player", _remove_title),
    "points": ("player", _add_points),
    "perk": ("player", _add_perk),
    "new_army": ("player", _add_army),
    "move_to": ("army", _move_army),
    "losses": ("army", _remove_strength),
    "reinforce": ("army", _restore_strength),
    "troops": ("army", _create_passthrough_action("reinforce")),
    "destroy": ("army", lambda context, army_id, _: context.apply_changes(armies={army_id: NONE})),
    "army_kind": ("army", _create_passthrough_action("army_kinds")),
    "unit_points": ("unit", partial(_change_unit, "points")),
    **{key: ("unit", partial(_change_unit, key)) for key in ("experience", "heal", "wound", "lose_honour", "honour")},
    "dies": ("unit", lambda context, unit_id, _: _change_unit("status", context, unit_id, "dead")),
    "owner": ("place", _set_holder),
    "kind": ("place", _create_passthrough_action("kinds")),
    "forts": ("place", _change_forts),
    "siege_turns": ("place", _change_siege_turns),
    "razed": ("place", _create_passthrough_action("razed")),
    "capital": ("place", _set_capital),
    **{relation: ("player", partial(_set_relation, relation)) for relation in ("war", "peace", "alliance")},
    "overlord": ("player", _set_overlord),
    "team": ("player", _set_team),
    "out": ("player", _create_passthrough_action("out")),
    "wins": (
        "player",
        lambda context, player, _: context.apply_changes(
            winners=[*dict.fromkeys((*(context.state.ended or ()), player))]
        ),
    ),
    "end": ("campaign", lambda context, _, __: context.apply_changes(end=True, winners=context.state.ended or ())),
}
"""The subject and function of each field of `Effect`, except `fails`, `modifier` and `roll_on`, which `firing` handles.
"""


def list_player_targets(context: EffectContext) -> list[Moment]:
    """Return a copy of `context.moment` for each player that the effect's `who` selects. If that is the opponent, the
    two sides are swapped.

    Eliminated players are skipped unless the effect has `out: no`.
    """
    moment, effect = context.moment, context.effect
    opponent = moment.player if effect.who == "opponent" else moment.opponent
    return [
        replace(moment, player=player, opponent=opponent)
        for player in select_players(context.state, effect.who, moment)
        if player not in context.state.out or effect.out is False
    ]


def _select_armies(context: EffectContext, player: str) -> list[str]:
    state, selector = context.state, context.effect.army
    army_ids = sorted(state.armies_of(player), key=state.strength)
    match selector:
        case None:
            involved_ids = [army_id for army_id in context.moment.armies if state.armies[army_id].player == player]
            return involved_ids or (army_ids[:1] if context.effect.reinforce else army_ids[-1:])
        case "all":
            return state.armies_of(player)
        case "weakest" | "strongest":
            return army_ids[:1] if selector == "weakest" else army_ids[-1:]
        case "random":
            return context.draw_candidate(f"{player}/army", state.armies_of(player))
        case "here":
            return [army_id for army_id in army_ids if state.armies[army_id].at == context.moment.place]
    army_id = state.campaign.qualify_army_id(selector)
    return [army_id] if army_id in state.armies else []


def _select_places(context: EffectContext, player: str) -> list[str]:
    state, selector = context.state, context.effect.place
    places = state.list_owned_places(player)
    if selector == "all":
        return places
    if selector == "random":
        return context.draw_candidate(f"{player}/place", [place for place in places if not state.is_capital(place)])
    if selector == "unclaimed":
        unheld_places = [place for place in state.world.places if place not in state.holders]
        adjacent_places = [place for place in unheld_places if {*state.world.neighbours[place]} & {*places}]
        return context.draw_candidate(f"{player}/place", adjacent_places or unheld_places)
    return [place] if (place := context.find_place(selector, player)) else []


def _select_units(context: EffectContext, player: str) -> list[str]:
    state, moment, selector = context.state, context.moment, context.effect.unit
    unit_ids = list_units(state, player)
    if selector is None and moment.unit and state.units[moment.unit].player == player:
        return [moment.unit]
    match selector:
        case None if moment.armies or moment.opponent:
            return list_fighting_units(state, player, moment.armies)
        case None | "all":
            return unit_ids
        case "random":
            return context.draw_candidate(f"{player}/unit", unit_ids)
        case "best":
            return sorted(unit_ids, key=lambda unit_id: -state.units[unit_id].experience)[:1]
        case "characters":
            return [unit_id for unit_id in unit_ids if state.units[unit_id].is_character]
    return [unit_id for unit_id in unit_ids if is_unit_match(state, state.units[unit_id], selector)]


def _map_unit_targets(context: EffectContext) -> dict[str, Moment]:
    return {
        unit_id: replace(target, unit=unit_id)
        for target in list_player_targets(context)
        for unit_id in _select_units(context, target.player or "")
    }


def _map_army_targets(context: EffectContext) -> dict[str, Moment]:
    return {
        army_id: replace(target, armies=(army_id,))
        for target in list_player_targets(context)
        for army_id in _select_armies(context, target.player or "")
    }


def _map_place_targets(context: EffectContext) -> dict[str, Moment]:
    return {
        place: replace(target, place=place)
        for target in list_player_targets(context) or [context.moment]
        for place in _select_places(context, target.player or "")
    }


SUBJECTS: dict[str, Callable[[EffectContext], dict[str, Moment]]] = {
    "campaign": lambda context: {"": context.moment},
    "player": lambda context: {target.player or "": target for target in list_player_targets(context)},
    "army": _map_army_targets,
    "unit": _map_unit_targets,
    "place": _map_place_targets,
}
"""The function for each subject of an action that returns the narrowed moment by affected id."""


def apply_actions(context: EffectContext) -> None:
    """Apply the actions of `context.effect` that are in `ACTIONS` to `context.turn`, and emit their events. All the
    targets are selected first. Raise `TurnSuspendedError` if a roll or lot is pending.
    """
    names = [name for name in context.effect.actions if name in ACTIONS]
    targets = {subject: SUBJECTS[subject](context) for subject in dict.fromkeys(ACTIONS[name][0] for name in names)}
    for name in names:
        subject, action = ACTIONS[name]
        for target_id, target in targets[subject].items():
            key = (
                context.key
                if subject != "unit" and target_id == context.moment.player
                else f"{context.key}/{target_id}"
            )
            action(replace(context, key=key, target=target), target_id, getattr(context.effect, name))
