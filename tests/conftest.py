"""Fixtures that the whole tree shares. A test that needs a missing service skips, and says why."""

import gc
import os
import shutil
import sys
from contextlib import contextmanager
from copy import copy
from random import Random
from unittest.mock import patch

import pytest
import time_machine
from django.db import connection
from playwright.sync_api import sync_playwright

from accounts.models import User
from bench.rig.processes import Process, answers, free_port, wait_for
from campaign.maps import drawing
from tests import snapshots
from tests.access.furnishing import furnish
from tests.access.world import World
from tests.war import MONDAY, War
from umpire.clock import stages
from wargame.cartography.replay import animation

# Playwright's loop is running whenever its fixture is alive, and Django would take that for async.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# Most of what the tests make dies by its count of references, so look for cycles less often.
gc.set_threshold(50_000, 20, 100)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Run the session in one large block of Python's stack.

    CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses an
    edge, as Django's deep calls keep doing. A frame just over 1 MB gets a block of 2 MB.
    """

    def run():
        plugins = config.pluginmanager
        others = plugins.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
        return others(config=config)

    run.__code__ = run.__code__.replace(co_stacksize=2**17)
    return run()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--database-only", action="store_true", help="run only tests that use one")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if item.get_closest_marker("sqlite") and connection.vendor != "sqlite":
            return False
        return _uses_database(item) or not config.getoption("--database-only")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def _uses_database(item):
    fixtures = {"django_db_setup", "db", "transactional_db", "live_server", "redis_url"}
    return bool(item.get_closest_marker("django_db") or fixtures & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped, with --no-skips: {report.longrepr}"
    return report


@contextmanager
def dice_from(name):
    stream = Random(name)
    with patch.object(stages, "new_seed", lambda: stream.randbytes(16).hex()):
        yield


@pytest.fixture(autouse=True)
def own_dice(request):
    """A test's campaigns roll the same in every run, so that none passes or fails by luck."""
    with dice_from(request.node.name):
        yield


@pytest.fixture
def travel():
    """Freezes the clock on the Monday of turn 1, and moves it when called."""
    with time_machine.travel(MONDAY, tick=False) as traveler:
        yield traveler.move_to


@pytest.fixture
def war(db, travel, first_war):
    if User.objects.exists():
        return War(travel)
    if not first_war:
        with dice_from("war"):
            first_war += War(travel), snapshots.take()
    else:
        snapshots.restore(first_war[1])
    war = copy(first_war[0])
    war.travel = travel
    return war


@pytest.fixture(scope="session")
def first_war():
    """It and its rows, once there has been one. Copying them is quicker than making them."""
    return []


@pytest.fixture
def world(db, travel, quick_pictures, first_world):
    """A site with one of everything, on which to make the requests of tests/access/table.py."""
    if not first_world:
        with dice_from("world"):
            first_world += furnish(travel), snapshots.take()
    else:
        snapshots.restore(first_world[1])
    return World(first_world[0])


@pytest.fixture(scope="session")
def first_world():
    return []


@pytest.fixture
def quick_pictures(monkeypatch):
    """All that a picture is drawn from, in place of the slow drawing."""
    monkeypatch.setattr(drawing, "draw_png", lambda _, *args, **more: repr((args, more)).encode())
    monkeypatch.setattr(animation, "draw_animation", lambda _, all, n: repr([*all]).encode())


@pytest.fixture(scope="session")
def chromium():
    found = filter(None, map(shutil.which, ("chromium-headless-shell", "chromium")))
    path = os.environ.get("FULDA_TEST_CHROMIUM") or next(found, None)
    if not path:
        pytest.skip("needs Chromium: put `chromium` on the PATH, or set FULDA_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def start(tmp_path):
    """Starts a process, and stops it when the test ends."""
    started = []

    def start(*command, **env):
        started.append(Process(command, tmp_path, env))
        return started[-1]

    yield start
    for process in reversed(started):
        process.stop()


@pytest.fixture
def redis_url(start, tmp_path):
    if url := os.environ.get("FULDA_TEST_REDIS_URL"):
        return url
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: put `redis-server` on the PATH, or set FULDA_TEST_REDIS_URL")
    port = free_port()
    server = start("redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", tmp_path)
    wait_for(lambda: answers(port), server)
    return f"redis://127.0.0.1:{port}"
