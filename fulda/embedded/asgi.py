"""Running the WSGI application from an ASGI server, so that no thread ever waits on a peer.

A request is received whole before a thread takes it, and its response is sent after the thread
has gone. The usual adapters hold a thread while they send, so a few stalled peers would stop the
site. Django's own ASGI handler stores a body of any size, and reads a whole download into memory.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.utils import timezone

from campaign import clock
from fulda.embedded.connections import Connection, Connections
from fulda.web import pending
from fulda.web.bodies import Body
from fulda.web.environ import clean

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

READERS = 4
"""More would starve the post that holds SQLite's lock, since all threads share the GIL."""
CHUNK, IN_MEMORY = 64 * 1024, 256 * 1024


@dataclass(frozen=True)
class Response:
    status: int
    headers: list[tuple[bytes, bytes]]
    content: IO[bytes]


class Gateway:
    """Posts have threads of their own, so they and slow pages never hold each other up."""

    def __init__(self, application: WSGIApplication, connections: Connections) -> None:
        self.application, self.connections = application, connections
        self.readers = ThreadPoolExecutor(READERS, "reader")
        self.writers = ThreadPoolExecutor(pending.THREADS, "writer")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ, connection = _environ(scope), self.connections.of(scope)
        reads = scope["method"] in ("GET", "HEAD")
        with closing(Body(clean(environ))) as body:
            if not (connection and await _receive(body, receive)):
                return await _disconnection(receive)
            environ[clock.ARRIVED] = timezone.now()
            with connection.being_served(), nullcontext() if reads else pending.request():
                threads, loop = self.readers if reads else self.writers, asyncio.get_running_loop()
                response = await loop.run_in_executor(threads, _respond, self.application, environ)
        if not body.is_worth_reading:
            response.headers.append((b"connection", b"close"))
        with closing(response.content):
            if not await _send(response, send, connection):
                await _disconnection(receive)
        return None


def _environ(scope: Message) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        joint = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{joint}{text}" if key in environ else text
    return environ


async def _receive(body: Body, receive: Receive) -> bool:
    """False if the peer left, or was dropped, before the end."""
    while body.is_worth_reading:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.add(message.get("body", b""))
        if not message.get("more_body"):
            break
    body.finish()
    return True


def _respond(application: WSGIApplication, environ: WSGIEnvironment) -> Response:
    """In a thread. A file is left for the sender to read and close."""
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        encoded = [(k.encode("latin-1"), v.strip().encode("latin-1")) for k, v in headers]
        started[:] = int(status[:3]), encoded

    chunks: Any = application(environ, start_response)
    if isinstance(chunks, FileWrapper):
        content: Any = chunks.filelike
    else:
        try:
            content = _spooled(b"".join(chunks))
        finally:
            if hasattr(chunks, "close"):
                chunks.close()
    return Response(started[0], started[1], content)


def _spooled(content: bytes) -> IO[bytes]:
    """A large page waits for a slow reader on the disk, if that has room."""
    if len(content) > IN_MEMORY:
        with suppress(OSError), ExitStack() as on_failure:
            file = on_failure.enter_context(TemporaryFile())
            file.write(content)
            file.seek(0)
            on_failure.pop_all()
            return file
    return BytesIO(content)


async def _send(response: Response, send: Send, connection: Connection) -> bool:
    """False if the peer left, or was dropped, before the end."""
    await send(
        {"type": "http.response.start", "status": response.status, "headers": response.headers}
    )
    while (chunk := response.content.read(CHUNK)) and not connection.transport.is_closing():
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
        connection.moved(len(chunk))
        await asyncio.sleep(0)  # or a fast reader of a large file would keep others waiting
    if not chunk:
        await send({"type": "http.response.body"})
    return not chunk


async def _disconnection(receive: Receive) -> None:
    """Until the server has noticed it, returning with no whole response is logged as a fault."""
    while (await receive())["type"] != "http.disconnect":
        pass
