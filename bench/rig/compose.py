"""The commands of docker-compose.yml, to be run as plain processes with this Python."""

import sys
from typing import Any

import yaml

from bench.rig.processes import ROOT


def services() -> dict[str, Any]:
    return dict(yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"])


def command_of(service: str, port: int = 0) -> list[str]:
    """`port` is where the web service is to listen, on loopback."""
    return _here(services()[service]["command"], port)


def health_check_of(service: str, port: int = 0) -> list[str]:
    return _here(services()[service]["healthcheck"]["test"][1:], port)


def _here(command: list[str], port: int) -> list[str]:
    changes = {
        "0.0.0.0:8000": f"127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{port}",
        "manage.py": str(ROOT / "manage.py"),
        "$$": "$",
    }
    for old, new in changes.items():
        command = [word.replace(old, new) for word in command]
    if command[0] in ("gunicorn", "celery"):
        return [sys.executable, "-m", *command]
    return [sys.executable, *command[1:]] if command[0] == "python" else command
