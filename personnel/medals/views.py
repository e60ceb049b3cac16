"""A campaign's medals, and the pages for recommending, awarding and taking them back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.visits import posted
from campaign.approvals import acts
from campaign.pages import acknowledge, answering, page, seated
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import explaining
from personnel.medals import awarding, recommending
from personnel.medals.decorations import Decoration
from personnel.medals.forms import CitationForm, ReasonForm
from personnel.models import Award, Status
from wargame.rulebook.sides import Side


@require_safe
@seated
def medals(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    context = {
        "may_recommend": recommending.may_recommend(seat),
        "has_awardable": bool(recommending.medals_to_award(seat)),
        "waiting": recommending.waiting(seat),
        "catalog": [
            (medal, [Decoration(campaign, medal, side) for side in Side])
            for medal in campaign.scenario.medals.values()
        ],
    }
    return page(request, seat, "personnel/medals.html", context)


@seated
def recommend(request: HttpRequest, seat: Seat) -> HttpResponse:
    require(recommending.may_recommend(seat), recommending.WHO_RECOMMENDS)
    form = CitationForm(seat, recommending.people_to_recommend(seat), posted(request))
    if form.is_valid():
        given = form.cleaned_data
        with explaining(form):
            recommending.recommend(seat, given["person"], given["medal"], given["citation"])
            messages.success(request, "Your recommendation is with the webmasters.")
            return redirect("personnel:medals", seat.campaign.slug)
    return page(request, seat, "personnel/cite.html", {"form": form})


@seated
def give(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    form = CitationForm(seat, recommending.people_who_served(seat, Side), posted(request))
    return _give(request, seat, form) or page(
        request, seat, "personnel/cite.html", {"form": form, "awards": True}
    )


@seated
def award(request: HttpRequest, seat: Seat, award_id: int) -> HttpResponse:
    """A medal's certificate, or a recommendation. A post awards what was recommended."""
    if request.method != "POST":
        return _award_page(request, seat, _shown(seat, award_id))
    require_webmaster(seat)
    found = _shown(seat, award_id)
    form = CitationForm(seat, [found.user], request.POST)
    return _give(request, seat, form, found) or _award_page(request, seat, found, form=form)


@require_POST
@seated
def decline(request: HttpRequest, seat: Seat, award_id: int) -> HttpResponse:
    act = awarding.DeclineMedal(award=award_id)
    return _deny(request, seat, act, "The recommendation is declined, and its author is told.")


@require_POST
@seated
def revoke(request: HttpRequest, seat: Seat, award_id: int) -> HttpResponse:
    return _deny(request, seat, awarding.RevokeMedal(award=award_id), "The medal is revoked.")


@require_POST
@seated
def withdraw(request: HttpRequest, seat: Seat, award_id: int) -> HttpResponse:
    require(seat.user is not None, "Sign in first.")
    with answering(request, "Your recommendation is withdrawn."):
        recommending.withdraw(seat, _shown(seat, award_id).pk)
    return redirect("personnel:medals", seat.campaign.slug)


def _shown(seat: Seat, award_id: int) -> Award:
    """A visitor may have followed a notice's link, so they are asked to sign in."""
    awards = recommending.awards_shown(seat)
    require(bool(seat.user) or awards.filter(pk=award_id).exists(), "Sign in first.")
    return get_object_or_404(awards, pk=award_id)


def _give(
    request: HttpRequest, seat: Seat, form: CitationForm, recommended: Award | None = None
) -> HttpResponse | None:
    if form.is_valid():
        given = form.cleaned_data
        act = awarding.AwardMedal(
            user=given["person"],
            medal=given["medal"],
            citation=given["citation"],
            recommendation=recommended.pk if recommended else None,
        )
        with explaining(form):
            acknowledge(request, acts.perform(seat, act), "The medal is awarded.")
            return redirect("personnel:medals", seat.campaign.slug)
    return None


def _deny(request: HttpRequest, seat: Seat, act: awarding.Denial, done: str) -> HttpResponse:
    require_webmaster(seat)
    found, form = _shown(seat, act.award), ReasonForm(request.POST)
    if form.is_valid():
        with explaining(form):
            acknowledge(request, acts.perform(seat, act, form.cleaned_data["reason"]), done)
            return redirect("personnel:medals", seat.campaign.slug)
    revoking = isinstance(act, awarding.RevokeMedal)
    return _award_page(request, seat, found, denial=form, revoking=revoking)


def _award_page(
    request: HttpRequest,
    seat: Seat,
    award: Award,
    form: CitationForm | None = None,
    denial: ReasonForm | None = None,
    revoking: bool = False,
) -> HttpResponse:
    """A form that was refused is shown again, even if the award has moved on meanwhile."""
    if seat.may_umpire():
        if not form and award.status == Status.RECOMMENDED:
            words = {"medal": award.medal, "citation": award.citation}
            form = CitationForm(seat, [award.user], None, **words)
        if not denial and award.status in (Status.RECOMMENDED, Status.AWARDED):
            denial, revoking = ReasonForm(), award.status == Status.AWARDED
    context = {
        "award": award,
        "held": recommending.decoration_of(seat, award),
        "form": form,
        "denial": denial,
        "revoking": revoking,
        "requests": awarding.requests_about(seat, award) if seat.may_umpire() else [],
    }
    return page(request, seat, "personnel/award.html", context)
