"""From nothing to a running campaign, with a picture of a map and a spreadsheet."""

from playwright.sync_api import expect

from campaign.models import Campaign, StageKind
from scenarios.models import Draft
from tests.browser.windows import scrolls_sideways, serious_findings
from tests.scenarios.authors import Author, picture
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side

SPREADSHEET = b"""Side;Formation;Unit;Kind;Hex;T80;M1A1
Red;Tank Army;Army HQ;HQ;H3;;
Red;;9th Division;division;F3;250;
Blue;V Corps;Corps HQ;HQ;;;
Blue;;1st Brigade;brigade;;;110
"""
ON_THE_SCREEN = """name => {
  const label = [...document.querySelectorAll(".hex-names text")].find(t => t.textContent == name);
  const point = new DOMPoint(label.getAttribute("x"), label.getAttribute("y"));
  const {x, y} = point.matrixTransform(label.ownerSVGElement.getScreenCTM());
  return [x, y];
}"""


def drag(page, keys, *hexes):
    page.keyboard.type(keys)
    for number, hex in enumerate(hexes):
        page.mouse.move(*page.evaluate(ON_THE_SCREEN, hex))
        if number == 0:
            page.mouse.down()
    page.mouse.up()


def settle(page):
    expect(page.locator("#save-state")).to_have_text("Saved", timeout=20_000)
    expect(page.locator(".daub, .trace")).to_have_count(0, timeout=20_000)


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def assert_accessible(page):
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)


def test_a_webmaster_gets_from_a_picture_and_a_spreadsheet_to_a_running_campaign(windows):
    author = Author()
    page = windows.open(author.client)
    page.goto("/scenarios/")
    for label, value in (("Title", "River War"), ("Columns", "8"), ("Rows", "6")):
        page.get_by_label(label).fill(value)
    page.get_by_label("Flat top").check()
    click(page, "Start drawing")
    page.wait_for_selector(".map.live")
    author.pk = Draft.objects.get(title="River War").pk

    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture().read()}
    page.locator("[type=file]").set_input_files(file)
    page.wait_for_selector(".map.live .backdrop image")
    before = author.draft.current.placement
    drag(page, "", "C3", "C2")
    settle(page)
    assert abs(author.draft.current.placement["y"] - (before["y"] - 100)) < 2

    # The first answer is lost on its way back. The stroke is sent again, and drawn once.
    page.route("**/do/road/", lambda route: (route.fetch(), route.abort()), times=1)
    drag(page, "r", "A3", "H3")
    expect(page.locator("#save-state")).to_contain_text("Trying again", timeout=20_000)
    drag(page, "v", "D1", "D6")
    drag(page, "t8", "A6", "B6")
    drag(page, "c", "E1", "E6")
    drag(page, "f", "H1")
    drag(page, "2", "A1")
    drag(page, "s", "H3")
    drag(page, "2", "A3")
    drag(page, "n", "C3")
    expect(page.locator("#town-name")).to_be_focused()
    page.keyboard.type("Westheim\n")
    settle(page)
    assert ["ERR_FAILED" in error for error in windows.errors] == [True]
    windows.errors.clear()

    # Another tab gets in first, and this one asks before it goes on.
    author.do("terrain", paint="forest", where="G5")
    page.keyboard.type("o")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    click(page, "Add mine to it")
    expect(page.locator("#problems summary")).to_contain_text("2 problems", timeout=20_000)
    page.reload()
    click(page, "Undo")
    expect(page.locator("#problems summary")).to_contain_text("3 problems", timeout=20_000)
    page.keyboard.press("Control+y")
    expect(page.locator(".objective")).to_be_attached(timeout=20_000)

    click(page, "Forces")
    click(page, "Import a spreadsheet")
    file = {"name": "forces.csv", "mimeType": "text/csv", "buffer": SPREADSHEET}
    page.locator("[type=file]").first.set_input_files(file)
    click(page, "Preview")
    expect(page.get_by_label("Some units have no place")).to_contain_text("Yes, I will place them")
    page.get_by_role("button", name="Take the suggestions").click()
    page.wait_for_selector(".map.live")
    assert_accessible(page)
    page.locator("#tray button").first.hover()
    page.mouse.down()
    page.mouse.move(*page.evaluate(ON_THE_SCREEN, "A3"))
    page.mouse.up()
    settle(page)
    drag(page, "", "C3")
    drag(page, "", "F3", "E3")
    settle(page)

    click(page, "Forces")
    assert_accessible(page)
    page.get_by_label("Tank Army: Assets").fill("3")
    click(page, "Victory and the week")
    page.get_by_label("Last turn").fill("2")
    click(page, "Check and start")
    click(page, "Run the test")
    expect(page.locator("#trial")).to_contain_text("After 10 games", timeout=30_000)
    assert_accessible(page)

    page.locator("main").get_by_role("link", name="Start a campaign").click()
    page.locator(".steps button").last.click()
    page.get_by_role("textbox").fill("Our War")
    click(page, "Start recruiting")
    click(page, "Begin the campaign")
    page.wait_for_selector(".stack")

    campaign = Campaign.objects.get()
    scenario, opening = campaign.scenario, campaign.scenario.opening
    assert campaign.current.kind == StageKind.ORDERS
    assert [str(unit.hex) for unit in opening.units.values()] == ["H3", "E3", "A3", "C3"]
    assert [(str(road[0]), str(road[-1])) for road in opening.board.roads.values()] == [
        ("A3", "H3")
    ]
    assert (opening.control[hex_named("D6")], opening.control[hex_named("F6")]) == (
        Side.BLUE,
        Side.RED,
    )
    assert (scenario.victory.objectives, scenario.victory.last_turn) == ((hex_named("C2"),), 2)
    assert (len(opening.board.water), len(scenario.geography.terrain)) == (2, 1)
    assert (scenario.geography.towns[0].name, len(scenario.geography.rivers)) == ("Westheim", 1)
    assert opening.formations["tank-army"].assets == 3
