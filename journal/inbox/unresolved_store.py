"""Storage of messages that were not entered, with their best readings, until the player or umpire resolves them.

They may quote sealed orders, so they are stored in the umpire's data directory, outside the campaign directory.
"""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from journal.errors import Trouble
from journal.inbox.reports import MessageReport, UnresolvedMessage
from journal.inbox.slots import compute_file_digest, get_open_orders_path, is_pending_for
from journal.seals import pending_answers, secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign

_STATE_FILE_NAME = "mail-unresolved.json"


@dataclass(frozen=True)
class _StoredEntry:
    letter: UnresolvedMessage
    turn: int
    owed: list[str]
    """The player's pending inputs when the message was processed. The entry is obsolete once none is still pending."""


_ENTRY_LIST_ADAPTER = TypeAdapter(list[_StoredEntry])


class UnresolvedStore:
    """The unresolved messages of a campaign. Changes stay in memory until `save_entries`."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.turn_number = campaign, len(campaign.replay.complete_turns) + 1
        path = secret_store.get_directory(campaign) / _STATE_FILE_NAME
        try:
            self._loaded_entries = (
                _ENTRY_LIST_ADAPTER.validate_json(staged_filesystem.read_file(path))
                if staged_filesystem.is_file(path)
                else []
            )
        except ValidationError:
            raise Trouble(f"{path} is damaged. Delete it, and read the messages again.") from None
        self._entries = [entry for entry in self._loaded_entries if self._is_entry_current(entry)]

    def list_messages(self, player: str | None = None) -> list[UnresolvedMessage]:
        """Return the unresolved messages of `player`, or of all players if it is None, oldest first."""
        messages = [entry.letter for entry in self._entries if player in (None, entry.letter.player)]
        return sorted(messages, key=lambda message: message.date)

    def add_report(self, report: MessageReport, player: str) -> None:
        submission = report.letter
        message = UnresolvedMessage(
            identity=submission.identity,
            player=player,
            date=submission.date,
            file=submission.file,
            text=report.text,
            problems=report.problems,
            passages=report.passages,
            reading=report.reading,
            replacing=report.replacing,
            secret=report.secret,
            proved=report.outcome != "unproved",
            channel=submission.channel,
            sender=submission.sender,
            message_id=submission.message_id,
            parts=submission.parts if report.outcome == "unproved" else (),
        )
        self._add_message(message)

    def _add_message(self, message: UnresolvedMessage) -> None:
        reply_ids = [
            reply_id
            for existing_message in self.list_messages()
            if existing_message.identity == message.identity
            for reply_id in existing_message.questions
        ]
        message = replace(message, questions=list(dict.fromkeys([*reply_ids, *message.questions])))
        self.remove_message(message)
        if pending_inputs := self._list_pending_inputs(message.player):
            self._entries.append(_StoredEntry(message, self.turn_number, pending_inputs))

    def record_reply_token(self, identity: str, reply_token: str) -> None:
        for message in self.list_messages():
            if message.identity == identity:
                self._add_message(replace(message, questions=[reply_token]))

    def remove_message(self, message: UnresolvedMessage) -> None:
        self._entries = [entry for entry in self._entries if entry.letter.identity != message.identity]

    def save_entries(self) -> None:
        if self._entries != self._loaded_entries:
            secret_store.write_secret_file(
                self.campaign, _STATE_FILE_NAME, _ENTRY_LIST_ADAPTER.dump_json(self._entries, indent=1)
            )

    def _is_entry_current(self, entry: _StoredEntry) -> bool:
        pending_inputs = self._list_pending_inputs(entry.letter.player) if entry.turn == self.turn_number else []
        return ("no orders" in pending_inputs and entry.owed[0].endswith("orders")) or not set(entry.owed).isdisjoint(
            pending_inputs
        )

    def _list_pending_inputs(self, player: str) -> list[str]:
        replay = self.campaign.replay
        if replay.state == "open":
            digest = compute_file_digest(get_open_orders_path(self.campaign, player))
            return [f"{digest or 'no'} orders"]
        stored_answers = pending_answers.load_answers(self.campaign)
        keys = [key for key, question in replay.waiting.items() if is_pending_for(question, player)]
        return [f"{key} {stored_answers.get(key)}" for key in keys]
