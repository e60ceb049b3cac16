"""The replay and the ending, as people use them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.umpire.correcting import go_back

G1, FRONT = ".stack [data-unit=g1]", ".front.blue path"


@pytest.fixture
def fought(war):
    war.to_battle()
    war.report("co", "red", narrative="We took it.")
    war.pass_deadline()
    return war


def seen_while_stepping(page):
    """Where the counter and the front are painted in each frame, until nothing moves."""
    return page.evaluate(
        """async ([counter, front]) => {
          const find = (what) => document.querySelector(what);
          const frame = () => new Promise(requestAnimationFrame);
          find("[rel=next]").click();
          while (find(counter).dataset.hex !== "D4") await frame();
          // Slowed, so that a busy machine still paints some frames on the way.
          document.getAnimations().forEach((each) => (each.playbackRate = 0.5));
          // As when the browser dates their start after the next frame.
          document.getAnimations().forEach((each) => (each.currentTime = -30));
          const seen = [];
          for (let spare = 2; spare; spare -= !document.getAnimations().length) {
            await frame();
            seen.push([find(counter).getBoundingClientRect().x, find(front).getAttribute("d")]);
          }
          return seen;
        }""",
        [G1, FRONT],
    )


def test_counters_slide_and_the_front_moves_unless_motion_is_reduced(windows, fought):
    page = windows.open(fought.client("enemy"))
    page.goto(fought.url("campaign:replay-step", "1-moves"))
    places, fronts = zip(*seen_while_stepping(page), strict=True)
    assert len(set(places)) > 2
    assert list(places) == sorted(places, reverse=True)
    assert len(set(fronts)) > 2
    page.wait_for_url("**/1-results/*")
    drawn = page.locator("#map-drawing").inner_html()
    page.reload()
    assert page.locator("#map-drawing").inner_html() == drawn

    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("link", name="Previous step").click()
    expect(page.locator(G1)).to_have_attribute("data-hex", "E4")
    assert len({tuple(each) for each in seen_while_stepping(page)}) == 1


def test_it_plays_and_scrubs_by_keyboard_and_notices_a_rollback(windows, fought):
    page = windows.open(fought.client("enemy"), **PHONE, reduced_motion="reduce")
    page.goto(fought.url("campaign:replay"))
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Play").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("East")
    page.wait_for_url("**/1-results/*")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("#announcer")).to_contain_text("Turn 1: the moves")
    assert serious_findings(page) == []

    go_back(fought, fought.stage.parent)
    page.get_by_role("slider").press("Home")
    expect(page.get_by_role("slider")).to_have_attribute("max", "1")


def test_without_scripts_it_steps_by_links_to_an_ending_that_fits_a_phone(windows, fought):
    while fought.stage.kind != "over":
        fought.pass_deadline()
    page = windows.open(fought.client("enemy"), **PHONE, java_script_enabled=False)
    page.goto(fought.url("campaign:replay-step", "3-moves"))
    expect(page.get_by_role("button", name="Play")).to_be_hidden()
    page.get_by_role("link", name="Next step").press("Enter")
    page.get_by_role("link", name="See how it ended").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("ictory for East"))

    page = windows.open(fought.client("enemy"), **PHONE, color_scheme="dark")
    page.goto(fought.url("campaign:ending"))
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
