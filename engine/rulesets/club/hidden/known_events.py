"""What one player learns of a turn. An event is hidden unless its type is listed here, or it is `only_for` them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.kernel import events as kernel_events
from engine.kernel.battles import BattleSheet, Force
from engine.kernel.events import Event, remove_question_keys
from engine.rulesets.club import events as club_events
from engine.rulesets.club.file_models import ClubRuling
from engine.rulesets.club.hidden import force_events
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.hidden.sighting_events import HolderLearned, Sighted
from engine.rulesets.club.rosters import events as roster_events
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers import events as trigger_events
from engine.toolkit import events as toolkit_events

_COMMON_EVENT_TYPES: frozenset[type[Event]] = frozenset({
    kernel_events.Joined, kernel_events.HandedOver, kernel_events.HouseRulesChanged, club_events.WinterCame,
    club_events.ChangedSides,
})  # fmt: skip
"""The types that every player learns of."""

_OWN_EVENT_TYPES: tuple[type[Event], ...] = (
    toolkit_events.Marched, toolkit_events.TurnedBack, toolkit_events.StormStruck, toolkit_events.TroopsLost,
    toolkit_events.TroopsGained, toolkit_events.ArmyRaised, toolkit_events.ArmyDestroyed, toolkit_events.Retreated,
    club_events.Bought, club_events.Supported, club_events.Forbidden, club_events.Defended, club_events.Sallied,
    club_events.FateRolled, club_events.Starved, club_events.Quartered, club_events.Equipped, club_events.Adjusted,
    roster_events.UnitEnlisted, roster_events.UnitChanged, roster_events.UnitFought, roster_events.UnitTrained,
    roster_events.UnitPromoted, roster_events.UnitWounded, roster_events.UnitHealed, roster_events.UnitHonoured,
    roster_events.UnitDisgraced, roster_events.UnitKilled, roster_events.UnitDismissed, roster_events.UnitReturned,
    roster_events.ArmySplit, roster_events.ArmiesMerged, roster_events.ArmyRested, roster_events.ArmyConverted,
    trigger_events.TriggerRolled, trigger_events.AttemptFailed, trigger_events.BoonGranted,
    force_events.MarchEnded, force_events.StanceChanged, force_events.Detached, force_events.ForceOrderFailed,
)  # fmt: skip
"""The types that only their `player` learns of."""

_WITNESS_FIELDS: dict[type[Event], tuple[str, ...]] = {
    **dict.fromkeys(_OWN_EVENT_TYPES, ("player",)),
    club_events.Treated: ("player", "other"),
    club_events.Yielded: ("player", "to"),
    club_events.Gave: ("player", "to"),
    club_events.Subjected: ("player", "overlord"),
    club_events.Freed: ("player", "overlord"),
    club_events.HeldOut: ("against",),
    kernel_events.SiegeRolled: ("by", "holder"),
    trigger_events.TriggerFired: ("player",),
}
"""The fields that name the players or teams who learn of each type of event in full."""


@dataclass(frozen=True)
class _Witness:
    """A player, with the true positions before and after a turn."""

    player: str
    before: State
    after: State

    def is_own_side(self, side: str | None) -> bool:
        """Return whether `side` is the player or their team."""
        return side in (self.player, self.before.get_faction(self.player), self.after.get_faction(self.player))

    def is_in_battle(self, sheet: BattleSheet) -> bool:
        """Return whether the player commands a force on `sheet`, or has an army in a friend's force."""
        army_ids = (army_id for force in sheet.participants for army_id in force.notes.get("army_ids", ()))
        armies = (self.after.armies.get(army_id) for army_id in army_ids)
        return self.player in sheet.players or any(army and army.player == self.player for army in armies)

    def owns_place(self, place: str) -> bool:
        """Return whether the player owned `place` both before and after the turn."""
        return self.before.owns(self.player, place) and self.after.owns(self.player, place)


def list_known_events(before: State, after: State, events: Sequence[Event], player: str) -> list[Event]:
    """Return what `player` learns of a turn with `events`, between the true positions `before` and `after`: the events
    that they witness, without question keys, and then their new `Sighted` and `HolderLearned` events. Return an empty
    list if `player` has not joined.
    """
    if player not in after.prestige:
        return []
    witness, known_events = _Witness(player, before, after), list[Event]()
    trigger: trigger_events.TriggerFired | None = None
    for event in events:
        trigger = event if isinstance(event, trigger_events.TriggerFired) else trigger
        if known_event := _project_event(event, witness, trigger):
            known_events.append(remove_question_keys(known_event))
    return [*known_events, *_iter_knowledge_events(witness, known_events)]


