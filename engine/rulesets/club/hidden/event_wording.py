"""The events that a player knows of, as plain sentences addressed to that player."""

from engine.kernel import events as kernel_events
from engine.kernel.battles import format_side_name
from engine.kernel.events import Event
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.rulesets.club import events as club_events
from engine.rulesets.club.blocks.shop import get_item_name
from engine.rulesets.club.boons import get_title_name
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.grades import Report
from engine.rulesets.club.hidden.courier_events import DispatchSent
from engine.rulesets.club.hidden.force_events import Detached, ForceOrderFailed, MarchEnded, StanceChanged
from engine.rulesets.club.hidden.force_wording import format_force_event
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.letter_report import describe_sent_dispatch
from engine.rulesets.club.hidden.sighting_events import HolderLearned
from engine.rulesets.club.hidden.wording import format_turn_date
from engine.rulesets.club.rosters import events as roster_events
from engine.rulesets.club.rosters.units import get_mark_name
from engine.rulesets.club.triggers import events as trigger_events
from engine.toolkit import events as toolkit_events
from engine.toolkit.troops import resolve_tally

_TREATY_TEXTS = {
    "war": "{} declared war on {}",
    "peace": "{} and {} made peace",
    "alliance": "{} and {} swore an alliance",
    "broken": "{} broke the alliance with {}",
    "leave": "{} gave {} leave to invade",
    "peace-offered": "{} offered peace to {}",
    "alliance-offered": "{} offered an alliance to {}",
    "homage-offered": "{} offered to submit to {}",
    "protection-offered": "{} offered to protect {}",
}
_LOSS_CAUSES = {"routed": " in the rout", "supply": " for want of supply", "winter": " to the cold"}
_ATTEMPT_VERBS = {"before-capture": "take", "before-fortifying": "fortify", "before-razing": "raze"}


def describe_order_outcome(state: KnownState, event: Event) -> str | None:
    """Return a sentence about the outcome of an order that `event` records, for the viewer of `state`, or None if
    `event` records none.
    """
    return _format_as_sentence(_describe_march(state, event) or _describe_action(state, event))


def describe_change_event(state: KnownState, event: Event) -> str | None:
    """Return a sentence for the viewer of `state` about `event`, or None unless it is a change in forces, units,
    places, relations or accounts, or a note, a table event or a trigger's effect.
    """
    return _format_as_sentence(
        _describe_force_change(state, event)
        or _describe_unit_change(state, event)
        or _describe_place_change(state, event)
        or _describe_relation_change(state, event)
        or _describe_account_change(state, event)
    )


def describe_battle(state: KnownState, event: kernel_events.BattleFought) -> str:
    """Return the place, sides, result and losses of the battle in `event`, for the viewer of `state`."""
    sheet, report, words = event.sheet, event.report, state.words
    assert isinstance(report, Report)
    side_names = [
        format_side_name(sheet.get_force(entry.side), lambda side: _format_side(state, side))
        for entry in report.side_entries
    ]
    winner, *losers = side_names
    result = (
        f"a draw between {join_with_conjunction(side_names)}"
        if report.is_draw
        else f"{state.house.results.get_grade_name(report.result or '')} for {winner} over "
        + join_with_conjunction(losers)
    )
    sentences = [f"the {'second ' * sheet.rematch}{words.battle} of {state.place_name(sheet.at)}: {result}"]
    for name, side in zip(side_names, report.side_entries, strict=True):
        loss = sum(state.sum_troop_strength(resolve_tally(state, entry.lost)) for entry in (side, *side.partners))
        if strength := sheet.get_force(side.side).facts.get(words.strength.plural):
            sentences.append(f"{name} had {words.strength.format_count(strength)}" + f", and lost {loss}" * bool(loss))
    return " ".join(filter(None, map(_format_as_sentence, sentences)))


def format_own_army_name(state: KnownState, army_id: str) -> str:
    """Return the name of the army `army_id`, addressed to its owner, the viewer of `state`: `your 2nd fleet`."""
    return f"your {state.get_army_name(army_id).removeprefix('The ')}"


def _format_as_sentence(text: str | None) -> str | None:
    """Return `text` with a capital letter and closing punctuation, or None if it is None or empty."""
    return capitalize_first_letter(text) + "." * (text[-1] not in ".!?”") if text else None


def _format_side(state: KnownState, side: str | None) -> str:
    return "you" if side == state.viewer else state.called(side) if side else "nobody"


