"""Operations on stories, battle reports and their photographs."""

import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.turn_execution import TurnResult
from journal.errors import Trouble
from journal.inbox.pipeline import enter_story
from journal.inbox.submission import TextPart
from journal.loader import edit_campaign, open_sound
from journal.operations.report import Report
from journal.operations.submissions import create_umpire_submission
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path, is_inside_directory
from journal.storage.results_file import get_turn_directory
from journal.storage.yaml.document import decode_text


@dataclass(frozen=True)
class Story(Report):
    """A story or battle report. `text` is its Markdown source, and is empty if it has not been written."""

    path: Path
    """The story's file, which may not exist yet. Its photographs are in the same directory."""
    text: str


def read_story(campaign_directory: Path, turn: int, battle: str | None = None) -> Story:
    """Return the story of turn number `turn` in `campaign_directory`, or the report of its battle with the key
    `battle`.

    Turn 0 is the campaign's preface. Raise `Trouble` if the turn or the battle's result does not exist or the file is
    not UTF-8, and `Refused` if the campaign is invalid.
    """
    path = _resolve_story_path(open_sound(campaign_directory), turn, battle)
    try:
        return Story(path, decode_text(staged_filesystem.read_file(path)) if staged_filesystem.is_file(path) else "")
    except UnicodeDecodeError:
        raise Trouble(f"{path.name} is not UTF-8 text. Save it again, as UTF-8.") from None


def write_story(campaign_directory: Path, turn: int, text: str, battle: str | None = None) -> Story:
    """Replace the story of turn number `turn` in `campaign_directory`, or the report of its `battle`, with `text`.

    Stories affect no outcome, so any turn's can be written at any time. Return the saved story. Raise `Trouble` if
    `text` exceeds 1 MB or the turn or the battle's result does not exist, and `Refused` if the campaign is invalid.
    """
    submission = replace(create_umpire_submission(None), parts=[TextPart("story.md", text)])
    with edit_campaign(campaign_directory) as campaign:
        path = _resolve_story_path(campaign, turn, battle)
        return Story(path, enter_story(submission, path))


def add_photograph(campaign_directory: Path, turn: int, name: str, content: bytes) -> Path:
    """Save the image `content` beside the story of turn number `turn` in `campaign_directory`, and return its path.

    The file name is derived from `name`. The image is downscaled and stripped of metadata, because the repository is
    public. Raise `Trouble` if it cannot be decoded or the turn does not exist, and `Refused` if the campaign is
    invalid.
    """
    from journal.rendering import images  # Deferred: it imports the image libraries.

    try:
        jpeg_bytes = images.convert_to_web_jpeg(content)
    except images.UnreadableImageError as error:
        raise Trouble(f"{name}: {error}") from None
    stem = "-".join(re.findall(r"[^\W_]+", PureWindowsPath(name).stem.lower()))[:60] or "photograph"
    with edit_campaign(campaign_directory) as campaign:
        directory = _resolve_story_path(campaign, turn, None).parent
        names = (f"{stem}{f'-{number}' if number > 1 else ''}.jpg" for number in count(1))
        paths = (find_path(directory, file_name) or directory / file_name for file_name in names)
        path = next(
            candidate_path
            for candidate_path in paths
            if not staged_filesystem.is_file(candidate_path)
            or staged_filesystem.read_file(candidate_path) == jpeg_bytes
        )
        staged_filesystem.write_file(path, jpeg_bytes)
        return path


def list_photographs(campaign_directory: Path, turn: int) -> list[Path]:
    """Return the paths of the photographs of turn number `turn` in `campaign_directory`.

    Raise `Trouble` if the turn does not exist, and `Refused` if the campaign is invalid.
    """
    from journal.rendering.images import IMAGE_SUFFIXES

    directory = _resolve_story_path(open_sound(campaign_directory), turn, None).parent
    paths = (
        directory / name
        for name in staged_filesystem.list_entry_names(directory)
        if name.lower().endswith(IMAGE_SUFFIXES) and name[0] != "."
    )
    return [path for path in paths if is_inside_directory(campaign_directory, path)]


def remove_photograph(campaign_directory: Path, turn: int, name: str) -> None:
    """Delete the photograph with the file name `name` from turn number `turn` in `campaign_directory`, if it exists.

    Raise `Trouble` if the turn does not exist, and `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory):
        for path in list_photographs(campaign_directory, turn):
            if path.name == name:
                staged_filesystem.remove_file(path)


def _get_turn(campaign: Campaign, turn_number: int) -> TurnResult[Any, Any]:
    if not 1 <= turn_number <= len(campaign.replay.turns):
        raise Trouble(f"There is no turn {turn_number}.")
    return campaign.replay.turns[turn_number - 1]


def _resolve_story_path(campaign: Campaign, turn_number: int, battle: str | None) -> Path:
    campaign_directory = campaign.directory
    if not turn_number and not battle:
        directory, name = (
            find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME,
            "story.md",
        )
    else:
        turn = _get_turn(campaign, turn_number)
        directory, name = (
            campaign_directory / get_turn_directory(campaign_directory, turn),
            _get_report_file_name(turn, battle) if battle else "story.md",
        )
    path = find_path(directory, name) or find_path(directory, f"{name}.txt") or directory / name
    if not is_inside_directory(campaign_directory, path) or path.suffix.lower() not in (".md", ".markdown", ".txt", ""):
        raise Trouble(f"{name} is not a text file of this campaign.")
    return path


def _get_report_file_name(turn: TurnResult[Any, Any], key: str) -> str:
    answer = turn.answers.get(key)
    if not answer or not isinstance(answer.question, Battle):
        raise Trouble("Enter that battle's result first.")
    return str(answer.value.report or answer.question.sheet.story_file_name)
