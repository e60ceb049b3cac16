"""A whole site in one process: the web server, with Celery's workers and beat in threads."""

import signal
import socket
import sys
from collections.abc import Callable
from threading import Thread

from celery.beat import Service
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from fulda.celery import app, new_app

WEB_THREADS = 8
LARGEST_REQUEST = 520 * 2**20
"""Above every limit on uploads, so that a file too large gets a form's answer."""


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until interrupted. A resolution cut short rolls back, and runs at the next start."""
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=WEB_THREADS,
        ident="Fulda",
        clear_untrusted_proxy_headers=False,  # accounts.limits decides whom to believe
        max_request_body_size=LARGEST_REQUEST,
    )
    _start_the_clock()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    announce()
    server.run()


def _start_the_clock() -> None:
    for queue in settings.CELERY_TASK_QUEUES:
        # Celery keeps the choice of queues on the app, so each worker needs its own.
        worker = new_app().WorkController(
            queues=[queue], pool_cls="solo", concurrency=1, use_eventloop=False
        )
        Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    beat = Service(app, max_interval=settings.SWEEP_SECONDS, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
