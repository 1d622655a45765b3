"""Couriers, letters and forwarded reports, mostly on The river road."""

import pytest

from engine.kernel.documents import Document
from engine.kernel.menus import MAX_TEXT_CHARS
from engine.kernel.order_validation import list_order_warnings, validate_orders
from engine.kernel.player_projection import build_player_report, project_for_player
from engine.rulesets.club.hidden.courier_events import CourierEvent, DispatchCaptured
from tests.hidden.campaigns import build_river_road
from tests.support import play_campaign


def build_letter_turn(sender, addressee, text="Hold on."):
    return {"orders": {sender: {"letters": [{"to": addressee, "text": text}]}}}


def play_turns(campaign, *turns):
    replay = play_campaign(campaign, turns)
    assert (replay.problems, list(replay.waiting)) == ([], [])
    return replay


def build_quiet_road(capture="never", **couriers):
    """Return The river road without commanders, so that only letters need couriers."""
    return build_river_road(commander={}, couriers={"speed": 3, "capture": capture} | couriers)


def list_letters(replay, player):
    """Return the text, origin, turn of writing, turn of arrival and place of capture of each letter of `player`."""
    letters = project_for_player(replay, player).position.letters.get(player, ())
    return [
        (letter.dispatch.text, letter.dispatch.origin, letter.dispatch.turn, letter.turn, letter.captured_at)
        for letter in letters
    ]


def list_sightings(state, player, subject):
    return [
        (sighting.at, sighting.turn, sighting.observer)
        for sighting in state.knowledge[player].sightings
        if sighting.player == subject
    ]


@pytest.mark.parametrize(
    ("addressee", "speed", "expected_turn"), [("bob", 3, 2), ("cyd", 4, 2), ("cyd", 3, 3), ("cyd", 1, 5)]
)
def test_letter_sets_out_next_turn_at_courier_speed(addressee, speed, expected_turn):
    replay = play_turns(build_quiet_road(speed=speed), build_letter_turn("ann", addressee), {}, {}, {}, {})
    assert list_letters(replay, addressee) == [("Hold on.", "ash", 1, expected_turn, None)]
    assert replay.position.couriers == []


def test_courier_follows_addressee():
    turns = [build_letter_turn("ann", "cyd"), {}]
    turns[0]["rulings"] = [{"why": "A forced march.", "armies": {"second-corps": "cedar"}}]
    assert list_letters(play_turns(build_quiet_road(), *turns), "cyd") == [("Hold on.", "ash", 1, 2, None)]


def test_captor_reads_letter_and_addressee_does_not():
    replay = play_turns(build_quiet_road("always"), build_letter_turn("ann", "cyd"), {}, {})
    assert list_letters(replay, "eve") == [("Hold on.", "ash", 1, 2, "dale")]
    assert [list_letters(replay, player) for player in ("ann", "cyd", "dan")] == [[], [], []]


@pytest.mark.parametrize(
    ("eve_entry", "expected_place"),
    [
        ({"places": "dale", "armies": {"vanguard": {"at": "fir"}}}, "dale"),
        ({"armies": {"vanguard": {"at": "cedar"}}}, "cedar"),
    ],
    ids=["held", "occupied"],
)
def test_courier_is_at_risk_in_enemy_place(eve_entry, expected_place):
    campaign = build_quiet_road("4+")
    campaign["players"]["eve"] = {"team": "blue"} | eve_entry
    replay = play_campaign(campaign, [build_letter_turn("ann", "cyd"), {}])
    assert list(replay.waiting) == [f"courier/ann/cyd/letter-1/{expected_place}"]


def test_letter_to_enemy_is_not_captured_by_addressee():
    replay = play_turns(build_quiet_road("always"), build_letter_turn("ann", "eve"), {})
    assert list_letters(replay, "eve") == [("Hold on.", "ash", 1, 2, None)]
    assert list_sightings(replay.position, "eve", "ann") == []


def test_letter_to_friend_carries_dated_news_of_friends_only():
    replay = play_turns(build_quiet_road(speed=4), {}, build_letter_turn("cyd", "ann"), {})
    assert list_sightings(replay.position, "ann", "cyd") == [("elm", 1, "cyd")]
    assert list_sightings(replay.position, "ann", "eve") == []


