"""Where a site keeps its data, and where its templates and static files are."""

import errno
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE
"""Holds `templates` and `static`, which a wheel carries inside the package."""

DATABASE_NAME = "fulda.sqlite3"
ROOM_TO_START = 2 << 20
"""Bytes. A new database takes less."""
FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UnusableFolder(Exception):
    """Its text names the folder and the cause, and says what to do."""


def default_data_folder(name: str) -> Path:
    return (ASSETS if IN_CHECKOUT else Path.cwd()) / "data" / name


def data_folder() -> Path:
    folder = Path(os.environ.get("FULDA_DATA") or default_data_folder("site"))
    with _explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def require_writable(folder: Path) -> None:
    """For a server's start, since SQLite's own errors name neither the folder nor the cause."""
    with _explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(ROOM_TO_START))
        # Not by opening it: closing any handle on a file drops the process's SQLite locks on it.
        for path in folder.glob(f"{DATABASE_NAME}*"):
            if not os.access(path, os.R_OK | os.W_OK) and path.exists():
                raise PermissionError(errno.EACCES, f"{path.name} is read-only")


def stored_secret_key(folder: Path) -> str:
    """The site's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with _explained(folder):
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        return path.read_text().strip()


def _write_once(path: Path, text: str) -> None:
    """It is linked into place whole, so that two processes starting at once agree on the text."""
    handle, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(text)
        try:
            with suppress(FileExistsError):
                os.link(draft, path)
        except OSError:  # a file system without links
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Make room on its disk" if error.errno in FULL else "Let this user write there"
        raise UnusableFolder(
            f"cannot keep data in {folder}: {error.strerror}. {advice}, or choose another folder."
        ) from error
