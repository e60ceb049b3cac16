"""The host's environment variables, checked. docs/hosting.md lists them."""

import logging
import os
import re
import ssl
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import httpx
from django.core.exceptions import ImproperlyConfigured

from fulda.folders import DATABASE_NAME, data_folder, stored_secret_key

logger = logging.getLogger(__name__)

SHORTEST_KEY, FEWEST_DISTINCT = 32, 5
HOST = re.compile(r"[a-z0-9.-]+|\[[a-f0-9:.]+\]")
"""Django answers to no other."""

# With its defaults, SQLite fails a write that meets another instead of waiting for it.
SQLITE = {
    "transaction_mode": "IMMEDIATE",
    # A request that came in time waits for the lock. A longer wait is an outage.
    "timeout": 15 * 60,
    # No commit checkpoints by itself: see `umpire.uptime.disk.checkpoint`.
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit=4000000;"
    ),
}
# With its defaults, a client waits for minutes or hours on a server that has gone silent.
POSTGRESQL = {
    "connect_timeout": 5,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
}


class BadVariable(ImproperlyConfigured):
    """Its text says what to set. It never quotes a value that may hold a password."""


def secret_key() -> str:
    if key := os.environ.get("SECRET_KEY"):
        advice = "Set SECRET_KEY to 50 or more random characters, from `openssl rand -hex 32`."
    else:
        key = stored_secret_key(folder := data_folder())
        advice = f"Delete {folder / 'secret-key'} to get a new one."
    if not key:
        raise BadVariable(f"the secret key is empty. {advice}")
    if len(key) < SHORTEST_KEY or len(set(key)) < FEWEST_DISTINCT:
        # Only a warning, since a site that has run with it must still start after an upgrade.
        logger.warning("The secret key is too easy to guess. %s", advice)
    return key


def site_url() -> str:
    """As a browser names it: in lower case and ASCII, and without a port that goes unsaid."""
    if not (typed := os.environ.get("FULDA_URL", "").strip().rstrip("/")):
        return ""
    said = f"FULDA_URL or --url is {typed!r}"
    if not (_is_address(typed, "http", "https") and (host := _ascii_host(typed))):
        raise BadVariable(f"{said}, not an address such as https://fulda.example.org")
    parts = urlsplit(typed)
    if "@" in parts.netloc:
        raise BadVariable("FULDA_URL or --url has a username or a password. Leave them out.")
    if parts.path or parts.query or parts.fragment:
        raise BadVariable(
            f"{said}, but Fulda needs a host name to itself, with nothing after it. "
            "Give it one such as https://fulda.example.org"
        )
    unsaid = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if unsaid else f":{parts.port}")


def allowed_hosts() -> list[str]:
    """`*` and names that begin with a dot are Django's patterns."""
    hosts = ["localhost", "127.0.0.1", "[::1]"]
    for name in os.environ.get("FULDA_HOSTS", "").split():
        if name.isascii():
            hosts.append(name)
        elif host := _ascii_host(f"http://{name.lstrip('.')}"):
            hosts.append("." * name.startswith(".") + host)
        else:
            raise BadVariable(f"FULDA_HOSTS has {name!r}, not a name such as fulda.example.org")
    return [*hosts, _ascii_host(url)] if (url := site_url()) else hosts


def redis_tls() -> dict[str, Any] | None:
    """Left to itself, Celery checks no certificate. Options in the address replace these."""
    secure = urlsplit(redis_url()).scheme == "rediss"
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True} if secure else None


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not (_is_address(url, "redis", "rediss") or url.startswith("redis+socket://")):
        raise BadVariable("REDIS_URL is not an address such as redis://localhost:6379/0")
    return url


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    found: dict[str, Any] = (
        _parsed(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_folder() / DATABASE_NAME}
    )
    options = SQLITE if found["ENGINE"].endswith("sqlite3") else POSTGRESQL
    return found | {
        "OPTIONS": options | found.get("OPTIONS", {}),
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": options is POSTGRESQL,  # a pooler would lose them
    }


def _parsed(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url))
    except ValueError:
        found = {}
    if not str(found.get("ENGINE")).endswith(("postgresql", "sqlite3")):
        raise BadVariable(
            "DATABASE_URL is not an address such as postgres://user:password@host/fulda. "
            "Signs in a password, such as / and #, must be percent-encoded."
        )
    return found


def _ascii_host(url: str) -> str:
    """Empty if no browser could ask Django for it."""
    try:
        host = httpx.URL(url).raw_host.decode().lower()
    except httpx.InvalidURL:
        return ""
    host = f"[{host}]" if ":" in host else host
    return host if HOST.fullmatch(host) else ""


def _is_address(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
