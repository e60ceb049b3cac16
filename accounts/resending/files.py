"""The files of an unsent post. A page cannot carry them, so they wait on disk, within a budget."""

import os
import shutil
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple, Self

from django.conf import settings
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

PREFIX, SALT = "fulda-unsent-", "accounts.resending.files"
LIFE = timedelta(hours=1)
BUDGET = 256 * 2**20
"""In bytes, for the whole site, since a visitor can post files too."""
LEAST_CHARGE = BUDGET // 500
"""So that the number of files is bounded as well."""


class HeldFile(NamedTuple):
    field: str
    name: str
    content_type: str | None
    stored_as: str
    """Empty if there was no room for it."""

    @classmethod
    def from_token(cls, token: str) -> Self | None:
        try:
            return cls(*signing.loads(token, salt=SALT))
        except signing.BadSignature:
            return None

    @property
    def token(self) -> str:
        return signing.dumps(self, salt=SALT)

    @property
    def path(self) -> Path:
        return Path(settings.PREVIEWS, self.stored_as)

    def is_kept(self) -> bool:
        return self.path.is_file()


class HeldUpload(UploadedFile):
    """A held file, back in a request. Django closes it with the request's other files."""

    def __init__(self, held: HeldFile) -> None:
        size = held.path.stat().st_size
        super().__init__(held.path.open("rb"), held.name, held.content_type, size)


def hold(field: str, upload: UploadedFile) -> HeldFile:
    held = HeldFile(field, upload.name or "", upload.content_type, "")
    with suppress(OSError):
        if _has_room(upload.size or 0):
            return held._replace(stored_as=_store(upload))
    return held


def tidy() -> None:
    oldest = (timezone.now() - LIFE).timestamp()
    for path, status in _stored().items():
        if status.st_mtime <= oldest:
            with suppress(OSError):
                path.unlink()


def _has_room(size: int) -> bool:
    tidy()
    sizes = [size, *(status.st_size for status in _stored().values())]
    charged = sum(max(each, LEAST_CHARGE) for each in sizes)
    return charged <= BUDGET and shutil.disk_usage(settings.PREVIEWS).free > size + BUDGET


def _store(upload: UploadedFile) -> str:
    handle, path = tempfile.mkstemp(prefix=PREFIX, dir=settings.PREVIEWS)
    with os.fdopen(handle, "wb") as target:
        target.writelines(upload.chunks())
    now = timezone.now().timestamp()
    os.utime(path, (now, now))  # by the clock that `tidy` reads
    return Path(path).name


def _stored() -> dict[Path, os.stat_result]:
    found = {}
    for path in Path(settings.PREVIEWS).glob(f"{PREFIX}*"):
        with suppress(FileNotFoundError):  # another process has just tidied it
            found[path] = path.stat()
    return found
