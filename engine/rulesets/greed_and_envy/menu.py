"""The order form's menu and the mail parser's phrases. Neither depends on the secret special event."""

from collections.abc import Iterator
from typing import get_args

from engine.kernel.menus import Menu, Option, Phrase, Section
from engine.rulesets.greed_and_envy.file_models import Season
from engine.rulesets.greed_and_envy.orders import ORDER_REGISTRY, build_orders_menu, list_legal_actions
from engine.rulesets.greed_and_envy.state import State
from engine.rulesets.greed_and_envy.world import Action, get_power_spellings


def build_menu(state: State, player: str) -> Menu:
    """Return the menu of orders and advance decisions for `player` in `state`, which is empty if they are knocked
    out.
    """
    if state.nations[player].out:
        return Menu([])
    return (
        build_orders_menu(state, player)
        .add_section(Section("The season, if your attack is met", _list_season_options(state, player)))
        .add_section(Section("Decisions in advance", list(_iter_advance_options(state, player))))
    )


def _list_season_options(state: State, player: str) -> list[Option]:
    if all(action is Action.DEFEND for action, _ in list_legal_actions(state, player)):
        return []
    path = ("decisions", f"season/{player}")
    return [Option(label=f"Fight in {season}", path=path, value=season) for season in get_args(Season)]


def _iter_advance_options(state: State, player: str) -> Iterator[Option]:
    if state.is_roman(player):
        battle_descriptions = {
            power: f"the attack by {state.names.get_display_name(power, 'power')}"
            for power in state.list_neighbours(player)
        }
        for battle_name, description in (
            battle_descriptions | ({} if state.nations[player].war_spent else {"invasion": "my invasion"})
        ).items():
            yield Option(
                label=f"Of several battles, fight {description} first",
                path=("decisions", f"order/{player}"),
                value=battle_name,
            )


def list_phrases(state: State) -> list[Phrase]:
    return [
        *ORDER_REGISTRY.phrases(state),
        *ORDER_REGISTRY.phrases(state, "confirm"),
        *(Phrase(pattern, "stand", question="confirm") for pattern in ("stand", "no change")),
        *(
            Phrase(f"{prefix}{season}", season, question="season")
            for season in get_args(Season)
            for prefix in ("", "attack in ", "choose ")
        ),
    ]


def build_power_aliases(state: State) -> dict[str, list[str]]:
    rulers = {state.names.get_display_name(player, "player"): state.get_power_id(player) for player in state.nations}
    return {name: [power] for name, power in (rulers | get_power_spellings()).items()}
