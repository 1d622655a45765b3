"""The `hidden` settings in the forms for a new campaign and for house rules."""

import pytest

from journal import api
from tests.web.test_house_rules import create_campaign, get_page_fields, save_rules

pytestmark = pytest.mark.slow

PRESET_URL = "/new?rules=club&preset=double-blind"


def test_new_campaign_has_commanders_for_its_own_players(desk):
    fields = get_page_fields(desk, PRESET_URL) | {"players": "Kim\nLee\nMax\nNed", "field:hidden.couriers.speed": "5"}
    desk.submit_form(PRESET_URL, fields, PRESET_URL)
    hidden = api.get_current_house_rules(desk.campaign_directory).hidden
    assert (hidden.commander, hidden.couriers.speed) == ({"lee": "kim", "ned": "max"}, 5)


@pytest.mark.parametrize("locked_turn_count", [0, 1])
def test_form_edits_values_by_troops(desk, locked_turn_count):
    create_campaign(desk, "double-blind", locked_turn_count)
    changes = {
        "field:hidden.sight:0": [""],
        "field:hidden.sight:1": ["3"],
        "field:hidden.sightings:0": ["any", "Horse"],
        "field:hidden.sightings:1": ["rough", "exact"],
        "field:hidden.terrain:0": ["forest", "forest"],
        "field:hidden.terrain:1": ["any", "horse"],
        "field:hidden.terrain:2": ["2", "3"],
        "field:hidden.journal_delay": "end",
    }
    hidden = save_rules(desk, changes).hidden
    assert (hidden.sight, hidden.sightings) == ({"any": 3}, {"any": "rough", "horse": "exact"})
    assert (hidden.terrain, hidden.journal_delay) == ({"forest": {"any": 2, "horse": 3}}, "end")


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("banners", {"field:hidden": "yes"}),
        ("double-blind", {"field:hidden": "no"}),
        ("double-blind", {"field:hidden.journal_delay": "0"}),
        ("double-blind", {"field:play": "attack"}),
    ],
)
def test_form_cannot_change_secrecy_after_first_lock(desk, preset, changes):
    create_campaign(desk, preset, 1)
    old_rules = api.get_current_house_rules(desk.campaign_directory)
    fields = get_page_fields(desk, "/house-rules") | changes | {"sure": "yes"}
    assert "double-blind" in desk.submit_for_feedback("/house-rules", fields, "/house-rules").lower()
    assert api.get_current_house_rules(desk.campaign_directory) == old_rules
