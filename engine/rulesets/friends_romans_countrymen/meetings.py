"""Retreat before combat. Each group that meets an enemy attacks, stands or retreats."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from engine.kernel.forms import CommaList, FileModel, Id, SideId, parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, Drawn, parse_keyword
from engine.kernel.text import format_suggestion
from engine.rulesets.friends_romans_countrymen.clients import violate_client_states
from engine.rulesets.friends_romans_countrymen.events import RetreatsDrawn, Stood, Withdrew
from engine.rulesets.friends_romans_countrymen.movement import Stances
from engine.rulesets.friends_romans_countrymen.natives import Natives
from engine.rulesets.friends_romans_countrymen.retreats import (
    can_retreat_to,
    list_retreat_places,
    select_default_retreat,
)
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn

_ANSWER_HINT = "Answer attack, stand, {attack: [SIDES]} or {retreat: PLACE}."


class _IntentAnswer(FileModel):
    attack: CommaList[SideId] | None = None
    retreat: Id | None = None


class Intent(NamedTuple):
    attacks: tuple[str, ...] = ()
    retreat: str | None = None


_STAND = Intent()


def retreat_before_combat(turn: Turn, stances: Stances, natives: Natives) -> dict[Group, Intent]:
    """Request the intent of each group that meets another side or natives, apply the retreats with their events on
    `turn`, and return the intents by group. Raise `TurnSuspendedError` while an intent or a lot is pending.

    A group that intended to retreat attacks nobody. `stances` records how the groups moved. `natives` holds the native
    forces by opposing group, and the entry of a group that retreats is removed from it.
    """
    state = turn.position
    places = state.world.sort_places([*state.list_occupied_places(min_sides=2), *(group.place for group in natives)])
    questions = {
        group: _build_meeting_decision(state, group, rivals, stances, natives)
        for place, groups in state.get_groups_by_place(places).items()
        for sides in [_list_meeting_sides(state, place)]
        for group in groups
        if (rivals := [side for side in sides if side != group.side]) or group in natives
    }
    for group in _list_attacked_groups(turn, questions, natives) if state.house.ask_before_combat else ():
        if list_retreat_places(state, group, can_enter_city=group in stances.stationary):
            questions[group] = replace(questions[group], implicit_answer=None)
    intents = turn.need_all({group: turn.decide(question) for group, question in questions.items()})
    retreats_by_place: dict[str, list[Group]] = {}
    for group in (group for group, intent in intents.items() if intent.retreat):
        retreats_by_place.setdefault(group.place, []).append(group)
    lots = turn.need_all(
        {
            place: _draw_retreat_order(turn, place, retreating_groups)
            for place, retreating_groups in retreats_by_place.items()
        }
    )
    for place, lot in lots.items():
        if lot.order:
            turn.emit(RetreatsDrawn(at=place, lot=lot))
        precedence = [*lot.order, *state.sides]
        for group in sorted(
            retreats_by_place[place], key=lambda group: (state.get_points(*group), precedence.index(group.side))
        ):
            _withdraw_group(turn, group, intents[group].retreat or "", natives)
    return intents


def _list_meeting_sides(state: State, place: str) -> list[str]:
    return [] if place in state.world.borders else [side for side, groups in state.troops.items() if place in groups]


def _list_attacked_groups(turn: Turn, questions: Mapping[Group, Decision[Intent]], natives: Natives) -> list[Group]:
    """Return the groups in `questions` that face `natives`, or that another group's declared intent in `turn` attacks.
    Hordes never attack hordes.
    """
    is_roman = turn.position.is_roman
    targets = {
        Group(side, group.place)
        for group, question in questions.items()
        for side in _get_declared_intent(turn, question).attacks
        if group not in natives and (is_roman(group.side) or is_roman(side))
    }
    return [group for group in questions if group in natives or group in targets]


def _get_declared_intent(turn: Turn, question: Decision[Intent]) -> Intent:
    """Return the first valid answer to `question` from the results, orders or standing orders, or else its implicit
    answer.
    """
    advance_answer = turn.orders[question.player or ""].decisions.get(question.key)
    for answer in (turn.results.decisions.get(question.key), advance_answer, question.standing):
        with suppress(IllegalAnswerError):
            return question.parse_answer(answer)
    return question.parse_answer(question.implicit_answer)


def _format_decision_key(group: Group) -> str:
    return f"meet/{group.place}/{group.side}"


def _build_meeting_decision(
    state: State, group: Group, rivals: list[str], stances: Stances, natives: Natives
) -> Decision[Intent]:
    """Return the decision in which `group` attacks `rivals`, stands or retreats. Retreat places are computed lazily,
    because the turn rarely waits for this decision.

    `stances` records how the groups moved, and `natives` holds the native forces by opposing group.
    """
    side, place = group
    player, list_retreats = (
        state.get_player(side),
        partial(list_retreat_places, state, group, can_enter_city=group in stances.stationary),
    )
    enemies = state.filter_enemies(player, rivals)
    is_aggressive = side != player or group in stances.arrived or group in stances.sallied
    targets = enemies if is_aggressive else [enemy for enemy in enemies if not state.is_roman(enemy)]
    implicit_answer = "stand" if not targets else "attack" if targets == rivals else {"attack": targets}
    margin = state.standing[player].retreat_if_outnumbered_by
    retreat_places = (
        list_retreats()
        if margin is not None and _compute_strength_deficit(state, group, enemies, natives) >= margin
        else []
    )
    text = f"What {state.called(side)} will do on meeting the enemy in {state.place_name(place)}"
    return Decision(
        key=_format_decision_key(group),
        text=text,
        rule="retreat",
        player=player,
        parse_answer=lambda answer: (
            Intent(tuple(targets)) if answer == implicit_answer else _parse_intent(state, answer, rivals, list_retreats)
        ),
        menu=lambda: _build_meeting_menu(state, text, list_retreats()),
        options=["attack", "stand"],
        default=implicit_answer,
        standing={"retreat": select_default_retreat(state, side, retreat_places)} if retreat_places else None,
        implicit_answer=implicit_answer,
    )


def _build_meeting_menu(state: State, text: str, places: list[str]) -> Menu:
    retreats = [
        Option(label=f"Retreat to {state.place_name(place)}", value={"retreat": place}, to=place) for place in places
    ]
    return Menu(
        [Section(text, [Option(label="Attack", value="attack"), Option(label="Stand", value="stand"), *retreats])]
    )


def _compute_strength_deficit(state: State, group: Group, enemies: list[str], natives: Mapping[Group, int]) -> int:
    return max([natives.get(group, 0), *(state.get_points(side, group.place) for side in enemies)]) - state.get_points(
        *group
    )


def _parse_intent(state: State, answer: Any, rivals: list[str], list_retreats: Callable[[], list[str]]) -> Intent:
    """Return `answer` as an `Intent` whose attacks are limited to `rivals`. Raise `IllegalAnswerError` if it is
    malformed or retreats to a place that `list_retreats` does not return.
    """
    if (keyword := parse_keyword(answer)) in ("attack", "stand"):
        return Intent(tuple(rivals)) if keyword == "attack" else _STAND
    parsed_answer = (
        parse_answer_as(_IntentAnswer, answer, _ANSWER_HINT, state.names)
        if isinstance(answer, dict)
        else _IntentAnswer()
    )
    if (parsed_answer.attack is None) == (parsed_answer.retreat is None):
        raise IllegalAnswerError(_ANSWER_HINT)
    if parsed_answer.retreat is not None and parsed_answer.retreat not in (places := list_retreats()):
        alternatives = (
            f"It can retreat to {state.names.join_display_names(places, 'or', 'place')}." if places else "Nowhere is."
        )
        hint = "" if parsed_answer.retreat in state.world.places else format_suggestion(parsed_answer.retreat, places)
        raise IllegalAnswerError(
            f"{state.place_name(parsed_answer.retreat)} is not open to this group. {alternatives}{hint}"
        )
    return Intent(tuple(side for side in rivals if side in (parsed_answer.attack or ())), parsed_answer.retreat)


def _draw_retreat_order(turn: Turn, place: str, retreating_groups: list[Group]) -> Drawn | None:
    """Request the lot on `turn` that orders the equal-sized `retreating_groups` in `place`, and return it, an empty lot
    if none is needed, or None if it is pending.
    """
    state = turn.position
    size_counts = Counter(state.get_points(*group) for group in retreating_groups)
    tied_sides = [group.side for group in retreating_groups if size_counts[state.get_points(*group)] > 1]
    if not tied_sides or place in state.world.borders:
        return Drawn("", ())
    return turn.lot(f"first/{place}", f"Who retreats first from {state.place_name(place)}", tied_sides)


def _withdraw_group(turn: Turn, group: Group, end: str, natives: Natives) -> None:
    state, points = turn.position, turn.position.get_points(*group)
    if group not in natives and {*_list_meeting_sides(state, group.place)} <= {group.side}:
        turn.emit(Stood(side=group.side, at=group.place, cause="left-alone"))
    elif not can_retreat_to(state, group.side, end, points):
        turn.emit(Stood(side=group.side, at=group.place, cause="cut-off"))
    else:
        state.move_points(group.side, group.place, end, points)
        natives.pop(group, None)
        turn.emit(
            Withdrew(side=group.side, start=group.place, end=end, strength=points, key=_format_decision_key(group))
        )
        violate_client_states(turn, [Group(group.side, end)])
