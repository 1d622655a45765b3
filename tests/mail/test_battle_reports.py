"""Battle results reported by mail. The players' reports are model-written."""

import io
import random
import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

import pytest
from PIL import Image

from engine.kernel.bot_runner import run_bots
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.replay import resume_replay
from engine.rulesets import list_rule_set_ids
from engine.rulesets import load_rule_set as load_rules
from journal.mail.battles.battle_context import iter_battle_contexts
from journal.mail.battles.line_format import format_result_line, parse_result_line
from journal.mail.battles.splitter import split_by_battle
from journal.mail.battles.text_parser import BattleTextParser
from journal.mail.incoming.extractor import SourceLine
from journal.mail.mime.message import parse_message
from journal.operations import mail_import
from journal.operations.mail_export import waiting_mail
from tests.mail.builders import (
    CAMPAIGN,
    build_message,
    create_campaign,
    get_turn_directory,
    import_messages,
    load_message,
    load_replay,
    load_yaml,
    read_all_bytes,
    run_checked,
)
from tests.support import play_campaign, run_fasti

PLAYERS_AT_WAR = {
    "ann": {"province": "africa", "troops": {"zeugitana": 12}},
    "bob": {"province": "farther-spain", "troops": {"morena": 6, "baetica": 6}},
    "cyd": {"province": "nearer-spain", "troops": {"celtiberia": 6, "tarraconensis": 6}},
}
BATTLE_TURN = {
    "orders": {
        "ann": {"moves": [{"from": "zeugitana", "invade": "numidians", "strength": 6}]},
        "bob": {"moves": [{"from": "morena", "to": "celtiberia", "strength": 6}]},
    },
    "dice": {"natives/numidians-border/ann": 3},
}
RESULT_LINE = "Result at Celtiberia: Bob beat Cyd. Bob: lost 2. Cyd: lost 6, general lost."
CELTIBERIA_BATTLE_KEY = "battle/celtiberia/bob/cyd"


@pytest.fixture(scope="module")
def battle_contexts():
    return list(iter_battle_contexts(play_campaign(CAMPAIGN | {"players": PLAYERS_AT_WAR}, [BATTLE_TURN])))


@pytest.fixture
def battle_campaign(tmp_path):
    return create_campaign(tmp_path / "club", turns=[BATTLE_TURN], players=PLAYERS_AT_WAR)


def parse_battle_report(battle_contexts, sender, text):
    """Return the result in `text` as `winner 2 loser 6gc`, or None if it has no result.

    The suffixes are g (general lost), c (camp lost) and x (conceded).
    """
    lines = [SourceLine("mail", line_number, line_text) for line_number, line_text in enumerate(text.split("\n"), 1)]
    reports = [
        section for section in split_by_battle(battle_contexts, {}, sender, "", lines).sections if section.has_report
    ]
    if not reports:
        return None
    (report,) = reports
    result = report.form_result or report.parser.build_result()
    report.context.validate_result(result)
    flag_letters = {"general_lost": "g", "camp_lost": "c", "conceded": "x"}
    sides = (result["winner"], result["loser"])
    return " ".join(
        f"{side['side']} {side['lost']}" + "".join(letter for key, letter in flag_letters.items() if side.get(key))
        for side in sides
    )


def load_recorded_battles(campaign_directory):
    return load_yaml(get_turn_directory(campaign_directory) / "results.yaml").get("battles") or []


def read_last_reply(campaign_directory):
    newest_path = max((campaign_directory.parent / "replies").glob("*.eml"), key=lambda path: path.stat().st_mtime_ns)
    return load_message(newest_path).get_content()


@pytest.mark.parametrize("label", ["Winner: Bob", "Winner - Bob", "Winner = Bob", '"winner": {"side": "bob"}'])
def test_named_winner_is_read_and_not_overridden_by_bare_victory(battle_contexts, label):
    losses = "I lost 6. Bob lost 2."
    assert parse_battle_report(battle_contexts, "cyd", f"Celtiberia\n{label}\n{losses}") == "bob 2 cyd 6"
    with pytest.raises(IllegalAnswerError, match="who won"):
        parse_battle_report(battle_contexts, "cyd", f"Celtiberia\nResult: victory\n{label}\n{losses}")


