"""Delivery by real threads and processes."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import time_machine
from django.db import connection
from django.utils import timezone

from bench.rig.processes import FULDA, PATIENCE, wait_for
from bench.rig.site import url_of_database
from campaign.models import Stage
from fulda.celery import app
from notices import outbox
from tests.notices.stand_ins import connect, deliver
from tests.war import War

TUNING = """
from fulda import settings
settings.EMAIL_TIMEOUT = 3600
for entry in settings.CELERY_BEAT_SCHEDULE.values():
    entry["schedule"] = 0.2
"""
"""Quick sweeps, and a mail client that outwaits the test."""


def test_racing_workers_send_each_message_once_and_a_webhooks_in_order(
    transactional_db, travel, smtp, discord
):
    war, numbers = War(travel), [str(number) for number in range(12)]
    connect(war, "public")
    for number in numbers:
        outbox.send_letter("co@example.org", number, "Hello")
        war.seat(None).tell([], number, "/", discord=[None])

    def work(_):
        deliver()
        connection.close()

    with ThreadPoolExecutor(3) as workers:
        list(workers.map(work, range(3)))
    assert sorted((each["Subject"] for each in smtp.mail("co")), key=int) == numbers
    assert [text.split("\n")[1] for text in discord.texts("public")[1:]] == numbers


def test_a_turn_resolves_while_the_mail_server_hangs(transactional_db, smtp, start, tmp_path):
    with time_machine.travel(timezone.now() - timedelta(days=1)):
        war = War(None)
    Stage.objects.update(deadline=timezone.now() + timedelta(days=3))
    hanging, let_go = Event(), Event()
    smtp.on_mail = lambda: hanging.set() or let_go.wait(PATIENCE)
    outbox.send_letter("co@example.org", "Welcome", "Hello")
    serve = [*FULDA[:2], TUNING + FULDA[2], "serve", "--port", 0, "--data", tmp_path]
    site = start(*serve, DATABASE_URL=url_of_database())
    try:
        wait_for(hanging.is_set, site)
        Stage.objects.update(deadline=timezone.now() - timedelta(minutes=1))
        wait_for(lambda: war.stage.kind == "battles", site)
        assert outbox.waiting().exists()
    finally:
        let_go.set()
    wait_for(lambda: not outbox.waiting().exists(), site)
    assert (len(smtp.envelopes), site.stop()) == (1, 0)
    assert "Traceback" not in site.output


def test_a_plain_worker_serves_every_task_that_beat_sends():
    app.loader.import_default_modules()
    tasks = [entry["task"] for entry in app.conf.beat_schedule.values()]
    assert set(tasks) <= app.tasks.keys()
    queues = {app.amqp.router.route({}, task)["queue"].name for task in tasks}
    assert queues == app.amqp.queues.consume_from.keys() == {"celery", "notices"}
