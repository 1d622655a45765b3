"""Reading of the direct messages and the club's channel, and their conversion to submissions."""

import hashlib
import re
from dataclasses import replace
from email.message import EmailMessage

from engine.kernel.problems import Problem
from engine.kernel.text import quote_value
from journal.discord import posts
from journal.discord.client import DiscordClient, Message
from journal.discord.config import CHANNEL_NAME, CONFIG_PATH, DiscordConfig, DiscordState
from journal.discord.markup import remove_markup
from journal.discord.permissions import fetch_permission_status
from journal.discord.sender import get_or_open_direct_channel
from journal.errors import Trouble
from journal.inbox import outbox
from journal.inbox.channel import MessageRefusedError, OutgoingMessage
from journal.inbox.ledger import load_ledger
from journal.inbox.link_redaction import redact_link_keys
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN
from journal.inbox.slots import get_pending_decisions, list_pending_keys
from journal.inbox.submission import Submission, TextPart
from journal.inbox.turn_timing import get_turn_opened_time
from journal.mail.incoming.text_interpreter import TextInterpreter
from journal.mail.mime.body import MessageBody, UnreadableMessageError
from journal.storage.campaign import Campaign

MAX_ATTACHMENT_BYTES = 25_000_000

_USER_MESSAGE_TYPES = (0, 19)
"""The types of an ordinary message and of a reply. The others are notices, such as that of a pinned message."""
_SOURCE_NAME = "Discord message"
_PUBLIC_ORDERS_WARNING = "You posted this in the club's channel, where everybody can read it. Send orders here instead."
_EXPOSED_LINK_WARNING = (
    "A personal link has been posted in the club's channel, so everybody can read that private page. Delete the post. "
    "The umpire replaces the link with `fasti link --player ID --replace`."
)


