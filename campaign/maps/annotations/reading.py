"""A side's annotations, for that side alone. Everything that shows one reads it here."""

from django.db.models import Q, QuerySet

from campaign.models import Annotation, Stage
from campaign.permissions import Seat, require

ERASED_SHOWN = 20


def require_side(seat: Seat) -> None:
    require(seat.side is not None, "Only a side’s own people see and draw its annotations.")


def of_side(seat: Seat) -> QuerySet[Annotation]:
    """Every row, old and erased ones too."""
    return Annotation.objects.filter(campaign=seat.campaign.pk, side=seat.side or "")


def is_present(seat: Seat, stage: Stage) -> bool:
    """The whole of the current turn is, since its orders' pages are used during its battles."""
    return stage.turn == seat.campaign.current.turn and not stage.undone


def shown_at(seat: Seat, stage: Stage) -> QuerySet[Annotation]:
    """Those on the map now, or for a stage of the past, as they stood when it closed."""
    if is_present(seat, stage):
        return of_side(seat).filter(until=None)
    return of_side(seat).filter(Q(until=None) | Q(until__gt=stage.pk), stage__lte=stage.pk)


def latest(seat: Seat, key: str) -> Annotation | None:
    """On the map, or erased."""
    return of_side(seat).filter(Q(until=None) | Q(erased_at__isnull=False), key=key).first()


def erased(seat: Seat) -> QuerySet[Annotation]:
    """The latest first."""
    return of_side(seat).filter(erased_at__isnull=False).order_by("-erased_at", "-pk")
