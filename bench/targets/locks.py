"""How long each act holds the lock in a campaign of the largest legal size.

It is processor time, from the start of a transaction to its end, on SQLite, where the lock is the
whole site's. Each act starts with empty caches, as in a process that has not seen the campaign.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from unittest.mock import patch

from django.db import connection
from django.urls import get_resolver

from bench.figures import Figure
from bench.rig import site

LONGEST = 2.0


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        # These import models, so they come after the site is set up.
        acts, rig = (
            import_module("bench.worlds.largest_acts"),
            import_module("bench.rig.in_process"),
        )
        get_resolver().check()  # A server has loaded its views already.
        for name, act in acts.in_order():
            rig.empty_caches()
            began = process_time()
            with transactions() as held:
                act()
            measured = f"{max(held):.2f} s, of {process_time() - began:.1f} s in all"
            yield Figure(name, measured, f"{LONGEST:.0f} s", max(held) <= LONGEST)


@contextmanager
def transactions() -> Iterator[list[float]]:
    """The length of each that is committed or rolled back meanwhile."""
    lengths, began = list[float](), list[float]()

    def note_begin(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("BEGIN IMMEDIATE"):
            began.append(process_time())
        return execute(sql, *rest)

    def noting(end: Callable[[], None]) -> Callable[[], None]:
        def end_and_note() -> None:
            end()
            lengths.append(process_time() - began.pop())

        return end_and_note

    with (
        connection.execute_wrapper(note_begin),
        patch.object(connection, "commit", noting(connection.commit)),
        patch.object(connection, "rollback", noting(connection.rollback)),
    ):
        yield lengths
