"""Touch tests of a double-blind player's private page on a 360 px screen."""

from urllib.parse import parse_qs, unquote, urlsplit

from engine.kernel.menus import Selection
from journal import api
from journal.inbox.draft_link import _encode_draft
from journal.mail.battles.battle_context import iter_battle_contexts
from journal.mail.battles.line_format import parse_result_line
from journal.site.order_form import list_form_menus
from journal.site.private_pages.files import get_script_file
from tests.browser.checks import page_faults
from tests.browser.embedding import HOST_URL, serve_directory
from tests.browser.order_form_actions import get_submission_text, list_selections, locate_part, tap_place
from tests.hidden.campaigns import build_river_road
from tests.site.checks import built
from tests.support import PROJECT_DIRECTORY, run_fasti, write_campaign, write_file

OPEN_TURN = {"open": True}
BATTLE_TURN = {"orders": {"cyd": {"moves": [{"army": "second-corps", "to": "dale"}]}}}
MARKUP_LETTER = '</script><img src=x onerror="alert(1)"> <root> & so on'
LETTER_TURN = {"orders": {"ann": {"letters": [{"to": "bob", "text": MARKUP_LETTER}]}}}
REPLY_TOKEN = "fasti0123456789abcdef"
PLAIN_HTTP_URL = "http://journal.test/"


def build_links(campaign_directory, turns=(), **settings):
    """Write The river road with `turns` and `settings`, build its site, and return the personal links."""
    campaign = build_river_road(couriers={"speed": 3}) | {"umpire": {"email": "ump@example.org"}} | settings
    write_campaign(campaign_directory, campaign, turns)
    if settings.get("sealed"):
        assert run_fasti("next", campaign_directory).code == 0
    built(campaign_directory, campaign_directory / "site")
    return api.get_personal_links(campaign_directory).links


def get_key(link):
    return link.partition("#key=")[2]


def open_link(page, link):
    page.goto(link)
    page.locator(".view").wait_for()


def open_view(page, label):
    page.get_by_role("navigation").get_by_role("link", name=label).tap()


def get_current_view(page):
    return page.locator("nav [aria-current]").get_attribute("data-view")


def order_march(page, start, destination):
    tap_place(page, start)
    tap_place(page, destination)


def test_route_stance_and_letter_given_by_touch_are_played_by_the_engine(page, tmp_path):
    open_link(page, build_links(tmp_path)["bob"])
    page.get_by_role("link", name="Write orders").tap()
    order_march(page, "ash", "fir")
    tap_place(page, "ash")
    page.locator(".map-card").get_by_role("combobox").select_option(label="Have the First Corps halt on contact")
    assert page.locator("textarea.words:visible").count() == 1  # Only the proclamation's.
    page.get_by_role("button", name="Letter to Ann").tap()
    page.keyboard.type("Meet me at Fir: #1")
    page.reload()
    assert page.get_by_label("Letter to Ann").input_value() == "Meet me at Fir: #1"

    write_file(tmp_path / "turns/001/orders/bob.yaml", get_submission_text(page))
    assert run_fasti("lock", tmp_path).code == 0
    position = api.open_sound(tmp_path).replay.complete_turns[0].after
    assert position.routes["bob-first-corps"].places == ("cedar", "dale", "elm", "fir")
    assert position.stances["bob-first-corps"] == "halt"
    assert "Meet me at Fir: #1" in repr(position.couriers)


def test_battle_is_reported_from_its_sheet_and_the_draft_is_per_player(page, tmp_path):
    links = build_links(tmp_path, [BATTLE_TURN])
    open_link(page, links["cyd"])
    page.get_by_role("link", name="Its sheet and result form").tap()
    page.get_by_role("link", name="Report the result").tap()
    page.get_by_role("radio", name="Cyd won").tap()
    (context,) = iter_battle_contexts(api.open_sound(tmp_path).replay)
    report = parse_result_line(context, get_submission_text(page))[0]
    context.validate_result(report)
    assert (report["winner"]["side"], report["loser"]["side"]) == ("cyd", "eve")
    battle_route = page.url.partition("&")[2]
    assert page.url == f"{links['cyd']}&{battle_route}"

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert "#" not in page.url
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.url == f"{links['cyd']}&{battle_route}"

    with page.expect_event("load"):
        page.evaluate("link => { location.href = link }", f"{links['eve']}&{battle_route}")
    assert not page.get_by_role("radio", name="Cyd won").is_checked()


