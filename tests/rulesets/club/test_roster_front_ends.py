"""Rosters in spreadsheets, mail, the result form and the journal."""

import io
from email.message import EmailMessage

import pytest
from openpyxl import load_workbook
from PIL import Image

from journal import api
from journal.loader import open_sound
from journal.operations.publishable_files import PublishableFiles
from journal.rendering.spreadsheets import format_csv, format_xlsx
from journal.site.result_form import build_result_form
from tests.mail.builders import load_replay
from tests.rulesets.club.builders import build_campaign
from tests.rulesets.club.test_rosters import ANN_ATTACKS, EXPERIENCE, PLAYERS, build_battle_turn
from tests.site.checks import built
from tests.support import write_campaign
from tests.web.conftest import DeskClient

TABLE = [["Name", "Type", "Points"], ["=Ned()", "Rider, héavy", 1200]]
EXPECTED_UNITS = [{"name": "=Ned()", "type": "Rider, héavy", "points": "1200"}]


def create_campaign(tmp_path, *turns):
    return write_campaign(tmp_path / "club", build_campaign(EXPERIENCE, players=PLAYERS), turns)


@pytest.mark.parametrize(
    "content",
    [
        format_csv(TABLE),
        format_xlsx(TABLE),
        "My warband\n\nPts;Unit;Name;Notes\n1 200;Rider, héavy;=Ned();x\n1200;;Total;".encode("utf-16"),
        "=Ned()\tRider, héavy\t1,200 pts\r\n",
    ],
    ids=["csv", "xlsx", "titled", "pasted"],
)
def test_roster_is_read_however_it_is_saved(content):
    assert api.read_roster(content) == EXPECTED_UNITS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"PK\x03\x04x", "cannot be read"),
        ("Name,Points\nNed,1.5", "whole number"),
        (b"N\xe9d", "UTF-8"),
        ("", "no units"),
    ],
)
def test_unreadable_roster_is_refused(content, expected):
    with pytest.raises(api.Trouble, match=expected):
        api.read_roster(content)


def build_long_table(row_count):
    return [["Name", "Points"], *([f"Unit {index}", 1] for index in range(1, row_count))]


@pytest.mark.parametrize(
    "table",
    [build_long_table(501), build_long_table(502)[1:], [["Name", "Type", *[None] * 58, "Points"], ["Ned", "Rider"]]],
    ids=["rows", "no header", "columns"],
)
def test_spreadsheet_over_a_limit_is_refused(table):
    with pytest.raises(api.Trouble, match="500 rows and 60 columns"):
        api.read_roster(format_xlsx(table))


def test_spreadsheet_limit_ignores_empty_rows():
    assert len(api.read_roster(format_xlsx([*[[]] * 600, *build_long_table(500)]))) == 499


def test_spreadsheet_with_too_many_sheets_is_refused():
    workbook, output = load_workbook(io.BytesIO(format_xlsx(TABLE))), io.BytesIO()
    for _ in range(20):
        workbook.create_sheet()
    workbook.save(output)
    with pytest.raises(api.Trouble, match="20 sheets"):
        api.read_roster(output.getvalue())


def test_mailed_roster_over_a_limit_is_refused(tmp_path):
    message = EmailMessage()
    message["From"] = "ann@example.org"
    message.set_content("Attack B2.")
    message.add_attachment(format_xlsx(build_long_table(501)), "application", "octet-stream", filename="band.xlsx")
    (path := tmp_path / "ann.eml").write_bytes(message.as_bytes())
    (letter,) = api.read_mail(create_campaign(tmp_path), [path], player="ann").letters
    assert [problem.rule for problem in letter.problems] == ["limit"]


def test_download_has_no_formulas():
    assert b"'=Ned()" in format_csv(TABLE)
    assert load_workbook(io.BytesIO(format_xlsx(TABLE))).active["A2"].data_type == "s"


