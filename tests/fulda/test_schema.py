import sqlite3
from contextlib import closing, contextmanager

from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations import RunPython, RunSQL
from django.db.migrations.recorder import MigrationRecorder

from fulda.embedded import schema
from fulda.folders import PACKAGE


@contextmanager
def new_sqlite_database(path):
    usual = connections["default"]
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections["default"] = DatabaseWrapper(usual.settings_dict | given)
    try:
        yield
    finally:
        connection.close()
        connections["default"] = usual


def outline():
    """Each table's columns, keys, checks and indexes, whatever their names and order."""
    look, tables = connection.introspection, {}
    with connection.cursor() as cursor:
        for table in look.table_names():
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            tables[table] = (
                {(column.name, column.type_code, column.null_ok) for column in columns},
                {repr(sorted(rule.items())) for rule in rules},
            )
    return tables, set(MigrationRecorder(connection).applied_migrations())


def test_a_new_database_is_what_the_migrations_would_have_made(db, tmp_path):
    if connection.vendor == "sqlite":
        migrated = outline()
    else:
        with new_sqlite_database(tmp_path / "migrated.sqlite3"):
            call_command("migrate", verbosity=0)
            migrated = outline()
    with new_sqlite_database(tmp_path / "new.sqlite3"):
        schema.bring_up_to_date()
        assert outline() == migrated


def test_no_migration_writes_rows_or_sql_that_a_new_database_would_lack():
    """One that only converts old rows is harmless, and says so with `elidable=True`."""
    assert not [
        key
        for key, migration in MigrationLoader(None).disk_migrations.items()
        for step in migration.operations
        if (PACKAGE.parent / key[0]).is_dir()
        and isinstance(step, RunPython | RunSQL)
        and not step.elidable
    ]


def test_migrate_runs_only_when_a_migration_is_pending(db, tmp_path, monkeypatch):
    runs, path = [], tmp_path / "new.sqlite3"
    monkeypatch.setattr(schema, "call_command", lambda name, **_: runs.append(name))
    with new_sqlite_database(path):
        schema.bring_up_to_date()
        schema.bring_up_to_date()
        assert runs == []
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("DELETE FROM django_migrations WHERE app = 'api'")
        schema.bring_up_to_date()
    assert runs == ["migrate"]
