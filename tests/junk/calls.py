"""A request as a value, and a browser that sends it and notes what the site made of it."""

import logging
import traceback
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.db import connection, transaction
from django.template import Template
from django.urls import Resolver404, resolve

from accounts.models import User
from tests.clients import Client

BOUNDARY = "fulda-boundary"
CSRF = {"csrfmiddlewaretoken": "c" * 32}
BOOKKEEPING = ("django_session", "accounts_attempt", "api_token")
"""Tables that a refused request may write to."""


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Call:
    """`query` and `fields` map a name to a list of values. `body` takes the place of fields."""

    method: str
    path: str
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    body: bytes | None = None
    button: str = ""
    """The name of the one that was pressed."""
    typed: frozenset = frozenset()
    """The fields that a user types in."""
    numbers: frozenset = frozenset()
    """Those of them that hold a number or a time."""
    shown: frozenset = frozenset()
    """Those that are typed, chosen or ticked."""

    @classmethod
    def to(cls, url, method="GET", **more):
        parts = urlsplit(url)
        return cls(method, parts.path, grouped(parse_qsl(parts.query, True)), **more)

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def match(self):
        return _route_of(self.path, settings.ROOT_URLCONF)

    @property
    def url(self):
        query = urlencode(self.query, doseq=True, errors="surrogatepass")
        return f"{self.path}?{query}".removesuffix("?")

    def encoded(self):
        if self.body is not None or self.method == "GET":
            return self.body or b"", "application/json"
        parts = [_part(name, value) for name, values in self.fields.items() for value in values]
        body = b"".join([*parts, f"--{BOUNDARY}--\r\n".encode()])
        return body, f"multipart/form-data; boundary={BOUNDARY}"


@lru_cache(1000)
def _route_of(path, urls):
    try:
        return resolve(path, urls)
    except Resolver404:
        return None


def grouped(pairs):
    groups = {}
    for name, value in pairs:
        groups.setdefault(name, []).append(value)
    return groups


def _part(name, value):
    def quoted(text):
        return text.replace('"', "%22").replace("\r", "%0D").replace("\n", "%0A")

    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{quoted(name)}"'
    if isinstance(value, File):
        head, content = f'{head}; filename="{quoted(value.name)}"', value.content
    else:
        content = value.encode(errors="surrogatepass")
    return b"%b\r\n\r\n%b\r\n" % (head.encode(errors="surrogatepass"), content)


@dataclass
class Answer:
    """`call` and `response` are the last, after any redirects."""

    call: Call
    response: object = None
    request: object = None
    """The first, as its view had it."""
    writes: list = field(default_factory=list)
    crash: str = ""

    @cached_property
    def html(self):
        is_page = self.response and self.response.get("Content-Type", "").startswith("text/html")
        return self.response.text if is_page else ""


class Browser:
    def __init__(self, who):
        self.client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        self.client.cookies["csrftoken"] = CSRF["csrfmiddlewaretoken"]
        if who:
            self.client.force_login(User.objects.get(username=who))

    @contextmanager
    def undoing(self):
        cookies = deepcopy(self.client.cookies)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.client.cookies = cookies

    def send(self, call):
        answer = Answer(call)
        with crashes() as logged, _templates_unwatched():
            with connection.execute_wrapper(_noting(answer.writes)):
                answer.response = self._send(call)
            answer.request = answer.response.wsgi_request
            for _ in range(5):
                onward = answer.response.get("Location") or answer.response.get("HX-Redirect", "")
                if not onward.startswith("/"):
                    break
                answer.call = Call.to(onward)
                answer.response = self._send(answer.call)
        # The health check answers 503 because no clock runs in a test.
        if logged or (answer.response.status_code >= 500 and call.path != "/healthz"):
            answer.crash = logged[0] if logged else f"status {answer.response.status_code}"
        return answer

    def _send(self, call):
        body, kind = call.encoded()
        sent = {f"HTTP_{name.upper().replace('-', '_')}": v for name, v in call.headers.items()}
        own = {key: sent.pop(f"HTTP_{key}") for key in _UNPREFIXED if f"HTTP_{key}" in sent}
        return self.client.generic(call.method, call.url, body, kind, **sent, **own)


_UNPREFIXED = ("CONTENT_TYPE", "CONTENT_LENGTH")


def _templates_unwatched():
    """Django's test client copies the context of each one, which is a third of its time."""
    return patch.object(Template, "_render", lambda self, context: self.nodelist.render(context))


def _noting(writes):
    def execute(run, sql, parameters, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and sql.split('"')[1] not in BOOKKEEPING:
            writes.append((sql, parameters))
        return run(sql, parameters, many, context)

    return execute


@contextmanager
def crashes():
    """Exceptions that were logged, since the API, the sweep and the outbox catch their own."""
    logged = []

    class Noting(logging.Handler):
        def emit(self, record):
            if record.exc_info and not record.name.startswith("django.security"):
                logged.append("".join(traceback.format_exception(record.exc_info[1], limit=-6)))

    root = logging.getLogger()
    handlers, root.handlers = root.handlers, [Noting(logging.ERROR)]
    try:
        yield logged
    finally:
        root.handlers = handlers