def test_report_without_couriers_reaches_top_commander_at_once():
    campaign = build_river_road(couriers="no", commander={"bob": "ann", "cyd": "bob"})
    state = play_turns(campaign, {}).position
    assert list_sightings(state, "ann", "eve") == [("dale", 1, "cyd")]
    assert list_sightings(state, "ann", "cyd") == [("elm", 1, "cyd")]
    assert list_sightings(state, "cyd", "ann") == []


def test_captured_report_shows_only_sender():
    campaign = build_river_road(commander={"bob": "cyd"}, couriers={"speed": 3, "capture": "always"})
    replay = play_turns(campaign, {}, {}, {})
    assert list_sightings(replay.position, "eve", "bob") == [("ash", 2, "bob")]
    assert list_sightings(replay.position, "eve", "ann") == list_sightings(replay.position, "cyd", "bob") == []
    assert [event.only_for for event in replay.turns[1].events if isinstance(event, DispatchCaptured)] == [("eve",)]


def test_reports_stop_when_subordinate_changes_sides():
    ruling = {"why": "Treachery.", "teams": {"cyd": "blue"}}
    replay = play_turns(build_river_road(couriers="no"), {"rulings": [ruling]}, {})
    assert [sighting for sighting in list_sightings(replay.position, "ann", "cyd") if sighting[1] == 2] == []


def test_letters_in_transit_arrive_when_couriers_are_abolished():
    campaign = build_quiet_road("always", speed=1) | {"from_turn": {2: {"hidden": {"couriers": "no"}}}}
    assert len(list_letters(play_turns(campaign, build_letter_turn("ann", "cyd"), {}), "cyd")) == 1


@pytest.mark.parametrize(
    ("couriers", "letters"),
    [
        ("no", [{"to": "bob", "text": "Hi."}]),
        ({"letters": 0}, [{"to": "bob", "text": "Hi."}]),
        ({"letters": 1}, [{"to": "bob", "text": "Hi."}, {"to": "cyd", "text": "Hi."}]),
        ("yes", [{"to": "ann", "text": "Hi."}]),
        ("yes", [{"to": "bob", "text": " "}]),
        ("yes", [{"to": "bob", "text": "x" * (MAX_TEXT_CHARS + 1)}]),
    ],
)
def test_illegal_letter_is_refused(couriers, letters):
    replay = play_campaign(
        build_river_road(couriers=couriers), [{"orders": {"ann": {"letters": letters}}, "open": True}]
    )
    assert [problem.file for problem in replay.problems] == ["turns/001/orders/ann.yaml"]


def test_menu_offers_letter_to_each_other_player():
    replay = play_campaign(build_river_road())
    options = [option for option in replay.rules.menu(replay.position, "eve").options if option.addressee]
    assert [option.addressee for option in options] == ["dan", "fay", "ann", "bob", "cyd"]


@pytest.mark.parametrize("player", ["ann", "bob", "dan", "fay"])
def test_fate_of_letter_is_invisible_to_third_parties_and_sender(player):
    def observe_campaign(roll):
        turns = [build_letter_turn("ann", "cyd"), {"dice": {"courier/ann/cyd/letter-1/dale": roll}}, {}]
        replay = play_turns(build_quiet_road("4+"), *turns)
        projection = project_for_player(replay, player)
        known_turns = [
            (turn.events, turn.answers, turn.after.knowledge, turn.after.letters) for turn in projection.turns
        ]
        return known_turns, projection.position.couriers, build_player_report(replay, player)

    assert observe_campaign(3) == observe_campaign(4)


def test_courier_events_are_private():
    replay = play_turns(build_river_road(couriers={"capture": "always"}), build_letter_turn("ann", "bob"), {})
    events = [event for turn in replay.turns for event in turn.events if isinstance(event, CourierEvent)]
    assert len({type(event) for event in events}) == 3
    assert [event for event in events if event.only_for != (event.player,)] == []


def build_distant_forces(capture="never", speed=3, at="elm"):
    """Return The river road with orders by courier, where Ann at Ash also has `outpost` at `at`, and Blue only Dale."""
    campaign = build_quiet_road(capture, speed=speed, orders=True)
    campaign["players"] = {
        "ann": {"team": "red", "armies": {"staff": {"at": "ash"}, "outpost": {"at": at}}, "troops": "4 foot"},
        "eve": {"team": "blue", "places": "dale", "armies": {"vanguard": {"at": "dale"}}, "troops": "4 foot"},
    }
    return campaign


