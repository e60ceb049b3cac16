"""A PostgreSQL, a pooler and a Redis of one's own, which may be killed without harm to anyone."""

import os
import shutil
import signal
import tempfile
from pathlib import Path
from typing import Self

import psycopg

from bench.rig.processes import Process, answers, free_port, wait_for


class Missing(Exception):
    """A server's programs are not installed."""


class Service:
    """`with` starts it on a free port, in a folder that it removes afterward."""

    process: Process

    def __enter__(self) -> Self:
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="fulda-service-")), free_port()
        try:
            self.prepare()
            self.start()
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def prepare(self) -> None:
        """What must be done once, before the first start."""

    def start(self) -> None:
        """Returns once it answers. After a crash it has the same port and files."""
        raise NotImplementedError

    def crash(self) -> None:
        self.process.kill()


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}"

    def start(self) -> None:
        if not shutil.which("redis-server"):
            raise Missing("needs Redis: put `redis-server` on the PATH")
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process(command, self.folder)
        wait_for(lambda: answers(self.port), self.process)


class Postgres(Service):
    """With its own defaults, so every commit is synced to disk."""

    @property
    def url(self) -> str:
        return f"postgres://fulda@127.0.0.1:{self.port}/postgres"

    def prepare(self) -> None:
        # It refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["-Ddata", "-Ufulda", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"]
        made = Process([postgres_program("initdb"), *options], self.folder, user=self.user)
        assert made.exit_status() == 0, made.output

    def start(self) -> None:
        options = ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", self.folder]
        command = [postgres_program("postgres"), *options]
        self.process = Process(command, self.folder, user=self.user)
        wait_for(self.accepts, self.process)

    def accepts(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def shut_down(self) -> None:
        """In good order, as for an upgrade. Open transactions are rolled back."""
        self.process.popen.send_signal(signal.SIGINT)
        self.process.exit_status()

    def crash(self) -> None:
        """With no checkpoint, so that the next start has to recover."""
        self.process.popen.send_signal(signal.SIGQUIT)
        self.process.exit_status()


class Pooler(Service):
    """PgBouncer in transaction mode. It wipes a session after each transaction, so none is kept."""

    def __init__(self, postgres: Postgres) -> None:
        self.postgres = postgres

    @property
    def url(self) -> str:
        return f"postgres://fulda@127.0.0.1:{self.port}/postgres"

    def prepare(self) -> None:
        if self.postgres.user:
            shutil.chown(self.folder, self.postgres.user)
        # A zone that is not Django's, which would shift every time that is read without its own.
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            database.execute("ALTER DATABASE postgres SET timezone = 'Asia/Kathmandu'")
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.postgres.port} user=fulda\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
            "server_reset_query_always = 1\nserver_login_retry = 0\n"
        )

    def start(self) -> None:
        self.process = Process([pgbouncer(), "pgbouncer.ini"], self.folder, user=self.postgres.user)
        wait_for(lambda: answers(self.port), self.process)


def pgbouncer() -> str:
    if found := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer"):
        return found
    raise Missing("needs PgBouncer: put `pgbouncer` on the PATH")


def postgres_program(name: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or next(map(str, reversed(debian)), None):
        return found
    raise Missing(f"needs PostgreSQL: put `{name}` on the PATH")
