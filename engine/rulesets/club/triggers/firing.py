"""The firing of triggers: matching moments, evaluating conditions, applying effects and rolling on tables.

It always terminates. A trigger is not fired by its own consequences, a chain of triggers and tables is at most
`MAX_DEPTH` long, and a turn has at most `MAX_FIRINGS` firings, repetitions and table rolls. None starts once the
triggers have made `MAX_ROLLS` rolls, because the turn is replayed for each roll.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.kernel.events import Event
from engine.kernel.questions import Roll
from engine.rulesets.club.amounts import request_amount
from engine.rulesets.club.counts import is_place_match
from engine.rulesets.club.settings.event_table import parse_total_range
from engine.rulesets.club.settings.triggers import Condition, Effect, Trigger
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.effects import EffectContext, apply_actions, list_player_targets
from engine.rulesets.club.triggers.events import AttemptFailed, TriggerFired, TriggerRolled, TriggersStopped
from engine.rulesets.club.triggers.moments import ATTEMPT_MOMENTS, Moment, iter_trigger_moments
from engine.toolkit.dice import roll_chance

MAX_DEPTH, MAX_FIRINGS, MAX_ROLLS = 10, 5000, 300

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "at-least": operator.ge,
    "at-most": operator.le,
    "more-than": operator.gt,
    "less-than": operator.lt,
    "exactly": operator.eq,
    "not": operator.ne,
}


@dataclass
class Attempt:
    """The accumulated effect of triggers on a pending action: its cancellation, and the modifier to its roll."""

    has_failed: bool = False
    modifier: int = 0


def fire_event_triggers(turn: Turn) -> None:
    """Fire the triggers of the events from `trigger_cursor` onwards in `turn`, and advance the cursor. Call it between
    steps, when no army is mid-move. Raise `TurnSuspendedError` if a roll or lot is pending.
    """
    if turn.position.house.triggers:
        _fire_event_triggers(turn, turn.events[turn.position.trigger_cursor :], ())
        turn.position.trigger_cursor = len(turn.events)


def fire_calendar_triggers(turn: Turn, moment_name: str) -> None:
    """Fire the pending event triggers of `turn`, and then those whose `when` is `moment_name`, one of
    `CALENDAR_MOMENTS`. Advance `trigger_cursor`, and raise `TurnSuspendedError` if a roll or lot is pending.
    """
    state = turn.position
    fire_event_triggers(turn)
    for key, trigger in state.house.triggers_by_key.items():
        for moment in list(_iter_calendar_moments(state, trigger)) if trigger.when == moment_name else ():
            _fire_trigger(turn, key, trigger, moment, (), Attempt())
            state.trigger_cursor = len(turn.events)


def fire_attempt_triggers(turn: Turn, moment: Moment) -> Attempt:
    """Fire the triggers of `moment` on `turn`, and return the resulting `Attempt`. Emit `AttemptFailed` if a trigger
    cancelled it, and raise `TurnSuspendedError` if a roll or lot is pending.

    The name of `moment` is one of `ATTEMPT_MOMENTS`. The events of these triggers fire other triggers only when the
    step is over.
    """
    attempt = Attempt()
    for key, trigger in turn.position.house.triggers_by_key.items():
        if trigger.when == moment.name:
            _fire_trigger(turn, key, trigger, moment, (), attempt)
    if attempt.has_failed:
        turn.emit(AttemptFailed(player=moment.player or "", place=moment.place or "", attempt=moment.name))
    return attempt


def _iter_calendar_moments(state: State, trigger: Trigger) -> Iterator[Moment]:
    name = trigger.when
    match trigger.each:
        case "player":
            yield from (Moment(name, player) for player in state.survivors)
        case "team":
            yield from (Moment(name, side) for side in dict.fromkeys(map(state.get_faction, state.survivors)))
        case "army":
            for army_id, army in state.armies.items():
                yield from [Moment(name, army.player, None, army.at, (army_id,))] if army.at else ()
        case "unit":
            for unit_id, unit in state.units.items():
                is_present = unit.is_active and unit.player not in state.out
                yield from [Moment(name, unit.player, unit=unit_id)] * is_present
        case "place":
            yield from (Moment(name, state.holders.get(place), None, place) for place in state.world.places)
        case _:
            yield Moment(name)


def _fire_event_triggers(turn: Turn, events: Sequence[Event], chain: tuple[str, ...]) -> None:
    """Fire the triggers of `events` on `turn`, except those in `chain`, the keys of the triggers that caused the
    events.
    """
    triggers_by_key = turn.position.house.triggers_by_key
    for moment in (moment for event in events for moment in iter_trigger_moments(event)):
        for key, trigger in triggers_by_key.items():
            if trigger.when == moment.name and key not in chain:
                _fire_trigger(turn, key, trigger, moment, chain, Attempt())


def _is_trigger_match(state: State, trigger: Trigger, moment: Moment) -> bool:
    """Return whether `moment` passes the `which`, `for`, `against` and `at` filters of `trigger`."""
    return (
        (not trigger.which or not moment.tags.isdisjoint(trigger.which))
        and all(
            not sides or side in sides or state.get_faction(side or "") in sides
            for side, sides in ((moment.player, trigger.sides), (moment.opponent, trigger.against))
        )
        and (not trigger.at or any(moment.place and is_place_match(state, moment.place, name) for name in trigger.at))
    )


def _reserve_firing(turn: Turn, depth: int) -> bool:
    """Increment the firing count of `turn` and return True if another firing, repetition or table roll at `depth` is
    within the limits.

    Otherwise emit `TriggersStopped`, at most once per turn, and return False.
    """
    state = turn.position
    roll_count = sum(key.startswith("trigger/") for key in turn.answers)
    if depth < MAX_DEPTH and state.firing_count < MAX_FIRINGS and roll_count < MAX_ROLLS:
        state.firing_count += 1
        return True
    if not any(isinstance(event, TriggersStopped) for event in reversed(turn.events)):
        turn.emit(TriggersStopped())
    return False


def _copy_unreported_values(state: State, attempt: Attempt) -> tuple[object, ...]:
    """Return a copy of `attempt` and of the values in `state` that an effect can change without emitting an event."""
    return replace(attempt), len(state.claims), state.ended, {**state.capitals}, {**state.sieges}, {*state.out}


def _fire_trigger(
    turn: Turn, key: str, trigger: Trigger, moment: Moment, chain: tuple[str, ...], attempt: Attempt
) -> None:
    state, first_event_index = turn.position, len(turn.events)
    once_key = key if trigger.once == "ever" else f"{key}/{moment.player or ''}"
    period = {"a-turn": turn.number, "a-year": state.year}.get(trigger.once or "", 1)
    if not _is_trigger_match(state, trigger, moment) or (trigger.once and state.fired_triggers.get(once_key) == period):
        return
    subject_ids = (moment.player, moment.place, moment.unit, *(moment.armies if len(moment.armies) == 1 else ()))
    name = trigger.name or f"{trigger.title} {[*state.house.triggers_by_key].index(key) + 1}"
    context = EffectContext(
        turn, Effect(), "", "/".join(filter(None, ("trigger", key, *subject_ids))), name, moment, moment
    )
    rolls: list[Roll] = []
    is_met = all(_evaluate_condition(context, condition, rolls) for condition in trigger.conditions) and (
        not trigger.if_any or any(_evaluate_condition(context, condition, rolls) for condition in trigger.if_any)
    )
    branch, effects = ("then", trigger.then) if is_met else ("otherwise", trigger.otherwise)
    if not (effects or rolls) or not _reserve_firing(turn, len(chain)):
        return
    if is_met and trigger.once:
        state.fired_triggers[once_key] = period
    event = TriggerFired(
        name=name,
        subject=moment.unit,
        player=moment.player,
        place=moment.place,
        rolls=tuple(rolls),
        is_met=is_met,
        has_effect=bool(effects),
    )
    previous_values = _copy_unreported_values(state, attempt)
    turn.emit(event)
    _apply_effects(replace(context, source=f"triggers/{key}/{branch}"), effects, len(chain), attempt)
    if not rolls and turn.events[-1] is event and _copy_unreported_values(state, attempt) == previous_values:
        turn.events.pop()  # The chronicle omits a firing that changed nothing.
    elif moment.name not in ATTEMPT_MOMENTS:
        _fire_event_triggers(turn, turn.events[first_event_index:], (*chain, key))


def _evaluate_condition(context: EffectContext, condition: Condition, rolls: list[Roll]) -> bool:
    """Return whether `condition` is met in `context`. Request any rolls that it needs, and append them to `rolls`.
    Raise `TurnSuspendedError` if one is pending.
    """
    turn, moment, key = context.turn, context.moment, f"{context.key}/if"
    text = context.name + (f", for {context.state.called(moment.player)}" if moment.player else "")
    if condition.roll:
        result = turn.require_answer(roll_chance(turn, key, text, condition.roll))
        rolls += filter(None, [result.roll])
        return result.made
    amounts = {"count": condition.count or 0, "value": condition.value}
    results = turn.need_all(
        {label: request_amount(turn, f"{key}/{label}", text, amount, moment) for label, amount in amounts.items()}
    )
    rolls += (amount_result.roll for amount_result in results.values() if amount_result.roll)
    return _COMPARISONS[condition.comparison](results["count"].value, results["value"].value)


def _apply_effects(context: EffectContext, effects: Sequence[Effect], depth: int, attempt: Attempt) -> None:
    for index, effect in enumerate(effects):
        effect_context = replace(context, effect=effect, source=f"{context.source}/{index}")
        for repetition in range(effect_context.roll_amount("times", effect.times)):
            if repetition and not _reserve_firing(context.turn, depth):
                break
            _apply_effect(effect_context, depth, attempt)


def _apply_effect(context: EffectContext, depth: int, attempt: Attempt) -> None:
    effect = context.effect
    apply_actions(context)
    attempt.has_failed |= effect.fails
    attempt.modifier += context.roll_amount("modifier", effect.modifier)
    if effect.roll_on:
        is_without_player = context.moment.player is None and effect.who == "player"
        for target in [context.moment] if is_without_player else list_player_targets(context):
            _roll_on_table(replace(context, moment=target, target=target), effect.roll_on, depth, attempt)


def _roll_on_table(context: EffectContext, table_id: str, depth: int, attempt: Attempt) -> None:
    """Request a roll on the table `table_id`, emit `TriggerRolled`, and apply the matching line's effects through
    `context`. Raise `TurnSuspendedError` if a roll is pending.

    The effects may modify `attempt`. The total is clamped to the range that the lines and the unmodified dice span. If
    the nesting `depth`, the firing count or the roll count is at its limit, only emit `TriggersStopped`, at most once
    per turn.
    """
    turn, player = context.turn, context.moment.player
    table = context.state.house.tables[table_id]
    if not _reserve_firing(turn, depth + 1):
        return
    name = context.state.house.get_table_name(table_id)
    key = "/".join(filter(None, (context.key, table_id, None if context.effect.who == "player" else player)))
    text = name + (f", for {context.state.called(player)}" if player else "")
    result = turn.require_answer(request_amount(turn, key, text, table.dice, context.moment))
    turn.emit(TriggerRolled(player=player, table=name, roll=result.roll, total=result.value))
    totals_by_line = {line: parse_total_range(line) for line in table.lines}
    limits = [total for totals in totals_by_line.values() for total in (totals[0], totals[-1])]
    limits += [result.roll.count, result.roll.count * result.roll.faces] if result.roll else []
    total = max(min(limits), min(result.value, max(limits)))
    for line in (line for line, totals in totals_by_line.items() if total in totals):
        line_context = replace(context, source=f"tables/{table_id}/{line}", key=key, name=name)
        _apply_effects(line_context, table.lines[line], depth + 1, attempt)