def _describe_march(state: KnownState, event: Event) -> str | None:
    words, place = state.words, state.place_name
    match event:
        case toolkit_events.Marched(route=(start, *waypoints, end)):
            via_text = f", by way of {state.place_names(waypoints)}" * bool(waypoints)
            return f"{format_own_army_name(state, event.army)} went from {place(start)} to {place(end)}{via_text}"
        case toolkit_events.TurnedBack():
            obstacles = {"rough": "found no way through", "storm": f"met {words.storm.with_article}"}
            obstacle = (obstacles | {"crowded": "found no room"}).get(event.cause, "met the enemy")
            army = format_own_army_name(state, event.army)
            return f"{army} set out for {place(event.end)}, {obstacle}, and stopped at {place(event.start)}"
        case toolkit_events.StormStruck():
            army = format_own_army_name(state, event.army)
            return f"{words.storm.with_article} struck {army} between {place(event.start)} and {place(event.end)}"
        case club_events.Supported(cut=True):
            army = format_own_army_name(state, event.army)
            return f"{army} was attacked at {place(event.start)}, and could not support {place(event.end)}"
        case club_events.Supported():
            army = format_own_army_name(state, event.army)
            return f"{army} stood at {place(event.start)}, in support of {place(event.end)}"
        case club_events.Quartered():
            return (
                f"{format_own_army_name(state, event.army)} left {place(event.start)} to winter at {place(event.end)}"
            )
        case club_events.Forbidden():
            return f"{state.called(event.overlord)} gave you no leave to go against {place(event.place)}"
        case MarchEnded() | StanceChanged() | Detached() | ForceOrderFailed():
            return f"{format_own_army_name(state, event.army)} {format_force_event(state, event)}"
    return None


def _describe_action(state: KnownState, event: Event) -> str | None:
    words, place = state.words, state.place_name
    match event:
        case kernel_events.Ruled(ruling=ruling) if ruling.strike:
            scope = "one of your orders" if ruling.strike.key_path else "your orders"
            return f"the umpire {'adds' if event.only_for else f'struck out {scope}'}: “{ruling.why}”"
        case DispatchSent():
            return describe_sent_dispatch(state, event)
        case club_events.Bought():
            item = f"{event.times} × " * (event.times > 1) + get_item_name(state, event.item)
            return f"you bought {item}" + (f" at {place(event.at)}" if event.at else "")
        case club_events.Sallied():
            return f"you sallied from {place(event.place)}"
        case club_events.Fortified() if event.player == state.viewer:
            return f"you built {words.fort.with_article} at {place(event.place)}"
        case club_events.Razed() if event.player == state.viewer:
            return f"you razed {place(event.place)}"
        case trigger_events.AttemptFailed():
            return f"you failed to {_ATTEMPT_VERBS.get(event.attempt, 'reach')} {place(event.place)}"
        case roster_events.ArmySplit():
            army, new_army = format_own_army_name(state, event.army), format_own_army_name(state, event.new_army)
            return f"{army} divided at {place(event.at)}: {new_army} has {words.strength.format_count(event.strength)}"
        case roster_events.ArmiesMerged():
            army, merged_army = format_own_army_name(state, event.army), format_own_army_name(state, event.merged_army)
            return f"{merged_army} joined {army} at {place(event.at)}"
        case roster_events.ArmyRested():
            return f"{format_own_army_name(state, event.army)} rested at {place(event.at)}"
    return None


def _describe_force_change(state: KnownState, event: Event) -> str | None:
    words, place = state.words, state.place_name
    match event:
        case toolkit_events.TroopsLost():
            cause = _LOSS_CAUSES.get(event.cause, f" at {place(event.at)}")
            return f"{format_own_army_name(state, event.army)} lost {words.strength.format_count(event.amount)}{cause}"
        case toolkit_events.TroopsGained():
            return f"{format_own_army_name(state, event.army)} gained {words.strength.format_count(event.amount)}"
        case toolkit_events.ArmyRaised():
            return f"{format_own_army_name(state, event.army)} was raised {'again ' * event.again}at {place(event.at)}"
        case toolkit_events.ArmyDestroyed():
            fate = "disbanded" if event.cause in ("disbanded", "out") else "was destroyed"
            fate = "fell into enemy hands" if event.cause == "caught" else fate
            reason = ", with nowhere to go" * (event.cause == "trapped")
            return f"{format_own_army_name(state, event.army)} {fate} at {place(event.at)}{reason}"
        case toolkit_events.Retreated():
            return (
                f"{format_own_army_name(state, event.army)} fell back from {place(event.start)} to {place(event.end)}"
            )
        case club_events.Starved():
            return f"{format_own_army_name(state, event.army)} was out of supply at {place(event.at)}"
        case club_events.Yielded():
            loser, winner = _format_side(state, event.player), _format_side(state, event.to)
            return f"{loser} left {place(event.at)} to {winner} without {words.battle.with_article}"
    return None


