"""The embedded web server: waitress, which reads each request whole before a thread takes it."""

import socket
import time
from datetime import datetime
from functools import cached_property
from select import select
from typing import Any
from wsgiref.types import WSGIApplication

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from campaign import clock
from fulda.embedded import thrift
from fulda.embedded.relay import Relay
from fulda.middleware import sizes

THREADS, PATIENCE = 8, 0.04
MOST_CONNECTIONS = 220
"""At this many it accepts no more. A process on macOS may have only 256 files open."""
CROWDED, IDLE_SECONDS = 40, 1


def web_server(application: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    server = create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        _dispatcher=Relay(THREADS, PATIENCE),
        connection_limit=MOST_CONNECTIONS,
        ident="Fulda",
        clear_untrusted_proxy_headers=False,  # accounts.limits decides whom to believe
        max_request_body_size=sizes.MOST_HEARD_OUT,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server


class Body(OverflowableBuffer):
    """Past its route's limit it only counts, so what `sizes` will refuse never fills the disk."""

    def __init__(self, overflow: int, path: str) -> None:
        super().__init__(overflow)
        self.path, self.size = "/" + path.lstrip("/"), 0

    def __len__(self) -> int:
        return self.size

    def append(self, s: bytes) -> None:
        self.size += len(s)
        if self.size <= sizes.ORDINARY or self.size <= self.largest:
            super().append(s)

    @cached_property
    def largest(self) -> int:
        return sizes.largest_for(self.path)


class Request(HTTPRequestParser):
    """It arrives with its last byte, however long it then waits for a thread."""

    arrived: datetime
    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = Body(self.adj.inbuf_overflow, self.path)

    def received(self, data: bytes) -> int:
        self.arrived = clock.now()
        return super().received(data)


class Task(WSGITask):
    request: Any

    def get_environment(self) -> Any:
        return super().get_environment() | {clock.ARRIVED: self.request.arrived}


class Channel(HTTPChannel):
    """Browsers leave a connection open for minutes. In a crowd, those make way for new ones."""

    parser_class, task_class = Request, Task
    server: Any

    def service(self) -> None:
        super().service()
        thrift.clean_up()

    def readable(self) -> bool:
        if len(self.server.active_channels) > CROWDED and self._is_idle():
            # At once, since whatever a browser sent before the loop came round would be lost.
            self.handle_close()
            self.server.pull_trigger()  # a full server must look again to find that it has room
            return False
        return super().readable()

    def writable(self) -> bool:
        """The loop would fail on a socket that `readable` has just closed."""
        return self.socket is not None and bool(super().writable())

    def _is_idle(self) -> bool:
        busy = self.request or self.requests or self.total_outbufs_len
        if busy or time.time() - self.last_activity < IDLE_SECONDS:
            return False
        # A request may have come since the last look, and be still unread.
        return self.socket is not None and not select([self.socket], [], [], 0)[0]
