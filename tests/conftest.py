"""Fixtures that the whole tree shares. A test that needs a missing service skips, and says why."""

import os
import shutil

import pytest
import time_machine
from playwright.sync_api import sync_playwright

from tests.war import MONDAY, War

# Playwright's loop is running whenever its fixture is alive, and Django would take that for async.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped, with --no-skips: {report.longrepr}"
    return report


@pytest.fixture
def travel():
    """Freezes the clock on the Monday of turn 1, and moves it when called."""
    with time_machine.travel(MONDAY, tick=False) as traveler:
        yield traveler.move_to


@pytest.fixture
def war(db, travel):
    return War(travel)


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("FULDA_TEST_CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs Chromium: put `chromium` on the PATH, or set FULDA_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
