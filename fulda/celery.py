"""The Celery app: `celery -A fulda.celery worker` and `celery -A fulda.celery beat`."""

import os
from pathlib import Path

from celery import Celery, signals
from django.db import close_old_connections

from fulda import liveness

TASKS = [
    "umpire.tasks",
    "umpire.notifications.tasks",
    "umpire.desk.tasks",
    "umpire.clock.seed_tasks",
    "orders.computer.tasks",
    "combat.games.tasks",
    "notices.tasks",
]


def new_app() -> Celery:
    made = Celery("fulda", include=TASKS, set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
app = new_app()
app.set_default()
app.set_current()
# Workers keep their connections, so each task checks its own first, as each request does.
signals.task_prerun.connect(close_old_connections)
if file := os.environ.get("FULDA_PULSE"):
    liveness.keep(Path(file))
