from playwright.sync_api import expect

from bench.rig.processes import ROOT
from tests.browser.windows import PHONE, serious_findings


def open_the_form(page):
    page.goto("/")
    page.get_by_role("link", name="Open the battle").click()
    page.get_by_role("link", name="File your report").click()


def test_a_dispute_runs_from_filing_to_ruling(windows, war):
    war.to_battle()
    red, blue = windows.open(war.client("co")), windows.open(war.client("enemy"), **PHONE)

    open_the_form(red)
    red.get_by_role("radio", name="East won").check()
    red.get_by_label("West M1A1 lost").fill("6")
    expect(red.locator("#preview")).to_contain_text("18 M1A1")
    red.get_by_label("Screenshots").set_input_files(ROOT / "docs/images/desk.png")
    red.get_by_role("button", name="File the report").click()
    expect(red.get_by_role("img", name="desk.png")).to_have_js_property("naturalWidth", 1440)

    blue.goto("/")
    expect(blue.get_by_text("East has reported")).to_be_visible()
    open_the_form(blue)
    blue.get_by_role("radio", name="Draw").check()
    blue.get_by_label("West M1A1 lost").fill("2")
    blue.get_by_label("What happened").fill("We still held the church.")
    blue.get_by_role("button", name="File the report").click()
    expect(blue.get_by_text("Differs", exact=True)).to_have_count(2)
    assert serious_findings(blue) == []

    war.pass_deadline()
    umpire = windows.open(war.client("webmaster"))
    umpire.goto(war.url("umpire:desk"))
    umpire.locator("#queue").get_by_role("link", name="Rule:").click()
    expect(umpire.get_by_text("We still held the church.")).to_be_visible()
    umpire.get_by_role("radio", name="East won").check()
    umpire.get_by_label("West M1A1 lost").fill("4")
    umpire.get_by_label("Reason").fill("The recording shows the church was empty.")
    umpire.get_by_role("button", name="Make the ruling").click()

    for page in (red, blue):
        page.goto("/")
        expect(page.locator(".brief .tag")).to_have_text("Turn 2: orders")
        page.get_by_role("link", name="the church was empty").click()
        expect(page.get_by_text("lost 12 M1A1 on the map")).to_be_visible()
        expect(page.get_by_text("Reason: The recording shows")).to_be_visible()
