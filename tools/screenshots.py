"""Take the screenshots in docs/images, by playing alone and following the docs on a new demo.

    bin/uv run --group dev python -m tools.screenshots

It needs Chromium, and stops with an error if a page no longer has a button that the docs name.
"""

import argparse
import re
import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from bench.rig.processes import FULDA, ROOT, Process

IMAGES = ROOT / "docs" / "images"
WIDTH = 1100


class Demo:
    def __init__(self, chromium: Browser, address: str) -> None:
        self.chromium, self.address = chromium, address

    def window(self, role: str | None = None) -> Page:
        """A browser window of its own, signed in to one of the demo's roles."""
        page = self.chromium.new_page(
            base_url=self.address,
            viewport={"width": WIDTH, "height": 800},
            timezone_id="America/Chicago",
            reduced_motion="reduce",
        )
        page.set_default_timeout(60_000)
        page.goto("/")
        if role:
            page.get_by_role("button", name=role, exact=True).click()
        return page


def press(page: Page, button: str) -> None:
    page.get_by_role("button", name=button).first.click()
    page.wait_for_load_state()


def follow(page: Page, link: str) -> None:
    page.get_by_role("link", name=link, exact=True).first.click()
    page.wait_for_load_state()


def shoot(page: Page, name: str, height: int, width: int = WIDTH) -> None:
    """Save the top of the page, without the parts that only the demo has, in 256 colors."""
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('.demo-bar, #cast').forEach(each => each.remove())")
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def jump_to_the_deadline(page: Page, next_stage: str) -> None:
    page.goto("/")
    press(page, "Jump to the next deadline")
    expect(page.locator(".brief .tag")).to_have_text(next_stage)


def open_the_battle(page: Page) -> None:
    page.goto("/")
    page.get_by_role("link", name="Open the battle").first.click()


def first_week(demo: Demo) -> None:
    red, blue = demo.window("CO, 8th Guards Army"), demo.window("CO, 8th Infantry Division")
    shoot(red, "home", 345)

    follow(red, "Open the order sheet")
    red.set_viewport_size({"width": 1440, "height": 900})
    red.locator("summary", has_text="39th Guards Motor Rifle Division").click()
    red.get_by_role("radio", name="Attack SW O10").check()
    expect(red.locator("#saving")).to_contain_text("Draft saved")
    shoot(red, "desk", 900, width=1440)
    press(red, "Review and submit")
    expect(red.get_by_role("heading", name="Check the orders")).to_be_visible()
    press(red, "Submit these orders")
    expect(red.get_by_text("Orders received")).to_be_visible()

    jump_to_the_deadline(red, "Turn 1: battles")
    open_the_battle(red)
    shoot(red, "battle", 790)
    follow(red, "Briefing")
    shoot(red, "mission-sheet", 1080)
    follow(red, "Schedule")
    shoot(red, "schedule", 700)

    red.goto("/")
    press(red, "Jump to the next battle")
    open_the_battle(red)
    follow(red, "File your report")
    red.get_by_role("radio", name="Warsaw Pact won").check()
    red.get_by_label("Warsaw Pact T80 lost").fill("2")
    red.get_by_label("NATO M1A1 lost").fill("3")
    shoot(red, "report", 900)
    press(red, "File the report")
    open_the_battle(blue)
    press(blue, "Confirm their report")
    expect(blue.get_by_text("Reports agree", exact=True)).to_be_visible()

    jump_to_the_deadline(red, "Turn 2: orders")
    follow(red, "Latest turn report")
    shoot(red, "turn-report", 860)


def first_campaign(demo: Demo) -> None:
    webmaster = demo.window("Webmaster")
    follow(webmaster, "Start a campaign")
    press(webmaster, "Next: deadlines")
    shoot(webmaster, "wizard", 720, width=760)
    press(webmaster, "Next: rule options")
    press(webmaster, "Next: name and audience")
    webmaster.get_by_label("Title").fill("Winter Campaign")
    press(webmaster, "Start recruiting")
    shoot(webmaster, "roster", 620)
    roster = webmaster.url

    follow(webmaster, "Invite people")
    webmaster.locator("#id_role").select_option("co")
    webmaster.locator("#id_formation").select_option("8ga")
    press(webmaster, "Make the invitation")
    shoot(webmaster, "invitation", 760)

    newcomer = demo.window()
    newcomer.goto(webmaster.locator("input[readonly]").input_value())
    newcomer.get_by_label("Username").fill("newcomer")
    for password in newcomer.locator("input[type=password]").all():
        password.fill("a long way to Frankfurt")
    press(newcomer, "Create the account and take the post")
    expect(newcomer.get_by_text("CO of 8th Guards Army").first).to_be_visible()
    webmaster.goto(roster)
    press(webmaster, "Begin the campaign")

    webmaster.goto("/")
    follow(webmaster, "Fulda Gap, under way")
    webmaster.get_by_role("link", name="Webmaster", exact=True).last.click()  # the tab
    shoot(webmaster, "webmaster", 860)
    webmaster.locator("#queue").get_by_role("link", name="Rule:").click()
    shoot(webmaster, "ruling", 860)


def a_game_alone(demo: Demo) -> None:
    """The README's pictures. The computer drafts every order."""
    page = demo.window()
    shoot(page, "front-page", 860)
    press(page, "Play Fulda Gap 1988 now")
    follow(page, "Give your first order")
    while True:
        press(page, "Let the computer")
        press(page, "Review and submit")
        press(page, "Submit these orders")
        expect(page.get_by_role("heading", name="What mattered")).to_be_visible()
        if not (onward := page.get_by_role("link", name=re.compile(r"Give turn \d+"))).count():
            break
        onward.click()
    page.goto(urljoin(page.url, "../../ending/"))
    shoot(page, "ending", 860)


def main() -> None:
    parser = argparse.ArgumentParser(description="Take the screenshots in docs/images.")
    parser.add_argument("--port", default="0", help="for the demo (default: any free one)")
    parser.add_argument("--chromium", default="chromium", help="its program (default: chromium)")
    arguments = parser.parse_args()
    if not (program := shutil.which(arguments.chromium)):
        parser.error(f"there is no program {arguments.chromium!r}; name Chromium with --chromium")
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [*FULDA, "demo", "--port", arguments.port, "--data", folder]
        with Process(command, Path(folder)) as site:
            demo = Demo(playwright.chromium.launch(executable_path=program), site.address)
            a_game_alone(demo)
            first_week(demo)
            first_campaign(demo)


if __name__ == "__main__":
    main()
