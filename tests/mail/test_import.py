import io
import mailbox
import re
import time

import pytest

from journal.loader import open_sound
from journal.seals.trust_level import summarize_trust
from tests.mail.builders import (
    INVASION,
    MARCH,
    VOYAGE,
    build_message,
    commit_all,
    create_campaign,
    get_turn_directory,
    import_messages,
    load_replay,
    load_replies,
    load_yaml,
    read_all_bytes,
    run_checked,
    run_git,
    seal_orders,
)
from tests.support import run_fasti, run_for_report, write_file

MARCH_TEXT = "Move 4 from Baetica to Morena"
OTHER_MARCH_TEXT = "Move 1 from Baetica to Gades"


def import_for_outcomes(campaign_directory, *messages):
    """Import `messages` into `campaign_directory`, and return the outcome of each message in the report."""
    report = import_messages(campaign_directory, *messages, options=["--json"]).json
    return [message["outcome"] for message in report["letters"]]


def read_orders_file(campaign_directory, player="ann", number=1):
    path = get_turn_directory(campaign_directory, number) / f"orders/{player}.yaml"
    return path.read_text() if path.exists() else None


def finish_turn(campaign_directory):
    run_checked("lock", campaign_directory)
    run_checked("next", campaign_directory, "--defaults", "--dice-battles")


def create_armored_seal(campaign_directory, player, text):
    """Return `text` as an armored seal from `player`, as their own computer would make it, leaving no file behind."""
    seal_orders(campaign_directory, player, text)
    path = next(campaign_directory.rglob(f"{player}.age"))
    armored_seal = path.read_text()
    path.unlink()
    return armored_seal


def test_import_records_orders_by_sender_and_replies(plain_campaign):
    message = build_message("ann", f"Hi,\n{MARCH_TEXT}\nAnn")
    assert import_messages(plain_campaign, message, build_message("BOB", "Sail 6 from Apulia to Epirus")).code == 0
    assert (read_orders_file(plain_campaign), read_orders_file(plain_campaign, "bob")) == (MARCH, VOYAGE)
    reply = load_replies(plain_campaign)[0]
    assert (reply["To"], reply["In-Reply-To"]) == ("Ann <ann@example.org>", message["Message-ID"])
    assert "March 4 from Baetica to Morena." in reply.get_content()


@pytest.mark.parametrize("mailbox_class", [mailbox.mbox, mailbox.Maildir])
def test_import_reads_mbox_and_maildir_without_modifying_them(plain_campaign, tmp_path, mailbox_class):
    mail_store = mailbox_class(tmp_path / "store")
    for message in (
        build_message("ann", MARCH_TEXT),
        build_message("shop", "Buy 2 for 1"),
        build_message("bob", VOYAGE),
    ):
        mail_store.add(message)
    mail_store.close()
    assert run_for_report("mail", "read", plain_campaign, "--from", tmp_path / "store")["not_from_players"] == 1
    assert (
        read_orders_file(plain_campaign),
        read_orders_file(plain_campaign, "bob"),
        len(mailbox_class(tmp_path / "store")),
    ) == (MARCH, VOYAGE, 3)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pasted_text_requires_headers_or_player(plain_campaign, tmp_path, encoding):
    headerless_path = write_file(tmp_path / "bare.txt", f"Hi\r\n{MARCH_TEXT}\r\n".encode(encoding))
    assert "--player" in run_fasti("mail", "read", plain_campaign, "--from", headerless_path).output
    run_checked("mail", "read", plain_campaign, "--from", headerless_path, "--player", "Ann")
    text_with_headers = f"\r\nFrom: Bob <bob@example.org>\r\nSent: Monday\r\nSubject: Orders\r\n\r\n{VOYAGE}"
    run_checked(
        "mail",
        "read",
        plain_campaign,
        "--from",
        write_file(tmp_path / "headed.txt", text_with_headers.encode(encoding)),
    )
    assert (read_orders_file(plain_campaign), read_orders_file(plain_campaign, "bob")) == (MARCH, VOYAGE)


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_import_splits_reencoded_mbox(plain_campaign, tmp_path, encoding, line_end):
    messages = (build_message("ann", MARCH_TEXT), build_message("bob", VOYAGE))
    text = "".join(f"From x Mon Jan  5 10:00:00 2026\n{message}\n" for message in messages).replace("\n", line_end)
    run_checked("mail", "read", plain_campaign, "--from", write_file(tmp_path / "box.txt", text.encode(encoding)))
    assert (read_orders_file(plain_campaign), read_orders_file(plain_campaign, "bob")) == (MARCH, VOYAGE)


