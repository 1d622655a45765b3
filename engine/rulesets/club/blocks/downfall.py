"""Downfall: a player who loses their capital, all their land or a battle is eliminated or becomes a vassal."""

from collections.abc import Mapping, Sequence

from engine.kernel.menus import Constraint
from engine.kernel.revisions import Revision
from engine.rulesets.club.amounts import award_score
from engine.rulesets.club.blocks.diplomacy import DiplomaticOrder, has_open_offer, make_offer
from engine.rulesets.club.events import Forbidden, Freed, KnockedOut, Subjected, Treated
from engine.rulesets.club.settings.diplomacy import Downfall
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.forces import destroy_army


def handle_place_loss(turn: Turn, player: str, place: str, conqueror: str) -> None:
    """Eliminate `player` in `turn`, or make them a vassal, if losing `place` to `conqueror` triggers their downfall. A
    new vassal regains `place`.

    A downfall awards `conqueror` its score, and emits events. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, rules = turn.position, turn.position.house.downfall
    if not rules:
        return
    is_capital_lost, is_landless = state.capitals.get(player) == place, not state.list_owned_places(player)
    if (rules.when == "capital" and is_capital_lost) or (rules.when == "all-land" and is_landless):
        _apply_downfall(turn, rules, player, conqueror)
        if rules.then == "vassal":
            state.holders[place] = player


def handle_defeat(turn: Turn, player: str, conqueror: str) -> None:
    """Eliminate `player` in `turn`, or make them a vassal, if losing a battle to `conqueror` triggers their downfall.
    It never does if they are allied or either is eliminated.

    A downfall awards `conqueror` its score, and emits events. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, rules = turn.position, turn.position.house.downfall
    if (
        rules
        and rules.when == "beaten"
        and not {player, conqueror} & state.out
        and not state.is_allied(player, conqueror)
    ):
        _apply_downfall(turn, rules, player, conqueror)


def _apply_downfall(turn: Turn, rules: Downfall, player: str, conqueror: str) -> None:
    state, overlord = turn.position, turn.position.overlords.get(conqueror, conqueror)
    award_score(turn, rules.score, Moment(player=conqueror, opponent=player), "downfall", "downfall")
    inherited_vassals = state.list_vassals(player) * rules.vassals_pass
    for vassal in inherited_vassals:
        del state.overlords[vassal]
    if rules.then == "out":
        eliminate_player(turn, player, conqueror, conqueror if rules.land == "conqueror" else None)
    else:
        make_vassal(turn, player, overlord, "conquest")
        _protect_vassal_land(state, player)
    for vassal in inherited_vassals:
        make_vassal(turn, vassal, overlord, "inherited")


def _protect_vassal_land(state: State, vassal: str) -> None:
    """Add `vassal` and each of their allies to `state.spared`, so that they cannot take each other's places this turn,
    even if the vassalage ends. Do nothing before `Revision.RELEASE_2`.
    """
    if state.rules_revision >= Revision.RELEASE_2:
        for ally in (player for player in state.survivors if state.is_allied(vassal, player)):
            state.spared |= {(ally, vassal), (vassal, ally)}


def eliminate_player(turn: Turn, player: str, conqueror: str | None = None, heir: str | None = None) -> None:
    """Eliminate `player` in `turn`: destroy their armies, free their vassals, and pass their places to `heir`, or make
    them neutral if it is None. Emit `KnockedOut`, which names `conqueror`.
    """
    state = turn.position
    places = tuple(place for place in state.world.places if state.holders.get(place) == player)
    for place in places:
        del state.holders[place]
    state.holders |= dict.fromkeys(places, state.get_owner(heir)) if heir else {}
    state.out.add(player)
    state.overlords.pop(player, None)
    turn.emit(KnockedOut(player=player, by=conqueror, places=places, heir=heir))
    for army_id in state.armies_of(player):
        destroy_army(turn, army_id, "downfall", "out")
    for vassal in state.list_vassals(player):
        free_vassal(turn, vassal, "fallen")


def make_vassal(turn: Turn, player: str, overlord: str, cause: str) -> None:
    """Make `player` a vassal of `overlord` in `turn`, end any war between them, emit `Subjected` with `cause`, and free
    any vassals of `player`.
    """
    state = turn.position
    state.overlords[player] = overlord
    state.wars.discard(state.build_pair_key(player, overlord))
    turn.emit(Subjected(player=player, overlord=overlord, how=cause))
    for vassal in state.list_vassals(player):
        free_vassal(turn, vassal, "fallen")


def free_vassal(turn: Turn, player: str, cause: str) -> None:
    turn.emit(Freed(player=player, overlord=turn.position.overlords.pop(player), how=cause))


