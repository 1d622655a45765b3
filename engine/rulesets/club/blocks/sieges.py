"""Sieges: the holder of an invaded place gives battle or stands a siege, and a besieged place falls only to a roll."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Menu, Section
from engine.kernel.questions import Decision, create_choice
from engine.kernel.text import capitalize_first_letter
from engine.rulesets.club.amounts import require_amount
from engine.rulesets.club.capture import capture_place, fire_capture_triggers
from engine.rulesets.club.events import Defended, Sallied
from engine.rulesets.club.settings.territory import Sieges
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.rulesets.club.turn_order import validate_player_can_act
from engine.toolkit.dice import ALWAYS, Odds, create_unique_key
from engine.toolkit.marching import march_armies
from engine.toolkit.meetings import list_field_armies
from engine.toolkit.orders import OrderKind
from engine.toolkit.routes import routes
from engine.toolkit.sieges import besiege_places, compute_siege_odds, list_garrison_armies


def is_walled(state: State, place: str) -> bool:
    rules = state.house.sieges
    return rules is not None and (state.get_trait(place, "siege") or rules.needs) != ALWAYS


def get_siege_odds(state: State, place: str) -> Odds:
    """Return the `Odds` of `place` falling to a siege this turn in `state`, including the modifiers from its traits and
    forts.
    """
    rules = state.house.sieges or Sieges()
    return compute_siege_odds(
        state, rules, place, state.get_trait(place, "siege"), rules.per_fort * state.forts.get(place, 0)
    )


def resolve_sieges(turn: Turn, besiegers: Mapping[str, str]) -> None:
    """Start or continue in `turn` the sieges in `besiegers`, which maps places to players, after firing their
    `before-capture` triggers, and capture the places that fall.

    Raise `TurnSuspendedError` if a roll is pending.
    """
    state = turn.position
    attempts = {place: fire_capture_triggers(turn, place, player, "siege") for place, player in besiegers.items()}

    def get_modified_odds(place: str) -> Odds:
        odds, attempt = get_siege_odds(state, place), attempts[place]
        return odds._replace(minimum=odds.highest_total + 1 if attempt.has_failed else odds.minimum - attempt.modifier)

    def roll_besieger_losses(place: str, army_ids: list[str]) -> int:
        moment = Moment(player=besiegers[place], place=place, armies=tuple(army_ids))
        return max(0, require_amount(turn, f"siege-losses/{place}", "The besiegers' losses", rules.loses, moment))

    rules = state.house.sieges or Sieges()
    for place in besiege_places(turn, rules, besiegers, get_modified_odds, roll_besieger_losses):
        capture_place(turn, place, besiegers[place], "siege")


def resolve_defence_choices(turn: Turn) -> None:
    """Ask the holder of each invaded, walled place with an army in or near it whether to give battle or stand a siege.

    Emit `Defended` in `turn` for each answer, and move or withdraw the defending armies accordingly. Raise
    `TurnSuspendedError` if an answer is pending.
    """
    state, pending_choices, invader_strengths = turn.position, {}, {}
    for place in state.holders.keys() & {army.at for army in state.armies.values() if army.attacking}:
        invaders = [
            army_id
            for army_id in list_field_armies(state, place)
            if state.is_target(state.armies[army_id].player, place)
        ]
        if (
            invaders
            and is_walled(state, place)
            and place not in state.sieges
            and not list_garrison_armies(state, place)
        ):
            invader_strengths[place] = state.strength(*invaders)
    defenders: dict[str, dict[str, tuple[str, ...]]] = {}
    for place in (place for place in state.world.places if place in invader_strengths):
        if defender_routes := _find_defender_routes(
            state, place, {army_id for place_routes in defenders.values() for army_id in place_routes}
        ):
            question = _build_defence_decision(turn, place, [*defender_routes], invader_strengths[place])
            defenders[place], pending_choices[place, question.key] = defender_routes, turn.decide(question)
    for (place, key), defence in turn.need_all(pending_choices).items():
        player = state.armies[next(iter(defenders[place]))].player
        turn.emit(Defended(key=key, player=player, place=place, how=defence))
        if defence == "battle":
            march_armies(
                turn,
                state.house.move,
                {army_id: route for army_id, route in defenders[place].items() if len(route) > 1},
            )
        for army_id in defenders[place]:
            state.armies[army_id].inside = defence == "siege" and state.armies[army_id].at == place
            state.armies[army_id].attacking = False


def _find_defender_routes(state: State, place: str, committed_ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Return the route to `place` of each defending army in `state`, by id, or `{}` if there is none.

    The defenders are the holder's armies at `place`, or else the strongest army that can reach it and is neither
    engaged, busy nor in `committed_ids`.
    """
    holder_army_ids = [army_id for army_id, army in state.armies.items() if army.at and state.owns(army.player, place)]
    if present_ids := [army_id for army_id in holder_army_ids if state.armies[army_id].at == place]:
        return dict.fromkeys(present_ids, (place,))
    if not (max_distance := state.house.sieges.come_within if state.house.sieges else 0):
        return {}
    movement_rules = state.house.move.model_copy(update={"steps": max_distance, "road_steps": None, "through": "own"})
    for army_id in sorted(holder_army_ids, key=lambda army_id: -state.strength(army_id)):
        army = state.armies[army_id]
        is_engaged = (
            army.attacking
            or army_id in committed_ids
            or army_id in state.busy
            or state.list_enemies_at(army.player, army.at or "")
        )
        if not is_engaged and (route := routes(state, movement_rules, army_id).get(place)):
            return {army_id: route}
    return {}


