"""Cleaning a WSGI environment of the headers that would make Django fail."""

import re
from wsgiref.types import WSGIEnvironment

BOUNDARY = re.compile(r';\s*boundary=("[^"]*"|[^;]*)', re.IGNORECASE)
LENGTH = re.compile("[0-9]{1,20}")
NUL_IN_A_COOKIE = re.compile(r"\x00|\\000")
"""PostgreSQL refuses even to look for one."""


def clean(environ: WSGIEnvironment) -> WSGIEnvironment:
    """It is changed in place, and returned."""
    # All text is read as UTF-8. Django would take any codec that the sender names, and some
    # of those raise errors, or make text that no database can store.
    kind, _, parameters = environ.get("CONTENT_TYPE", "").partition(";")
    boundary = BOUNDARY.search(f";{parameters}")
    environ["CONTENT_TYPE"] = kind + (boundary[0] if boundary else "")
    if not LENGTH.fullmatch(str(environ.get("CONTENT_LENGTH"))):
        environ["CONTENT_LENGTH"] = "0"
    environ["HTTP_COOKIE"] = NUL_IN_A_COOKIE.sub("?", environ.get("HTTP_COOKIE", ""))
    return environ
