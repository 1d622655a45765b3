"""The capture of places, and its consequences for the previous holder."""

from collections.abc import Mapping

from engine.kernel.questions import Roll
from engine.rulesets.club.blocks.downfall import handle_place_loss
from engine.rulesets.club.counters import Payment, apply_payments
from engine.rulesets.club.events import HeldOut
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.firing import Attempt, fire_attempt_triggers
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import ALWAYS, NEVER, parse_odds, roll_chance
from engine.toolkit.holding import transfer_place


def get_capture_chance(state: State, place: str, grade_chance: str | None = None) -> str:
    """Return the chance of capturing `place` in `state`, as text: the required roll, `ALWAYS` or `NEVER`.

    The place's own `needs` trait takes precedence. Otherwise a held place uses `grade_chance`, the roll that the
    victory's grade sets, if any, and the house rules supply the default.
    """
    rules = state.house.capture
    return state.get_trait(place, "needs") or (
        (grade_chance or rules.needs) if place in state.holders else rules.neutral_needs
    )


def fire_capture_triggers(turn: Turn, place: str, captor: str, cause: str) -> Attempt:
    """Fire the `before-capture` triggers in `turn`, with `cause` as the tag, and return their effect on the attempt of
    `captor` to capture `place`. Raise `TurnSuspendedError` if a trigger's roll is pending.
    """
    state = turn.position
    armies, tags = tuple(state.list_armies_at(place)), frozenset({cause})
    return fire_attempt_triggers(turn, Moment("before-capture", captor, state.holders.get(place), place, armies, tags))


def _modify_chance(chance: str, modifier: int) -> str:
    """Return `chance` with its range of successful totals widened by `modifier`, or narrowed if that is negative.
    `always` and `never` are returned unchanged.
    """
    if not modifier or chance in (ALWAYS, NEVER):
        return chance
    odds = parse_odds(chance)
    if odds.maximum == odds.highest_total:
        return str(odds._replace(minimum=max(odds.dice, odds.minimum - modifier)))
    return str(odds._replace(maximum=min(odds.highest_total, odds.maximum + modifier)))


def attempt_captures(
    turn: Turn, captors: Mapping[str, str], cause: str, grade_chances: Mapping[str, str | None] | None = None
) -> None:
    """Fire the `before-capture` triggers and request a roll, in one round of `turn`, for each capturable place in
    `captors`, which maps places to players.

    A successful roll captures the place, with `cause` recorded; a failed one emits `HeldOut`. `grade_chances` maps a
    place to the capture chance given by its battle's grade. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, pending_rolls = turn.position, {}
    targets = [place for place, captor in captors.items() if state.is_target(captor, place)]
    attempts = {place: fire_capture_triggers(turn, place, captors[place], cause) for place in targets}
    required_rolls = {
        place: _modify_chance(get_capture_chance(state, place, (grade_chances or {}).get(place)), attempt.modifier)
        for place, attempt in attempts.items()
        if not attempt.has_failed
    }
    for place, chance in required_rolls.items():
        text = f"Whether {state.format_clause(captors[place], 'takes')} {state.place_name(place)}"
        pending_rolls[place] = roll_chance(turn, f"take/{place}/{captors[place]}", text, chance)
    for place, roll_result in turn.need_all(pending_rolls).items():
        if roll_result.made:
            capture_place(turn, place, captors[place], cause, roll_result.roll)
        else:
            holder = state.holders.get(place)
            turn.emit(
                HeldOut(
                    place=place,
                    against=captors[place],
                    holder=holder,
                    needs=required_rolls[place],
                    roll=roll_result.roll,
                )
            )


def capture_place(turn: Turn, place: str, captor: str, cause: str, roll: Roll | None = None) -> None:
    """Transfer `place` to `captor` in `turn`, remove its forts, and emit `PlaceTaken` with `cause` and `roll`. If a
    player held it, pay the plunder and apply any downfall.

    Do nothing if `captor` is eliminated or `place` is no longer their target. Raise `TurnSuspendedError` if a roll for
    the plunder or the downfall is pending.
    """
    state = turn.position
    if captor in state.out or not state.is_target(captor, place):
        return
    losers = [player for player in state.survivors if state.owns(player, place)]
    transfer_place(turn, place, captor, cause, roll)
    state.forts.pop(place, None)
    if losers:
        apply_payments(turn, [Payment(captor, state.house.capture.gains, "plunder", place)], "capture")
    for player in losers:
        handle_place_loss(turn, player, place, captor)
