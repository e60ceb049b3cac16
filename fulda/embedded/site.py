"""A whole site in one process: the web server, with Celery's workers and beat in threads."""

import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from celery.beat import Service
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from fulda.celery import app, new_app
from fulda.embedded.web_server import web_server
from fulda.web import heartbeat
from umpire.uptime import outages


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until interrupted. A resolution cut short rolls back, and runs at the next start."""
    server = web_server(get_wsgi_application())
    heartbeat.start()
    _start_the_clock()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt):
        announce()
        server.run([listener])


def _start_the_clock() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # or each worker would run all of Django's checks
    outages.beat()  # or until the first sweep, pages would say that the clock is not running
    for queue in settings.CELERY_TASK_QUEUES:
        # Celery keeps the choice of queues on the app, so each worker needs its own.
        worker = new_app().WorkController(
            queues=[queue], pool_cls="solo", concurrency=1, use_eventloop=False
        )
        Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    beat = Service(app, max_interval=settings.SWEEP_SECONDS, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
