"""Map editor operations: validate a draft, detect its borders, and save it with the starting positions."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from engine.kernel.documents import normalize_raw_value
from engine.kernel.geography import Network
from engine.kernel.map_history import HISTORY_KEY, compute_patch, parse_map_history, select_map_version
from engine.kernel.map_plans import MapPlan, RawMapping
from engine.kernel.pictures import Area, Board, Drawing, Link, Picture
from engine.kernel.problems import Problem, Refused
from engine.kernel.replay import Replay, create_start_position
from engine.kernel.text import join_with_conjunction, slugify
from journal.errors import Trouble
from journal.loader import edit_campaign, open_campaign, open_sound
from journal.operations.map_draft import MapDraft, build_map_draft, get_initial_board, get_saved_map
from journal.operations.map_serialization import MapSerializer
from journal.operations.map_warnings import iter_map_warnings
from journal.operations.simulate import BalanceReport, try_balance
from journal.storage import staged_filesystem
from journal.storage.layout import find_path
from journal.storage.transactions import open_transaction
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.emitter import format_yaml

_MAX_EDITS_PER_TABLE = 40
"""A table with more changes than this is rewritten whole, because each edit parses the file again."""
_GENERATED_PICTURE_PATTERN = re.compile(r"map-[0-9a-f]{8}\.jpg")
_NUMBER_PATTERN = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{0,8}[1-9])?")
type MapKeyPath = tuple[str, ...]


class _UnsavableDraftError(Trouble):
    """The error raised when a draft cannot be written. `validate_map_draft` returns its message in `faults`."""


@dataclass(frozen=True)
class MapIssue:
    message: str
    place: str | None = None
    """The key of the place that the issue concerns, if any."""


@dataclass(frozen=True)
class MapValidationResult:
    """The result of `validate_map_draft`. `warnings` and the `svg` image are set only for a playable map that was
    rendered.
    """

    faults: Sequence[MapIssue]
    """The errors that make the map unplayable."""
    warnings: Sequence[MapIssue] = ()
    svg: str = ""
    effects: Sequence[str] = ()
    """Sentences that say from which turn an edit during play applies, and whose score it changes."""


def has_campaign_started(replay: Replay[Any, Any]) -> bool:
    """Return whether the first turn of `replay` has been locked."""
    return bool(replay.complete_turns) or replay.state != "open"


def load_map_draft(campaign_directory: Path) -> MapDraft | None:
    """Return the draft of the custom map in `campaign_directory`, or None if the campaign has no custom map.

    Raise `Trouble` if the rule set does not support custom maps, and `Refused` if the campaign is invalid.
    """
    replay = open_sound(campaign_directory).replay
    return build_map_draft(replay, require_map_plan(replay))


def prepare_map_picture(image_bytes: bytes) -> Picture:
    """Return `image_bytes` as a JPEG that is downscaled, stripped of metadata and named by its hash.

    Raise `Trouble` if the image cannot be decoded.
    """
    from journal.maps.background_image import MAX_BACKGROUND_SIDE_PIXELS
    from journal.rendering.images import UnreadableImageError, convert_to_web_jpeg

    try:
        content = convert_to_web_jpeg(image_bytes, MAX_BACKGROUND_SIDE_PIXELS)
    except UnreadableImageError as error:
        raise Trouble(str(error)) from None
    return Picture(f"map-{hashlib.sha256(content).hexdigest()[:8]}.jpg", content)


def validate_map_draft(
    campaign_directory: Path, draft: MapDraft, picture: Picture | None = None, *, render: bool = False
) -> MapValidationResult:
    """Return a result with the errors that `draft`, with the new background `picture`, would cause in
    `campaign_directory`, and its effects on a campaign in play. Nothing is written.

    If `render` is true, a playable map is also laid out, which can take seconds, and the result has its warnings and
    SVG. Raise `Trouble` if the rule set does not support custom maps, and `Refused` if the saved campaign is invalid.
    """
    try:
        return _validate_staged_draft(campaign_directory, draft, picture, render)
    except _UnsavableDraftError as error:
        return MapValidationResult([MapIssue(str(error))])


def _validate_staged_draft(
    campaign_directory: Path, draft: MapDraft, picture: Picture | None, render: bool
) -> MapValidationResult:
    from journal import maps
    from journal.site.theme import Theme

    saved_replay = open_sound(campaign_directory).replay
    with _stage_draft(campaign_directory, draft, picture) as serializer:
        if issues := _list_map_errors(campaign_directory, serializer):
            return MapValidationResult(issues)
        replay = open_campaign(campaign_directory).replay
        effects = [*_iter_effect_sentences(saved_replay, replay)] if draft != serializer.saved_draft else []
        if not render:
            return MapValidationResult((), effects=effects)
        warnings = (
            [*_iter_disconnected_warnings(get_initial_board(replay), serializer)] if serializer.plan.start else []
        )
        warnings += [_convert_problem(problem, serializer) for problem in iter_map_warnings(replay)]
        if replay.problems:
            warnings.insert(0, MapIssue("Some orders that are in for this turn do not fit this map."))
        position = replay.position.replace_map(create_start_position(replay.rules, replay.record, None))
        scene = replay.rules.scene(replay.rules.public(position), ())
        svg = maps.render_svg(scene, Theme(replay).player_styles, replay.campaign.title)
        return MapValidationResult((), warnings, svg, effects)


def _count_locked_turns(replay: Replay[Any, Any]) -> int:
    return len(replay.complete_turns) + (replay.state == "waiting")


def _iter_effect_sentences(saved_replay: Replay[Any, Any], replay: Replay[Any, Any]) -> Iterator[str]:
    if not has_campaign_started(replay):
        return
    if replay.state == "over":
        yield "The campaign is over, so the journal keeps the map that it was played on."
        return
    yield f"This applies from turn {_count_locked_turns(replay) + 1}. Earlier turns keep their map and their scores."
    position = replay.position.replace_map(create_start_position(replay.rules, replay.record, None))
    saved_scores = {standing.player: standing.score for standing in replay.rules.standings(saved_replay.position)}
    for standing in replay.rules.standings(position):
        if (saved_score := saved_scores[standing.player]) != standing.score:
            yield f"The score of {position.called(standing.player)} goes from {saved_score} to {standing.score}."


def simulate_map_balance(
    campaign_directory: Path, draft: MapDraft, game_count: int, picture: Picture | None = None
) -> BalanceReport:
    """Simulate `game_count` games of `campaign_directory` on `draft`, with the new background `picture`. Nothing is
    written.

    Return a report of each player's wins and mean score. Raise `Trouble` if the map is unplayable or cannot be saved,
    and `Refused` if the saved campaign is invalid.
    """
    with _stage_draft(campaign_directory, draft, picture) as serializer:
        _raise_if_unplayable(_list_map_errors(campaign_directory, serializer))
        return try_balance(campaign_directory, game_count)


def save_map(campaign_directory: Path, draft: MapDraft, picture: Picture | None = None) -> str:
    """Save `draft` and its new background `picture` as the map of `campaign_directory`, and return the map file's path.

    A map that `draft` replaces entirely is copied to `private/old-maps/`. Raise `Trouble`, and save nothing, if the
    rule set does not support custom maps, or the map is unplayable, lacks its picture, removes a place during play or
    would change a closed turn. Raise `Refused` if the saved campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        if draft.fresh:
            _back_up_map(campaign_directory, campaign.replay)
        _raise_if_unplayable(
            _list_map_errors(
                campaign_directory,
                _write_draft(campaign_directory, campaign.replay, draft, picture, preserve_formatting=True),
            )
        )
        map_document = open_campaign(campaign_directory).replay.record.map
        assert map_document
        return map_document.file


