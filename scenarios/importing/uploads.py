"""Keep an uploaded file until its import is confirmed or abandoned."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction

from accounts.models import User
from campaign import clock
from campaign.refusal import Refused
from scenarios import drafts
from scenarios.importing.proposals import Proposal
from scenarios.models import Draft, Upload
from wargame.catalogs.catalog import known_type
from wargame.formats.imports.reading import Reading, read
from wargame.formats.spreadsheets.findings import Answers
from wargame.formats.spreadsheets.known import Known, known_in, standard
from wargame.formats.spreadsheets.sheets import tidy

KEPT_FOR = timedelta(days=1)
MOST_WAITING = 10


def known_to(draft: Draft | None) -> Known:
    return known_in(draft.document, known_type) if draft else standard(known_type)


def receive(
    owner: User, into: Draft | None, name: str, content: bytes, tilesets: Mapping[str, bytes]
) -> Upload:
    """Raises `BadFile`, and keeps nothing, if there would be nothing to preview."""
    upload = Upload(
        owner=owner,
        into=into,
        name=tidy(name)[-200:],
        content=content,
        tilesets={file: b64encode(each).decode() for file, each in tilesets.items()},
        created_at=clock.now(),
    )
    reading_of(upload, Answers())
    upload.save()
    own = Upload.objects.filter(owner=owner).exclude(pk=upload.pk).order_by("-created_at")
    crowded_out = list(own.values_list("pk", flat=True)[MOST_WAITING - 1 :])
    Upload.objects.filter(pk__in=crowded_out).only("pk").delete()
    Upload.objects.filter(created_at__lt=clock.now() - KEPT_FOR).only("pk").delete()
    return upload


def replace(upload: Upload, name: str, content: bytes) -> None:
    """Put a mended file in its place, so that the answers given so far need not be given again."""
    read(content, name, known_to(upload.into))
    upload.name, upload.content = tidy(name)[-200:], content
    Upload.objects.filter(pk=upload.pk, made=None).update(name=upload.name, content=content)


def reading_of(upload: Upload, answers: Answers) -> Reading:
    def tileset(file: str) -> bytes | None:
        return b64decode(upload.tilesets[file]) if file in upload.tilesets else None

    return read(bytes(upload.content), upload.name, known_to(upload.into), answers, tileset)


@transaction.atomic
def confirm(upload: Upload, proposal: Proposal) -> Draft:
    """Save the proposal as one step, which can be undone. Confirming it again does nothing."""
    locked = Upload.objects.select_for_update().defer("content").filter(pk=upload.pk).first()
    if not locked:
        raise Refused("This import was given up. Choose the file again.")
    if locked.made:
        return locked.made
    if proposal.document is None:
        raise Refused("Nothing has been imported, because of the problems below.")
    if into := upload.into:
        made = drafts.save(into, proposal.document, f"Import {upload.name}", into.version)
    else:
        made = drafts.create(upload.owner, proposal.document)
    Upload.objects.filter(pk=upload.pk).update(made=made, content=b"", tilesets={})
    return made
