"""In-memory stand-ins for channels and for git's transport. The rules about merging and markers are the real ones."""

import os
from contextlib import contextmanager

from journal import api
from journal.errors import Trouble
from journal.inbox.channel import ChannelError, MessageRefusedError
from journal.inbox.submission import Submission, TextPart
from journal.operations import clone_sync
from journal.operations.publish import PullResult, _merge_remote
from journal.operations.publish_atomic import ConcurrentPushError
from journal.storage.remote import MergeConflictError
from journal.storage.staged_filesystem import read_committed_file


class ProcessKilled(BaseException):
    """Raised where a test kills the process. No handler of `Exception` sees it."""


def create_submission(channel_name, player, text, date, **fields):
    identity = f"{abs(hash((player, text, date))):024x}"
    defaults = {
        "sender": player,
        "players": [player],
        "parts": [TextPart("message", text, is_sheet=True)],
        "is_authenticated": True,
    }
    return Submission(channel=channel_name, identity=identity, date=date, file="message", **defaults | fields)


class MemoryChannel:
    """A channel on which a player's address is their id. `failure` names the fault that it currently has."""

    can_receive = can_send = True

    def __init__(self, name, players, delivered_messages):
        self.name, self.players, self.delivered_messages = name, players, delivered_messages
        self.submissions, self.undeliverable_messages, self.failure = [], [], None

    def receive_submissions(self, now):
        if self.failure == "unreadable":
            raise Trouble("The server is down.")
        return [submission for submission in self.submissions if submission.date <= now]

    def get_address(self, player, preferred_address=None):
        return f"{player or 'umpire'}@{self.name}" if player in (None, *self.players) else None

    def is_automated_address(self, address):
        return False

    @contextmanager
    def open_session(self):
        if self.failure == "unreachable":
            raise ChannelError("The server is down.")
        yield self._send_message

    def _send_message(self, message, address):
        failure = self.failure if message.player else None
        if failure in ("dead address", "bounce"):
            self.undeliverable_messages.append(message)
        if failure in ("quota", "dead address"):
            raise MessageRefusedError(failure, is_permanent=failure == "dead address")
        if failure == "connection lost":
            raise ChannelError("The connection was lost.", may_have_sent=True)
        if failure == "bounce":
            fields = {"is_automatic": True, "players": [], "bounced_tokens": frozenset([message.reply_token])}
            self.submissions.append(create_submission(self.name, "daemon", message.reply_token, self.now, **fields))
            return
        if failure != "killed before sending":
            self.delivered_messages.append(message)
        if failure in ("killed before sending", "killed after sending"):
            self.failure = None
            raise ProcessKilled


class MemoryRepository:
    """The shared copy: the content of each file under turns/. `failure` names the fault that it currently has."""

    def __init__(self, files):
        self.files, self.failure, self.clones, self.now = dict(files), None, {}, None

    def patch_git(self, monkeypatch):
        """Route the operations that would run git to the clone whose directory they are given."""

        def route_to_clone(method_name):
            return lambda directory, *arguments, **options: getattr(self.clones[directory], method_name)(
                *arguments, **options
            )

        modules_by_function = {
            "take_in_remote": ["scheduler.runner", "operations.turn_lock", "operations.mail_export"],
            "publish_changes_atomically": ["scheduler.runner", "operations.mail_export"],
            "find_remote": ["scheduler.runner", "operations.clone_sync", "operations.mail_export"],
            "list_uncommitted_files": ["operations.clone_sync", "operations.mail_export"],
            "try_run_git": ["operations.clone_sync"],
        }
        for function_name, modules in modules_by_function.items():
            for module in modules:
                monkeypatch.setattr(f"journal.{module}.{function_name}", route_to_clone(function_name))


