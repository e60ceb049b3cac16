"""Django in this process, on a scratch database that other processes can share."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import quote

import django
from django.core.management import call_command
from django.db import connection


def set_up(folder: Path, database_url: str = "", redis_url: str = "") -> dict[str, str]:
    """Call it before importing a model. Returns the variables for the site's other processes.

    With no `database_url` it is SQLite, in `folder`.
    """
    env = {
        "DJANGO_SETTINGS_MODULE": "fulda.settings",
        "FULDA_DATA": str(folder),
        "DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
        "SECRET_KEY": os.urandom(32).hex(),
        "FULDA_URL": "",
        "FULDA_DEBUG": "",
        "FULDA_DISCORD_API": "",
    }
    os.environ.update(env)
    django.setup()
    call_command("migrate", verbosity=0)
    return env


def wars() -> Any:
    """`tests/war.py`, which staffs a campaign and plays it. The tests are not typed."""
    return import_module("tests.war")


def url_of_database() -> str:
    """For `DATABASE_URL`, so that another process works on this one's data."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{given['NAME']}"
    user = f"{quote(given['USER'], safe='')}:{quote(given['PASSWORD'], safe='')}"
    return (
        f"postgres://{user}@{quote(given['HOST'], safe='')}:{given['PORT'] or 5432}/{given['NAME']}"
    )
