from uuid import uuid4

from fulda.beat import LONG, Scheduler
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
