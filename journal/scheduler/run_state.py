"""The state of a run in progress, and the part of it that persists between runs."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel, model_validator

from engine.kernel.problems import Refused
from journal.inbox.channel import Channel
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.mail.config import MailConfig, load_mail_config
from journal.mail.transport import credentials
from journal.operations import channels as channel_registry
from journal.operations.pull_requests import PullRequestResult
from journal.scheduler.report import RunStep, RunStop, StopCause
from journal.storage.campaign import Campaign

OUTAGE_CAUSES: tuple[StopCause, ...] = ("remote", "mailbox", "sending", "github", "illegal", "trouble")
"""The stop causes of which the umpire is notified once per outage, and again only if the outage ends and recurs."""

NOTIFICATION_KEY_PREFIX = "note "

_STATE_FILE_NAME = "schedule.json"


class PersistentState(BaseModel):
    outages: dict[str, datetime] = {}
    """The start time of each current outage, by cause."""
    unreached: dict[str, datetime] = {}
    """By player id, the time since which the player has had pending inputs without being notified."""
    asked: dict[str, datetime] = {}
    """By the id of an unauthenticated message, the time at which its player was asked to confirm it. It is used only
    if the outbox's record has no time, as in release 1.1.
    """
    announced: dict[str, str] = {}
    """The deadlines that were last announced to the players, by turn number and input key."""
    kept_alive: datetime | None = None

    @model_validator(mode="before")
    @classmethod
    def _migrate_refusals(cls, data: Any) -> Any:
        """Return `data` with each player who has a refused report or reminder marked as unreached.

        Release 1.1 stopped retrying these after any 5xx response.
        """
        if not isinstance(data, dict):
            return data
        keys = [key.split() for key in data.get("refused", ())]
        players = [player for player, kind, *_ in keys if kind in ("report", "reminder")]
        return data | {"unreached": dict.fromkeys(players, "2000-01-01T00:00:00Z") | data.get("unreached", {})}


@dataclass
class RunState:
    campaign: Campaign
    """The campaign at the start of the run, with the last valid campaign.yaml if the current one is invalid."""
    now: datetime
    dry_run: bool
    mail_config: MailConfig = field(default_factory=MailConfig)
    channels: list[Channel] = field(default_factory=list)
    persistent_state: PersistentState = field(default_factory=PersistentState)
    steps: list[RunStep] = field(default_factory=list)
    stops: dict[str, RunStop] = field(default_factory=dict)
    """The stops, by the key of the notification to the umpire."""
    remarks: list[str] = field(default_factory=list)
    requests: list[PullRequestResult] = field(default_factory=list)

    def load_state(self) -> None:
        self.persistent_state = load_shared_state(self.campaign, _STATE_FILE_NAME, PersistentState)
        self.load_channels(self.campaign)

    def load_channels(self, campaign: Campaign) -> None:
        """Set `mail_config` and `channels` from `campaign`, or add a stop if their configuration is invalid.

        `campaign` must be current, since the channels read its turn.
        """
        try:
            self.mail_config, self.channels = load_mail_config(campaign), channel_registry.create_channels(campaign)
        except Refused as error:
            location_text = f"{error.problems[0].file} has a fault in line {error.problems[0].line}"
            self.add_stop(
                "mailbox", f"{location_text}, so no mail can come or go.", "`fasti mail fetch` says what it is."
            )

    @property
    def can_send(self) -> bool:
        return any(channel.can_send for channel in self.channels)

    def can_reach(self, player: str) -> bool:
        """Return whether `player` has an address on a channel that can send."""
        return any(channel.can_send and channel.get_address(player) for channel in self.channels)

    def save_state(self) -> None:
        if self.persistent_state != load_shared_state(self.campaign, _STATE_FILE_NAME, PersistentState):
            save_shared_state(self.campaign, _STATE_FILE_NAME, self.persistent_state)

    def add_stop(
        self, cause: StopCause, text: str, remedy: str = "", *, subject: object = "", notified_by: str = ""
    ) -> None:
        """Record a stop, with the description `text` and the suggested fix `remedy`.

        `subject` distinguishes it from others with the same `cause`. For an outage, its start time is recorded and
        replaces `subject`. `notified_by` is the key prefix of another message that already notifies the umpire.
        """
        if cause in OUTAGE_CAUSES:
            subject = self.persistent_state.outages.setdefault(cause, self.now).isoformat()
        self.stops[notified_by or f"{NOTIFICATION_KEY_PREFIX}{cause} {subject}."] = RunStop(cause, text, remedy)

    def has_stop(self, *causes: StopCause) -> bool:
        return any(stop.cause in causes for stop in self.stops.values())

    def clear_outages(self, *causes: StopCause) -> None:
        """Clear the recorded outage for each of `causes` that did not occur in this run."""
        for cause in causes:
            if not self.has_stop(cause):
                self.persistent_state.outages.pop(cause, None)

    def redact_stop(self, stop: RunStop) -> RunStop:
        """Return `stop` without the addresses, logins, passwords and host names that a server's error may contain."""
        servers = [server for server in (self.mail_config.imap, self.mail_config.smtp) if server]
        text = re.sub(r"[^\s\"'<(]+@[^\s\"'>),]+(?<!\.)", "(an address)", stop.text)
        replacements = dict.fromkeys((server.host for server in servers), "the mail server")
        replacements |= {server.user: "(the login)" for server in servers if server.user}
        replacements |= dict.fromkeys((credentials.scheduled_run_passwords.get() or {}).values(), "(the password)")
        for sensitive_text in sorted(replacements, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(sensitive_text)}(?!\w)", replacements[sensitive_text], text)
        return replace(stop, text=text)
