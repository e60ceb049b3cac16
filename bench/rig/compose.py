"""The commands of docker-compose.yml, to be run as plain processes with this Python."""

import shlex
import sys

import yaml

from bench.rig.processes import ROOT


def command_of(service: str, port: int = 0) -> list[str]:
    """`port` is where the web service is to listen, on loopback."""
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    command = services[service]["command"]
    words = shlex.split(command[-1].partition("exec ")[2]) if command[0] == "sh" else command
    return [sys.executable, "-m", *(w.replace("0.0.0.0:8000", f"127.0.0.1:{port}") for w in words)]
