"""Git operations for an umpire who does not use git: pull from the remote, and commit and push to it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.kernel.position import format_turn_title
from engine.kernel.public_projection import is_revealed
from engine.kernel.replay import Replay
from engine.kernel.text import format_count, join_with_conjunction
from journal.errors import Trouble
from journal.hidden.record_sync import unpack_record
from journal.hosts.base import Deployment
from journal.loader import open_sound
from journal.operations import clone_sync, record_guard
from journal.operations.deployment import deploy_journal, list_site_exposure_notices, load_host_state
from journal.operations.key_distribution import consume_recovery_key_notices, set_repository_secret
from journal.operations.publish_privacy import prepare_unpushed_commits, prepare_working_tree
from journal.operations.record_pull import is_record_merge, merge_remote_record
from journal.operations.report import Report
from journal.operations.workflow_updates import prepare_workflows
from journal.storage.git import GitCommandError, find_git_error, is_in_repository, run_git_on_paths, try_run_git
from journal.storage.history import describe_repository_error, ensure_repository
from journal.storage.layout import is_in_turns_directory, read_record
from journal.storage.record_files import RECORD_FILE_PATTERN, has_concealed_record, is_in_record_directory
from journal.storage.remote import (
    MergeConflictError,
    Remote,
    build_identity_options,
    find_remote,
    list_uncommitted_files,
)
from journal.storage.transactions import hold_write_lock
from journal.storage.turn_close import find_unclosed_turn

_PLAINTEXT_ORDERS_PATTERN = re.compile(r"/orders/(?!.*\.age$)", re.IGNORECASE)
_NOT_PUSHED_MESSAGE = "Your work is saved on this computer, but is not published."
_STRIPPED_NOTICE = "Removed the location and other hidden details from {}. Your originals are in private/originals."
_IGNORED_OPTIONS_NOTICE = "This campaign is hidden, so `--message` and `--reveal` are not used until it is over."
_REJECTION_CAUSES = {
    r"gh007|private email|email privacy": (
        "GitHub refuses a commit that shows your private e-mail address. Copy the noreply address from your account's "
        "Settings > Emails, and run `git config user.email THAT-ADDRESS`. Then rewrite the unpublished commits: for "
        "one, run `git commit --amend --reset-author --no-edit`. Or turn off the block on that settings page."
    ),
    r"gh001|file size limit": (
        "GitHub refuses a file over 100 MB. Shrink it or move it away, and take it out of the unpublished commits: "
        "if it is in the last one, run `git rm --cached FILE` and `git commit --amend --no-edit`."
    ),
    r"repository not found|repository '.*' not found|does not appear to be a git repository": (
        "The shared copy cannot be reached: the repository does not exist at that address, or your login may not see "
        "it. Create it, or correct the address with `git remote set-url origin ADDRESS`."
    ),
    r"gh009|push cannot contain secrets": "GitHub found a password or token in a commit. Take it out of that commit.",
    r"was archived": "The repository is archived. Unarchive it in its Settings.",
    r"protected branch|rule violations": (
        "The shared copy has a rule that turns this away. On GitHub, look in Settings > Branches and Settings > Rules."
    ),
    r"hook declined|remote rejected": "The shared copy has a rule that turns this away.",
}
"""Explanations by a pattern in git's lower-cased stderr. The first match counts."""


@dataclass(frozen=True)
class PullResult:
    """The result of merging the remote's commits."""

    taken: Sequence[str] = ()
    """The files that were received from the remote."""
    unreachable: str | None = None
    """The error message if the remote could not be reached, or None."""


@dataclass(frozen=True)
class PublishResult(Report):
    """The result of `publish`: the committed `files`, whether anything was `pushed`, and what was `fetched`."""

    message: str | None
    """The commit message, or None if there was nothing to commit."""
    files: Sequence[str]
    pushed: bool
    remote: str | None
    """The name of the remote, or None if the repository has none."""
    withheld: Sequence[str] = ()
    """The open turn's plaintext order files, which are published after the lock."""
    left_out: Sequence[str] = ()
    """The files that were excluded because they contain a secret or mail, or are not part of the campaign."""
    revealed: Sequence[str] = ()
    """The committed files that contain open orders or secret answers."""
    fetched: PullResult = field(default_factory=PullResult)
    notices: Sequence[str] = ()
    """Messages for the umpire about the workflows, stripped photographs, ignored options and exposed files. When a
    double-blind campaign is first published, one message contains its recovery key.
    """
    deployment: Deployment | None = None
    """The result at the web host, or None if `connect_host` has not given the campaign one."""


