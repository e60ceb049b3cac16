"""The decorator, lookups and rendering that all of a campaign's views share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template import Engine, RequestContext
from django.utils import timezone

from accounts.visits import signed_in
from accounts.zones import own_zone
from campaign.models import Campaign, Decision, Stage, Verdict
from campaign.permissions import Seat, seat_at_a_glance
from campaign.refusal import refusing

SeatedView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponse]

CAMPAIGNS = Campaign.objects.select_related("stage__situation", "stage__parent").defer(
    "stage__situation__inputs"
)


def seated(view: SeatedView) -> Callable[..., HttpResponse]:
    """Turn the slug in the URL into the user's seat. A private campaign is not there to others."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        campaign = get_object_or_404(CAMPAIGNS, slug=slug)
        seat = seat_at_a_glance(signed_in(request), campaign)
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
    return render_large(request, template, shared | context, status)


def render_large(
    request: HttpRequest, template: str, values: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Like `render`, which would leave the values in a cycle of references.

    Python looks for those by the count of objects and not by their size, so hundreds of maps could
    lie waiting for it.
    """
    context = RequestContext(request)
    with context.push(values):
        return HttpResponse(
            Engine.get_default().get_template(template).render(context), status=status
        )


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
            "side approves, or 72 hours pass and no one opposes it. Everyone is told.",
        )
    else:
        messages.success(request, success)


def _whence(request: HttpRequest) -> str:
    """The page that a form was posted from."""
    try:
        return urlsplit(request.headers.get("Referer", "")).path or "/"
    except ValueError:
        return "/"
