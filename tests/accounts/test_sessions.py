from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db as stock

from accounts.sessions import SessionStore
from tests.war import MONDAY


def test_a_session_that_django_stored_is_read_until_it_expires(db, travel):
    stored = stock.SessionStore()
    stored["who"] = "co"
    stored.set_expiry(60)
    stored.create()
    assert SessionStore(stored.session_key).get("who") == "co"
    travel(MONDAY + timedelta(seconds=60))
    expired = SessionStore(stored.session_key)
    assert (expired.get("who"), expired.session_key) == (None, None)


@pytest.mark.parametrize("key", ["nosuchsession", "with a \0 in it", "\ud800" * 8])
def test_a_key_that_the_site_never_gave_is_not_taken_up(db, key):
    session = SessionStore(key)
    assert (session.get("who"), session.session_key) == (None, None)
