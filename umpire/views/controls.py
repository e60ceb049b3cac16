"""The desk's controls, and answering another webmaster's request."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign import acts
from campaign.act_forms import reason_in
from campaign.pages import acknowledge, answering, page, seated
from campaign.refusal import Refused
from campaign.seats import Seat, require_webmaster
from umpire import controls


@seated
def control(request: HttpRequest, seat: Seat, control: str) -> HttpResponse:
    require_webmaster(seat)
    if control not in controls.BY_KEY:
        raise Http404
    form, status = controls.BY_KEY[control](seat, posted(request)), HTTPStatus.OK
    if form.is_valid():
        given = form.cleaned_data
        try:
            decision = acts.perform(seat, form.act(), given["reason"], stage_id=given["stage"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = HTTPStatus.CONFLICT
        else:
            acknowledge(request, decision, form.done)
            return redirect("umpire:desk", seat.campaign.slug)
    return page(request, seat, "umpire/control.html", {"form": form}, status)


@require_POST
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