def _back_up_map(campaign_directory: Path, replay: Replay[Any, Any]) -> None:
    """Copy the custom map of `replay`, its picture and campaign.yaml, which has its starting places, to a new directory
    under private/old-maps/ in `campaign_directory`. Do nothing if there is no custom map.
    """
    if not (map_data := get_saved_map(replay)):
        return
    paths = [campaign_directory / document.file for document in (replay.record.campaign, replay.record.map) if document]
    paths += [paths[-1].parent / map_data["picture"]] if map_data.get("picture") else []
    directories = (campaign_directory / "private" / "old-maps" / str(number) for number in count(1))
    directory = next(directory for directory in directories if not staged_filesystem.is_file(directory / paths[0].name))
    for path in filter(staged_filesystem.is_file, paths):
        staged_filesystem.write_file(directory / path.name, staged_filesystem.read_file(path))


def detect_map_borders(
    campaign_directory: Path, draft: MapDraft, picture: Picture | None = None
) -> list[tuple[str, str]]:
    """Return the key pairs of the places in `draft` whose territories touch. `picture` is the draft's new background,
    if any.

    `campaign_directory` supplies the saved map. Raise `Trouble` if `draft` is a grid, and `Refused` if the campaign is
    invalid.
    """
    from journal.maps.cache import load_base_map

    if draft.ground not in ("earth", "picture", "plain"):
        raise Trouble("A grid's borders follow from its cells.")
    replay = open_sound(campaign_directory).replay
    saved_board = Board() if draft.fresh or not get_saved_map(replay) else get_initial_board(replay)
    drawing = Drawing(
        draft.ground, picture if picture and picture.file == draft.picture else saved_board.drawing.picture
    )
    anchors = {area.id: area.anchors[1:] for area in saved_board.areas}
    areas = [
        Area(place.key, "", (place.at, *anchors.get(place.key, ())), outline=tuple(place.outline))
        for place in draft.places
        if place.at
    ]
    pairs: list[tuple[str, str]] = []
    # Generated territories grow along their borders, which can make more places adjacent.
    for _ in range(3 if draft.ground == "plain" else 1):
        areas = [
            replace(area, borders=tuple(second_key for first_key, second_key in pairs if first_key == area.id))
            for area in areas
        ]
        board = Board(tuple(areas), off_map=saved_board.off_map, drawing=drawing)
        pairs = [
            (border.first_area, border.second_area) for border in load_base_map(board).borders if border.second_area
        ]
    return pairs


