"""Regenerate the screenshots of the README and the tutorial in docs/images/: `python -m scripts.make_screenshots`."""

import io
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from journal.site.build import build_site
from journal.web.app import NAVIGATION_MENU
from tests.browser.fixtures import PHONE_VIEWPORT, find_chromium
from tests.web.helpers import click_control, start_desk

PROJECT_DIRECTORY = Path(__file__).parent.parent
IMAGE_DIRECTORY = PROJECT_DIRECTORY / "docs/images"
GAP_PIXELS = 24
TUTORIAL_VIEWPORT = {"width": 1200, "height": 720}
PHONE_SCREENSHOTS = (
    ("turns/11", "light", None),
    ("turns/11", "dark", "h2:text('What happened')"),
    ("players/caesar", "light", None),
    ("leaderboard", "dark", None),
)
"""The page path, colour scheme and scroll target selector of each phone screenshot."""


def capture_page(
    browser, page_directory, viewport, color_scheme="light", *, scale=1.0, scroll_selector=None, crop_selector=None
):
    with browser.new_context(viewport=viewport, color_scheme=color_scheme, device_scale_factor=scale) as context:
        page = context.new_page()
        page.goto((page_directory / "index.html").as_uri())
        page.evaluate("document.fonts.ready")
        if scroll_selector:
            page.locator(scroll_selector).evaluate("element => { element.scrollIntoView(); scrollBy(0, -20); }")
        return Image.open(io.BytesIO((page.locator(crop_selector) if crop_selector else page).screenshot())).convert(
            "RGBA"
        )


def capture_desk(browser, campaign_directory):
    """Return a `browser` screenshot of the desk in turn 12 of the showcase, with some of the orders entered.

    The showcase is copied to `campaign_directory` first.
    """
    shutil.copytree(PROJECT_DIRECTORY / "turns", campaign_directory / "turns")
    for directory in (campaign_directory / "turns").glob("[0-9]*"):
        if int(directory.name[:3]) > 11:
            shutil.rmtree(directory)
    with (
        start_desk(campaign_directory) as desk_url,
        browser.new_context(viewport={"width": 1280, "height": 760}) as context,
    ):
        page = context.new_page()
        page.goto(desk_url)
        for _ in range(2):
            click_control(page, "Stand-in bot", page.locator(".duties"))
        page.reload()
        page.evaluate("document.fonts.ready")
        return Image.open(io.BytesIO(page.screenshot())).resize((960, 570), Image.Resampling.LANCZOS)


def capture_tutorial(browser, campaign_directory):
    """Perform the steps of docs/tutorial.md in `browser`, and return the screenshots by name.

    This creates a campaign and its site in `campaign_directory`.
    """
    tutorial = (PROJECT_DIRECTORY / "docs/tutorial.md").read_text(encoding="utf-8")
    images = {}

    def capture_step(name):
        page.evaluate("scrollTo(0, 0); document.fonts.ready")
        images[f"tutorial-{name}"] = Image.open(io.BytesIO(page.screenshot()))

    with start_desk(campaign_directory) as desk_url, browser.new_context(viewport=TUTORIAL_VIEWPORT) as context:
        page = context.new_page()
        page.goto(desk_url)
        # The page shows the temporary directory's path.
        page.locator(".lede code").evaluate("element => element.textContent = 'rome'")
        capture_step("rules")
        click_control(page, re.compile("^Friends, Romans"))
        page.locator("[name=title]").fill("The Last Years of the Republic")
        page.locator("[name=players]").fill("Ann\nBob\nCyd")
        page.wait_for_timeout(3000)  # The previews are debounced.
        capture_step("setup")
        click_control(page, "Start the campaign")
        page.goto(desk_url)
        capture_step("now")
        click_control(page, NAVIGATION_MENU["post.show_mail"], page.locator("nav"))
        page.locator("textarea[name=text]").first.fill(re.search(r"(?s)```text\n(.*?)```", tutorial)[1])
        click_control(page, "Read it")
        capture_step("orders")
        page.goto(desk_url)
        click_control(page, "Lock turn 1")
    build_site(campaign_directory, site_directory := campaign_directory / "site")
    return images | {"tutorial-journal": capture_page(browser, site_directory / "turns/1", TUTORIAL_VIEWPORT)}


def join_images(images):
    width, height = images[0].size
    combined_image = Image.new("RGBA", ((width + GAP_PIXELS) * len(images) - GAP_PIXELS, height), "white")
    for index, image in enumerate(images):
        combined_image.paste(image, ((width + GAP_PIXELS) * index, 0))
    return combined_image


def main():
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        build_site(PROJECT_DIRECTORY, site_directory := Path(directory, "site"))
        with playwright.chromium.launch(executable_path=find_chromium(playwright)) as browser:
            phone_images = [
                capture_page(
                    browser,
                    site_directory / page_path,
                    PHONE_VIEWPORT,
                    color_scheme,
                    scale=1.25,
                    scroll_selector=selector,
                )
                for page_path, color_scheme, selector in PHONE_SCREENSHOTS
            ]
            images = {
                "map": capture_page(
                    browser, site_directory, {"width": 1700, "height": 1200}, crop_selector=".map-view"
                ),
                "turn": capture_page(browser, site_directory / "turns/11", {"width": 1440, "height": 960}),
                "phone": join_images(phone_images),
                "desk": capture_desk(browser, Path(directory, "desk")),
                **capture_tutorial(browser, Path(directory, "rome")),
            }
    IMAGE_DIRECTORY.mkdir(exist_ok=True)
    for name, image in images.items():
        image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
            IMAGE_DIRECTORY / f"{name}.png", optimize=True
        )


if __name__ == "__main__":
    main()
