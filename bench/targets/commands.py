"""Every `fulda` command, found by its help and given Central Front's files."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench.figures import Figure
from bench.rig import site
from bench.rig.processes import FULDA, Process
from wargame.formats.library import shipped_file

SUBCOMMAND = re.compile(r"^    ([a-z][a-z-]+)", re.MULTILINE)
OPTIONAL = re.compile(r"\[[^][]*\]")


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        env = site.set_up(folder / "site")
        samples = _samples(folder)
        for number, (words, usage) in enumerate(_commands([])):
            needed = OPTIONAL.sub("", usage).split()[2 + len(words) :]
            arguments = [
                *words,
                *(samples.get(f"{words[0]} {name}") or samples[name] for name in needed),
            ]
            data = shutil.copytree(folder / "site", folder / f"site-{number}")
            if "--data" in usage:
                arguments += ["--data", folder / "demo" if words == ["demo"] else data]
            used = sum(os.times()[2:4])
            seconds = _seconds(arguments, "--port" in usage, folder, env)
            measured = f"{seconds:.1f} s, with {sum(os.times()[2:4]) - used:.1f} s of CPU"
            yield Figure(f"`fulda {' '.join(words + needed)}`", measured)


def _commands(words: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each with its usage line."""
    text = subprocess.check_output([*FULDA, *words, "--help"], text=True)
    usage = text.partition("\n\n")[0]
    if "COMMAND" not in usage:
        yield words, usage
        return
    for name in SUBCOMMAND.findall(text):
        yield from _commands([*words, name])


def _samples(folder: Path) -> dict[str, str | Path]:
    """By the name that a usage line gives each argument, after the command's if it differs."""
    from bench.worlds.central_front import CentralFront

    front = CentralFront()
    front.play(2)
    scenario, turn, backup = (folder / name for name in ("scenario.json", "turn.json", "site.zip"))
    scenario.write_text(json.dumps(shipped_file("central-front")))
    url = front.war.url("campaign:turn-file", 2)
    turn.write_text(front.war.client("umpire").get(url, SERVER_NAME="localhost").text)
    subprocess.run([*FULDA, "backup", backup], check=True, capture_output=True)
    files: dict[str, str | Path] = {
        "FILE": scenario,
        "SCENARIO": scenario,
        "TURN.json": turn,
        "RECORD.json": turn,
    }
    (losses := folder / "losses.csv").write_text("Side,Type,Lost\nRed,T80,5\n")
    return files | {"losses FILE": losses, "BACKUP.zip": backup, "username": "umpire"}


def _seconds(arguments: list[str | Path], serves: bool, folder: Path, env: dict[str, str]) -> float:
    """Until it ends, or until a server is running."""
    began = perf_counter()
    with Process([*FULDA, *arguments, *["--port", "0"] * serves], folder, env) as process:
        assert process.address if serves else process.exit_status() == 0, process.output
        return perf_counter() - began
