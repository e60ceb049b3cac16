"""Beat's scheduler, which keeps its own time and adds nothing to a queue that is already long."""

from datetime import UTC, datetime, timedelta
from time import monotonic
from typing import Any, cast

from celery import beat
from celery.utils.dispatch import Signal

LONG = 50
"""Messages. Either no worker is running, or the last sweep's work is still to be done."""

broker_answered = Signal(name="broker_answered")


class Scheduler(beat.Scheduler):
    """The schedule is fixed, so it needs no file to remember it in."""

    def setup_schedule(self) -> None:
        """By the system's clock, setting that back an hour would stop every sweep for an hour."""
        super().setup_schedule()
        origin = datetime.now(UTC) - timedelta(seconds=monotonic())

        def steady_now() -> datetime:
            return origin + timedelta(seconds=monotonic())

        for entry in self.schedule.values():
            cast(Any, entry.schedule).nowfun = steady_now

    def apply_async(
        self, entry: beat.ScheduleEntry, producer: Any = None, advance: bool = True, **kwargs: Any
    ) -> Any:
        queue = self.app.amqp.router.route({}, entry.task or "")["queue"]
        # Not the `producer` that beat keeps: once the broker has gone away in mid-message, its
        # channel stays dead, and only sending would revive it.
        with self.app.connection_for_write() as connection:
            channel = connection.default_channel
            waiting = queue.bind(channel).queue_declare().message_count
            broker_answered.send(self)
            if waiting >= LONG:
                return None
            fresh = self.app.amqp.Producer(channel, auto_declare=False)
            return super().apply_async(entry, fresh, advance, **kwargs)
