import shutil
import time
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import time_machine
from celery.beat import SchedulingError

from bench.rig.services import Redis
from fulda.beat import LONG, Scheduler, broker_answered
from fulda.celery import new_app


def test_beat_adds_nothing_to_a_long_queue_and_goes_on_once_it_is_shorter():
    app, name = new_app(), uuid4().hex
    app.conf.update(CELERY_TASK_ROUTES={"*": {"queue": name}})
    scheduler = Scheduler(app)

    def waiting_after(rounds):
        for _ in range(rounds):
            scheduler.apply_async(scheduler.schedule["sweep"], scheduler.producer)
        return queue.qsize()

    with app.connection() as connection, connection.SimpleQueue(name) as queue:
        assert waiting_after(LONG + 5) == LONG
        queue.clear()
        assert waiting_after(1) == 1
        assert queue.get_nowait().headers["expires"]


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs `redis-server` on the PATH")
def test_beat_goes_on_after_redis_died_in_mid_message():
    with Redis() as redis:
        app = new_app()
        app.conf.update(CELERY_BROKER_URL=redis.url, CELERY_BROKER_TRANSPORT_OPTIONS={})
        scheduler = Scheduler(app)
        sweep, producer = scheduler.schedule["sweep"], scheduler.producer

        def crash(**_):
            broker_answered.disconnect(crash)
            redis.crash()

        broker_answered.connect(crash)
        with pytest.raises(SchedulingError):
            scheduler.apply_async(sweep, producer)
        redis.start()
        scheduler.apply_async(sweep, producer)

        with app.connection() as connection:
            assert connection.default_channel.client.llen("celery") == 1
        scheduler.close()


def test_sweeps_go_on_after_the_systems_clock_is_set_back(monkeypatch):
    app, sent = new_app(), []
    app.conf.update(CELERY_BEAT_SCHEDULE={"sweep": {"task": "sweep", "schedule": 0.05}})
    monkeypatch.setattr(Scheduler, "apply_entry", lambda _, entry, **__: sent.append(entry.name))
    scheduler = Scheduler(app, max_interval=0.05)

    def sweeps():
        sent.clear()
        for _ in range(20):
            time.sleep(max(scheduler.tick(), 0.01))
        return sent.count("sweep")

    assert sweeps() >= 2
    with time_machine.travel(datetime.now(UTC) - timedelta(hours=1)):
        assert sweeps() >= 2
