"""The inbox's invariant, over two channels, two clones, a moving clock, kills and server failures.

FASTI_INBOX_RUNS sets the number of runs. They are split into two tests, which `pytest -n 2` runs side by side.
"""

import itertools
import os
import re
import shutil
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from journal import api, loader
from journal.inbox.evaluator import ProcessingOptions
from journal.inbox.held_orders import is_marker_file
from journal.loader import edit_campaign
from journal.mail.outgoing import turn_reports
from journal.mail.parser.player_parser import PlayerParser
from journal.operations.submissions import process_submissions
from journal.storage.campaign import Campaign
from journal.storage.staged_filesystem import active_transaction
from tests.inbox.fakes import (
    MemoryChannel,
    MemoryClone,
    MemoryRepository,
    ProcessKilled,
    create_submission,
    read_turn_files,
)
from tests.mail.builders import create_campaign
from tests.scheduler.helpers import SCHEDULE

RUN_COUNT = int(os.environ.get("FASTI_INBOX_RUNS", "10"))
MAX_CACHED_REPLAYS = 500
SHARD_COUNT = 2
CHANNEL_FAILURES = ["unreadable", "unreachable", "quota", "dead address", "bounce", "connection lost"]
CHANNEL_FAILURES += ["killed before sending", "killed after sending"]
REPOSITORY_FAILURES = ["unreachable", "push refused", "killed before pushing", "killed after pushing"]
COVERAGE = Counter()
"""How often each situation arose. `pytest -s` prints it."""

players = st.sampled_from(["ann", "bob"])
failures = st.sampled_from(
    [None] * 20 + [("channel", name) for name in CHANNEL_FAILURES] + [("git", name) for name in REPOSITORY_FAILURES]
)


