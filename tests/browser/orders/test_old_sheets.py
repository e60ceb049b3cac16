"""Back, reload and second tabs on the order sheet, with and without the back/forward cache."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.orders.test_order_sheet import choose, open_desk, row, stored
from tests.browser.windows import Windows


@pytest.fixture(params=["no-bfcache", "bfcache"])
def windows(request, chromium, live_server, transactional_db):
    """Playwright turns the cache off, and only the full browser has one."""
    browser = chromium
    if request.param == "bfcache":
        if not (path := shutil.which("chromium")):
            pytest.skip("needs the full `chromium` on the PATH")
        browser = chromium.browser_type.launch(
            executable_path=path,
            args=["--disable-gpu", "--enable-features=CacheControlNoStoreEnterBackForwardCache"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
    opened = Windows(browser, live_server.url)
    yield opened
    opened.close()
    if browser is not chromium:
        browser.close()
    assert opened.errors == []


@pytest.fixture(params=[True, False], ids=["js", "no-js"])
def desk(request, windows, war):
    return lambda who="co": open_desk(windows, war, who, java_script_enabled=request.param)


def press(page, name):
    page.get_by_role("button", name=name).click()


def review(page):
    press(page, "Review")
    expect(page.get_by_role("heading", name="Check the orders")).to_be_visible()


def back(page):
    page.go_back(wait_until="commit")
    page.wait_for_timeout(700)  # a page out of the cache fires no event that Playwright waits for


def test_back_then_review_keeps_the_xos_attack(desk):
    co = desk()
    choose(co, "g1", "Dig in")
    review(co)
    xo = desk("xo")
    choose(xo, "g1", "Attack W D4")
    review(xo)
    back(co)
    press(co, "Review")
    expect(given(co, "g1")).to_contain_text("Attack W")
    assert stored() == {"g1": "move-W"}


def given(page, unit):
    return page.locator(f"#given-{unit}")


def test_back_twice_keeps_ones_own_later_order(desk):
    page = desk()
    choose(page, "g1", "Dig in")
    review(page)
    page.get_by_role("link", name="Change something").click()
    choose(page, "g1", "Attack W D4")
    review(page)
    for _ in range(3):
        back(page)
    press(page, "Review")
    expect(given(page, "g1")).to_contain_text("Attack W")
    assert stored() == {"g1": "move-W"}


def test_a_reload_shows_the_other_tabs_order_and_review_keeps_it(desk):
    first = desk()
    choose(first, "g1", "Dig in")
    press(first, "Review")
    first.get_by_role("link", name="Change something").click()
    second = desk()
    choose(second, "g1", "Attack W D4")
    review(second)
    first.reload()
    expect(given(first, "g1")).to_contain_text("Attack W")
    review(first)
    assert stored() == {"g1": "move-W"}


def test_a_conflict_goes_once_ones_own_order_is_given_again(desk, war):
    page = desk()
    war.draft("guards", who="xo", g1="move-W")
    choose(page, "g1", "Dig in")
    with page.expect_navigation():  # The page that is left may show the conflict too.
        press(page, "Review")
    expect(row(page, "g1").get_by_role("alert")).to_contain_text("yours was not saved")
    choose(page, "g1", "Dig in")
    review(page)
    assert stored() == {"g1": "dig"}
