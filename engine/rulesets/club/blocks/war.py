"""War and peace: nobody may be invaded until war is declared. One side declares war, and peace needs both."""

from collections.abc import Iterable, Mapping, Sequence

from engine.kernel.menus import Constraint
from engine.kernel.text import format_possessive, format_title
from engine.rulesets.club.blocks.diplomacy import DiplomaticOrder, has_open_offer, make_offer
from engine.rulesets.club.events import Treated
from engine.rulesets.club.state import State, Turn

_INVASIONS_PER_DECLARATION = 99


def find_holder_at_peace(state: State, player: str, place: str) -> str | None:
    """Return the holder of `place` in `state` if they are neither allied to `player` nor at war with them, or else
    None.
    """
    holder = state.holders.get(place)
    return holder if holder and not state.is_allied(player, holder) and not state.is_hostile(player, holder) else None


def can_declare_war(state: State) -> bool:
    rules = state.house.war
    return bool(
        rules and not state.under_way and (rules.declared == "each-turn" or state.calendar.is_first_season(state))
    )


def validate_entry(state: State, player: str, places: Iterable[str]) -> str | None:
    """Return an error message if the holder of one of `places` is at peace with `player` and war cannot be declared now
    in `state`, or else None.
    """
    for place in () if can_declare_war(state) else places:
        if holder := find_holder_at_peace(state, player, place):
            timing = _describe_declaration_timing(state)
            possessive = format_possessive(state.called(holder), "'")
            return f"{state.place_name(place)} is {possessive}, and you are at peace. {timing}"
    return None


def get_war_usage(state: State, player: str, places: Iterable[str]) -> dict[str, int]:
    """Return the usage of each constraint from `build_war_constraints` if `player` enters `places` in `state`: 1 for
    each faction at peace that holds any of them.

    Only a declaration of war on the same order sheet provides that capacity.
    """
    return {
        f"war/{state.get_faction(holder)}": 1
        for place in places
        if (holder := find_holder_at_peace(state, player, place))
    }


def build_war_constraints(state: State) -> dict[str, Constraint]:
    """Return a zero-capacity constraint for each faction in `state`, which a declaration of war offsets, or `{}` if the
    war rules are disabled.
    """
    player_by_faction = {state.get_faction(player): player for player in state.players if state.house.war}
    return {
        f"war/{faction}": Constraint(
            0, f"You are at peace with {state.called(faction)}. To invade, add `declare_war: [{player}]`."
        )
        for faction, player in player_by_faction.items()
    }


def _describe_declaration_timing(state: State) -> str:
    is_yearly = state.house.war and state.house.war.declared == "each-year"
    turn_name = format_title(state.calendar.first or "") if is_yearly else state.words.turn.with_article
    return f"War is declared with the orders for {turn_name}."


class DeclareWarOrder(DiplomaticOrder):
    key, rule, text_template = "declare_war", "war", "Declare war on {}"
    phrase_templates = ("war on {}", "declare war against {}", "go to war with {}")
    note = "War begins at once. The rest takes effect at the end of the turn, and an offer stands for one more."

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not state.house.war:
            return "No war need be declared in this campaign."
        return None if can_declare_war(state) else _describe_declaration_timing(state)

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        if state.is_allied(player, other_player):
            return f"{state.format_clause(other_player, 'is')} on your side, so you cannot declare war."
        return (
            f"You are already at war with {state.called(other_player)}."
            if state.is_hostile(player, other_player)
            else None
        )

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        return {f"war/{state.get_faction(order)}": -_INVASIONS_PER_DECLARATION}

    def appeal(self, state: State, player: str, order: str) -> float:
        """Return the bot's score in `state` for `player` declaring war on the player `order`.

        It is 99 for the non-allied neighbour with the highest score if `player` is at war with no neighbour, and
        otherwise 0. Ties go to the next player in the roster.
        """
        roster_index = state.survivors.index(player)
        other_players = state.survivors[roster_index + 1 :] + state.survivors[:roster_index]
        adjacent_holders = {
            state.holders.get(neighbour)
            for place in state.list_owned_places(player)
            for neighbour in state.world.neighbours[place]
        }
        is_at_war = any(
            state.is_hostile(player, other_player)
            for other_player in state.survivors
            if state.get_owner(other_player) in adjacent_holders
        )
        rivals = [
            rival
            for rival in other_players
            if state.get_owner(rival) in adjacent_holders and not state.is_allied(player, rival)
        ]
        return 99 * (
            not is_at_war and order == min(rivals, key=lambda rival: -state.compute_score(rival), default=None)
        )

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for player, other_player in self.iter_still_legal_orders(turn.position, orders):
            turn.position.wars.add(turn.position.build_pair_key(player, other_player))
            turn.emit(Treated(rule="war", player=player, other=other_player, what="war"))


class OfferPeaceOrder(DiplomaticOrder):
    key, rule, text_template = "offer_peace", "war", "Offer peace to {}"
    phrase_templates = ("make peace with {}", "peace with {}", "accept peace with {}")

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if state.house.war else "There is no peace to be made in this campaign."

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return (
            None if state.is_hostile(player, other_player) else f"You are not at war with {state.called(other_player)}."
        )

    def appeal(self, state: State, player: str, order: str) -> float:
        war_count = sum(state.is_hostile(player, other_player) for other_player in state.survivors)
        return float(
            war_count > 1
            and (
                has_open_offer(state, "peace", order, player)
                or state.compute_score(order) > state.compute_score(player) + 8
            )
        )

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        for player, other_player in self.iter_still_legal_orders(turn.position, orders):
            if make_offer(turn, "war", "peace", player, other_player):
                turn.position.wars.discard(turn.position.build_pair_key(player, other_player))
                turn.emit(Treated(rule="war", player=other_player, other=player, what="peace"))
