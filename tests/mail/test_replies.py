"""Replies to players, and their follow-up messages about orders that were not recorded."""

import time
from email.utils import formatdate

import pytest

from journal import api
from journal.mail.parser import player_parser
from tests.mail.builders import (
    CAMPAIGN,
    MARCH,
    VOYAGE,
    build_message,
    create_campaign,
    get_turn_directory,
    import_messages,
    load_yaml,
    read_all_bytes,
    run_checked,
)
from tests.mail.scoring import CORPUS_PATHS, is_unambiguous, score_file
from tests.mail.test_import import MARCH_TEXT, OTHER_MARCH_TEXT, read_orders_file
from tests.support import run_fasti, write_campaign, write_file

SELF_CORRECTED_TEXT = "Move 8 from Baetica to Morena\n\nActually no, make it 4."
GARRISON_MOVE = {"from": "baetica", "to": "gades", "strength": 1}


def import_text(campaign_directory, text, player="ann", **options):
    (report,) = api.read_mail(campaign_directory, text=text, player=player, **options).letters
    return report


@pytest.mark.slow
@pytest.mark.parametrize("corpus_path", CORPUS_PATHS, ids=lambda path: path.stem)
def test_corpus_has_no_wrong_parses_and_meets_recall_threshold(corpus_path):
    results = list(score_file(corpus_path))
    assert [case["text"] for case, verdict, _ in results if verdict == "WRONG"] == []
    unambiguous_verdicts = [verdict for case, verdict, _ in results if is_unambiguous(case)]
    assert unambiguous_verdicts.count("right") >= 0.7 * len(unambiguous_verdicts)


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["Yes", "Hi Tom,\n\nyes please!\n\nAnn", "That's right, thanks. See you Tuesday."])
def test_proposed_reading_is_recorded_after_yes(plain_campaign, answer):
    report = import_text(plain_campaign, SELF_CORRECTED_TEXT)
    assert (
        read_orders_file(plain_campaign) is None
        and "Is this what you meant?\n\n  March 4 from Baetica to Morena." in report.reply.text
    )
    assert import_text(plain_campaign, f"{answer}\n\n{report.reply.text}").entered == [
        "March 4 from Baetica to Morena."
    ]
    assert (read_orders_file(plain_campaign), api.unresolved_mail(plain_campaign)) == (MARCH, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "subject"),
    [("No", "Orders"), ("Yes, but make it 3", "Orders"), ("Yes I can do Tuesday", "Orders"), ("Yes", "Re: Pub?")],
)
def test_proposed_reading_requires_unqualified_yes(plain_campaign, answer, subject):
    import_messages(
        plain_campaign,
        build_message("ann", SELF_CORRECTED_TEXT, minutes=-2),
        build_message("ann", answer, subject=subject, minutes=-1),
    )
    assert read_orders_file(plain_campaign) is None


def test_mailbox_can_be_reread_after_confirmation(plain_campaign):
    import_messages(plain_campaign, build_message("ann", SELF_CORRECTED_TEXT, minutes=-2))
    assert import_messages(plain_campaign, build_message("ann", "Yes", minutes=-1)).code == 0
    assert (import_messages(plain_campaign).code, read_orders_file(plain_campaign)) == (0, MARCH)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "keeps_previous"), [("Add", True), ("yes", True), ("Replace them please", False)])
def test_additional_order_prompts_to_add_or_replace(plain_campaign, answer, keeps_previous):
    import_text(plain_campaign, f"{MARCH_TEXT}\nPeace with Bob")
    report = import_text(plain_campaign, "Also, 1 from Baetica into Gades")
    assert "add to your last orders, or replace them?" in report.reply.text and "gades" not in read_orders_file(
        plain_campaign
    )
    import_text(plain_campaign, answer)
    combined_orders = {
        "moves": [{"from": "baetica", "to": "morena", "strength": 4}, GARRISON_MOVE],
        "standing": {"at_peace_with": ["bob"]},
    }
    assert load_yaml(get_turn_directory(plain_campaign) / "orders/ann.yaml") == (
        combined_orders if keeps_previous else {"moves": [GARRISON_MOVE]}
    )


@pytest.mark.slow
@pytest.mark.parametrize("text", ["No changes", "My orders stand", "Confirm", "Nothing else from me"])
def test_confirmation_phrase_preserves_existing_orders(plain_campaign, text):
    import_text(plain_campaign, MARCH_TEXT)
    assert import_text(plain_campaign, text).reply and read_orders_file(plain_campaign) == MARCH


@pytest.mark.slow
def test_sealed_orders_are_extended_without_plaintext_on_disk(sealed_campaign):
    for text in (MARCH_TEXT, f"Also {OTHER_MARCH_TEXT}", "add"):
        last_report = import_text(sealed_campaign, text)
    assert len(last_report.entered) == 2 and b"gades" not in read_all_bytes(sealed_campaign)