class InboxMachine(RuleBasedStateMachine):
    """A server makes the scheduled runs, and the umpire works on a laptop.

    Each set of orders is a proclamation with a serial number, so a greater number is a later submission.
    """

    def __init__(self, directory, initial_files):
        super().__init__()
        self.directory, self.monkeypatch, self.serials = directory, pytest.MonkeyPatch(), itertools.count(1)
        self.now = datetime.now(UTC).replace(microsecond=0) + timedelta(days=1)
        self.delivered_messages, self.forged_serials, self.is_overridden = [], set(), False
        self.post = MemoryChannel("post", ["ann", "bob", "cyd"], self.delivered_messages)
        self.chat = MemoryChannel("chat", ["bob"], self.delivered_messages)
        self.repository = MemoryRepository(initial_files)
        self.server, self.laptop = (MemoryClone(self.repository, directory / name) for name in ("server", "laptop"))
        self.repository.patch_git(self.monkeypatch)
        self.monkeypatch.setattr("journal.operations.channels.create_channels", lambda _: [self.post, self.chat])

    @contextmanager
    def use_clone(self, clone, failure=None):
        """Run the block on the computer of `clone`, with `failure` injected. A refusal or a kill ends the block."""
        self.now = self.post.now = self.chat.now = self.repository.now = self.now + timedelta(minutes=1)
        os.environ["XDG_DATA_HOME"] = f"{clone.campaign_directory}-data"
        component, name = failure or (None, None)
        self.post.failure = self.chat.failure = name if component == "channel" else None
        self.repository.failure = name if component == "git" else None
        with suppress(api.Trouble, api.Refused, ProcessKilled):
            yield clone.campaign_directory

    def get_turn_number(self):
        files = self.repository.files
        return 1 + sum(bool(content) and file.endswith("/results.yaml") for file, content in files.items())

    def create_orders(self, channel_name, player, **fields):
        self.now += timedelta(minutes=1)
        serial = next(self.serials)
        text, subject = f"proclamation: serial{serial}", f"turn {self.get_turn_number()}"
        return serial, create_submission(channel_name, player, text, self.now, subject=subject, **fields)

    @initialize(failure=failures, first_sender=st.sampled_from(["ann", "bob", None]))
    def start_campaign(self, failure, first_sender):
        self.run_schedule(0, failure)
        if first_sender:
            self.send_by_post(first_sender, is_forged=False, should_run=True, failure=None)

    @rule(player=players, is_forged=st.sampled_from([False, False, True]), should_run=st.booleans(), failure=failures)
    def send_by_post(self, player, is_forged, should_run, failure):
        """The post authenticates nobody, so a player quotes the token of the last message that they got."""
        tokens = [message.reply_token for message in self.delivered_messages if message.player == player][-1:]
        reply_tokens = frozenset(() if is_forged else tokens)
        serial, submission = self.create_orders("post", player, is_authenticated=False, reply_tokens=reply_tokens)
        self.forged_serials |= set() if reply_tokens else {serial}
        self.post.submissions.append(submission)
        if should_run:
            self.run_schedule(0, failure)

    @rule(failure=failures)
    def send_by_chat(self, failure):
        self.chat.submissions.append(self.create_orders("chat", "bob")[1])
        self.run_schedule(0, failure)

    @rule(hours=st.sampled_from([2, 30, 170]), failure=failures)
    def run_schedule(self, hours, failure):
        self.now += timedelta(hours=hours)
        with self.use_clone(self.server, failure) as campaign_directory:
            for step in api.run(campaign_directory, now=self.now).steps:
                COVERAGE.update([f"{step.kind} {step.outcome}"] * (step.kind in ("letter", "moved")))
                if step.kind == "locked":
                    COVERAGE.update(["a run locked a turn"])
                    self.check_silent_players_were_told(step.turn, step.players)

    @rule(player=players, should_publish=st.booleans())
    def enter_on_laptop(self, player, should_publish):
        with self.use_clone(self.laptop) as campaign_directory:
            api.enter_orders(campaign_directory, player, {"proclamation": f"serial{next(self.serials)}"}, now=self.now)
            if should_publish:
                self.laptop.publish_campaign()

    @rule(player=players, failure=failures)
    def read_on_laptop(self, player, failure):
        submission = self.create_orders("post", player)[1]
        with self.use_clone(self.laptop, failure) as campaign_directory:
            with edit_campaign(campaign_directory) as campaign:
                process_submissions(campaign, [submission], ProcessingOptions())
            api.send_mail(campaign_directory)
            # Only the clone that sent a message recognises its bounce, so the laptop fetches again.
            if bounces := [item for item in (*self.post.submissions, *self.chat.submissions) if item.bounced_tokens]:
                with edit_campaign(campaign_directory) as campaign:
                    process_submissions(campaign, bounces, ProcessingOptions())

    @rule(should_publish=st.booleans(), failure=st.sampled_from([None, None, ("git", "unreachable")]))
    def lock_on_laptop(self, should_publish, failure):
        with self.use_clone(self.laptop, failure) as campaign_directory:
            api.lock(campaign_directory)
            api.advance(campaign_directory)
            COVERAGE.update(["the laptop locked a turn"])
            if should_publish:
                self.laptop.publish_campaign()

    @rule(option=st.sampled_from(["reveal", "keep_mine"]))
    def publish_on_laptop(self, option):
        self.is_overridden |= option == "keep_mine"
        with self.use_clone(self.laptop):
            self.laptop.publish_campaign(**{option: True})

    def check_silent_players_were_told(self, turn_number, silent_players):
        for player in silent_players:
            assert any(
                message.player == player
                and re.match(rf"(report|reminder) {turn_number} open", message.deduplication_key)
                for message in self.delivered_messages
            ), f"Turn {turn_number} was locked without {player}, who was never told of its deadline."

    def teardown(self):
        try:
            self.check_receipts()
        finally:
            self.monkeypatch.undo()
            shutil.rmtree(self.directory)

    def check_receipts(self):
        """Let the failures end, and check each locked turn against what its players were told."""
        for reveal in (False, True):
            with self.use_clone(self.laptop):
                self.laptop.publish_campaign(reveal=reveal)
        turn_number = self.get_turn_number()
        for hours in (170, 26):  # The second run follows a deadline that was moved, or a request to confirm.
            if self.get_turn_number() == turn_number:
                self.run_schedule(hours, None)
        locked_files = self.repository.files
        self.run_schedule(0, None)
        with self.use_clone(self.laptop) as campaign_directory:
            with suppress(api.Trouble):
                self.laptop.take_in_remote()
            api.send_mail(campaign_directory)
        for file in (file for file, content in locked_files.items() if content and file.endswith("/results.yaml")):
            for player in ("ann", "bob"):
                orders = locked_files.get(file.replace("results.yaml", f"orders/{player}.yaml")) or b""
                self.check_receipt(int(file[6:9]), player, _find_serial(orders.decode()))

    def check_receipt(self, turn_number, player, played_serial):
        assert played_serial not in self.forged_serials
        messages = [
            message
            for message in self.delivered_messages
            if message.player == player and f"turn {turn_number}:" in message.subject
        ]
        receipts = [
            (_find_serial(message.text), index)
            for index, message in enumerate(messages)
            if message.key.endswith(" filed")
        ]
        if not receipts:
            return
        receipt_serial, receipt_index = max(receipts)
        COVERAGE.update(["a player held a receipt for a locked turn"])
        assert played_serial >= receipt_serial or self.is_overridden, "A lock lacked orders that had a receipt."
        if played_serial != receipt_serial:
            COVERAGE.update(["a receipt was void"])
            is_told = any(" note void " in message.key for message in messages[receipt_index:])
            assert is_told or self.is_reported_unreachable(player, turn_number), (
                f"{player} has a receipt for {receipt_serial}, was played as {played_serial}, and was not told."
            )

    def is_reported_unreachable(self, player, turn_number):
        """Return whether the notice itself failed permanently, and the umpire was told that `player` is unreachable."""
        is_notice_lost = any(
            message.player == player and f" note void {turn_number} " in message.key
            for message in (*self.post.undeliverable_messages, *self.chat.undeliverable_messages)
        )
        is_reported = is_notice_lost and any(
            message.player is None and f"refused {player}@" in message.key for message in self.delivered_messages
        )
        COVERAGE.update(["a notice was undeliverable"] * is_reported)
        return is_reported