class Receiver:
    """A reader that makes one pass over all the Discord channels of `campaign`. It updates `state`, which the caller
    must save.
    """

    def __init__(self, campaign: Campaign, config: DiscordConfig, state: DiscordState, client: DiscordClient) -> None:
        self.campaign, self.config, self.state, self.client = campaign, config, state, client
        self._known_identities, self._opened_time = load_ledger(campaign).entries.keys(), get_turn_opened_time(campaign)
        self._mention_pattern = re.compile(rf"<@!?{client.bot_user.id}>[,:]? *")
        self._interpreter = TextInterpreter(campaign)

    def receive_submissions(self) -> list[Submission]:
        submissions = self._read_channel(self.config.channel) if self.config.channel else []
        for user_id in dict.fromkeys(filter(None, [*self.config.players.values(), self.config.umpire])):
            try:
                channel_id = get_or_open_direct_channel(self.client, self.state, user_id)
            except MessageRefusedError:  # The next message to this user reports it.
                continue
            submissions += self._read_channel(channel_id)
        return submissions

    def _read_channel(self, channel_id: str) -> list[Submission]:
        latest_id, messages = self.state.latest_ids.get(channel_id, 0), self._fetch_messages(channel_id)
        submissions = [
            submission
            for message in messages
            if not message.author.bot
            and message.type in _USER_MESSAGE_TYPES
            and (submission := self._process_message(message, channel_id, is_new=message.id > latest_id))
        ]
        self.state.latest_ids[channel_id] = max([latest_id, *(message.id for message in messages)])
        self.state.unsettled_ids.pop(channel_id, None)
        if player_message_ids := [int(item.message_id) for item in submissions if len(item.players) == 1]:
            self.state.unsettled_ids[channel_id] = min(player_message_ids)
        return submissions

    def _fetch_messages(self, channel_id: str) -> list[Message]:
        """Fetch and return, oldest first, the unread messages in `channel_id` and those of the open turn, which may
        have been edited.

        The first read of the club's channel covers only its newest page, and records that limit in the state. Raise
        `Trouble` if the bot may not read that channel's history, and `ChannelError` if a request fails.
        """
        state, messages = self.state, list[Message]()
        unread_id = state.unsettled_ids.get(channel_id, state.latest_ids.get(channel_id, 0) + 1)
        for page in self.client.iter_message_pages(channel_id):
            if channel_id == self.config.channel:
                if not (page or messages):
                    self._require_history_permission(channel_id)
                state.first_ids.setdefault(channel_id, page[-1].id if page else 0)
            relevant_messages = [
                message
                for message in page
                if message.id >= state.first_ids.get(channel_id, 0)
                and (message.id >= unread_id or not self._opened_time or message.timestamp >= self._opened_time)
            ]
            messages += relevant_messages
            if len(relevant_messages) < len(page):
                break
        return messages[::-1]

    def _require_history_permission(self, channel_id: str) -> None:
        """Query Discord, and raise `Trouble` if `channel_id` has messages and the bot lacks the Read Message History
        permission, without which the channel appears empty. Raise `ChannelError` if a request fails.
        """
        has_messages = self.client.get_json(f"/channels/{channel_id}").get("last_message_id")
        if has_messages and not fetch_permission_status(self.client, channel_id)["Read Message History"]:
            raise Trouble("Give the bot the Read Message History permission in the club's channel.")

    def _process_message(self, message: Message, channel_id: str, *, is_new: bool) -> Submission | None:
        """Return the submission in `message` from `channel_id`, with its attachments downloaded, or None if it is a
        command, is not addressed to the bot, is from an unknown user, or has been processed. Raise `ChannelError` if a
        download fails.

        If `is_new` is true, also queue the reply to a command, record an unknown user's join request, or queue a
        warning about a personal link, or orders without a mention, posted in public.
        """
        is_public, user_id = channel_id == self.config.channel, message.author.id
        text, mention_count = self._mention_pattern.subn("", message.content)
        text = REPLY_TOKEN_PATTERN.sub("", remove_markup(text))
        submission = Submission(
            channel=CHANNEL_NAME,
            identity=_compute_identity(message),
            date=message.edited_timestamp or message.timestamp,
            file=_SOURCE_NAME,
            sender=user_id,
            players=self.config.find_players(user_id),
            is_from_umpire=user_id == self.config.umpire,
            unknown_sender_message=f"{CONFIG_PATH} must give this Discord user for exactly one player.",
            is_authenticated=True,
            is_chat=is_public,
            message_id=str(message.id),
            parts=[TextPart(_SOURCE_NAME, text)],
        )
        if is_public and is_new and self.campaign.replay.is_hidden and redact_link_keys(text) != text:
            for recipient in (*submission.players[:1], None):
                self._queue_note(recipient, f"link {message.id}", "a personal link is exposed", _EXPOSED_LINK_WARNING)
        if is_public and not mention_count:
            if is_new and submission.players and text and self._interpreter.contains_orders(submission):
                warning = f"What looks like orders was NOT entered. {_PUBLIC_ORDERS_WARNING}"
                self._queue_note(submission.players[0], f"public {message.id}", "orders in the channel", warning)
        elif (command := text.strip(" \n/!?.").lower()) in posts.COMMANDS:
            if is_new:
                self._queue_command_reply(command, submission)
        elif not (submission.players or submission.is_from_umpire):
            if is_new:
                self._record_join_request(message)
        elif submission.identity not in self._known_identities and (
            is_new or submission.players or message.edited_timestamp
        ):
            submission = self._add_content(submission, message, text)
            if is_public and self._is_disclosure(submission):
                return replace(submission, warning=_create_problem(_PUBLIC_ORDERS_WARNING))
            return submission
        return None

    def _is_disclosure(self, submission: Submission) -> bool:
        """Return whether the public `submission` seems to contain secret orders, decisions or results. In a locked
        double-blind turn, any submission from a player with a pending input counts.
        """
        replay = self.campaign.replay
        if replay.is_hidden and replay.state == "waiting":
            return any(list_pending_keys(replay, player) for player in submission.players)
        decisions = [item for player in submission.players for item in get_pending_decisions(replay, player).values()]
        is_secret = replay.state == "open" or any(decision.secret or decision.private for decision in decisions)
        return is_secret and self._interpreter.contains_orders(submission)

    def _add_content(self, submission: Submission, message: Message, text: str) -> Submission:
        """Download the attachments of `message`, decode them and `text` like a mail body, and return a copy of
        `submission` with that content. Raise `ChannelError` if a download fails.

        An unreadable body, or an oversized, deleted or unsupported attachment, sets the copy's `error` or `warning`.
        """
        container, skipped_name = EmailMessage(), None
        container.set_content(text, cte="base64")
        for attachment in message.attachments:
            content = self.client.download_attachment(attachment) if attachment.size <= MAX_ATTACHMENT_BYTES else None
            if content is None:
                skipped_name = attachment.filename
            else:
                container.add_attachment(content, "application", "octet-stream", filename=attachment.filename)
        try:
            body = MessageBody(container, _SOURCE_NAME)
        except UnreadableMessageError as error:
            return replace(submission, parts=(), error=_create_problem(error.message, error.rule))
        submission = replace(submission, parts=body.parts, photographs=body.photographs)
        if not (skipped_name := skipped_name or body.unsupported_attachment):
            return submission
        problem = _create_problem(f"{quote_value(skipped_name)} was not read. Send text, or a smaller photograph.")
        return replace(submission, warning=problem) if body.parts else replace(submission, error=problem)

    def _queue_command_reply(self, command: str, submission: Submission) -> None:
        if submission.is_chat:
            self.state.commands[command] = submission.message_id
            return
        player = next(iter(submission.players), None)
        answer = posts.build_command_reply(self.campaign, command, submission.message_id, player)
        outbox.enqueue_message(self.campaign, replace(answer, player=player, channel=CHANNEL_NAME))

    def _record_join_request(self, message: Message) -> None:
        user = message.author
        self.state.join_requests[user.id] = user.username
        text = (
            f"The Discord user {quote_value(user.username)} (id {user.id}) has mentioned the bot, and is no player.\n\n"
            f"To let them play, accept them on the desk's Discord page, or add that id to {CONFIG_PATH}."
        )
        self._queue_note(None, f"join {user.id}", "somebody asks to join", text)

    def _queue_note(self, player: str | None, key: str, subject: str, text: str) -> None:
        subject = f"{self.campaign.replay.campaign.title}: {subject}"
        note = OutgoingMessage(player=player, deduplication_key=f"note {key}", subject=subject, text=f"{text}\n")
        outbox.enqueue_message(self.campaign, note)


def _compute_identity(message: Message) -> str:
    edit_time = message.edited_timestamp.timestamp() if message.edited_timestamp else ""
    return hashlib.sha256(f"{CHANNEL_NAME} {message.id} {edit_time}".encode()).hexdigest()[:24]


def _create_problem(message: str, rule: str = "mail") -> Problem:
    return Problem(_SOURCE_NAME, 1, 1, rule, message)
