"""Reading messages from files, directories, mailbox exports and pasted text."""

import mmap
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.kernel.problems import Problem
from journal.mail.mime.chat_exports import read_whatsapp_archive
from journal.mail.mime.message import (
    MAX_MESSAGE_BYTES,
    IncomingMessage,
    has_headers,
    mark_message_deleted,
    parse_message,
)
from journal.storage.yaml.document import decode_text

_MBOX_SEPARATOR_PATTERN = re.compile(rb"^From( [^\n]*|\r?)\n(>From [^\n]*\n)?(?=[!-9;-~]+:)", re.MULTILINE)
_EMLX_LENGTH_PATTERN = re.compile(rb"([0-9]{1,9}) *\n")
_EMLX_FLAGS_PATTERN = re.compile(rb"<key>flags</key>\s*<integer>([0-9]{1,20})")
_MAIL_SUFFIXES = (".eml", ".emlx", ".mbox", ".mbx", ".txt", "")
_EXCLUDED_MAILBOX_PATTERN = re.compile(
    r"(trash|bin|deleted( items| messages)?|drafts?|outbox|templates)(\.\w+)?", re.IGNORECASE
)
_METADATA_FILE_PATTERN = re.compile(
    r"\..*|table_of_contents|.*\.(msf|plist|ini|db|dat)|Icon\r|.*:Zone\.Identifier", re.IGNORECASE
)
_UNSUPPORTED_FORMAT_ERRORS = {
    **dict.fromkeys(
        (".msg", ".pst", ".ost", ".olm"),
        "This is in Outlook's own format, which Fasti cannot read. Download the mail as .eml from Outlook on the web, "
        "or paste its text and give --player.",
    ),
    **dict.fromkeys((".zip", ".tgz", ".gz", ".7z"), "This is an archive. Unpack it, and read the folder."),
}


def iter_messages(path: Path) -> Iterator[IncomingMessage]:
    """Yield the messages in the file or directory `path`, or on standard input if `path` is `-`. An unsupported file
    yields a message with an `error`. Raise `OSError` if a file cannot be read.
    """
    if str(path) == "-":
        yield from _parse_messages(sys.stdin.buffer.read(MAX_MESSAGE_BYTES + 1), "pasted text", datetime.now(UTC))
    elif not path.is_dir():
        yield from _read_message_file(path)
    elif files := _find_mail_files(path):
        yield from (message for file in files for message in _read_message_file(file))
    elif other_files := [entry for entry in _list_entries(path) if entry.is_file()]:
        yield _create_unreadable_message(
            other_files[0], "This folder has no mail that Fasti can read. Save each mail as .eml."
        )


def _list_entries(directory: Path) -> list[Path]:
    return [entry for entry in sorted(directory.iterdir()) if not _METADATA_FILE_PATTERN.fullmatch(entry.name)]


def _find_mail_files(directory: Path) -> list[Path]:
    """Return the mail files in `directory`, which may be a Maildir or a Telegram export, skipping trash and draft
    mailboxes.

    Recurse into `.mbox` subdirectories, or into the others too if it has no mail files of its own.
    """
    if maildirs := [maildir for maildir in (directory / "cur", directory / "new") if maildir.is_dir()]:
        return [
            file for maildir in maildirs for file in sorted(maildir.iterdir()) if file.is_file() and file.name[0] != "."
        ]
    if (telegram_export := directory / "result.json").is_file():
        return [telegram_export]
    entries = [entry for entry in _list_entries(directory) if not _EXCLUDED_MAILBOX_PATTERN.fullmatch(entry.name)]
    files = [
        entry
        for entry in entries
        if entry.is_file() and entry.suffix.lower() in (*_MAIL_SUFFIXES, *_UNSUPPORTED_FORMAT_ERRORS)
    ]
    if any(file.suffix.lower() in _MAIL_SUFFIXES for file in files):
        files = [file for file in files if file.suffix.lower() in (*_MAIL_SUFFIXES, ".msg")]
        entries = [entry for entry in entries if entry.suffix.lower() == ".mbox"]
    subdirectories = [
        entry for entry in entries if entry.is_dir() and not entry.is_symlink() and entry.name != "Attachments"
    ]
    return [*files, *(file for entry in subdirectories for file in _find_mail_files(entry))]


