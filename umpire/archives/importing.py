"""Making a new campaign from an archive, in one transaction."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import JSONField, Model

from accounts.models import User
from campaign import clock, freezing
from campaign.models import Campaign, Decision, Formation, Role, Situation, Verdict
from campaign.refusal import Refused
from campaign.roster import may_start_campaigns
from campaign.seats import require, seat_of
from combat.models import Upload
from umpire import founding, stages
from umpire.archives import custody
from umpire.archives.reading import Archive
from umpire.archives.tables import TABLES, Table

WHO_IMPORTS = "Only someone who may start a campaign may import one."
Keys = dict[Any, dict[Any, Any]]
"""By model, each row's new primary key, by what the archive calls the row."""


@transaction.atomic
def import_archive(webmaster: User, archive: Archive, *, title: str) -> Campaign:
    require(may_start_campaigns(webmaster), WHO_IMPORTS)
    # Locking the user is what keeps a repeated click from importing two.
    User.objects.select_for_update(no_key=True).get(pk=webmaster.pk)
    if founding.runs_one_titled(webmaster, title):
        raise Refused("You already run a campaign with this title. Give this one another.")
    campaign = Campaign.objects.create(
        **archive.contents.campaign.model_dump(exclude={"title", "stage"}),
        title=title,
        slug=founding.free_slug(title),
        frozen_scenario=freezing.store(freezing.freeze(archive.scenario_file)),
    )
    founding.create_formations(campaign)
    keys = _write_rows(campaign, archive)
    campaign.stage_id = keys[campaign.stages.model][archive.contents.campaign.stage]
    campaign.save(update_fields=["stage"])
    _take_charge(webmaster, campaign, archive)
    return campaign


def _write_rows(campaign: Campaign, archive: Archive) -> Keys:
    keys: Keys = {
        User: _numbered(
            User.objects.bulk_create(_unclaimed(p.name) for p in archive.contents.people)
        ),
        Formation: dict(campaign.formations.values_list("key", "pk")),
        Upload: {file.store().pk: file.digest for file in archive.files()},
    }
    # A link to a row that is not yet written, such as a battle's to its ruling, is set last.
    waiting: dict[Any, list[tuple[Model, Any]]] = defaultdict(list)

    def rows_of(table: Table) -> Iterator[Model]:
        for number, row in enumerate(table.rows_in(archive.contents), 1):
            new = _blank(table, campaign, archive, number)
            plain = row.model_dump(mode="json")
            for key, field in table.fields.items():
                value = plain[key] if isinstance(field, JSONField) else getattr(row, key)
                if value is None or not field.is_relation:
                    setattr(new, field.attname, value)
                elif field.related_model in keys:
                    setattr(new, field.attname, keys[field.related_model][value])
                else:
                    waiting[field].append((new, value))
            yield new

    for table in TABLES:
        keys[table.model] = _numbered(_written(table.model, rows_of(table)))
    for field, links in waiting.items():
        for new, value in links:
            setattr(new, field.attname, keys[field.related_model][value])
        field.model._default_manager.bulk_update([new for new, _ in links], [field.name], 500)
    return keys


def _blank(table: Table, campaign: Campaign, archive: Archive, number: int) -> Model:
    """A new row, with the fields that its keys do not give."""
    if table.model is Situation:
        return Situation(campaign=campaign, record=archive.records[number - 1].text)
    if table.model is Decision:
        return Decision(arguments={})
    return table.model(**{"campaign": campaign} if table.owner == "campaign" else {})


def _written(model: type[Model], rows: Iterator[Model]) -> Iterator[Model]:
    """A batch at a time, and a small one of situations, since a year of them is many megabytes."""
    while batch := list(islice(rows, 10 if model is Situation else 500)):
        yield from model._default_manager.bulk_create(batch)


def _numbered(rows: Iterable[Any]) -> dict[int, int]:
    return {number: row.pk for number, row in enumerate(rows, 1)}


def _unclaimed(name: str) -> User:
    """Its username is random, so it neither matches an account nor stands in one's way."""
    username = f"unclaimed-{secrets.token_hex(12)}"
    user = User(username=username, folded=username, name=name, password=make_password(None))
    user.unclaimed, user.is_active = True, False
    return user


def _take_charge(webmaster: User, campaign: Campaign, archive: Archive) -> None:
    """No one who could answer a request or meet a deadline is here yet."""
    now, stage = clock.now(), campaign.current
    requests = Decision.objects.filter(stage__campaign=campaign, verdict=Verdict.WAITING)
    requests.update(verdict=Verdict.WITHDRAWN)
    campaign.posts.filter(role=Role.WEBMASTER, ended_at=None).update(ended_at=now)
    campaign.posts.create(user=webmaster, role=Role.WEBMASTER)
    made_at = archive.contents.made_at
    if stage.deadline and not stage.paused_at:
        stage.paused_at = min(made_at, now)
        stage.save(update_fields=["paused_at"])
    deed = f"imported the campaign, from an archive made on {made_at:%Y-%m-%d at %H:%M} UTC"
    stages.replace_copied_seed(seat_of(webmaster, campaign))
    custody.hand_over(seat_of(webmaster, campaign), deed)