def is_invasion_forbidden(state: State, player: str, place: str) -> bool:
    """Return whether `player` is a vassal in `state` who lacks the overlord's permission to invade `place`."""
    rules = state.house.downfall
    needs_permission = bool(rules and rules.needs_leave and player in state.overlords and player not in state.leave)
    return needs_permission and not state.is_friendly(player, place)


def validate_permission(state: State, player: str, place: str) -> str | None:
    """Return an error message if the vassal `player` lacks permission in `state` to invade `place`, or else None.

    This is an error only once the turn is under way, because the vassal cannot know of it earlier.
    """
    return get_permission_warning(state, player, place) if state.under_way else None


def get_permission_warning(state: State, player: str, place: str) -> str | None:
    if not is_invasion_forbidden(state, player, place):
        return None
    return f"You need the leave of {state.called(state.overlords[player])} to go against {state.place_name(place)}."


def enforce_permission(turn: Turn, player: str, place: str) -> bool:
    """Return whether `player` has any permission that a vassal needs to invade `place`. If not, emit `Forbidden` in
    `turn`.
    """
    if is_forbidden := is_invasion_forbidden(turn.position, player, place):
        turn.emit(Forbidden(player=player, overlord=turn.position.overlords[player], place=place))
    return not is_forbidden


class VassalageOrder(DiplomaticOrder):
    """The base class of orders between a vassal and an overlord."""

    rule = "downfall"
    required_setting: str | None = None
    """The field of `Downfall` that enables this order, if any."""

    def get_prohibition(self, state: State, player: str) -> str | None:
        rules = state.house.downfall
        is_allowed = (
            rules and rules.then == "vassal" and (not self.required_setting or getattr(rules, self.required_setting))
        )
        return None if is_allowed else f"This campaign's rules have no `{self.key}`. Take this order out."

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return (
            None
            if state.overlords.get(other_player) == player
            else f"{state.format_clause(other_player, 'is')} not your {state.words.vassal}."
        )


def _validate_overlord(state: State, vassal: str, overlord: str) -> str | None:
    if overlord in state.overlords:
        return f"{state.format_clause(overlord, 'is')} {state.words.vassal.with_article}, and so can have none."
    return f"That is already so of {state.called(vassal)}." if state.overlords.get(vassal) == overlord else None


class SubmitOrder(VassalageOrder):
    key, text_template, required_setting = "submit_to", "Offer to become the {words.vassal} of {}", "by_agreement"
    phrase_templates = ("submit to {}", "pay tribute to {}")

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return _validate_overlord(state, player, other_player)

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        return {"master": 1}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return {"master": Constraint(1, f"You can have only one {state.words.overlord}.")}

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for player, other_player in self.iter_still_legal_orders(turn.position, orders):
            if make_offer(turn, "downfall", "homage", player, other_player, "protection"):
                make_vassal(turn, player, other_player, "agreement")


class ProtectOrder(VassalageOrder):
    key, text_template, required_setting = "protect", "Offer to take {} as {words.vassal.with_article}", "by_agreement"
    phrase_templates = ("protect {}", "accept tribute from {}")

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return _validate_overlord(state, other_player, player)

    def appeal(self, state: State, player: str, order: str) -> float:
        return float(has_open_offer(state, "homage", order, player))

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for player, other_player in self.iter_still_legal_orders(turn.position, orders):
            if make_offer(turn, "downfall", "protection", player, other_player, "homage"):
                make_vassal(turn, other_player, player, "agreement")


class GiveLeaveOrder(VassalageOrder):
    key, text_template, required_setting = "give_leave", "Give {} leave to invade", "needs_leave"
    phrase_templates = ("give leave to {}", "let {} invade")

    def appeal(self, state: State, player: str, order: str) -> float:
        return 1

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for player, other_player in self.iter_still_legal_orders(turn.position, orders):
            turn.position.leave.add(other_player)
            turn.emit(Treated(rule="downfall", player=player, other=other_player, what="leave"))


class ReleaseOrder(VassalageOrder):
    key, text_template = "release", "Set {} free"
    phrase_templates = ("release {}", "free {}")

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for _, other_player in self.iter_still_legal_orders(turn.position, orders):
            free_vassal(turn, other_player, "released")


class RebelOrder(VassalageOrder):
    key, text_template, required_setting = "rebel_against", "Rebel against {}", "may_rebel"

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return (
            None
            if state.overlords.get(player) == other_player
            else f"{state.format_clause(other_player, 'is')} not your {state.words.overlord}."
        )

    def appeal(self, state: State, player: str, order: str) -> float:
        return float(len(state.list_owned_places(player)) > len(state.list_owned_places(order)))

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for player, other_player in self.iter_still_legal_orders(state, orders):
            free_vassal(turn, player, "rebelled")
            state.wars |= {state.build_pair_key(player, other_player)} if state.house.war else set()
