"""Extraction of the body text, attached order sheets and photographs from a MIME message."""

import re
from collections.abc import Iterator
from email.message import Message

import webencodings

from engine.kernel.problems import FastiError
from journal.inbox.submission import Photograph, TextPart
from journal.mail.mime.html_to_text import parse_html
from journal.mail.mime.quotes import classify_lines
from journal.mail.mime.rosters import convert_roster_attachment, extract_pasted_roster
from journal.rendering.spreadsheets import RosterTooLargeError
from journal.seals.armor import encode_armor
from journal.storage.yaml.document import decode_text
from journal.storage.yaml.limits import MAX_FILE_BYTES

_SHEET_NAME_PATTERN = re.compile(r"\.(ya?ml)(\.txt)?$|\.(age|txt)$", re.IGNORECASE)
_CONTINUATION_NAME_PATTERN = re.compile(r"ATT\d+\.html?", re.IGNORECASE)
"""The name of the attachment that Exchange creates from body text that follows a real attachment."""
_IMAGE_NAME_PATTERN = re.compile(r"\.(jpe?g|jfif|png|heic|heif|avif|webp|tiff?)$", re.IGNORECASE)
_DOCUMENT_NAME_PATTERN = re.compile(r"\.(docx?|odt|rtf|pdf|pages|xlsx?|csv|ods|zip)$|^winmail\.dat$", re.IGNORECASE)
_MIN_INLINE_PHOTOGRAPH_BYTES = 30_000
"""A smaller inline image is treated as a logo or an emoji."""


class UnreadableMessageError(FastiError):
    def __init__(self, rule: str, message: str) -> None:
        self.rule, self.message = rule, message


class MessageBody:
    """The decoded content of a message. Attached messages are skipped, like quotations.

    The constructor raises `UnreadableMessageError` if the message is malformed or too large, and `LookupError` if a
    charset is unknown.
    """

    def __init__(self, message: Message, file: str) -> None:
        self._file, self._leaves = file, list(_iter_leaf_parts(message))
        self._part_cache: dict[int, TextPart | None] = {}
        self._is_original_image: dict[str, bool] = {}
        """Whether each inline image, by content id, was inserted by the sender and is not part of a quotation."""
        attachments = [part for leaf in self._leaves if (part := self._get_part(leaf)) and part.file != file]
        body = _enforce_size_limit("\n".join(self._extract_body(message)))
        body, pasted_roster = extract_pasted_roster(body)
        rosters = {
            name: sheet
            for leaf in self._leaves
            if (name := _get_file_name(leaf)).lower().endswith((".csv", ".tsv", ".xlsx"))
            if (sheet := _read_roster_attachment(leaf))
        } | ({"roster": pasted_roster} if pasted_roster else {})
        attachments += [TextPart(f"{file} ({name})", sheet, is_sheet=True) for name, sheet in rosters.items()]
        self.parts = [
            *[TextPart(file, body)] * bool(body.strip()),
            *(part for part in attachments if part.text.strip()),
        ]
        self.canonical_texts = [part.text.strip() for part in self._extract_canonical_parts(message)]
        """The text as every release has extracted it, from which the stable message id is computed."""
        self.photographs = list(self._iter_photographs())
        document_names = [
            name
            for leaf in self._leaves
            if _DOCUMENT_NAME_PATTERN.search(name := _get_file_name(leaf)) and name not in rosters
        ]
        self.unsupported_attachment = document_names[0] if document_names else None
        """The name of an attachment that might contain orders but has an unsupported format."""

    def _extract_body(self, message: Message) -> list[str]:
        """Return the body texts of `message`. Raise `UnreadableMessageError` if it is malformed or too large, and
        `LookupError` if a charset is unknown.

        Of a multipart/alternative, use the last part, which the sender saw, unless the first, which preserves
        indentation, has the same words.
        """
        if message.get_content_maintype() != "multipart":
            return [part.text] if (part := self._get_part(message)) and part.file == self._file else []
        versions = [
            texts for subpart in _get_subparts(message) if "".join(texts := self._extract_body(subpart)).strip()
        ]
        if message.get_content_subtype() != "alternative" or not versions:
            return [text for texts in versions for text in texts]
        return versions[0] if _split_into_words(versions[0]) == _split_into_words(versions[-1]) else versions[-1]

    def _extract_canonical_parts(self, message: Message) -> list[TextPart]:
        if message.get_content_maintype() != "multipart":
            return (
                [part]
                if (part := self._get_part(message))
                and not _CONTINUATION_NAME_PATTERN.fullmatch(_get_file_name(message))
                else []
            )
        non_empty_versions = [
            parts
            for parts in map(self._extract_canonical_parts, _get_subparts(message))
            if any(part.text.strip() for part in parts)
        ]
        return [
            part
            for parts in non_empty_versions[: 1 if message.get_content_subtype() == "alternative" else None]
            for part in parts
        ]

    def _get_part(self, leaf: Message) -> TextPart | None:
        if id(leaf) not in self._part_cache:
            self._part_cache[id(leaf)] = self._decode_part(leaf)
        return self._part_cache[id(leaf)]

    def _decode_part(self, leaf: Message) -> TextPart | None:
        name, content_type = _get_file_name(leaf), leaf.get_content_type()
        if name and (sheet_match := _SHEET_NAME_PATTERN.search(name)):
            data = _get_payload_bytes(leaf)
            has_charset = name.upper().startswith("ATT0") and leaf.get_content_charset()
            text = (
                encode_armor(data)
                if data.startswith(b"age-encryption.org/")
                else _decode_payload_text(leaf)
                if has_charset
                else None
            )
            return create_text_part(
                f"{self._file} ({name})", text or decode_message_text(data), is_sheet=bool(sheet_match[1])
            )
        if _CONTINUATION_NAME_PATTERN.fullmatch(name) or (not name and content_type == "text/html"):
            text, image_lines = parse_html(_enforce_size_limit(_decode_payload_text(leaf)))
            origins = classify_lines(text.split("\n")) if image_lines else []
            self._is_original_image |= {
                content_id: line_index is not None and origins[line_index] == "fresh"
                for content_id, line_index in image_lines.items()
            }
            return create_text_part(self._file, text)
        if name or content_type != "text/plain":
            return None
        if str(leaf.get_param("format")).lower() != "flowed":
            return create_text_part(self._file, _decode_payload_text(leaf))
        return create_text_part(
            self._file,
            _unwrap_flowed_text(
                _decode_payload_text(leaf), "" if str(leaf.get_param("delsp")).lower() == "yes" else " "
            ),
        )

    def _iter_photographs(self) -> Iterator[Photograph]:
        """Yield the attached photographs, skipping `map.png`, quoted inline images, and inline images under
        `_MIN_INLINE_PHOTOGRAPH_BYTES`.
        """
        for leaf in self._leaves:
            name, is_original = _get_file_name(leaf), self._is_original_image.get(str(leaf["content-id"]).strip("<> "))
            if (leaf.get_content_maintype() == "image" or _IMAGE_NAME_PATTERN.search(name)) and name != "map.png":
                content = _get_payload_bytes(leaf)
                if is_original is None or (is_original and len(content) >= _MIN_INLINE_PHOTOGRAPH_BYTES):
                    yield Photograph(name or "A picture", content)


