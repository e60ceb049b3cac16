"""A file that a worker or beat touches while it does its work, for a container's health check."""

from pathlib import Path

from celery import signals


def keep(path: Path) -> None:
    """A worker's pulse is a task finished, and beat's is a task that the broker has taken."""

    def touch(**_: object) -> None:
        path.touch()

    def as_beat(**_: object) -> None:
        signals.after_task_publish.connect(touch, weak=False)

    signals.task_success.connect(touch, weak=False)
    signals.beat_init.connect(as_beat, weak=False)
