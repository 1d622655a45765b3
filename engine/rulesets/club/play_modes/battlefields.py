"""The meeting of a challenge, and the place at which it is fought."""

from engine.rulesets.club.blocks.joint_battles import add_participants
from engine.rulesets.club.play_modes.attacks import create_party
from engine.rulesets.club.state import State
from engine.toolkit.meetings import Meeting


def build_challenge_meeting(state: State, challenger: str, opponent: str) -> Meeting:
    place = find_battlefield(state, challenger, opponent)[1]
    return add_participants(state, Meeting(place, create_party(state, challenger), create_party(state, opponent)))


def find_battlefield(state: State, challenger: str, opponent: str) -> tuple[int, str]:
    """Return the distance in links and the id of the place of `opponent` nearest to the land of `challenger` in
    `state`, preferring capturable places.

    If `opponent` holds none, return 0 and the home of `challenger`, or else the map's first place.
    """
    challenger_places, opponent_places = state.get_base_places(challenger), state.list_owned_places(opponent)
    opponent_places = [place for place in opponent_places if state.is_target(challenger, place)] or opponent_places
    distances = {
        place: min((state.world.get_distance(start, place) for start in challenger_places), default=0)
        for place in opponent_places
    }
    place = min(distances, key=distances.__getitem__, default=state.home(challenger) or next(iter(state.world.places)))
    return distances.get(place, 0), place
