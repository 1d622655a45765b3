"""Loading of user-written content: story.md, battle reports and the photographs beside them."""

import os
import re
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from engine.kernel.problems import Problem
from engine.kernel.text import capitalize_first_letter, quote_value, slugify
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.rendering.images import IMAGE_SUFFIXES, UnreadableImageError
from journal.site.build_cache import BuildCache
from journal.site.photographs import SiteImage, load_photograph
from journal.storage.layout import UNITS_DIRECTORY_NAME, find_path, is_inside_directory, is_outside_campaign
from journal.storage.yaml.document import decode_text
from journal.storage.yaml.limits import MAX_FILE_BYTES

if TYPE_CHECKING:
    from journal.site.markdown import ImageReference

_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_UNSUPPORTED_FILE_MESSAGES = {
    _TEXT_SUFFIXES: "Nothing shows this text. Call it story.md, or name it as a battle's `report`.",
    (".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".html", ".htm"): (
        "A story or a report is a plain text file whose name ends in .md."
    ),
    (".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2", ".jxl", ".jp2", ".psd", ".svg"): (
        "Fasti does not show this kind of picture. Save it as JPEG or PNG."
    ),
    (".mov", ".mp4", ".m4v", ".3gp", ".webm", ".avi"): "Fasti shows no films. Put it online, and link to it.",
}
_IGNORED_NAME_PATTERN = re.compile(r"[.#~]|(readme|notes?|todo|licen[cs]e)\b", re.IGNORECASE)
_MAX_IMAGE_THREADS = 4
_PHOTOGRAPH_URL_PREFIX = "/photographs/"


class GalleryItem(NamedTuple):
    photograph: SiteImage
    caption: str


@dataclass
class StorySet:
    """The story, battle reports and gallery of one directory."""

    story: Markup = field(default_factory=Markup)
    reports: dict[str, Markup] = field(default_factory=dict)
    """The HTML of each battle report, keyed by its name in results.yaml."""
    gallery: list[GalleryItem] = field(default_factory=list)
    """The photographs that no text references."""


def _has_only_record_files(directory: str) -> bool:
    """Return whether `directory` contains only YAML files and sealed orders, as most turn directories do."""
    with os.scandir(directory) as entries:
        return all(
            _has_only_record_files(entry.path)
            if entry.name == "orders" and entry.is_dir()
            else entry.name.endswith((".yaml", ".age"))
            for entry in entries
        )