def require_map_plan(replay: Replay[Any, Any]) -> MapPlan:
    if not replay.rules.map_plan:
        raise Trouble(f"{replay.rules.title} is played on its own map.")
    return replay.rules.map_plan


@contextmanager
def _stage_draft(campaign_directory: Path, draft: MapDraft, picture: Picture | None) -> Iterator[MapSerializer]:
    """Stage `draft` and `picture` in `campaign_directory`, yield the `MapSerializer` that was used, and then discard
    the staged changes.

    Raise what `_write_draft` raises.
    """
    with open_transaction(campaign_directory) as staged_changes:
        yield _write_draft(
            campaign_directory, open_sound(campaign_directory).replay, draft, picture, preserve_formatting=False
        )
        staged_changes.discard_changes()


def _write_draft(
    campaign_directory: Path,
    replay: Replay[Any, Any],
    draft: MapDraft,
    picture: Picture | None,
    preserve_formatting: bool,
) -> MapSerializer:
    """Write `draft`, its new `picture` and the starting positions to `campaign_directory`, whose saved state is
    `replay`, and return the serializer that was used.

    A generated picture that is no longer used is deleted. If `preserve_formatting` is true, retain the file's comments
    and layout. Raise `Trouble` if the rule set does not support custom maps, and `_UnsavableDraftError` if the draft's
    picture is neither `picture` nor the saved one, or the draft removes a place after play has begun.
    """
    plan, saved_data, settings = (
        require_map_plan(replay),
        get_saved_map(replay),
        YamlEditor(campaign_directory, replay.record.campaign.file),
    )
    serializer = MapSerializer(
        plan, draft, saved_data, build_map_draft(replay, plan), preserve_ids=has_campaign_started(replay)
    )
    if saved_data and has_campaign_started(replay):
        _raise_if_places_removed(serializer)
    map_data, directory = serializer.build_map_data(), settings.path.parent
    if draft.ground == "picture" and draft.picture not in (picture and picture.file, saved_data.get("picture")):
        raise _UnsavableDraftError(
            "The desk no longer has this map's picture. Choose the same picture again, to go on."
        )
    if saved_data and has_campaign_started(replay):
        map_data |= _build_map_history(replay, map_data)
    file_names = (f"map{number if number > 1 else ''}.yaml" for number in count(1))
    path = (
        campaign_directory / replay.record.map.file
        if replay.record.map
        else directory / next(file_name for file_name in file_names if not find_path(directory, file_name))
    )
    if replay.record.map and preserve_formatting and not draft.fresh:
        _update_map_file(YamlEditor(campaign_directory, replay.record.map.file), map_data)
    else:
        staged_filesystem.write_file(path, format_yaml(_convert_numeric_strings(map_data)))
    if picture and picture.file == draft.picture:
        staged_filesystem.write_file(path.parent / picture.file, picture.data)
    if (
        (old_picture := saved_data.get("picture"))
        and old_picture != map_data.get("picture")
        and _GENERATED_PICTURE_PATTERN.fullmatch(old_picture)
    ):
        staged_filesystem.remove_file(path.parent / old_picture)
    if not replay.record.map:
        settings.set_value(("map",), path.name)
    for player in replay.campaign.players:
        places = [serializer.ids[key] for key in draft.starts.get(player, ()) if key in serializer.ids]
        if plan.start and not has_campaign_started(replay):
            has_moved = draft.fresh or places != serializer.saved_draft.starts.get(player, [])
            _write_starting_position(
                settings, player, plan.start.build_entry(places, map_data, replay.start.house), has_moved
            )
    settings.save_file()
    return serializer