def _get_battle_verb(state: State) -> str:
    return "give battle" if state.words.battle == "battle" else "fight"


def _build_defence_decision(turn: Turn, place: str, armies: Sequence[str], invader_strength: int) -> Decision[str]:
    state, player = turn.position, turn.position.armies[armies[0]].player
    name, odds = state.place_name(place), f"{state.strength(*armies)} against {invader_strength}"
    return create_choice(
        key=create_unique_key(turn, f"defend/{place}", player),
        text=f"Whether {state.called(player)} fights for {name}, {odds}, or stands {state.words.siege.with_article}",
        rule="siege",
        player=player,
        options={
            "battle": capitalize_first_letter(f"{_get_battle_verb(state)} for {name}"),
            "siege": f"Stand {state.words.siege.with_article} at {name}",
        },
        default="siege",
        ordered_answer=turn.orders[player].if_invaded,
    )


class IfInvadedOrder(OrderKind[State, str]):
    key, rule, title, listed = "if_invaded", "siege", "If you are invaded", False
    note = "For this turn. Say nothing, and you will be asked."

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if state.house.sieges else f"There are no {state.words.siege.plural} in this campaign."

    def candidates(self, state: State, player: str) -> list[str]:
        return ["battle", "siege"] if state.armies_of(player) else []

    def menu(self, state: State, player: str) -> Menu:
        note = f"For this turn. Say nothing, and you stand {state.words.siege.with_article}."
        return Menu([Section(self.title, self.build_options(state, player), note if state.house.hidden else self.note)])

    def english(self, state: State, player: str, order: str) -> str:
        return (
            f"If invaded, {_get_battle_verb(state) if order == 'battle' else f'stand {state.words.siege.with_article}'}"
        )

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        wordings = {"battle": ("give battle", "fight"), "siege": ("stand siege", "stand a siege")}
        conditions = ("if invaded", "if attacked", "if invaded i", "if attacked i")
        return [
            (f"{condition} {wording}", order)
            for condition in conditions
            for order in wordings
            for wording in wordings[order]
        ]

    def is_secret(self, state: State) -> bool:
        return True


class SallyOrder(OrderKind[State, str]):
    key, rule, title = "sally", "siege", "Moves"

    def get_prohibition(self, state: State, player: str) -> str | None:
        return validate_player_can_act(state, player)

    def candidates(self, state: State, player: str) -> list[str]:
        return [
            *{
                state.armies[army_id].at or "": None
                for army_id in state.armies_of(player)
                if state.armies[army_id].inside
            }
        ]

    def fault(self, state: State, player: str, order: str) -> str | None:
        is_besieged = order in self.candidates(state, player)
        return None if is_besieged else f"You have no {state.words.army} shut in {state.place_name(order)}."

    def english(self, state: State, player: str, order: str) -> str:
        return f"Sally from {state.place_name(order)}"

    def places(self, state: State, player: str, order: str) -> tuple[str, None]:
        return order, None

    def warning(self, state: State, player: str, order: str) -> str:
        return f"If the sally is beaten, the {state.words.army} is destroyed."

    def is_secret(self, state: State) -> bool:
        return state.house.turn_order != "together"

    def appeal(self, state: State, player: str, order: str) -> float:
        return float(
            state.strength(*list_garrison_armies(state, order)) >= state.strength(*state.list_enemies_at(player, order))
        )

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for player in orders:
            for place in sorted({*orders[player]}):
                turn.emit(Sallied(player=player, place=place))
                for army_id in list_garrison_armies(state, place):
                    state.armies[army_id].inside, state.armies[army_id].attacking = False, True
                    state.sallying.add(army_id)
