"""The events that the journal prints for a published turn, while a double-blind campaign is still being played."""

from collections.abc import Iterator, Sequence

from engine.kernel import events as kernel_events
from engine.kernel.events import Event, Ruled
from engine.rulesets.club import events as club_events
from engine.rulesets.club.file_models import ClubRuling
from engine.rulesets.club.hidden.force_events import Detached
from engine.rulesets.club.rosters import events as roster_events
from engine.rulesets.club.triggers import events as trigger_events
from engine.toolkit import events as toolkit_events

_PUBLIC_EVENT_TYPES: frozenset[type[Event]] = frozenset({
    kernel_events.Entry, kernel_events.Joined, kernel_events.HandedOver, kernel_events.HouseRulesChanged,
    kernel_events.BattleCalled, kernel_events.BattleFought, kernel_events.SiegeRolled, kernel_events.SiegeLifted,
    toolkit_events.Marched, toolkit_events.TroopsLost, toolkit_events.TroopsGained, toolkit_events.ArmyRaised,
    toolkit_events.ArmyDestroyed, toolkit_events.Retreated, toolkit_events.PlaceTaken,
    club_events.Bought, club_events.Supported, club_events.ContingentArrived, club_events.Defended,
    club_events.Sallied, club_events.Yielded, club_events.FateRolled, club_events.HeldOut, club_events.Subjected,
    club_events.Freed, club_events.KnockedOut, club_events.Fortified, club_events.Razed, club_events.Recovered,
    club_events.Starved, club_events.WinterCame, club_events.Quartered, club_events.IncomePaid, club_events.LandScored,
    club_events.Befell, club_events.Gave, club_events.ChangedSides, club_events.Equipped, club_events.Noted,
    club_events.Adjusted, club_events.Remade,
    roster_events.UnitEnlisted, roster_events.UnitChanged, roster_events.UnitFought, roster_events.UnitTrained,
    roster_events.UnitPromoted, roster_events.UnitWounded, roster_events.UnitHealed, roster_events.UnitHonoured,
    roster_events.UnitDisgraced, roster_events.UnitKilled, roster_events.UnitDismissed, roster_events.UnitReturned,
    roster_events.ArmySplit, roster_events.ArmiesMerged, roster_events.ArmyRested, roster_events.ArmyConverted,
    trigger_events.TriggerFired, trigger_events.TriggerRolled, trigger_events.BoonGranted, trigger_events.Titled,
    Detached,
})  # fmt: skip
"""The types that record what was done. Those that record an intention, such as `TurnedBack`, would reveal orders."""

_PUBLIC_TREATY_ACTIONS = ("war", "peace", "alliance", "broken")
_PUBLIC_RULING_KEYS = {
    "why", "prestige", "new_armies", "armies", "reinforce", "losses", "owners", "gain", "lose", "kinds", "forts",
    "razed", "capitals", "relations", "overlords", "out", "teams", "items", "sieges", "titles", "army_kinds", "rosters",
    "units", "note",
}  # fmt: skip


def iter_public_events(events: Sequence[Event]) -> Iterator[Event]:
    """Yield those of `events` whose type reveals no order, route, letter or sighting, and the public treaty actions.

    A ruling is reduced to its reason, and is omitted if it has any key outside `_PUBLIC_RULING_KEYS`, such as `strike`.
    """
    for event in events:
        match event:
            case Ruled(ruling=ruling) if ruling.model_fields_set <= _PUBLIC_RULING_KEYS:
                yield Ruled(ruling=ClubRuling(why=ruling.why))
            case club_events.Treated(what=action) if action in _PUBLIC_TREATY_ACTIONS:
                yield event
            case _ if type(event) in _PUBLIC_EVENT_TYPES:
                yield event