def test_key_survives_navigation_and_is_in_nothing_that_is_shared(page, tmp_path):
    link = build_links(tmp_path, [LETTER_TURN, {}, OPEN_TURN], repository="club/river")["bob"]
    page.add_init_script("navigator.share = async (data) => { window.sharedData = data }")
    open_link(page, f"{link}&{REPLY_TOKEN}")
    assert page.url == link
    open_view(page, "Timeline")
    page.get_by_role("button", name="Previous turn").tap()
    assert page.locator("[data-step]:visible").get_attribute("data-step") == "1"
    open_view(page, "Orders")
    page.go_back()
    assert page.url == f"{link}&page=timeline&turn-1"
    page.reload()
    assert page.locator("[data-step]:visible").get_attribute("data-step") == "1"
    page.go_back()
    page.locator("[data-section=forces]").wait_for()

    shared_texts = []
    for label in ("Report", "Letters", "Battles", "Timeline", "Orders"):
        open_view(page, label)
        assert (get_current_view(page), page.url.startswith(link)) == (label.lower(), True)
        shared_texts += [page.content(), *page.evaluate("[...document.links].map((link) => link.href)")]
    order_march(page, "ash", "fir")
    mail = parse_qs(urlsplit(locate_part(page, "mail").get_attribute("href")).query)
    assert REPLY_TOKEN in mail["subject"][0]
    page.get_by_role("button", name="Share the public journal").tap()
    assert page.evaluate("sharedData.url") == (tmp_path / "site/index.html").as_uri()
    shared_texts += [
        page.content(),
        locate_part(page, "text").input_value(),
        page.evaluate("JSON.stringify(localStorage)"),
    ]
    assert not any(get_key(link) in unquote(text) for text in shared_texts)
    assert locate_part(page, "request").count() == 0
    with page.expect_popup() as popup:
        page.get_by_role("link", name="The public journal").tap()
    assert popup.value.evaluate("[location.hash, document.referrer, opener]") == ["", "", None]


def test_views_show_letters_as_text_and_have_no_faults(page, tmp_path):
    link = build_links(tmp_path, [LETTER_TURN, {}, OPEN_TURN])["bob"]
    open_link(page, link)
    for view in ("letters", "timeline", "orders", "report"):
        assert page_faults(page, f"{link}&page={view}") == []
        assert get_current_view(page) == view
        assert view == "orders" or MARKUP_LETTER in page.locator("main").inner_text()
        assert page.locator("main img").count() == 0


def test_requests_over_plain_http_are_the_same_with_and_without_a_battle(browser, tmp_path):
    links, request_sets = build_links(tmp_path, [BATTLE_TURN], site_url=PLAIN_HTTP_URL), []
    for player in ("cyd", "ann"):
        with browser.new_context(has_touch=True) as context:
            serve_directory(page := context.new_page(), PLAIN_HTTP_URL, tmp_path / "site")
            page.on("request", lambda request: request_sets[-1].add(request.url))
            request_sets.append(set())
            open_link(page, links[player])
            if player == "cyd":
                page.get_by_role("link", name="Its sheet and result form").tap()
                page.get_by_role("radio", name="Cyd won").tap()
            page.wait_for_load_state("networkidle")
    differences = request_sets[0] ^ request_sets[1]
    assert [urlsplit(url).path[:4] for url in differences] == ["/me/", "/me/"]  # Each player's own ciphertext.


def test_sealed_orders_from_a_draft_link_open_at_the_lock(page, tmp_path):
    link = build_links(tmp_path, sealed=True, id="c0ffee")["bob"]
    (form_menu,) = list_form_menus(api.open_sound(tmp_path).project_for_player("bob"), "bob")
    option = next(option for option in form_menu.menu.options if option.to == "fir")
    open_link(page, f"{link}&draft={_encode_draft('bob', 1, {'orders': [Selection(option)]})}")
    assert (page.url, list_selections(page)) == (f"{link}&page=orders", [f"{option.label}."])
    write_file(tmp_path / "turns/001/orders/bob.age", get_submission_text(page))
    receipt = locate_part(page, "receipt").inner_text()
    built(tmp_path, tmp_path / "site")
    page.reload()
    page.get_by_text(receipt).last.wait_for()
    assert receipt in locate_part(page, "sent").inner_text()
    assert run_fasti("lock", tmp_path).code == 0
    assert api.open_sound(tmp_path).replay.complete_turns[0].after.armies["bob-first-corps"].at == "cedar"


def test_bad_link_shows_the_message_for_its_fault(page, browser, tmp_path):
    links = build_links(tmp_path)
    api.replace_personal_link(tmp_path, "bob")
    built(tmp_path, tmp_path / "site")
    address, key = links["ann"].partition("#")[0], get_key(links["ann"])
    (tmp_path / "site" / get_script_file(get_key(links["cyd"]))).write_text('window.fastiCiphertext = "AAAA";')
    for url, message in {
        address: "missing-key",
        links["ann"][:-9]: "truncated-key",
        links["bob"]: "unknown-key",
        links["cyd"]: "unreadable",
    }.items():
        page.goto(url)
        page.locator(f"[data-message={message}]").wait_for()
        assert not page.get_by_role("navigation").is_visible()
    open_link(page, f"{address}#key={key.lower()}).")
    assert page.url == links["ann"]
    with browser.new_context(java_script_enabled=False) as context:
        (scriptless_page := context.new_page()).goto(links["ann"])
        assert scriptless_page.locator("main noscript p").is_visible()


def test_preview_needs_no_key_and_only_the_assets(page, tmp_path):
    html = api.render_private_page(write_campaign(tmp_path, build_river_road()), "bob")
    serve_directory(page, HOST_URL, PROJECT_DIRECTORY / "site_templates", html)
    open_link(page, HOST_URL)
    open_view(page, "Orders")
    order_march(page, "ash", "fir")
    assert "to: fir" in get_submission_text(page)
