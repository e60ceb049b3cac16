"""The Celery app: `celery -A fulda.celery worker` and `celery -A fulda.celery beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fulda.settings")
app = Celery("fulda", include=["umpire.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
