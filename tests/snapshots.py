"""Building the same rows once, and putting them back for every test that wants them."""

from copy import copy

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction


def take():
    models = apps.get_models(include_auto_created=True)
    ours = (model for model in models if not model.__module__.startswith("django."))
    return {model: rows for model in ours if (rows := list(model._base_manager.all()))}


@transaction.atomic
def restore(snapshot):
    for model, rows in snapshot.items():
        model._base_manager.bulk_create(map(copy, rows))
    # On PostgreSQL another test may have wound a sequence back below these ids.
    for statement in connection.ops.sequence_reset_sql(no_style(), list(snapshot)):
        connection.cursor().execute(statement)
