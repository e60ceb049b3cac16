"""`fulda reset-link`, for someone whom no one on the site may help."""

import argparse
import os
import sys
from pathlib import Path

from fulda.commands.console import BAD_INPUT, Commands, printable
from fulda.folders import DATABASE_NAME, default_data_folder


def add_to(commands: Commands) -> None:
    command = commands.add_parser("reset-link", help="print a link that resets a user's password")
    command.add_argument("username")
    command.add_argument(
        "--data", type=Path, metavar="DIR", help="the site's folder (default: data/site)"
    )
    command.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    import django
    from django.db import DatabaseError

    from campaign.refusal import Refused
    from fulda.environment import BadVariable

    folder = arguments.data or Path(os.environ.get("FULDA_DATA") or default_data_folder("site"))
    os.environ.update(FULDA_DATA=str(folder), DJANGO_SETTINGS_MODULE="fulda.settings")
    try:
        # Setting Django up would put a new site in the folder.
        if not (os.environ.get("DATABASE_URL") or (folder / DATABASE_NAME).is_file()):
            raise Refused(f"there is no site in {folder}. Name its folder with --data.")
        django.setup()
        _print_link(printable(arguments.username))
    except (BadVariable, Refused) as error:
        return _fail(str(error))
    except (DatabaseError, OSError) as error:
        return _fail(f"cannot open the site: {error}")
    return 0


def _print_link(username: str) -> None:
    from django.conf import settings

    from notices import site
    from recruiting import resets

    path = resets.make_hosts_link(username)
    print(f"{site.address()}{path}")
    print(f"Give it to {username} in private. It works once, within a day.")
    if site.address() == settings.LOCAL_URL:
        print(f"If the site is not at {settings.LOCAL_URL}, put its address in place of that.")


def _fail(cause: str) -> int:
    print(f"fulda: {printable(cause)}", file=sys.stderr)
    return BAD_INPUT
