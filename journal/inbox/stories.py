"""Stories and photographs of battles, which are stored in the umpire's data directory until their result is entered."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from engine.kernel.battles import Battle
from engine.kernel.turn_execution import TurnResult
from journal.errors import Trouble
from journal.inbox.link_redaction import redact_link_keys
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.inbox.submission import Photograph
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.yaml.document import decode_text
from journal.storage.yaml.limits import MAX_FILE_BYTES

MAX_PHOTOGRAPHS = 12
"""The maximum number of photographs for one battle."""

_STATE_FILE_NAME = "stories.json"


class PendingStory(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    turn: int
    battle_key: str
    author: str
    winner: str | None = None
    """The side that won according to the author. The story is not published beside a result with another winner."""
    paragraphs: list[str] = []
    photographs: list[bytes] = []
    """JPEG images, resized and without metadata."""


class _StoryState(BaseModel):
    stories: list[PendingStory] = []


def has_pending_stories(campaign: Campaign) -> bool:
    return bool(load_shared_state(campaign, _STATE_FILE_NAME, _StoryState).stories)


def find_story_file_name(campaign: Campaign, battle: Battle[Any], winner: str) -> str | None:
    """Return the file name of the story of `battle` in the last turn of `campaign`, or None if that file does not exist
    and no pending story is compatible with the side `winner` having won.
    """
    turn = campaign.replay.turns[-1]
    path, stories = _get_story_path(campaign, turn, battle), load_shared_state(campaign, _STATE_FILE_NAME, _StoryState)
    is_stored = any(
        (story.turn, story.battle_key) == (turn.number, battle.key) and story.winner in (None, winner)
        for story in stories.stories
    )
    return path.name if is_stored or staged_filesystem.is_file(path) else None


def store_story(
    campaign: Campaign, battle: Battle[Any], story: PendingStory, photographs: Sequence[Photograph]
) -> list[str]:
    """Store `story` about `battle` in the data directory of `campaign`, and return error messages for the omitted
    `photographs`.

    `story` is mutated: duplicate paragraphs are removed and the new `photographs` are added. Its winner, if set,
    replaces that of the author's earlier stories.
    """
    state = load_shared_state(campaign, _STATE_FILE_NAME, _StoryState)
    path = _get_story_path(campaign, campaign.replay.turns[story.turn - 1], battle)
    earlier_stories = [item for item in state.stories if (item.turn, item.battle_key) == (story.turn, battle.key)]
    for earlier_story in earlier_stories:
        if earlier_story.author == story.author:
            earlier_story.winner = story.winner or earlier_story.winner
    known_text = " ".join([_read_story(path), *(text for item in earlier_stories for text in item.paragraphs)])
    story.paragraphs = [text for text in story.paragraphs if text not in known_text]
    known_images = [image for item in earlier_stories for image in item.photographs]
    known_images += map(staged_filesystem.read_file, list(_iter_photograph_paths(path))[:-1])
    errors = _add_photographs(story, photographs, known_images) if photographs else []
    state.stories += [story] * bool(story.paragraphs or story.photographs)
    if state.stories:
        save_shared_state(campaign, _STATE_FILE_NAME, state)
    return errors


def publish_pending_stories(campaign: Campaign) -> None:
    """Append each pending story of `campaign` that matches its battle's entered result to the battle's story file,
    write its photographs beside that, and remove it from the data directory.
    """
    state, remaining_stories = load_shared_state(campaign, _STATE_FILE_NAME, _StoryState), []
    for story in state.stories:
        turn = campaign.replay.turns[story.turn - 1] if story.turn <= len(campaign.replay.turns) else None
        answer = turn.answers.get(story.battle_key) if turn else None
        if turn and answer and isinstance(answer.question, Battle) and _matches_battle_result(story, answer.value):
            _write_story(_get_story_path(campaign, turn, answer.question), story)
        else:
            remaining_stories.append(story)
    if remaining_stories != state.stories:
        save_shared_state(campaign, _STATE_FILE_NAME, _StoryState(stories=remaining_stories))


def replace_story(path: Path, text: str) -> str:
    """Write `text` to `path` without reply tokens or link keys and with newlines normalized, and return that text.

    An empty text creates no file. Raise `Trouble` if it exceeds `MAX_FILE_BYTES`.
    """
    text = _normalize_story(text)
    if len(text.encode()) > MAX_FILE_BYTES:
        raise Trouble("This story is over 1 MB, which is the most that Fasti reads.")
    if text or staged_filesystem.is_file(path):
        staged_filesystem.write_file(path, text)
    return text


def _normalize_story(text: str) -> str:
    text = redact_link_keys(REPLY_TOKEN_PATTERN.sub("", text))
    return "".join(f"{line}\n" for line in text.strip("\r\n").splitlines())


def _matches_battle_result(story: PendingStory, report: Any) -> bool:
    return story.winner in (None, report.winner.side) or bool(report.is_draw)


def _add_photographs(story: PendingStory, photographs: Sequence[Photograph], known_images: list[bytes]) -> list[str]:
    from journal.rendering.images import UnreadableImageError, convert_to_web_jpeg  # Deferred: slow to load.

    errors: list[str] = []
    for photograph in photographs:
        if len(known_images) + len(story.photographs) >= MAX_PHOTOGRAPHS:
            return [*errors, f"A battle takes {MAX_PHOTOGRAPHS} photographs, so the rest were left out."]
        try:
            image = convert_to_web_jpeg(photograph.content)
        except UnreadableImageError as error:
            errors.append(f"{photograph.name} was left out. {error}")
        else:
            story.photographs += [image] * (image not in (*known_images, *story.photographs))
    return errors


def _write_story(path: Path, story: PendingStory) -> None:
    paragraphs = [f"**{story.author} writes:**", *story.paragraphs] if story.paragraphs else []
    for image in story.photographs:
        *existing_paths, next_path = _iter_photograph_paths(path)
        staged_filesystem.write_file(next_path, image)
        paragraphs.append(f"![The battle, photograph {len(existing_paths) + 1}]({next_path.name})")
    staged_filesystem.write_file(path, _normalize_story("\n\n".join([_read_story(path).rstrip(), *paragraphs])))


def _get_story_path(campaign: Campaign, turn: TurnResult[Any, Any], battle: Battle[Any]) -> Path:
    """Return the story path for `battle` in `turn`: the one that results.yaml gives if it is a plain file name, and
    otherwise the default path.
    """
    report_name = str(answer.value.report or "") if (answer := turn.answers.get(battle.key)) else ""
    name = report_name if re.fullmatch(r"\w[\w .-]*\.md", report_name) else battle.sheet.story_file_name
    return campaign.directory / turn.record.directory / name


def _iter_photograph_paths(story_path: Path) -> Iterator[Path]:
    """Yield the paths of the existing photographs for `story_path`, followed by the next unused path."""
    for number in count(1):
        yield (path := story_path.with_name(f"{story_path.stem.replace(' ', '-')}-{number}.jpg"))
        if not staged_filesystem.is_file(path):
            return


def _read_story(path: Path) -> str:
    return decode_text(staged_filesystem.read_file(path)) if staged_filesystem.is_file(path) else ""
