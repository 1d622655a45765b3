"""Operations that process the players' mail, and resolve the messages that could not be filed."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from engine.kernel.text import slugify
from journal.errors import BadArgument, Trouble
from journal.inbox.evaluator import MessageCheck, ProcessingOptions
from journal.inbox.reports import UnresolvedMessage
from journal.inbox.unresolved_store import UnresolvedStore
from journal.loader import edit_campaign, open_sound
from journal.mail.config import load_mail_config
from journal.mail.incoming.attribution import attribute_messages
from journal.mail.mime import mailbox_files
from journal.mail.mime.message import IncomingMessage, parse_message
from journal.operations.submissions import (
    MailReport,
    commit_and_build_mail_report,
    commit_pipeline,
    create_pipeline,
    process_submissions,
)
from journal.storage.campaign import Campaign


def read_mail(
    campaign_directory: Path,
    sources: Sequence[Path] = (),
    *,
    letters: Iterable[IncomingMessage] = (),
    text: str | None = None,
    player: str | None = None,
    turn: int | None = None,
    since: datetime | None = None,
    again: bool = False,
    partial: bool = False,
    replies: Path | None = None,
    proof: MessageCheck | None = None,
    late: MessageCheck | None = None,
) -> MailReport:
    """File the orders, decisions and battle results in the given mail in `campaign_directory`, and draft a reply to
    each message.

    The mail comes from `sources` (files, mailboxes, or `-` for standard input), from the parsed messages in `letters`,
    and from pasted `text`. `player` is the sender's id, which overrides the address. `turn` is the turn number that the
    caller expects to be current.

    `since` assigns mail from that time on to the current turn, and excludes older mail. `again` reprocesses messages
    that were already processed. `partial` files a message without its unclear lines. `replies` is the directory for the
    drafts.

    `proof` and `late` take a message and a player id, and return a reason to reject the message, or None. `proof`
    replaces the rule of identity, and `late` checks the deadline.

    Return the outcome of each message. Nothing is sent. Raise `Trouble` if `turn` has closed, `BadArgument` if `player`
    is unknown, and `Refused` if the campaign is invalid.
    """
    if turn is None and any(str(source) == "-" for source in sources):
        turn = (
            len(open_sound(campaign_directory).replay.complete_turns) + 1
        )  # Reading stdin can block until after the turn closes.
    messages = [*(message for source in sources for message in mailbox_files.iter_messages(source)), *letters]
    if text is not None:
        messages.append(parse_message(text.encode(errors="replace"), "pasted text", datetime.now(UTC)))
    with edit_campaign(campaign_directory) as campaign:
        if turn is not None and turn <= len(campaign.replay.complete_turns):
            raise Trouble(f"This mail is too late: turn {turn} has closed meanwhile. Nothing was filed.")
        player, since = player and _validate_player(campaign, player), since and since.astimezone()
        options = ProcessingOptions(
            since=since, should_reprocess=again, allows_partial=partial, sender_check=proof, deadline_check=late
        )
        submissions = attribute_messages(campaign, load_mail_config(campaign), messages, player=player, since=since)
        return process_submissions(campaign, submissions, options, replies)


def unresolved_mail(campaign: Campaign | Path) -> list[UnresolvedMessage]:
    """Return the messages for the current stage of the turn that were neither filed nor superseded, oldest first.

    `campaign` is a loaded campaign or its directory. Raise `Refused` if the directory's campaign is invalid.
    """
    return UnresolvedStore(open_sound(campaign) if isinstance(campaign, Path) else campaign).list_messages()


def accept_reading(
    campaign_directory: Path,
    player: str,
    *,
    letter: str | None = None,
    replacing: bool = False,
    replies: Path | None = None,
) -> MailReport:
    """File the best interpretation of an unresolved message from `player` in `campaign_directory`, as if they had
    confirmed it.

    `letter` is the message's id or a prefix of it, and defaults to the latest message. If the interpretation adds to
    earlier orders, `replacing` makes it replace them instead. `replies` is the directory for the draft reply.

    Return a report with the message's outcome. Raise `Trouble` if there is no such message or it has no legal
    interpretation, `BadArgument` if `player` is unknown, and `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        pipeline = create_pipeline(campaign, ProcessingOptions(should_reprocess=True))
        message = _find_unresolved_messages(campaign, player, letter)[-1]
        if not pipeline.accept_reading(message, (replacing and message.replacing) or message.reading):
            raise Trouble("That mail has no legal reading. Ask the player to write again, or dismiss it.")
        return commit_and_build_mail_report(pipeline, replies)


def dismiss_mail(campaign_directory: Path, player: str, *, letter: str | None = None) -> list[UnresolvedMessage]:
    """Discard the unresolved messages from `player` in `campaign_directory`, or only those whose id starts with
    `letter`.

    The player's earlier orders remain in effect. Return the discarded messages. Raise `Trouble` if there are none,
    `BadArgument` if `player` is unknown, and `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        pipeline = create_pipeline(campaign)
        dismissed_messages = _find_unresolved_messages(campaign, player, letter)
        for message in dismissed_messages:
            pipeline.resolve_message(message)
        commit_pipeline(pipeline)
        return dismissed_messages


def _validate_player(campaign: Campaign, player: str) -> str:
    if error := campaign.replay.position.names.validate_reference(slugify(player), "player"):
        raise BadArgument(error, "player")
    return slugify(player)


def _find_unresolved_messages(campaign: Campaign, player: str, id_prefix: str | None) -> list[UnresolvedMessage]:
    messages = UnresolvedStore(campaign).list_messages(player := _validate_player(campaign, player))
    if matches := [message for message in messages if message.identity.startswith(id_prefix or "")]:
        return matches
    name = campaign.replay.position.names.get_display_name(player)
    raise Trouble(f"No {'such ' * bool(id_prefix)}mail from {name} is unresolved.")
