"""Alliances: allies do not fight, may pass through each other's places, and give each other supply and support."""

from collections.abc import Mapping, Sequence

from engine.kernel.text import format_count
from engine.rulesets.club.amounts import award_score
from engine.rulesets.club.blocks.diplomacy import DiplomaticOrder, has_open_offer, make_offer
from engine.rulesets.club.events import Treated
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment


def list_allies(state: State, player: str) -> list[str]:
    return [
        other_player
        for other_player in state.survivors
        if state.build_pair_key(player, other_player) in state.alliances
    ]


class AllianceOrder(DiplomaticOrder):
    rule = "allies"
    note = "It takes effect at the end of the turn, and an offer stands for one more."

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if state.house.allies else "There are no alliances in this campaign."


class OfferAllianceOrder(AllianceOrder):
    key, text_template = "ally_with", "Offer an alliance to {}"
    phrase_templates = ("ally with {}", "alliance with {}", "accept an alliance with {}")

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        if state.is_allied(player, other_player):
            return f"{state.format_clause(other_player, 'is')} on your side already."
        max_allies = state.house.allies.most if state.house.allies else 0
        for participant in (player, other_player):
            if len({*map(state.get_faction, list_allies(state, participant))}) >= max_allies:
                limit_text = format_count(max_allies, "ally", "allies")
                return f"{state.format_clause(participant, 'has')} {limit_text} already, which is the most."
        return None

    def appeal(self, state: State, player: str, order: str) -> float:
        """Return the bot's score in `state` for `player` offering an alliance to the player `order`.

        It is 1 if there are more than three factions and the order accepts an offer or, every fourth turn, is from the
        lowest-scoring player to the second lowest. Otherwise it is 0.
        """
        weakest_players = sorted(state.survivors, key=state.compute_score)[:2]
        is_desirable = has_open_offer(state, "alliance", order, player) or (
            [player, order] == weakest_players and state.turn_number % 4 == 0
        )
        return float(len({*map(state.get_faction, state.survivors)}) > 3 and is_desirable)

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for player, other_player in self.iter_still_legal_orders(state, orders):
            if make_offer(turn, "allies", "alliance", player, other_player):
                state.alliances.add(state.build_pair_key(player, other_player))
                state.wars.discard(state.build_pair_key(player, other_player))
                turn.emit(Treated(rule="allies", player=other_player, other=player, what="alliance"))


class BreakAllianceOrder(AllianceOrder):
    key, text_template = "break_with", "Break the alliance with {}"
    phrase_templates = ("break with {}", "end the alliance with {}")

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        return (
            None
            if other_player in list_allies(state, player)
            else f"{state.format_clause(other_player, 'is')} not your ally."
        )

    def appeal(self, state: State, player: str, order: str) -> float:
        return float(order == max(state.survivors, key=state.compute_score))

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for player, other_player in self.iter_still_legal_orders(state, orders):
            state.alliances.discard(state.build_pair_key(player, other_player))
            turn.emit(Treated(rule="allies", player=player, other=other_player, what="broken"))
            amount = state.house.allies.break_score if state.house.allies else 0
            award_score(turn, amount, Moment(player=player), "allies", "treachery")
