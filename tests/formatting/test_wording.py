"""The wording of reports. Tests of the operations assert on the reports' fields instead."""

from types import SimpleNamespace

import pytest

from journal.formatting import amendments, answers, mail, publishing, seals

PENDING = SimpleNamespace(format_player_names=lambda players: " and ".join(map(str.title, players)))
NO_PULL = SimpleNamespace(taken=(), unreachable="")
IDLE_PUBLISH_FIELDS = {"message": None, "remote": "origin", "pushed": False, "deployment": None, "fetched": NO_PULL}
IDLE_PUBLISH_FIELDS |= dict.fromkeys(("files", "withheld", "left_out", "revealed", "notices"), ())


def list_lines(messages):
    return [f"{message.level}: {message.text}" for message in messages]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "info: Nothing new to commit."),
        ({}, "info: The shared copy has everything already."),
        ({"pushed": True}, "info: Pushed to origin."),
        ({"withheld": ["a.yaml"]}, "info: Held back until the lock, since anyone could read these orders: a.yaml."),
        (
            {"revealed": ["a.yaml"]},
            "warning: Anyone who can read the repository can now read these, ahead of their time: a.yaml.",
        ),
    ],
)
def test_publish_result_wording(fields, expected):
    assert expected in list_lines(publishing.format_publish_result(SimpleNamespace(**IDLE_PUBLISH_FIELDS | fields)))


def test_pull_result_wording():
    assert list_lines(publishing.format_pull_result(SimpleNamespace(taken=["a.yaml"], unreachable="No route."))) == [
        "info: Took in from the shared copy: a.yaml.",
        "warning: Could not ask the shared copy for new orders, so going on offline, without any. No route.",
    ]


def test_opened_seals_wording():
    report = SimpleNamespace(opened=["bob"], void={"ann": "is damaged"}, sealed_late=(), unstirred=True)
    assert list_lines(seals.format_opened_seals(report, PENDING)) == [
        "info: Opened 1 seal: Bob.",
        "warning: The seal from Ann is damaged, so they have no orders.",
        "warning: No player made a seal of their own, so the players cannot check that this turn's dice are fair.",
    ]


def test_reseal_result_wording():
    report = SimpleNamespace(file="seal.yaml", exposed=["cyd"], seed_is_public=False)
    expected = "warning: The orders from Cyd have become public. They stand unless they are sent again."
    assert expected in list_lines(seals.format_reseal_result(report, PENDING))


def test_amendment_preview_wording():
    effect = SimpleNamespace(
        turn=2, changes=True, supposing=False, differences=(), results_gone=True, dropped=["die"], new={}, breaks=()
    )
    report = SimpleNamespace(effects=[effect], lacks_detail=False, make_up=None)
    assert list_lines(amendments.format_amendment_preview(report)) == [
        "info: Turn 2 changes.",
        "detail: Its results.yaml is gone.",
        "detail: No longer asked for: die.",
    ]


@pytest.mark.parametrize(
    ("outcome", "turns", "expected"),
    [
        ("amended", [1, 2], "info: Amended: turns 1 and 2."),
        ("nothing", [], "info: Nothing to amend: every closed turn is as it was closed."),
    ],
)
def test_amendment_outcome_wording(outcome, turns, expected):
    report = SimpleNamespace(outcome=outcome, turns=turns, seeds=())
    assert list_lines(amendments.format_amendment_outcome(report)) == [expected]


def test_mail_counts_wording():
    messages = [SimpleNamespace(done=done, outcome=outcome) for done, outcome in ((["Filed."], "filed"), ([], "asked"))]
    report = SimpleNamespace(letters=messages, read_before=3, not_from_players=1, battles=())
    assert list_lines(mail.format_mail_counts(report)) == [
        "info: Read 2 mails, and filed 1. Read before: 3. Not from players: 1."
    ]
    assert list_lines(mail.summarize_mail_report(report)) == [
        "info: 1 message entered.",
        "info: 1 message needs a look.",
        "info: 3 messages had been read before.",
        "info: 1 message came from no player.",
    ]


def test_commented_answer_wording():
    (line,) = list_lines(answers.format_entered_answers("results.yaml", (), ["retreat"]))
    assert line.startswith("warning: The answer to retreat is still a comment")
