"""The map frame in a real browser. Requests are answered here, so no server runs."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from playwright.sync_api import expect

from tests.wargame.cartography.sketches import after, orders, sketch
from wargame.cartography.maps import draw_ground, draw_map
from wargame.rulebook.map.places import hex_named

ROOT = Path(__file__).parents[3]
SITE = "http://localhost/"
SCENARIO = sketch()
MOVED, _ = after(SCENARIO, r3="move SW")


def drawing(**options):
    urls = {hex_named("D4"): "/battle"}
    return draw_map(SCENARIO, MOVED, ground_url="/ground.svg", battle_urls=urls, **options)


def answer(route):
    path = urlsplit(route.request.url).path
    if path.startswith("/static/"):
        route.fulfill(path=ROOT / path[1:])
    elif path == "/ground.svg":
        route.fulfill(body=draw_ground(SCENARIO), content_type="image/svg+xml")
    elif path == "/page.css":
        route.fulfill(body="html, body { height: 100%; margin: 0 }", content_type="text/css")
    else:
        frame = render_to_string(
            "campaign/map/frame.html", {"scenario": SCENARIO, "map_svg": mark_safe(drawing())}
        )
        route.fulfill(
            body='<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/page.css">'
            '<link rel="stylesheet" href="/static/map/map.css">'
            '<script type="module" src="/static/map/map.js"></script>' + frame,
            content_type="text/html",
            headers={"Content-Security-Policy": "default-src 'self'"},
        )


@pytest.fixture
def page(chromium):
    page = chromium.new_page(viewport={"width": 390, "height": 600}, has_touch=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.route("**/*", answer)
    page.goto(SITE)
    page.evaluate("chosen = []; addEventListener('map:choose', (e) => chosen.push(e.detail))")
    expect(page.locator(".map-sheet")).not_to_have_css("transform", "none")
    yield page
    page.close()
    assert not errors


def send(page, name, **detail):
    script = "([name, detail]) => window.map.dispatchEvent(new CustomEvent(name, {detail}))"
    page.evaluate(script, [name, detail])


def card(page, id):
    return page.locator(f".stack [data-unit={id}] .card")


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_tapping_a_lone_counter_chooses_its_unit(page):
    page.touchscreen.tap(*middle_of(card(page, "b1")))
    expect(page.locator(".chosen")).to_have_attribute("data-mark", "D4")
    assert page.evaluate("chosen") == [{"hex": "D4", "unit": "b1"}]


def test_a_stack_fans_out_into_counters_that_a_finger_can_pick(page):
    page.touchscreen.tap(*middle_of(card(page, "r1")))
    buried = page.locator(".fan [data-unit=r2]")
    assert buried.bounding_box()["height"] >= 44
    buried.tap()
    expect(page.locator(".fan")).to_have_count(0)
    assert page.evaluate("chosen") == [{"hex": "E4", "unit": None}, {"hex": "E4", "unit": "r2"}]


def test_the_keyboard_reaches_a_unit_inside_a_stack(page):
    page.touchscreen.tap(*middle_of(card(page, "b1")))
    for key in ("ArrowRight", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("chosen.at(-1)") == {"hex": "E4", "unit": "r2"}
    expect(page.locator(".map-readout")).to_contain_text("Unit r2")


def test_a_drag_chooses_nothing_and_its_view_has_a_link(page):
    x, y = middle_of(card(page, "b1"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y + 40, steps=4)
    page.mouse.up()
    page.wait_for_url("**/#map=*")
    assert page.evaluate("chosen") == []
    page.reload()
    page.wait_for_timeout(200)
    assert middle_of(card(page, "b1")) == pytest.approx((x - 60, y + 40), abs=2)


def test_a_pinch_zooms_in_proportion_about_the_fingers(page):
    (x, y), width = middle_of(card(page, "b1")), card(page, "b1").bounding_box()["width"]
    touch = page.context.new_cdp_session(page)
    for type, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": x, "y": y - reach, "id": 0}, {"x": x, "y": y + reach, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url("**/#map=*")
    assert card(page, "b1").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    assert middle_of(card(page, "b1")) == pytest.approx((x, y), abs=12)


def test_an_offered_stack_does_not_fan_out(page):
    send(page, "map:offer", unit="b1", hexes={"E4": "attack"})
    page.touchscreen.tap(*middle_of(card(page, "r1")))
    expect(page.locator(".chosen")).to_have_attribute("data-mark", "E4")
    expect(page.locator(".fan")).to_have_count(0)


def test_the_view_and_an_offer_survive_a_new_drawing(page):
    page.get_by_role("button", name="Zoom in").click()
    page.wait_for_url("**/#map=*")
    send(page, "map:offer", unit="b1", hexes={"C4": "move", "E4": "attack"})
    before = middle_of(card(page, "b1"))
    swap = "(element, svg) => { element.innerHTML = svg }"
    page.locator("#map-drawing").evaluate(swap, drawing(orders=orders(b1="move W")))
    expect(page.locator(".offer")).to_have_count(2)
    expect(page.locator(".selected")).to_have_count(1)
    assert middle_of(card(page, "b1")) == before
    send(page, "map:offer", unit=None, hexes={})
    expect(page.locator(".offer, .selected")).to_have_count(0)


def test_a_hex_out_of_sight_can_be_shown(page):
    expect(card(page, "r-hq")).not_to_be_in_viewport()
    send(page, "map:show", hex="H4")
    expect(card(page, "r-hq")).to_be_in_viewport()


def test_a_battle_marker_opens_the_battle(page):
    page.get_by_role("link", name="Battle at D4").tap()
    page.wait_for_url("**/battle")
