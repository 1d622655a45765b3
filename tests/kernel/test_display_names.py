"""Names are shown as they were typed, and with correct grammar."""

import pytest

from engine.kernel.forms import FileModel, parse_model
from engine.kernel.text import conjugate_verb, format_possessive, format_quantity, quote_value
from engine.kernel.typed_names import apply_typed_names
from journal import api
from journal.site.chronicle_text import render_chronicle_text
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.editor import YamlEditor
from tests.rulesets.club.builders import build_campaign
from tests.rulesets.club.test_rosters import ANN_ATTACKS, EXPERIENCE, PLAYERS
from tests.support import write_campaign


class NamedPlace(FileModel):
    name: str | None = None


class NamedPlaces(FileModel):
    places: dict[str, NamedPlace]


@pytest.mark.parametrize(("name", "expected"), [("Ann", "Ann’s"), ("Elves", "Elves’"), ("Crassus", "Crassus’s")])
def test_possessive_of_plural_has_no_second_s(name, expected):
    assert format_possessive(name) == expected


@pytest.mark.parametrize(
    ("unit", "expected"),
    [("conquests", "conquest"), ("supplies", "supply"), ("torches", "torch"), ("gold", "gold"), ("chaos", "chaos")],
)
def test_quantity_of_one_is_singular(unit, expected):
    assert (format_quantity(1, unit), format_quantity(2, unit)) == (f"1 {expected}", f"2 {unit}")


@pytest.mark.parametrize("name", ["Dwarves", "High Elves", "The Ravens", "Sons of Horus", "Romans", "Lizardmen"])
def test_verb_is_plural_after_a_plural_name(name):
    verbs = [conjugate_verb(name, verb) for verb in ("is", "has", "goes", "sallies", "marches", "razes", "passes")]
    assert verbs == ["are", "have", "go", "sally", "march", "raze", "pass"]


@pytest.mark.parametrize("name", ["Ann", "James", "Ann Jones", "Xerxes", "Carmen", "King of the Elves", "The Empress"])
def test_verb_is_singular_after_any_other_name(name):
    assert conjugate_verb(name, "is") == "is"


def test_chronicle_agrees_with_a_plural_name(tmp_path):
    players = {player: PLAYERS[player] | {"name": name} for player, name in (("ann", "Elves"), ("bob", "James"))}
    write_campaign(tmp_path, build_campaign(EXPERIENCE, players=PLAYERS | players), [ANN_ATTACKS])
    replay = api.open_sound(tmp_path).replay
    assert "Elves attack James at" in render_chronicle_text(replay, replay.turns[0]).text
    assert [replay.position.format_clause(player, "has") for player in players] == ["Elves have", "James has"]


def test_quoted_emoji_keeps_joiners_and_loses_control_characters():
    assert quote_value("🏴\u200d☠️\x1b\u202e!") == '"🏴\u200d☠️  !"'


def test_army_is_named_as_its_key_was_typed(tmp_path):
    api.found(tmp_path, api.NewCampaign(["Ann", "Bob"], preset="banners"))
    position = api.open_sound(tmp_path).replay.position
    file = YamlEditor(tmp_path, "turns/campaign.yaml")
    place = next(place for place, holder in position.holders.items() if holder == "ann")
    file.set_value(("players", "ann", "armies"), {"placeholder": {"at": place}})
    (tmp_path / file.name).write_text(file.text.replace("placeholder", "USS Enterprise Group"), encoding="utf-8")
    assert api.open_sound(tmp_path).replay.position.get_army_name("uss-enterprise-group") == "USS Enterprise Group"


def test_place_is_named_as_its_key_was_typed():
    document = parse_document(b"places:\n  McMurdo Base: {}\n  old-ford: {}\n  NY: {name: New York}\n", "map.yaml")
    map_model = parse_model(document, NamedPlaces)
    apply_typed_names(map_model, document.mark)
    assert [place.name for place in map_model.places.values()] == ["McMurdo Base", None, "New York"]
