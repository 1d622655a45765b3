"""The order form's menu: choices that can be made before the turn's dice. Any left open is asked when it arises."""

from engine.kernel.menus import Menu, Option, Section
from engine.rulesets.tyrant.battles import BEST_LINE
from engine.rulesets.tyrant.movement import ONE_MOVE_CONSTRAINT, find_move_warning, list_destinations
from engine.rulesets.tyrant.order_text import describe_move
from engine.rulesets.tyrant.spoils import NO_HIRE, list_hireable_kinds
from engine.rulesets.tyrant.state import State
from engine.rulesets.tyrant.troops import get_kind_name, list_contained_kinds


def build_menu(state: State, player: str) -> Menu:
    moves = [
        Option(
            label=describe_move(state, place),
            path=("moves",),
            listed=True,
            value={"from": state.at, "to": place},
            uses={"moves": 1},
            at=state.at,
            to=place,
            warning=find_move_warning(state, place),
        )
        for place in list_destinations(state)
    ]
    sections = [Section("The move", moves, "Leave it open to choose after the news from home.")]
    if not state.is_in_revolt:
        sections.append(Section("If it comes to a battle", _list_advance_options(state, player)))
    return Menu(sections, {"moves": ONE_MOVE_CONSTRAINT})


def _list_advance_options(state: State, player: str) -> list[Option]:
    nearby_mercenaries = {
        kind for place in list_destinations(state) for kind in state.world.junctions[place].mercenaries
    }
    kinds = list_contained_kinds(nearby_mercenaries, list_hireable_kinds(state))
    answers = {
        "placate": {"no": "Give battle, however weak", "yes": "Offer gold if too weak for a full army"},
        "field": {BEST_LINE: "Field the best line"},
        "hire": {kind: f"Hire {get_kind_name(kind)} after a victory" for kind in kinds} | {NO_HIRE: "Hire nobody"},
    }
    return [
        Option(label=label, path=("decisions", f"{question}/{player}"), value=value)
        for question, options in answers.items()
        for value, label in options.items()
    ]
