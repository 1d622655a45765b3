"""Comparison of a campaign with an earlier version in git history."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.campaign_replay import replay_campaign
from engine.kernel.problems import Refused
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter, slugify
from journal.hidden.baselines import iter_baseline_directories
from journal.storage.campaign import Campaign
from journal.storage.digests import build_v1_digest_input, build_v2_digest_input, get_stored_digest, is_digest_match
from journal.storage.layout import read_record
from journal.storage.yaml.emitter import format_inline_yaml

type _Change = tuple[str, Any, Any]


@dataclass(frozen=True)
class CampaignSnapshot:
    replay: Replay[Any, Any]
    files: Mapping[str, bytes]
    """The contents of the YAML files, by path relative to the campaign directory."""


def find_closed_snapshot(campaign: Campaign, turn_number: int) -> CampaignSnapshot | None:
    """Return a snapshot of `campaign` at a commit where turn `turn_number` matches its recorded digest, or None if git
    history has no such commit.

    Do not call this inside a transaction.
    """
    turns = campaign.replay.record.turns
    turn_files = [turn.metadata.file for turn in turns[turn_number - 1 :] if turn.metadata and get_stored_digest(turn)]
    for checkout_directory in iter_baseline_directories(campaign.directory, [turn_files[-1], turn_files[0]]):
        with suppress(Refused):
            old_replay, digest = (
                replay_campaign(read_record(checkout_directory)),
                get_stored_digest(turns[turn_number - 1]),
            )
            if any(
                is_digest_match(old_replay.rules, turn, digest)
                for turn in old_replay.complete_turns[turn_number - 1 : turn_number]
            ):
                paths = (path for path in checkout_directory.rglob("*") if path.is_file())
                return CampaignSnapshot(
                    old_replay, {path.relative_to(checkout_directory).as_posix(): path.read_bytes() for path in paths}
                )
    return None


def find_closed_replay(campaign: Campaign, turn_number: int) -> Replay[Any, Any] | None:
    snapshot = find_closed_snapshot(campaign, turn_number)
    return snapshot.replay if snapshot else None


def list_turn_differences(
    new_replay: Replay[Any, Any], old_replay: Replay[Any, Any], turn_number: int, placeholder_keys: Container[str]
) -> list[str]:
    """Return lines that describe how turn `turn_number` differs between `old_replay` and `new_replay`.

    Omit the changes inherited from the previous turn, and the answers in `placeholder_keys`. If no change remains,
    return one line that says the differences are inherited.
    """
    inherited_changes = _list_outcome_changes(new_replay, old_replay, turn_number - 1) if turn_number > 1 else []
    lines = [
        f"{location}: was {_format_value(old_value)}, now {_format_value(new_value)}"
        for location, old_value, new_value in _list_outcome_changes(new_replay, old_replay, turn_number)
        if (location, old_value, new_value) not in inherited_changes
        and location.split(" > ")[0] not in placeholder_keys
    ]
    return lines or ["Only by what is carried over from the turn before."]


def describe_standing_changes(
    new_replay: Replay[Any, Any], old_replay: Replay[Any, Any], turn_number: int
) -> list[str]:
    """Return a sentence for each score or summary that differs between `old_replay` and `new_replay` after turn
    `turn_number`.

    Omit the differences that are inherited from the previous turn.
    """
    old_turn, new_turn = (replay.complete_turns[turn_number - 1] for replay in (old_replay, new_replay))
    old_before, old_after, new_before, new_after = (
        {standing.player: standing for standing in new_replay.rules.standings(position)}
        for position in (old_turn.before, old_turn.after, new_turn.before, new_turn.after)
    )
    sentences = []
    for player in (player for player in new_after if player in old_after):
        old, new = old_after[player], new_after[player]
        old_start, new_start = old_before.get(player, new), new_before.get(player, new)
        name = capitalize_first_letter(new_turn.after.names.get_display_name(player, "player"))
        if old.score != new.score and old.score - old_start.score != new.score - new_start.score:
            sentences.append(f"{name} would end the turn with a score of {new.score} instead of {old.score}.")
        if old.summary != new.summary and (old.summary, new.summary) != (old_start.summary, new_start.summary):
            sentences.append(f"The standings would show {name} as “{new.summary}” instead of “{old.summary}”.")
    return sentences


def _list_outcome_changes(
    new_replay: Replay[Any, Any], old_replay: Replay[Any, Any], turn_number: int
) -> list[_Change]:
    old_turn, new_turn = (game_replay.complete_turns[turn_number - 1] for game_replay in (old_replay, new_replay))
    old_outcome, new_outcome = (
        build_v1_digest_input(old_replay.rules, old_turn),
        build_v1_digest_input(new_replay.rules, new_turn),
    )
    shared_keys = [key for key in old_outcome["answers"] if key in new_turn.answers]
    visible_changes = [
        *_diff_values({key: old_outcome["answers"][key] for key in shared_keys}, new_outcome["answers"], ()),
        *_diff_values(old_outcome["position"], new_outcome["position"], ()),
    ]
    # Those changes use the keys of `status`. Compare the full position only if there are none.
    old_outcome, new_outcome = build_v2_digest_input(old_turn), build_v2_digest_input(new_turn)
    return visible_changes or [
        *_diff_values(old_outcome["position"], new_outcome["position"], ()),
        *_diff_values(old_outcome["orders"], new_outcome["orders"], ("orders",)),
    ]


def _diff_values(old_value: Any, new_value: Any, key_path: tuple[str, ...]) -> Iterator[_Change]:
    if isinstance(old_value or new_value, Mapping) and isinstance(new_value or old_value, Mapping):
        for key in {**(old_value or {}), **(new_value or {})}:
            yield from _diff_values((old_value or {}).get(key), (new_value or {}).get(key), (*key_path, slugify(key)))
    elif old_value != new_value:
        yield " > ".join(key_path), old_value, new_value


def _format_value(value: Any) -> str:
    return format_inline_yaml(value) if value else "none"
