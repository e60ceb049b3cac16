"""No commit can race a checkpoint, which before SQLite 3.51.3 could corrupt the database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest
from django.db import connection

from fulda.web import heartbeat
from umpire.exports import backups
from umpire.models import WebHeartbeat
from umpire.uptime import disk, web_processes

pytestmark = pytest.mark.sqlite


@pytest.fixture
def database(transactional_db):
    """Its log is twice as long as SQLite would let it get."""
    connection.close()
    web_processes.beat(uuid4())
    path = Path(connection.settings_dict["NAME"])
    with closing(sqlite3.connect(path)) as keeping_it_open:
        keeping_it_open.execute("SELECT * FROM django_migrations").fetchall()
        written = path.stat().st_mtime_ns
        for _ in range(10):
            WebHeartbeat.objects.update(padding=os.urandom(disk.LONG_LOG // 5))
        yield path, lambda: path.stat().st_mtime_ns != written


def log_size(path):
    return Path(f"{path}-wal").stat().st_size


def test_neither_a_commit_nor_a_backup_nor_a_closing_connection_checkpoints(database, tmp_path):
    path, was_checkpointed = database
    with (tmp_path / "backup.zip").open("wb") as target:
        backups.write_backup(path, target)
    connection.close()
    assert log_size(path) > 2 * disk.LONG_LOG
    assert not was_checkpointed()


def test_the_heartbeat_checkpoints_a_long_log_and_the_next_write_cuts_it_back(database):
    path, was_checkpointed = database
    heartbeat.beat(uuid4())
    assert was_checkpointed()
    WebHeartbeat.objects.update(padding=b"next")
    assert log_size(path) <= disk.LONG_LOG


def test_no_one_can_write_during_a_checkpoint(database, monkeypatch):
    (path, _), connect, refusals = database, sqlite3.connect, []

    def try_to_write(statement):
        with closing(connect(path, timeout=0)) as rival:
            try:
                rival.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append((statement, str(error)))

    def watched(*args):
        made = connect(*args)
        made.set_trace_callback(try_to_write)
        return made

    monkeypatch.setattr(sqlite3, "connect", watched)
    disk.checkpoint()
    assert refusals == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]
