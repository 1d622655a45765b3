"""Splitting of a chat transcript's text into entries, at the headers that chat programs write."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from journal.inbox.form_block import iter_form_blocks, replace_blocks
from journal.mail.mime.chat_timestamps import TIMESTAMP_REGEX, ChatTimestamp

_MAX_HEADER_LENGTH = 160
_SPEAKER_REGEX = r"""(?P<speaker>[^\s:<>\[\]"“„«][^:<>\[\]"“„«]{0,63}?)"""
_WHATSAPP_IOS, _WHATSAPP_ANDROID, _IRC, _TELEGRAM, _DISCORD, _SLACK, _DISCORD_EXPORT, _SYSTEM, _NAME = (
    re.compile(regex, re.IGNORECASE)
    for regex in (
        rf"[^\w>]?\[{TIMESTAMP_REGEX}\]\s{_SPEAKER_REGEX}(?: in reply to [^:]+)?:\s*",
        rf"{TIMESTAMP_REGEX}\s(?:[-–]\s)?{_SPEAKER_REGEX}:(?:\s+|$)",
        rf"(?:\[?{TIMESTAMP_REGEX}\]?\s)?<{_SPEAKER_REGEX}>\s+",
        rf"{_SPEAKER_REGEX},\s\[{TIMESTAMP_REGEX}\]:?\s*$",
        rf"{_SPEAKER_REGEX}(?:\s*\[[^\]]{{1,12}}\],?)?(?:\s*Role icon,[^—]*)?\s*—\s*{TIMESTAMP_REGEX}(?::\s*|\s*$)",
        rf"{_SPEAKER_REGEX}(?:\s[–-]\s|,?\s+)[\[(]?{TIMESTAMP_REGEX}[\])]?(?::\s+|:?\s*$)",
        rf"\[{TIMESTAMP_REGEX}\]\s{_SPEAKER_REGEX}\s*$",
        rf"\[?{TIMESTAMP_REGEX}(?:\]\s|\s[-–]\s)",
        rf"{_SPEAKER_REGEX}:\s+",
    )
)
_MULTILINE_DISCORD_HEADER = re.compile(
    rf"^(?P<name>.{{1,64}}?)(?:\n(?:OP|APP|BOT| ?\[.{{1,12}}\],? *))?\n *— *\n?(?P<stamp>{TIMESTAMP_REGEX})$",
    re.IGNORECASE | re.MULTILINE,
)
_EDITED_MARKER = re.compile(
    r"(?:<[^<>]{0,40}(?:edit|bearbeitet|modifi|bewerkt|redig)[^<>]{0,40}>"
    r"|\((?:edited|bearbeitet|modifié|editado|modificato|bewerkt)\))\s*$",
    re.IGNORECASE,
)
_PLACEHOLDER_LINE = re.compile(
    r"<[^<>]{1,120}>|\w+( \w+)? omitted|\S+ \(file attached\)|(This message was|You) deleted( this message)?\.?"
    r"|\[ ?(In reply to .*|Photo|Album|Video|GIF|Voice message|File ?:.*|.{0,8}Sticker) ?\]",
    re.IGNORECASE,
)
_FORWARDED_LINE = re.compile(r"\W{0,3}(Forwarded( (message )?from\b.*| message)?)\W{0,2}", re.IGNORECASE)
_GROUP_EVENT_REGEX = r" (changed (the|this) (group|subject|settings)|created (this )?group|pinned a message)"


@dataclass
class ChatEntry:
    """One chat message, or text that is under no speaker's header."""

    speaker: str | None
    timestamp: ChatTimestamp | None = None
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")