@pytest.mark.slow
def test_proclamation_ends_at_line_break_and_preserves_orders(plain_campaign):
    import_text(plain_campaign, f"Proclamation: Morena is mine: tremble, Bob!\n{MARCH_TEXT}")
    assert (
        load_yaml(get_turn_directory(plain_campaign) / "orders/ann.yaml")["proclamation"]
        == "Morena is mine: tremble, Bob!"
    )
    assert import_text(plain_campaign, 'I proclaim "Peace\nin our time"').outcome == "asked"
    assert import_text(plain_campaign, "yes").entered == [
        "March 4 from Baetica to Morena.",
        "Proclaim: “Peace in our time”",
    ]


def test_reply_lists_ignored_text(plain_campaign):
    reply = import_text(plain_campaign, f"Lovely map.\n{MARCH_TEXT}\n\n> {OTHER_MARCH_TEXT}").reply.text
    assert (
        "chat, and passed over:\n\n  Lovely map." in reply
        and f"quoted, and passed over:\n\n  > {OTHER_MARCH_TEXT}" in reply
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expects_reply"),
    [("No moves from me", True), ("Unleash the dogs", True), ("Thanks, see you on Tuesday", False)],
)
def test_only_chat_gets_no_reply(plain_campaign, text, expects_reply):
    assert bool(import_text(plain_campaign, text).reply) == expects_reply


@pytest.mark.slow
@pytest.mark.parametrize(
    "line_format",
    ["[05/01/2026, 19:02:11] {}: {}", "05/01/2026, 19:02 - {}: {}", "{} — Today at 7:02 PM\n{}", "<{}> {}", "{}: {}"],
)
def test_chat_transcript_is_split_by_speaker(plain_campaign, line_format):
    transcript = [("Ann Hall", "4 baetica -> morena"), ("Bob", "ship 6 from apulia to epirus"), ("Cyd", "lol")]
    assert api.read_mail(plain_campaign, text="\n".join(line_format.format(*entry) for entry in transcript)).ok
    assert [read_orders_file(plain_campaign, player) for player in ("ann", "bob", "cyd")] == [MARCH, VOYAGE, None]


def test_chat_orders_from_unknown_speaker_are_reported(plain_campaign):
    transcript = f"[19:02] Ann: {MARCH_TEXT}\n[19:03] Tom: thanks\n[19:04] Robert: Sail 6 from Apulia to Epirus"
    player_report, unknown_report = api.read_mail(plain_campaign, text=transcript).letters
    assert player_report.outcome == "filed" and unknown_report.problems[0].message.startswith(
        "Robert seems to give orders"
    )


@pytest.mark.parametrize("text", ['\nMy proclamation is "Tremble, Bob!"', " Proclamation: Tremble, Bob!"])
def test_proclamation_is_parsed_after_order(plain_campaign, text):
    assert import_text(plain_campaign, f"{MARCH_TEXT}.{text}").entered[1] == "Proclaim: “Tremble, Bob!”"


def test_chat_lines_of_other_speakers_are_ignored(plain_campaign):
    import_text(plain_campaign, f"[19:02] Bob: {OTHER_MARCH_TEXT}\n[19:03] Ann: {MARCH_TEXT}")
    assert read_orders_file(plain_campaign) == MARCH


def test_unverified_message_requires_reply_to_confirmation_request(plain_campaign):
    def import_with_proof(message):
        path = write_file(plain_campaign.parent / "one.eml", bytes(message))
        return api.read_mail(
            plain_campaign, [path], proof=lambda incoming, _: None if incoming.references else "No proof."
        ).letters[0]

    request_id = import_with_proof(build_message("ann", MARCH_TEXT, minutes=-3)).reply.message.reply_token.join(
        ("<", "@example.org>")
    )
    for minutes, in_reply_to, expected in ((-2, "<other@example.org>", None), (-1, request_id, MARCH)):
        message = build_message("ann", "Yes", minutes=minutes)
        message["In-Reply-To"] = in_reply_to
        import_with_proof(message)
        assert read_orders_file(plain_campaign) == expected


def test_correction_overrides_future_dated_message(plain_campaign):
    future_message, correction = (
        build_message("ann", OTHER_MARCH_TEXT, minutes=60 * 24 * 400),
        build_message("ann", MARCH_TEXT),
    )
    for message, age_seconds in ((future_message, 120), (correction, 60)):
        message["Received"] = f"from a by b; {formatdate(time.time() - age_seconds)}"
        import_messages(plain_campaign, message)
    assert read_orders_file(plain_campaign) == MARCH


def test_correction_overrides_future_dated_message_without_received_header(plain_campaign):
    import_messages(plain_campaign, build_message("ann", OTHER_MARCH_TEXT, minutes=60 * 24 * 400))
    import_messages(plain_campaign, build_message("ann", MARCH_TEXT))
    assert read_orders_file(plain_campaign) == MARCH


def test_unknown_destination_reply_lists_legal_destinations(plain_campaign):
    report = import_text(plain_campaign, "Send the lads from Morena to Atlantis")
    assert report.reading is None and "From Morena you can go to Celtiberia, Contestania, " in report.reply.text


def test_move_without_verb_is_parsed_as_march(plain_campaign):
    assert import_text(plain_campaign, "Another 4 to Contestania, from Baetica").entered == [
        "March 4 from Baetica to Contestania."
    ]
    assert import_text(plain_campaign, "1 from Baetica to Lusitania").entered == ["March 1 from Baetica to Lusitania."]


