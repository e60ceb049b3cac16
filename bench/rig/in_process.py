"""Calling a WSGI application as a browser would, with no server or socket in between."""

import gc
import gzip
import html
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from statistics import median
from time import process_time
from typing import Any

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.test import override_settings
from django.urls import path

from bench.rig.processes import ROOT
from campaign import cache

PACKAGES = {file.parent.name for file in ROOT.glob("*/__init__.py")}
LOADED_AT_ONCE = re.compile(r'hx-get="([^"]+)"[^>]*hx-trigger="load"')


@dataclass(frozen=True)
class Browser:
    application: Callable[..., Any]
    cookies: str

    def open(self, url: str) -> float:
        """The CPU seconds spent on a page, and on the fragments that it loads at once."""
        seconds, text = self.get(url)
        fragments = map(html.unescape, LOADED_AT_ONCE.findall(text))
        return seconds + sum(self.get(each, HTTP_HX_REQUEST="true")[0] for each in fragments)

    def usual(self) -> float:
        """For the bare site: its time just now, since a shared machine's speed drifts."""
        self.open("/")
        return median(self.open("/") for _ in range(5))

    def get(self, url: str, **headers: str) -> tuple[float, str]:
        """It sends no ETag, so the answer is always whole."""
        where, _, query = url.partition("?")
        environ = {
            "REQUEST_METHOD": "GET",
            "PATH_INFO": where,
            "QUERY_STRING": query,
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "80",
            "REMOTE_ADDR": "127.0.0.1",
            "HTTP_HOST": "localhost",
            "HTTP_ACCEPT_ENCODING": "gzip, deflate, br",
            "HTTP_COOKIE": self.cookies,
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(),
        }
        began = process_time()
        response = self.application(environ | headers, lambda *_: None)
        body = b"".join(response)
        response.close()
        seconds = process_time() - began
        if response.status_code != 200:
            raise RuntimeError(f"{url} answered {response.status_code}")
        zipped = response.get("Content-Encoding") == "gzip"
        return seconds, (gzip.decompress(body) if zipped else body).decode()


def empty_caches() -> None:
    """The store, and all in Fulda's own modules that has a `cache_clear`, whatever its key."""
    for module in list(sys.modules.values()):
        if module.__name__.partition(".")[0] in PACKAGES:
            for value in list(vars(module).values()):
                if hasattr(type(value), "cache_clear"):
                    value.cache_clear()
    cache.store.clear()
    gc.collect()


def bare_site() -> WSGIHandler:
    """The yardstick: Django's own sessions and users, and no other middleware."""

    class BareRequest(WSGIRequest):
        urlconf = __name__

    class BareSite(WSGIHandler):
        request_class = BareRequest

    middleware = [
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ]
    with override_settings(MIDDLEWARE=middleware):
        return BareSite()


def _bare_view(request: HttpRequest) -> HttpResponse:
    return HttpResponse(request.user.username, status=200 if request.user.is_authenticated else 403)


urlpatterns = [path("", _bare_view)]
