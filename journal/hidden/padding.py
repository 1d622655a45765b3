"""Padding of encrypted files, so that a file's size reveals little about its content."""

import pyrage

MIN_PADDED_BYTES = 64 * 1024
PADDING_FACTOR = 4

_HEADER_BYTES = 232
"""The target length of an age header before its MAC line. About one encryption in 85 produces it."""
_MAX_ENCRYPTION_ATTEMPTS = 3000


def compute_padded_size(byte_count: int) -> int:
    """Return the smallest of `MIN_PADDED_BYTES` times a power of `PADDING_FACTOR` that holds `byte_count` bytes."""
    size = MIN_PADDED_BYTES
    while size < byte_count:
        size *= PADDING_FACTOR
    return size


def encrypt_padded(content: bytes, public_key: str, size: int | None = None) -> bytes:
    """Return `content`, followed by zero bytes up to `size`, as an age file for `public_key`.

    `size` defaults to the padded size of `content`. Files of one `size` have one length: the library adds a stanza of
    random length to each header, so encryption is repeated, up to `_MAX_ENCRYPTION_ATTEMPTS` times, until the header
    has `_HEADER_BYTES`.
    """
    plaintext = content.ljust(size or compute_padded_size(len(content)), b"\0")
    recipients = [pyrage.x25519.Recipient.from_str(public_key)]
    for _ in range(_MAX_ENCRYPTION_ATTEMPTS):
        ciphertext = bytes(pyrage.encrypt(plaintext, recipients))
        if ciphertext.index(b"\n--- ") == _HEADER_BYTES:
            break
    return ciphertext