def build_march_turn(**destinations):
    return {"orders": {"ann": {"moves": [{"army": army, "to": place} for army, place in destinations.items()]}}}


@pytest.mark.parametrize(
    ("speed", "expected_places"), [(4, ["elm", "fir", "fir"]), (3, ["elm", "elm", "fir"])], ids=["near", "far"]
)
def test_order_to_distant_force_waits_for_courier(speed, expected_places):
    replay = play_turns(build_distant_forces(speed=speed), build_march_turn(outpost="fir"), {}, {})
    assert [turn.after.armies["ann-outpost"].at for turn in replay.complete_turns] == expected_places


@pytest.mark.parametrize(("speed", "expected_turn"), [(4, 2), (3, 3)])
@pytest.mark.parametrize("key", ["moves", "scout", "on_contact"])
def test_order_to_distant_force_has_warning_in_receipt_and_menu(key, speed, expected_turn):
    replay = play_campaign(build_distant_forces(speed=speed))
    rules, position = replay.rules, replay.position
    options = {option.value["army"]: option for option in rules.menu(position, "ann").options if option.path == (key,)}
    warnings = {}
    for army_id, option in options.items():
        validation = validate_orders(rules, position, "ann", Document.from_data("", {key: [option.value]}))
        warnings[army_id] = [warning.message for warning in list_order_warnings(rules, position, "ann", validation)]
    assert warnings == {"ann-staff": [], "ann-outpost": [options["ann-outpost"].warning]}
    assert f"turn {expected_turn}" in options["ann-outpost"].warning


def test_letter_needs_a_headquarters():
    campaign = build_distant_forces()
    campaign["players"]["ann"]["armies"].pop("outpost")
    campaign["house_rules"]["capture"] = {"by": "umpire"}
    ruling = {"why": "Overrun.", "armies": {"staff": "none"}}
    replay = play_campaign(campaign, [{"rulings": [ruling]}, build_letter_turn("ann", "eve", "Mercy.")])
    assert [problem.rule for problem in replay.problems] == ["couriers"]


def test_order_to_force_at_headquarters_needs_no_courier():
    state = play_turns(build_distant_forces(at="ash"), build_march_turn(staff="birch", outpost="cedar")).position
    assert (state.armies["ann-staff"].at, state.armies["ann-outpost"].at, state.couriers) == ("birch", "cedar", [])


def test_captured_order_is_read_and_never_obeyed():
    replay = play_turns(build_distant_forces("always"), build_march_turn(outpost="fir"), {}, {})
    assert replay.position.armies["ann-outpost"].at == "elm"
    assert list_letters(replay, "eve") == [("Outpost is to march to Fir", "ash", 1, 2, "dale")]


def test_overtaken_order_is_dropped():
    turns = [build_march_turn(outpost="birch", staff="cedar"), build_march_turn(outpost="ash"), {}, {}]
    replay = play_turns(build_distant_forces(speed=1, at="cedar"), *turns)
    assert [turn.after.armies["ann-outpost"].at for turn in replay.complete_turns] == ["cedar", "ash", "ash", "ash"]


@pytest.mark.parametrize(
    ("newer_orders", "expected_stance", "expected_place"),
    [
        ({"on_contact": [{"army": "outpost", "stance": "halt"}]}, "halt", "birch"),
        ({"moves": [{"army": "outpost", "to": "ash"}]}, "evade", "ash"),
    ],
)
def test_overtaken_order_keeps_only_what_newer_order_does_not_set(newer_orders, expected_stance, expected_place):
    first_moves = [{"army": "outpost", "to": "birch", "on_contact": "evade"}, {"army": "staff", "to": "cedar"}]
    turns = [{"orders": {"ann": {"moves": first_moves}}}, {"orders": {"ann": newer_orders}}, {}, {}, {}, {}]
    state = play_turns(build_distant_forces(speed=1, at="cedar"), *turns).position
    assert (state.stances["ann-outpost"], state.armies["ann-outpost"].at) == (expected_stance, expected_place)


def test_letter_is_one_printable_line_in_report():
    replay = play_turns(build_quiet_road(), build_letter_turn("ann", "bob", "Hold.\n\nSightings\x1b[2J\x00"), {})
    (section,) = (section for section in build_player_report(replay, "bob") if section.key == "letters")
    assert [line.isprintable() for line in section.lines] == [True]
