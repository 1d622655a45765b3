"""Changes that the umpire can make directly, in a ruling or when reporting what happened in a turn."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from engine.kernel.problems import IllegalAnswerError, KeyPath
from engine.kernel.text import (
    capitalize_first_letter,
    format_possessive,
    format_suggestion,
    join_with_conjunction,
    quote_value,
    slugify,
)
from engine.rulesets.club.armies import get_default_troops
from engine.rulesets.club.blocks.downfall import eliminate_player, free_vassal, make_vassal
from engine.rulesets.club.blocks.regrouping import set_army_kind
from engine.rulesets.club.boons import list_persistent_items
from engine.rulesets.club.change_model import Changes
from engine.rulesets.club.counters import adjust_counter, get_spendable_amount
from engine.rulesets.club.events import (
    Adjusted,
    ChangedSides,
    Equipped,
    Fortified,
    Noted,
    Razed,
    Recovered,
    Remade,
    Treated,
)
from engine.rulesets.club.rosters.units import apply_roster, change_unit
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.events import RULE as TRIGGER_RULE
from engine.rulesets.club.triggers.events import Titled
from engine.toolkit.battles import apply_losses, compute_strength_lost
from engine.toolkit.events import Marched
from engine.toolkit.forces import add_troops, create_army, destroy_army, raise_army, recruits
from engine.toolkit.holding import transfer_place
from engine.toolkit.meetings import Party
from engine.toolkit.position import UNTYPED_TROOPS, Siege
from engine.toolkit.sieges import lift_abandoned_sieges
from engine.toolkit.troops import resolve_tally

NONE, SCORE = "none", "score"


MOVEMENT_KEYS = ("new_armies", "armies")
"""The keys of `Changes` that are applied before a round's battles."""


def apply_changes(
    turn: Turn, changes: Changes, rule: str, keys: Iterable[str] | None = None
) -> list[tuple[KeyPath, str]]:
    """Apply the legal entries of `changes` to `turn`, emitting events under `rule`, and return the key path and error
    message of each illegal one.

    If `keys` is not None, apply only those fields; `note` then also covers `end` and `winners`. Whatever `keys` is,
    players with `out: no` are reinstated first, and abandoned sieges are lifted last.
    """
    state, errors = turn.position, list[tuple[KeyPath, str]]()
    state.out -= {player for player, is_out in changes.out.items() if not is_out}
    for key in (key for key in _SETTERS if keys is None or key in keys):
        for entry_id, value in getattr(changes, key).items():
            try:
                _SETTERS[key](turn, entry_id, value, rule)
            except IllegalAnswerError as error:
                errors.append(((key, entry_id), str(error)))
    if keys is None or "note" in keys:
        turn.events += [Noted(text=changes.note.strip(), source=rule)] if changes.note.strip() else []
        state.ended = tuple(changes.winners) if changes.end or changes.winners else state.ended
    lift_abandoned_sieges(turn, "ruling")
    return errors


def _get_cause(rule: str) -> str:
    return "trigger" if rule == TRIGGER_RULE else "umpire"


def _require_active_side(state: State, side: str) -> None:
    """Raise `IllegalAnswerError` if `side` is a player who is eliminated in `state` or has not joined. A team is always
    active.
    """
    if side not in state.campaign.teams and side not in state.survivors:
        reason = "is out. Bring them back with `out`" if side in state.out else "has not joined yet"
        raise IllegalAnswerError(f"{state.called(side)} {reason}.")


def _resolve_army_id(state: State, army_reference: str, *, require_on_map: bool = True) -> str:
    """Return the id of the army in `state` that `army_reference` names. A player's id identifies their only army.

    Raise `IllegalAnswerError` if there is no such army, or if `require_on_map` is true and it is off the map or is a
    banner, which has no strength.
    """
    army_reference = state.campaign.qualify_army_id(army_reference)
    player_army_ids = [army_id for army_id, army in state.armies.items() if army.player == army_reference]
    army_id = player_army_ids[0] if army_reference not in state.armies and len(player_army_ids) == 1 else army_reference
    if army_id not in state.armies:
        hint = (
            format_suggestion(army_reference, state.armies)
            or f" They are {join_with_conjunction(state.armies) or 'none'}."
        )
        raise IllegalAnswerError(f"There is no {state.words.army} called {quote_value(army_reference)}.{hint}")
    if require_on_map and not state.armies[army_id].at:
        raise IllegalAnswerError(
            f"{state.format_army_title(army_id)} is not on the map. Put it somewhere under `armies`."
        )
    if require_on_map and not state.armies[army_id].full:
        raise IllegalAnswerError(f"{state.format_army_title(army_id)} has no strength to change.")
    return army_id


def _raise_new_army(turn: Turn, player: str, place: str, rule: str) -> None:
    _require_active_side(turn.position, player)
    troops = get_default_troops(turn.position, player)
    raise_army(turn, create_army(turn.position, player, troops), place, troops, rule)


