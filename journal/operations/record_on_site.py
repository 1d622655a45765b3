"""The copy of a double-blind campaign's record on its web site, for a host without git.

The ciphertext is armored and named .txt, since a free Neocities site accepts only certain types of file.
"""

import base64
import posixpath
import re
from pathlib import Path

import httpx
from pydantic import TypeAdapter, ValidationError

from journal.errors import Trouble
from journal.hidden import working_files
from journal.hidden.archive import decrypt_record, is_safe_path
from journal.hidden.record_sync import unpack_record
from journal.operations.publishable_files import is_turn_data_file
from journal.operations.record_guard import list_record_files
from journal.seals.armor import BEGIN_MARKER, END_MARKER
from journal.storage import staged_filesystem
from journal.storage.layout import is_in_turns_directory, read_record
from journal.storage.record_files import (
    ARCHIVE_FILE,
    COMMITMENTS_FILE,
    RECORD_DIRECTORY_NAME,
    SALTS_FILE,
    get_volume_file,
    has_published_salts,
    has_record,
)
from journal.storage.transactions import open_transaction

PLAIN_FILES_PATH = f"{RECORD_DIRECTORY_NAME}/plain.json"
MAX_DOWNLOAD_BYTES = 100_000_000

_REQUEST_TIMEOUT_SECONDS = 120
_PLAIN_FILES_ADAPTER = TypeAdapter(dict[str, bytes], config={"ser_json_bytes": "base64", "val_json_bytes": "base64"})


def build_record_site_files(campaign_directory: Path) -> dict[str, bytes]:
    """Return the content of each record file of `campaign_directory` by its path on the site, or an empty dict if it
    has no record.

    Once its salts are published, the files that the replay reads are included in clear. Raise `Trouble` if the map or
    its picture is outside turns/, since the site would not be enough to restore the campaign.
    """
    if not has_record(campaign_directory):
        return {}
    map_files = _list_map_files(campaign_directory)
    if outside_files := [file for file in map_files if not is_in_turns_directory(file)]:
        raise Trouble(
            f"Move {outside_files[0]} into turns/, and correct the line that names it. A hidden campaign's record on "
            "Neocities holds only that folder, so you could not get the file back if you lost this computer."
        )
    site_files: dict[str, bytes] = {}
    for file in list_record_files(campaign_directory):
        content = (campaign_directory / file).read_bytes()
        site_files |= {f"{file}.txt": _encode_armor(content)} if file.endswith(".age") else {file: content}
    if has_published_salts(campaign_directory):
        paths = working_files.scan_working_files(campaign_directory)
        plain_files = {
            file: path.read_bytes() for file, path in paths.items() if file in map_files[:1] or is_turn_data_file(file)
        }
        site_files[PLAIN_FILES_PATH] = _PLAIN_FILES_ADAPTER.dump_json(plain_files, indent=1)
    return site_files


def download_record(campaign_directory: Path, site_url: str, key: str | None) -> bool:
    """Download the record from the site at `site_url` to `campaign_directory`, unpack it with `key`, and return True. A
    finished campaign needs no key.

    Return False, with nothing written, if `key` is None and the campaign is not over. Raise `Trouble` if the site is
    unreachable, if its record is missing, damaged or too large, or if `key` does not decrypt it.
    """
    with httpx.Client(base_url=site_url, timeout=_REQUEST_TIMEOUT_SECONDS, follow_redirects=True) as client:
        files = {COMMITMENTS_FILE: _require_file(client, COMMITMENTS_FILE)}
        if not (salts := _fetch_file(client, SALTS_FILE)) and not key:
            return False
        files[ARCHIVE_FILE] = _decode_armor(_require_file(client, f"{ARCHIVE_FILE}.txt"))
        for file in map(get_volume_file, range(decrypt_record(files.__getitem__, [key]).volume_count if key else 0)):
            files[file] = _decode_armor(_require_file(client, f"{file}.txt"))
        plain_files = _parse_plain_files(_require_file(client, PLAIN_FILES_PATH)) if salts else {}
    for file in reversed(files):  # The commitments come last, since they mark the directory as a campaign.
        staged_filesystem.write_file(campaign_directory / file, files[file])
    if key:
        unpack_record(campaign_directory, key)
    if salts:
        with open_transaction(campaign_directory):
            for file, content in (*plain_files.items(), (SALTS_FILE, salts)):
                staged_filesystem.write_file(campaign_directory / file, content)
            working_files.remove_ignore_rule(campaign_directory)
    return True


def _list_map_files(campaign_directory: Path) -> list[str]:
    """Return the map file of `campaign_directory` and then its picture, omitting any that it lacks."""
    if not (document := read_record(campaign_directory, last_turn=0).map):
        return []
    picture_names = [document.data["picture"].replace("\\", "/")] if document.picture else []
    directory = posixpath.dirname(document.file)
    return [document.file, *(posixpath.normpath(posixpath.join(directory, name)) for name in picture_names)]


def _fetch_file(client: httpx.Client, path: str) -> bytes | None:
    content = bytearray()
    try:
        with client.stream("GET", path) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > MAX_DOWNLOAD_BYTES:
                    raise Trouble(f"{client.base_url}{path} is over 100 MB, which no record is.")
    except httpx.HTTPError as error:
        raise Trouble(f"{client.base_url} cannot be read: {error}. Check the address and the connection.") from None
    return bytes(content)


def _require_file(client: httpx.Client, path: str) -> bytes:
    if (content := _fetch_file(client, path)) is None:
        raise Trouble(f"There is no {path} at {client.base_url}. If the campaign is on GitHub, clone it instead.")
    return content


def _parse_plain_files(content: bytes) -> dict[str, bytes]:
    try:
        files = _PLAIN_FILES_ADAPTER.validate_json(content)
    except ValidationError:
        raise Trouble(f"The site's {PLAIN_FILES_PATH} is damaged.") from None
    if not all(map(is_safe_path, files)):
        raise Trouble(f"The site's {PLAIN_FILES_PATH} names a file outside turns/, and is not unpacked.")
    return files


def _encode_armor(ciphertext: bytes) -> bytes:
    lines = re.findall(rb".{1,64}", base64.b64encode(ciphertext))
    return b"\n".join([BEGIN_MARKER.encode(), *lines, END_MARKER.encode(), b""])


def _decode_armor(text: bytes) -> bytes:
    try:
        return base64.b64decode(text.strip().removeprefix(BEGIN_MARKER.encode()).removesuffix(END_MARKER.encode()))
    except ValueError:
        raise Trouble("A file of the site's record is damaged.") from None
