"""The river road in Chromium: the umpire at the desk, and the players at their personal links on a published site."""

import json
from email.message import EmailMessage
from urllib.parse import parse_qs, urlsplit

import pytest

from journal import api
from journal.web.app import open_server
from tests.browser.order_form_actions import add_order, locate_part, tap_place
from tests.browser.test_private_page import open_link, open_view, order_march
from tests.hidden.campaigns import build_river_road
from tests.support import write_campaign, write_file
from tests.web.helpers import click_control, wait_for_navigation

pytestmark = pytest.mark.slow

LETTER, NOTE = "Eve holds Dale. Come west.", "A pedlar saw horsemen."


@pytest.fixture
def desk_page(browser, tmp_path):
    """A desktop page at the desk of The river road, which has 3 turns and no capture of couriers."""
    directory = write_campaign(tmp_path / "club", build_river_road(couriers={"speed": 3}) | {"turns": 3})
    write_file(directory / "private/mail.yaml", {"players": {"eve": "eve@example.org"}})
    with open_server(directory) as server, browser.new_context() as context:
        server.run_in_background(server.serve_requests)
        (page := context.new_page()).set_default_timeout(90_000)
        page.goto(server.url)
        yield page


def read_personal_link(desk_page, name):
    item = desk_page.locator("li", has_text=f"See as {name}")
    item.get_by_text("Personal link").click()
    item.get_by_text("Show it").click()
    return item.locator("[readonly]").input_value()


def paste_form_output(page, desk_page, name):
    click_control(desk_page, "Inbox")
    desk_page.get_by_label("Or paste a message").fill(locate_part(page, "text").input_value())
    desk_page.get_by_label("Who wrote it").select_option(label=name)
    click_control(desk_page, "Read it")


def mail_form_output(page, desk_page, address):
    """Drop into the inbox of `desk_page` the message from `address` that the Mail button of `page` composes."""
    fields, message = parse_qs(urlsplit(locate_part(page, "mail").get_attribute("href")).query), EmailMessage()
    message["From"], message["Subject"] = address, fields["subject"][0]
    message.set_content(fields["body"][0])
    click_control(desk_page, "Inbox")
    desk_page.locator("html").evaluate("html => html.dataset.old = ''")
    upload = {"name": "result.eml", "mimeType": "message/rfc822", "buffer": bytes(message)}
    desk_page.locator("input[type=file]").set_input_files(upload)
    wait_for_navigation(desk_page)


def lock_and_publish(desk_page):
    click_control(desk_page, "Back to the turn")
    desk_page.get_by_text("Or lock the turn").click()
    click_control(desk_page, "Lock turn")
    click_control(desk_page, "Publish", desk_page.locator(".step"))


def reopen_link(page, link):
    page.goto("about:blank")
    open_link(page, link)


def get_section_text(page, key):
    return page.locator(f"[data-section={key}]").inner_text()


def report_victory(page, link):
    reopen_link(page, link)
    assert page.locator("[data-hint=stale]").is_visible()
    page.get_by_role("link", name="Its sheet and result form").tap()
    page.get_by_role("link", name="Report the result").tap()
    page.get_by_role("radio", name="Bob won").tap()


def test_river_road_is_played_to_its_end_through_desk_and_personal_links(page, desk_page, tmp_path, neocities):
    for name in ("Publish", "Put it on the web"):
        click_control(desk_page, name)
    desk_page.get_by_label("Neocities").first.fill(neocities.key)
    click_control(desk_page, "Publish on Neocities")
    assert desk_page.locator("#key").input_value() == api.get_recovery_key(tmp_path / "club")
    click_control(desk_page, "The players’ links")
    links = {name: read_personal_link(desk_page, name) for name in ("Ann", "Bob", "Eve")}

    open_link(page, links["Bob"])
    open_view(page, "Orders")
    order_march(page, "ash", "fir")
    tap_place(page, "ash")
    page.locator(".map-card").get_by_role("combobox").select_option(label="Have the First Corps halt on contact")
    paste_form_output(page, desk_page, "Bob")
    lock_and_publish(desk_page)
    reopen_link(page, links["Ann"])
    assert "Dale" not in get_section_text(page, "sightings")
    reopen_link(page, links["Bob"])
    assert "Eve at Dale: 6 to 10" in get_section_text(page, "sightings")

    open_view(page, "Orders")
    add_order(page, "Detachments", "Detach 2 Horse from the First Corps to Birch")
    page.get_by_role("button", name="Letter to Cyd").tap()
    page.keyboard.insert_text(LETTER)
    click_control(desk_page, "Players")
    desk_page.get_by_role("combobox").select_option("ann")
    desk_page.get_by_label("The note").fill(NOTE)
    click_control(desk_page, "Add it to their report")
    paste_form_output(page, desk_page, "Bob")
    lock_and_publish(desk_page)
    reopen_link(page, links["Ann"])
    assert "Eve at Dale: 6 to 10" in get_section_text(page, "sightings")
    assert get_section_text(page, "notes") == NOTE
    assert json.loads(neocities.files["position.json"])["turn"] == 0

    reopen_link(page, links["Bob"])
    open_view(page, "Orders")
    add_order(page, "On contact", "Have the First Corps attack on contact")
    paste_form_output(page, desk_page, "Bob")
    lock_and_publish(desk_page)
    assert not [path for path, data in neocities.files.items() if LETTER.encode() in data or NOTE.encode() in data]
    report_victory(page, links["Bob"])
    paste_form_output(page, desk_page, "Bob")
    report_victory(page, links["Eve"])
    mail_form_output(page, desk_page, "eve@example.org")
    click_control(desk_page, "Back to the turn")
    click_control(desk_page, "Publish", desk_page.locator(".step"))

    page.goto(f"{neocities.url}/club/hindsight/cyd/3/index.html")
    assert LETTER in page.locator("main").inner_text()
    assert api.check(tmp_path / "club").is_proved
