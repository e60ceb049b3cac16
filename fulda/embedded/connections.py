"""Closing stalled connections, which uvicorn would keep open for ever."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, cast

from uvicorn.protocols.http.auto import AutoHTTPProtocol

PATIENCE = 130
"""Seconds. It is longer than a proxy keeps an idle connection, so no post meets a closing one."""
SLOWEST = 200
"""Bytes a second. A connection that moves fewer uses up its patience, as a silent one does."""

Address = tuple[Any, ...]


class Connections:
    """All that are open. In a crowd, the one that has stalled longest makes way for a new one."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.open: dict[Address, Connection] = {}

    def make_room(self) -> None:
        while len(self.open) >= self.most:
            waiting = [each for each in self.open.values() if not each.is_being_served]
            if not waiting:
                return
            min(waiting, key=lambda each: each.expires).drop()

    def of(self, scope: dict[str, Any]) -> "Connection | None":
        """The one that an ASGI request came by, unless it has closed."""
        return self.open.get((*(scope["client"] or ()), *(scope["server"] or ())))


class Connection(asyncio.Protocol):
    """Passes every event on to uvicorn's protocol, and notes how the peer is keeping up."""

    def __init__(self, connections: Connections, **for_uvicorn: Any) -> None:
        self.connections = connections
        self.http: asyncio.Protocol = AutoHTTPProtocol(**for_uvicorn)
        self.expires = monotonic() + PATIENCE
        self.is_being_served = False

    def moved(self, size: int) -> None:
        self.expires = min(self.expires + size / SLOWEST, monotonic() + PATIENCE)

    @contextmanager
    def being_served(self) -> Iterator[None]:
        """While the wait is the site's doing, and not the peer's."""
        self.is_being_served = True
        try:
            yield
        finally:
            self.is_being_served, self.expires = False, monotonic() + PATIENCE

    def drop(self) -> None:
        self._forget()
        self.transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        peer, own = (transport.get_extra_info(end) or () for end in ("peername", "sockname"))
        self.address: Address = (*peer[:2], *own[:2])
        with suppress(OSError):  # asyncio does this only for listeners that it made itself
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connections.make_room()
        self.connections.open[self.address] = self
        self._watch()
        self.http.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        self.http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.moved(len(data))
        self.http.data_received(data)

    def eof_received(self) -> bool | None:
        return self.http.eof_received()

    def pause_writing(self) -> None:
        self.http.pause_writing()

    def resume_writing(self) -> None:
        self.http.resume_writing()

    def _watch(self) -> None:
        left = PATIENCE if self.is_being_served else self.expires - monotonic()
        if left > 0:
            self.timer = asyncio.get_running_loop().call_later(left, self._watch)
        else:
            self.drop()

    def _forget(self) -> None:
        self.timer.cancel()
        if self.connections.open.get(self.address) is self:
            del self.connections.open[self.address]
