"""The actions that the current turn needs in order to progress."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from journal.pending_inputs import PendingInput, Viewer, list_pending_inputs
from journal.seals.seal_file import has_automatic_dice
from journal.storage.campaign import Campaign
from journal.storage.turn_close import find_unclosed_turn

type ActionKind = Literal[
    "roll", "close", "seal", "resolve-mail", "publish", "finish", "orders", "lock", "battle", "decision", "enter-dice"
]


@dataclass(frozen=True)
class NextAction:
    """One step that the campaign is waiting for.

    `advance` performs the kinds `roll`, `close` and `seal`. `orders`, `battle`, `decision` and `enter-dice` need input
    from a person. `resolve-mail`, `publish` and `lock` are the umpire's, and `finish` means that the campaign is over.
    """

    kind: ActionKind
    players: Sequence[str] = ()
    """The ids of the players who must act, or whose mail is unresolved. Empty if it is up to the umpire."""
    key: str | None = None
    """The key of the question to answer, if any."""

    @property
    def is_automatic(self) -> bool:
        """Whether `advance` performs the action without further input."""
        return self.kind in ("roll", "close", "seal")


def list_turn_actions(campaign: Campaign) -> list[NextAction]:
    """Return the actions that the current turn of `campaign` needs: the automatic ones first, then in turn order."""
    return sorted(_iter_turn_actions(campaign), key=lambda action: not action.is_automatic)


def _iter_turn_actions(campaign: Campaign) -> Iterator[NextAction]:
    replay, turn = campaign.replay, campaign.replay.current
    if find_unclosed_turn(replay):
        yield NextAction("close")
    if turn is None:
        yield NextAction("finish")
    elif turn.state == "open":
        if replay.campaign.sealed and not turn.record.seal:
            yield NextAction("seal")
        players = replay.players_without_orders
        yield NextAction("orders", players) if players else NextAction("lock")
    else:
        for pending_input in list_pending_inputs(campaign, Viewer.UMPIRE):
            if not pending_input.is_in:
                yield NextAction(_get_action_kind(campaign, pending_input), pending_input.players, pending_input.key)


def _get_action_kind(campaign: Campaign, pending_input: PendingInput) -> ActionKind:
    if pending_input.kind in ("die", "lot"):
        return "roll" if has_automatic_dice(campaign.replay) else "enter-dice"
    return "battle" if pending_input.kind == "battle" else "decision"
