"""The table that marks a database as the demo's. It also holds how far the clock has jumped."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from django.db import connection


def claim(path: Path) -> bool:
    """Create a marked database if there is none. False for any other, which is left untouched."""
    is_new = not path.exists()
    try:
        with closing(sqlite3.connect(path)) as database:
            if is_new:
                database.execute("CREATE TABLE fulda_demo AS SELECT 0.0 AS seconds_ahead")
            database.execute("SELECT seconds_ahead FROM fulda_demo")
    except sqlite3.DatabaseError:
        return False
    return True


def is_marked() -> bool:
    return "fulda_demo" in connection.introspection.table_names()


def stored_offset() -> timedelta:
    with connection.cursor() as cursor:
        cursor.execute("SELECT seconds_ahead FROM fulda_demo")
        return timedelta(seconds=cursor.fetchone()[0])


def store_offset(offset: timedelta) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE fulda_demo SET seconds_ahead = %s", [offset.total_seconds()])
