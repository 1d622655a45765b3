"""The three-way merge, file by file, of a clone's turns/ with another version of the record.

Each file names the version of the record that wrote it, and each record lists the versions that it includes. So the
merge can tell which side changed a file without git's history.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.kernel.text import join_with_conjunction
from journal.hidden.archive import Index

_ORDERS_PATTERN = re.compile(r"(turns/[^/]+)/orders/[^/]+\.(ya?ml|age)", re.IGNORECASE)
_RESULTS_PATTERN = re.compile(r"(turns/[^/]+)/results\.ya?ml", re.IGNORECASE)


@dataclass
class MergePlan:
    """The files that differ between the local and incoming sides, grouped by merge action."""

    taken: list[str] = field(default_factory=list)
    """The files to write or delete, which only the incoming side changed."""
    kept: list[str] = field(default_factory=list)
    """The files that only the local side changed."""
    conflicts: list[str] = field(default_factory=list)
    late_incoming_orders: list[str] = field(default_factory=list)
    """The incoming orders for a turn that the local side locked without them."""
    late_local_orders: list[str] = field(default_factory=list)
    """The local orders for a turn that the incoming side locked without them."""

    def iter_error_messages(self) -> Iterator[str]:
        """Yield the cause and the remedy of each kind of conflict that the plan has."""
        if files := join_with_conjunction(self.conflicts):
            yield (
                f"These were changed both here and in the shared copy: {files}. To use the shared copy's, move yours "
                "out of turns/. To keep yours, run `fasti publish --keep-mine`."
            )
        if files := join_with_conjunction(self.late_incoming_orders):
            yield (
                f"Orders reached the shared copy for a turn that you have locked: {files}. To let them in, run "
                '`fasti unlock --why "REASON"` and then `fasti lock`. To leave them out, run '
                "`fasti publish --keep-mine`."
            )
        if files := join_with_conjunction(self.late_local_orders):
            yield (
                f"The shared copy has locked a turn without these orders of yours: {files}. Move them out of turns/, "
                'and try again. To let them in afterwards, run `fasti unlock --why "REASON"` and put them back.'
            )


def plan_merge(base: Index, local_digests: Mapping[str, str], incoming: Index) -> MergePlan:
    """Return the plan that merges the index `incoming` into the local files, whose digests by path are `local_digests`.
    `base` is the index of their last synchronization.

    A change takes precedence over a deletion on the other side.
    """
    local_versions, incoming_versions = set(base.versions), set(incoming.versions)

    def has_local_change(file: str) -> bool:
        entry = base.files.get(file)
        is_shared = entry and entry.digest == local_digests.get(file) and entry.version in incoming_versions
        return file in local_digests and not is_shared

    def has_incoming_change(file: str) -> bool:
        return file in incoming.files and incoming.files[file].version not in local_versions

    results_directories = {
        file: match[1] for file in (*local_digests, *incoming.files) if (match := _RESULTS_PATTERN.fullmatch(file))
    }
    locked_locally = {
        directory
        for file, directory in results_directories.items()
        if has_local_change(file)
        and (file not in incoming.files or (file not in base.files and has_incoming_change(file)))
    }
    locked_incoming = {
        directory
        for file, directory in results_directories.items()
        if has_incoming_change(file) and file not in base.files
    }
    plan = MergePlan()
    for file in sorted({*local_digests, *incoming.files}):
        if file in incoming.files and incoming.files[file].digest == local_digests.get(file):
            continue
        turn_directory = match[1] if (match := _ORDERS_PATTERN.fullmatch(file)) else None
        if has_local_change(file) and has_incoming_change(file):
            plan.conflicts.append(file)
        elif has_local_change(file):
            (plan.late_local_orders if turn_directory in locked_incoming else plan.kept).append(file)
        elif has_incoming_change(file):
            (plan.late_incoming_orders if turn_directory in locked_locally else plan.taken).append(file)
        else:  # One side deleted it.
            (plan.taken if file in local_digests or turn_directory in locked_incoming else plan.kept).append(file)
    return plan


def merge_indices(base: Index, incoming: Index, plan: MergePlan) -> Index:
    """Return the base for the next merge, once `plan` has merged `incoming` into files that last matched `base`."""
    kept_files = {file: base.files[file] for file in plan.kept if file in base.files}
    return Index(
        versions=list(dict.fromkeys([*incoming.versions, *base.versions])),
        files=incoming.files | kept_files,
        openings=list(dict.fromkeys([*incoming.openings, *base.openings])),
    )
