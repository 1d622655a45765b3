"""ASCII armor for age files: extraction from text that mail clients have altered, and receipt computation."""

import base64
import hashlib
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from journal.storage import staged_filesystem
from journal.storage.yaml.document import decode_text, read_limited_bytes
from journal.storage.yaml.limits import MAX_FILE_BYTES

BEGIN_MARKER = "-----BEGIN AGE ENCRYPTED FILE-----"
END_MARKER = "-----END AGE ENCRYPTED FILE-----"
DAMAGED_RECEIPT = "damaged"
"""The receipt of a file that contains no complete armored block."""
MAX_RECIPIENTS = 20

_MAX_HEADER_BYTES = 16_384
_MAGIC_BYTES = b"age-encryption.org/v1\n"
# Phones turn hyphens into dashes, and a narrow mailer may break the line between any two words.
_MARKER_PATTERN = re.compile(
    r"[-\u2010-\u2015]{0,9} ?(BEGIN|END)[\s>]+AGE[\s>]+ENCRYPTED[\s>]+FILE ?[-\u2010-\u2015]{0,9}"
)


def iter_armored_blocks(text: str) -> Iterator[tuple[int, int, bytes | None]]:
    """Yield the start offset, end offset and ciphertext of each block in `text`. A corrupt block has None."""
    markers = list(_MARKER_PATTERN.finditer(text))
    for marker, next_marker in zip(markers, [*markers[1:], None], strict=False):
        if marker[1] == "END":
            continue
        if next_marker and next_marker[1] == "END":
            yield marker.start(), next_marker.end(), _decode_block(text[marker.end() : next_marker.start()])
        else:
            yield marker.start(), next_marker.start() if next_marker else len(text), None


def _decode_block(base64_text: str) -> bytes | None:
    try:
        ciphertext = base64.b64decode(re.sub(r"[\s>\u200b]", "", base64_text), validate=True)
    except ValueError:
        return None
    return ciphertext if _is_age_file(ciphertext) else None


def _is_age_file(data: bytes) -> bool:
    """Return whether `data` has an age header with at most `MAX_RECIPIENTS` recipients. Decryption time is quadratic in
    the recipient count.
    """
    header = data[:_MAX_HEADER_BYTES].partition(b"\n--- ")
    return data.startswith(_MAGIC_BYTES) and bool(header[1]) and header[0].count(b"\n-> ") <= MAX_RECIPIENTS


def encode_armor(ciphertext: bytes) -> str:
    return "\n".join([BEGIN_MARKER, *textwrap.wrap(base64.b64encode(ciphertext).decode(), 64), END_MARKER, ""])


def decode_armor(data: bytes) -> bytes | None:
    """Return the ciphertext in `data`, the armored or binary content of an orders/ID.age file.

    Return None if `data` exceeds `MAX_FILE_BYTES` or does not contain exactly one valid ciphertext.
    """
    if len(data) > MAX_FILE_BYTES:
        return None
    if data.startswith(_MAGIC_BYTES):
        return data if _is_age_file(data) else None
    try:
        blocks = list(iter_armored_blocks(decode_text(data)))
    except UnicodeDecodeError:
        return None
    return blocks[0][2] if len(blocks) == 1 else None


def read_ciphertext(path: Path) -> bytes | None:
    return decode_armor(read_limited_bytes(path)) if staged_filesystem.is_file(path) else None


def compute_receipt(ciphertext: bytes | None) -> str:
    """Return a digest that identifies `ciphertext` without decrypting it, or `DAMAGED_RECEIPT` if it is None."""
    return "-".join(textwrap.wrap(hashlib.sha256(ciphertext).hexdigest()[:32], 8)) if ciphertext else DAMAGED_RECEIPT
