"""A thread in each web process, which reports to the clock however quiet the site is."""

import logging
import sqlite3
import time
from datetime import timedelta
from threading import Thread
from uuid import UUID, uuid4

from django.conf import settings
from django.db import Error, close_old_connections

from fulda.web import pending
from umpire.uptime import disk, web_processes

logger = logging.getLogger(__name__)


def start() -> None:
    Thread(target=_run, name="heartbeat", daemon=True).start()


def beat(key: UUID) -> None:
    try:
        close_old_connections()
        waited = timedelta(seconds=pending.oldest())
        web_processes.beat(key, waited=waited, takes_orders=not pending.is_stuck())
    except (Error, OSError) as error:
        logger.warning("Could not write the heartbeat: %s", error)
        if disk.filled_up(error):
            web_processes.note_full_disk()
    try:
        disk.checkpoint()
    except (Error, OSError, sqlite3.Error) as error:
        logger.warning("Could not checkpoint the database: %s", error)


def _run() -> None:
    key = uuid4()
    while True:
        try:
            beat(key)
        except Exception:  # without this thread, no deadline would ever pass
            logger.exception("The heartbeat failed")
        time.sleep(settings.SWEEP_SECONDS)
