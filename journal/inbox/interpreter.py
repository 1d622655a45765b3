"""The interface through which the pipeline interprets a submission's text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine.kernel.problems import Problem
from journal.inbox.reports import Passage, Reading
from journal.inbox.submission import Submission
from journal.storage.deadlines import AnyReplay
from journal.storage.results_file import ResultsEditor


class Location(Protocol):
    """A position in a submission's text."""

    def create_problem(self, message: str, rule: str = ...) -> Problem: ...


@dataclass(frozen=True, kw_only=True)
class Interpretation:
    """The validated orders or decisions in a submission's plain text."""

    reading: Reading | None = None
    """The best legal reading, which is certain only if there are no `problems`."""
    problems: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    repeated_keys: Sequence[str] = ()
    """The keys of the decisions that already had the answer given."""
    may_add: bool = False
    """Whether the orders may be meant to add to the player's earlier ones."""
    mentions_earlier_orders: bool = False
    may_omit_letters: bool = False
    """Whether the orders are prose with no letter, so that the player may expect their earlier letters to stand."""


@dataclass(frozen=True, kw_only=True)
class Content:
    """What was found in a submission, before validation."""

    has_game_content: bool
    has_plaintext_orders: bool
    is_clearly_chat: bool
    has_quoted_orders: bool
    confirmation: str | None
    """The sender's answer to an offered reading, such as `yes`, `no` or `replace`."""
    form_label: tuple[str, int] | None
    """The player and turn number that the order form wrote."""
    seals: Sequence[tuple[Location, bytes | None]]
    quoted_seals: Sequence[bytes]
    signature_orders: Sequence[Location]
    list_passages: Callable[[], list[Passage]]
    interpret: Callable[[bool], Interpretation]
    """A function that validates the plain text. If its argument is true, unclear lines are omitted and not guessed."""


@dataclass(frozen=True, kw_only=True)
class BattleOutcome:
    """The result of processing the battle reports in a submission."""

    has_report: bool = False
    actions: Sequence[str] = ()
    """Descriptions of what was entered or recorded, for the umpire."""
    reply_lines: Sequence[str] = ()
    """Descriptions of the same actions, for the reply."""
    problems: Sequence[Problem] = ()
    remaining_content: Content | None = None
    """The rest of a player's submission, which may have decisions."""


class Interpreter(Protocol):
    def get_known_replay(self, player: str) -> AnyReplay:
        """Return the replay as `player` knows it, from which everything addressed to them must be built."""

    def extract_content(self, submission: Submission, player: str) -> Content: ...

    def contains_orders(self, submission: Submission) -> bool:
        """Return whether `submission` seems to contain orders. Its sender need not be a player."""

    def merge_orders(self, player: str, current_orders: str, new_orders: str) -> Reading | None:
        """Return the reading in which `new_orders` are added to the `current_orders` of `player`, or None if the result
        is illegal.
        """

    def list_reply_hints(self, player: str) -> tuple[Sequence[str], str]:
        """Return examples of what `player` could write, and a sentence about what the locked turn needs from them."""

    def process_battle_reports(self, submission: Submission, player: str | None) -> BattleOutcome:
        """Record the battle reports in `submission`, and return the outcome.

        `player` is the sender, or None for the umpire. Submissions are passed oldest first.
        """

    def commit_battle_results(self, results: ResultsEditor) -> list[str]:
        """Add the confirmed results to `results`, and return status messages for the umpire."""
