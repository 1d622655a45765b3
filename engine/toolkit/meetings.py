"""Meetings: the pairing of enemies in one place into battles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.toolkit.dice import create_unique_key
from engine.toolkit.position import MapPosition, MapTurn


@dataclass(frozen=True)
class Party:
    """One side of a battle."""

    side: str
    armies: tuple[str, ...] = ()
    """The ids of the side's armies, and of its allies' armies in the same place."""
    partners: tuple[str, ...] = ()
    """The other players who fight on this side, and have results of their own."""

    @property
    def members(self) -> tuple[str, ...]:
        return self.side, *self.partners

    def add_partners(self, parties: Iterable[Party]) -> Party:
        """Return a copy with the players and armies of `parties` added."""
        all_parties = (self, *parties)
        side, *partners = dict.fromkeys(member for party in all_parties for member in party.members)
        armies = dict.fromkeys(army_id for party in all_parties for army_id in party.armies)
        return Party(side, tuple(armies), tuple(partners))


@dataclass(frozen=True)
class Meeting:
    place: str
    attacker: Party
    defender: Party
    is_defended: bool = True
    """Whether the defender arrived first or holds the place. If not, the battle is an encounter."""
    others: tuple[Party, ...] = ()
    """Any further sides, each of which fights all the rest."""

    @property
    def parties(self) -> tuple[Party, ...]:
        return self.attacker, self.defender, *self.others

    def get_party(self, side: str) -> Party:
        """Return the party that `side` leads or is a partner in, or the defender if there is none."""
        return next((party for party in self.parties if side in party.members), self.defender)

    def get_opponent(self, side: str) -> Party:
        """Return the attacker if `side` defends, and otherwise the defender."""
        return self.attacker if self.get_party(side) is self.defender else self.defender


def iter_meeting_rounds(turn: MapTurn) -> Iterator[list[Meeting]]:
    """Yield lists with one meeting per contested place in the position of `turn`, until no place is contested.

    The caller must remove one side of each meeting from the field. If more than two players are present, a lot is
    requested to decide who fights first, and the winner fights the next. Raise `TurnSuspendedError` while a lot is
    pending.
    """
    state: MapPosition = turn.position
    lots = {}
    for place, players in _find_contested_places(state).items():
        if len(players) > 2:
            text = f"The order in which those at {state.place_name(place)} fight"
            lots[place] = turn.lot(create_unique_key(turn, f"meeting/{place}"), text, players)
    fighting_orders = {place: lot.order for place, lot in turn.need_all(lots).items()}
    while contested_places := _find_contested_places(state):
        yield [
            _build_meeting(
                state,
                place,
                [player for player in fighting_orders.get(place, ()) if player in present_players] + present_players,
            )
            for place, present_players in contested_places.items()
        ]


def reset_march_state(state: MapPosition) -> None:
    """Clear `came_from` and `attacking` on every army in `state`. Call this once all consequences of the marches are
    resolved.
    """
    for army in state.armies.values():
        army.came_from, army.attacking = None, False


def list_field_armies(state: MapPosition, place: str) -> list[str]:
    return [army_id for army_id in state.list_armies_at(place) if not state.armies[army_id].inside]


def _find_contested_places(state: MapPosition) -> dict[str, list[str]]:
    players_by_place: dict[str, dict[str, None]] = {}
    for army in state.armies.values():
        if army.at and not army.inside:
            players_by_place.setdefault(army.at, {})[army.player] = None
    return {
        place: [*players_by_place[place]]
        for place in state.world.places
        if any(state.is_hostile(*pair) for pair in combinations(players_by_place.get(place, ()), 2))
    }


def _build_meeting(state: MapPosition, place: str, players: list[str]) -> Meeting:
    field_armies = {army_id: state.armies[army_id] for army_id in list_field_armies(state, place)}

    def get_defender_rank(player: str) -> tuple[bool, bool]:
        has_just_arrived = all(army.attacking for army in field_armies.values() if army.player == player)
        return has_just_arrived, not state.is_friendly(player, place)

    ranked_players = sorted(dict.fromkeys(players), key=get_defender_rank)
    defender, attacker = next(pair for pair in combinations(ranked_players, 2) if state.is_hostile(*pair))

    def build_party(side: str, enemy: str) -> Party:
        allied_players = [
            player
            for player in ranked_players
            if player == side or (state.is_allied(player, side) and state.is_hostile(player, enemy))
        ]
        return Party(side, tuple(army_id for army_id, army in field_armies.items() if army.player in allied_players))

    return Meeting(
        place,
        build_party(attacker, defender),
        build_party(defender, attacker),
        get_defender_rank(defender) != (True, True),
    )
