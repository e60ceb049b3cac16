"""Making a campaign, and beginning it."""

from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.form_safety.double_clicks import once
from accounts.models import User
from accounts.visits import account_of
from campaign.pages import answering, seated
from campaign.permissions import Seat, require
from campaign.refusal import Refused
from campaign.roster.appointments import may_start_campaigns
from combat.games.allowed_games import in_words
from scenarios.library import offered_to
from umpire.setup import founding
from umpire.setup.forms import NameForm, PaceForm, WeekForm
from umpire.setup.steps import STEPS, Step, Wizard
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.tactical.games.allowed import games_named


@once
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    require(may_start_campaigns(user), founding.WHO_MAY)
    answers = {name: request.GET.get(name, "") for name in request.GET if name != "step"}
    wizard = Wizard(offered_to(user), answers)
    step = _reachable(wizard, request.GET.get("step"))
    if request.method != "POST":
        return _show(request, wizard, step)
    wizard = wizard.answering(_named(request.GET.get("step")), request.POST)
    if request.POST.get("go") == "found" and not wizard.first_at_fault():
        return _found(request, wizard, user)
    going = STEPS[-1].key if request.POST.get("go") == "found" else request.POST.get("go")
    return redirect(_address(request, wizard, _reachable(wizard, going)))


@require_POST
@once
@seated
def begin(request: HttpRequest, seat: Seat) -> HttpResponse:
    with answering(request, "The campaign has begun, and everyone is told."):
        founding.begin(seat)
    return redirect("campaign:map", seat.campaign.slug)


def _named(key: str | None) -> Step:
    return next((step for step in STEPS if step.key == key), STEPS[0])


def _reachable(wizard: Wizard, key: str | None) -> Step:
    """One can always go back, but not on past a mistake."""
    return min(_named(key), wizard.first_at_fault() or STEPS[-1], key=STEPS.index)


def _address(request: HttpRequest, wizard: Wizard, step: Step) -> str:
    return f"{request.path}?{urlencode({**wizard.answers, 'step': step.key})}"


def _found(request: HttpRequest, wizard: Wizard, user: User) -> HttpResponse:
    try:
        campaign = wizard.found(user)
    except Refused as refusal:
        wizard.form(NameForm).add_error("title", str(refusal))
        return _show(request, wizard, STEPS[-1])
    messages.success(request, f"{campaign} is recruiting. No clock runs until you begin it.")
    return redirect("campaign:roster", campaign.slug)


def _show(request: HttpRequest, wizard: Wizard, step: Step) -> HttpResponse:
    place = STEPS.index(step)
    context = {
        "wizard": wizard,
        "steps": STEPS,
        "step": step,
        "forms": wizard.forms[step],
        "action": _address(request, wizard, step),
        "previous": STEPS[place - 1] if place else None,
        "following": next(iter(STEPS[place + 1 :]), None),
        "week": wizard.form(WeekForm),
    }
    if step == STEPS[-1]:
        scenario, battles = read_scenario(wizard.document()), wizard.battle_settings()
        context |= {
            "scenario": scenario,
            "battles": battles,
            "games": in_words(games_named(scenario, battles.games)),
            "pace": wizard.form(PaceForm).cleaned_data,
        }
    return render(request, "umpire/new_campaign.html", context)
