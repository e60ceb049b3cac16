"""Drawing, changing, erasing and restoring annotations. Anyone on a side may change any of its own.

They are no part of the game, so no deadline, pause or rollback touches them. Doing any of these
twice changes nothing the second time.
"""

import secrets
from typing import Any

from django.db.models import F

from campaign import clock
from campaign.maps.annotations import reading
from campaign.maps.annotations.figures import MOST_ANNOTATIONS, faults_of, tidied
from campaign.models import Annotation
from campaign.permissions import Seat
from campaign.refusal import Refused
from wargame.cartography.overlays.annotations import Figure
from wargame.formats.faults import Fault

GONE = "Your side has no such annotation. Look at the list again."


class BadFigure(Refused):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(" ".join(fault.cause for fault in faults))
        self.faults = faults


class Outdated(Refused):
    """Someone changed the annotation after the user last saw it."""

    def __init__(self, row: Annotation) -> None:
        super().__init__(
            f"{row.edited_by or row.author} changed this before you, and it is now the {row}. "
            "Look at it, and do yours again if you still want to."
        )
        self.revision = row.revision


def draw(seat: Seat, figure: Figure, key: str = "") -> Annotation:
    """A sender that chooses the `key` can go on to change it before the answer arrives."""
    with seat.locked(at_a_glance=True) as seat:
        reading.require_side(seat)
        figure = _checked(seat, figure)
        if row := reading.latest(seat, key) if key else _twin(seat, figure):
            if row.figure != figure:
                raise Outdated(row)
            return row
        _require_room(seat)
        return Annotation.objects.create(
            campaign=seat.campaign,
            side=seat.side or "",
            key=key or secrets.token_hex(6),
            stage=seat.campaign.current,
            author=seat.actor,
            **_columns(figure),
        )


def change(seat: Seat, key: str, revision: int, **changes: Any) -> Annotation:
    """`changes` are fields of a `Figure`. One that was erased meanwhile comes back, changed."""
    with seat.locked(at_a_glance=True) as seat:
        row = _found(seat, key)
        figure = _checked(seat, row.figure._replace(**changes))
        if figure == row.figure:
            return row
        if revision != row.revision:
            raise Outdated(row)
        return _put_on_map(
            seat, row, revision=revision + 1, edited_by=seat.actor, **_columns(figure)
        )


def erase(seat: Seat, key: str, revision: int) -> Annotation:
    with seat.locked(at_a_glance=True) as seat:
        row = _found(seat, key)
        if row.erased_at:
            return row
        if revision != row.revision:
            raise Outdated(row)
        row.until, row.erased_by, row.erased_at = seat.campaign.current, seat.actor, clock.now()
        row.save()
        # Those that no past stage shows are kept only to be restored, and must not pile up.
        spare = reading.erased(seat).filter(until=F("stage")).values_list("pk", flat=True)
        Annotation.objects.filter(pk__in=list(spare[MOST_ANNOTATIONS:])).delete()
        return row


def restore(seat: Seat, key: str) -> Annotation:
    with seat.locked(at_a_glance=True) as seat:
        row = _found(seat, key)
        return _put_on_map(seat, row) if row.erased_at else row


def _found(seat: Seat, key: str) -> Annotation:
    reading.require_side(seat)
    if row := reading.latest(seat, key):
        return row
    raise Refused(GONE)


def _checked(seat: Seat, figure: Figure) -> Figure:
    figure = figure._replace(text=tidied(figure.text))
    if faults := list(faults_of(seat.campaign.scenario.opening.board, figure)):
        raise BadFigure(*faults)
    return figure


def _twin(seat: Seat, figure: Figure) -> Annotation | None:
    alike = reading.of_side(seat).filter(until=None, kind=figure.kind, text=figure.text)
    return next((row for row in alike if row.figure == figure), None)


def _require_room(seat: Seat) -> None:
    if reading.of_side(seat).filter(until=None).count() >= MOST_ANNOTATIONS:
        raise Refused(f"Your side’s map holds {MOST_ANNOTATIONS} annotations. Erase some first.")


def _columns(figure: Figure) -> dict[str, Any]:
    return figure._asdict() | {"points": [list(point) for point in figure.points]}


def _put_on_map(seat: Seat, row: Annotation, **columns: Any) -> Annotation:
    """A row from an earlier stage is left for the maps of the past, and a new one follows it."""
    stage = seat.campaign.current
    if row.erased_at:
        _require_room(seat)
    row.erased_by = row.erased_at = None
    if row.stage_id != stage.pk:
        row.until_id = row.until_id or stage.pk
        row.save()
        row.pk, row._state.adding = None, True
    for name, value in (columns | {"stage": stage, "until": None}).items():
        setattr(row, name, value)
    row.save()
    return row
