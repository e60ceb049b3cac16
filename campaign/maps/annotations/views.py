"""The list of a side's annotations, and the posts of both its forms and the map's script."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.forms import BaseForm, Form
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from accounts.visits import posted
from campaign.maps.annotations import editing, reading
from campaign.maps.annotations.figures import MOST_ANNOTATIONS, whereabouts
from campaign.maps.annotations.forms import ChangeForm, DrawForm, RevisionForm
from campaign.maps.annotations.layer import credit, layer_of
from campaign.maps.drawing import map_of
from campaign.models import Annotation
from campaign.pages import page, seated
from campaign.permissions import Seat
from campaign.refusal import explaining


@seated
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    reading.require_side(seat)
    scenario = seat.campaign.scenario
    form = DrawForm(scenario.opening.board, posted(request))

    def draw() -> Annotation:
        return editing.draw(seat, form.figure(), form.cleaned_data["key"])

    if form.is_bound and (answer := _answer(request, seat, form, draw, "Drew")):
        return answer
    rows = reading.shown_at(seat, seat.campaign.current).select_related("author", "edited_by")
    context = {
        "form": form,
        "rows": [
            (row, whereabouts(scenario, row.figure), credit(row.author, row.edited_by))
            for row in rows.reverse()
        ],
        "erased": reading.erased(seat).select_related("erased_by")[: reading.ERASED_SHOWN],
        "most": MOST_ANNOTATIONS,
    }
    return _beside_the_map(request, seat, "campaign/annotations/list.html", context)


@seated
def change(request: HttpRequest, seat: Seat, annotation: str) -> HttpResponse:
    row, scenario = _named(seat, annotation), seat.campaign.scenario
    shown = {"text": row.text, "color": row.color, "revision": row.revision}
    data = request.POST.copy() if request.method == "POST" else None
    form = ChangeForm(scenario.opening.board, data, initial=shown)

    def save() -> Annotation:
        try:
            return editing.change(seat, row.key, form.cleaned_data["revision"], **form.changes())
        except editing.Outdated as outdated:
            # The user has now been told, so sending the form again replaces the other's change.
            form.data["revision"] = str(outdated.revision)  # type: ignore[index]
            raise

    if form.is_bound and (answer := _answer(request, seat, form, save, "Saved")):
        return answer
    context = {"form": form, "row": row, "where": whereabouts(scenario, row.figure)}
    return _beside_the_map(request, seat, "campaign/annotations/change.html", context)


@require_POST
@seated
def erase(request: HttpRequest, seat: Seat, annotation: str) -> HttpResponse:
    key, form = _named(seat, annotation).key, RevisionForm(request.POST)
    return _answer_button(
        request,
        seat,
        form,
        lambda: editing.erase(seat, key, form.cleaned_data["revision"]),
        "Erased",
    )


@require_POST
@seated
def restore(request: HttpRequest, seat: Seat, annotation: str) -> HttpResponse:
    key, form = _named(seat, annotation).key, Form(request.POST)
    return _answer_button(request, seat, form, lambda: editing.restore(seat, key), "Restored")


@require_GET
@ensure_csrf_cookie
@seated
def layer(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The map's script asks for it to see what others have drawn."""
    reading.require_side(seat)
    return JsonResponse({"layer": layer_of(seat, seat.campaign.current)})


def _named(seat: Seat, key: str) -> Annotation:
    reading.require_side(seat)
    if row := reading.latest(seat, key):
        return row
    raise Http404


def _answer(
    request: HttpRequest, seat: Seat, form: BaseForm, act: Callable[[], Annotation], done: str
) -> HttpResponse | None:
    """None if a page should show the form's errors. The script gets the layer, and any error."""
    row = None
    if form.is_valid():
        with explaining(form):
            row = act()
    if "json" in request.headers.get("Accept", ""):
        outcome = {"revision": row.revision} if row else {"error": _errors(form)}
        return JsonResponse(outcome | {"layer": layer_of(seat, seat.campaign.current)})
    if row is None:
        return None
    messages.success(request, f"{done} the {row}.")
    return redirect("campaign:annotations", seat.campaign.slug)


def _answer_button(
    request: HttpRequest, seat: Seat, form: BaseForm, act: Callable[[], Annotation], done: str
) -> HttpResponse:
    if answer := _answer(request, seat, form, act, done):
        return answer
    messages.error(request, _errors(form))
    return redirect("campaign:annotations", seat.campaign.slug)


def _errors(form: BaseForm) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)


def _beside_the_map(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any]
) -> HttpResponse:
    stage = seat.campaign.current
    return page(request, seat, template, context | {"stage": stage, "map_svg": map_of(seat, stage)})
