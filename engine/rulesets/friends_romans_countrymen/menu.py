"""The menu of a player's legal orders, and of the decisions that they may answer in advance."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.menus import Menu, Option, Section
from engine.kernel.text import capitalize_first_letter
from engine.rulesets.friends_romans_countrymen.orders import ORDER_REGISTRY
from engine.rulesets.friends_romans_countrymen.retreats import list_retreat_places
from engine.rulesets.friends_romans_countrymen.sieges import find_city_holder
from engine.rulesets.friends_romans_countrymen.state import Group, State


def build_menu(state: State, player: str) -> Menu:
    advance_options = [option for group in state.list_groups(player) for option in _iter_advance_options(state, group)]
    return ORDER_REGISTRY.menu(state, player).add_section(Section("Decisions in advance", advance_options))


def _iter_advance_options(state: State, group: Group) -> Iterator[Option]:
    """Yield the options for decisions that `group` may answer in advance, which apply if it stays in its field. Yield
    nothing if it is not in a field.
    """
    if group.place not in state.world.regions:
        return
    side, place = group
    side_prefix = "" if state.is_roman(side) else f"{state.called(side)}: "
    answers: dict[str, Any] = {"attack": "attack", "stand": "stand"}
    answers |= {
        f"retreat to {state.place_name(end)}": {"retreat": end}
        for end in list_retreat_places(state, group, can_enter_city=True)
    }
    for action_text, answer in answers.items():
        label = capitalize_first_letter(
            f"{side_prefix}on meeting another side in {state.place_name(place)}, {action_text}"
        )
        yield Option(label=label, path=("decisions", f"meet/{place}/{side}"), value=answer)
    if (city := state.world.city_by_region.get(place)) and find_city_holder(state, city) not in (None, side):
        for answer, action_text in (("yes", "besiege"), ("no", "do not besiege")):
            label = capitalize_first_letter(f"{side_prefix}{action_text} {state.place_name(city)}")
            yield Option(label=label, path=("decisions", f"besiege/{city}/{side}"), value=answer)