@pytest.mark.parametrize(
    ("sender", "text", "expected"),
    [
        ("ann", "Beat the Numidians 6-2, got their camp", "ann 2 numidians 6c"),
        ("ann", "Lost to the Numidians 6-3, my general was killed.", "numidians 3 ann 6g"),
        ("ann", "We thrashed the Numidans! Killed seven elements for the loss of one.", "ann 1 numidians 7"),
        ("ann", "Won. Lost 2, they lost 6 including their general.", "ann 2 numidians 6g"),
        ("bob", RESULT_LINE, "bob 2 cyd 6g"),
        ("bob", "Result at Celtiberia: Bob beat Cyd. Bob: lost 2. Cyd: lost\n6, general lost.", "bob 2 cyd 6g"),
        ("bob", "I won 6-2", "bob 2 cyd 6"),
        ("bob", "Celtiberia: Bob 6, Cyd 2", "bob 2 cyd 6"),
        ("bob", "Cyd conceded after losing 3. I lost 1.", "bob 1 cyd 3x"),
        ("bob", "6G-1 to me", "bob 1 cyd 6g"),
        ("cyd", "Bob beat me 6-2 and sacked my camp", "bob 2 cyd 6c"),
        ("cyd", "Lost 2-6, I'm afraid", "bob 2 cyd 6"),
        ("cyd", "Got hammered by Bob last night, six to nil. My general died too.", "bob 0 cyd 6g"),
        ("cyd", "A win for Bob. He lost two elements and I lost six.", "bob 2 cyd 6"),
        ("ann", "Rome won 6:1.", "ann 1 numidians 6"),
        ("ann", "The Numidians destroyed six of my elements and I only got two of theirs.", "numidians 2 ann 6"),
        ("ann", "Winner: Ann\nAnn lost: 2\nNumidians lost: 6\nCamp taken", "ann 2 numidians 6c"),
        ("cyd", "Went down 6-1 to Bob. His general fell back to the hill.", "bob 1 cyd 6"),
        ("cyd", "Bob 6 Cyd 2, and he got my camp", "bob 2 cyd 6c"),
        ("ann", "I won the battle. Losses: me 2, Numidians 6.", "ann 2 numidians 6"),
        ("bob", "Fought Cyd tonight and won 6-1, killing his general.", "bob 1 cyd 6g"),
        ("bob", "Can you bring 2-3 hills", None),
        ("bob", "If I beat Cyd 6-2, what do I get?", None),
        ("bob", "We play on Thursday at 7-8pm. I will win 6-0.", None),
        ("bob", "We haven't fought yet", None),
    ],
)
def test_result_is_parsed_from_form_line_or_free_text(battle_contexts, sender, text, expected):
    assert parse_battle_report(battle_contexts, sender, text) == expected


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("I won", "how many elements"),
        ("It finished 6-2", "who won"),
        ("I won 6-2. No wait, I won 6-3.", "more than one score"),
        ("I won 6-2, general killed", "whose general"),
        ("I won 3-2", "3 short"),
    ],
)
def test_ambiguous_or_impossible_result_is_rejected(battle_contexts, text, expected_message):
    with pytest.raises(IllegalAnswerError, match=expected_message):
        parse_battle_report(battle_contexts, "bob", text)


def iter_simulated_battles(campaign, custom_map=None):
    """Yield the context of each battle in a bot-played run of `campaign`."""
    replay = play_campaign(campaign | {"years": 3}, custom_map=custom_map)
    for script, next_replay in run_bots(replay, random.Random(1).randrange):
        pending_turn = replace(script, results=script.results | {"battles": []}).to_turn_record()
        turns = [*next_replay.record.turns[: script.number - 1], pending_turn]
        yield from iter_battle_contexts(resume_replay(replay, replace(replay.record, turns=turns)))
        replay = next_replay


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "expected_lines"),
    [
        ("banners", {"I won 4-2": "A beat B.", "A massacre! I beat B.": "A beat B. Also: result massacre."}),
        ("free", {"It was a draw": "A drew with B. Also: result draw.", "Lost to B": "B beat A."}),
        ("attacks", {"It was a tie": "A drew with B. Also: result draw."}),
        ("challenges", {"We tied on 10 points each": "A drew with B. A: points 10. B: points 10."}),
        ("challenges", {"I scored 7, he scored 17": "B beat A. B: points 17. A: points 7."}),
        ("challenges", {"I got 8 VP to his 12": "B beat A. B: points 12. A: points 8."}),
        ("classic", {"Won 4-2 and killed his general": "A beat B. A: lost 2, killed general. B: lost 4."}),
    ],
)
def test_free_text_result_fills_preset_fields(tmp_path, preset, expected_lines):
    run_checked("init", tmp_path, "--players", "ann,bob,cyd,dan", "--preset", preset)
    custom_map = tmp_path / "turns/map.yaml"
    battle_context = next(
        iter_simulated_battles(
            load_yaml(tmp_path / "turns/campaign.yaml"), load_yaml(custom_map) if custom_map.exists() else None
        )
    )
    sender, opponent = battle_context.players_by_side
    for text, line in expected_lines.items():
        (parser := BattleTextParser(battle_context, sender)).parse_sentence(text.replace(" B", f" {opponent}"))
        expected = re.sub(r"\b[AB]\b", lambda match: (sender if match[0] == "A" else opponent).title(), line)
        assert (
            format_result_line(battle_context, parser.build_result())
            == f"Result at {battle_context.place_name}: {expected}"
        )


