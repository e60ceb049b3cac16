"""What would otherwise grow for as long as a site runs."""

from datetime import timedelta

from django.contrib.sessions.models import Session

from accounts import tickets
from accounts.models import Purpose, Ticket
from campaign import clock
from notices import tasks as outbox_tasks
from notices.models import Notice
from tests.war import MONDAY
from umpire import tasks
from umpire.models import Outage


def test_what_has_had_its_day_is_purged_and_the_rest_is_kept(war, travel):
    def leave_traces():
        war.client("co")
        tickets.issue(war.seat("co").user, Purpose.PASSWORD)
        Outage.objects.create(began_at=clock.now(), ended_at=clock.now())
        war.seat(None).tell([war.seat("co").user], "News", "/")

    user = war.seat("xo").user
    used = tickets.find(tickets.issue(user, Purpose.PASSWORD), Purpose.PASSWORD)
    tickets.spend(used)
    leave_traces()
    travel(MONDAY + timedelta(days=366))
    leave_traces()
    tasks.tidy()
    outbox_tasks.tidy()
    assert [model.objects.count() for model in (Session, Outage, Notice)] == [1, 1, 1]
    assert Ticket.objects.exclude(pk=used.pk).get() == tickets.unspent().get()
    assert Ticket.objects.filter(pk=used.pk).exists()
