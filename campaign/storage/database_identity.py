"""Detect that the database was restored from a backup."""

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

ON_POSTGRESQL = """
    SELECT concat_ws('/', system_identifier, timeline_id, 'campaign_stage'::regclass::oid)
    FROM pg_control_system(), pg_control_checkpoint()
"""
"""`pg_restore` makes each table anew, and recovery to a point in time starts another timeline."""


def database_identity(database: BaseDatabaseWrapper | None = None) -> str:
    """It lasts through restarts and upgrades of Fulda, and is another after a restore."""
    with (database or connection).cursor() as cursor:
        cursor.execute(ON_POSTGRESQL if cursor.db.vendor == "postgresql" else "PRAGMA user_version")
        return str(cursor.fetchone()[0])