def _get_modified_time(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _create_unreadable_message(path: Path, error_message: str) -> IncomingMessage:
    return replace(
        parse_message(b"", str(path), _get_modified_time(path)), error=Problem(str(path), 1, 1, "syntax", error_message)
    )


def _read_message_file(path: Path) -> list[IncomingMessage]:
    file, modified_at = str(path), _get_modified_time(path)
    if path.suffix.lower() == ".zip" and (transcript := read_whatsapp_archive(path, MAX_MESSAGE_BYTES + 1)):
        return [parse_message(transcript, file, modified_at)]
    if error_message := _UNSUPPORTED_FORMAT_ERRORS.get(path.suffix.lower()):
        return [_create_unreadable_message(path, error_message)]
    with path.open("rb") as stream:
        first_bytes = stream.read(4096)
        if _MBOX_SEPARATOR_PATTERN.match(first_bytes) and path.is_file():
            with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as mbox:
                return _parse_mbox(mbox, file, modified_at)
        data = first_bytes + stream.read(MAX_MESSAGE_BYTES)
    if not data and path.with_name(f"{path.name}.msf").exists():  # An empty Thunderbird mailbox.
        return []
    if path.suffix.lower() == ".emlx" and (
        length := _EMLX_LENGTH_PATTERN.match(data)
    ):  # Layout: length, message, flags.
        end = length.end() + int(length[1])
        message, flags = (
            parse_message(data[length.end() : end], file, modified_at),
            _EMLX_FLAGS_PATTERN.search(data, end),
        )
        return [mark_message_deleted(message) if flags and int(flags[1]) & 2 else message]
    is_trashed = path.parent.name == "cur" and re.search(r"[:;!]2,[A-Z]*T", path.name)
    return [
        mark_message_deleted(message) if is_trashed else message for message in _parse_messages(data, file, modified_at)
    ]


def _parse_messages(data: bytes, file: str, modified_at: datetime) -> list[IncomingMessage]:
    """Return the message in `data`, or several if it is an mbox that was piped in or re-encoded by an editor.

    `file` is the source name, and `modified_at` is the fallback date.
    """
    with suppress(UnicodeDecodeError):
        if len(data) <= MAX_MESSAGE_BYTES and _MBOX_SEPARATOR_PATTERN.match(
            mbox := decode_text(data).lstrip().encode(errors="replace")
        ):
            return _parse_mbox(mbox, file, modified_at)
    return [parse_message(data, file, modified_at)]


def _parse_mbox(mbox: bytes | mmap.mmap, file: str, modified_at: datetime) -> list[IncomingMessage]:
    """Return the messages in `mbox`, or all of it as one message if it does not start with a separator. A separator
    needs a time or headers, as not all clients escape `From ` lines.

    `file` is the source name, and `modified_at` is the fallback date.
    """
    separators = [
        separator
        for separator in _MBOX_SEPARATOR_PATTERN.finditer(mbox)
        if re.search(rb"\d:\d\d:\d\d", separator[0]) or has_headers(mbox[separator.end() : separator.end() + 200_000])
    ]
    if not separators or separators[0].start():
        return [parse_message(mbox[: MAX_MESSAGE_BYTES + 1], file, modified_at)]
    messages: list[IncomingMessage] = []
    end, next_date = len(mbox), modified_at
    for message_number, separator in reversed(list(enumerate(separators, 1))):
        raw_message = mbox[separator.end() : min(end, separator.end() + MAX_MESSAGE_BYTES + 1)]
        messages.append(parse_message(_unescape_from_lines(raw_message), f"{file}#{message_number}", modified_at))
        if messages[-1].date == modified_at:  # No valid date, but it precedes the next message.
            messages[-1] = replace(messages[-1], date=next_date - timedelta(microseconds=1))
        end, next_date = separator.start(), messages[-1].date
    return messages[::-1]


def _unescape_from_lines(raw_message: bytes) -> bytes:
    """Return `raw_message` without mbox `>From` escaping. An oversized message is unchanged, so that it is still
    rejected.
    """
    return raw_message if len(raw_message) > MAX_MESSAGE_BYTES else re.sub(rb"(?m)^>(>*From )", rb"\1", raw_message)
