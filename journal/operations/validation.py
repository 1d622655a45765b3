"""Read-only operations: validate a campaign or an order sheet, and report the campaign's status."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from engine.kernel.documents import Document
from engine.kernel.name_registry import validate_file_name
from engine.kernel.order_validation import describe_orders, list_order_warnings, validate_orders
from engine.kernel.problems import Problem, Refused
from engine.kernel.replay import Replay
from engine.kernel.ruleset import Standing
from engine.kernel.text import capitalize_first_letter, slugify
from journal.errors import BadArgument, Trouble
from journal.loader import open_campaign, open_sound
from journal.operations.map_warnings import iter_map_warnings
from journal.operations.report import Report
from journal.pending_inputs import PendingInputs, get_pending_inputs, get_turn_state
from journal.storage.ignored_files import iter_ignored_file_warnings
from journal.storage.record_files import has_published_salts, has_record
from journal.storage.turn_close import find_unclosed_turn
from journal.storage.yaml.document import parse_document, read_limited_bytes

_REDACTED_MESSAGE = "These orders have a fault. They are secret until the lock, so only `fasti check` shows it."


@dataclass(frozen=True)
class CheckResult(Report):
    """The result of `check`. `problems` make the campaign invalid, and `warnings` do not."""

    problems: Sequence[Problem]
    """All the problems of the first invalid turn."""
    warnings: Sequence[Problem] = ()
    complete: int = 0
    """The number of complete turns."""
    state: Literal["open", "waiting", "over", "hidden"] | None = None
    """The state of the campaign, or None if campaign.yaml is invalid. With `hidden`, there is no key for its encrypted
    record, so only the commitments were checked, and `complete` counts the turns that have one.
    """
    is_playable: bool = False
    """Whether the turns were replayed, and the only problems, if any, are in the open turn's orders."""
    is_proved: bool = False
    """Whether this is a finished double-blind campaign whose turns all match their commitments."""


@dataclass(frozen=True)
class OrdersCheckResult(Report):
    """The result of `check_orders`. `problems` are illegal orders, and `warnings` are legal but unwise ones."""

    problems: Sequence[Problem]
    warnings: Sequence[Problem]
    orders: Sequence[str]
    """The orders as English sentences. Empty if any order is illegal."""


@dataclass(frozen=True)
class CampaignStatus(Report):
    """The result of `status`.

    It has the campaign's `title`, the number of `complete` turns, the `standings`, the rule set's `briefing`, and the
    pending inputs in `owed`.
    """

    title: str
    complete: int
    standings: Sequence[Standing]
    briefing: Sequence[str]
    owed: PendingInputs
    to_close: int | None
    """The number of the complete turn that has not been closed yet, if any."""
    position: Mapping[str, Any]
    """The position, as `fasti status --json` prints it."""
    problems: Sequence[Problem]
    """The problems in the open turn's orders, with their messages redacted."""


def check(campaign_directory: Path) -> CheckResult:
    """Replay every turn in `campaign_directory`, and return a report of the problems and warnings.

    An invalid campaign raises no exception: its problems are in the report. A double-blind one is first unpacked from
    its record if needed, and is also verified against its commitments. Raise `Trouble` if its record is corrupt or
    FASTI_KEY does not decrypt it, and `MissingKeyError` if turns/ exists and needs a key that is missing.
    """
    if has_record(campaign_directory):
        from journal.operations.record_check import check_record_without_key  # Deferred: few campaigns have a record.

        if keyless_result := check_record_without_key(campaign_directory):
            return CheckResult(keyless_result[0], complete=keyless_result[1], state="hidden")
    try:
        replay = (campaign := open_campaign(campaign_directory)).replay
    except Refused as error:
        return CheckResult(error.problems)
    record_problems, record_warnings = list[Problem](), list[Problem]()
    if replay.is_hidden or has_record(campaign_directory):
        from journal.operations.record_check import verify_record

        record_problems, record_warnings = verify_record(campaign)
    campaign_warnings = [
        *_iter_player_id_warnings(replay),
        *iter_map_warnings(replay),
        *iter_ignored_file_warnings(campaign_directory, replay.record),
        *iter_open_turn_warnings(replay),
    ]
    problems = [*replay.problems, *record_problems]
    return CheckResult(
        problems,
        [*campaign_warnings, *record_warnings],
        len(replay.complete_turns),
        replay.state,
        is_playable=not (replay.blocking_problems or record_problems),
        is_proved=has_published_salts(campaign_directory) and not problems,
    )


