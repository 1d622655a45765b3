"""The status of a campaign as one player knows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.kernel.player_projection import build_player_report
from engine.kernel.problems import Problem, Refused
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter
from engine.kernel.visibility import ReportSection
from journal.current_turn_report import list_current_turn_sections
from journal.loader import open_campaign
from journal.operations.report import Report
from journal.operations.validation import resolve_player_id
from journal.pending_inputs import PendingInputs, get_pending_inputs

CONCEALED_PROBLEM = Problem(
    "turns", 1, 1, "hidden", "The campaign's files have a fault, which may be secret. The umpire can see it with "
    "`fasti check`, or, if they play, `fasti check --uncover`."
)  # fmt: skip
"""The placeholder problem that replaces all the problems that a reader may not see."""


@dataclass(frozen=True)
class PlayerStatus(Report):
    """The result of `get_player_status`: the campaign's `title`, the number of `complete` turns, and what the player
    with the id `player` knows.
    """

    title: str
    complete: int
    player: str
    report: Sequence[ReportSection]
    """The player's report, then the orders that they have sent for the current turn and their unfought battles."""
    owed: PendingInputs
    """The state of the turn, with only this player's pending inputs and deadline."""
    position: Mapping[str, Any]
    """The known position, with the keys that `fasti status --json` prints."""
    problems: Sequence[Problem]
    """The problems in this player's own orders."""


def get_player_status(campaign_directory: Path, player: str, turn: int | None = None) -> PlayerStatus:
    """Return a report of what `player` knows of the campaign in `campaign_directory`, and of their pending inputs.

    If `turn` is given, ignore the turns after that number. Raise `BadArgument` if `player` is unknown, and `Refused` if
    the campaign is invalid. For a double-blind campaign, the problems of its turns are replaced by `CONCEALED_PROBLEM`.
    """
    campaign = open_campaign(campaign_directory, last=turn)
    if problems := campaign.replay.blocking_problems:
        raise Refused([CONCEALED_PROBLEM] if campaign.replay.is_hidden else problems)
    player = resolve_player_id(campaign.replay, player)
    projection = campaign.project_for_player(player)
    replay = projection.replay
    pending_inputs = get_pending_inputs(projection, player)
    order_sheet = replay.current and replay.current.order_sheets.get(player)
    sections = [
        *(build_player_report(replay, player) or _build_briefing_and_secrets_sections(replay, player)),
        *list_current_turn_sections(replay, player),
    ]
    return PlayerStatus(
        replay.campaign.title,
        len(replay.complete_turns),
        player,
        [section for section in sections if section.lines],
        pending_inputs,
        replay.build_status(),
        order_sheet.problems if order_sheet else (),
    )


def _build_briefing_and_secrets_sections(replay: Replay[Any, Any], player: str) -> list[ReportSection]:
    """Return the briefing of `replay`, which is not double-blind, and the secrets of `player`, as report sections."""
    position = replay.current.after if replay.current else replay.position
    briefing = [capitalize_first_letter(line) for line in replay.rules.briefing(replay.position)]
    return [
        ReportSection("briefing", "The position", briefing),
        ReportSection("secrets", "For your eyes alone", replay.rules.secrets(position, player)),
    ]
