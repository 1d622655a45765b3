"""Conversion of a chat transcript to messages, each with its own sender, time and stable id."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache

from engine.kernel.problems import Problem
from journal.inbox.submission import TextPart
from journal.mail.mime.chat_entries import ChatEntry, split_entries
from journal.mail.mime.chat_timestamps import resolve_timestamps
from journal.mail.mime.message import IncomingMessage, compute_digest
from journal.mail.parser.tokenizer import split_normalized_tokens

_MAX_GROUP_GAP = timedelta(minutes=10)
"""A speaker's entries that are at most this far apart are one message, because people send one order per entry."""
_HEADING_PATTERN = re.compile(
    r"\b(orders?|moves?|proclaim|proclamation|decisions?|standing|result|also|note|p?ps|nb|edit|correction|turn|from|to"
    r"|march|sail|invade|attack|hold|retreat|votes?|muster|army|fleet)\b|\d",
    re.IGNORECASE,
)
_BLOCK_START_PATTERN = re.compile(r"BEGIN\s+(AGE|FASTI)\b")


@dataclass(frozen=True)
class ChatMessage:
    message: IncomingMessage
    speaker: str | None
    """The name in the header, or None for text that is under no header."""
    player: str | None
    """The sender's id, or None unless `speaker` identifies exactly one player. If None, `message.error` says so."""


@dataclass(frozen=True)
class _DatedEntry:
    entry: ChatEntry
    times: list[datetime]
    """The possible times, in ascending order: none if there is no date, and two if it is ambiguous."""

    @property
    def key(self) -> tuple[object, ...]:
        """A value that is equal in every export of this entry, whichever way its date is written or resolved."""
        local_times = [time.astimezone() for time in self.times[:1]]
        dates = [(time.year, sorted((time.month, time.day))) for time in local_times]
        time_text = self.entry.timestamp and f"{self.entry.timestamp.time_of_day:%H:%M}"
        return dates, time_text, self.entry.text.split()


class ChatTranscript:
    """A message split by speaker. `players` maps ids to names.

    A prefix such as `Ann:` is a header only if `allows_name_prefix`, because ballots have such lines too. One of
    `game_names`, such as a place, is never a speaker.
    """

    def __init__(
        self,
        message: IncomingMessage,
        players: Mapping[str, str],
        *,
        allows_name_prefix: bool,
        game_names: Collection[str] = (),
    ) -> None:
        self._message = message
        self._player_tokens = {
            player: (_tokenize_name(player), _tokenize_name(name)) for player, name in players.items()
        }
        self._game_names = game_names
        self._entries_by_part = [
            []
            if part.is_sheet
            else split_entries(part.text, self._is_player, self._is_person_name, allows_name_prefix=allows_name_prefix)
            for part in message.parts
        ]
        self._entries = [entry for entries in self._entries_by_part for entry in entries]
        self._players_by_speaker = self._identify_speakers({entry.speaker for entry in self._entries if entry.speaker})

    def extract_message(self, player: str) -> IncomingMessage:
        """Return the whole transcript as one message from `player`, in which other speakers' lines are quoted. Return
        the original message if it has no speakers.
        """
        if not self._players_by_speaker:
            return self._message
        own_speakers = {None, *self._find_sender_speakers(player)}
        parts = []
        for part, entries in zip(self._message.parts, self._entries_by_part, strict=True):
            lines = [
                line if entry.speaker in own_speakers else f"> {line}" for entry in entries for line in entry.lines
            ]
            parts.append(replace(part, text="\n".join(lines)) if entries else part)
        return replace(self._message, parts=parts)

    def split_messages(self, turn_start: datetime | None, sender: str | None = None) -> list[ChatMessage]:
        """Return the messages in the transcript in order, or the original message if it is not a transcript.

        If the player `sender` is given, only their messages are returned, and an email is always one message at its own
        time. A message has an `error` if its speaker is unidentified or its date could be on either side of
        `turn_start`.
        """
        if sender and (self._message.sender or not self._players_by_speaker or self._entries[0].text.strip()):
            return [ChatMessage(self.extract_message(sender), None, sender)]
        if not self._players_by_speaker:
            return [ChatMessage(self._message, None, None)]
        players = dict.fromkeys(self._find_sender_speakers(sender), sender) if sender else self._players_by_speaker
        messages = []
        for index, group in enumerate(self._group_entries(turn_start)):
            speaker = group[0].entry.speaker
            if (player := players.get(speaker or "")) or not sender:
                message = self._create_message(group, player or speaker, turn_start)
                if not player:
                    message = replace(message, error=_create_speaker_problem(message.file, speaker))
                # The offset preserves the order of messages that have equal timestamps.
                date = message.date + timedelta(microseconds=index) if message.date < self._message.date else None
                messages.append(ChatMessage(replace(message, date=date or message.date), speaker, player))
        return messages or [ChatMessage(self.extract_message(sender) if sender else self._message, None, sender)]

    def _group_entries(self, turn_start: datetime | None) -> list[list[_DatedEntry]]:
        times = resolve_timestamps([entry.timestamp for entry in self._entries], self._message.date)
        groups: list[list[_DatedEntry]] = []
        last_groups: dict[str | None, list[_DatedEntry]] = {}
        for dated_entry in map(_DatedEntry, self._entries, times, strict=True):
            if not dated_entry.entry.text.strip():
                continue
            group = last_groups.get(dated_entry.entry.speaker)
            if not (group and _is_continuation(group, dated_entry, turn_start)):
                groups.append(group := [])
            group.append(dated_entry)
            last_groups[dated_entry.entry.speaker] = group
        return groups

    def _create_message(
        self, group: list[_DatedEntry], author: str | None, turn_start: datetime | None
    ) -> IncomingMessage:
        """Return `group` as one message from `author`.

        It has its first entry's time, so that a later remark cannot change the date of orders. It has an error if an
        ambiguous date could be before or after `turn_start`.
        """
        file, first_entry, times = self._message.file, group[0].entry, group[0].times
        error = None
        if turn_start and first_entry.timestamp and times and times[0] < turn_start <= times[-1]:
            first_date, second_date = (f"{time.astimezone().day} {time.astimezone():%B}" for time in times)
            error_message = (
                f"The date {first_entry.timestamp.date_text} could be {first_date} or {second_date}, and only the "
                "second is in this turn. Paste more of the chat, or paste the message's words alone, with --player."
            )
            error, times = Problem(file, 1, 1, "mail", error_message), times[1:]
        scope = None if first_entry.timestamp else turn_start  # The same words may be sent again in a later turn.
        return replace(
            self._message,
            identity=compute_digest("chat", author, scope, *(dated_entry.key for dated_entry in group)),
            date=min([*times, self._message.date]),
            parts=[TextPart(file, "\n".join(dated_entry.entry.text for dated_entry in group))],
            is_chat=True,
            error=error,
        )

    def _find_sender_speakers(self, sender: str) -> list[str]:
        """Return the speaker names identified as the player `sender`. If there is none, return the sole unidentified
        speaker, or else an empty list.
        """
        own_speakers = [speaker for speaker, player in self._players_by_speaker.items() if player == sender]
        unknown_speakers = [speaker for speaker, player in self._players_by_speaker.items() if not player]
        return own_speakers or (unknown_speakers if len(unknown_speakers) == 1 else [])

    def _identify_speakers(self, speakers: Collection[str]) -> dict[str, str | None]:
        """Return the player id of each of `speakers`, or None if unidentified. If several match one player, only a
        unique best match is assigned.
        """
        players: dict[str, str | None] = dict.fromkeys(speakers)
        ranks_by_player: dict[str, dict[str, int]] = {}
        for speaker in speakers:
            ranks = self._rank_players(speaker)
            if player := _find_unique_best_key(ranks):
                ranks_by_player.setdefault(player, {})[speaker] = ranks[player]
        for player, ranks in ranks_by_player.items():
            if best_speaker := _find_unique_best_key(ranks):
                players[best_speaker] = player
        return players

    def _rank_players(self, speaker: str) -> dict[str, int]:
        """Return the ids of the players whom `speaker` may name, each with a rank: 0 for the whole name, and 1 for the
        id or a variant.
        """
        tokens = _tokenize_name(speaker)
        return {
            player: 0 if tokens == name_tokens else 1
            for player, (id_tokens, name_tokens) in self._player_tokens.items()
            if tokens in (id_tokens, name_tokens)
            or _is_name_variant(tokens, name_tokens)
            or (not set(id_tokens) & set(name_tokens) and _is_name_variant(tokens, id_tokens))
        }

    def _is_player(self, speaker: str) -> bool:
        return bool(self._rank_players(speaker))

    def _is_person_name(self, label: str) -> bool:
        """Return whether `label`, the text before a colon, resembles a person's name and not a heading or a game
        name.
        """
        is_game_name = any(_tokenize_name(label) == _tokenize_name(name) for name in self._game_names)
        return label.istitle() and len(label.split()) <= 3 and not (is_game_name or _HEADING_PATTERN.search(label))


