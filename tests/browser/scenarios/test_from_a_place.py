"""From a town's name to a war."""

from playwright.sync_api import expect

from accounts.models import User
from campaign.models import Campaign, StageKind
from scenarios.models import Draft
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.clients import Client
from tests.scenarios.authors import Author

COUNT_ACTIONS = """for (const type of ["pointerdown", "input"]) addEventListener(type, (event) => {
  if (type === "input" && event.target.matches("[type=radio], [type=checkbox]")) return;
  sessionStorage.actions = Number(sessionStorage.actions ?? 0) + 1;
}, { capture: true });"""
"""Each click, and each field that is filled in. The browser counts, so that none is left out."""
SMALL = "/scenarios/place/?place=Suwałki&km=20&columns=14&rows=12"


def webmaster(windows, **looks):
    client = Client()
    client.force_login(User.objects.create_superuser("ann"))
    return windows.open(client, **looks)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def redrawn(page, action):
    with page.expect_response("**/place/?*"):
        action()
    expect(page.locator(".htmx-request")).to_have_count(0)


def side(page, country, name):
    return page.get_by_role("radiogroup", name=country).get_by_label(name)


def test_from_an_empty_library_to_a_resolved_first_turn_in_under_25_actions(windows):
    page = webmaster(windows)
    page.add_init_script(COUNT_ACTIONS)
    page.goto("/scenarios/")
    expect(page.get_by_text("None yet.")).to_be_visible()
    page.get_by_label("Town or coordinates").fill("Suwałki")
    press(page, "Show the map")
    redrawn(page, side(page, "Lithuania", "Neutral").click)
    redrawn(page, page.get_by_label("1988").click)
    press(page, "Make this scenario")
    press(page, "Start a campaign")
    page.locator(".steps button").last.click()
    page.get_by_role("textbox").fill("The Gap")
    press(page, "Start recruiting")
    press(page, "Begin the campaign")
    press(page, "Webmaster")
    for stage in ("orders", "battles"):
        if Campaign.objects.get().current.kind == stage:
            page.locator("[name=reason]").fill("Everyone is ready.")
            with page.expect_navigation():
                press(page, "Resolve now")

    campaign = Campaign.objects.get()
    assert (campaign.current.turn, campaign.current.kind) == (2, StageKind.ORDERS)
    assert "Suwałki" in {town.name for town in campaign.scenario.geography.towns}
    assert any("Soviet" in name for name in campaign.scenario.formation_names.values())
    assert int(page.evaluate("sessionStorage.actions")) < 25


def test_on_a_phone_a_drawn_front_survives_reload_and_back_takes_back_a_point(windows):
    page = webmaster(windows, **PHONE, color_scheme="dark")
    page.goto(SMALL)
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
    redrawn(page, page.get_by_label("Draw the front").click)
    for point in ("50 east, 2 south", "62 east, 52 south", "50 east, 98 south"):
        redrawn(page, page.get_by_label(point).click)
    line = page.locator(".front-line polyline")
    page.reload()
    expect(line).to_have_attribute("points", "50,2 62,52 50,98 ")
    page.go_back()
    expect(line).to_have_attribute("points", "50,2 62,52 ")
    page.get_by_role("button", name="Make this scenario").last.dblclick()
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()
    assert Draft.objects.count() == 1


def test_the_page_needs_no_script(windows):
    page = webmaster(windows, java_script_enabled=False)
    page.goto(SMALL)
    page.get_by_label("Areas").check()
    page.get_by_label("Draw the front").check()
    press(page, "Redraw the map")
    for point in ("50 east, 2 south", "50 east, 98 south"):
        page.get_by_label(point).click()
    press(page, "Make this scenario")
    expect(page.get_by_role("heading", name="Ready to play")).to_be_visible()
    assert Draft.objects.get().document["map"]["areas"]


def test_a_unit_from_a_catalog_is_on_the_map_after_one_more_click(windows):
    author = Author()
    page = windows.open(author.client)
    page.goto(author.url("formation", "armor"))
    press(page, "1944")
    page.get_by_label("Army", exact=True).select_option("Japan")
    page.get_by_label("Tank Regiment").check()
    assert serious_findings(page) == []
    press(page, "Add it, and place it on the map")
    page.wait_for_selector(".map.live")
    with page.expect_response("**/do/unit/"):
        page.locator(".hex-names text", has_text="B2").click(force=True)
    assert author.unit("1st-japanese-tank-regiment")["hex"] == "B2"
