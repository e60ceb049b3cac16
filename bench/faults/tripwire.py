"""The script's end of the tripwire: it counts the servers' writes, and holds one at any of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from threading import Event, Lock, Thread

from bench.faults.verdicts import insist
from bench.faults.wire import COMMIT, PULSE, WRITE
from bench.rig.processes import PATIENCE


@dataclass(frozen=True)
class Caught:
    """The process that is held, and the name of the server that it belongs to."""

    server: str
    pid: int


@dataclass
class Trap:
    """It springs after the write with this number, or with None just after the commit."""

    write: int | None
    caught: Caught | None = None
    sprung: Event = field(default_factory=Event)
    released: Event = field(default_factory=Event)

    def catch(self) -> Caught:
        self.sprung.wait(PATIENCE)
        insist(self.caught, f"no server came to the trap in {PATIENCE} seconds")
        assert self.caught
        return self.caught


class Tripwire(ThreadingUnixStreamServer):
    """`heard` has each worker that has finished a task, and each beat that has sent one."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), _Line)
        self.path, self.writes = path, 0
        self.heard: set[str] = set()
        self._trap: Trap | None = None
        self._lock = Lock()
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    @contextmanager
    def trap(self, write: int | None) -> Iterator[Trap]:
        trap = Trap(write)
        with self._lock:
            self.writes, self._trap = 0, trap
        try:
            yield trap
        finally:
            self._trap = None
            trap.released.set()

    def hear(self, event: str, who: Caught) -> None:
        """The server waits until this returns."""
        if event == PULSE:
            self.heard.add(who.server)
            return
        with self._lock:
            self.writes += event == WRITE
            trap = self._trap
            at_the_commit = event == COMMIT and self.writes
            if not trap or not (self.writes == trap.write if trap.write else at_the_commit):
                return
            self._trap, trap.caught = None, who
        trap.sprung.set()
        trap.released.wait()


class _Line(StreamRequestHandler):
    server: Tripwire

    def handle(self) -> None:
        match self.rfile.readline().decode().split():
            case [event, server, pid]:
                self.server.hear(event, Caught(server, int(pid)))