class MemoryClone:
    """A clone of `repository`, which also stands in for its `Remote`. It merges whole files, not lines."""

    ref = "remote"

    def __init__(self, repository, campaign_directory):
        self.repository, self.campaign_directory = repository, campaign_directory
        self.base_files, self.head_files = dict(repository.files), dict(repository.files)
        repository.clones[campaign_directory] = self
        for file, content in repository.files.items():
            self._write_file(file, content)

    def find_remote(self):
        return self

    def list_changed_files(self):
        return _list_differences(self.base_files, self.repository.files)

    def list_uncommitted_files(self):
        return _list_differences(self.head_files, read_turn_files(self.campaign_directory))

    def try_run_git(self, command, *arguments):
        if command == "checkout":
            return self._write_file(arguments[-1], self.head_files.get(arguments[-1]))
        revision, file = arguments[0].split(":./")
        content = (self.head_files if revision == "HEAD" else self.repository.files).get(file)
        return content and content.decode()

    def merge_commits(self, *, preserved_files, keep_local_on_conflict):
        remote_files, incoming_files = self.repository.files, self.list_changed_files()
        conflicts = [
            file
            for file in incoming_files
            if self.head_files.get(file) not in (self.base_files.get(file), remote_files.get(file))
        ]
        if (edits := set(incoming_files) & set(self.list_uncommitted_files())) or (
            conflicts and not keep_local_on_conflict
        ):
            raise MergeConflictError([*edits, *conflicts], None)
        for file in set(incoming_files) - {*conflicts, *preserved_files}:
            self._write_file(file, remote_files.get(file))
            self.head_files[file] = remote_files.get(file)
        self.base_files = dict(remote_files)

    def take_in_remote(self, everything=False):
        if self.repository.failure == "unreachable":
            return PullResult(unreachable="The host is down.")
        if incoming_files := self.list_changed_files():
            _merge_remote(self, prefer_local=False)
        return PullResult(incoming_files)

    def publish_changes_atomically(self, changes, only_files=None, message=""):
        original_files = dict(self.head_files)
        try:
            self._commit_files(only_files)
            self._push_commits()
        except Trouble:
            self.head_files = original_files
            for change in reversed(changes):
                if read_committed_file(change.path) == change.after:
                    change.create_inverse().apply_to_disk()
            raise

    def publish_campaign(self, *, reveal=False, keep_mine=False):
        clone_sync.update_markers(api.open_sound(self.campaign_directory), "umpire", is_revealing=reveal)
        self._commit_files(self.list_uncommitted_files() if reveal else None)
        if self.repository.failure != "unreachable" and self.list_changed_files():
            _merge_remote(self, keep_mine)
            api.open_sound(self.campaign_directory)
        self._push_commits()

    def _commit_files(self, only_files):
        files = read_turn_files(self.campaign_directory)
        for file in _list_differences(self.head_files, files):
            is_withheld = "/orders/" in file and f"{file.partition('/orders/')[0]}/results.yaml" not in files
            if not is_withheld if only_files is None else file in only_files:
                self.head_files[file] = files.get(file)

    def _push_commits(self):
        failure = self.repository.failure
        if failure in ("unreachable", "push refused"):
            raise Trouble("The push failed.")
        if self.list_changed_files():
            raise ConcurrentPushError("Somebody pushed first.")
        if failure != "killed before pushing":
            self.repository.files, self.base_files = dict(self.head_files), dict(self.head_files)
        if failure:
            self.repository.failure = None
            raise ProcessKilled

    def _write_file(self, file, content):
        path = self.campaign_directory / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True) if content is None else path.write_bytes(content)
        if content is not None and self.repository.now:  # Git gives a file the time of its checkout.
            os.utime(path, (self.repository.now.timestamp(),) * 2)


def read_turn_files(campaign_directory):
    return {
        (directory / name).relative_to(campaign_directory).as_posix(): (directory / name).read_bytes()
        for directory, _, names in (campaign_directory / "turns").walk()
        for name in names
    }


def _list_differences(first_files, second_files):
    return sorted(file for file in first_files | second_files if first_files.get(file) != second_files.get(file))
