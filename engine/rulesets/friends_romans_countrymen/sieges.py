"""Sieges: selection of the besieger, the siege roll, and occupation of a captured city."""

from typing import Any

from engine.kernel.events import BattleFought, SiegeLifted, SiegeRolled
from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, create_choice
from engine.rulesets.friends_romans_countrymen.events import CityTaken, Garrisoned
from engine.rulesets.friends_romans_countrymen.movement import Stances, remove_points
from engine.rulesets.friends_romans_countrymen.prisoners import take_prisoners
from engine.rulesets.friends_romans_countrymen.state import Group, Siege, State, Turn


def resolve_sieges(turn: Turn, stances: Stances) -> None:
    state = turn.position
    occupied_places = {place for groups in state.troops.values() for place in groups}
    for city in (
        city for city, field in state.world.cities.items() if field in occupied_places or city in state.sieges
    ):
        previous_siege, side = state.sieges.get(city), _select_besieger(turn, city, stances)
        if previous_siege and previous_siege.by != side:
            lift_siege(turn, city)
        if side:
            _roll_siege(turn, city, side)
    turn.end_round()


def compute_siege_target(state: State, side: str, turns_spent: int) -> int:
    """Return the minimum die roll on which `side` takes a city after `turns_spent` turns of siege. It is not clamped to
    the faces of a die.
    """
    lacks_siegecraft = not state.is_roman(side) and not state.world.nations[side].siegecraft
    return (
        state.house.siege_needs - state.house.siege_per_turn * turns_spent - state.house.horde_siege * lacks_siegecraft
    )


def find_city_holder(state: State, city: str) -> str | None:
    """Return the side inside `city`, the nation whose natives hold it, or None if it is empty."""
    if city in state.native_cities:
        return state.world.nation_by_region[state.world.cities[city]]
    return next(iter(state.list_sides_in_place(city)), None)


def lift_siege(turn: Turn, city: str) -> None:
    """End the siege of `city`, and emit `SiegeLifted` on `turn` with the cause `gone`, `emptied`, `relieved` or
    `called-off`.
    """
    state = turn.position
    siege, field, holder = state.sieges.pop(city), state.world.cities[city], find_city_holder(state, city)
    is_relieved = holder is not None and city not in state.native_cities and state.get_points(holder, field)
    has_besieger_left = not state.get_points(siege.by, field)
    cause = "relieved" if is_relieved else "gone" if has_besieger_left else "called-off" if holder else "emptied"
    turn.emit(SiegeLifted(city=city, by=siege.by, cause=cause, battle=_find_lost_battle(turn, siege.by, field)))


def _find_lost_battle(turn: Turn, side: str, field: str) -> str | None:
    """Return the key of the battle that `side` lost in `field` this turn, or None."""
    battles = (event for event in turn.events if isinstance(event, BattleFought))
    return next(
        (battle.sheet.key for battle in battles if (battle.sheet.at, battle.report.loser.side) == (field, side)), None
    )


def _select_besieger(turn: Turn, city: str, stances: Stances) -> str | None:
    state = turn.position
    field, holder, is_native_city = state.world.cities[city], find_city_holder(state, city), city in state.native_cities
    if holder is None or (not is_native_city and state.get_points(holder, field)):
        return None
    previous_besieger = state.sieges[city].by if city in state.sieges else None
    candidate_sides = [side for side in state.list_sides_in_place(field) if state.is_roman(side) or not is_native_city]
    for side in sorted(candidate_sides, key=lambda side: side != previous_besieger):
        is_aggressive = side == previous_besieger or Group(side, field) in stances.arrived or not state.is_roman(side)
        implicit_answer = "yes" if is_native_city or (is_aggressive and not state.is_at_peace(side, holder)) else "no"
        question = create_choice(
            key=f"besiege/{city}/{side}",
            text=f"Whether {state.called(side)} will besiege {state.place_name(city)}",
            rule="siege",
            player=state.get_player(side),
            options={"yes": f"Besiege {state.place_name(city)}", "no": f"Leave {state.place_name(city)} alone"},
            default=implicit_answer,
            implicit_answer=implicit_answer,
        )
        if turn.decide(question) == "yes":
            return side
    return None


def _roll_siege(turn: Turn, city: str, side: str) -> None:
    state = turn.position
    if not (roll := turn.die(f"siege/{city}", f"The siege of {state.place_name(city)} by {state.called(side)}")):
        return
    turns_spent, holder = state.sieges[city].turns if city in state.sieges else 0, find_city_holder(state, city) or ""
    target_face = compute_siege_target(state, side, turns_spent)
    has_fallen = roll.value >= target_face
    turn.emit(
        SiegeRolled(
            city=city, by=side, holder=holder, turns=turns_spent + 1, roll=roll, needs=target_face, fell=has_fallen
        )
    )
    state.sieges[city] = Siege(side, turns_spent + 1)
    if has_fallen:
        del state.sieges[city]
        _capture_city(turn, city, side, holder)


def _capture_city(turn: Turn, city: str, side: str, holder: str) -> None:
    state, garrison = turn.position, Group(holder, city)
    turn.emit(CityTaken(city=city, by=side, holder=holder, garrison=state.get_points(*garrison)))
    if not state.is_roman(side):
        remove_points(turn, garrison, state.get_points(*garrison), "siege", "sacked")
        return
    if city in state.native_cities:
        state.native_cities.remove(city)
        turn.award(side, state.house.prestige.barbarian_city, "siege", "barbarian-city", city)
    else:
        take_prisoners(turn, side, garrison)
    points = turn.decide(_build_garrison_decision(state, side, city))
    if points and not state.list_sides_in_place(city):
        state.move_points(side, state.world.cities[city], city, points)
        turn.emit(Garrisoned(player=side, city=city, strength=points))


def _build_garrison_decision(state: State, player: str, city: str) -> Decision[int]:
    field_points, name = state.get_points(player, state.world.cities[city]), state.place_name(city)
    hint = f"A garrison for {name} is a number of points from 0 to {field_points}."
    text = f"How many points {state.called(player)} moves into {name}"

    def parse_answer(answer: Any) -> int:
        if not 0 <= (points := parse_answer_as(int, answer, hint)) <= field_points:
            raise IllegalAnswerError(hint)
        return points

    return Decision(
        key=f"garrison/{city}/{player}",
        text=text,
        rule="siege",
        player=player,
        parse_answer=parse_answer,
        menu=lambda: Menu(
            [
                Section(
                    text,
                    [
                        Option(
                            label=f"Garrison {name} with {AMOUNT_PLACEHOLDER}",
                            value=AMOUNT_PLACEHOLDER,
                            amount=(0, field_points),
                        )
                    ],
                )
            ]
        ),
        options=[str(points) for points in range(field_points + 1)],
        default=int(field_points >= 2),
        implicit_answer=int(field_points >= 2),
    )
