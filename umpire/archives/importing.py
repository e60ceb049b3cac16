"""Making a new campaign from an archive.

A large one would hold SQLite's lock for too long, so its rows are written in many transactions.
The campaign has no stage until the last of them, and nothing finds it before that.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice
from typing import Any, TypeVar

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Exists, JSONField, Model, OuterRef, ProtectedError

from accounts.models import User
from campaign import clock
from campaign.models import (
    Campaign,
    Decision,
    Formation,
    FrozenScenario,
    Role,
    Situation,
    Stage,
    Verdict,
)
from campaign.permissions import require, seat_of
from campaign.progress import counting
from campaign.refusal import Refused
from campaign.roster.appointments import may_start_campaigns
from campaign.storage import scenario_copies, situations
from combat.models import Upload
from combat.rolls.verdicts import note_imported_verdicts
from umpire.archives import downloads
from umpire.archives.reading import Archive
from umpire.archives.tables import TABLES, Table
from umpire.clock import stages
from umpire.setup import founding

WHO_IMPORTS = "Only someone who may start a campaign may import one."
ABANDONED_AFTER = timedelta(days=1)
BATCH = 200
Keys = dict[Any, dict[Any, Any]]
"""By model, each row's new primary key, by what the archive calls the row."""
T = TypeVar("T")


def import_archive(webmaster: User, archive: Archive, *, title: str) -> Campaign:
    require(may_start_campaigns(webmaster), WHO_IMPORTS)
    _require_free(webmaster, title)
    scenario = scenario_copies.freeze(archive.scenario_file)
    with transaction.atomic():
        slug = f"unclaimed-{secrets.token_hex(12)}"
        campaign = Campaign.objects.create(
            slug=slug, frozen_scenario=scenario_copies.store(scenario)
        )
        founding.create_formations(campaign)
    try:
        stage_id = _write_rows(campaign, archive)[Stage][archive.contents.campaign.stage]
        stage = Stage.objects.select_related("situation").get(pk=stage_id)
        note_imported_verdicts(campaign)
        situations.read_stage_ahead(campaign, stage)
        return _publish(webmaster, campaign.pk, stage, archive, title)
    except Exception:
        discard(campaign, archive.digests)
        raise


def discard_the_abandoned() -> None:
    """Of imports whose process died."""
    unfinished = Campaign.with_unfinished.filter(stage=None)
    for campaign in unfinished.filter(began_at__lt=clock.now() - ABANDONED_AFTER):
        discard(campaign)


def _require_free(webmaster: User, title: str) -> None:
    if founding.runs_one_titled(webmaster, title):
        raise Refused("You already run a campaign with this title. Give this one another.")


def _write_rows(campaign: Campaign, archive: Archive) -> Keys:
    people = enumerate(archive.contents.people)
    users = (_unclaimed(f"{campaign.slug}-{number}", each.name) for number, each in people)
    keys: Keys = {
        User: _numbered(_written(User, users)),
        Formation: dict(campaign.formations.values_list("key", "pk")),
        Upload: {},
    }
    # A link to a row that is not yet written, such as a battle's to its ruling, is set last.
    waiting: dict[Any, list[tuple[Model, Any]]] = defaultdict(list)

    def rows_of(table: Table) -> Iterator[Model]:
        for number, row in enumerate(table.rows_in(archive.contents), 1):
            new = _blank(table, campaign, archive, number)
            plain = row.model_dump(mode="json")
            for key, field in table.fields.items():
                value = plain[key] if isinstance(field, JSONField) else getattr(row, key)
                if field.related_model is Upload and value not in keys[Upload]:
                    keys[Upload][value] = archive.file(value).store().pk
                if value is None or not field.is_relation:
                    setattr(new, field.attname, value)
                elif field.related_model in keys:
                    setattr(new, field.attname, keys[field.related_model][value])
                else:
                    waiting[field].append((new, value))
            yield _hidden_from_the_sweeps(new)

    for table in counting(TABLES, "Storing the tables"):
        keys[table.model] = _numbered(_written(table.model, rows_of(table)))
    for field, links in waiting.items():
        for new, value in links:
            setattr(new, field.attname, keys[field.related_model][value])
        for batch in _batches((new for new, _ in links), BATCH):
            field.model._default_manager.bulk_update(batch, [field.name])
    return keys


