"""The servers' end of the tripwire. They tell the script what they do, and wait for its leave."""

import os
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import signals
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

WRITE, COMMIT, PULSE = "write", "commit", "pulse"

OF_A_CAMPAIGN = re.compile(
    r'(INTO|UPDATE|DELETE FROM) "(campaign|orders|combat)_|INTO "notices_(notice|message)"'
)
"""Not the heartbeat or the delivery of mail, which go on all the while."""


def lay() -> None:
    connection_created.connect(_watch)
    signals.task_success.connect(_pulse)
    signals.after_task_publish.connect(_pulse)


def _watch(connection: BaseDatabaseWrapper, **_: object) -> None:
    if _execute not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _execute)


def _execute(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
    result = execute(sql, *more)
    if OF_A_CAMPAIGN.search(sql):
        _tell(WRITE)
        if all(hook[1] is not _committed for hook in connection.run_on_commit):
            connection.on_commit(_committed)
    return result


def _committed() -> None:
    _tell(COMMIT)


def _pulse(**_: object) -> None:
    _tell(PULSE)


def _tell(event: str) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as line:
        line.settimeout(None)  # beat sets a default
        line.connect(os.environ["FAULTS_WIRE"])
        line.sendall(f"{event} {os.environ['FAULTS_NAME']} {os.getpid()}\n".encode())
        line.recv(1)
