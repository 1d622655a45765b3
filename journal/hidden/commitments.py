"""Salted commitments to the set-up and the closed turns of a double-blind campaign, and their verification."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from engine.kernel.problems import Problem
from engine.kernel.public_projection import count_closed_turns
from engine.kernel.replay import Replay
from journal.errors import Trouble
from journal.storage import staged_filesystem
from journal.storage.digests import build_v2_digest_input, build_v2_position_input, compute_full_digest
from journal.storage.history import iter_commitment_commits
from journal.storage.record_files import (
    COMMITMENTS_FILE,
    SALTS_FILE,
    Commitment,
    CommitmentsFile,
    TurnNumber,
    has_published_salts,
    has_record,
    load_commitments,
)

COMMITMENT_RULE = "commitment"
WITHDRAWN_DIGEST = "withdrawn"
"""The digest of a turn that was committed to, and that an amendment removed from the finished campaign."""


class Opening(BaseModel, frozen=True):
    """The secret values that prove one commitment."""

    turn: TurnNumber
    salt: str
    digest: str

    def compute_commitment(self) -> Commitment:
        text = f"fasti-record-1 {self.turn} {self.salt} {self.digest}"
        return Commitment(turn=self.turn, commitment=hashlib.sha256(text.encode()).hexdigest())


_OPENINGS_ADAPTER = TypeAdapter(list[Opening])


def extend_openings(openings: Iterable[Opening], replay: Replay[Any, Any], *, is_final: bool = False) -> list[Opening]:
    """Return the distinct `openings`, followed by a new one with a random salt for the set-up and each closed turn of
    `replay` whose digest differs from that of its latest opening.

    If `is_final` is true, a turn that has an opening and is not closed in `replay` is recorded as withdrawn.
    """
    distinct_openings = list(dict.fromkeys(openings))
    latest_digests = {opening.turn: opening.digest for opening in distinct_openings}
    digests = dict.fromkeys(latest_digests if is_final else (), WITHDRAWN_DIGEST) | _compute_digests(replay)
    return distinct_openings + [
        Opening(turn=turn, salt=secrets.token_hex(32), digest=digest)
        for turn, digest in sorted(digests.items())
        if latest_digests.get(turn) != digest
    ]


def write_commitments(campaign_directory: Path, campaign_id: str | None, openings: Sequence[Opening]) -> None:
    stored = CommitmentsFile(campaign=campaign_id, commitments=[opening.compute_commitment() for opening in openings])
    staged_filesystem.write_file(campaign_directory / COMMITMENTS_FILE, stored.model_dump_json(indent=1) + "\n")


def write_salts(campaign_directory: Path, openings: list[Opening]) -> None:
    staged_filesystem.write_file(
        campaign_directory / SALTS_FILE, _OPENINGS_ADAPTER.dump_json(openings, indent=1) + b"\n"
    )


def load_published_openings(campaign_directory: Path) -> list[Opening]:
    """Return the openings in the salts file of `campaign_directory`, or an empty list if it has none.

    Raise `Trouble` if the file is invalid.
    """
    if not has_published_salts(campaign_directory):
        return []
    try:
        return _OPENINGS_ADAPTER.validate_json(staged_filesystem.read_file(campaign_directory / SALTS_FILE))
    except ValidationError:
        raise Trouble(f"{SALTS_FILE} is damaged. Bring it back from git's history.") from None


def verify_commitment_history(campaign_directory: Path, unpublished: Iterable[Opening] = ()) -> Iterator[Problem]:
    """Yield a problem for the first turn that lacks a commitment although a later turn has one, and for each commitment
    in the git history of `campaign_directory` that is in neither its commitments file nor the openings `unpublished`.
    """
    commitments = {*_list_commitments(campaign_directory), *map(Opening.compute_commitment, unpublished)}
    turns = sorted({commitment.turn for commitment in commitments})
    if gaps := [index for index, turn in enumerate(turns) if index != turn]:
        yield _create_problem(COMMITMENTS_FILE, gaps[0], "has no commitment, although a later turn has one.")
    for commit in iter_commitment_commits(campaign_directory):
        for removed in (commitment for commitment in commit.commitments if commitment not in commitments):
            commitments.add(removed)
            yield _create_problem(
                COMMITMENTS_FILE, removed.turn, f"had a commitment in commit {commit.sha[:10]}, which is gone."
            )


def verify_openings(campaign_directory: Path, openings: Sequence[Opening]) -> Iterator[Problem]:
    """Yield a problem unless `openings` open exactly the commitments of `campaign_directory`, in their order."""
    commitments = _list_commitments(campaign_directory)
    expected_commitments = [opening.compute_commitment() for opening in openings]
    if commitments != expected_commitments:
        turn = min((commitment.turn for commitment in {*commitments} ^ {*expected_commitments}), default=0)
        yield _create_problem(COMMITMENTS_FILE, turn, "has commitments and salts that do not match.")


def verify_turns(replay: Replay[Any, Any], openings: Sequence[Opening]) -> Iterator[Problem]:
    """Yield a problem for the set-up or first turn of `replay` whose digest differs from that of its latest opening in
    `openings`, if there is one.
    """
    digests, latest_digests = _compute_digests(replay), {opening.turn: opening.digest for opening in openings}
    for turn in sorted({*digests, *latest_digests}):
        if digests.get(turn, WITHDRAWN_DIGEST) != latest_digests.get(turn):
            metadata = replay.record.turns[turn - 1].metadata if 0 < turn <= len(replay.record.turns) else None
            file = metadata.file if metadata else COMMITMENTS_FILE if turn else replay.record.campaign.file
            remedy = "If you are the umpire and amended it on purpose, `fasti publish` adds a commitment."
            yield _create_problem(file, turn, f"is not what was committed to. {remedy}")
            return


def iter_amendment_warnings(openings: Sequence[Opening]) -> Iterator[Problem]:
    """Yield a warning for each turn that has different digests in `openings`. The set-up's openings are compared only
    from the last one before turn 1 closed.
    """
    first_index = next((index for index, opening in enumerate(openings) if opening.turn), len(openings))
    for turn, group in groupby(sorted(openings[max(first_index - 1, 0) :], key=_get_turn), key=_get_turn):
        if len({opening.digest for opening in group}) > 1:
            yield _create_problem(SALTS_FILE, turn, "was amended after it was first committed to.")


def _get_turn(opening: Opening) -> int:
    return opening.turn


def _compute_digests(replay: Replay[Any, Any]) -> dict[int, str]:
    closed_turns = replay.complete_turns[: count_closed_turns(replay)]
    return {0: compute_full_digest(build_v2_position_input(replay.start))} | {
        turn.number: compute_full_digest(build_v2_digest_input(turn)) for turn in closed_turns
    }


def _list_commitments(campaign_directory: Path) -> list[Commitment]:
    return load_commitments(campaign_directory).commitments if has_record(campaign_directory) else []


def _create_problem(file: str, turn: int, predicate: str) -> Problem:
    return Problem(file, 1, 1, COMMITMENT_RULE, f"{f'Turn {turn}' if turn else 'The set-up'} {predicate}", turn)
