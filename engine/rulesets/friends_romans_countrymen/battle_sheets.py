"""Construction of the battle sheet, which lists the forces of two groups."""

from math import ceil

from engine.kernel.armies import army_lists, format_elements
from engine.kernel.battles import BattleSheet, Force
from engine.rulesets.friends_romans_countrymen.control import compute_provinces, find_province, list_province_holders
from engine.rulesets.friends_romans_countrymen.movement import Stances
from engine.rulesets.friends_romans_countrymen.retreats import list_retreat_places
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn

_ROMAN_ARMY_LIST = "marian-romans"
_ELEMENTS_PER_BLOCK = 12
_SECTORS_BY_BOARD = {"2x2": 4, "4x2": 8}


def build_natives_sheet(turn: Turn, group: Group, strength: int, stances: Stances) -> BattleSheet:
    """Return the battle sheet for `group` against `strength` points of natives. `stances` determines whether the group
    may retreat into the city.

    The natives' notes suggest the next player in order, if there is another, to command them.
    """
    state = turn.position
    nation, players = state.find_native_nation(group.place) or "", state.players
    stand_in = players[(players.index(group.side) + 1) % len(players)] if len(players) > 1 else None
    natives = _build_force(state, nation, None, strength, natives=True, stand_in=stand_in, retreats=[])
    return _build_sheet(state, group.place, (_build_group_force(state, group, stances), natives), nation, "natives")


def build_battle_sheet(turn: Turn, attacker: Group, target: Group, stances: Stances) -> BattleSheet:
    forces = _build_group_force(turn.position, attacker, stances), _build_group_force(turn.position, target, stances)
    return _build_sheet(
        turn.position, target.place, forces, *_determine_defender(turn.before, (attacker, target), stances)
    )


def _determine_defender(initial_state: State, groups: tuple[Group, Group], stances: Stances) -> tuple[str | None, str]:
    """Return the defending side among `groups` and the reason, or `(None, "dice")` if dice must decide.

    The defender is the only side that is stationary in `stances`, or else that held the place, or else the province, in
    `initial_state`.
    """
    place = groups[0].place
    province = find_province(initial_state, place)
    sides_by_reason = {
        "stationary": [group.side for group in groups if group in stances.stationary],
        "held-the-field": initial_state.list_sides_in_place(place),
        "held-the-province": list_province_holders(initial_state, compute_provinces(initial_state)[province])
        if province
        else [],
    }
    for reason, sides in sides_by_reason.items():
        if len(sides) == 1 and Group(sides[0], place) in groups:
            return sides[0], reason
    return None, "dice"


def _build_sheet(
    state: State, place: str, forces: tuple[Force, Force], defender: str | None, reason: str
) -> BattleSheet:
    is_small_board = all(force.strength <= state.house.small_board_strength for force in forces)
    board = "2x2" if is_small_board else "4x2"
    sectors = _SECTORS_BY_BOARD[board]
    terrain = {"sectors": sectors, "bad_going": sectors // 2, "any_terrain": sectors * 3 // 4}
    return BattleSheet(
        at=place, forces=forces, defender=defender, facts={"board": board}, notes={"why": reason} | terrain
    )


def _build_group_force(state: State, group: Group, stances: Stances) -> Force:
    retreats = list_retreat_places(state, group, can_enter_city=group in stances.sallied)
    return _build_force(
        state, group.side, state.get_player(group.side), state.get_points(*group), natives=False, retreats=retreats
    )


def _build_force(state: State, side: str, player: str | None, strength: int, **notes: object) -> Force:
    house_rules, lists_by_id = state.house, army_lists(state.campaign.armies)
    element_count = strength * house_rules.elements_per_point
    pips = house_rules.pips.get(
        max((min_strength for min_strength in house_rules.pips if min_strength <= strength), default=0), 0
    )
    army = (
        lists_by_id.get(side)
        if side in state.campaign.armies or not state.is_roman(side)
        else lists_by_id[_ROMAN_ARMY_LIST]
    )
    blocks = [
        min(_ELEMENTS_PER_BLOCK, element_count - offset) for offset in range(0, element_count, _ELEMENTS_PER_BLOCK)
    ]
    return Force(
        side=side,
        player=player,
        strength=strength,
        facts={
            "elements": element_count,
            "pips": pips,
            "breaks_at": ceil(element_count / house_rules.breaks_at_one_in),
        },
        army=army.name or "" if army else "",
        troops=[format_elements(army.get_block(size)) for size in blocks] if army else [],
        notes={"blocks": blocks, "book": army.book if army else None, **notes},
    )
