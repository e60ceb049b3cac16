"""Store uploaded files, and serve them so that a browser never runs one as a page."""

import re
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PureWindowsPath

from django import forms
from django.core.files import File
from django.db.models import ProtectedError
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from combat.models import Upload
from wargame.formats.plain_text import printable

MEGABYTE = 2**20
PICTURES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


@dataclass(frozen=True)
class Sent:
    """A file that has passed its checks. Its name is only ever shown, never used as a path."""

    name: str
    content: bytes

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()

    @property
    def picture_type(self) -> str | None:
        """By its first bytes, whatever its name says."""
        return next((kind for kind, mark in PICTURES.items() if mark.match(self.content)), None)

    def store(self) -> Upload:
        """The same content is stored once."""
        upload = Upload(digest=self.digest, content=self.content)
        Upload.objects.bulk_create([upload], ignore_conflicts=True)
        return upload


def received(file: File[bytes], most_megabytes: int) -> Sent:
    """For a form's `clean_` method."""
    path = PureWindowsPath(printable(file.name or ""))
    name = path.stem[:100] + path.suffix[:20] or "file"
    if (file.size or 0) > most_megabytes * MEGABYTE:
        raise forms.ValidationError(f"{name} is larger than the limit of {most_megabytes} MB.")
    return Sent(name, file.read())


def drop_if_unused(digest: str) -> None:
    with suppress(ProtectedError):
        Upload.objects.filter(pk=digest).only("pk").delete()


def served(upload: Upload, name: str, picture_type: str | None = None) -> HttpResponse:
    """A picture is shown, and anything else is only ever saved."""
    disposition = content_disposition_header(as_attachment=not picture_type, filename=name)
    headers = {"Content-Disposition": disposition}
    media_type = picture_type or "application/octet-stream"
    return HttpResponse(bytes(upload.content), content_type=media_type, headers=headers)
