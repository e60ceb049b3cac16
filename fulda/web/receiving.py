"""Receiving a request under gunicorn, or any other server that a host gives `fulda.wsgi` to."""

import socket
import struct
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import timedelta
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils import timezone

from campaign import clock
from fulda.web import pending
from fulda.web.bodies import Body
from fulda.web.environ import clean

CHUNK = 64 * 1024
STALLED, LEAST_PATIENCE = 30.0, 2.0
"""Seconds of silence after which an upload gives up its thread. Its time in the queue counts."""
LAST_DATA_RECEIVED = struct.Struct("52xI")
"""`tcpi_last_data_recv` in Linux's `struct tcp_info`, in milliseconds."""


def receiving(application: WSGIApplication) -> WSGIApplication:
    """A request arrives with its last byte, less the time that it waited for a thread."""

    def receive(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        client: socket.socket | None = environ.get("gunicorn.socket")
        waited = _silence(client)
        with pending.request(waited), closing(Body(clean(environ))) as body:
            if not _read(body, client, patience=max(STALLED - waited, LEAST_PATIENCE)):
                start_response("408 Request Timeout", [("Content-Type", "text/plain")])
                return [b"The upload stopped before its end, so nothing was saved. Send it again."]
            body.finish()
            environ[clock.ARRIVED] = timezone.now() - timedelta(seconds=waited)
            return application(environ, start_response)

    return receive


def _silence(client: socket.socket | None) -> float:
    """Seconds since the system last received anything on it. Only TCP on Linux tells."""
    if client and sys.platform == "linux":
        with suppress(OSError, struct.error):
            info = client.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, LAST_DATA_RECEIVED.size)
            return float(LAST_DATA_RECEIVED.unpack(info)[0]) / 1000
    return 0.0


def _read(body: Body, client: socket.socket | None, patience: float) -> bool:
    """False if the sender stalled or left. The patience is for the first wait only."""
    stream = body.environ["wsgi.input"]
    try:
        while body.is_worth_reading and (left := body.declared - body.received):
            if client:
                client.settimeout(STALLED if body.received else patience)
            if not (chunk := stream.read(min(left, CHUNK))):
                return False
            body.add(chunk)
    except OSError:
        if client:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RD)  # or gunicorn would wait for the rest as well
        return False
    finally:
        if client:
            client.settimeout(None)
    return True
