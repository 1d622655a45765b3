"""The format of the encrypted record: an archive that is rewritten at each change, and volumes that are written once.

Files over `MAX_INLINE_BYTES`, such as photographs, go in the volumes, so that git stores each of them only once.
"""

import gzip
import hashlib
import io
import tarfile
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from pathlib import PureWindowsPath
from typing import Literal

import pyrage
from pydantic import BaseModel, NonNegativeInt, ValidationError

from engine.kernel.problems import FastiError
from journal.errors import Trouble
from journal.hidden.commitments import Opening
from journal.hidden.key_store import CampaignKeys
from journal.hidden.padding import MIN_PADDED_BYTES, compute_padded_size, encrypt_padded
from journal.seals import envelopes
from journal.seals.secret_store import is_turn_secrets_name
from journal.storage.layout import TURNS_DIRECTORY_NAME
from journal.storage.record_files import ARCHIVE_FILE, RECORD_FORMAT_VERSION, get_volume_file

MAX_INLINE_BYTES = MIN_PADDED_BYTES
MAX_ARCHIVE_BYTES = 64 * 1024**2
"""The maximum size of the archive before compression. Padded, it stays under GitHub's limit of 100 MB for a file."""
MAX_TOTAL_BYTES = 1024**3

_MANIFEST_NAME = "manifest.json"
_DAMAGED_MESSAGE = "{} is missing or damaged. Bring it back from git's history."

type AddressBookName = Literal["mail.yaml", "discord.yaml"]

type FileReader = Callable[[str], bytes]
"""A function that returns a file's content by its path in the campaign, and raises `OSError` if it is missing."""


class FileEntry(BaseModel):
    digest: str
    """The SHA-256 hash of the content."""
    version: str
    """The id of the version of the record in which the file got this content."""
    modified: NonNegativeInt
    """The modification time in seconds, which decides the precedence of orders."""
    size: NonNegativeInt
    offset: NonNegativeInt | None = None
    """The position of the content in the concatenated volumes, or None if it is in the archive."""


class Index(BaseModel):
    """The part of a manifest that a clone keeps as the base of its next merge."""

    versions: list[str] = []
    """The random ids of this version of the record and of all that it includes."""
    files: dict[str, FileEntry] = {}
    openings: list[Opening] = []


class Manifest(Index):
    format: int = RECORD_FORMAT_VERSION
    keys: CampaignKeys
    turn_secrets: dict[str, str] = {}
    """The sealed turns' keys and seeds, by their file names in the data directory."""
    address_books: dict[AddressBookName, str] = {}
    """The text of each address book, by its file name in the private directory."""
    volume_data_bytes: NonNegativeInt = 0


class WrongKeyError(Trouble):
    """None of the available keys decrypts the record."""


@dataclass(frozen=True)
class Record:
    """A decrypted archive, with access to its volumes."""

    manifest: Manifest
    inline_files: Mapping[str, bytes]
    volume_bytes: int
    """The size of the archive's plaintext, which is also that of each volume."""
    archive_digest: str
    read_encrypted_file: FileReader

    @property
    def volume_count(self) -> int:
        return ceil(self.manifest.volume_data_bytes / self.volume_bytes)

    def read_file(self, file: str) -> bytes:
        """Return the content of `file`, a key of the manifest's `files`, decrypting its volumes if it is not inline.
        Raise `Trouble` if it is missing or corrupt.
        """
        entry = self.manifest.files[file]
        if entry.offset is None:
            content = self.inline_files.get(file, b"")
        else:
            first_index, start = divmod(entry.offset, self.volume_bytes)
            indices = range(first_index, ceil((entry.offset + entry.size) / self.volume_bytes))
            content = b"".join(map(self._decrypt_volume, indices))[start : start + entry.size]
        if compute_digest(content) != entry.digest:
            raise Trouble(_DAMAGED_MESSAGE.format("A file in record/"))
        return content

    def _decrypt_volume(self, index: int) -> bytes:
        try:
            return _decrypt_file(self.read_encrypted_file(get_volume_file(index)), [self.manifest.keys.record_key])
        except OSError, pyrage.DecryptError:
            raise Trouble(_DAMAGED_MESSAGE.format(get_volume_file(index))) from None


def compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_safe_path(file: str) -> bool:
    """Return whether `file` is a relative path under turns/ with no part that starts with a dot, on any platform."""
    parts = PureWindowsPath(file).parts
    is_inside = file.startswith(f"{TURNS_DIRECTORY_NAME}/") and len(parts) > 1
    return is_inside and "\0" not in file and not any(part.startswith(".") for part in parts)


