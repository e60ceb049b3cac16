"""`python -m bench` measures every speed target, and exits with 1 if any does not hold."""

import argparse
import os
import platform
import signal
import subprocess
import sys
from importlib import import_module
from pkgutil import iter_modules

from bench import targets
from bench.figures import HEADING

BENCHMARKS = [module.name for module in iter_modules(targets.__path__)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("name", nargs="?", choices=BENCHMARKS, help="run this one alone")
    parser.add_argument("file", nargs="?", help="for `world`: a scenario or a TripleA game")
    arguments = parser.parse_args()
    name, files = arguments.name, [arguments.file] if arguments.file else []
    if files and name != "world":
        parser.error("only `world` takes a file")
    # So that the servers which a benchmark started are stopped with it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    return run_one(name, *files) if name else run_all()


def run_all() -> int:
    """Each in a process of its own, since Django can be set up only once."""
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    statuses = [subprocess.call([sys.executable, "-m", "bench", name]) for name in BENCHMARKS]
    return int(any(statuses))


def run_one(name: str, *files: str) -> int:
    print(f"\n{name}\n\n{HEADING}", flush=True)
    short = False
    for figure in import_module(f"bench.targets.{name}").measure(*files):
        print(figure, flush=True)
        short |= figure.falls_short
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