def create_text_part(file: str, text: str, *, is_sheet: bool = False) -> TextPart:
    visible_text = re.sub("[\ufeff\u200b\u200e\u200f\u00ad\ud800-\udfff]|.\u0336", "", _enforce_size_limit(text))
    return TextPart(file, re.sub("[\u00a0\u2007\u202f]", " ", visible_text), is_sheet)


def decode_message_text(data: bytes) -> str:
    try:
        return decode_text(data)
    except UnicodeDecodeError:
        raise UnreadableMessageError(
            "syntax", "This is not mail or text that Fasti can read. Save it as .eml or UTF-8."
        ) from None


def _get_subparts(message: Message) -> list[Message]:
    if not isinstance(payload := message.get_payload(), list):
        raise UnreadableMessageError(
            "syntax", "This message is damaged: its parts cannot be told apart. Save it again."
        )
    return [subpart for subpart in payload if isinstance(subpart, Message)]


def _iter_leaf_parts(message: Message) -> Iterator[Message]:
    if message.get_content_maintype() == "multipart":
        yield from (leaf for subpart in _get_subparts(message) for leaf in _iter_leaf_parts(subpart))
    elif not message.is_multipart():
        yield message


def _get_file_name(leaf: Message) -> str:
    return " ".join((leaf.get_filename() or "").split())[-100:]


def _get_payload_bytes(leaf: Message) -> bytes:
    return data if isinstance(data := leaf.get_payload(decode=True), bytes) else b""


def _decode_payload_text(leaf: Message) -> str:
    """Return the text of `leaf` with normalized newlines, decoded by its WHATWG charset label, as mail clients do.

    Raise `LookupError` if the label is unknown and the data is not ASCII.
    """
    data, charset_label = _get_payload_bytes(leaf), leaf.get_content_charset("utf-8")
    encoding = webencodings.lookup(charset_label)
    charset = (
        encoding.codec_info.name
        if encoding
        else "ascii"
        if data.isascii() and charset_label != "utf-7"
        else charset_label
    )
    return re.sub(r"\r\n?", "\n", data.decode(charset, "replace"))


def _split_into_words(texts: list[str]) -> list[list[str]]:
    return [line.split() for text in texts for line in text.split("\n") if line.strip()]


def _unwrap_flowed_text(text: str, separator: str) -> str:
    """Return RFC 3676 `text` unwrapped: a line that ends in a space is joined with `separator` to the next of equal
    quote depth.

    Raise `UnreadableMessageError` if `text` exceeds the size limit.
    """
    lines: list[str] = []
    flowed_depth = None
    for line in _enforce_size_limit(text).split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        if flowed_depth == depth and content != "-- ":
            lines[-1] = lines[-1][:-1] + separator + content
        else:
            lines.append(f"{'>' * depth} {content}" if depth else content)
        flowed_depth = depth if content.endswith(" ") and content != "-- " else None
    return "\n".join(lines)


def _read_roster_attachment(leaf: Message) -> str | None:
    """Return the YAML `roster` order in the attachment `leaf`, or None if it is not a roster. Raise
    `UnreadableMessageError` if the roster is too large.
    """
    try:
        return convert_roster_attachment(_get_payload_bytes(leaf))
    except RosterTooLargeError as error:
        raise UnreadableMessageError("limit", str(error)) from None


def _enforce_size_limit(text: str) -> str:
    if len(text) > MAX_FILE_BYTES:
        raise UnreadableMessageError("limit", "This message has over 1 MB of text, which is the most that Fasti reads.")
    return text