@pytest.mark.slow
@pytest.mark.parametrize("failure_name", ["bounce", "dead address"])
@pytest.mark.usefixtures("_fast_operations")
def test_undeliverable_second_receipt_is_followed_by_a_notice(tmp_path, failure_name):
    machine = InboxMachine(tmp_path / "run", read_turn_files(create_campaign(tmp_path / "club", schedule=SCHEDULE)))
    machine.start_campaign(None, None)
    machine.send_by_chat(None)
    machine.send_by_chat(("channel", failure_name))
    machine.teardown()
    assert [message.player for message in machine.delivered_messages if " note void " in message.key] == ["bob"]


@pytest.mark.usefixtures("_fast_operations")
def test_older_message_does_not_replace_orders_revealed_by_the_laptop(tmp_path):
    machine = InboxMachine(tmp_path / "run", read_turn_files(create_campaign(tmp_path / "club", schedule=SCHEDULE)))
    machine.start_campaign(None, None)
    machine.send_by_post("ann", is_forged=False, should_run=False, failure=None)
    machine.read_on_laptop("ann", None)
    machine.teardown()
    assert machine.repository.files["turns/001-early-spring/orders/ann.yaml"] == b"proclamation: serial2\n"


def _find_serial(text):
    return int(match[1]) if (match := re.search(r"serial(\d+)", text)) else 0


@pytest.fixture
def _fast_operations(monkeypatch, disabled_map_rendering):
    """Skip the prose of reports, and reuse the replays and parsers, which are pure functions of the files."""
    monkeypatch.setattr(turn_reports, "render_chronicle_text", lambda *_: None)
    monkeypatch.setattr(turn_reports, "render_template", lambda *_, **__: "")
    open_campaign, replays, parsers = loader.open_campaign, {}, {}

    def get_campaign(directory):
        files, transaction = read_turn_files(directory), active_transaction.get()
        for path, change in transaction.files.items() if transaction else ():
            if path.is_relative_to(directory / "turns"):
                files[path.relative_to(directory).as_posix()] = change.after
        key = frozenset(item for item in files.items() if item[1] is not None and not is_marker_file(item[0]))
        if len(replays) > MAX_CACHED_REPLAYS:
            replays.clear()
        return Campaign(directory, replays.get(key) or replays.setdefault(key, open_campaign(directory).replay))

    def get_parser(replay, player):
        key = (len(replay.turns), replay.state, player, *replay.waiting)
        return parsers.get(key) or parsers.setdefault(key, PlayerParser(replay, player))

    monkeypatch.setattr(api, "open_campaign", open_campaign)  # Otherwise the API would import and keep the stub.
    monkeypatch.setattr(loader, "open_campaign", get_campaign)
    monkeypatch.setattr("journal.mail.incoming.text_interpreter.PlayerParser", get_parser)


@pytest.mark.slow
@pytest.mark.usefixtures("_fast_operations")
@pytest.mark.parametrize("shard_index", range(SHARD_COUNT))
def test_receipt_holds_or_is_corrected_and_no_deadline_passes_untold(tmp_path, shard_index):
    initial_files = read_turn_files(create_campaign(tmp_path / "club", schedule=SCHEDULE))
    directories = (tmp_path / str(number) for number in itertools.count())
    run_state_machine_as_test(
        seed(shard_index)(lambda: InboxMachine(next(directories), initial_files)),
        settings=settings(
            max_examples=RUN_COUNT // SHARD_COUNT,
            stateful_step_count=7,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(COVERAGE))
    assert COVERAGE["a run locked a turn"]
    assert COVERAGE["a player held a receipt for a locked turn"]