def test_import_reads_standard_input(plain_campaign, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(MARCH_TEXT.encode())))
    run_checked("mail", "read", plain_campaign, "--from", "-", "--player", "ann")
    assert read_orders_file(plain_campaign) == MARCH


def test_latest_message_wins_regardless_of_import_order(plain_campaign):
    assert (
        import_messages(
            plain_campaign,
            build_message("ann", MARCH_TEXT, minutes=9),
            build_message("ann", "Move 4 to Atlantis", minutes=1),
        ).code
        == 0
    )
    assert import_for_outcomes(plain_campaign, build_message("ann", OTHER_MARCH_TEXT, minutes=5)) == ["superseded"]
    assert read_orders_file(plain_campaign) == MARCH
    import_messages(
        plain_campaign,
        build_message("ann", OTHER_MARCH_TEXT, minutes=10),
        build_message("ann", "Thanks, Tom!", minutes=11),
    )
    assert "gades" in read_orders_file(plain_campaign) and "morena" not in read_orders_file(plain_campaign)


def test_unclear_line_blocks_import_unless_partial(plain_campaign):
    import_messages(plain_campaign, build_message("ann", OTHER_MARCH_TEXT))
    result = import_messages(
        plain_campaign, build_message("ann", f"{MARCH_TEXT}\nMove 1 from Baetica to Atlantis", minutes=1)
    )
    assert result.code == 1 and re.search(
        r'\.eml:2:1: "Move 1 from Baetica to Atlantis" is not understood', result.output
    )
    assert "gades" in read_orders_file(plain_campaign)
    assert any(
        "NOT in" in reply["Subject"] and "Atlantis" in reply.get_content() for reply in load_replies(plain_campaign)
    )
    import_messages(plain_campaign, options=["--partial"])
    assert read_orders_file(plain_campaign) == MARCH


def test_orders_below_signature_are_reported(plain_campaign):
    result = import_messages(plain_campaign, build_message("ann", f"See below\n\nSent from my phone\n\n{MARCH_TEXT}"))
    assert result.code == 1 and "signature" in result.output and read_orders_file(plain_campaign) is None


def test_import_is_idempotent_after_manual_edit(plain_campaign):
    import_messages(plain_campaign, build_message("ann", MARCH_TEXT))
    write_file(get_turn_directory(plain_campaign) / "orders/ann.yaml", "# Withdrawn by phone\n")
    before = read_all_bytes(plain_campaign)
    assert "Read before: 1" in import_messages(plain_campaign).output
    assert read_all_bytes(plain_campaign) == before


def test_imported_message_is_not_reused_next_turn(plain_campaign):
    import_messages(plain_campaign, build_message("ann", MARCH_TEXT, minutes=60))
    finish_turn(plain_campaign)
    assert import_messages(plain_campaign, options=["--again"]).code == 0
    assert read_orders_file(plain_campaign, number=2) is None


@pytest.mark.slow
def test_import_skips_messages_older_than_turn(plain_campaign):
    finish_turn(plain_campaign)
    assert import_for_outcomes(plain_campaign, build_message("ann", MARCH_TEXT, minutes=-60)) == ["old"]
    assert read_orders_file(plain_campaign, number=2) is None
    import_messages(plain_campaign, options=["--since", "2000-01-01"])
    assert read_orders_file(plain_campaign, number=2) == MARCH


def test_turn_start_time_falls_back_to_git_history(plain_campaign, monkeypatch):
    finish_turn(plain_campaign)
    monkeypatch.setenv("GIT_AUTHOR_DATE", f"{int(time.time()) - 7200} +0000")
    run_git(plain_campaign, "init", "-q")
    commit_all(plain_campaign)
    import_messages(
        plain_campaign, build_message("ann", MARCH_TEXT, minutes=-60), build_message("bob", VOYAGE, minutes=-180)
    )
    assert (read_orders_file(plain_campaign, number=2), read_orders_file(plain_campaign, "bob", 2)) == (MARCH, None)


def test_message_with_turn_number_applies_only_to_that_turn(plain_campaign):
    message = build_message("ann", MARCH_TEXT, subject="Re: Turn 2", minutes=-5)
    assert import_for_outcomes(plain_campaign, message) == ["early"]
    assert read_orders_file(plain_campaign) is None
    finish_turn(plain_campaign)
    result = import_messages(
        plain_campaign,
        build_message("bob", VOYAGE, subject="Re: turn 1"),
        build_message("cyd", f"# cyd, turn 1\n{INVASION}"),
    )
    assert result.output.count("[turn-order]") == 2
    assert [read_orders_file(plain_campaign, player, 2) for player in ("ann", "bob", "cyd")] == [MARCH, None, None]


