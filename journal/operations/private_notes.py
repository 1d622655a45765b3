"""The umpire's private notes to the players of a double-blind campaign, which are stored in turn.yaml."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine.kernel.files import MAX_PROCLAMATION_CHARS
from journal.errors import BadArgument, Trouble
from journal.inbox import outbox
from journal.inbox.channel import OutgoingMessage
from journal.inbox.link_redaction import redact_link_keys
from journal.inbox.receipts import get_person_name
from journal.loader import edit_campaign, open_sound
from journal.operations.publish_atomic import publish_change
from journal.operations.record_guard import COMMIT_MESSAGE
from journal.operations.report import Report
from journal.operations.validation import resolve_player_id
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.turn_close import find_unclosed_turn, open_turn_file

PRIVATE_NOTE_KEY_PREFIX = "note private "


@dataclass(frozen=True)
class PrivateNoteResult(Report):
    """The result of `add_private_note`: the recipient's id in `player`, and the number of the `turn` that has the
    note.
    """

    player: str
    turn: int
    message_keys: tuple[str, ...]
    """The outbox keys of all unsent notes, to pass to `send_mail` as `waiting`. Empty if GitHub sends the mail."""


def add_private_note(campaign_directory: Path, player: str, text: str) -> PrivateNoteResult:
    """Append `text` to the notes for `player` in the current turn.yaml in `campaign_directory`, unless it is there
    already. Return a report with the recipient, the turn number and the outbox keys of the unsent notes.

    The note appears in that player's report and private page alone. It is also queued in the outbox, unless the runs
    are made on GitHub. They write turn.yaml too, so then the remote is pulled first and the note is pushed at once.

    Raise `BadArgument` if `player` is unknown, or `text` is empty, too long or contains a personal link. Raise
    `Trouble` if the campaign is not double-blind or is over, or that pull or push fails, and `Refused` if it is
    invalid.
    """
    text = "\n".join(text.strip().splitlines())
    if not 0 < len(text) <= MAX_PROCLAMATION_CHARS:
        raise BadArgument(f"A note has from 1 to {MAX_PROCLAMATION_CHARS} characters, and this has {len(text)}.")
    if redact_link_keys(text) != text:
        raise BadArgument("A note cannot hold a personal link, since notes are published when the campaign is over.")
    save_note = partial(_save_note, campaign_directory, player, text)
    if get_schedule(open_sound(campaign_directory).replay).public_key:
        return publish_change(campaign_directory, save_note, lambda _: (), COMMIT_MESSAGE)
    return save_note()


def _save_note(campaign_directory: Path, player: str, text: str) -> PrivateNoteResult:
    with edit_campaign(campaign_directory) as campaign:
        replay = campaign.replay
        if not replay.is_hidden:
            raise Trouble("Only a double-blind campaign has private notes. Anybody can read this one's turn files.")
        if not (turn := find_unclosed_turn(replay) or replay.current):
            raise Trouble("The campaign is over, and its files are public.")
        player = resolve_player_id(replay, player)
        if text not in (notes := turn.metadata.notes.get(player, [])):
            turn_file = open_turn_file(campaign_directory, turn)
            turn_file.set_value(("notes", player), [*notes, text])
            turn_file.save_file()
        campaign = open_sound(campaign_directory)
        message_keys = () if get_schedule(replay).public_key else queue_private_notes(campaign)
        return PrivateNoteResult(player, turn.number, message_keys)


def queue_private_notes(campaign: Campaign) -> tuple[str, ...]:
    """Queue a message for each unsent note in the last two turns of `campaign`, including the current one, and return
    their outbox keys. Queue nothing unless it is double-blind.
    """
    replay = campaign.replay
    messages = (
        OutgoingMessage(
            player=player,
            deduplication_key=f"{PRIVATE_NOTE_KEY_PREFIX}{turn.number} {outbox.compute_digest(text)}",
            subject=f"{replay.campaign.title}: a note from the umpire",
            text=f"{get_person_name(replay, player)},\n\n{text}\n",
            shows_token=bool(replay.campaign.schedule),
        )
        for turn in (replay.turns[-2:] if replay.is_hidden else ())
        for player, notes in turn.metadata.notes.items()
        for text in notes
    )
    return tuple(message.key for message in messages if outbox.enqueue_message(campaign, message))
