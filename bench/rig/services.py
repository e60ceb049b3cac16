"""A PostgreSQL and a Redis of one's own, which may be killed without harm to anyone."""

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


def postgres_program(name: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or next(map(str, reversed(debian)), None):
        return found
    raise Missing(f"needs PostgreSQL: put `{name}` on the PATH")