def _blank(table: Table, campaign: Campaign, archive: Archive, number: int) -> Model:
    """A new row, with the fields that its keys do not give."""
    if table.model is Situation:
        return Situation(campaign=campaign, record=archive.records[number - 1].text)
    if table.model is Decision:
        return Decision(arguments={})
    return table.model(**{"campaign": campaign} if table.owner == "campaign" else {})


def _hidden_from_the_sweeps(row: Model) -> Model:
    """The current stage is opened at the end. No one who could answer a request is here."""
    if isinstance(row, Stage) and not row.closed_at:
        row.closed_at = row.opened_at
    if isinstance(row, Decision) and row.verdict == Verdict.WAITING:
        row.verdict = Verdict.WITHDRAWN
    return row


def _written(model: type[Model], rows: Iterable[Model]) -> Iterator[Model]:
    """A situation is written alone, since one can be many megabytes."""
    for batch in _batches(rows, 1 if model is Situation else BATCH):
        yield from model._default_manager.bulk_create(batch)


def _batches(rows: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch


def _numbered(rows: Iterable[Any]) -> dict[int, int]:
    return {number: row.pk for number, row in enumerate(rows, 1)}


def _unclaimed(username: str, name: str) -> User:
    """Its username is random, so it neither matches an account nor stands in one's way."""
    user = User(username=username, folded=username, name=name, password=make_password(None))
    user.unclaimed, user.is_active = True, False
    return user


@transaction.atomic
def _publish(webmaster: User, pk: int, stage: Stage, archive: Archive, title: str) -> Campaign:
    """It arrives paused, since no one who could meet a deadline is here yet."""
    # Locking the user is what keeps a repeated click from importing two.
    User.objects.select_for_update(no_key=True).get(pk=webmaster.pk)
    _require_free(webmaster, title)
    now, made_at = clock.now(), archive.contents.made_at
    stage.closed_at = None
    if stage.deadline and not stage.paused_at:
        stage.paused_at = min(made_at, now)
    stage.save(update_fields=["closed_at", "paused_at"])
    columns = archive.contents.campaign.model_dump(exclude={"title", "stage"})
    Campaign.with_unfinished.filter(pk=pk).update(
        **columns, title=title, slug=founding.free_slug(title), stage=stage
    )
    campaign = Campaign.objects.get(pk=pk)
    campaign.posts.filter(role=Role.WEBMASTER, ended_at=None).update(ended_at=now)
    campaign.posts.create(user=webmaster, role=Role.WEBMASTER)
    seat = seat_of(webmaster, campaign)
    stages.replace_copied_seed(seat)
    deed = f"imported the campaign, from an archive made on {made_at:%Y-%m-%d at %H:%M} UTC"
    downloads.hand_over(seat, deed)
    return campaign


def discard(campaign: Campaign, files: Iterable[str] = ()) -> None:
    """Delete a campaign with no stage, a piece at a time. Its `files` may have no rows yet."""
    digests = {*files} | {
        digest
        for table in TABLES
        if "file" in table.fields
        for digest in table.rows_of(campaign).values_list("upload", flat=True)
    }
    for rows in (campaign.stages, campaign.situations):
        for pk in rows.order_by("-pk").values_list("pk", flat=True):
            rows.filter(pk=pk).delete()
    Campaign.with_unfinished.filter(pk=campaign.pk).delete()
    people = User.objects.filter(unclaimed=True, username__startswith=f"{campaign.slug}-")
    for batch in _batches(people.values_list("pk", flat=True), BATCH):
        User.objects.filter(pk__in=batch).delete()
    for digest in digests:
        with suppress(ProtectedError):
            Upload.objects.filter(pk=digest).only("pk").delete()
    in_use = Campaign.with_unfinished.filter(frozen_scenario=OuterRef("pk"))
    FrozenScenario.objects.filter(~Exists(in_use), pk=campaign.frozen_scenario_id).delete()