def split_entries(
    text: str, is_player: Callable[[str], bool], is_person_name: Callable[[str], bool], *, allows_name_prefix: bool
) -> list[ChatEntry]:
    """Return the entries of `text`. The first has no speaker, and contains the lines above the first header.

    If `allows_name_prefix` and no header has a timestamp, `Ann:` is a header if `is_player` accepts the name or, below
    such a header, if `is_person_name` does. A form's summary contains no headers.
    """
    text = _MULTILINE_DISCORD_HEADER.sub(r"\g<name> — \g<stamp>", text)
    lines = text.split("\n")
    blocks = list(iter_form_blocks(text))
    masked_lines = replace_blocks(text, {block: "" for block in blocks if block.payload}).split("\n")
    headers = list(_iter_headers(masked_lines, is_player))
    has_edited_summary = any(not block.is_summary_intact for block in blocks)  # Its extent is unknown.
    if allows_name_prefix and not (any(headers) or has_edited_summary):
        headers = list(_iter_name_prefixes(masked_lines, is_player, is_person_name))
    entries = [ChatEntry(None)]
    for line, header in zip(lines, headers, strict=True):
        if header:
            groups, default_date_text = header.groupdict(), "today" if header.re is _DISCORD else ""
            timestamp = ChatTimestamp.from_match(header, default_date_text) if groups.get("time") else None
            entries.append(ChatEntry(groups.get("speaker"), timestamp))
        if not (header and header.re is _SYSTEM):
            entries[-1].lines.append(line[header.end() if header else 0 :])
    for entry in entries[1:]:
        entry.lines = list(_iter_content_lines(entry))
    return entries


def _iter_headers(lines: list[str], is_player: Callable[[str], bool]) -> Iterator[re.Match[str] | None]:
    """Yield the header that starts each of `lines`, or None.

    `Name 19:02` is also ordinary text, so it is a header only if `is_player` accepts its name, or that of one above it.
    """
    confirmed_patterns = set[re.Pattern[str]]()
    for line in lines:
        start = "" if line.startswith(">") else line[:_MAX_HEADER_LENGTH]
        header = _match_unambiguous_header(start)
        if not header and (header := _SLACK.match(start) or _DISCORD_EXPORT.match(start)):
            is_name = len(header["speaker"].split()) <= 3 and all(map(str.istitle, header["speaker"].split()[1:]))
            if is_player(header["speaker"]) or (header.re in confirmed_patterns and is_name):
                confirmed_patterns.add(header.re)
            else:
                header = None
        if not header and (system_header := _SYSTEM.match(start)):
            header = system_header if system_header["date"] or system_header["trailing_date"] else None
        yield header


def _match_unambiguous_header(line: str) -> re.Match[str] | None:
    patterns = (_WHATSAPP_IOS, _WHATSAPP_ANDROID, _IRC, _TELEGRAM, _DISCORD)
    return next(filter(None, (pattern.match(line) for pattern in patterns)), None)


def _iter_name_prefixes(
    lines: list[str], is_player: Callable[[str], bool], is_person_name: Callable[[str], bool]
) -> Iterator[re.Match[str] | None]:
    is_transcript = False
    for line in lines:
        prefix = _NAME.match(line[:_MAX_HEADER_LENGTH])
        is_header = bool(
            prefix and (is_player(prefix["speaker"]) or (is_transcript and is_person_name(prefix["speaker"])))
        )
        is_transcript |= is_header
        yield prefix if is_header else None


def _iter_content_lines(entry: ChatEntry) -> Iterator[str]:
    """Yield the lines of `entry` without the chat program's own text. Each line after a "Forwarded" marker, or from an
    embedded chat header onwards, gets a quotation prefix.
    """
    is_forwarded = False
    for line in entry.lines:
        text = _EDITED_MARKER.sub("", line).rstrip()
        is_group_event = re.match(rf"(?:You|{re.escape(entry.speaker or '')}){_GROUP_EVENT_REGEX}", text)
        if _FORWARDED_LINE.fullmatch(text):
            is_forwarded = True
        elif not (is_group_event or _PLACEHOLDER_LINE.fullmatch(text)):
            is_forwarded |= bool(_match_unambiguous_header(text[:_MAX_HEADER_LENGTH]))
            yield f"> {text}" if is_forwarded else text
