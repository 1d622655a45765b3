"""Rules revisions, which let a release correct a rule without changing the turns already played."""

from enum import IntEnum

from engine.kernel.files import TurnMetadata


class Revision(IntEnum):
    """A revision of all rule sets. A corrected rule tests `state.rules_revision >= Revision.RELEASE_2`.

    turn.yaml stores the value, so the behaviour of a released revision must never change.
    """

    RELEASE_1 = 1
    RELEASE_2 = 2


CURRENT_REVISION = max(Revision)


def select_revision(metadata: TurnMetadata | None, *, is_locked: bool, previous_revision: Revision) -> Revision:
    """Return the rules revision of a turn. `metadata` is its turn.yaml, or None if it has no such file.

    The result is `CURRENT_REVISION` if `metadata` is None, or if `is_locked` is false and the turn was never unlocked
    or closed. Otherwise the turn keeps the revision of its first lock, because its orders were validated and its dice
    rolled under that one.

    Release 1 wrote a turn.yaml with no `revision` at every lock. Such a file may also be hand-written, so the turn uses
    `previous_revision`, that of the turn before, until it is closed, and `RELEASE_1` afterwards.
    """
    if metadata is None or not (is_locked or metadata.unlocked or metadata.closed):
        return CURRENT_REVISION
    if metadata.revision:
        return Revision(metadata.revision)
    return Revision.RELEASE_1 if metadata.closed else previous_revision
