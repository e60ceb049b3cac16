"""What the clock asks of the database, which must not grow with what it works on."""

from datetime import timedelta

from celery import Task
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaign.models import Role
from notices import tasks as outbox_tasks
from notices.models import Message, Notice
from tests.combat.fronts import THREE_FRONTS
from tests.notices.stand_ins import HOOKS, connect, give_addresses
from tests.war import CAST, MONDAY, TUESDAY_NIGHT, War
from umpire import tasks
from umpire.clock import resolution
from umpire.notifications import reminders

CROWD = CAST | {f"player-{number}": (Role.PLAYER, "armor") for number in range(3)}


def queries(work, *args):
    """Savepoints aside, of which a test's own transaction makes more."""
    with CaptureQueriesContext(connection) as made:
        work(*args)
    return sum("SAVEPOINT" not in query["sql"] for query in made)


def staffed(travel, cast):
    war = War(travel, THREE_FRONTS, cast=cast)
    give_addresses(*cast)
    connect(war, *HOOKS)
    return war


def counts_of_a_turn(travel, cast, battles):
    travel(MONDAY)
    war = staffed(travel, cast)
    war.submit("guards", g1="move-W", **{"g2": "move-W"} if battles > 1 else {})
    war.submit("tanks", **{"t1": "move-SW"} if battles > 1 else {})

    travel(TUESDAY_NIGHT - timedelta(hours=1))
    told = Notice.objects.count()
    reminding = queries(reminders.remind, war.pk)
    assert Notice.objects.count() > told

    travel(TUESDAY_NIGHT + resolution.GRACE)
    orders = queries(resolution.resolve_if_due, war.pk)
    assert war.stage.battles.count() == battles

    war.report("co", "red")
    travel(war.stage.deadline + resolution.GRACE)
    reports = queries(resolution.resolve_if_due, war.pk)
    assert war.stage.turn == 2
    return reminding, orders, reports


def test_a_turn_takes_the_same_queries_however_many_people_and_battles(db, travel):
    with transaction.atomic():
        few = counts_of_a_turn(travel, CAST, 1)
        transaction.set_rollback(True)
    assert counts_of_a_turn(travel, CROWD, 3) == few


def test_a_task_for_a_stage_that_is_already_resolved_only_reads(war):
    war.pass_deadline()
    with CaptureQueriesContext(connection) as made:
        resolution.resolve_if_due(war.pk)
    assert {query["sql"].split()[0] for query in made} <= {"SELECT", "SAVEPOINT", "RELEASE"}


def test_the_sweeps_take_the_same_queries_however_much_they_find(war, travel, monkeypatch):
    def counts():
        Message.objects.bulk_create(Message(user=user) for user in User.objects.all())
        travel(TUESDAY_NIGHT + resolution.GRACE)
        tasks.sweep()
        queued.clear()
        return queries(tasks.sweep), queries(outbox_tasks.sweep_outbox)

    queued = []
    monkeypatch.setattr(Task, "apply_async", lambda task, *args, **_: queued.append(task.name))
    one = counts()
    travel(MONDAY)
    War(travel, cast={})
    assert counts() == one
    assert queued == ["umpire.tasks.resolve_campaign"] * 2 + ["notices.tasks.send_mail"]
