"""Tests that a corrupted file gives a result or a located problem, never a traceback."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.campaign_replay import replay_campaign
from engine.kernel.problems import Refused
from engine.kernel.replay import resume_replay
from journal.storage.layout import read_record
from journal.storage.yaml.document import parse_document
from tests.support import PROJECT_DIRECTORY

CAMPAIGNS = [PROJECT_DIRECTORY, *sorted(PROJECT_DIRECTORY.glob("examples/*"))]
EDGE_CASE_TOKENS = [
    "",
    "0",
    "-1",
    "99999999999",
    "1.5",
    "yes",
    "~",
    "[]",
    "{}",
    "[[a]]",
    "{a: b}",
    "[{a: 1}]",
    "*a",
    "&a",
    "\t",
    "é",
]
EDGE_CASE_TOKENS += [":", "- ", "\n", "\n  ", '"', "#", "---", "\ufeff", "\u00a0", "\0", "²", "٣", "a/b/c", "{n}", "<<"]


@cache
def load_replay(campaign_directory):
    return replay_campaign(read_record(campaign_directory))


@st.composite
def corrupt_text(draw, text):
    """Return `text` as bytes, with some tokens replaced by other words or edge cases, and sometimes random bytes."""
    tokens = re.findall(r"[\w-]+|\{[^{}]*\}|\W", text) or [""]
    word_tokens = [token for token in tokens if token[:1].isalnum()] or [""]
    for _ in range(draw(st.integers(1, 3))):
        indexes = [index for index, token in enumerate(tokens) if token.strip() or index % 7 == 0]
        tokens[draw(st.sampled_from(indexes or [0]))] = draw(
            st.sampled_from(word_tokens) | st.sampled_from(EDGE_CASE_TOKENS)
        )
    data = "".join(tokens).encode()
    if draw(st.integers(0, 9)) == 0:
        offset = draw(st.integers(0, len(data)))
        data = data[:offset] + draw(st.binary(max_size=4)) + data[offset + 2 :]
    return data


def read_without_comments(path):
    return re.sub(r"(?m)^#.*\n", "", path.read_text(encoding="utf-8"))


def assert_problems_have_locations(problems):
    for problem in problems:
        assert problem.file.startswith("turns/")
        assert min(problem.line, problem.column) >= 1
        assert problem.rule and problem.message


@pytest.mark.slow
@pytest.mark.parametrize("campaign_directory", CAMPAIGNS, ids=lambda campaign_directory: campaign_directory.name)
@given(data=st.data())
def test_corrupted_turn_gives_located_problems(campaign_directory, data):
    game_replay = load_replay(campaign_directory)
    turn = data.draw(st.sampled_from([turn for turn in game_replay.record.turns if turn.results]))
    player, original_document = data.draw(
        st.sampled_from([(None, turn.results), (None, turn.results), *turn.orders.items()])
    )
    corrupted_document = parse_document(
        data.draw(corrupt_text(read_without_comments(campaign_directory / original_document.file))),
        original_document.file,
        original_document.turn,
    )
    turn = (
        replace(turn, orders={**turn.orders, player: corrupted_document})
        if player
        else replace(turn, results=corrupted_document)
    )
    record = replace(game_replay.record, turns=[*game_replay.record.turns[: turn.number - 1], turn])
    new_replay = resume_replay(
        replace(game_replay, complete_turns=game_replay.complete_turns[: turn.number - 1]), record
    )
    assert_problems_have_locations(new_replay.problems)
    assert {problem.turn for problem in new_replay.problems} <= {turn.number}
    if not new_replay.problems:
        assert new_replay.turns[turn.number - 1].state in ("waiting", "complete")
        assert json.loads(json.dumps(new_replay.build_status()))["players"].keys() == {*new_replay.position.players}


@pytest.mark.slow
@pytest.mark.parametrize("campaign_directory", CAMPAIGNS, ids=lambda campaign_directory: campaign_directory.name)
@given(data=st.data())
def test_corrupted_setup_gives_located_problems(campaign_directory, data):
    record = load_replay(campaign_directory).record
    campaign = parse_document(
        data.draw(corrupt_text(read_without_comments(campaign_directory / record.campaign.file))), record.campaign.file
    )
    try:
        new_replay = replay_campaign(replace(record, campaign=campaign, turns=record.turns[:2]))
    except Refused as error:
        assert error.problems
        assert_problems_have_locations(error.problems)
    else:
        assert_problems_have_locations(new_replay.problems)
        if not new_replay.problems:
            assert len(new_replay.position.players) in new_replay.rules.seats
            assert json.loads(json.dumps(new_replay.build_status()))["players"].keys() == {*new_replay.position.players}
