"""Battle size: the points that each side brings to the table. They are printed on the battle sheet, not enforced."""

from collections.abc import Iterator

from engine.kernel.text import capitalize_first_letter
from engine.rulesets.club.amounts import compute_fixed_part
from engine.rulesets.club.blocks.support import list_supporters
from engine.rulesets.club.boons import iter_held_boons
from engine.rulesets.club.settings.battles import BattleSize
from engine.rulesets.club.state import NEUTRALS, State
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.meetings import Meeting


def list_size_components(state: State, meeting: Meeting, side: str) -> list[tuple[str, int]]:
    """Return the label and points of the base and of each non-zero component of the battle size of `side` in `meeting`.
    Return `[]` if the rules of `state` have no `battle_size`.
    """
    if not (rules := state.house.battle_size):
        return []
    place, neutral_size = meeting.place, state.house.neutrals and state.house.neutrals.size
    is_defending = side == NEUTRALS or state.is_friendly(side, place)
    place_defence = (state.get_trait(place, "defence") or 0) * state.is_productive(place)
    moment = Moment(
        player=side, opponent=meeting.get_opponent(side).side, place=place, armies=meeting.get_party(side).armies
    )
    base = neutral_size if side == NEUTRALS and neutral_size else max(0, compute_fixed_part(state, rules.base, moment))
    components = [
        (capitalize_first_letter(f"{state.words.turn.plural} played"), rules.per_turn * (state.turn_number - 1)),
        (f"Fought at {state.place_name(place)}", state.get_trait(place, "stakes") or 0),
        ("Defending", (rules.defender + place_defence) * is_defending),
        (capitalize_first_letter(state.words.fort.plural), rules.per_fort * state.forts.get(place, 0) * is_defending),
        ("Attacking", rules.attacker * (meeting.is_defended and side == meeting.attacker.side)),
        *(_iter_player_components(state, rules, meeting, side) if side != NEUTRALS else ()),
    ]
    total_points = base + sum(amount for _, amount in components)
    components.append(
        (
            "The limit",
            max(rules.least, total_points if rules.most is None else min(rules.most, total_points)) - total_points,
        )
    )
    return [("Base", base), *(component for component in components if component[1])]


def _iter_player_components(
    state: State, rules: BattleSize, meeting: Meeting, player: str
) -> Iterator[tuple[str, int]]:
    places, vocabulary, armies = state.list_owned_places(player), state.words, meeting.get_party(player).armies
    intact_places = [place for place in places if place not in state.razed]
    yield (
        f"{capitalize_first_letter(vocabulary.place.plural)} held",
        sum(rules.per_place + (state.get_trait(place, "bonus") or 0) for place in intact_places),
    )
    yield "Handicap", state.campaign.players[player].points
    yield "Whole regions", sum(region.points for region in state.get_held_regions(player).values())
    friendly_neighbour_count = sum(
        state.is_friendly(player, place) and state.is_productive(place)
        for place in state.world.neighbours[meeting.place]
    )
    yield f"Friendly {vocabulary.place.plural} next door", rules.per_neighbour * friendly_neighbour_count
    yield "Support", rules.per_supporter * (len(list_supporters(state, meeting, player)) + len(armies[1:]))
    yield capitalize_first_letter(vocabulary.strength.plural), rules.per_strength * state.strength(*armies)
    yield capitalize_first_letter(vocabulary.vassal.plural), rules.per_vassal * len(state.list_vassals(player))
    enemy = meeting.get_opponent(player).side
    yield "Underdog", rules.underdog * max(0, len(state.list_owned_places(enemy)) - len(places)) * (enemy != NEUTRALS)
    for counter, counter_rules in state.house.counters.items():
        yield (
            capitalize_first_letter(state.get_counter_name(counter)),
            counter_rules.points * state.get_balance(player, counter),
        )
    for _, name, boon, quantity in iter_held_boons(state, player):
        yield name, boon.points * quantity