def decrypt_record(read_encrypted_file: FileReader, keys: Sequence[str]) -> Record:
    """Return the record whose files `read_encrypted_file` supplies, decrypted with one of `keys`.

    Raise `WrongKeyError` if none of them decrypts it. Raise `Trouble` if the archive is missing, corrupt, over a size
    limit or in a later format, or if it names a file outside turns/.
    """
    try:
        plaintext = _decrypt_file(ciphertext := read_encrypted_file(ARCHIVE_FILE), keys)
        tar_bytes = zlib.decompressobj(wbits=31).decompress(plaintext, MAX_ARCHIVE_BYTES)
        with tarfile.open(fileobj=io.BytesIO(tar_bytes), mode="r:") as tar_file:
            files = {
                member.name: tar_bytes[member.offset_data : member.offset_data + member.size]
                for member in tar_file
                if member.isreg()
            }
        manifest = Manifest.model_validate_json(files.pop(_MANIFEST_NAME, b""))
    except pyrage.DecryptError as error:
        if "no matching keys" in str(error).lower():
            raise WrongKeyError("That is not the recovery key of this campaign.") from None
        raise Trouble(_DAMAGED_MESSAGE.format(ARCHIVE_FILE)) from None
    except OSError, zlib.error, tarfile.TarError, ValidationError:
        raise Trouble(_DAMAGED_MESSAGE.format(ARCHIVE_FILE)) from None
    if manifest.format > RECORD_FORMAT_VERSION:
        raise Trouble(f"{ARCHIVE_FILE} was written by a newer Fasti than this one. Upgrade Fasti.")
    if not all(map(is_safe_path, manifest.files)) or not all(map(is_turn_secrets_name, manifest.turn_secrets)):
        raise Trouble(f"{ARCHIVE_FILE} names a file outside turns/, and is not unpacked.")
    validate_total_size(entry.size for entry in manifest.files.values())
    return Record(manifest, files, len(plaintext), compute_digest(ciphertext), read_encrypted_file)


def encrypt_record(manifest: Manifest, read_file: FileReader, previous: Record | None) -> dict[str, bytes | None]:
    """Return the changes that convert the files of `previous`, if any, to a record of `manifest`: by path, the
    ciphertext, or None for a deletion.

    `read_file` supplies the plaintext files. The volumes of `previous` are kept unless the archive outgrows their size
    or the key changes. Set the offsets and `volume_data_bytes` of `manifest`. Raise `Trouble` if the archive exceeds
    `MAX_ARCHIVE_BYTES`.
    """
    if previous and previous.manifest.keys.record_key == manifest.keys.record_key:
        with suppress(_ArchiveOutgrownError):
            return _encrypt_files(manifest, read_file, previous)
    old_volumes = map(get_volume_file, range(previous.volume_count if previous else 0))
    return {**dict.fromkeys(old_volumes), **_encrypt_files(manifest, read_file, None)}


def validate_total_size(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_TOTAL_BYTES:
        raise Trouble("A hidden campaign's turns/ folder can hold at most 1 GB. Shrink or remove some photographs.")


class _ArchiveOutgrownError(FastiError):
    """The archive no longer fits in the size of the existing volumes."""


def _encrypt_files(manifest: Manifest, read_file: FileReader, previous: Record | None) -> dict[str, bytes | None]:
    """Return the ciphertext of the archive of `manifest` and of the volumes to append to those of `previous`, by path.
    `read_file` supplies the plaintext files. Set the offsets and `volume_data_bytes` of `manifest`.

    Raise `_ArchiveOutgrownError` if the archive is larger than one volume of `previous`, and `Trouble` if it exceeds
    `MAX_ARCHIVE_BYTES`.
    """
    first_index, start = (previous.volume_count, previous.volume_count * previous.volume_bytes) if previous else (0, 0)
    offsets = {entry.digest: entry.offset for entry in previous.manifest.files.values()} if previous else {}
    large_files = [file for file, entry in manifest.files.items() if entry.size > MAX_INLINE_BYTES]
    new_files = {file: read_file(file) for file in large_files if manifest.files[file].digest not in offsets}
    batch, batch_offsets = _build_tar(new_files) if new_files else (b"", {})
    for file, entry in manifest.files.items():
        entry.offset = start + batch_offsets[file] if file in new_files else offsets.get(entry.digest)
    manifest.volume_data_bytes = start + (compute_padded_size(len(batch)) if batch else 0)
    inline_files = {file: read_file(file) for file, entry in manifest.files.items() if entry.offset is None}
    tar_bytes = _build_tar({_MANIFEST_NAME: manifest.model_dump_json().encode(), **inline_files})[0]
    if len(tar_bytes) > MAX_ARCHIVE_BYTES:
        raise Trouble("A hidden campaign's turns/ folder can hold at most 64 MB of small files. Remove some.")
    archive = gzip.compress(tar_bytes, mtime=0)
    size = previous.volume_bytes if previous else compute_padded_size(len(archive))
    if len(archive) > size:
        raise _ArchiveOutgrownError
    public_key = envelopes.derive_public_key(manifest.keys.record_key) or ""
    volumes = {
        get_volume_file(first_index + index): encrypt_padded(batch[index * size : (index + 1) * size], public_key, size)
        for index in range(ceil(manifest.volume_data_bytes / size) - first_index)
    }
    return {**volumes, ARCHIVE_FILE: encrypt_padded(archive, public_key, size)}


def _build_tar(files: Mapping[str, bytes]) -> tuple[bytes, dict[str, int]]:
    """Return a tar archive of `files`, and the offset of each file's content in it."""
    offsets = {}
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as tar_file:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar_file.addfile(member, io.BytesIO(content))
            offsets[name] = buffer.tell() - ceil(len(content) / tarfile.BLOCKSIZE) * tarfile.BLOCKSIZE
    return buffer.getvalue(), offsets


def _decrypt_file(ciphertext: bytes, keys: Sequence[str]) -> bytes:
    return bytes(pyrage.decrypt(ciphertext, [pyrage.x25519.Identity.from_str(key) for key in keys]))
