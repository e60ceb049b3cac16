"""PyPI's `diplomacy`, as a measure of the machine.

It is AGPL, so it is no dependency: it goes in a throwaway folder, and runs in a process of its own.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "diplomacy==1.1.2"
SCRIPT = Path(__file__).with_name("diplomacy_games.py")
CHECKOUT_UV = Path(__file__).parents[2] / ".tools" / "bin"


class Unavailable(Exception):
    """It could not be installed or run."""


@contextmanager
def diplomacy() -> Iterator[Callable[[str], tuple[float, int]]]:
    """Gives a function that plays a game from a seed, and returns its CPU seconds and orders."""
    with TemporaryDirectory() as folder:
        _install(folder)
        with subprocess.Popen(
            [sys.executable, "-P", SCRIPT],
            # It may write a cache in the home folder.
            env=os.environ | {"PYTHONPATH": folder, "HOME": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def play(seed: str) -> tuple[float, int]:
                assert process.stdin
                assert process.stdout
                print(seed, file=process.stdin, flush=True)
                if not (answer := process.stdout.readline()):
                    raise Unavailable(f"{RELEASE} does not run on this Python")
                seconds, orders = answer.split()
                return float(seconds), int(orders)

            yield play


def _install(folder: str) -> None:
    uv = shutil.which("uv") or shutil.which("uv", path=CHECKOUT_UV)
    installer = (
        [uv, "pip", "install", "--no-cache", "--python", sys.executable]
        if uv
        else [sys.executable, "-m", "pip", "install", "--no-cache-dir"]
    )
    try:
        subprocess.run([*installer, "-q", "--target", folder, RELEASE], check=True, timeout=90)
    except subprocess.SubprocessError as error:
        raise Unavailable(f"{RELEASE} could not be installed") from error