def _describe_unit_change(state: KnownState, event: Event) -> str | None:
    match event:
        case roster_events.UnitEnlisted():
            predicate = "was enlisted"
        case roster_events.UnitPromoted():
            predicate = f"was promoted to {get_mark_name(state, event.rank)}"
        case roster_events.UnitWounded():
            predicate = f"was wounded: {get_mark_name(state, event.wound)}"
        case roster_events.UnitHealed():
            predicate = f"is no longer {get_mark_name(state, event.wound)}"
        case roster_events.UnitHonoured():
            predicate = f"won the honour {get_mark_name(state, event.honour)}"
        case roster_events.UnitDisgraced():
            predicate = f"lost the honour {get_mark_name(state, event.honour)}"
        case roster_events.UnitKilled():
            predicate = "is dead"
        case roster_events.UnitDismissed():
            predicate = "was dismissed"
        case roster_events.UnitReturned():
            predicate = "returned to the roster"
        case _:
            return None
    return f"{state.units[event.unit].name} {predicate}"


def _describe_place_change(state: KnownState, event: Event) -> str | None:
    words, place = state.words, state.place_name
    match event:
        case toolkit_events.PlaceTaken(by=None):
            return f"{place(event.place)} is now nobody’s"
        case toolkit_events.PlaceTaken(how="gifts"):
            return f"{_format_side(state, event.holder)} ceded {place(event.place)} to {_format_side(state, event.by)}"
        case toolkit_events.PlaceTaken():
            loser_text = f" from {_format_side(state, event.holder)}" if event.holder else ""
            return f"{_format_side(state, event.by)} took {place(event.place)}{loser_text}"
        case HolderLearned():
            change = f"has passed to {_format_side(state, event.holder)}" if event.holder else "is now nobody’s"
            return f"{place(event.place)} {change}, as seen {format_turn_date(state, event.turn)}"
        case club_events.HeldOut():
            return f"{place(event.place)} held out against {_format_side(state, event.against)}"
        case kernel_events.SiegeRolled(fell=False):
            return f"{place(event.city)} was under {words.siege} by {_format_side(state, event.by)}, and held out"
        case kernel_events.SiegeLifted():
            return f"the {words.siege} of {place(event.city)} ended"
        case club_events.Recovered():
            return f"{place(event.place)} rose from its ruins"
    return None


def _describe_relation_change(state: KnownState, event: Event) -> str | None:
    match event:
        case club_events.Treated():
            return _TREATY_TEXTS[event.what].format(_format_side(state, event.player), _format_side(state, event.other))
        case club_events.Subjected():
            vassal, overlord = _format_side(state, event.player), _format_side(state, event.overlord)
            return f"{vassal} became {state.words.vassal.with_article} under {overlord}"
        case club_events.Freed():
            return f"{_format_side(state, event.player)} became free of {_format_side(state, event.overlord)}"
        case club_events.KnockedOut():
            subject = "you are" if event.player == state.viewer else f"{state.called(event.player)} is"
            return f"{subject} out of the campaign"
        case club_events.ChangedSides():
            return f"{_format_side(state, event.player)} went over to {state.called(event.team)}"
        case kernel_events.Joined():
            return f"{_format_side(state, event.player)} joined the campaign"
        case kernel_events.HouseRulesChanged():
            return "the house rules have changed: see the rules page"
    return None


def _describe_account_change(state: KnownState, event: Event) -> str | None:
    match event:
        case club_events.IncomePaid() if amounts := event.paid[state.viewer or ""]:
            return f"your income was {format_amounts(state, amounts)}"
        case club_events.Gave():
            giver, recipient = _format_side(state, event.player), _format_side(state, event.to)
            return f"{giver} gave {recipient} {format_amounts(state, {event.counter: event.amount})}"
        case kernel_events.Entry(ledger="prestige" | "team"):
            subject = "you" if event.ledger == "prestige" else "your team"
            score = state.words.score.format_count(abs(event.amount))
            return f"{subject} {'scored' if event.amount > 0 else 'lost'} {score}"
        case club_events.Adjusted() if event.counter in state.house.counters:
            amounts_text = format_amounts(state, {event.counter: abs(event.amount)})
            return f"you {'gained' if event.amount > 0 else 'lost'} {amounts_text}"
        case club_events.Befell():
            return f"{event.name}. {event.text}".strip()
        case club_events.Noted():
            return event.text
        case trigger_events.TriggerFired(has_effect=True):
            return event.name + (f", at {state.place_name(event.place)}" if event.place else "")
        case trigger_events.BoonGranted(perk=str(perk)):
            return perk
        case trigger_events.Titled():
            return f"you are {'now' if event.player else 'no longer'} {get_title_name(state, event.title)}"
    return None
