"""Operations on the rosters of named units, and on their photographs."""

from pathlib import Path

from engine.kernel.roster_table import parse_roster_table
from engine.kernel.text import format_suggestion, quote_value
from journal.errors import Trouble
from journal.loader import edit_campaign, open_sound
from journal.operations.inputs import EnterRulingResult, enter_ruling
from journal.operations.validation import resolve_player_id
from journal.rendering import spreadsheets
from journal.storage import staged_filesystem
from journal.storage.layout import TURNS_DIRECTORY_NAME, UNITS_DIRECTORY_NAME, find_path


def read_roster(content: bytes | str) -> list[dict[str, str]]:
    """Return the units in `content`, which is a CSV or xlsx file or pasted text, as they are written under `roster`.

    Raise `Trouble` if it cannot be read, is ambiguous or has no units.
    """
    try:
        entries = parse_roster_table(spreadsheets.read_table_file(content) if isinstance(content, bytes) else content)
    except ValueError as error:
        raise Trouble(str(error)) from None
    if not entries:
        raise Trouble("There are no units in this roster.")
    return entries


def enter_roster(campaign_directory: Path, player: str, content: bytes | str) -> EnterRulingResult:
    """Enter `content`, as for `read_roster`, as a ruling on the roster of `player` in `campaign_directory`.

    New units join at the end of the current turn, and cost nothing. Return a report with the turn number and the path
    of the file written. Raise `Trouble` if `content` cannot be read or the campaign is over, `BadArgument` if `player`
    is unknown, and `Refused` if the campaign or a unit is invalid.
    """
    replay = open_sound(campaign_directory).replay
    player = resolve_player_id(replay, player)
    reason = f"A roster from {replay.position.called(player)}."
    return enter_ruling(campaign_directory, {"why": reason, "rosters": {player: read_roster(content)}})


def add_unit_photograph(campaign_directory: Path, unit: str, content: bytes) -> Path:
    """Save the image `content` as the photograph of the unit with the id `unit` in `campaign_directory`, and return its
    path.

    It is downscaled and stripped of metadata. Raise `Trouble` if `content` cannot be decoded or there is no such unit,
    and `Refused` if the campaign is invalid.
    """
    from journal.rendering import images  # Deferred: it imports the image libraries.

    try:
        jpeg_bytes = images.convert_to_web_jpeg(content)
    except images.UnreadableImageError as error:
        raise Trouble(str(error)) from None
    with edit_campaign(campaign_directory) as campaign:
        if unit not in (unit_ids := getattr(campaign.replay.position, "units", ())):
            raise Trouble(f"There is no unit {quote_value(unit)}.{format_suggestion(unit, unit_ids)}")
        parent = find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME
        path = (find_path(parent, UNITS_DIRECTORY_NAME) or parent / UNITS_DIRECTORY_NAME) / f"{unit}.jpg"
        staged_filesystem.write_file(path, jpeg_bytes)
        return path
