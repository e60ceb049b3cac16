"""The most memory that a process and its descendants hold at once. It reads Linux's /proc."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Self

INTERVAL = 0.05


class Gauge:
    """`with` watches. Pages that processes share are counted once for each, so it errs high."""

    def __init__(self, pid: int) -> None:
        self.pid, self.peak = pid, 0.0
        self._done, self._watcher = Event(), Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._watcher.join()

    def megabytes(self) -> float:
        """In millions of bytes. A child counts at its peak so far, which a sample might miss."""
        own = _program(self.pid)
        # Between its fork and its exec, a child is still its parent's memory.
        children = (pid for pid in _descendants(self.pid) if _program(pid) != own)
        return (_bytes(self.pid, "VmRSS") + sum(_bytes(pid, "VmHWM") for pid in children)) / 1e6

    def own_peak(self) -> float:
        return _bytes(self.pid, "VmHWM") / 1e6

    def _watch(self) -> None:
        while not self._done.wait(INTERVAL):
            self.peak = max(self.peak, self.megabytes())


def can_measure() -> bool:
    return Path("/proc/thread-self/children").exists()


def _descendants(pid: int) -> Iterator[int]:
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in map(int, _read(thread / "children").split()):
                yield child
                yield from _descendants(child)


def _program(pid: int) -> str:
    return _read(Path(f"/proc/{pid}/cmdline"))


def _bytes(pid: int, measure: str) -> int:
    found = re.search(rf"{measure}:\s*(\d+) kB", _read(Path(f"/proc/{pid}/status")))
    return int(found[1]) * 1024 if found else 0


def _read(path: Path) -> str:
    """Empty if the process has ended."""
    try:
        return path.read_text()
    except OSError:
        return ""
