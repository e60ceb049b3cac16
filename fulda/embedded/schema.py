"""Bringing a site's database up to date at its start, which `migrate` takes seconds to do."""

from collections.abc import Iterator
from importlib.util import find_spec
from pkgutil import iter_modules

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


def bring_up_to_date() -> None:
    recorder, migrations = MigrationRecorder(connection), set(_migrations())
    if connection.vendor == "sqlite" and not recorder.has_table():
        _create(recorder, migrations)
    elif not migrations <= recorder.applied_migrations().keys():
        call_command("migrate", verbosity=0)


def _create(recorder: MigrationRecorder, migrations: set[tuple[str, str]]) -> None:
    """Straight from the models, in one transaction. A test holds it to what `migrate` makes."""
    with connection.schema_editor() as editor:
        if recorder.has_table():  # another server on this folder had the lock first
            return
        models: list[type[Model]] = [recorder.Migration, *apps.get_models()]
        for model in models:
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        rows = [recorder.Migration(app=app, name=name) for app, name in sorted(migrations)]
        recorder.migration_qs.bulk_create(rows)


def _migrations() -> Iterator[tuple[str, str]]:
    """By the files' names, without importing them."""
    for app in apps.get_app_configs():
        if package := find_spec(f"{app.name}.migrations"):
            for module in iter_modules(package.submodule_search_locations):
                yield app.label, module.name
