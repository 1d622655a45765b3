"""Formatting of the reports about the remote repository."""

from collections.abc import Iterator

from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.messages import Hint, Message


def format_publish_result(report: api.PublishResult) -> Iterator[Message]:
    if report.message:
        yield Message("info", f"Committed {format_count(len(report.files), 'file')}: {report.message}")
    else:
        yield Message("info", "Nothing new to commit.")
    yield from format_publish_caveats(report)
    if not report.remote and not report.deployment:
        yield Message("warning", "There is no shared copy to push to yet.", Hint.CONNECT_GITHUB)
    elif report.remote:
        yield Message(
            "info", f"Pushed to {report.remote}." if report.pushed else "The shared copy has everything already."
        )
    if report.deployment:
        yield Message("info", format_deployment(report.deployment))
    yield from (Message("warning", notice) for notice in report.notices)


def format_deployment(deployment: api.Deployment) -> str:
    if not deployment.is_live:
        return f"GitHub takes a few minutes to build the journal. It will be at {deployment.site_url}"
    return f"Uploaded {format_count(deployment.uploaded_count, 'file')}. The journal is live at {deployment.site_url}"


def format_publish_caveats(report: api.PublishResult) -> Iterator[Message]:
    """Yield messages that list the files that `report` says were withheld, omitted, revealed or pulled, and a warning
    if the remote was unreachable.
    """
    if files := join_with_conjunction(report.withheld):
        yield Message("info", f"Held back until the lock, since anyone could read these orders: {files}.")
    if files := join_with_conjunction(report.left_out):
        yield Message("info", f"Left out, as secret, as mail or as no part of the campaign: {files}.")
    if files := join_with_conjunction(report.revealed):
        yield Message(
            "warning", f"Anyone who can read the repository can now read these, ahead of their time: {files}."
        )
    yield from format_pull_result(report.fetched)


def format_pull_result(report: api.PullResult) -> Iterator[Message]:
    if report.taken:
        yield Message("info", f"Took in from the shared copy: {join_with_conjunction(report.taken)}.")
    if report.unreachable:
        text = "Could not ask the shared copy for new orders, so going on offline, without any."
        yield Message("warning", f"{text} {report.unreachable}")
