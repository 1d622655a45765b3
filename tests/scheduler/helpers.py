"""Scheduler test helpers: a simulated clock, players' replies, a bare repository, and workflow runs in fresh clones."""

import itertools
import os
import signal
import smtplib
import sys
import traceback
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from journal import api  # noqa: F401 (imported before forking, so that child processes inherit it)
from journal.storage.remote import Remote
from tests.mail.builders import build_message, run_git
from tests.support import CommandResult, run_fasti

SCHEDULE = {"timezone": "Europe/London", "orders_within": "7 days", "decisions_within": "2 days"}
SCHEDULE |= {"battles_within": "14 days"}
START_TIME = datetime(2026, 1, 5, 12, tzinfo=UTC)
"""The start of the simulated clock. It is in the past, since Dovecot rejects future arrival times."""


def get_time(**offset):
    """Return `START_TIME` plus `offset`, given as `timedelta` keywords."""
    return START_TIME + timedelta(**offset)


def run_scheduler(campaign_directory, now, *options):
    """Run `fasti run` at the time `now`, and return its JSON report."""
    result = run_fasti("run", campaign_directory, "--now", now.isoformat(), "--json", *options)
    assert result.code == (not result.json.get("ok")), result.output
    return result.json


def find_steps(report, kind):
    return [step for step in report["steps"] if step["kind"] == kind]


def list_stop_causes(report):
    return [stop["cause"] for stop in report["stops"]]


def get_plain_body(message):
    return message.get_body(["plain"]).get_content()


def build_reply(message, text):
    """Return a reply to `message` from its recipient, with `text` as the body."""
    reply = build_message(message["To"].addresses[0].username, text, subject=f"Re: {message['Subject']}")
    reply["In-Reply-To"] = message["Message-ID"]
    return reply


def publish_to_bare_repository(campaign_directory, bare_repository):
    run_git(campaign_directory.parent, "init", "-q", "--bare", "--initial-branch=main", bare_repository)
    run_git(campaign_directory, "init", "-q", "--initial-branch=main")
    run_git(campaign_directory, "remote", "add", "origin", bare_repository)
    assert run_fasti("publish", campaign_directory).code == 0
    return bare_repository


_clone_counter = itertools.count(1)


def clone_repository(bare_repository):
    run_git(
        bare_repository.parent,
        "clone",
        "-q",
        bare_repository,
        directory := bare_repository.parent / f"clone-{next(_clone_counter)}",
    )
    return directory


@contextmanager
def reject_pushes(bare_repository):
    (hook := bare_repository / "hooks/pre-receive").write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    yield
    hook.unlink()


class WorkflowRunner:
    """A simulated GitHub workflow: each run is a new process in a new clone, with an empty HOME and only FASTI_KEY."""

    def __init__(self, bare_repository, key):
        self.bare_repository, self.key, self.log = bare_repository, key, ""

    def run_job(self, now, **kill_options):
        return self.wait_for_job(self.start_job(now, **kill_options))

    def start_job(self, now, *, command="run", kill_after_pushes=None, kill_after_messages=None):
        """Fork `command` in a new clone, and return its process id and home directory. A run is at the time `now`, and
        a build writes to `site` in the home directory.

        The process is killed after `kill_after_pushes` pushes or `kill_after_messages` sent messages.
        """
        campaign_directory = clone_repository(self.bare_repository)
        (home := campaign_directory.with_name(f"home-{campaign_directory.name}")).mkdir()
        if child_pid := os.fork():
            return child_pid, home
        try:
            for name in ("XDG_DATA_HOME", "XDG_STATE_HOME", "FASTI_IMAP_PASSWORD", "FASTI_SMTP_PASSWORD"):
                os.environ.pop(name, None)
            os.environ.update(HOME=str(home), FASTI_KEY=self.key, GITHUB_ACTIONS="true")
            _kill_after_calls(Remote, "push_commits", kill_after_pushes)
            _kill_after_calls(smtplib.SMTP, "data", kill_after_messages)
            options = {"run": ("--now", now.isoformat()), "check": (), "build": ("--out", home / "site")}[command]
            result = run_fasti(command, campaign_directory, *options)
            (home / "log").write_text(result.output)
            os._exit(result.code)
        finally:
            traceback.print_exc(file=sys.__stderr__)
            os._exit(70)

    def wait_for_job(self, job):
        child_pid, home = job
        exit_code = os.waitstatus_to_exitcode(os.waitpid(child_pid, 0)[1])
        assert exit_code != 70, "The child process raised an exception (exit code 70)."
        output = (home / "log").read_text() if exit_code >= 0 else ""
        self.log += output
        return CommandResult(exit_code, output)


def _kill_after_calls(owner, method_name, call_limit):
    method, call_counter = getattr(owner, method_name), itertools.count(1)

    def call_then_kill(*arguments):
        result = method(*arguments)
        if next(call_counter) == call_limit:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    setattr(owner, method_name, call_then_kill)


def set_up_workflow(campaign_directory, bare_repository):
    result = run_fasti("schedule", campaign_directory, "--github", "--source", "https://example.org/fasti@v2", "--json")
    assert result.code == 0 and not result.json["unpublished"], result.output
    return WorkflowRunner(bare_repository, result.json["key"])
