"""The record of conduct, and the webmaster's warnings and drops (W6)."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from campaign.approvals import acts
from campaign.approvals.forms import LONGEST_REASON, reason_in
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import refusing
from umpire.conduct import discipline


@require_safe
@seated
def conduct(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"records": discipline.records_for(seat), "longest_reason": LONGEST_REASON}
    return page(request, seat, "umpire/conduct/conduct.html", context)


@require_POST
@seated
def warn(request: HttpRequest, seat: Seat, user_id: int) -> HttpResponse:
    user = _answerable(seat, user_id)
    with refusing(request):
        decision = acts.perform(seat, discipline.Warn(user=user.pk), reason_in(request))
        acknowledge(request, decision, f"{user} has been warned.")
    return redirect("umpire:conduct", seat.campaign.slug)


@require_POST
@seated
def drop(request: HttpRequest, seat: Seat, user_id: int) -> HttpResponse:
    user = _answerable(seat, user_id)
    with refusing(request):
        decision = acts.perform(seat, discipline.Drop(user=user.pk), reason_in(request))
        acknowledge(request, decision, f"{user} has been dropped. Fill any vacancy on the roster.")
    return redirect("umpire:conduct", seat.campaign.slug)


def _answerable(seat: Seat, user_id: int) -> User:
    """A webmaster learns nothing here of people who were never in the campaign."""
    require_webmaster(seat)
    return get_object_or_404(
        User.objects.filter(posts__campaign=seat.campaign).distinct(), pk=user_id
    )
