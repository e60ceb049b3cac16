"""Writing a campaign's archive."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from io import TextIOWrapper
from typing import IO, Any

from django.db import connection

from accounts.models import User
from campaign import clock
from campaign.models import Campaign, Formation, Situation
from campaign.permissions import Seat
from campaign.progress import counting
from campaign.refusal import Refused
from combat.models import Upload
from umpire.archives import downloads, zip_file
from umpire.archives.format.contents import FORMAT
from umpire.archives.tables import CAMPAIGN, LIST_OF, TABLES, Table
from wargame.formats.json_text import Json


def export(seat: Seat, target: IO[bytes]) -> None:
    _ = seat.campaign.scenario  # Parsed before the lock.
    with seat.locked() as seat:
        downloads.hand_over(seat, "downloaded the campaign’s archive")
        secrecy = _secrecy(seat.campaign)
    with _snapshot():
        campaign, made_at = Campaign.objects.get(pk=seat.campaign.pk), clock.now()
        # It could now hold secrets that the user was not cleared for.
        if _secrecy(campaign) != secrecy:
            raise Refused("The campaign moved on just now. Download the archive again.")
        rows = {table.name: _rows(table, campaign) for table in (CAMPAIGN, *TABLES)}
    if seat.allegiance(seat.actor):  # The end of the war does not open the enemy's annotations.
        drawn = rows["annotations"].items()
        rows["annotations"] = {pk: row for pk, row in drawn if row["side"] == seat.side}
    contents = {"format": FORMAT, "made_at": made_at} | _renumbered(campaign, rows)
    digests = {row["file"] for each in rows.values() for row in each.values() if "file" in row}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        with TextIOWrapper(archive.open(zip_file.CONTENTS, "w"), "utf-8", newline="") as member:
            json.dump(contents, member, indent=1, ensure_ascii=False, default=_iso_8601)
        archive.writestr(zip_file.SCENARIO, campaign.frozen_scenario.text)
        for number, pk in enumerate(counting(rows["situations"], "Packing the situations"), 1):
            archive.writestr(zip_file.record_name(number), Situation.objects.get(pk=pk).record)
        for digest in counting(sorted(digests), "Packing the files"):
            archive.writestr(zip_file.file_name(digest), _content(digest), zipfile.ZIP_STORED)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read the database as it is at one moment. `atomic` would lock all of SQLite meanwhile."""
    if connection.in_atomic_block:
        yield
        return
    isolation = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _secrecy(campaign: Campaign) -> tuple[int | None, bool]:
    return campaign.stage_id, downloads.is_running(campaign)


def _rows(table: Table, campaign: Campaign) -> dict[int, Json]:
    """By primary key, oldest first."""
    found = table.rows_of(campaign).order_by("pk")
    values = found.values_list("pk", *(field.attname for field in table.fields.values()))
    return {pk: dict(zip(table.fields, row, strict=True)) for pk, *row in values}


def _renumbered(campaign: Campaign, rows: dict[str, dict[int, Json]]) -> Json:
    """This site's keys mean nothing on another, so each gives way to a number or a name."""
    links = [
        (row, key, field.related_model)
        for table in (CAMPAIGN, *TABLES)
        for row in rows[table.name].values()
        for key, field in table.fields.items()
        if field.is_relation and field.related_model is not Upload and row[key] is not None
    ]
    people = User.objects.filter(pk__in={row[key] for row, key, to in links if to is User})
    rows["people"] = {user.pk: {"name": str(user)[:80]} for user in people.order_by("pk")}
    names: dict[Any, dict[int, Any]] = {
        model: {pk: number for number, pk in enumerate(rows[name], 1)}
        for model, name in LIST_OF.items()
    }
    names[Formation] = dict(campaign.formations.values_list("pk", "key"))
    for row, key, model in links:
        row[key] = names[model][row[key]]
    lists = {name: list(rows[name].values()) for name in ("people", *(t.name for t in TABLES))}
    return {"campaign": rows["campaign"][campaign.pk]} | lists


def _iso_8601(value: datetime | time) -> str:
    return value.isoformat()


def _content(digest: str) -> bytes:
    if upload := Upload.objects.filter(pk=digest).first():
        return bytes(upload.content)
    raise Refused("A mission was removed from the library just now. Download the archive again.")
