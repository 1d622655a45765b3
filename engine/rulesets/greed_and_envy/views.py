"""Values computed for the site's pages, so that templates only format them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.kernel.battles import Force
from engine.kernel.events import Event
from engine.kernel.ruleset import views_of
from engine.rulesets.greed_and_envy.battles import compute_fielded_points
from engine.rulesets.greed_and_envy.events import ContingentSent, SpecialEventEffect, SpecialRevealed
from engine.rulesets.greed_and_envy.orders import LEND, ORDER_REGISTRY, ActionOrder, RecruitOrder
from engine.rulesets.greed_and_envy.special_events import describe_effect
from engine.rulesets.greed_and_envy.state import State
from engine.rulesets.greed_and_envy.status import list_player_facts
from engine.rulesets.greed_and_envy.world import load_world


class RevealedEffect(NamedTuple):
    """A revealed special event, and its effect on one player."""

    special: str
    touch: SpecialEventEffect


def list_revealed_effects(events: Iterable[Event], player: str) -> list[RevealedEffect]:
    """Return the effects on `player` of the special events revealed in `events`."""
    revealed_events = (event for event in events if isinstance(event, SpecialRevealed))
    return [
        RevealedEffect(event.special, player_effect)
        for event in revealed_events
        for player_effect in event.touched
        if player_effect.player == player
    ]


def compute_public_fielded_points(events: Iterable[Event], force: Force) -> int:
    """Return the army points of `force`, less any that a special event revealed in `events` withheld."""
    return compute_fielded_points(
        force, next((revealed_effect.touch.missing for revealed_effect in list_revealed_effects(events, force.side)), 0)
    )


def compute_deficit_history(states: Sequence[State]) -> dict[str, list[int | None]]:
    """Return each player's deficit in each of `states` as a negative number, or None once the player is knocked out."""
    return {
        player: [-state.nations[player].deficit if player in state.active_players else None for state in states]
        for player in states[-1].players
    }


class ContingentCounts(NamedTuple):
    sent: int
    received: int


def count_contingents(events: Iterable[ContingentSent], player: str) -> ContingentCounts:
    pairs = [(event.lender, event.host) for event in events]
    return ContingentCounts(sum(lender == player for lender, _ in pairs), sum(host == player for _, host in pairs))


def format_available_actions(state: State, player: str) -> list[str]:
    """Return the text of each defence, attack and recruiting order that `player` may give in `state`."""
    return [
        kind.english(state, player, order)
        for kind, order in ORDER_REGISTRY.iter_legal_orders(state, player)
        if isinstance(kind, ActionOrder | RecruitOrder)
    ]


def list_eligible_hosts(state: State, player: str) -> list[str]:
    """Return the ids of the powers to which `player` may lend a contingent in `state`, or an empty list if `player` is
    knocked out.
    """
    return [] if state.nations[player].out else list(LEND.iter_legal_orders(state, player))


VIEWS = views_of(
    *(
        list_revealed_effects,
        compute_public_fielded_points,
        compute_deficit_history,
        count_contingents,
        format_available_actions,
    ),
    *(
        load_world,
        describe_effect,
        compute_fielded_points,
        list_player_facts,
        list_eligible_hosts,
    ),
)