def _move_army(turn: Turn, army_reference: str, place: str, rule: str) -> None:
    state = turn.position
    army = state.armies[army_id := _resolve_army_id(state, army_reference, require_on_map=False)]
    if place == NONE:
        destroy_army(turn, army_id, rule, _get_cause(rule))
    elif error := state.names.validate_reference(place, "place"):
        raise IllegalAnswerError(error)
    elif army_id in state.merged_armies:
        raise IllegalAnswerError(f"{state.format_army_title(army_id)} has merged into another. Use `new_armies`.")
    elif not army.at:
        _require_active_side(state, army.player)
        raise_army(turn, army_id, place, army.full, rule, again=True)
    elif army.at != place:
        is_by_sea = state.world.is_sea_link(army.at, place)
        turn.emit(Marched(rule=rule, army=army_id, player=army.player, route=(army.at, place), by_sea=is_by_sea))
        army.at, army.inside = place, False


def _reinforce_army(turn: Turn, army_reference: str, tally: str, rule: str) -> None:
    state = turn.position
    army_id, troops = _resolve_army_id(state, army_reference), resolve_tally(state, tally)
    if UNTYPED_TROOPS in state.armies[army_id].full and UNTYPED_TROOPS not in troops and troops:
        raise IllegalAnswerError(f"Write only a number: {state.format_army_title(army_id)} has no types of troops.")
    if UNTYPED_TROOPS in troops and UNTYPED_TROOPS not in state.armies[army_id].full:
        requested_strength, troops = troops[UNTYPED_TROOPS], recruits(state, army_id, troops[UNTYPED_TROOPS])
        if requested_strength > (
            missing_strength := state.sum_troop_strength(state.armies[army_id].full) - state.strength(army_id)
        ):
            army_title = state.format_army_title(army_id)
            raise IllegalAnswerError(
                f"{army_title} lacks only {max(0, missing_strength)}. To give it more, name the troops."
            )
    add_troops(turn, army_id, troops, rule, _get_cause(rule))


def _apply_army_losses(turn: Turn, army_reference: str, tally: str, rule: str) -> None:
    army_id = _resolve_army_id(turn.position, army_reference)
    compute_strength_lost(turn.position, Party(turn.position.armies[army_id].player, (army_id,)), tally)
    apply_losses(turn, [army_id], tally, rule, _get_cause(rule))


def _set_holder(turn: Turn, place: str, holder: str, rule: str) -> None:
    state = turn.position
    if holder in state.campaign.teams and not state.campaign.team_land:
        raise IllegalAnswerError(f"Land is each player's own here. Name one of {state.called(holder)}.")
    if holder != NONE:
        _require_active_side(state, holder)
    if state.holders.get(place, NONE) != state.get_owner(holder):
        transfer_place(turn, place, None if holder == NONE else holder, rule)


def _adjust_counters(turn: Turn, player: str, amounts: Mapping[str, int], rule: str, sign: int = 1) -> None:
    state = turn.position
    if player not in state.prestige:
        _require_active_side(state, player)
    for counter, amount in ((counter, sign * amount) for counter, amount in amounts.items()):
        if counter == SCORE:
            turn.emit(Adjusted(rule=rule, player=player, counter=counter, amount=amount))
            turn.award(player, amount, rule, _get_cause(rule))
        elif counter not in state.house.counters:
            choices = join_with_conjunction([*state.house.counters, SCORE], "or")
            raise IllegalAnswerError(f"There is no counter {quote_value(counter)}. Write {choices}.")
        elif -amount > get_spendable_amount(state, player, counter):
            balance = state.get_balance(player, counter)
            balance_text = f"{state.format_clause(player, 'has')} {balance} {state.get_counter_name(counter)}"
            raise IllegalAnswerError(
                f"{balance_text}, and cannot lose {-amount}. To allow debt, give the counter a lower `least`."
            )
        else:
            turn.emit(
                Adjusted(
                    rule=rule,
                    player=player,
                    counter=counter,
                    amount=adjust_counter(turn, player, counter, amount, rule, _get_cause(rule)),
                )
            )


def _set_place_kind(turn: Turn, place: str, kind: str, rule: str) -> None:
    if kind not in (kinds := turn.position.house.kinds):
        raise IllegalAnswerError(f"There is no kind {quote_value(kind)} under `kinds`.{format_suggestion(kind, kinds)}")
    turn.position.kinds[place] = kind
    turn.emit(Remade(rule=rule, place=place, new_kind=kind))


def _set_fort_level(turn: Turn, place: str, level: int, rule: str) -> None:
    turn.position.forts[place] = level
    turn.emit(Fortified(rule=rule, player=None, place=place, level=level))


def _set_razed(turn: Turn, place: str, is_razed: bool, rule: str) -> None:
    state = turn.position
    if is_razed and place not in state.razed:
        state.razed[place] = turn.number
        turn.emit(Razed(rule=rule, player=None, place=place))
    elif not is_razed and place in state.razed:
        del state.razed[place]
        turn.emit(Recovered(rule=rule, place=place))


