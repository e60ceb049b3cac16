"""Drawing on the map by mouse and touch, and using the list with no JavaScript."""

from playwright.sync_api import expect

from campaign.maps.annotations import editing
from campaign.models import Annotation
from tests.browser.orders.test_order_sheet import point_at, stored
from tests.browser.windows import PHONE, serious_findings
from tests.campaign.maps.annotations.pencil import draw

SAVED = ".annotations-saved > .annotation"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def drag(page, start, *through):
    page.mouse.move(*start)
    page.mouse.down()
    for point in through:
        page.mouse.move(*point, steps=4)
    page.mouse.up()


def live():
    return {row.text: row.points for row in Annotation.objects.filter(until=None)}


def expect_revision(page, number):
    expect(page.locator(SAVED)).to_have_attribute("data-revision", str(number))


def test_an_arrow_is_drawn_named_moved_erased_and_undone_and_orders_go_through_it(windows, war):
    page = windows.open(war.client("co"))
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    press(page, "Draw on the map")
    press(page, "Arrow")
    tail, head = point_at(page, "g3"), point_at(page, "a3")
    drag(page, tail, head)
    page.keyboard.type("Main effort")
    page.keyboard.press("Enter")
    expect_revision(page, 2)
    drawn = live()["Main effort"]
    assert [round(x, -2) for x, _ in drawn] == [600, 300]

    middle = point_at(page, "g1")
    page.mouse.click(*middle)
    expect(page.get_by_text("Drawn by co.")).to_be_visible()
    assert serious_findings(page) == []
    drag(page, middle, (middle[0], middle[1] + 110))
    expect_revision(page, 3)
    assert [y - drawn[0][1] for _, y in live()["Main effort"]] == [100, 100]
    press(page, "Erase")
    for _ in range(2):
        press(page, "Undo")
    expect_revision(page, 4)
    assert live() == {"Main effort": drawn}

    press(page, "Done")
    page.mouse.click(*point_at(page, "g1"))
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.mouse.click(*point_at(page, "a1"))
    assert stored() == {"g1": "move-W"}
    page.get_by_label("Show your side’s arrows").uncheck()
    page.reload()
    expect(page.locator(SAVED)).to_be_hidden()


def test_one_finger_draws_a_named_line_and_a_note_and_two_fingers_zoom(windows, war):
    page = windows.open(war.client("player"), **PHONE, has_touch=True, is_mobile=True)
    page.goto(war.url("campaign:map"))
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    press(page, "Draw on the map")
    press(page, "Phase line")
    touch("Start", (150, 250))
    touch("Start", (150, 250), (200, 250))
    touch("Move", (120, 250), (230, 250))
    touch("End")
    page.wait_for_url("**#map=*")
    touch("Start", (150, 200))
    for point in ((170, 260), (150, 320), (170, 400)):
        touch("Move", point)
    touch("End")
    expect(page.locator(SAVED)).to_contain_text("PL Amber")
    press(page, "Note")
    page.touchscreen.tap(250, 300)
    page.keyboard.type("Ford here")
    press(page, "Save")
    expect(page.locator(SAVED)).to_have_count(2)
    assert {text: len(points) > 1 for text, points in live().items()} == {
        "PL Amber": True,
        "Ford here": False,
    }


def test_nothing_is_lost_to_a_comrades_change_or_to_a_dropped_connection(windows, war):
    draw(war, "co", "Bridge", "H2", key="k")
    page = windows.open(war.client("xo"))
    page.clock.install()
    page.goto(war.url("orders:current"))
    with page.expect_response("**/annotation-layer/"):
        press(page, "Draw on the map")
    page.locator(f"{SAVED} text").click()
    box = page.get_by_label("Name or note")
    box.fill("Ferry")
    editing.change(war.seat("co"), "k", 1, text="Ford")
    page.clock.fast_forward(10_000)
    expect(page.locator(SAVED)).to_contain_text("Ford")
    press(page, "Save")
    expect(page.get_by_text("co changed this before you")).to_be_visible()
    expect(box).to_have_value("Ferry")

    page.context.set_offline(True)
    press(page, "Save")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    page.context.set_offline(False)
    page.clock.fast_forward(4_000)
    expect(page.locator(SAVED)).to_contain_text("Ferry")
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in windows.errors)
    windows.errors.clear()


def test_with_no_javascript_they_show_and_the_list_adds_and_erases_by_keyboard(windows, war):
    page = windows.open(war.client("co"), java_script_enabled=False)
    page.goto(war.url("orders:current"))
    page.get_by_role("link", name="Your side’s arrows").press("Enter")
    page.get_by_label("Text").fill("Ford here")
    page.get_by_label("Hexes").fill("c2")
    page.keyboard.press("Enter")
    expect(page.locator(SAVED)).to_be_visible()
    layers = [page.locator(each).bounding_box() for each in (".map-annotations", "svg.chart")]
    assert layers[0] == layers[1]
    page.get_by_role("button", name="Erase the note “Ford here”").press("Enter")
    expect(page.get_by_text("Erased by co")).to_be_visible()
    assert live() == {}


def test_a_double_click_with_the_note_tool_begins_one_note(windows, war):
    page = windows.open(war.client("co"))
    page.goto(war.url("campaign:map"))
    press(page, "Draw on the map")
    press(page, "Note")
    page.mouse.dblclick(*point_at(page, "a3"))
    page.keyboard.type("Bridge")
    page.keyboard.press("Enter")
    expect_revision(page, 1)
    assert list(live()) == ["Bridge"]