def take_in_remote(campaign_directory: Path, *, everything: bool = False) -> PullResult:
    """Merge the remote's commits into `campaign_directory` if they change turns/ or record/, or in any case if
    `everything` is true.

    Return a result with the files received, which is empty if there is no remote. An unreachable remote is reported in
    the result, not raised. Raise `Trouble`, naming the files, if they conflict with local changes or add orders to a
    locked turn.
    """
    with hold_write_lock(campaign_directory):
        try:
            if not (remote := find_remote(campaign_directory)):
                return PullResult()
            remote.fetch_commits()
        except GitCommandError as error:
            return PullResult(unreachable=str(error))
        incoming_files = [
            file
            for file in remote.list_changed_files()
            if everything or is_in_turns_directory(file) or is_in_record_directory(file)
        ]
        if not (remote.has_new_commits() if everything else incoming_files):
            return PullResult()
        try:
            received_files = _merge_remote(remote, prefer_local=False)
        except MergeConflictError as conflict:
            remedy = "To use the shared copy's, move yours away. To keep yours, run `fasti publish --keep-mine`."
            raise Trouble(
                f"The shared copy has {join_with_conjunction(incoming_files)}, which cannot be taken in. "
                f"{conflict} {remedy}"
            ) from None
        return PullResult([file for file in received_files if everything or is_in_turns_directory(file)])


def publish(
    campaign_directory: Path,
    *,
    message: str | None = None,
    reveal: bool = False,
    keep_mine: bool = False,
    push: bool = True,
) -> PublishResult:
    """Validate and commit the campaign in `campaign_directory`, and if `push` is true, push it and deploy its journal.

    Never force-push. A campaign on Neocities needs no git.

    `message` replaces the generated commit message. `reveal` also commits open orders and secret answers. `keep_mine`
    resolves conflicts with the remote in favour of the local files. Return the files committed and those omitted.

    Of a double-blind campaign that is not over, only the encrypted record is committed, and `message` and `reveal` are
    ignored.

    Raise `Refused` if the campaign is invalid. Raise `Trouble` if git or the host fails, if the remote conflicts, or if
    an incomplete round of secret answers would be revealed.
    """
    with hold_write_lock(campaign_directory):
        unpack_record(campaign_directory, keep_local=keep_mine)
        if load_host_state(open_sound(campaign_directory)).name == "neocities" and find_git_error(campaign_directory):
            result = PublishResult(None, [], False, None)
        else:
            result = _commit_and_push(campaign_directory, message, reveal, keep_mine, push)
        if not push:
            return result
        notices = [*result.notices, *list_site_exposure_notices(campaign := open_sound(campaign_directory))]
        deployment = deploy_journal(campaign)
        return replace(result, deployment=deployment, notices=[*notices, *consume_recovery_key_notices(campaign)])


def _commit_and_push(
    campaign_directory: Path, message: str | None, reveal: bool, keep_mine: bool, push: bool
) -> PublishResult:
    campaign = open_sound(campaign_directory)
    if not is_in_repository(campaign_directory) and not ensure_repository(campaign_directory):
        raise Trouble(describe_repository_error(campaign_directory))
    remote = find_remote(campaign_directory)
    if remote and push and is_revealed(campaign.replay) and has_concealed_record(campaign_directory):
        with _convert_sync_errors():  # Another clone may have reopened the campaign, and a reveal is irreversible.
            remote.fetch_commits()
            if remote.has_new_commits():
                _merge_remote(remote, keep_mine)
        campaign = open_sound(campaign_directory)
    record_guard.prepare_record(campaign)
    is_concealed = has_concealed_record(campaign_directory)
    # An unattended run pushes for itself, and a workflow's token may not change workflows.
    notices = prepare_workflows(campaign_directory, campaign.replay.rules.id, remote) if push else []
    notices += [_IGNORED_OPTIONS_NOTICE] if is_concealed and (message or reveal) else []
    if push:
        clone_sync.update_markers(campaign, "umpire", is_revealing=reveal)
    changed_files = list_uncommitted_files(campaign_directory)
    if is_concealed:
        changed_files = [file for file in changed_files if not is_in_turns_directory(file)]
    privacy_result = prepare_working_tree(campaign, changed_files)
    excluded_files, stripped_files = privacy_result.excluded_files, privacy_result.stripped_files
    secret_files = [
        file for file in _list_secret_files(campaign.replay, changed_files, reveal) if file not in excluded_files
    ]
    withheld_files = [] if reveal else secret_files
    if stripped_files:  # A stripped photograph may equal its committed version.
        changed_files = sorted({*changed_files} & {*list_uncommitted_files(campaign_directory)})
    files = [file for file in changed_files if file not in (*excluded_files, *withheld_files)]
    message = commit_files(campaign_directory, files, message or _format_commit_message(campaign.replay))
    revealed_files = sorted({*(secret_files if reveal else ()), *_list_committed_open_orders(campaign.replay, remote)})
    pull_result, was_pushed = PullResult(), False
    if remote and push:
        with _convert_sync_errors():
            remote.fetch_commits()
            privacy_result = prepare_unpushed_commits(remote)
            pull_result = _merge_new_commits(remote, keep_mine)
            if is_concealed and not has_concealed_record(campaign_directory):  # Another clone has revealed it.
                return replace(_commit_and_push(campaign_directory, None, reveal, keep_mine, push), fetched=pull_result)
            if is_concealed:
                notices += [*record_guard.list_exposure_notices(remote), *set_repository_secret(campaign)]
            if was_pushed := remote.has_unpushed_commits():
                record_guard.validate_and_push_commits(remote)
        excluded_files = sorted({*excluded_files, *privacy_result.excluded_files})
        stripped_files = sorted({*stripped_files, *privacy_result.stripped_files})
    if stripped_files:
        notices = [*notices, _STRIPPED_NOTICE.format(join_with_conjunction(stripped_files))]
    remote_name = remote.name if remote else None
    return PublishResult(
        message,
        files,
        was_pushed,
        remote_name,
        withheld_files,
        excluded_files,
        revealed_files,
        pull_result,
        notices,
    )


