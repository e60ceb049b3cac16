"""Every `fulda` command, found by its help and given Central Front's files."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.figures import Figure
from bench.rig import site
from bench.rig.processes import FULDA, Process
from wargame.formats.library import shipped_file

SUBCOMMAND = re.compile(r"^    ([a-z][a-z-]+)", re.MULTILINE)
OPTIONAL = re.compile(r"\[([^][]|\[[^][]*\])*\]")
SAMPLES = {
    "FILE": "scenario.json",
    "SCENARIO": "scenario.json",
    "TURN.json": "turn.json",
    "RECORD.json": "turn.json",
    "BACKUP.zip": "site.zip",
    "losses FILE": "losses.csv",
    "read FILE": "map.zip",
    "convert FILE": "map.zip",
    "PLACE": "Fulda",
    "username": "umpire",
}
"""By the name that a usage line gives each argument, after the command's if it differs."""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        env = site.set_up(folder / "site")
        _write_samples(folder)
        for number, (words, usage) in enumerate(commands()):
            arguments: list[str | Path] = [*words, *samples_for(words, usage)]
            data = shutil.copytree(folder / "site", folder / f"site-{number}")
            if "--data" in usage:
                arguments += ["--data", folder / "demo" if words == ["demo"] else data]
            used = sum(os.times()[2:4])
            seconds = _seconds(arguments, "--port" in usage, folder, env)
            measured = f"{seconds:.1f} s, with {sum(os.times()[2:4]) - used:.1f} s of CPU"
            yield Figure(f"`fulda {' '.join(words)}`", measured)


def samples_for(words: list[str], usage: str) -> list[str]:
    needed = OPTIONAL.sub("", usage).split()[2 + len(words) :]
    return [SAMPLES.get(f"{words[-1]} {name}") or SAMPLES[name] for name in needed]


def commands(*words: str) -> Iterator[tuple[list[str], str]]:
    """Each with its usage line."""
    text = subprocess.check_output([*FULDA, *words, "--help"], text=True)
    usage = text.partition("\n\n")[0]
    if "COMMAND" not in usage:
        yield list(words), usage
        return
    for name in SUBCOMMAND.findall(text):
        yield from commands(*words, name)


def _write_samples(folder: Path) -> None:
    from bench.worlds.central_front import CentralFront

    front = CentralFront()
    front.play(2)
    scenario, turn, backup = (folder / name for name in ("scenario.json", "turn.json", "site.zip"))
    scenario.write_text(json.dumps(shipped_file("central-front")))
    url = front.war.url("campaign:turn-file", 2)
    turn.write_text(front.war.client("umpire").get(url, SERVER_NAME="localhost").text)
    subprocess.run([*FULDA, "backup", backup], check=True, capture_output=True)
    (folder / "losses.csv").write_text("Side,Type,Lost\nRed,T80,5\n")
    triplea = import_module("tests.wargame.formats.imports.triplea.games")
    (folder / "map.zip").write_bytes(triplea.zipped({"game.xml": triplea.game()}))


def _seconds(arguments: list[str | Path], serves: bool, folder: Path, env: dict[str, str]) -> float:
    """Until it ends, or until a server is running."""
    began = perf_counter()
    with Process([*FULDA, *arguments, *["--port", "0"] * serves], folder, env) as process:
        assert process.address if serves else process.exit_status() == 0, process.output
        return perf_counter() - began
