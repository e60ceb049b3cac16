"""A file that a worker or beat touches while it does its work, for a container's health check."""

from pathlib import Path

from celery import signals

from fulda.beat import broker_answered


def keep(path: Path) -> None:
    """A worker touches it after each task, and beat after each answer from the broker."""

    def touch(**_: object) -> None:
        path.touch()

    signals.task_success.connect(touch, weak=False)
    broker_answered.connect(touch, weak=False)