@pytest.mark.parametrize("rules", list_rule_set_ids())
def test_result_line_round_trips_in_every_rule_set(rules):
    seats, opening = load_rules(rules).seats, load_rules(rules).opening
    players = ["ann", "bob", "cyd", "dan", "eve"][: 4 if 4 in seats else seats[0]]
    battles = list(islice(iter_simulated_battles({"title": "Bots", "rules": rules} | opening(players)), 4))
    randrange = random.Random(1).randrange
    assert battles
    for battle_context in battles * 5:
        result = battle_context.battle.roll_answer(randrange)
        parsed_result, _ = parse_result_line(battle_context, format_result_line(battle_context, result))
        assert battle_context.validate_result(parsed_result) == battle_context.validate_result(result)


def test_result_is_recorded_when_opponent_confirms(battle_campaign):
    assert import_messages(battle_campaign, build_message("bob", RESULT_LINE)).code == 0
    assert not load_recorded_battles(battle_campaign)
    assert "It counts when Cyd or the umpire agrees." in read_last_reply(battle_campaign)
    (confirmation_request,) = [outgoing for outgoing in waiting_mail(battle_campaign) if outgoing.player == "cyd"]
    assert RESULT_LINE in confirmation_request.text
    quotation = "".join(f"> {line}\n" for line in confirmation_request.text.splitlines())
    assert (
        import_messages(
            battle_campaign,
            build_message("cyd", f"Yes, sadly.\n\n{quotation}", subject=f"Re: {confirmation_request.subject}"),
        ).code
        == 0
    )
    winner, loser = {"side": "bob", "lost": 2}, {"side": "cyd", "lost": 6, "general_lost": True}
    assert load_recorded_battles(battle_campaign) == [{"at": "celtiberia", "winner": winner, "loser": loser}]
    assert CELTIBERIA_BATTLE_KEY not in load_replay(battle_campaign).waiting
    assert confirmation_request.key not in [outgoing.key for outgoing in waiting_mail(battle_campaign)]


def test_equivalent_reports_confirm_each_other(battle_campaign):
    import_messages(
        battle_campaign,
        build_message("bob", "Beat Cyd 6-2"),
        build_message("cyd", "Bob won. I lost six and killed two."),
    )
    assert CELTIBERIA_BATTLE_KEY not in load_replay(battle_campaign).waiting


def test_self_confirmation_and_third_party_reports_are_rejected(battle_campaign):
    result = import_messages(
        battle_campaign,
        build_message("bob", RESULT_LINE),
        build_message("bob", "Agreed", minutes=1),
        build_message("ann", RESULT_LINE),
    )
    assert "is not yours" in result.output
    assert not load_recorded_battles(battle_campaign)


def test_disputed_result_is_resolved_by_umpire(battle_campaign):
    result = import_messages(
        battle_campaign, build_message("bob", RESULT_LINE), build_message("cyd", "No, Bob won 6-4", minutes=1)
    )
    assert "is disputed" in result.output
    assert not load_recorded_battles(battle_campaign)
    assert [outgoing.to for outgoing in waiting_mail(battle_campaign) if "differ" in outgoing.subject] == [
        "umpire@example.org"
    ]
    assert [claim["state"] for claim in run_checked("mail", "results", battle_campaign, "--json").json] == ["disputed"]
    assert "Say which" in run_fasti("mail", "agree", battle_campaign).output
    run_checked("mail", "agree", battle_campaign, "--player", "cyd")
    assert load_recorded_battles(battle_campaign)[0]["winner"] == {"side": "bob", "lost": 4}


