"""Processes that are started here, and stopped by their ids."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
FULDA = [sys.executable, "-c", "import sys; from fulda.cli import main; sys.exit(main())"]
PATIENCE = 90


class Process:
    """It runs in `folder`, where its output is kept, and leads a process group of its own."""

    def __init__(
        self,
        command: Sequence[object],
        folder: Path,
        env: Mapping[str, str] | None = None,
        user: str | None = None,
    ) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
        self.log = folder / f"process-{time.monotonic_ns()}.log"
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                [str(part) for part in command],
                cwd=folder,
                env={**inherited, "PYTHONPATH": str(ROOT), **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                process_group=None if sys.platform == "win32" else 0,
                user=user,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        return self.log.read_text()

    @property
    def running(self) -> bool:
        return self.popen.poll() is None

    def says(self, pattern: str) -> str:
        """Wait for a line of output, and return the part that matches."""
        wait_for(lambda: re.search(pattern, self.output) or not self.running, self)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found[0]

    @property
    def address(self) -> str:
        """Of `fulda serve` or `fulda demo`."""
        return self.says(r"(?<=running at )http://127\.0\.0\.1:\d+(?=/)")

    def exit_status(self) -> int:
        return self.popen.wait(PATIENCE)

    def stop(self) -> int:
        self.popen.terminate()
        try:
            return self.popen.wait(20)
        except subprocess.TimeoutExpired:
            return self.kill()

    def kill(self) -> int:
        """At once, children and all, as when a container dies."""
        self.signal_all(signal.SIGKILL)
        return self.popen.wait()

    def signal_all(self, number: int) -> None:
        if self.popen.returncode is None:  # or its id may be another's by now
            with suppress(ProcessLookupError):
                os.killpg(self.popen.pid, number)


def wait_for(condition: Callable[[], object], *processes: Process) -> None:
    """On giving up, show what the processes said."""
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up, "\n".join(process.output for process in processes)
        time.sleep(0.05)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
