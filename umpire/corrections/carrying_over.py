"""Copy a stage's orders, reports and other inputs to the stage that a rollback opens."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db.models import CASCADE, F, ForeignKey, ForeignObjectRel, Model

from campaign.models import Conduct, Stage
from campaign.storage import situations
from combat.models import Party
from wargame.formats.sections.orders import write_orders
from wargame.rulebook.state.regrouping import of_units_that_exist

APPS = ("orders", "combat")
"""Every row of these that hangs from a stage is copied, so a new table needs no word here."""

Twins = dict[tuple[type[Model], Any], Model]
"""Each copy, by the model and the key of its original."""


def copy_inputs(old: Stage, new: Stage) -> None:
    """Of the conduct marks only warnings, since the others are made when a stage is resolved."""
    twins: Twins = {(Stage, old.pk): new}
    for rows in (*_hanging_from(Stage, [old.pk]), list(old.marks.filter(kind=Conduct.WARNED))):
        fresh = [row for row in rows if (type(row), row.pk) not in twins]
        if copies := [_unsaved_copy(row, twins) for row in fresh]:
            type(copies[0])._base_manager.bulk_create(copies)
            twins |= {(type(r), r.pk): copy for r, copy in zip(fresh, copies, strict=True)}
    # A battle points back at rows of its own, such as its ruling, which were copied after it.
    for copy in twins.values():
        if copy is not new and (changed := _repoint(copy, twins)):
            copy.save(update_fields=changed)


def clear_what_closing_added(stage: Stage) -> None:
    """Of copied inputs, for a stage that will be closed again."""
    stage.computer_sheets.all().delete()
    Party.objects.filter(battle__stage=stage).update(abandoned=False)


def drop_orders_to_absent_units(stage: Stage) -> None:
    """A reinforcement is gone once its edit is undone."""
    position = situations.whole_truth(stage.campaign, stage)[0].position
    for sheet in stage.sheets.all():
        given = sheet.orders
        stacks = {id: each.among(position.units) for id, each in given.regroupings.items()}
        units = {*position.units, *(split.id for each in stacks.values() for split in each.splits)}
        left = of_units_that_exist(replace(given, regroupings=stacks), units)
        standing = {id: each for id, each in sheet.standing.items() if id in units}
        if left != given or standing != sheet.standing:
            sheet.lines, sheet.standing = write_orders(left), standing
            sheet.save(update_fields=["lines", "standing"])


def reopen_orders(stage: Stage) -> None:
    stage.sheets.update(
        submitted_by=None, submitted_at=None, at_deadline_by=None, revision=F("revision") + 1
    )


def reopen_reports(stage: Stage) -> None:
    """They stay on each battle's page, as earlier versions."""
    stage.battles.update(confirmed=None, ruling=None)
    Party.objects.filter(battle__stage=stage).update(report=None, says_unplayed=False)


def reopen_rulings(battles: Stage) -> None:
    """Those made once the reports had closed. An earlier one counts again."""
    for battle in battles.battles.filter(ruling__made_at__gte=battles.closed_at):
        battle.ruling = battle.rulings.filter(made_at__lt=battles.closed_at).last()
        battle.save(update_fields=["ruling"])


def _hanging_from(model: type[Model], keys: list[Any]) -> Iterator[list[Any]]:
    """The rows of each table, after those that they belong to."""
    for link in model._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.on_delete is CASCADE:
            child = link.field.model
            if child._meta.app_label in APPS:
                rows = list(child._base_manager.filter(**{f"{link.field.name}__in": keys}))
                yield sorted(rows, key=lambda row: row.pk)
                if rows:
                    yield from _hanging_from(child, [row.pk for row in rows])


def _unsaved_copy(row: Model, twins: Twins) -> Model:
    fields = (field for field in row._meta.concrete_fields if not field.primary_key)
    copy = type(row)(**{field.attname: getattr(row, field.attname) for field in fields})
    _repoint(copy, twins)
    return copy


def _repoint(copy: Model, twins: Twins) -> list[str]:
    changed = []
    for field in copy._meta.concrete_fields:
        if isinstance(field, ForeignKey):
            twin = twins.get((field.target_field.model, getattr(copy, field.attname)))
            if twin:
                setattr(copy, field.attname, twin.pk)
                changed.append(field.name)
    return changed
