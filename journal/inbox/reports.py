"""The results of processing a message, as data for a front end to format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from engine.kernel.problems import Problem, sort_problems
from journal.inbox.channel import OutgoingMessage
from journal.inbox.link_redaction import redact_link_keys
from journal.inbox.submission import Submission, TextPart

type Outcome = Literal["filed", "asked", "unproved", "superseded", "chat", "old", "early", "stranger", "bounce"]
"""The result of processing a submission. `asked` means that nothing was entered and the reply gives the reason. `old`
and `early` mean that it is for another turn.
"""

type PassageCategory = Literal["entered", "unclear", "chat", "quoted", "signature"]

_REDACTED_PROBLEM_MESSAGE = "This line is not understood, or is not legal. It is secret, so only the reply says more."


@dataclass(frozen=True)
class Passage:
    """A classified span of a message's text."""

    line: int
    start: int
    end: int
    """The end offset, such that the passage is `text[start:end]` of the message's report."""
    words: str
    why: PassageCategory


@dataclass(frozen=True)
class Reading:
    """A legal order sheet, or legal answers, that a message may have meant."""

    read_back: Sequence[str]
    sheet: str | None = None
    """The order sheet as YAML text."""
    answers: Mapping[str, Any] = field(default_factory=dict)
    """The answers, by decision key."""


@dataclass(frozen=True)
class Reply:
    message: OutgoingMessage = field(repr=False)
    path: Path | None = None
    """The path of the draft file, if one was saved."""

    @property
    def key(self) -> str:
        """The outbox key. It is stable for a given submission and outcome, so that the reply is sent only once."""
        return self.message.key

    @property
    def to(self) -> str | None:
        return self.message.to

    @property
    def text(self) -> str:
        return self.message.text

    def to_json(self) -> dict[str, Any]:
        """Return the reply as JSON-compatible data, without the key of any personal link."""
        text = redact_link_keys(self.text)
        return {"to": self.to, "subject": self.message.subject, "text": text, "file": self.path and str(self.path)}


@dataclass(frozen=True, kw_only=True)
class MessageReport:
    """The `outcome` of one submission, `letter`, and the `player` whom it was attributed to."""

    letter: Submission = field(repr=False)
    player: str | None
    outcome: Outcome
    done: Sequence[str] = ()
    """Descriptions of the files written, which reveal no secret content."""
    entered: Sequence[str] = ()
    """Descriptions of the orders, decisions or results that were entered."""
    receipt: str | None = None
    remark: str = ""
    """The reason that nothing was entered, if it is not an error."""
    doubtful: bool = False
    """Whether a `chat` or `old` message may have been meant as a submission, and therefore gets a reply."""
    passages: Sequence[Passage] = ()
    problems: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    reading: Reading | None = None
    """The best interpretation of a message that was not entered. A "yes" reply enters it."""
    replacing: Reading | None = None
    """The message interpreted as a complete new order sheet, if `reading` adds to the current orders."""
    reply: Reply | None = None
    slots: Sequence[str] = ()
    """The names of the slots that the submission filled: a player id for orders, or a question key."""
    secret: bool = False
    """Whether the content is sealed and must not be printed or logged. `redact_secrets` removes it."""

    @property
    def sender(self) -> str:
        return self.letter.sender

    @property
    def text(self) -> str:
        return get_message_text(self.letter)

    @property
    def skipped_passages(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.why != "entered"]

    def redact_secrets(self) -> MessageReport:
        """Return a copy of this report without the message's content if it is `secret`, and otherwise the report
        itself.
        """
        if not self.secret:
            return self
        return replace(
            self,
            letter=replace(self.letter, parts=(), subject=""),
            entered=(),
            passages=(),
            problems=sort_problems(
                replace(problem, rule="mail", message=_REDACTED_PROBLEM_MESSAGE, path=()) for problem in self.problems
            ),
            warnings=(),
            reading=self.reading and Reading(()),
            replacing=self.replacing and Reading(()),
            reply=self.reply and replace(self.reply, message=replace(self.reply.message, text="")),
        )

    def to_json(self) -> dict[str, Any]:
        redacted_report, reply = self.redact_secrets(), self.redact_secrets().reply
        return {
            "id": self.letter.identity,
            "file": self.letter.file,
            "sender": self.sender,
            "date": self.letter.date.isoformat(),
            "player": self.player,
            "outcome": self.outcome,
            "remark": self.remark,
            "secret": self.secret,
            "text": redacted_report.text,
            "done": list(self.done),
            "entered": list(redacted_report.entered),
            "receipt": self.receipt,
            "passed_over": [vars(passage) for passage in redacted_report.skipped_passages],
            "problems": [problem.to_json() for problem in redacted_report.problems],
            "warnings": [warning.to_json() for warning in redacted_report.warnings],
            "reading": redacted_report.reading and vars(redacted_report.reading),
            "replacing": redacted_report.replacing and vars(redacted_report.replacing),
            "reply": reply and reply.to_json(),
        }


@dataclass(frozen=True, kw_only=True)
class UnresolvedMessage:
    """A player's message that was neither entered nor superseded."""

    identity: str
    player: str
    date: datetime
    file: str
    text: str
    problems: Sequence[Problem]
    passages: Sequence[Passage] = ()
    reading: Reading | None = None
    replacing: Reading | None = None
    secret: bool = False
    """Whether `text`, `problems`, `passages` and the readings must not be printed or logged."""
    proved: bool = True
    """Whether the sender passed authentication or needed none. If false, anyone may have written the message."""
    channel: str = "mail"
    sender: str = ""
    message_id: str = ""
    questions: Sequence[str] = ()
    """The reply tokens of Fasti's replies to this message."""
    parts: Sequence[TextPart] = ()
    """The parts of an unauthenticated message, which are parsed again once the player confirms it."""


def get_message_text(message: Submission) -> str:
    return "\n".join(part.text for part in message.parts)


def find_text_span(message: Submission, file: str, line_number: int, text: str) -> tuple[int, int]:
    """Return the offsets in the full text of `message` of `text`, which starts at `line_number` of the part `file`.

    Line wrapping is ignored. Return (0, 0) if `text` is not found.
    """
    start = 0
    for part in message.parts:
        if part.file == file:
            line_offset = sum(
                len(preceding_line) + 1 for preceding_line in part.text.split("\n", line_number - 1)[: line_number - 1]
            )
            if match := re.compile(r"\s+".join(map(re.escape, text.split()))).search(part.text, line_offset):
                return start + match.start(), start + match.end()
        start += len(part.text) + 1
    return 0, 0