def _list_secret_files(replay: Replay[Any, Any], files: Sequence[str], reveal: bool) -> list[str]:
    """Return those of `files` that contain, for the current turn of `replay`, plaintext orders while it is open or an
    incomplete round of secret answers.

    Raise `Trouble` for such answers unless `reveal` is true.
    """
    turn = replay.current
    if turn and turn.record.results and turn.premature_secret_keys and turn.record.results.file in files:
        if not reveal:
            raise Trouble(
                f"Nothing is published, since {turn.record.results.file} holds secret answers "
                f"({join_with_conjunction(turn.premature_secret_keys)}) while others of their round are still owed. "
                "Wait for those, or add `--reveal`."
            )
        return [turn.record.results.file]
    if not turn or turn.state != "open" or not turn.record.directory:
        return []
    non_order_files = (
        {*files} - {document.file for document in turn.record.orders.values()} if turn.metadata.unlocked else set()
    )
    turn_files = [
        file for file in files if file.startswith(f"{turn.record.directory}/") and file not in non_order_files
    ]
    return [file for file in turn_files if _PLAINTEXT_ORDERS_PATTERN.search(file)]


def _list_committed_open_orders(replay: Replay[Any, Any], remote: Remote | None) -> list[str]:
    """Return the order files of the open turn of `replay` that were committed manually and that the next push to
    `remote` would publish. Return an empty list if `remote` is None or no turn is open.
    """
    if not remote or not replay.current or replay.state != "open":
        return []

    def get_blob_id(commit: str, file: str) -> str | None:
        return try_run_git(remote.campaign_directory, "rev-parse", "--verify", "--quiet", f"{commit}:./{file}")

    files = [document.file for document in replay.current.record.orders.values()]
    return [file for file in files if get_blob_id("HEAD", file) not in (None, get_blob_id(remote.ref, file))]


def _format_commit_message(replay: Replay[Any, Any]) -> str:
    complete_count, turn = len(replay.complete_turns), replay.current
    if unclosed_turn := find_unclosed_turn(replay):
        return f"{format_turn_title(unclosed_turn.number, unclosed_turn.before.date)} is complete"
    if turn is None:
        return f"Turn {complete_count} ends the campaign"
    if turn.state == "open":
        state = "is reopened" if turn.metadata.unlocked else "is open"
        return f"{format_turn_title(turn.number, turn.before.date)} {state}" + (
            f", and turn {complete_count} is closed" if complete_count else ""
        )
    kinds = [question.kind for question in turn.waiting.values()]
    pending_counts = [
        format_count(kinds.count(kind), kind, "dice" if kind == "die" else f"{kind}s") for kind in dict.fromkeys(kinds)
    ]
    title = format_turn_title(turn.number, turn.before.date)
    return f"{title} is locked, and waits for {join_with_conjunction(pending_counts)}"


