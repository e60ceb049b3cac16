"""Starting a real site or the demo, and the reasons that either may refuse to start."""

import os
import socket
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

from fulda.demo import mark
from fulda.folders import DATABASE_NAME, data_folder, default_data_folder, require_writable
from umpire.exports.backups import mark_in_use

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("0.0.0.0", "::")


class CannotStart(Exception):
    """Its text says what to do about it."""


def serve(data: Path | None, host: str, port: int, url: str | None) -> None:
    url = url or os.environ.get("FULDA_URL", "")
    listener = _listen(host, port)
    # Without --url there is no telling by which names players will reach this machine.
    hosts = "*" if host in EVERY_ADDRESS and not url else _in_a_url(host)
    os.environ.setdefault("FULDA_HOSTS", hosts)
    os.environ["FULDA_URL"] = url
    _set_up("fulda.settings", data)
    if mark.is_marked():
        raise CannotStart("this is the demo's database. Give the site its own folder with --data.")
    call_command("migrate", verbosity=0)
    settings.LOCAL_URL = _address(listener)

    from accounts.first_run import owners_link
    from fulda.embedded.site import run

    def announce() -> None:
        print(f"Fulda is running at {settings.SITE_URL or settings.LOCAL_URL}/", flush=True)
        if link := owners_link():
            print(link, flush=True)

    run(listener, announce)


def demo(data: Path | None, port: int) -> None:
    folder = data or default_data_folder("demo")
    for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "FULDA_URL", "FULDA_HOSTS"):
        os.environ.pop(name, None)
    listener = _listen(LOOPBACK, port)
    require_writable(folder)
    if not mark.claim(folder / DATABASE_NAME):
        raise CannotStart(
            f"{folder} holds a database that the demo did not create. "
            "Give the demo its own folder with --data."
        )
    _set_up("fulda.demo.settings", folder)
    call_command("migrate", verbosity=0)
    settings.LOCAL_URL = _address(listener)

    from fulda.demo.sample_data import prepare
    from fulda.embedded.site import run

    prepare()
    greeting = f"The Fulda demo is running at {_address(listener)}/\nPress Ctrl+C to stop it."
    run(listener, lambda: print(greeting, flush=True))


def _set_up(settings_module: str, data: Path | None) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    if data:
        os.environ["FULDA_DATA"] = str(data.resolve())
    if in_a_folder := not os.environ.get("DATABASE_URL"):
        require_writable(data_folder())
    django.setup()
    if in_a_folder:
        mark_in_use(data_folder())


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = (error.strerror or "").partition(" (while")[0].rstrip(".")
        advice = "Choose another with --port."
        raise CannotStart(f"cannot listen on {host}, port {port}: {cause}. {advice}") from error


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{LOOPBACK if host in EVERY_ADDRESS else _in_a_url(host)}:{port}"


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
