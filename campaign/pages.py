"""What every view of a campaign starts and ends with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template import Engine, RequestContext
from django.utils import timezone
from django.utils.safestring import mark_safe

from accounts.prepared import Blank, prepared
from accounts.visits import signed_in
from accounts.zones import own_zone
from campaign.models import Campaign, Decision, Stage, Verdict
from campaign.refusal import refusing
from campaign.seats import Seat, seat_at_a_glance

SeatedView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponse]
MAP_GOES_HERE = mark_safe("<!--map-->")


def seated(view: SeatedView) -> Callable[..., HttpResponse]:
    """Turn the slug in the URL into the user's seat. A private campaign is not there to others."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        if not (found := _campaign_at(slug)):
            raise Http404
        seat = seat_at_a_glance(signed_in(request), found[0])
        if not own_zone(request):
            timezone.activate(seat.campaign.scenario.week.zone)
        if seat.user and not seat.may_view():
            raise Http404
        try:
            if not seat.may_view():
                raise PermissionDenied
            return view(request, seat, **kwargs)
        except PermissionDenied:
            if seat.user:
                raise
            return redirect_to_login(
                request.get_full_path() if request.method == "GET" else _whence(request)
            )

    return wrapper


def stage_of(seat: Seat, stage_id: int, kind: str | None = None) -> Stage:
    stage = seat.campaign.current
    if stage.pk != stage_id:
        stage = get_object_or_404(seat.campaign.stages.select_related("situation"), pk=stage_id)
    if kind and stage.kind != kind:
        raise Http404
    return stage


def page(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    shared = {"seat": seat, "campaign": seat.campaign, "scenario": seat.campaign.scenario}
    if not (drawing := context.get("map_svg")):
        return HttpResponse(_rendered(request, template, shared | context), status=status)
    # Each block and include around a map would copy it, so it is put in afterward.
    around = _rendered(request, template, shared | context | {"map_svg": MAP_GOES_HERE}).encode()
    return HttpResponse(around.replace(MAP_GOES_HERE.encode(), drawing.encode(), 1), status=status)


@contextmanager
def answering(request: HttpRequest, success: str) -> Iterator[None]:
    """For a button: say that it worked, or why it was refused."""
    with refusing(request):
        yield
        messages.success(request, success)


def acknowledge(request: HttpRequest, decision: Decision | None, success: str) -> None:
    """Say that a webmaster's act is done, or that it waits for another."""
    if decision and decision.verdict == Verdict.WAITING:
        messages.warning(
            request,
            "You play in this campaign, so nothing changes until a webmaster who is not on your "
            "side approves. The request is on the Webmaster page.",
        )
    else:
        messages.success(request, success)


def _rendered(request: HttpRequest, template: str, values: dict[str, Any]) -> str:
    """Django's `render` would leave the values in a cycle, to wait there for the collector."""
    context = RequestContext(request)
    with context.push(values):
        return Engine.get_default().get_template(template).render(context)


@prepared
def _campaign_at(slug: Blank) -> QuerySet[Campaign]:
    found = Campaign.objects.filter(slug=slug).select_related("stage__situation", "stage__parent")
    return found.defer("stage__situation__inputs")


def _whence(request: HttpRequest) -> str:
    """The page that a form was posted from."""
    try:
        return urlsplit(request.headers.get("Referer", "")).path or "/"
    except ValueError:
        return "/"