def check_orders(campaign_directory: Path, player: str, sheet: Path) -> OrdersCheckResult:
    """Validate the order file `sheet` for `player` against the open turn in `campaign_directory`, without saving it.

    Return the problems, the warnings and the orders in English. Raise `BadArgument` if `player` is unknown, `Trouble`
    if no turn is open, and `Refused` if the campaign is invalid.
    """
    return check_orders_document(
        open_sound(campaign_directory).replay, player, parse_document(read_limited_bytes(sheet), str(sheet))
    )


def status(campaign_directory: Path, turn: int | None = None) -> CampaignStatus:
    """Return the standings, position and pending inputs of the campaign in `campaign_directory`.

    If `turn` is given, ignore the turns after that number. Raise `Refused` if the campaign is invalid.
    """
    campaign = open_campaign(campaign_directory, last=turn)
    replay, position = campaign.replay, campaign.replay.position
    if replay.blocking_problems:
        raise Refused(_redact_order_problems(replay))
    return CampaignStatus(
        replay.campaign.title,
        len(replay.complete_turns),
        replay.rules.standings(position),
        [capitalize_first_letter(line) for line in replay.rules.briefing(position)],
        get_pending_inputs(campaign),
        unclosed_turn.number if (unclosed_turn := find_unclosed_turn(replay)) else None,
        replay.build_status(),
        _redact_order_problems(replay),
    )


def check_orders_document(replay: Replay[Any, Any], player: str, document: Document) -> OrdersCheckResult:
    """Validate `document` as the orders of `player` for the open turn of `replay`, and return its problems, warnings
    and order descriptions.

    Raise `Trouble` if no turn is open, and `BadArgument` if `player` is unknown.
    """
    if replay.state != "open":
        raise Trouble(f"No turn is open for orders. {get_turn_state(replay).summary}.")
    validation = validate_orders(replay.rules, replay.position, player := resolve_player_id(replay, player), document)
    descriptions = (
        [] if validation.problems else describe_orders(replay.rules, replay.position, player, validation.orders)
    )
    return OrdersCheckResult(
        validation.problems, list_order_warnings(replay.rules, replay.position, player, validation), descriptions
    )


def resolve_player_id(replay: Replay[Any, Any], name: str) -> str:
    """Return `name` normalized to a player id. Raise `BadArgument` if `replay` has no player with that id."""
    if slugify(name) not in replay.position.players:
        raise BadArgument(f"Give one of: {', '.join(replay.position.players)}.", "player")
    return slugify(name)


def iter_open_turn_warnings(replay: Replay[Any, Any]) -> Iterator[Problem]:
    if replay.current and replay.state == "open" and not replay.blocking_problems:
        for player, order_sheet in replay.current.order_sheets.items():
            yield from list_order_warnings(replay.rules, replay.position, player, order_sheet)


def _iter_player_id_warnings(replay: Replay[Any, Any]) -> Iterator[Problem]:
    """Yield a warning for each player id in `replay` that is not a portable file name. It is not an error, because that
    would invalidate existing campaigns.
    """
    for player in replay.campaign.players:
        if error := validate_file_name(player):
            yield replay.record.campaign.create_problem(("players", player), "setup", error, at_key=True)


def _redact_order_problems(replay: Replay[Any, Any]) -> list[Problem]:
    """Return the problems of `replay`, redacting the messages that could quote the open turn's secret orders."""
    public_problems = set(replay.blocking_problems)
    return [
        problem if problem in public_problems else replace(problem, message=_REDACTED_MESSAGE)
        for problem in replay.problems
    ]