def _raise_if_places_removed(serializer: MapSerializer) -> None:
    """Raise `_UnsavableDraftError` if the draft of `serializer` replaces the whole map or removes a saved place, which
    the position may refer to.
    """
    saved_serializer = MapSerializer(
        serializer.plan, serializer.saved_draft, serializer.saved_data, serializer.saved_draft, True
    )
    removed_names = [
        place.name or place.key.upper() for place in saved_serializer.places if place.key not in serializer.ids
    ]
    if serializer.draft.fresh or removed_names:
        subject = removed_names[0] if removed_names else "the map"
        raise _UnsavableDraftError(
            f"Play has begun, so {subject} has to stay. You can move, rename, add and join places."
        )


def _build_map_history(replay: Replay[Any, Any], map_data: RawMapping) -> RawMapping:
    """Return a mapping with the `until_turn` patches that restore, from `map_data`, the maps on which the locked turns
    of `replay` were played. It is empty if no patch is needed.
    """
    last_turn = _count_locked_turns(replay)
    played_map = select_map_version(replay.record.map, last_turn)
    patch = compute_patch(normalize_raw_value(map_data), played_map.data if played_map else get_saved_map(replay))
    history = {turn: entry for turn, entry in parse_map_history(replay.record.map).items() if turn < last_turn}
    history |= {last_turn: patch} if patch else {}
    return {HISTORY_KEY: {str(turn): entry for turn, entry in history.items()}} if history else {}


def _write_starting_position(settings: YamlEditor, player: str, start_entry: RawMapping, has_moved: bool) -> None:
    """Set the values of `start_entry` for `player` in `settings`, removing the keys whose value is None. If `has_moved`
    is false, update only existing string values, which may be renamed places.
    """
    for key, value in start_entry.items():
        if value is None and has_moved:
            settings.remove_entry(("players", player, key))
        elif has_moved or (isinstance(value, str) and settings.get_value("players", player, key)):
            settings.set_value(("players", player, key), value)


def _update_map_file(file: YamlEditor, new_data: RawMapping) -> None:
    for key, value in new_data.items():
        changes = [*_iter_changes(file.get_value(key), value, (key,))]
        for key_path, new_value in changes if len(changes) <= _MAX_EDITS_PER_TABLE else [((key,), value)]:
            if new_value is None:
                file.remove_entry(key_path)
            else:
                file.set_value(key_path, _convert_numeric_strings(new_value))
    for key in [key for key in file.document.data if key not in new_data]:
        file.remove_entry((key,))
    file.save_file()


