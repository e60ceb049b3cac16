"""Fulda as a host has it: the wheel and its locked libraries, with no extras or tools."""

import subprocess
import sys
from pathlib import Path

from bench.rig.processes import ROOT, Process

UNSET = ("PYTHONPATH", "DATABASE_URL", "REDIS_URL", "FULDA_URL", "FULDA_DEBUG")


class Installed:
    """Its bytecode is compiled beforehand, as pip does."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.venv, locked = folder, folder / "venv", folder / "locked.txt"
        _uv("export", "--frozen", "--no-hashes", "--no-emit-project", "--output-file", locked)
        _uv("venv", "--no-project", "--python", sys.executable, self.venv)
        _uv("build", "--wheel", "--out-dir", folder, ROOT)
        wheel = next(folder.glob("fulda-*.whl"))
        _uv("pip", "install", "--python", self.venv, "--compile-bytecode", "-c", locked, wheel)

    def start(self, command: str, data: str, **env: str) -> Process:
        """`fulda serve` or `fulda demo`, on a free port."""
        line = [self.venv / "bin" / "fulda", command, "--port", 0, "--data", self.folder / data]
        return Process(line, self.folder, dict.fromkeys(UNSET, "") | env)


def _uv(*arguments: object) -> None:
    subprocess.run([ROOT / "bin" / "uv", "--quiet", *map(str, arguments)], check=True)
