"""`fulda demo` and `fulda serve`."""

import argparse
import sqlite3
import sys
from pathlib import Path

from fulda.commands.console import BAD_INPUT, Commands
from fulda.folders import UnusableFolder


def add_to(commands: Commands) -> None:
    demo = commands.add_parser("demo", help="try a ready-made campaign on this machine")
    _add_site_options(demo, "data/demo")
    demo.set_defaults(run=_start, demo=True)

    serve = commands.add_parser("serve", help="run a real site")
    _add_site_options(serve, "data/site")
    serve.add_argument("--host", default="127.0.0.1", help="listen here (default: %(default)s)")
    serve.add_argument("--url", help="the address that players use, if a proxy is in front")
    serve.set_defaults(run=_start, demo=False)


def _add_site_options(command: argparse.ArgumentParser, folder: str) -> None:
    command.add_argument("--port", type=_port, default=8000, help="0 for any (default: 8000)")
    command.add_argument(
        "--data", type=Path, metavar="DIR", help=f"keep the data here (default: {folder})"
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def _start(arguments: argparse.Namespace) -> int:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    from fulda.starting import CannotStart, demo, serve
    from umpire.exports.backups import CannotProceed

    try:
        if arguments.demo:
            demo(arguments.data, arguments.port)
        else:
            serve(arguments.data, arguments.host, arguments.port, arguments.url)
    except (CannotStart, CannotProceed, UnusableFolder, ImproperlyConfigured) as error:
        cause = str(error)
    except (DatabaseError, sqlite3.Error) as error:
        cause = f"cannot open the database: {error}"
    else:
        return 0
    print(f"fulda: {cause}", file=sys.stderr)
    return BAD_INPUT
