"""Summaries of each player's submissions in the current turn, with the reason why each is or is not in effect. They
reveal no orders.
"""

from dataclasses import dataclass
from datetime import datetime

from journal.inbox import held_orders
from journal.inbox.ledger import Ledger, LedgerEntry, load_ledger, parse_slot_key
from journal.inbox.slots import compute_file_digest, get_open_orders_path
from journal.storage.campaign import Campaign

_OUTCOME_REASONS = {
    "asked": "Not entered: it was unclear, illegal or late. The reply says why.",
    "unproved": "Not entered: nothing proves who sent it, so the player is asked to confirm it.",
    "superseded": "A later one replaced it.",
    "dismissed": "It was set aside.",
    "chat": "It had nothing to enter.",
    "old": "It was written before this turn opened.",
}


@dataclass(frozen=True)
class SubmissionSummary:
    """One submission from `player`: its `channel` and arrival time, whether it `counts`, and the `reason`."""

    player: str
    channel: str
    arrived_at: datetime
    counts: bool
    reason: str


def list_submissions(campaign: Campaign) -> list[SubmissionSummary]:
    """Return summaries of the current turn's submissions in the ledger and markers of `campaign`, newest first,
    excluding chat and old messages. Raise `Trouble` if a marker is invalid.
    """
    ledger, turn_number = load_ledger(campaign), len(campaign.replay.complete_turns) + 1
    summaries = [
        SubmissionSummary(marker.player, "another computer", marker.arrived_at, True, "These are the latest orders.")
        for marker in held_orders.find_missing_orders(campaign, ledger).values()
    ]
    foreign_players = {summary.player for summary in summaries}
    summaries += [
        SubmissionSummary(
            entry.player, entry.channel, entry.date, *_explain_entry(campaign, ledger, identity, entry, foreign_players)
        )
        for identity, entry in ledger.entries.items()
        if entry.turn == turn_number and entry.player and entry.date and entry.outcome not in ("old", "chat")
    ]
    return sorted(summaries, key=lambda summary: (summary.arrived_at, summary.counts), reverse=True)


def _explain_entry(
    campaign: Campaign, ledger: Ledger, identity: str, entry: LedgerEntry, foreign_players: set[str]
) -> tuple[bool, str]:
    if entry.outcome != "filed":
        return False, _OUTCOME_REASONS[entry.outcome or "chat"]
    if not entry.slot_keys:
        return True, "It reports a battle, whose result counts once the other side or the umpire agrees."
    slot_keys = [key for key in entry.slot_keys if ledger.slots[key].identity == identity]
    if not slot_keys or entry.player in foreign_players:
        return False, _OUTCOME_REASONS["superseded"]
    slot_name = parse_slot_key(slot_keys[0])[2]
    if campaign.replay.state == "open" and slot_name != entry.player:
        return False, "The turn was reopened after it."
    expected_digest = ledger.slots[slot_keys[0]].digest
    if (
        campaign.replay.state == "open"
        and compute_file_digest(get_open_orders_path(campaign, slot_name)) != expected_digest
    ):
        return False, "Its file has since been changed or removed."
    return True, f"These are the latest {'orders' if slot_name == entry.player else 'answers'} that were entered."