class MediaLibrary:
    """A loader of stories and photographs that reads nothing outside the campaign. An unusable file is omitted with a
    warning.
    """

    def __init__(
        self, campaign_directory: Path, build_cache: BuildCache | None, published_turns: Collection[str] | None = None
    ) -> None:
        """Create a loader for the files in `campaign_directory`, which caches converted photographs in `build_cache` if
        that is given.

        `published_turns`, for a double-blind campaign that is still being played, has the directories of its published
        turns, relative to `campaign_directory`. The other turns' files are then omitted with no warning.
        """
        self._published_turn_names = None if published_turns is None else {Path(name).name for name in published_turns}
        self._campaign_directory, self._build_cache = campaign_directory, build_cache
        self.photographs: dict[Path, SiteImage | None] = {}
        self.warnings: list[Problem] = []
        self._referenced_paths: set[Path] = set()
        self._preloaded_images: dict[Path, Future[SiteImage]] = {}

    def preload_images(self, directories: Sequence[Path]) -> None:
        """Convert the photographs in `directories` in parallel, for later calls of `load_image`.

        Threads suffice, because Pillow releases the GIL. Their number is bounded, because a decoded image is large.
        """
        paths = [
            path
            for directory in directories
            for path in directory.iterdir()
            if path.suffix.lower() in IMAGE_SUFFIXES and path.name[0] != "."
            if path.is_file() and is_inside_directory(self._campaign_directory, path)
        ]
        executor = ThreadPoolExecutor(min(_MAX_IMAGE_THREADS, os.process_cpu_count() or 1))
        try:
            futures = {path: executor.submit(load_photograph, path, self._build_cache) for path in paths}
            wait(futures.values())
        finally:
            executor.shutdown(cancel_futures=True)  # After Ctrl-C, the queued images are skipped.
        self._preloaded_images |= futures

    def load_stories(self, directory: Path, report_names: Sequence[str] = ()) -> StorySet:
        """Return the story of `directory`, the reports in `report_names`, and a gallery of its other photographs.

        A missing text is empty. Add a warning for each unusable file.
        """
        if _has_only_record_files(str(directory)) and not any(".." in name for name in report_names):
            return StorySet(reports=dict.fromkeys(report_names, Markup()))
        stories = StorySet(
            self._render_text_file(directory, "story.md"),
            {name: self._render_text_file(directory, name) for name in report_names},
        )
        for path in self._list_unreferenced_paths(directory):
            if path.suffix.lower() not in IMAGE_SUFFIXES:
                self._warn_about_unused_content(path)
            elif image := self.load_image(path):
                stories.gallery.append(
                    GalleryItem(image, capitalize_first_letter(path.stem.replace("-", " ").replace("_", " ")))
                )
        return stories

    def load_unit_photographs(self, turns_directory: Path, unit_ids: Collection[str]) -> dict[str, SiteImage]:
        """Return the photographs of `unit_ids`, by id, from the files named after them in units/ under
        `turns_directory`.

        Mark the files as referenced, and add a warning for each unreadable one.
        """
        directory = find_path(turns_directory, UNITS_DIRECTORY_NAME) if unit_ids else None
        paths = sorted(directory.iterdir(), reverse=True) if directory and directory.is_dir() else []
        return {
            slugify(path.stem): image
            for path in paths
            if slugify(path.stem) in unit_ids and path.suffix.lower() in IMAGE_SUFFIXES
            if self.resolve_reference(path.parent, path.name) and (image := self.load_image(path))
        }

    def resolve_reference(self, directory: Path, name: str) -> Path | None:
        """Return the path of the file `name` in `directory`, or None if it is missing, unpublished or outside the
        campaign.

        The file is marked as referenced, which excludes it from galleries and warnings.
        """
        path = None if "\0" in name else find_path(directory, name)
        if not path or is_outside_campaign(self._campaign_directory, directory, name) or not path.is_file():
            return None
        if self._is_in_unpublished_turn(path):
            return None
        self._referenced_paths.add(path.resolve())
        return path

    def load_image(self, path: Path) -> SiteImage | None:
        """Return the web version of the photograph at `path`, and cache it in `photographs`.

        Return None if it is missing or outside the campaign, or, with a warning, if it is unreadable.
        """
        if path not in self.photographs and path.is_file() and is_inside_directory(self._campaign_directory, path):
            try:
                future = self._preloaded_images.pop(path, None)
                self.photographs[path] = future.result() if future else load_photograph(path, self._build_cache)
            except UnreadableImageError as error:
                self.photographs[path] = None
                self.add_warning(path, "syntax", str(error))
        return self.photographs.get(path)

    def add_warning(self, path: Path, rule: str, message: str, line: int = 1) -> None:
        file = path.relative_to(self._campaign_directory).as_posix()
        self.warnings.append(Problem(file, line, 1, rule, f"{message} The journal leaves it out."))

    def _list_unreferenced_paths(self, directory: Path) -> list[Path]:
        """Return the unreferenced entries of `directory`, except hidden ones and turn directories.

        They are in natural order: `bound 2` comes before `bound 10`.
        """
        visible_paths = (
            path for path in directory.iterdir() if path.name[0] != "." and not self._is_turn_directory(path)
        )
        paths = (path for path in visible_paths if path.resolve() not in self._referenced_paths)
        return sorted(
            paths,
            key=lambda path: (
                re.sub(r"\d+", lambda number_match: number_match[0].zfill(20), path.stem.lower()),
                path.name,
            ),
        )

    def _is_turn_directory(self, path: Path) -> bool:
        return path.name[0].isdigit() and path.parent.parent == self._campaign_directory and path.is_dir()

    def _is_in_unpublished_turn(self, path: Path) -> bool:
        """Return whether `path` is in the directory of a turn that a double-blind campaign has yet to publish."""
        if self._published_turn_names is None:
            return False
        turns_parent = self._campaign_directory.resolve()
        return any(
            directory.parent.parent == turns_parent
            and directory.name[:1].isdigit()
            and directory.name not in self._published_turn_names
            for directory in path.resolve().parents
        )

    def _warn_about_unused_content(self, path: Path) -> None:
        """Add a warning if `path` appears to be intended for the site but cannot be shown."""
        if _IGNORED_NAME_PATTERN.match(path.name) or not is_inside_directory(self._campaign_directory, path):
            return
        if self._published_turn_names is not None and path.name.lower() == UNITS_DIRECTORY_NAME:
            return  # Its photographs can be of units that are not published yet.
        if path.is_dir():
            if any(child_path.suffix.lower() in IMAGE_SUFFIXES for child_path in self._list_unreferenced_paths(path)):
                self.add_warning(
                    path, "unknown-name", "A photograph in here is in no story. Move it up, beside story.md."
                )
        elif message := next(
            (message for suffixes, message in _UNSUPPORTED_FILE_MESSAGES.items() if path.suffix.lower() in suffixes),
            None,
        ):
            self.add_warning(path, "unknown-name", message)

    def _render_text_file(self, directory: Path, name: str) -> Markup:
        stem = name.removesuffix(".md")  # An editor may append its own extension, which Windows hides.
        candidate_names = (name, *(base_name + suffix for base_name in (name, stem) for suffix in _TEXT_SUFFIXES), stem)
        if not (
            path := next(
                filter(None, (self.resolve_reference(directory, candidate_name) for candidate_name in candidate_names)),
                None,
            )
        ):
            return Markup()
        if path.suffix.lower() not in (*_TEXT_SUFFIXES, ""):
            self.add_warning(path, "schema", "A report is a text file whose name ends in .md.")
        elif path.stat().st_size > MAX_FILE_BYTES:
            self.add_warning(path, "limit", "This file is over 1 MB, which is the most that Fasti reads.")
        else:
            from journal.site.markdown import render_markdown  # Imported lazily, because Markdown is slow to load.

            try:
                html = render_markdown(decode_text(path.read_bytes()), cache(partial(self._resolve_image, path)))
                return Markup(
                    str(html).replace(
                        f'="{_PHOTOGRAPH_URL_PREFIX}', f'="{SITE_ROOT_PLACEHOLDER}{_PHOTOGRAPH_URL_PREFIX[1:]}'
                    )
                )
            except UnicodeDecodeError as error:
                line = error.object[: error.start].count(b"\n") + 1
                self.add_warning(path, "syntax", "This is not UTF-8 text. Save it again, as UTF-8.", line)
        return Markup()

    def _resolve_image(self, text_path: Path, name: str, is_embedded: bool) -> ImageReference | None:
        from journal.site.markdown import ImageReference

        path = self.resolve_reference(text_path.parent, name) if name.lower().endswith(IMAGE_SUFFIXES) else None
        if not path and is_embedded and not self._is_in_unpublished_turn(text_path.parent / name.replace("\0", "")):
            self.add_warning(text_path, "unknown-name", f"There is no photograph {quote_value(name)} beside this.")
        image = self.load_image(path) if path else None
        return ImageReference(f"/{image.file}", image.width, image.height) if image else None
