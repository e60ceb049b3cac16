"""A side's arrows, phase lines and notes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

from django.http import Http404, HttpRequest
from ninja import P, PathEx, Router
from pydantic import BaseModel, Field, StrictInt

from api.calls import Slug, StageId, seat_in, stage_in
from api.errors import Invalid
from api.shapes import MOMENT, Given, about, name_of
from api.v1.situations import STAGE
from campaign import models
from campaign.maps.annotations import editing, reading
from campaign.maps.annotations.figures import KEY, MOST_POINTS, points_named, whereabouts
from campaign.permissions import Seat
from wargame.cartography.overlays.annotations import Color, Figure, Kind
from wargame.formats.faults import Fault
from wargame.rulebook.map.places import LONGEST_AREA_NAME

ONE = "/campaigns/{slug:slug}/annotations/{slug:annotation}"
Key = PathEx[
    str,
    P(
        description="Its `id`: up to 32 letters, digits, - and _, which you choose.",
        example="main-effort",
        pattern=f"^{KEY}$",
    ),
]
Pair = Annotated[
    list[Annotated[StrictInt, Field(ge=0, le=10**6)]], Field(min_length=2, max_length=2)
]
Place = Pair | Annotated[str, Field(max_length=LONGEST_AREA_NAME)]

router = Router(tags=["Annotations"])


class Annotation(BaseModel):
    """An arrow, a phase line or a note on your side's map."""

    id: str = about("Its name within your side.", "main-effort")
    revision: int = about("Goes up with each change. Give it back to change or erase it.", 1)
    kind: Kind = about("What it is.", "arrow")
    points: list[list[int]] = about(
        "Pairs of x and y from the map’s top left corner. A hex is 100 across.",
        [[524, 343], [424, 343]],
    )
    where: str = about("Its ends, in plain words.", "E4 to D4 (Fulda)")
    text: str = about("A note’s words, or the name of an arrow or a line.", "Main effort")
    color: Color = about("The pencil’s.", "black")
    author: str = about("Who drew it.", "Anvil")
    drawn_at: datetime = about("When.", MOMENT)
    edited_by: str | None = about("Who changed it last, if anyone has.", None)
    erased_by: str | None = about("Who erased it, if it is not on the map now.", None)


class AnnotationSeen(Given):
    """Which version of an annotation you mean."""

    revision: StrictInt = about(
        "Its `revision` as you last read it, or 0 for a new one.", 1, default=0
    )


class AnnotationGiven(AnnotationSeen):
    """The whole of an annotation."""

    kind: Kind = about("What it is.", "arrow")
    points: list[Place] = about(
        "One for a note; for an arrow, from tail to head. Each is a pair, or the name of a hex.",
        ["E4", [424, 343]],
        max_length=MOST_POINTS,
    )
    text: str = about("A note’s words, or a name.", "Main effort", default="", max_length=1000)
    color: Color = about("The pencil’s.", "black", default=Color.BLACK)


@router.get(f"{STAGE}/annotations", response=list[Annotation], summary="Your side’s annotations")
def list_annotations(request: HttpRequest, slug: Slug, stage: StageId) -> list[Annotation]:
    """Oldest first. For a stage of an earlier turn, they are as they stood when it closed."""
    seat, row = stage_in(request, slug, stage)
    reading.require_side(seat)
    shown = reading.shown_at(seat, row).select_related("author", "edited_by", "erased_by")
    return [_shown(seat, each) for each in shown]


@router.put(ONE, response=Annotation, summary="Draw or change an annotation")
def put_annotation(
    request: HttpRequest, slug: Slug, annotation: Key, body: AnnotationGiven
) -> Annotation:
    """If it has moved on from `revision`, the answer is 409. One that was erased comes back."""
    seat = seat_in(request, slug)
    reading.require_side(seat)
    figure = Figure(body.kind, _points(seat, body.points), body.text, body.color)
    with seat.locked(at_a_glance=True) as seat, _naming_faults():
        if body.revision:
            editing.change(seat, annotation, body.revision, **figure._asdict())
        else:
            editing.draw(seat, figure, annotation)
        row = editing.restore(seat, annotation)
    return _shown(seat, row)


@router.post(f"{ONE}/erase", response=Annotation, summary="Erase an annotation")
def erase_annotation(
    request: HttpRequest, slug: Slug, annotation: Key, body: AnnotationSeen
) -> Annotation:
    """If it has moved on from `revision`, the answer is 409."""
    seat = seat_in(request, slug)
    reading.require_side(seat)
    if not reading.latest(seat, annotation):
        raise Http404(editing.GONE)
    return _shown(seat, editing.erase(seat, annotation, body.revision))


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except editing.BadFigure as bad:
        raise Invalid(*bad.faults) from None


def _points(seat: Seat, places: list[Place]) -> tuple[tuple[int, int], ...]:
    board = seat.campaign.scenario.opening.board
    try:
        return points_named(board, places)
    except ValueError as error:
        raise Invalid(Fault("points", str(error))) from None


def _shown(seat: Seat, row: models.Annotation) -> Annotation:
    return Annotation(
        id=row.key,
        revision=row.revision,
        kind=Kind(row.kind),
        points=row.points,
        where=whereabouts(seat.campaign.scenario, row.figure),
        text=row.text,
        color=Color(row.color),
        author=str(row.author),
        drawn_at=row.drawn_at,
        edited_by=name_of(row.edited_by),
        erased_by=name_of(row.erased_by),
    )
