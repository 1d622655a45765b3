"""Loading of a campaign directory: its files are read, replayed and audited."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from engine.campaign_replay import replay_campaign
from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.problems import Problem, raise_if_problems, sort_problems
from engine.kernel.replay import Replay, resume_replay
from journal.seals.audit import audit_seals
from journal.storage.campaign import Campaign
from journal.storage.deadlines import validate_timezone
from journal.storage.digests import verify_closed_turns
from journal.storage.layout import OUTSIDE_CAMPAIGN_MESSAGE, is_outside_campaign, read_record
from journal.storage.record_files import has_concealed_record, has_published_salts
from journal.storage.session import get_session

type Audit = Callable[[Campaign], Iterable[Problem]]
"""A check that needs more than the rule engine. Each problem that it returns has its turn number set."""


def open_campaign(campaign_directory: Path, *, last: int | None = None, without: Iterable[Audit] = ()) -> Campaign:
    """Read, replay and audit the campaign in `campaign_directory`, and return it.

    Turns after turn number `last` are ignored, and the audits in `without` are skipped. Raise `Refused` only if
    campaign.yaml or its map is invalid. The problems of the first invalid turn are in the result's `replay.problems`.

    The encrypted record of a double-blind campaign is first merged into turns/ if it is new to this clone. Raise
    `Trouble` if its key is missing or it conflicts. If such a campaign is under way in a git repository, and `last` is
    None, git is made to ignore turns/, since `hidden` may have been added by hand.
    """
    if has_concealed_record(campaign_directory):
        from journal.hidden.record_sync import unpack_record  # Deferred: other campaigns need no archive or lock.

        unpack_record(campaign_directory)
    replay = _replay_with_cache(read_record(campaign_directory, last))
    is_under_way = replay.is_hidden and last is None and replay.current and not has_published_salts(campaign_directory)
    if is_under_way and (campaign_directory / ".git").exists():
        from journal.hidden.working_files import add_ignore_rule

        add_ignore_rule(campaign_directory)
    return run_audits(Campaign(campaign_directory, replay), without)


def run_audits(campaign: Campaign, skipped_audits: Iterable[Audit] = ()) -> Campaign:
    """Return `campaign` with the problems from every audit not in `skipped_audits` added to its replay.

    Only the problems of the first invalid turn are retained.
    """
    audit_problems = [problem for audit in AUDITS if audit not in skipped_audits for problem in audit(campaign)]
    if not audit_problems:
        return campaign
    first_invalid_turn = min(problem.turn for problem in (*audit_problems, *campaign.replay.problems))
    problems = sort_problems(
        problem for problem in (*audit_problems, *campaign.replay.problems) if problem.turn == first_invalid_turn
    )
    return replace(campaign, replay=replace(campaign.replay, problems=problems))


def open_sound(campaign_directory: Path) -> Campaign:
    """Return the campaign in `campaign_directory`, as `open_campaign` does, but require it to be valid.

    Raise `Refused` if it has any problem other than illegal orders in the open turn, and `Trouble` if its encrypted
    record cannot be decrypted or merged.
    """
    campaign = open_campaign(campaign_directory)
    raise_if_problems(campaign.replay.blocking_problems)
    return campaign


@contextmanager
def edit_campaign(campaign_directory: Path) -> Iterator[Campaign]:
    """Start a transaction on `campaign_directory`, and yield the campaign, loaded after the write lock is acquired.

    Raise `Refused` if the campaign is invalid.
    """
    from journal.storage.transactions import open_transaction  # Deferred: `check` needs no lock.

    with get_session().activate(), open_transaction(campaign_directory):
        yield open_sound(campaign_directory)


def _replay_with_cache(record: CampaignRecord) -> Replay[Any, Any]:
    """Return the replay of `record`, and cache it in the active session. The unchanged leading turns of the previously
    cached replay are reused.
    """
    session = get_session()
    cached_replay = session.replay
    if cached_replay and (cached_replay.record.campaign, cached_replay.record.map) == (record.campaign, record.map):
        unchanged_turns = takewhile(
            lambda pair: pair[0].record == pair[1], zip(cached_replay.complete_turns, record.turns, strict=False)
        )
        game_replay = resume_replay(
            replace(cached_replay, complete_turns=[turn for turn, _ in unchanged_turns]), record
        )
    else:
        game_replay = replay_campaign(record)
    session.replay = game_replay
    return game_replay


def _audit_battle_report_paths(campaign: Campaign) -> Iterator[Problem]:
    """Yield a problem for each battle report in `campaign` whose path resolves outside the campaign directory."""
    for turn in campaign.replay.turns:
        for index, battle in enumerate(turn.results.battles):
            turn_directory = campaign.directory / turn.record.directory
            if (
                turn.record.results
                and battle.report
                and is_outside_campaign(campaign.directory, turn_directory, battle.report)
            ):
                yield turn.record.results.create_problem(
                    ("battles", index, "report"), "limit", OUTSIDE_CAMPAIGN_MESSAGE
                )


AUDITS: tuple[Audit, ...] = (validate_timezone, _audit_battle_report_paths, verify_closed_turns, audit_seals)
