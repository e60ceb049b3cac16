"""What is left to do, the problems, and the balance test."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.fields.presets import preset_field
from campaign.refusal import Refused
from scenarios.checks import balance
from scenarios.checks.balance_report import report_on
from scenarios.checks.checklist import checklist
from scenarios.checks.evening_out import even_threshold
from scenarios.editing.views import offered
from scenarios.maps.drawing import drawable
from scenarios.models import Draft
from scenarios.pages import editing, page


class TrialForm(forms.Form):
    games = forms.TypedChoiceField(
        choices=[(games, f"{games} games") for games in balance.GAMES],
        coerce=int,
        initial=balance.GAMES[0],
        widget=forms.RadioSelect,
    )
    preset = preset_field()


def _test_of(draft: Draft) -> dict[str, object]:
    verdict = balance.verdict_on(draft)
    form = TrialForm(initial={"preset": verdict.trial.preset} if verdict else None)
    context: dict[str, object] = {"verdict": verdict, "report": report_on(verdict), "form": form}
    if even := even_threshold(verdict):
        context |= {
            "even": even,
            "evening": offered(draft.shared_document, "threshold", **even._asdict()),
        }
    return context


@editing
def review(request: HttpRequest, draft: Draft) -> HttpResponse:
    scenario = drawable(draft.current.text)
    context = {"scenario": scenario, "checklist": checklist(scenario)} | _test_of(draft)
    return page(request, draft, "scenarios/checks/review.html", context)


@editing
def problems(request: HttpRequest, draft: Draft) -> HttpResponse:
    return page(request, draft, "scenarios/checks/_problems.html", {})


@require_POST
@editing
def trial(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Begin a balance test, play a slice of it, or stop it."""
    form = TrialForm(request.POST)
    try:
        if "stop" in request.POST:
            balance.stop(draft)
        elif form.is_valid():
            balance.begin(draft, **form.cleaned_data)
        else:
            balance.play_on(draft)
    except Refused as refusal:
        messages.error(request, str(refusal))
    if "HX-Request" not in request.headers:
        return redirect("scenarios:review", draft.pk)
    context = {"scenario": drawable(draft.current.text)} | _test_of(draft)
    return page(request, draft, "scenarios/checks/_trial.html", context)
