"""Who holds which post."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from campaign import roster
from campaign.forms import AppointmentForm
from campaign.models import Role
from campaign.pages import answering, page, posted, seated
from campaign.refusal import Refused
from campaign.seats import Seat, require_webmaster
from wargame.rulebook.forces import Side

MOST_SUGGESTED = 500


@seated
def posts(request: HttpRequest, seat: Seat) -> HttpResponse:
    initial = {"formation": request.GET.get("formation")}
    form = AppointmentForm(seat.campaign, posted(request), initial=initial)
    if form.is_bound:
        require_webmaster(seat)
    if form.is_valid():
        user, (formation, side) = form.cleaned_data["username"], form.placement()
        try:
            post = roster.appoint(
                seat, user, form.cleaned_data["role"], formation=formation, side=side
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"{user} is now {post}.")
            return redirect("campaign:roster", seat.campaign.slug)

    formations = [
        {
            "formation": formation,
            "co": seat.holder(Role.CO, formation),
            "others": [p for p in seat.roster if p.formation == formation and p.role != Role.CO],
            "may_record_absence": seat.may_record_absence(formation),
        }
        for formation in form.formations.values()
    ]
    unattached = [post for post in seat.roster if not post.formation]
    users = User.objects.filter(is_active=True).order_by("-pk")[:MOST_SUGGESTED]
    context = {
        "form": form,
        "sides": list(Side),
        "formations": formations,
        "unattached": unattached,
        "users": users if seat.may_umpire() else [],
    }
    return page(request, seat, "campaign/roster.html", context)


@require_POST
@seated
def dismiss(request: HttpRequest, seat: Seat, post_id: int) -> HttpResponse:
    with answering(request, "That post has ended."):
        roster.dismiss(seat, post_id)
    return redirect("campaign:roster", seat.campaign.slug)


@require_POST
@seated
def absence(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    formation = get_object_or_404(seat.campaign.formations, key=key)
    with answering(request, "It is recorded."):
        roster.record_absence(seat, formation, absent=request.POST.get("absent") == "yes")
    return redirect("campaign:roster", seat.campaign.slug)