def _project_event(event: Event, witness: _Witness, trigger: trigger_events.TriggerFired | None) -> Event | None:
    """Return as much of `event` as `witness` learns, or None. `trigger` is the last trigger that fired before it."""
    player = witness.player
    if event.only_for is not None and player not in event.only_for:
        return None
    match event:
        case kernel_events.Ruled(ruling=ruling):
            if not (ruling.strike and ruling.strike.player == player):
                return None
            return replace(event, ruling=ClubRuling.model_construct(why=ruling.why, strike=ruling.strike))
        case _ if event.only_for is not None:
            return replace(event, only_for=(player,))
        case kernel_events.BattleCalled(sheet=sheet) | kernel_events.BattleFought(sheet=sheet):
            return replace(event, sheet=_remove_army_ids(sheet)) if witness.is_in_battle(sheet) else None
        case kernel_events.Entry() if witness.is_own_side(event.holder):
            return replace(event, about=None) if event.rule == trigger_events.RULE else event
        case club_events.Noted(source=trigger_events.RULE):
            is_announced = trigger and (witness.is_own_side(trigger.player) or not (trigger.player or trigger.place))
            return event if is_announced else None
        case _ if type(event) in _COMMON_EVENT_TYPES:
            return event
        case _ if any(witness.is_own_side(getattr(event, name)) for name in _WITNESS_FIELDS.get(type(event), ())):
            return event
    return _project_place_event(event, witness) or _project_shared_event(event, witness)


def _project_place_event(event: Event, witness: _Witness) -> Event | None:
    """Return `event` if it concerns a place that `witness` holds, takes or loses, and otherwise None."""
    player, after = witness.player, witness.after
    match event:
        case toolkit_events.PlaceTaken(by=captor, holder=holder):
            is_known = after.get_owner(player) in (holder, captor and after.get_owner(captor))
        case club_events.Fortified() | club_events.Razed():
            is_known = event.player == player or witness.owns_place(event.place)
        case club_events.Recovered() | club_events.Remade():
            is_known = witness.owns_place(event.place)
        case club_events.HeldOut():
            is_known = event.holder == after.get_owner(player)
        case kernel_events.SiegeLifted():
            is_known = event.by == player or witness.before.owns(player, event.city)
        case _:
            is_known = False
    return event if is_known else None


def _project_shared_event(event: Event, witness: _Witness) -> Event | None:
    """Return the part that concerns `witness` of an `event` about several players, or None if there is none."""
    player = witness.player
    match event:
        case club_events.IncomePaid(paid=payments) if player in payments:
            return replace(event, paid={player: payments[player]})
        case club_events.LandScored(scored=scores) if (owner := witness.after.get_owner(player)) in scores:
            return replace(event, scored={owner: scores[owner]})
        case club_events.Befell(players=players) if player in players:
            return event
        case club_events.KnockedOut() if player in (event.player, event.heir):
            return event
        case club_events.KnockedOut():
            return replace(event, by=player if event.by == player else None, places=(), heir=None)
        case trigger_events.Titled() if player == event.player:
            return replace(event, other=None)
        case trigger_events.Titled() if player == event.other:
            return replace(event, player=None)
    return None


def _remove_army_ids(sheet: BattleSheet) -> BattleSheet:
    """Return `sheet` without the army ids in its forces' notes, which are serial numbers."""

    def remove_from_force(force: Force) -> Force:
        notes = {key: value for key, value in force.notes.items() if key != "army_ids"}
        return replace(force, notes=notes, partners=[*map(remove_from_force, force.partners)])

    return replace(sheet, forces=tuple(map(remove_from_force, sheet.forces)))


def _iter_knowledge_events(witness: _Witness, known_events: Sequence[Event]) -> Iterator[Event]:
    """Yield an event for each sighting that `witness` gained in the turn, oldest first, and for each change of holder
    that they learned of and that `known_events` do not mention.
    """
    if witness.before is witness.after:
        return
    before, after = (build_known_position(state, witness.player) for state in (witness.before, witness.after))
    old_keys = {(entry.turn, entry.at, entry.player, entry.detail) for entry in before.viewer_knowledge.sightings}
    for sighting in sorted(after.viewer_knowledge.sightings, key=lambda entry: (entry.turn, entry.gone_turn is None)):
        if (sighting.turn, sighting.at, sighting.player, sighting.detail) not in old_keys:
            yield Sighted(sighting=sighting)
    reported_places = {event.place for event in known_events if isinstance(event, toolkit_events.PlaceTaken)}
    for place, report in after.viewer_knowledge.places.items():
        if report.holder != before.holders.get(place) and place not in reported_places:
            yield HolderLearned(place=place, holder=report.holder, turn=report.turn)