@pytest.mark.parametrize(("text", "expected_losses"), [("I agree with Bob", 2), ("Celtiberia: Bob beat Cyd 6-3", 3)])
def test_umpire_resolves_dispute_by_mail(battle_campaign, text, expected_losses):
    import_messages(battle_campaign, build_message("bob", RESULT_LINE), build_message("cyd", "Bob won 6-4"))
    import_messages(battle_campaign, build_message("umpire", text, minutes=1))
    assert load_recorded_battles(battle_campaign)[0]["winner"]["lost"] == expected_losses


def test_umpire_report_requires_sender_proof(battle_campaign):
    message = parse_message(bytes(build_message("umpire", RESULT_LINE)), "mail", datetime.now(UTC))
    mail_import.read_mail(battle_campaign, letters=[message], proof=lambda letter, player: None)
    assert not load_recorded_battles(battle_campaign)


def test_confirmation_of_changed_report_is_requested_again(battle_campaign):
    import_messages(
        battle_campaign, build_message("bob", "I won 6-2"), build_message("bob", "Sorry, I won 6-0", minutes=1)
    )
    assert (
        "has changed the report" in import_messages(battle_campaign, build_message("cyd", "Agreed", minutes=2)).output
    )
    assert not load_recorded_battles(battle_campaign)
    import_messages(battle_campaign, build_message("cyd", "Agreed", minutes=3))
    assert load_recorded_battles(battle_campaign)[0]["winner"]["lost"] == 0


def test_recorded_result_cannot_be_changed_by_player(battle_campaign):
    import_messages(battle_campaign, build_message("bob", RESULT_LINE), build_message("cyd", "Agreed", minutes=1))
    assert (
        "only the umpire can change it"
        in import_messages(battle_campaign, build_message("bob", "I beat Cyd 6-0", minutes=2)).output
    )
    assert load_recorded_battles(battle_campaign)[0]["winner"]["lost"] == 2


def create_photograph():
    exif = Image.Exif()
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0)}
    exif[0x010E] = "Acacia Avenue"
    Image.new("RGB", (4000, 3000), "olive").save(buffer := io.BytesIO(), "JPEG", exif=exif)
    return buffer.getvalue()


def test_story_and_photographs_are_saved_without_private_data(battle_campaign):
    story = "My cavalry came round the wood on the fourth bound, and his line folded up from the left."
    text = f"Hi,\n\n{RESULT_LINE}\n\n{story} Ask bob@example.org for more pictures.\nNext turn I march on Rome.\n\nBob"
    (message := build_message("bob", text)).add_attachment(
        create_photograph(), "image", "jpeg", filename="../IMG_1.JPG"
    )
    import_messages(battle_campaign, message, build_message("cyd", "Agreed", minutes=1))
    story_text = (get_turn_directory(battle_campaign) / load_recorded_battles(battle_campaign)[0]["report"]).read_text()
    assert story in story_text
    (image_path,) = get_turn_directory(battle_campaign).glob("*.jpg")
    assert f"]({image_path.name})" in story_text
    with Image.open(image_path) as resized_image:
        assert max(resized_image.size) < 4000
        assert not resized_image.getexif()
    stored_content = read_all_bytes(battle_campaign / "turns")
    assert not [secret for secret in (b"acacia", b"march on rome", b"bob@") if secret in stored_content]
    run_checked("check", battle_campaign)


@pytest.mark.slow
def test_photographs_are_accepted_after_result_is_recorded(battle_campaign):
    import_messages(battle_campaign, build_message("bob", RESULT_LINE), build_message("cyd", "Agreed", minutes=1))
    (message := build_message("cyd", "", minutes=2)).add_attachment(
        create_photograph(), "image", "jpeg", filename="table.jpg"
    )
    message.add_attachment(b"not a picture" * 2000, "image", "jpeg", filename="broken.jpg")
    assert "broken.jpg was left out" in import_messages(battle_campaign, message).output
    assert ".jpg)" in (get_turn_directory(battle_campaign) / "battle-celtiberia-bob-cyd.md").read_text()
    assert len(list(get_turn_directory(battle_campaign).glob("*.jpg"))) == 1
    assert "warning" not in run_checked("build", battle_campaign).output
    assert "The battle, photograph 1" in (battle_campaign / "site/battles/1/celtiberia/bob/cyd/index.html").read_text()
