"""Seeing what a request leaves changed in the database."""

import re
from contextlib import contextmanager

from django.db import connection

WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b[A-Z ]*"(\w+)"')


@contextmanager
def tables_written():
    """Gives a list, and fills it. A write that found no row, or was rolled back, is left out.

    So is the cache, which holds only the count of API calls.
    """
    written, savepoints = [], {}

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            savepoints[sql.split()[-1]] = len(written)
        elif sql.startswith("ROLLBACK TO"):
            del written[savepoints[sql.split()[-1]] :]
        # SQLite does not count an insert's rows until what it returns has been read.
        elif (write := WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            written.extend({write[2]} - {"cache"})
        return result

    with connection.execute_wrapper(watch):
        yield written
