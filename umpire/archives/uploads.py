"""Keeping an uploaded archive between its preview and its import, outside the database."""

import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase

from umpire.exports.backups import PREVIEW

KEY = "archive to import"
KEPT_SECONDS = 3600


def hold(session: SessionBase, file: IO[bytes]) -> str:
    """Returns the ticket for the preview's form. It takes the place of any held before."""
    release(session)
    settings.PREVIEWS.mkdir(mode=0o700, parents=True, exist_ok=True)
    _clear_the_abandoned()
    file.seek(0)
    with tempfile.NamedTemporaryFile(prefix=PREVIEW, dir=settings.PREVIEWS, delete=False) as copy:
        try:
            shutil.copyfileobj(file, copy)
            copy.flush()
        except OSError:
            with suppress(OSError):
                copy.close()
            Path(copy.name).unlink()  # Or it would keep the last room on a full disk.
            raise
    session[KEY] = copy.name
    return Path(copy.name).name


def held(session: SessionBase, ticket: str) -> IO[bytes] | None:
    """None if it has lapsed, or if another was previewed since."""
    with suppress(OSError):
        if KEY in session and Path(session[KEY]).name == ticket:
            return Path(session[KEY]).open("rb")
    return None


def release(session: SessionBase) -> None:
    if path := session.pop(KEY, None):
        with suppress(OSError):
            Path(path).unlink()


def _clear_the_abandoned() -> None:
    for path in settings.PREVIEWS.glob(f"{PREVIEW}*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()
