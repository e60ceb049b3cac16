"""The disk under the database: whether it is full, and SQLite's checkpoints."""

import errno
import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection, transaction

LEAST_FREE = 1_000_000
"""Bytes. With fewer, a small write may still fit where an order or a report does not."""
LONG_LOG = 4_000_000
"""Bytes. It matches `journal_size_limit`, to which SQLite cuts the log back."""
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"


def is_full() -> bool:
    """PostgreSQL's disk is out of sight, and shows only in its errors."""
    return connection.vendor == "sqlite" and _has_no_room(_database().parent)


def filled_up(error: BaseException | None) -> bool:
    """Whether a full disk is what caused this error."""
    if error is None:
        return False
    return (
        (isinstance(error, OSError) and error.errno in NO_ROOM)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or (isinstance(error, OperationalError | OSError) and _any_is_full())
        or filled_up(error.__cause__ or error.__context__)
    )


class FullDiskFilter(logging.Filter):
    """Logs a full disk in one line. Its traceback would show only which write came first."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and filled_up(record.exc_info[1]):
            record.msg, record.args = f"The disk is full, so make room. {record.getMessage()}", ()
            record.exc_info = record.exc_text = None
        return True


def checkpoint() -> None:
    """Copy SQLite's write-ahead log into the database once it is long, while no one can commit.

    Before 3.51.3, a commit that restarts the log just as a checkpoint begins can corrupt the
    database (https://sqlite.org/wal.html#walresetbug). So automatic checkpoints are off, and
    this one holds the write lock. SQLite's own blocking modes would not do: they go ahead without
    the lock if it is busy. The only other checkpoint is by the last connection to close.
    """
    if connection.vendor != "sqlite":
        return
    log = Path(f"{_database()}-wal")
    if log.exists() and log.stat().st_size > LONG_LOG:
        # A connection cannot checkpoint inside its own transaction, so a second one does.
        with transaction.atomic(), closing(sqlite3.connect(_database())) as second:
            second.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _any_is_full() -> bool:
    """An error may not say: SQLite has "I/O error", and a PostgreSQL on this disk just stops."""
    return is_full() or _has_no_room(settings.PREVIEWS)


def _has_no_room(folder: Path) -> bool:
    return folder.exists() and shutil.disk_usage(folder).free < LEAST_FREE


def _database() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()