def _iter_changes(old_value: Any, new_value: Any, key_path: MapKeyPath) -> Iterator[tuple[MapKeyPath, Any]]:
    if old_value and new_value and isinstance(old_value, dict) and isinstance(new_value, dict):
        for key, value in new_value.items():
            yield from (
                _iter_changes(old_value[key], value, (*key_path, key))
                if key in old_value
                else [((*key_path, key), value or {})]
            )
        yield from (((*key_path, key), None) for key in old_value if key not in new_value)
    elif (normalize_raw_value(new_value) or None) != (old_value or None):
        yield key_path, new_value or {}


def _convert_numeric_strings(value: Any) -> Any:
    """Return `value` with numeric strings converted to numbers, which the parser reads as text and the emitter would
    quote.
    """
    if isinstance(value, dict):
        return {key: _convert_numeric_strings(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_convert_numeric_strings(item) for item in value]
    if isinstance(value, str) and _NUMBER_PATTERN.fullmatch(value):
        return float(value) if "." in value else int(value)
    return value


def _list_map_errors(campaign_directory: Path, serializer: MapSerializer) -> list[MapIssue]:
    try:
        problems: Sequence[Problem] = open_campaign(campaign_directory).replay.blocking_problems
    except Refused as error:
        problems = error.problems
    if not (serializer.draft.places or serializer.is_grid):
        return [MapIssue("The map has no places yet.")]
    # Errors in house rules that refer to places, such as capitals, can result from missing starting positions.
    map_problems = [problem for problem in problems if slugify(str((*problem.path, "")[0])) != "house-rules"]
    return [*dict.fromkeys(_convert_problem(problem, serializer) for problem in map_problems or problems)]


def _iter_disconnected_warnings(board: Board, serializer: MapSerializer) -> Iterator[MapIssue]:
    """Yield a warning for each connected component of `board` except the largest. Some rule sets allow these, but they
    are rarely intended.

    `serializer` maps place ids to draft keys.
    """
    names = {place.id: place.name for place in board.places if not getattr(place, "area", None)}
    adjacencies = [(area.id, neighbour) for area in board.areas for neighbour in (*area.borders, *area.seas)]
    network = Network([*names, *(sea.id for sea in board.seas)], [*board.links, *(Link(*pair) for pair in adjacencies)])
    components, visited_ids = [], set[str]()
    for id in names:
        if id not in visited_ids:
            components.append([reachable_id for reachable_id in network.get_distances(id) if reachable_id in names])
            visited_ids.update(components[-1])
    keys = {id: key for key, id in serializer.ids.items()}
    for component in sorted(components, key=len, reverse=True)[1:]:
        names_text = join_with_conjunction([names[id] for id in component[:3]] + ["others"] * (len(component) > 3))
        yield MapIssue(f"Nothing joins {names_text} to the rest of the map.", keys.get(component[0]))


def _convert_problem(problem: Problem, serializer: MapSerializer) -> MapIssue:
    table, id = (slugify(str(segment)) for segment in (*problem.path, "", "")[:2])
    if problem.turn:
        reason = "" if problem.rule == "history" else f" {problem.message}"
        return MapIssue(f"Turn {problem.turn} would not be as it was played.{reason}")
    if table == "house-rules":
        return MapIssue(f"The house rule `{': '.join(map(str, problem.path[1:]))}` does not fit. {problem.message}")
    if table == "players" and serializer.plan.start and not serializer.draft.starts.get(id):
        return MapIssue("Give every player somewhere to start.")
    key = next((key for key, place_id in serializer.ids.items() if place_id == id and table != "players"), None)
    name = next((place.name for place in serializer.places if place.key == key), "")
    return MapIssue(problem.message if name in problem.message else f"{name}: {problem.message}", key)


def _raise_if_unplayable(issues: Sequence[MapIssue]) -> None:
    if issues:
        raise Trouble(f"The map cannot be played yet. {issues[0].message}")
