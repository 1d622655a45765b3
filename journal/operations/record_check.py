"""The part of `check` that verifies the record of a double-blind campaign."""

from pathlib import Path

from engine.kernel.problems import Problem
from engine.kernel.public_projection import is_revealed
from journal.hidden import commitments, working_files
from journal.hidden.record_keys import MissingKeyError
from journal.hidden.record_sync import unpack_record
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.record_files import has_concealed_record, has_published_salts, load_commitments


def check_record_without_key(campaign_directory: Path) -> tuple[list[Problem], int] | None:
    """Unpack the record of `campaign_directory` if needed, and return None. If its key is missing, instead return the
    problems in its commitments and the number of the last turn that has one, or 0.

    Raise `MissingKeyError` if the key is missing but turns/campaign.yaml exists.
    """
    try:
        unpack_record(campaign_directory)
    except MissingKeyError:
        if find_path(campaign_directory, f"{TURNS_DIRECTORY_NAME}/campaign.yaml"):
            raise
        turns = [commitment.turn for commitment in load_commitments(campaign_directory).commitments]
        return list(commitments.verify_commitment_history(campaign_directory)), max(turns, default=0)
    return None


def verify_record(campaign: Campaign) -> tuple[list[Problem], list[Problem]]:
    """Return the problems and the warnings from verifying the commitments of `campaign`.

    The turns are verified against the commitments only after the salts are published, because until then an amendment
    may not have a commitment yet.
    """
    directory = campaign.directory
    if has_published_salts(directory):
        openings = commitments.load_published_openings(directory)
        problems = [
            *commitments.verify_commitment_history(directory),
            *commitments.verify_openings(directory, openings),
            *commitments.verify_turns(campaign.replay, openings),
        ]
        return problems, list(commitments.iter_amendment_warnings(openings))
    openings = working_files.load_sync_state(directory).openings
    if has_concealed_record(directory):
        published = set(load_commitments(directory).commitments)
        published_openings = [opening for opening in openings if opening.compute_commitment() in published]
        return [
            *commitments.verify_commitment_history(directory, openings),
            *commitments.verify_openings(directory, published_openings),
        ], []
    return list(commitments.verify_commitment_history(directory, openings) if is_revealed(campaign.replay) else ()), []
