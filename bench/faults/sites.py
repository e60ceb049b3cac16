"""The two ways to host a site, as processes that the script starts and may kill."""

import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
from django.conf import settings
from django.db import connection

from bench.faults.tripwire import Tripwire
from bench.faults.verdicts import Broken, insist
from bench.rig import compose
from bench.rig.processes import FULDA, Process, free_port, wait_for
from bench.rig.services import Pooler, Postgres, Redis
from bench.rig.site import set_up

WEB = "web"


class Site:
    """Making one sets Django up in this process, on the site's database. `stack` stops it."""

    commands: dict[str, list[str]]
    on_the_roll: frozenset[str]
    """The servers that run or send tasks."""

    def __init__(self, stack: ExitStack, folder: Path, haste: float, *urls: str) -> None:
        self.folder, self.haste, self.port = folder, haste, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.wire = stack.enter_context(Tripwire(folder / "wire"))
        self.env = set_up(folder, *urls) | {
            "DJANGO_SETTINGS_MODULE": "bench.faults.settings",
            "HOME": str(folder),  # where gunicorn keeps a socket
            "TMPDIR": str(folder),  # where a worker dumps the tasks that it could not put back
            "FAULTS_HASTE": str(haste),
            "FAULTS_WIRE": str(self.wire.path),
        }
        self.servers: dict[str, Process] = {}
        stack.callback(self._kill_all)

    def open(self) -> None:
        for name in self.commands:
            self.start(name)
        self.call_the_roll()

    def start(self, name: str) -> None:
        env = self.env | {"FAULTS_NAME": name}
        self.servers[name] = Process(self.commands[name], self.folder, env)

    def call_the_roll(self) -> None:
        """Wait until every server does its work, since a twin would cover for one that hung."""
        self.wire.heard.clear()
        try:
            wait_for(lambda: not self._absent())
        except AssertionError:
            raise Broken(f"not at work again: {', '.join(sorted(self._absent()))}") from None

    def is_being_written(self) -> bool:
        """The database's own word that a transaction has written, and is still open."""
        raise NotImplementedError

    def _absent(self) -> frozenset[str]:
        for name, server in self.servers.items():
            insist(server.running, f"{name} exited by itself:\n{server.output[-2000:]}")
        return self.on_the_roll - self.wire.heard or frozenset(() if self._serves() else [WEB])

    def _serves(self) -> bool:
        try:
            return httpx.get(self.address, trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def _kill_all(self) -> None:
        for server in self.servers.values():
            server.kill()


class Composed(Site):
    """The services of docker-compose.yml, with its worker and its beat doubled."""

    def __init__(self, stack: ExitStack, folder: Path, haste: float) -> None:
        self.postgres, self.redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        super().__init__(stack, folder, haste, self.database_url(stack), self.redis.url)
        names = [WEB, "worker-1", "worker-2", "notices", "beat-1", "beat-2"]
        self.commands = {name: compose.command_of(name.split("-")[0], self.port) for name in names}
        self.on_the_roll = frozenset(names) - {WEB}

    def database_url(self, stack: ExitStack) -> str:
        return self.postgres.url

    def is_being_written(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL"
            )
            return bool(cursor.fetchone())


class Pooled(Composed):
    """The same, with a transaction pooler in front of PostgreSQL."""

    def database_url(self, stack: ExitStack) -> str:
        return stack.enter_context(Pooler(self.postgres)).url


class Embedded(Site):
    """`fulda serve`, on SQLite."""

    def __init__(self, stack: ExitStack, folder: Path, haste: float) -> None:
        super().__init__(stack, folder, haste)
        fulda = [sys.executable, "-c", f"import bench.faults.settings; {FULDA[-1]}"]
        self.commands = {WEB: [*fulda, "serve", "--port", str(self.port), "--data", str(folder)]}
        self.on_the_roll = frozenset([WEB])

    def is_being_written(self) -> bool:
        with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"], timeout=0)) as probe:
            try:
                probe.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False
