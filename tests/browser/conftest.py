import pytest

from fulda.middleware import background
from tests.browser.windows import Windows
from tests.war import War


@pytest.fixture
def war(transactional_db, travel):
    return War(travel)


@pytest.fixture
def windows(chromium, live_server, transactional_db, monkeypatch, settings):
    """Opens browser windows on the live site. Any error in a console fails the test."""
    monkeypatch.setattr(background, "PATIENCE", 60)  # or a busy machine would add progress pages
    settings.CSRF_COOKIE_NAME = "renamed"  # as in the demo, so that no script assumes the name
    opened = Windows(chromium, live_server.url)
    yield opened
    opened.close()
    assert opened.errors == []
