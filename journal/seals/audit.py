"""Entry point of the [seal] audit. The verification code is imported only if the campaign has seals."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.problems import Problem
from engine.kernel.turn_execution import TurnResult
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.session import get_session
from journal.storage.yaml.document import read_limited_bytes


def audit_seals(campaign: Campaign) -> Iterator[Problem]:
    """Yield the seal problems of `campaign`, and cache the closed turns that pass in the session.

    The audit depends on each turn's files, so campaign.yaml cannot disable it.
    """
    for turn in campaign.replay.turns:
        if turn.record.seal or turn.record.seals or "seed" in turn.results.sources.values():
            from journal.seals.verification import verify_turn

            seal_contents = _read_seal_contents(campaign, turn)
            if (
                (cache_entry := get_session().verified_seals.get(turn.number))
                and cache_entry[0] is turn
                and cache_entry[1] == seal_contents
            ):
                continue
            yield from (problems := list(verify_turn(campaign, turn)))
            if not problems and turn.metadata.closed and not turn.metadata.unlocked:
                get_session().verified_seals[turn.number] = turn, seal_contents


def _read_seal_contents(campaign: Campaign, turn: TurnResult[Any, Any]) -> list[bytes | None]:
    """Return the content of each seal file of `turn` in `campaign`, or None for a missing one. These are the
    verification inputs that are not replay inputs.
    """
    paths = (campaign.directory / file for file in turn.record.seals.values())
    return [read_limited_bytes(path) if staged_filesystem.is_file(path) else None for path in paths]