def test_lock_lists_players_with_unresolved_mail(plain_campaign):
    import_text(plain_campaign, "Move 6 from Apulia to Atlantis", "bob")
    assert api.list_unresolved_player_names(plain_campaign) == ["Bob"]
    output = run_checked("lock", plain_campaign).output
    assert output.index("Mail from Bob is unresolved") < output.index("is locked")
    assert "No orders came from Ann and Cyd Ælia." in output


def write_two_battle_campaign(campaign_directory, has_results):
    troops = {"ann": {"morena": 4, "celtiberia": 4}, "bob": {"baetica": 4}, "cyd": {"tarraconensis": 4}}
    players = {player: entry | {"troops": troops[player]} for player, entry in CAMPAIGN["players"].items()}
    routes = {"bob": ("baetica", "morena"), "cyd": ("tarraconensis", "celtiberia")}
    orders = {side: {"moves": [{"from": start, "to": end, "strength": 4}]} for side, (start, end) in routes.items()}
    battles = [
        {"at": place, "winner": {"side": side, "lost": 3}, "loser": {"side": "ann", "lost": 4}}
        for side, (_, place) in routes.items()
    ]
    turns = [{"orders": orders, "battles": battles if has_results else []}]
    return write_campaign(campaign_directory, CAMPAIGN | {"players": players, "start": {"year": 1}}, turns)


@pytest.mark.parametrize("text", ["Retreat to Gades", "Hello, what now?"])
def test_reply_mentions_pending_battle(tmp_path, text):
    campaign_directory = create_campaign(
        tmp_path / "club", load_yaml(write_two_battle_campaign(tmp_path / "club", False) / "turns/campaign.yaml")
    )
    assert "waiting for the result of your battle" in import_text(campaign_directory, text, "bob").reply.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first_text", "combined_template"),
    [
        ("decisions:\n  retreat/morena/ann: baetica", "{}\n  retreat/celtiberia/ann: contestania"),
        ("Retreat to Baetica", "{}\nThe lads in Celtiberia fall back on Contestania"),
        ("Morena falls back on Baetica", "{}, and Celtiberia on Contestania"),
    ],
)
def test_repeated_answer_is_idempotent(tmp_path, first_text, combined_template):
    campaign_directory = create_campaign(
        tmp_path / "club", load_yaml(write_two_battle_campaign(tmp_path / "club", True) / "turns/campaign.yaml")
    )
    assert import_text(campaign_directory, first_text).outcome == "filed"
    assert api.read_mail(campaign_directory, text=f"{first_text}\n\nAnn", player="ann").ok
    assert import_text(campaign_directory, combined_template.format(first_text)).problems == []
    decisions = load_yaml(get_turn_directory(campaign_directory) / "results.yaml")["decisions"]
    assert decisions == {"retreat/morena/ann": "baetica", "retreat/celtiberia/ann": "contestania"}


def test_player_name_may_contain_period(tmp_path):
    players = CAMPAIGN["players"] | {"bob": CAMPAIGN["players"]["bob"] | {"name": "St. Albans"}}
    campaign_directory = create_campaign(tmp_path / "club", players=players)
    assert import_text(campaign_directory, "Hello. Keep the peace with St. Albans. Bye.").entered == [
        "From now on: keep the peace with St. Albans."
    ]


def test_free_text_orders_are_stored_verbatim_and_extended(tmp_path):
    campaign_directory = tmp_path / "club"
    assert run_fasti("init", campaign_directory, "--preset", "free", "--players", "ann,bob").code == 0
    write_file(campaign_directory / "private/mail.yaml", {"players": {"ann": "ann@example.org"}})
    for text in ("Dig in at Ashmere.\nIf Bob comes, run.", "Thanks!", "Also send spies north.", "add"):
        import_text(campaign_directory, text)
    assert load_yaml(get_turn_directory(campaign_directory) / "orders/ann.yaml") == {
        "text": "Dig in at Ashmere.\nIf Bob comes, run.\n\nAlso send spies north."
    }


def test_unknown_sender_mail_builds_only_one_parser(plain_campaign, monkeypatch):
    parser_players, original_init = [], player_parser.PlayerParser.__init__
    monkeypatch.setattr(
        player_parser.PlayerParser,
        "__init__",
        lambda *arguments: (parser_players.append(arguments[2]), original_init(*arguments))[1],
    )
    result = import_messages(
        plain_campaign,
        *(build_message(f"shop{index}", "Flights to Rome from 49 pounds. Buy 2 now.") for index in range(5)),
        options=["--json"],
    )
    assert (result.code, result.json["not_from_players"], parser_players) == (0, 5, ["ann"])


def test_advance_decision_is_echoed_with_form_label(tmp_path):
    assert run_fasti("init", tmp_path, "--rules", "dba-cities", "--players", "ann,bob,cyd").code == 0
    report = import_text(tmp_path, "Start at Rome\nStand a siege at Pisae")
    assert report.entered == ["Start at Rome.", "Stand a siege at Pisae."]
