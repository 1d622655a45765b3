"""Conversion of emails and pasted text to submissions, each attributed to the players who may have sent it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from engine.kernel.text import join_with_conjunction, quote_value
from journal.errors import Trouble
from journal.inbox.submission import Submission
from journal.inbox.turn_timing import get_turn_opened_time
from journal.mail.config import CONFIG_PATH, MailConfig
from journal.mail.mime.chat_transcript import ChatTranscript
from journal.mail.mime.message import IncomingMessage
from journal.storage.campaign import Campaign


def attribute_messages(
    campaign: Campaign,
    config: MailConfig,
    messages: Sequence[IncomingMessage],
    *,
    player: str | None = None,
    since: datetime | None = None,
) -> list[Submission]:
    """Return `messages` as submissions to `campaign`, attributed by the addresses in `config`. A chat transcript yields
    one submission per chat message.

    `player` overrides the senders' addresses. Such messages, and text without a sender, count as authenticated by the
    umpire. `since` overrides the start of the turn for transcripts. Raise `Trouble` if `player` is given and there are
    several senders.
    """
    if player and len({message.sender for message in messages}) > 1:
        raise Trouble("--player is for one sender's mail, and this is from several. Leave it out.")
    return [
        replace(
            submission,
            is_authenticated=bool(player or not message.sender),
            is_from_umpire=not player and message.sender in (config.umpire, config.notify),
        )
        for message in messages
        for submission in _split_message(
            campaign, message, [player] if player else config.find_players(message.sender), since
        )
    ]


def _split_message(
    campaign: Campaign, message: IncomingMessage, owners: list[str], since: datetime | None
) -> Iterator[Submission]:
    replay = campaign.replay
    if message.sender and len(owners) != 1:
        yield replace(message, players=owners, unknown_sender_message=_explain_unknown_sender(message, owners))
        return
    names = replay.position.names
    transcript = ChatTranscript(
        message,
        {player: names.get_display_name(player, "player") for player in replay.position.players},
        allows_name_prefix=not owners or (not message.sender and replay.state == "open"),
        game_names=names.kinds.get("place", {}).values(),
    )
    turn_start = None if message.sender else since or get_turn_opened_time(campaign)
    for chat in transcript.split_messages(turn_start, *owners):
        yield replace(
            chat.message,
            channel="chat" if chat.message.is_chat else message.channel,
            players=[chat.player] if chat.player else [],
            unknown_sender_message="This does not say who sent it. Say so with --player.",
        )


def _explain_unknown_sender(message: IncomingMessage, owners: list[str]) -> str:
    if owners:
        return f"This address is given for {join_with_conjunction(owners)}. Say whose mail it is, with --player."
    if message.is_sender_hidden:
        return "A mailing list has hidden this writer's address. Save their mail by itself, and give --player."
    return f"This holds orders, but {quote_value(message.sender)} is no player's address. Add it to {CONFIG_PATH}."
