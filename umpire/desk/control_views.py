"""The desk's controls, and answering or opposing a webmaster's request."""

from http import HTTPStatus

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.form_safety.double_clicks import once
from accounts.visits import posted
from campaign.approvals import acts
from campaign.approvals.forms import reason_in
from campaign.models import Decision
from campaign.pages import acknowledge, answering, page, seated
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import Refused, explaining
from campaign.storage.slow_work import restartable
from umpire.desk import controls
from umpire.desk.controls import Control


class OpposeForm(forms.Form):
    oppose = forms.IntegerField()


@once
@seated
def control(request: HttpRequest, seat: Seat, control: str) -> HttpResponse:
    require_webmaster(seat)
    if control not in controls.BY_KEY:
        raise Http404
    form, status = controls.BY_KEY[control](seat, posted(request)), HTTPStatus.OK
    if form.is_valid() and "preview" not in request.POST:
        form, decision = _carry_out(seat, form, request.POST)
        if decision:
            acknowledge(request, decision, form.done)
            return redirect("umpire:desk", seat.campaign.slug)
        status = HTTPStatus.CONFLICT
    return page(request, seat, "umpire/desk/control.html", {"form": form}, status)


@restartable
def _carry_out(seat: Seat, form: Control, data: QueryDict) -> tuple[Control, Decision | None]:
    """The post is read again under the lock, so that it is merged with what is stored then."""
    form.act().prepare(seat.campaign)
    with seat.locked() as seat:
        form = type(form)(seat, data)
        if form.is_valid():
            with explaining(form):
                reason, stage = form.cleaned_data["reason"], form.stage_shown()
                return form, acts.perform_under_lock(seat, form.act(), reason, stage_id=stage)
            form.bring_up_to_date()
    return form, None


@seated
def requests(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Where every member reads the waiting requests, and may oppose one."""
    require(seat.is_member(), "Only the members of this campaign have a say in its requests.")
    if request.method != "POST":
        return page(request, seat, "umpire/desk/requests.html", {"requests": requests_for(seat)})
    form = OpposeForm(request.POST)
    with answering(request, "It is opposed, so it will not go through by itself."):
        if not form.is_valid():
            raise Refused("Nothing was done. Choose a request to oppose.")
        acts.oppose(seat, form.cleaned_data["oppose"], reason_in(request))
    return redirect("umpire:requests", seat.campaign.slug)


def requests_for(seat: Seat) -> list[tuple[Decision, bool]]:
    """Each that waits, and whether the reader may approve it."""
    return [
        (each, seat.may_umpire() and acts.may_second(seat, seat.actor, each.author))
        for each in acts.waiting(seat.campaign)
    ]


@require_POST
@once
@seated
def answer(request: HttpRequest, seat: Seat, decision_id: int) -> HttpResponse:
    require_webmaster(seat)
    verdict = request.POST.get("verdict")
    done = {"approve": "It is approved, and done.", "withdraw": "Your request is withdrawn."}
    with answering(request, done.get(verdict or "", "It is declined.")):
        if verdict == "approve":
            acts.approve(seat, decision_id)
        elif verdict == "withdraw":
            acts.withdraw(seat, decision_id)
        else:
            acts.decline(seat, decision_id, reason_in(request))
    return redirect("umpire:desk", seat.campaign.slug)
