"""The campaigns that one server has open. Each has its own application and URL, so no tab acts on another's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from wsgiref.types import WSGIApplication

from flask import Flask, current_app, request

from journal.web.context import DeskState, get_desk_state

_UNSAVED_DIRECTORY_NAME = "unsaved"


@dataclass
class DeskRegistry:
    create_app: Callable[[Path | None, Path, DeskRegistry], Flask]
    mounts: dict[str, WSGIApplication] = field(default_factory=dict)
    """The applications other than the root, by URL prefix."""
    states: dict[str, DeskState] = field(default_factory=dict)
    """The state of every application, by URL prefix. The root's prefix is empty."""

    def open_desk(self, campaign_directory: Path | None) -> tuple[str, DeskState]:
        """Return the base URL and the state of the desk for `campaign_directory`, or for a new campaign if that is
        None.

        Create and mount the desk's application if it does not exist yet.
        """
        prefix = next(
            (key for key, state in self.states.items() if state.campaign_directory == campaign_directory), None
        )
        if prefix is None:
            prefix = f"/campaign-{len(self.states)}"
            scratch_directory = Path(mkdtemp(dir=self.states[""].scratch_directory))
            self.mounts[prefix] = app = self.create_app(campaign_directory, scratch_directory, self)
            self.states[prefix] = app.extensions["desk"]
        current_prefix = next(key for key, state in self.states.items() if state is get_desk_state())
        return request.script_root.removesuffix(current_prefix) + prefix, self.states[prefix]


def get_desk_registry() -> DeskRegistry:
    registry: DeskRegistry = current_app.extensions["desk_registry"]
    return registry


def get_unsaved_directory(scratch_directory: Path) -> Path:
    """Return the placeholder path in `scratch_directory` for a new campaign, whose directory is chosen once it has a
    title.
    """
    return scratch_directory / _UNSAVED_DIRECTORY_NAME


def is_directory_chosen() -> bool:
    return get_desk_state().campaign_directory != get_unsaved_directory(get_desk_state().scratch_directory)
