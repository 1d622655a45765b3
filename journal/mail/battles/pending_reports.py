"""Battle results reported by players this turn, stored in the umpire's data directory until they are confirmed."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from engine.kernel.open_rounds import find_open_round
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import capitalize_first_letter
from journal.inbox import outbox
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.inbox.stories import find_story_file_name
from journal.mail.battles.battle_context import BattleContext, BattleResult, get_lineup, iter_battle_contexts
from journal.mail.battles.line_format import format_result_line
from journal.storage.campaign import Campaign
from journal.storage.deadlines import IsoDatetime


class Claim(BaseModel):
    date: datetime
    result: BattleResult | None = None
    """The reported result, or None if the player only disputes the opponent's."""
    words: str = ""
    """The sentence in which the player confirmed or disputed the result."""
    revised: bool = False
    """Whether this replaces a different report, to which a plain "agreed" might refer."""
    shown_by: str = ""
    """The id of the message whose reply showed the revised result to the opponent."""


class BattleClaims(BaseModel):
    claims: dict[str, Claim] = {}
    """The claims, by player."""
    claimed_places: dict[str, list[str]] = {}
    """The places that each player claims if the result counts, in an open round."""
    counted: bool = False
    """Whether a result was written to results.yaml. If the umpire removes it, it is not entered again automatically."""


class _ClaimState(BaseModel):
    battles: dict[str, BattleClaims] = {}


@dataclass(frozen=True)
class PlayerBattleReport:
    """One player's report of a battle."""

    player: str
    date: IsoDatetime
    result: BattleResult | None
    """The result in results.yaml format, or None if the player only disputes the opponent's."""
    text: str
    """The result as one line, or the text of the objection."""


@dataclass(frozen=True)
class ReportedBattle:
    """A battle whose result has been reported by mail. `key` and `text` are those of its question."""

    key: str
    text: str
    state: Literal["unconfirmed", "agreed", "disputed"]
    accounts: tuple[PlayerBattleReport, ...]
    """The players' reports, oldest first."""
    awaited: str | None
    """The player who can confirm an unconfirmed result, or None if only the umpire can."""
    entered: bool
    """Whether results.yaml has a result for this battle."""


class ClaimStore:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.battle_contexts = campaign, list(iter_battle_contexts(campaign.replay))
        self._file_name = f"turn-{len(campaign.replay.complete_turns) + 1:03}-battles.json"
        self._state = load_shared_state(campaign, self._file_name, _ClaimState)
        self.open_round = find_open_round(campaign.replay.waiting.values())
        self.battle_contexts += self._iter_open_game_contexts({context.key for context in self.battle_contexts})

    def _iter_open_game_contexts(self, known_keys: Collection[str]) -> Iterator[BattleContext]:
        """Yield a context for each legal reported game of the open round whose result has not been entered and whose
        key is not in `known_keys`.
        """
        for key, battle_claims in self._state.battles.items():
            result = next((claim.result for claim in battle_claims.claims.values() if claim.result), None)
            if self.open_round and result and key not in known_keys and not battle_claims.counted:
                with suppress(IllegalAnswerError):
                    if (battle := self.open_round.build_battle(get_lineup(result), result["at"])).key == key:
                        yield BattleContext(self.campaign.replay, battle)

    def pop_claimed_places(self) -> list[tuple[str, list[str]]]:
        """Remove and return the `(player, places)` pairs that were claimed with a result that has been entered."""
        claimed_places: list[tuple[str, list[str]]] = []
        for battle_claims in (entry for entry in self._state.battles.values() if entry.counted):
            claimed_places += battle_claims.claimed_places.items()
            battle_claims.claimed_places = {}
        return claimed_places

    def get_claims(self, context: BattleContext) -> BattleClaims:
        """Return the mutable claims entry for the battle in `context`, creating it if needed and removing claims that a
        correction has made illegal.
        """
        battle_claims = self._state.battles.setdefault(context.key, BattleClaims())
        battle_claims.claims = {
            player: claim
            for player, claim in battle_claims.claims.items()
            if not claim.result or context.is_legal_result(claim.result)
        }
        return battle_claims

    def get_results(self, context: BattleContext) -> dict[str, BattleResult]:
        return {player: claim.result for player, claim in self.get_claims(context).claims.items() if claim.result}

    def get_agreed_result(self, context: BattleContext) -> BattleResult | None:
        """Return the merged result of the battle in `context` if every side has reported one and all claims agree, and
        otherwise None.
        """
        is_complete = len({*map(context.get_side, self.get_results(context))}) == len(context.players_by_side)
        return self.merge_claims(context) if is_complete else None

    def merge_claims(self, context: BattleContext) -> BattleResult | None:
        """Return the merge of all claims for the battle in `context`, or None if they conflict or one is only an
        objection. There must be at least one claim.
        """
        merged_result, *other_results = (claim.result for claim in self.get_claims(context).claims.values())
        for result in other_results:
            merged_result = merged_result and result and context.merge_results(merged_result, result)
        return merged_result

    def accept_result(self, context: BattleContext, result: BattleResult) -> BattleResult:
        """Mark the battle in `context` as counted, cancel its confirmation requests, and return `result` with the
        story's file name, if any, as `report`.
        """
        self.get_claims(context).counted = True
        self.cancel_confirmation_requests(context)
        story_file_name = find_story_file_name(self.campaign, context.battle, result["winner"]["side"])
        return result | ({"report": story_file_name} if story_file_name else {})

    def get_outbox_key_prefix(self, context: BattleContext) -> str:
        """Return the prefix of the outbox key of every confirmation request for the battle in `context`."""
        return f"result {len(self.campaign.replay.complete_turns) + 1} {context.key} "

    def cancel_confirmation_requests(self, context: BattleContext) -> None:
        """Remove the unsent confirmation requests for the battle in `context` from the outbox, as they are stale."""
        outbox.cancel_messages(self.campaign, self.get_outbox_key_prefix(context))

    def get_reported_battle(self, context: BattleContext) -> ReportedBattle | None:
        if not self.get_results(context):
            return None
        player_reports = [
            PlayerBattleReport(
                player,
                claim.date,
                claim.result,
                format_result_line(context, claim.result) if claim.result else claim.words,
            )
            for player, claim in sorted(self.get_claims(context).claims.items(), key=lambda entry: entry[1].date)
        ]
        state: Literal["unconfirmed", "agreed", "disputed"] = (
            "unconfirmed" if self.merge_claims(context) else "disputed"
        )
        if context.entered_result or self.get_agreed_result(context):
            state = "agreed"
        awaited_player = context.get_opponent(*self.get_results(context)) if state == "unconfirmed" else None
        text = capitalize_first_letter(context.battle.text)
        return ReportedBattle(
            context.key, text, state, tuple(player_reports), awaited_player, context.entered_result is not None
        )

    def list_reported_battles(self) -> list[ReportedBattle]:
        return [
            reported_battle
            for reported_battle in map(self.get_reported_battle, self.battle_contexts)
            if reported_battle
        ]

    def save_state(self) -> None:
        if non_empty_claims := {
            key: battle_claims for key, battle_claims in self._state.battles.items() if battle_claims.claims
        }:
            save_shared_state(self.campaign, self._file_name, _ClaimState(battles=non_empty_claims))
