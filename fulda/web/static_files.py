"""A stamp for the address of styles, scripts and fonts, so that browsers keep them for good."""

from hashlib import sha256
from pathlib import Path

import django_htmx

from fulda.folders import ASSETS

FOLDERS = (ASSETS / "static", Path(django_htmx.__file__).parent / "static")


def stamp(folders: tuple[Path, ...] = FOLDERS) -> str:
    """One for all the files, since they name each other by relative paths."""
    digest = sha256()
    for folder in folders:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]