@lru_cache(maxsize=1024)
def _tokenize_name(name: str) -> tuple[str, ...]:
    """Return the words of `name`, without symbols or a parenthesized note, as in `~Ann Hall (club)`."""
    return tuple(token for token in split_normalized_tokens(re.sub(r"\(.*\)", "", name)) if token.isalnum())


def _is_name_variant(tokens: tuple[str, ...], name_tokens: tuple[str, ...]) -> bool:
    """Return whether `tokens` shorten `name_tokens`, as `Ann` or `Ann H` does `Ann Hall`, or add words to it."""
    return (
        0 < len(tokens) < 4
        and tokens[:1] == name_tokens[:1]
        and all(token in (name_token, name_token[0]) for token, name_token in zip(tokens, name_tokens, strict=False))
    )


def _create_speaker_problem(file: str, speaker: str | None) -> Problem:
    reason = (
        f"{speaker} seems to give orders, and that name does not belong to exactly one player."
        if speaker
        else "Some of this chat seems to give orders, and is under nobody's name."
    )
    return Problem(file, 1, 1, "mail", f"{reason} Paste those alone, with --player.")


def _find_unique_best_key(ranks: Mapping[str, int]) -> str | None:
    best_keys = [key for key, rank in ranks.items() if rank == min(ranks.values())]
    return best_keys[0] if len(best_keys) == 1 else None


def _is_continuation(group: list[_DatedEntry], dated_entry: _DatedEntry, turn_start: datetime | None) -> bool:
    """Return whether `dated_entry` is part of the same message as `group`. A second sealed or form block is not, and a
    message never spans `turn_start`.
    """
    if _BLOCK_START_PATTERN.search(dated_entry.entry.text) and any(
        _BLOCK_START_PATTERN.search(member.entry.text) for member in group
    ):
        return False
    if not (dated_entry.times and group[-1].times):
        return dated_entry.times == group[-1].times
    previous_time, time = group[-1].times[0], dated_entry.times[0]
    return abs(time - previous_time) <= _MAX_GROUP_GAP and not (turn_start and previous_time < turn_start <= time)