def test_orders_from_other_channel_are_replaced_only_by_later_mail(plain_campaign):
    write_file(get_turn_directory(plain_campaign) / "orders/Ann.yml", "# By pull request\n")
    assert (
        "was put there by hand"
        in import_messages(plain_campaign, build_message("ann", OTHER_MARCH_TEXT, minutes=-5)).output
    )
    assert "replace the earlier" in import_messages(plain_campaign, build_message("ann", MARCH_TEXT, minutes=5)).output
    assert [path.read_text() for path in (get_turn_directory(plain_campaign) / "orders").iterdir()] == [MARCH]


def test_import_reports_unknown_sender_and_skips_auto_reply(plain_campaign):
    auto_reply = build_message("ann", MARCH_TEXT)
    auto_reply["Auto-Submitted"] = "auto-replied"
    result = import_messages(plain_campaign, auto_reply, build_message("ann.at.work", MARCH_TEXT))
    assert (
        result.code == 1
        and '"ann.at.work@example.org" is no player' in result.output
        and read_orders_file(plain_campaign) is None
    )
    write_file(plain_campaign / "private/mail.yaml", "players: {Ann: [ann@example.org, Ann <Ann.At.Work@example.org>]}")
    assert import_messages(plain_campaign).code == 0 and read_orders_file(plain_campaign) == MARCH


def test_display_name_does_not_identify_sender(plain_campaign):
    message = build_message("bob", MARCH_TEXT)
    message.replace_header("From", '"ann@example.org" <other@example.org>')
    assert import_messages(plain_campaign, message).code == 1 and read_orders_file(plain_campaign) is None


def test_import_rejects_oversized_message_and_continues(plain_campaign, tmp_path):
    oversized_message = (
        b"From x Mon Jan  5 10:00:00 2026\n" + bytes(build_message("ann", MARCH_TEXT)) + (b"x" * 999 + b"\n") * 25_001
    )
    write_file(
        tmp_path / "box",
        oversized_message + b"\nFrom x Mon Jan  5 10:00:00 2026\n" + bytes(build_message("bob", VOYAGE)),
    )
    result = run_fasti("mail", "read", plain_campaign, "--from", tmp_path / "box", "--json")
    problems = [problem for message in result.json["letters"] for problem in message["problems"]]
    assert result.code == 1 and [(problem["rule"], problem["file"][-5:]) for problem in problems] == [
        ("limit", "box#1")
    ]
    assert (read_orders_file(plain_campaign), read_orders_file(plain_campaign, "bob")) == (None, VOYAGE)


@pytest.mark.slow
def test_mail_addresses_are_never_committed(plain_campaign):
    run_git(plain_campaign, "init", "-q")
    import_messages(
        plain_campaign,
        build_message("ann", f"{MARCH}\nAnn <ann@example.org>"),
        options=["--replies", plain_campaign / "out"],
    )
    commit_all(plain_campaign)
    assert list((plain_campaign / "out").glob("*.eml"))
    assert (
        b"ann@example.org" not in run_git(plain_campaign, "show", "--format=")
        and read_orders_file(plain_campaign) == MARCH
    )
    assert run_fasti("mail", "write", plain_campaign, "--out", get_turn_directory(plain_campaign)).code == 1


def test_mail_config_errors_have_line_numbers(plain_campaign):
    write_file(plain_campaign / "private/mail.yaml", "players:\n  anne: ann@example.org\n  bob: bob at home\n")
    assert re.findall(r"mail.yaml:(\d).*\[(.*)\]", import_messages(plain_campaign).output) == [
        ("2", "unknown-name"),
        ("3", "schema"),
    ]


def test_import_seals_plaintext_orders_before_writing(sealed_campaign):
    result = import_messages(
        sealed_campaign,
        build_message("bob", "Sail 6 from Apulia to Epirus"),
        build_message("ann", "Move 4 from Baetica to Epirus"),
    )
    assert b"epirus" not in read_all_bytes(sealed_campaign) and "epirus" not in result.output.lower()
    assert "Sail 6 from Apulia to Epirus." in load_replies(sealed_campaign)[1].get_content()
    assert (
        "outside the campaign"
        in import_messages(sealed_campaign, options=["--replies", sealed_campaign / "out"]).output
    )
    run_checked("lock", sealed_campaign)
    campaign = open_sound(sealed_campaign)
    assert (
        read_orders_file(sealed_campaign, "bob"),
        summarize_trust(campaign, campaign.replay.turns[0]).stirred_by,
    ) == (VOYAGE, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: f"Hi,\n\n{text}\n-- \nAnn",
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " "),
        lambda text: re.sub("(?m)^", "> ", text),
        lambda text: re.sub(r"(\w{30})", "\\1\n  ", text).replace("-----", "——-"),
    ],
)
def test_armored_seal_survives_mail_reformatting(sealed_campaign, mangle):
    armored_seal = create_armored_seal(sealed_campaign, "ann", MARCH)
    assert import_messages(sealed_campaign, build_message("ann", mangle(armored_seal))).code == 0
    assert (get_turn_directory(sealed_campaign) / "orders/ann.age").read_text() == armored_seal
    assert "Morena" not in load_replies(sealed_campaign)[0].get_content()