@pytest.mark.parametrize("file_name", ["band.csv", "band.xlsx", None])
def test_mailed_roster_becomes_an_order(tmp_path, file_name):
    campaign_directory, message = create_campaign(tmp_path), EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "Orders"
    message.set_content("Attack B2.\n" + "\nName\tType\tPoints\n=Ned()\tRider\t1200\n" * (not file_name))
    if file_name:
        content = format_csv(TABLE) if file_name.endswith("csv") else format_xlsx(TABLE)
        message.add_attachment(content, "application", "octet-stream", filename=file_name)
    (path := tmp_path / "ann.eml").write_bytes(message.as_bytes())
    (letter,) = api.read_mail(campaign_directory, [path], player="ann").letters
    orders = load_replay(campaign_directory).current.order_sheets["ann"].orders
    assert (list(letter.problems), orders.attacks, [unit.points for unit in orders.roster]) == ([], ["b2"], [1200])


def test_mailed_roster_does_not_discard_earlier_orders(tmp_path):
    campaign_directory = create_campaign(tmp_path)
    for text in ("Attack B2.", "Name,Points\nNed,5"):
        api.read_mail(campaign_directory, text=text, player="ann")
    assert load_replay(campaign_directory).current.order_sheets["ann"].orders.attacks == ["b2"]


def test_result_form_and_its_mailed_line_carry_fates(tmp_path):
    campaign_directory = create_campaign(tmp_path, ANN_ATTACKS)
    form = build_result_form(load_replay(campaign_directory), "battle/b2/ann/bob")
    assert form.labels["fate_of_old_grim"] == "Old Grim"
    line = "Result at B2: Bob beat Ann. Bob: fate of reapers 2 mauled. Ann: fate of old grim destroyed."
    for player, text in (("ann", line), ("bob", "Agreed.")):
        assert not api.read_mail(campaign_directory, text=text, player=player).letters[0].problems
    units = load_replay(campaign_directory).turns[0].after.units
    assert (units["old-grim"].status, [*units["reapers-2"].wounds]) == ("dead", ["shaken"])


def test_kill_count_is_not_read_as_part_of_a_unit_id(tmp_path):
    players = {"ann": {"roster": ["Ned", "Ned 2"]}}
    campaign = build_campaign({"play": "attack", "rosters": {"per_kill": 1}}, players=players)
    campaign["players"]["ann"]["places"] = ["a2", "mid"]
    campaign_directory = write_campaign(tmp_path / "club", campaign, [ANN_ATTACKS])
    line = "Result at B2: Bob beat Ann. Ann: kills by unit ned 2, kills by unit ned 2 3."
    for player, text in (("ann", line), ("bob", "Agreed.")):
        api.read_mail(campaign_directory, text=text, player=player)
    assert [unit.kill_count for unit in load_replay(campaign_directory).turns[0].after.units.values()] == [2, 3]


def test_entered_roster_is_a_ruling(tmp_path):
    campaign_directory = create_campaign(tmp_path)
    api.enter_roster(campaign_directory, "cyd", "Name,XP\nNed,4")
    assert "Ned" in (campaign_directory / "turns/001/pending.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_desk_takes_a_pasted_roster(tmp_path):
    campaign_directory = create_campaign(tmp_path)
    DeskClient(campaign_directory, tmp_path).submit_form("/rosters", {"player": "cyd", "text": "Ned\t4"}, "/rosters")
    assert "Ned" in (campaign_directory / "turns/001/pending.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_journal_has_unit_pages_photographs_and_downloads(tmp_path):
    campaign_directory = create_campaign(tmp_path, build_battle_turn(fates={"old-grim": "destroyed"}))
    exif, photograph = Image.Exif(), io.BytesIO()
    exif[0x010F] = "SecretCamera"
    Image.new("RGB", (8, 8)).save(photograph, "JPEG", exif=exif)
    assert (
        b"SecretCamera"
        not in api.add_unit_photograph(campaign_directory, "old-grim", photograph.getvalue()).read_bytes()
    )
    assert PublishableFiles(open_sound(campaign_directory)).is_publishable("turns/units/old-grim.jpg", is_tracked=False)
    site_directory = built(campaign_directory, tmp_path / "site")
    page = (site_directory / "units/old-grim/index.html").read_text(encoding="utf-8")
    assert "photographs/" in page and "Is dead" in page
    assert "Old Grim" in (site_directory / "honour/index.html").read_text(encoding="utf-8")
    assert [unit["name"] for unit in api.read_roster((site_directory / "players/ann/roster.xlsx").read_bytes())] == [
        "Reapers"
    ]