def commit_files(campaign_directory: Path, files: Sequence[str], message: str) -> str | None:
    """Commit only `files` in `campaign_directory` with `message`, ignoring other staged changes. Return the commit
    message, or None if there is no file to commit.

    In a concealed campaign, `record_guard.guard_commit` first filters `files`, replaces `message`, and removes turns/
    from git. Raise `GitCommandError` if git fails.
    """
    files, message = record_guard.guard_commit(campaign_directory, files, message)
    if not files:
        return None
    if existing_files := [file for file in files if (campaign_directory / file).exists()]:
        run_git_on_paths(campaign_directory, existing_files, "add", "--force")
    run_git_on_paths(
        campaign_directory, files, *build_identity_options(campaign_directory), "commit", "--only", "--message", message
    )
    return message


def _merge_new_commits(remote: Remote, prefer_local: bool) -> PullResult:
    """Merge the commits fetched from `remote`, update and commit the record of a concealed campaign, and return a
    result with the files received.

    `prefer_local` is passed to `_merge_remote`, whose exceptions propagate. Raise `Refused` if the merged campaign has
    blocking problems.
    """
    if not remote.has_new_commits():
        return PullResult()
    directory, received_files = remote.campaign_directory, _merge_remote(remote, prefer_local)
    campaign = open_sound(directory)
    if record_guard.is_concealed(directory):
        record_guard.prepare_record(campaign, may_reveal=False)
        record_files = [file for file in list_uncommitted_files(directory) if re.fullmatch(RECORD_FILE_PATTERN, file)]
        commit_files(directory, record_files, record_guard.COMMIT_MESSAGE)
    return PullResult(received_files)


@contextmanager
def _convert_sync_errors() -> Iterator[None]:
    try:
        yield
    except MergeConflictError as conflict:
        remedy = "To keep your own version, run `fasti publish --keep-mine`: the other stays in git's history."
        raise Trouble(f"{_NOT_PUSHED_MESSAGE} Somebody has changed the shared copy. {conflict} {remedy}") from None
    except GitCommandError as error:
        raise Trouble(f"{_NOT_PUSHED_MESSAGE} {format_push_error(error)}") from None


def _merge_remote(remote: Remote, prefer_local: bool) -> list[str]:
    """Merge the commits fetched from `remote`, after archiving the local orders that they make obsolete. Return the
    files received, which exclude orders for a locally locked turn. A double-blind campaign's record is merged by
    `merge_remote_record` instead.

    If `prefer_local` is true, conflicts are resolved in favour of the local files. Otherwise raise `Trouble` if there
    are such orders, and `MergeConflictError` on a conflict.
    """
    incoming_files = remote.list_changed_files()
    if is_record_merge(remote, incoming_files):
        changed_files = merge_remote_record(remote, incoming_files, prefer_local)
        return sorted({*changed_files, *(file for file in incoming_files if not is_in_record_directory(file))})
    locked_turns = [turn for turn in read_record(remote.campaign_directory).turns if turn.results]
    locally_locked_directories = [
        turn.directory for turn in locked_turns if turn.results and turn.results.file not in incoming_files
    ]
    markers = clone_sync.load_incoming_markers(remote, incoming_files)
    late_files = [
        file
        for file in incoming_files
        for directory in locally_locked_directories
        if file.lower().startswith(f"{directory.lower()}/{'' if file in markers else 'orders/'}")
    ]
    if late_files and not prefer_local:
        raise Trouble(
            f"Orders reached the shared copy for a turn that you have locked: {join_with_conjunction(late_files)}. "
            'Nothing has been taken in or published. To let them in, run `fasti unlock --why "REASON"` and then '
            "`fasti lock`. To leave them out, run `fasti publish --keep-mine`."
        )
    clone_sync.archive_and_revert_obsolete_orders(remote, incoming_files)
    remote.merge_commits(preserved_files=late_files, keep_local_on_conflict=prefer_local)
    return [file for file in incoming_files if file not in late_files]


def format_push_error(error: GitCommandError) -> str:
    git_output = error.stderr.lower()
    if re.search(r"fetch first|non-fast-forward|cannot lock ref", git_output):
        return "Somebody changed the shared copy at the same moment. Publish again."
    if "workflow" in git_output and "scope" in git_output:
        return "GitHub does not let this login change workflows. Give its token the `workflow` scope, and try again."
    for pattern, explanation in _REJECTION_CAUSES.items():
        if re.search(pattern, git_output):
            return f"{explanation} {error}"
    if re.search(r"authentication|could not read username|permission|403|denied", git_output):
        return f"The shared copy did not accept your login. Paste a new token at the desk, under Publish. {error}"
    return f"The shared copy cannot be reached. Check the connection, and publish again. {error}"
