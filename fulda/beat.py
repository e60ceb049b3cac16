"""Beat's scheduler, which adds nothing to a queue that is already long."""

from typing import Any

from celery import beat
from celery.utils.dispatch import Signal

LONG = 50
"""Messages. Either no worker is running, or the last sweep's work is still to be done."""

broker_answered = Signal(name="broker_answered")


class Scheduler(beat.Scheduler):
    """The schedule is fixed, so it needs no file to remember it in."""

    def apply_async(
        self, entry: beat.ScheduleEntry, producer: Any = None, advance: bool = True, **kwargs: Any
    ) -> Any:
        queue = self.app.amqp.router.route({}, entry.task)["queue"]
        waiting = queue.bind(producer.channel).queue_declare().message_count
        broker_answered.send(self)
        return super().apply_async(entry, producer, advance, **kwargs) if waiting < LONG else None
