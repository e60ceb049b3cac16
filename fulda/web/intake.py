"""Taking a request in, without what in its headers Django would fail on."""

import re
from typing import Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest

BOUNDARY = re.compile(r';\s*boundary=("[^"]*"|[^;]*)', re.IGNORECASE)
LENGTH = re.compile("[0-9]{1,20}")


def declared_length(environ: dict[str, Any]) -> int:
    length = str(environ.get("CONTENT_LENGTH", ""))
    return int(length) if LENGTH.fullmatch(length) else 0


class Request(WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        # All text is read as UTF-8. Django would take any codec that the sender names, and some
        # of those raise errors, or make text that no database can store.
        kind = environ.get("CONTENT_TYPE", "")
        if ";" in kind:
            boundary = BOUNDARY.search(kind)
            environ["CONTENT_TYPE"] = kind.partition(";")[0] + (boundary[0] if boundary else "")
        environ["CONTENT_LENGTH"] = str(declared_length(environ))
        super().__init__(environ)
        # A cookie can spell a NUL, which PostgreSQL refuses even to look for.
        self.COOKIES = {name: value for name, value in self.COOKIES.items() if "\0" not in value}


class Intake(WSGIHandler):
    request_class = Request
