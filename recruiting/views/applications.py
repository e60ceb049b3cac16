"""Applying for a post, and the webmaster's list of applications."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.form_safety.double_clicks import once
from accounts.visits import posted, signed_in
from campaign.approvals import acts
from campaign.models import Role
from campaign.pages import acknowledge, answering, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import explaining
from campaign.roster import appointments, staffing
from recruiting import applications
from recruiting.forms import AcceptanceForm, ApplicationForm, DeclineForm
from recruiting.models import Answer, Application


@once
@seated
def apply(request: HttpRequest, seat: Seat) -> HttpResponse:
    return application_page(request, seat)


def application_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Also for someone who was invited to a private campaign, and cannot yet see it."""
    if request.method != "POST":
        return _application_page(request, seat)
    with seat.locked() as seat:
        return _application_page(request, seat)


def _application_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, sides = seat.campaign, applications.sides_open_to(seat.actor, seat.campaign)
    last = campaign.applications.filter(user=seat.actor).last()
    own = last if last and last.answer == Answer.PENDING else None
    initial = {"seen": f"{last.pk} {last.answer}" if last else "none"}
    if own:
        initial |= ApplicationForm.initial_for(own.post) | {"note": own.note}
    if key := request.GET.get("formation"):
        initial |= {"formation": key, "role": Role.CO}
    form = ApplicationForm(campaign, posted(request), sides=sides, initial=initial)
    if form.is_valid() and form.post:
        with explaining(form):
            warnings = staffing.step_down_warnings(seat, seat.actor, form.post)
            if last and form.is_outdated():
                warnings.append(_news_of(last))
            if form.confirms(warnings):
                applications.apply(seat, form.post, form.cleaned_data["note"])
                messages.success(request, "You have applied. The answer will come to your inbox.")
                return redirect(request.path)
    vacant = [
        f for f in form.formations.values() if f.side in sides and not seat.holder(Role.CO, f)
    ]
    context = {"form": form, "own": own, "vacant": vacant, "sides": sides}
    return page(request, seat, "recruiting/apply.html", context)


@require_POST
@login_required
def withdraw(request: HttpRequest, application_id: int) -> HttpResponse:
    application = get_object_or_404(Application, pk=application_id, user=signed_in(request))
    with answering(request, "Your application is withdrawn."):
        applications.withdraw(application)
    return redirect(appointments.way_in(application.user, application.campaign))


@require_safe
@seated
def pending(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    return _list(request, seat)


@require_POST
@seated
def accept(request: HttpRequest, seat: Seat, application_id: int) -> HttpResponse:
    application = _application(seat, application_id)
    form = AcceptanceForm(seat.campaign, request.POST, auto_id=_ids(application))
    if form.is_valid() and form.post:
        with explaining(form), seat.locked() as seat:
            if form.confirms(staffing.step_down_warnings(seat, application.user, form.post)):
                decision = applications.accept(seat, application, form.post)
                acknowledge(request, decision, f"{application.user} is now {form.post}.")
                return redirect("recruiting:applications", seat.campaign.slug)
    return _list(request, seat, application, acceptance=form)


@require_POST
@seated
def decline(request: HttpRequest, seat: Seat, application_id: int) -> HttpResponse:
    application = _application(seat, application_id)
    form = DeclineForm(request.POST, auto_id=_ids(application))
    if form.is_valid():
        with explaining(form):
            act = applications.Decline(application=application.pk, **form.cleaned_data)
            acknowledge(request, acts.perform(seat, act), f"{application.user} has been told.")
            return redirect("recruiting:applications", seat.campaign.slug)
    return _list(request, seat, application, decline=form)


def _news_of(last: Application) -> str:
    if last.answer == Answer.PENDING:
        return f"After you opened this page you applied to be {last.post}. This would replace that."
    return f"After you opened this page, your application to be {last.post} was {last.answer}."


def _application(seat: Seat, application_id: int) -> Application:
    require_webmaster(seat)
    return get_object_or_404(seat.campaign.applications, pk=application_id)


def _ids(application: Application) -> str:
    return f"application-{application.pk}-%s"


def _list(
    request: HttpRequest, seat: Seat, answered: Application | None = None, **bound: BaseForm
) -> HttpResponse:
    waiting = applications.pending(seat.campaign)
    if answered and answered not in waiting:
        messages.info(request, f"{answered} has been answered, or withdrawn.")
        return redirect("recruiting:applications", seat.campaign.slug)
    rows = [_row(seat, each) | (bound if each == answered else {}) for each in waiting]
    return page(request, seat, "recruiting/applications.html", {"rows": rows})


def _row(seat: Seat, application: Application) -> dict[str, object]:
    ids, initial = _ids(application), AcceptanceForm.initial_for(application.post)
    return {
        "application": application,
        "held": appointments.incumbent(seat, application.post),
        "acceptance": AcceptanceForm(seat.campaign, None, initial=initial, auto_id=ids),
        "decline": DeclineForm(auto_id=ids),
    }
