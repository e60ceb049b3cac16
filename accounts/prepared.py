"""Prepared queries, for the few that nearly every request makes.

The ORM takes several times as long to write a query's SQL, and to make models of its rows, as the
database takes to answer. A prepared query writes its SQL once, and PostgreSQL keeps its plan. It
keeps no rows, so is never stale.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

Blank = RawSQL
"""What a query is given in place of each argument: a value, or a list of them for `__in`."""


def prepared(query: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Call the result with ids, text or lists of ids. An empty list finds nothing, at no cost.

    It follows `select_related`, `annotate` and `only`. Rows that point at the same row share its
    model. Models are made as unpickling makes them, with no `__init__` and no signals.
    """

    @wraps(query)
    def run(*arguments: int | str | list[int]) -> list[M]:
        lists = [each if isinstance(each, list) else [each] for each in arguments]
        if not all(lists):
            return []
        values = [value for each in lists for value in each]
        return _statement(query, tuple(map(len, lists))).run(values)

    return run


class _Place(int):
    """Stands for the value with this number among the SQL's parameters."""


class _Statement:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        selected = [expression for expression, _, _ in compiler.select]
        converters = {n: each for n, (each, _) in compiler.get_converters(selected).items()}
        self.reader = _Reader(
            compiler.klass_info, selected, converters, compiler.annotation_col_map
        )

    def run(self, values: list[int | str]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        given = [values[each] if isinstance(each, _Place) else each for each in self.parameters]
        with connection.cursor() as cursor:
            # Django's log of queries can read the SQL only from a cursor of its own.
            if connection.vendor == "postgresql" and not connection.queries_logged:
                _keep_the_plan(cursor, connection)
            cursor.execute(self.sql, given)
            rows = cursor.fetchall()
        return self.reader.models(rows, connection)


def _keep_the_plan(cursor: Any, connection: Any) -> None:
    """Django's own cursor writes the values into the SQL, so that each run is planned afresh."""
    # Imported late, so that a site on SQLite starts without it.
    from psycopg import Cursor

    cursor.cursor = Cursor(connection.connection)


class _Reader:
    """Makes the models of one of a query's tables, and through others those of its joins."""

    def __init__(
        self,
        table: dict[str, Any],
        selected: list[Any],
        converters: dict[int, list[Any]],
        annotations: dict[str, int],
    ) -> None:
        self.model, joins = table["model"], table.get("related_klass_infos", ())
        self.link: Any = table.get("local_setter")
        self.link_back: Any = table.get("remote_setter")
        self.joined = [_Reader(each, selected, converters, {}) for each in joins]
        columns = {selected[n].target.attname: n for n in table["select_fields"]} | annotations
        self.key = columns[self.model._meta.pk.attname]
        # With the key once more, since `itemgetter` gives no tuple for a single column.
        self.names, self.own_part = tuple(columns), itemgetter(*columns.values(), self.key)
        self.converters = [
            (name, converter, selected[n])
            for name, n in columns.items()
            for converter in converters.get(n, ())
        ]

    def models(self, rows: Sequence[Sequence[Any]], connection: Any) -> list[Any]:
        """One for each row, or None where an outer join found nothing."""
        distinct = {row[self.key]: row for row in rows if row[self.key] is not None}
        made = {key: self._model(row, connection) for key, row in distinct.items()}
        own_rows = list(distinct.values())
        for other in self.joined if made else ():
            related = other.models(own_rows, connection)
            for model, relative in zip(made.values(), related, strict=True):
                other.link(model, relative)
                if relative is not None:
                    other.link_back(relative, model)
        return [made.get(row[self.key]) for row in rows]

    def _model(self, row: Sequence[Any], connection: Any) -> Model:
        values = dict(zip(self.names, self.own_part(row), strict=False))
        for name, converter, expression in self.converters:
            if (value := values[name]) is not None:
                values[name] = converter(value, expression, connection)
        values["_state"] = state = ModelState()
        state.adding, state.db, state.fields_cache = False, DEFAULT_DB_ALIAS, {}
        model: Model = self.model.__new__(self.model)
        model.__dict__ = values
        return model


@lru_cache(maxsize=256)
def _statement(query: Callable[..., QuerySet[Any]], lengths: tuple[int, ...]) -> _Statement:
    places = map(_Place, range(sum(lengths)))
    blanks = [Blank(", ".join(["%s"] * n), [next(places) for _ in range(n)]) for n in lengths]
    return _Statement(query(*blanks))
