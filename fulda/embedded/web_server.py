"""The embedded web server: uvicorn, in front of the same WSGI application that gunicorn runs."""

import sys
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

import uvicorn

from fulda.embedded.asgi import Gateway
from fulda.embedded.connections import PATIENCE, Connection, Connections

MOST_CONNECTIONS = 500
BACKLOG = 1024
FILES = 4096
"""Each connection may have a temporary file too, and the whole backlog is accepted at once."""


def web_server(application: WSGIApplication) -> uvicorn.Server:
    connections = Connections(most=min(MOST_CONNECTIONS, _raise_file_limit() // 4))
    protocol: Any = partial(Connection, connections)
    config = uvicorn.Config(
        Gateway(application, connections),
        interface="asgi3",
        http=protocol,
        ws="none",
        lifespan="off",
        loop="asyncio",
        backlog=BACKLOG,
        timeout_keep_alive=PATIENCE,
        timeout_graceful_shutdown=10,
        proxy_headers=False,  # accounts.limits decides whom to believe
        server_header=False,
        log_config=None,
        log_level="error",
        access_log=False,
    )
    return uvicorn.Server(config)


def _raise_file_limit() -> int:
    """Returns how many files may be open. A process on macOS starts with only 256."""
    if sys.platform == "win32":
        return FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = FILES if hard == resource.RLIM_INFINITY else min(FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted
