"""The block in which the site's forms send orders and results. `assets/orders/block.js` writes it.

    Orders from Ann for turn 1
    March 8 from Morena to Contestania.
    BEGIN FASTI FORM
    LMYSYITPOJSGK4TTEIWCEYZQMZTGKZJCFQYSYMZZFQ...
    END FASTI FORM

The code between the markers is unpadded Base32, so it has no character that a mail or chat program changes, and every
other character is skipped. It encodes the UTF-8 JSON array
`[version, kind, campaign id, turn number, summary length, summary checksum, content]`, followed by the CRC-32 of that
JSON, big-endian. The summary is the text above the block. Its length and CRC-32 are those of its fingerprint.
"""

import re
import unicodedata
import zlib
from base64 import b32decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

type FormKind = Literal["orders", "result"]

_BEGIN_PATTERN, _END_PATTERN = (re.compile(rf"{word}[\W_]+FASTI[\W_]+FORM") for word in ("BEGIN", "END"))
_PAYLOAD_ADAPTER = TypeAdapter(tuple[Literal[1], FormKind, str | None, int, int, int, str])
_CHECKSUM_BYTES = 4


@dataclass(frozen=True)
class FormPayload:
    kind: FormKind
    campaign_id: str | None
    turn_number: int
    content: str
    """The form's text: for `orders`, a YAML order sheet or decisions under a `# player, turn N` comment, and for
    `result`, a result line.
    """


@dataclass(frozen=True)
class FormBlock:
    start: int
    """The offset of the summary or, unless `is_summary_intact`, of the BEGIN marker."""
    end: int
    payload: FormPayload | None
    """The decoded code, or None if it is truncated or fails its checksum."""
    is_summary_intact: bool = False


def iter_form_blocks(text: str) -> Iterator[FormBlock]:
    """Yield the form blocks in `text`, in order. A block has no payload if its code is corrupt, if its BEGIN marker has
    no END marker, or if it is an END marker before the first BEGIN marker.
    """
    markers, offset = list(_BEGIN_PATTERN.finditer(text)), 0
    if orphan := _END_PATTERN.search(text, 0, markers[0].start() if markers else len(text)):
        yield FormBlock(orphan.start(), offset := orphan.end(), None)
    for index, begin in enumerate(markers, 1):
        end = _END_PATTERN.search(text, begin.end(), markers[index].start() if index < len(markers) else len(text))
        block = _decode_block(text, offset, begin, end) if end else FormBlock(begin.start(), begin.end(), None)
        yield block
        offset = block.end


def _decode_block(text: str, min_offset: int, begin: re.Match[str], end: re.Match[str]) -> FormBlock:
    code = re.sub("[^A-Z2-7]", "", text[begin.end() : end.start()].upper())
    try:
        data = b32decode(code + "=" * (-len(code) % 8))
        json_bytes, checksum = data[:-_CHECKSUM_BYTES], int.from_bytes(data[-_CHECKSUM_BYTES:])
        fields = _PAYLOAD_ADAPTER.validate_json(json_bytes)
    except ValueError:
        return FormBlock(begin.start(), end.end(), None)
    if zlib.crc32(json_bytes) != checksum:
        return FormBlock(begin.start(), end.end(), None)
    _, kind, campaign_id, turn_number, length, summary_checksum, content = fields
    start, fingerprint_length = begin.start(), 0
    while start > min_offset and fingerprint_length < length:
        start -= 1
        fingerprint_length += len(compute_fingerprint(text[start]))
    is_intact = zlib.crc32(compute_fingerprint(text[start : begin.start()])) == summary_checksum
    payload = FormPayload(kind, campaign_id, turn_number, content)
    return FormBlock(start if is_intact else begin.start(), end.end(), payload, is_intact)


def compute_fingerprint(summary: str) -> bytes:
    """Return the unaccented letters and digits of `summary` as UTF-8, and any `~`, which strikes out text in a chat."""
    return "".join(char for char in unicodedata.normalize("NFKD", summary) if char.isalnum() or char == "~").encode()


def replace_blocks(text: str, replacements: Mapping[FormBlock, str]) -> str:
    """Return `text` with each block in `replacements`, which must be in text order, replaced by its value and as many
    newlines as the block had, to preserve line numbers.
    """
    segments, offset = [], 0
    for block, replacement in replacements.items():
        segments += [text[offset : block.start], replacement, "\n" * text.count("\n", block.start, block.end)]
        offset = block.end
    return "".join([*segments, text[offset:]])
