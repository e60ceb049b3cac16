"""Who holds which post."""

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.form_safety.double_clicks import once
from accounts.models import User
from accounts.visits import posted
from campaign import clock
from campaign.approvals import acts
from campaign.models import Post, Role, StageKind
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import explaining, refusing
from campaign.roster import appointments, staffing
from campaign.roster.forms import AppointmentForm, DismissalForm, SwapForm
from wargame.rulebook.sides import Side

MOST_SUGGESTED = 500


@once
@seated
def posts(request: HttpRequest, seat: Seat) -> HttpResponse:
    newest = max((post.pk for post in seat.every_post), default=0)
    initial = {"formation": request.GET.get("formation"), "seen": newest}
    form = AppointmentForm(seat.campaign, posted(request), initial=initial)
    if form.is_bound:
        require_webmaster(seat)
    if form.is_valid() and form.post:
        with explaining(form), seat.locked() as seat:
            if form.confirms(form.warnings(seat)):
                user = form.cleaned_data["username"]
                decision = staffing.appoint(seat, user, form.post, form.cleaned_data["reason"])
                acknowledge(request, decision, f"{user} is now {form.post}.")
                return redirect("campaign:roster", seat.campaign.slug)

    formations = [
        {
            "formation": formation,
            "co": seat.holder(Role.CO, formation),
            "commander": seat.in_command(formation),
            "others": [p for p in seat.roster if p.formation == formation and p.role != Role.CO],
            "may_record_absence": seat.may_record_absence(formation),
        }
        for formation in form.formations.values()
    ]
    users = User.objects.reachable().order_by("-pk")[:MOST_SUGGESTED]
    plays = seat.may_umpire() and seat.allegiance(seat.actor)
    context = {
        "form": form,
        "sides": list(Side),
        "formations": formations,
        "hiring": seat.campaign.current.kind != StageKind.OVER,
        "vacant": sum(not each["commander"] for each in formations),
        "unattached": [post for post in seat.roster if not post.formation],
        "users": users if seat.may_umpire() else [],
        "lacks_a_second": plays and not acts.seconds_for(seat, seat.actor),
        "first_deadline": seat.campaign.scenario.week.orders_deadline(clock.now(), clock.now()),
    }
    return page(request, seat, "campaign/roster/roster.html", context)


@require_safe
@seated
def one_post(request: HttpRequest, seat: Seat, post_id: int) -> HttpResponse:
    return _post_page(request, seat, _post(seat, post_id))


@require_POST
@seated
def dismiss(request: HttpRequest, seat: Seat, post_id: int) -> HttpResponse:
    post, form = _post(seat, post_id), DismissalForm(request.POST)
    if form.is_valid():
        with explaining(form):
            act = staffing.Dismiss(post=post.pk)
            decision = acts.perform(seat, act, form.cleaned_data["reason"])
            acknowledge(request, decision, f"{post.user} is no longer {post}.")
            return redirect(appointments.way_in(seat.actor, seat.campaign))
    return _post_page(request, seat, post, dismissal=form)


@require_POST
@seated
def swap(request: HttpRequest, seat: Seat, post_id: int) -> HttpResponse:
    post = _post(seat, post_id)
    form = SwapForm(_others(seat, post), request.POST)
    if form.is_valid():
        with explaining(form):
            act = staffing.Swap(one=post.pk, other=form.cleaned_data["other"])
            decision = acts.perform(seat, act, form.cleaned_data["reason"])
            acknowledge(request, decision, "They have swapped posts.")
            return redirect("campaign:roster", seat.campaign.slug)
    return _post_page(request, seat, post, swap=form)


@require_POST
@seated
def absence(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    formation = get_object_or_404(seat.campaign.formations, key=key)
    with refusing(request):
        absent, co = request.POST.get("absent") == "yes", request.POST.get("co", "")
        decision = staffing.record_absence(seat, formation, absent=absent, co_shown=co)
        acknowledge(request, decision, "It is recorded.")
    return redirect("campaign:roster", seat.campaign.slug)


def _post(seat: Seat, post_id: int) -> Post:
    require_webmaster(seat)
    return get_object_or_404(seat.campaign.posts, pk=post_id)


def _others(seat: Seat, post: Post) -> list[Post]:
    return [other for other in seat.roster if staffing.may_swap(post, other)]


def _post_page(request: HttpRequest, seat: Seat, post: Post, **bound: BaseForm) -> HttpResponse:
    if post.ended_at:
        messages.info(request, f"{post.user} is no longer {post}.")
        return redirect("campaign:roster", seat.campaign.slug)
    others = _others(seat, post)
    forms = {"dismissal": DismissalForm(), "swap": SwapForm(others, None) if others else None}
    return page(request, seat, "campaign/roster/post.html", {"post": post} | forms | bound)
