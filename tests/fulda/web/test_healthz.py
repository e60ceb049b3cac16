from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from accounts import limits
from notices import outbox
from notices.models import MailServer
from tests.war import MONDAY
from umpire.uptime import outages, web_processes


@pytest.fixture
def ask(db, travel, client):
    def ask(query=""):
        response = client.get(f"/healthz{query}")
        return response.status_code, response.json()

    outages.beat()
    return ask


def test_a_healthy_site_says_so_and_no_more(ask):
    outbox.send_letter("co@example.org", "Red attacks", "At dawn.")
    assert ask() == (
        200,
        {
            "ok": True,
            "database": {"ok": True},
            "clock": {"ok": True, "last_sweep": "2027-01-04T18:00:00Z"},
            "outbox": {"ok": True, "mail": "not set up", "discord": "ok"},
        },
    )


def test_a_silent_clock_fails_the_site_but_not_its_web_server(ask, travel):
    travel(MONDAY + timedelta(minutes=3))
    status, said = ask()
    assert (status, said["clock"]) == (503, {"ok": False, "last_sweep": "2027-01-04T18:00:00Z"})
    assert ask("?only=database") == (200, {"ok": True, "database": {"ok": True}})


def test_an_outbox_that_nobody_serves_fails_but_a_mail_server_that_refuses_is_only_told_of(
    ask, travel
):
    outbox.send_letter("co@example.org", "An invitation", "Join us.")
    travel(MONDAY + timedelta(minutes=11))
    assert ask("?only=outbox")[0] == 503
    MailServer.objects.create(host="mail.example.org", failures=3, rests_until=timezone.now())
    status, said = ask("?only=outbox")
    assert (status, said["outbox"]["mail"]) == (200, "failing")


def test_a_database_that_is_away_fails_everything_without_saying_where_it_is(ask):
    def refuse(*_):
        raise OperationalError("no route to db.example.org")

    with connection.execute_wrapper(refuse):
        down = {"ok": False}
        assert ask() == (503, {"ok": False, "database": down, "clock": down, "outbox": down})


def test_an_unknown_part_is_never_healthy(ask):
    assert ask("?only=redis") == (400, {"error": "“only” takes one of: database, clock, outbox."})


def test_a_sweep_from_before_the_systems_clock_was_set_back_proves_nothing(ask, travel):
    travel(MONDAY - timedelta(hours=1))
    assert ask("?only=clock")[0] == 503
    outages.beat()
    assert ask("?only=clock")[0] == 200


def test_setting_the_systems_clock_back_makes_no_mail_or_sign_in_wait_longer(ask, travel):
    MailServer.objects.create(host="mail.example.org")
    outbox.send_letter("co@example.org", "An invitation", "Join us.")
    for _ in range(limits.PASSWORDS.most):
        limits.PASSWORDS.allows("co")
    travel(MONDAY - timedelta(hours=1))
    assert not outbox.due_letters().exists()
    outages.beat()
    assert outbox.due_letters().exists()
    assert limits.PASSWORDS.is_reached("co")
    travel(timezone.now() + limits.PASSWORDS.within)
    assert not limits.PASSWORDS.is_reached("co")


def test_a_database_that_can_be_read_but_not_written_is_not_ok(ask, travel):
    web_processes.beat(uuid4())
    travel(MONDAY + timedelta(minutes=3))
    status, said = ask("?only=database")
    assert (status, said["database"]) == (503, {"ok": False, "cause": "nothing can be written"})
