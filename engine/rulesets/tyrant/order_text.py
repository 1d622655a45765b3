"""English descriptions of the position and the orders, and the phrases accepted in mail."""

from engine.kernel.elements import get_element_spellings
from engine.kernel.menus import Phrase
from engine.kernel.ruleset import Sentence
from engine.kernel.text import format_count
from engine.rulesets.tyrant.file_models import Orders
from engine.rulesets.tyrant.state import State
from engine.rulesets.tyrant.troops import format_troops
from engine.rulesets.tyrant.world import Stance


def describe_move(state: State, place: str) -> str:
    verb = (
        "Hold at"
        if place == state.at
        else "Sail to"
        if state.world.network.is_sea_link(state.at, place)
        else "March to"
    )
    return f"{verb} {state.place_name(place)}"


def describe_junction(state: State, place: str) -> str:
    """Return a short description of `place` as a destination in `state`: `home` for the capital, its distance from home
    during a revolt, and otherwise its stance, with the nation and its defeats unless it is friendly.
    """
    stance, nation = state.get_stance(place), state.world.junctions[place].nation
    if nation is None:
        return "home"
    if state.is_in_revolt:
        return f"{format_count(state.world.get_distance_from_home(place), 'move')} from home"
    if stance is Stance.FRIENDLY:
        return "friendly"
    defeats_text = f", {format_count(state.defeats[nation], 'defeat')}" if state.defeats[nation] else ""
    return f"{stance}: {state.called(nation)}{defeats_text}"


def describe_army(state: State) -> str:
    troops_text = f" ({format_troops(state.troops)})" if state.troops else ""
    return f"{format_count(state.element_count, 'element')}{troops_text} and {state.gold} gold."


def describe_orders(state: State, player: str, orders: Orders) -> list[Sentence]:
    return [Sentence(f"{describe_move(state, order.to)}.") for order in orders.moves]


def list_phrases(state: State) -> list[Phrase]:
    verbs, homeward_step = ("move", "march", "sail", "go", "return"), state.world.get_next_step_home(state.at)
    move_patterns = {f"{verb} to {{end:place}}": "{end}" for verb in verbs} | {
        f"{verb} home": homeward_step for verb in verbs
    }
    move_patterns |= {
        f"{verb} {preposition} {{end:place}}": "{end}" for verb in ("hold", "stay") for preposition in ("at", "in")
    }
    move_patterns |= {"hold": state.at, "stay": state.at}
    from_to_patterns = [f"{verb} from {{start:place}} to {{end:place}}" for verb in verbs]
    answers = {
        "move": move_patterns | dict.fromkeys(from_to_patterns, "{end}"),
        "placate": {
            "fight": "no",
            "give battle": "no",
            "offer the gold": "yes",
            "placate": "yes",
            "placate them": "yes",
        },
        "field": {"field the best": "best", "field the best line": "best"},
        "hire": {f"hire {name.replace('-', ' ')}": kind for name, kind in get_element_spellings().items()}
        | {"hire none": "none", "hire nobody": "none"},
        "retreat": {"retreat to {end:place}": "{end}", "fall back to {end:place}": "{end}"},
    }
    return [
        *(Phrase(pattern, {"to": end}, ("moves",), listed=True) for pattern, end in move_patterns.items()),
        *(Phrase(pattern, {"from": "{start}", "to": "{end}"}, ("moves",), listed=True) for pattern in from_to_patterns),
        *(
            Phrase(pattern, value, question=key)
            for key, patterns in answers.items()
            for pattern, value in patterns.items()
        ),
        *(
            Phrase(pattern, value, ("decisions", f"{key}/{state.tyrant}"))
            for key in ("placate", "field", "hire")
            for pattern, value in answers[key].items()
        ),
    ]


def build_aliases(state: State) -> dict[str, list[str]]:
    return {"home": [state.world.get_next_step_home(state.at)]} | {
        name: [kind] for name, kind in get_element_spellings().items()
    }