def _set_capital(turn: Turn, player: str, place: str, rule: str) -> None:
    if not turn.position.owns(player, place):
        raise IllegalAnswerError(
            f"{turn.position.place_name(place)} is not {format_possessive(turn.position.called(player), "'")}. "
            "Give it under `owners`."
        )
    turn.position.capitals[player] = place


def _set_relations(turn: Turn, player: str, relations: Mapping[str, str], rule: str) -> None:
    state = turn.position
    for other_player, relation in relations.items():
        if state.get_faction(player) == state.get_faction(other_player):
            raise IllegalAnswerError(f"{state.called(player)} and {state.called(other_player)} are one side.")
        if relation == "peace" and not state.house.war:
            raise IllegalAnswerError("All who are not allies are at war in this campaign. Write `war` or `alliance`.")
        pair_keys = {state.build_pair_key(player, other_player)}
        state.wars = state.wars | pair_keys if relation == "war" and state.house.war else state.wars - pair_keys
        state.alliances = state.alliances | pair_keys if relation == "alliance" else state.alliances - pair_keys
        turn.emit(Treated(rule=rule, player=player, other=other_player, what=relation))


def _set_overlord(turn: Turn, player: str, overlord: str, rule: str) -> None:
    state = turn.position
    _require_active_side(state, player)
    if overlord == NONE:
        if player in state.overlords:
            free_vassal(turn, player, "ruling")
    elif overlord == player or overlord in state.overlords or overlord not in state.survivors:
        subject = capitalize_first_letter(state.words.overlord.with_article)
        raise IllegalAnswerError(f"{subject} is another player who is in the campaign, and is free.")
    else:
        make_vassal(turn, player, overlord, "ruling")


def _set_eliminated(turn: Turn, player: str, is_out: bool, rule: str) -> None:
    if is_out and player in turn.position.survivors:
        eliminate_player(turn, player)


def can_change_team(state: State, player: str) -> bool:
    """Return whether the team of `player` has another member who is not eliminated in `state`."""
    return bool({*state.list_members(state.get_faction(player))} - {player} - state.out)


def _set_team(turn: Turn, player: str, team: str, rule: str) -> None:
    state = turn.position
    _require_active_side(state, player)
    if team not in state.campaign.teams:
        choices = join_with_conjunction(state.campaign.teams) or "none"
        raise IllegalAnswerError(f"There is no team called {quote_value(team)}. The teams are {choices}.")
    if state.get_faction(player) != team:
        if not can_change_team(state, player):
            raise IllegalAnswerError(
                f"{state.format_clause(player, 'is')} the last of their side, so they cannot leave it."
            )
        state.changed_sides[player] = team
        turn.emit(ChangedSides(rule=rule, player=player, team=team))


def _set_item_counts(turn: Turn, player: str, items: Mapping[str, int], rule: str) -> None:
    state = turn.position
    _require_active_side(state, player)
    for item, item_count in items.items():
        if item not in (persistent_items := list_persistent_items(state)):
            choices = join_with_conjunction(persistent_items) or "none"
            raise IllegalAnswerError(f"{quote_value(item)} is not an item that a player keeps. Those are {choices}.")
        player_boons = state.boons.get(player, {}) | {f"shop/{item}": item_count}
        state.boons[player] = {key: quantity for key, quantity in player_boons.items() if quantity}
        turn.emit(Equipped(rule=rule, player=player, item=item, times=item_count))


def _set_siege_duration(turn: Turn, place: str, turn_count: int, rule: str) -> None:
    state = turn.position
    if place not in state.sieges:
        raise IllegalAnswerError(f"{state.place_name(place)} is not under {state.words.siege}.")
    state.sieges[place] = Siege(state.sieges[place].by, turn_count)


def _set_title_holder(turn: Turn, title: str, player: str, rule: str) -> None:
    state = turn.position
    if player != NONE and player not in state.survivors:
        raise IllegalAnswerError("A title is held by a player who is in the campaign, or by `none`.")
    previous_holder, holder = state.titles.pop(slugify(title), None), None if player == NONE else player
    state.titles |= {slugify(title): holder} if holder else {}
    if holder != previous_holder:
        turn.emit(Titled(rule=rule, title=slugify(title), player=holder, other=previous_holder))


_SETTERS: dict[str, Callable[[Turn, str, Any, str], None]] = {
    "sieges": _set_siege_duration,
    "new_armies": _raise_new_army,
    "armies": _move_army,
    "reinforce": _reinforce_army,
    "losses": _apply_army_losses,
    "owners": _set_holder,
    "gain": _adjust_counters,
    "lose": lambda turn, player, amounts, rule: _adjust_counters(turn, player, amounts, rule, -1),
    "kinds": _set_place_kind,
    "forts": _set_fort_level,
    "razed": _set_razed,
    "capitals": _set_capital,
    "relations": _set_relations,
    "overlords": _set_overlord,
    "teams": _set_team,
    "items": _set_item_counts,
    "titles": _set_title_holder,
    "army_kinds": lambda turn, army, kind, rule: set_army_kind(turn, _resolve_army_id(turn.position, army), kind, rule),
    "rosters": apply_roster,
    "units": change_unit,
    "out": _set_eliminated,
}
