"""What people get while the database is away, and that what it has confirmed is on disk."""

import pytest
from django.db import InterfaceError, OperationalError, ProgrammingError, connection

from tests.api.calling import Caller


def failing(error, at=""):
    """Every statement that begins so fails."""

    def execute(execute, sql, *more):
        if sql.startswith(at):
            raise error("the server closed the connection")
        return execute(sql, *more)

    return connection.execute_wrapper(execute)


def browser_of(war, who):
    client = war.client(who)
    client.raise_request_exception = False
    return client


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
def test_a_page_says_to_try_again_though_not_even_the_session_can_be_read(war, error):
    client, url = browser_of(war, "co"), war.url("campaign:map")
    with failing(error):
        response = client.get(url)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "reload this page" in response.text
    assert "may not have been saved" not in response.text


def test_an_order_that_the_database_dropped_is_not_confirmed_and_can_be_sent_again(war):
    war.draft("guards", g1="move-W")
    client, url = browser_of(war, "co"), war.url("orders:review", war.stage.pk, "guards")
    with failing(OperationalError, at='UPDATE "orders_ordersheet"'):
        response = client.post(url, {"revision": 1})
    assert response.status_code == 503
    assert "may not have been saved" in response.text
    assert "Orders received" in client.post(url, {"revision": 1}, follow=True).text


def test_any_other_fault_is_still_the_sites_own(war):
    client, url = browser_of(war, "co"), war.url("campaign:map")
    with failing(ProgrammingError):
        response = client.get(url)
    assert response.status_code == 500
    assert "Something went wrong" in response.text


def test_the_api_says_to_try_again_in_json(war):
    caller = Caller(war, "co")
    with failing(OperationalError):
        response = caller.send("get", "/api/v1/campaigns")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "again" in response.json()["error"]


def test_a_commit_is_synced_to_disk_before_it_is_confirmed(db):
    """No kill shows the lack of this on SQLite. Only a power cut would."""
    ask, wanted = {
        "sqlite": ("PRAGMA synchronous", 2),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(ask)
        assert cursor.fetchone() == (wanted,)
