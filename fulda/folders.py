"""Where a site keeps its data, and where its templates and static files are."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE
"""Holds `templates` and `static`, which a wheel carries inside the package."""

DATABASE_NAME = "fulda.sqlite3"


def default_data_folder(name: str) -> Path:
    return (ASSETS if IN_CHECKOUT else Path.cwd()) / "data" / name


def data_folder() -> Path:
    folder = Path(os.environ.get("FULDA_DATA") or default_data_folder("site"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(folder: Path) -> str:
    """The site's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that two processes starting at once end up with one key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # a file system without links
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