def test_quoted_seal_does_not_replace_newer_seal(sealed_campaign):
    old_seal, new_seal = (
        create_armored_seal(sealed_campaign, "ann", ""),
        create_armored_seal(sealed_campaign, "ann", MARCH),
    )
    quotation = re.sub("(?m)^", "> ", old_seal)
    message = build_message("ann", quotation)
    message.add_attachment(new_seal.encode(), "application", "octet-stream", filename="ann.age")
    import_messages(sealed_campaign, message, build_message("ann", f"Did you get it?\n{quotation}", minutes=5))
    assert (get_turn_directory(sealed_campaign) / "orders/ann.age").read_text() == new_seal


def test_import_rejects_void_seal(sealed_campaign):
    ann_seal = create_armored_seal(sealed_campaign, "ann", MARCH)
    result = import_messages(sealed_campaign, build_message("bob", ann_seal), build_message("ann", ann_seal[:600]))
    assert result.code == 1 and "another player" in result.output and "cut short" in result.output
    assert not list(sealed_campaign.rglob("*.age"))


def test_import_reseals_plaintext_orders_after_rekey(sealed_campaign):
    import_messages(sealed_campaign, build_message("ann", MARCH_TEXT))
    run_checked("rekey", sealed_campaign, "--why", "Lost")
    import_messages(sealed_campaign)
    run_checked("lock", sealed_campaign)
    assert read_orders_file(sealed_campaign) == MARCH


@pytest.fixture
def election_campaign(tmp_path):
    """A campaign in which Ann and Bob have presented plans, and every player's ballot is pending."""
    campaign_directory = create_campaign(tmp_path / "club", start={"season": "winter"})
    run_checked("lock", campaign_directory)
    run_checked("next", campaign_directory)
    plan_text = "Ann as consul of Asia\nBob as praetor of Syria\nCyd Ælia as praetor of Africa"
    result = import_messages(
        campaign_directory,
        build_message("ann", plan_text),
        build_message("bob", plan_text.replace("Asia", "Italy")),
        build_message("cyd", "No plan"),
    )
    assert sorted(load_replay(campaign_directory).waiting) == ["vote/ann", "vote/bob", "vote/cyd"], result.output
    return campaign_directory


@pytest.mark.slow
def test_ballots_are_withheld_until_all_arrive(election_campaign):
    before, original_turn_file = (
        read_all_bytes(election_campaign / "turns"),
        (get_turn_directory(election_campaign) / "turn.yaml").read_bytes(),
    )
    result = import_messages(
        election_campaign, build_message("ann", "Vote for Bob"), build_message("bob", "Cast 1 for Ann\nAnn")
    )
    import_messages(election_campaign, build_message("ann", "Sorry!\nVote for Ann.", minutes=1))
    updated_turn_file = (get_turn_directory(election_campaign) / "turn.yaml").read_bytes()
    assert load_yaml(get_turn_directory(election_campaign) / "turn.yaml")["received"] == ["vote/ann", "vote/bob"]
    assert (
        read_all_bytes(election_campaign / "turns").replace(updated_turn_file.lower(), original_turn_file.lower())
        == before
    )
    assert "for Bob" not in result.output
    import_messages(election_campaign, build_message("cyd", "decisions:\n  vote/cyd: abstain"))
    results = load_yaml(get_turn_directory(election_campaign) / "results.yaml")
    assert [results["decisions"][f"vote/{player}"] for player in ("ann", "bob", "cyd")] == [
        "ann",
        {"ann": 1},
        "abstain",
    ]
    assert results["sources"]["vote/ann"] == "mail"


def test_withheld_ballot_is_not_replaced_by_default(election_campaign):
    import_messages(election_campaign, build_message("ann", "Vote for Bob"))
    run_checked("next", election_campaign, "--defaults")
    assert load_yaml(get_turn_directory(election_campaign) / "results.yaml")["decisions"]["vote/ann"] == "bob"


@pytest.mark.slow
def test_import_rejects_orders_after_lock(election_campaign):
    result = import_messages(election_campaign, build_message("ann", MARCH_TEXT))
    assert result.code == 1 and "already locked" in result.output and read_orders_file(election_campaign) is None
