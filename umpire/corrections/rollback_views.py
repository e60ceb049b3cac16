"""The page on which a webmaster rolls back: choose a stage, read what it undoes, confirm."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.form_safety.double_clicks import once
from accounts.visits import posted
from campaign.approvals.forms import ActForm
from campaign.history import timeline
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import Refused
from umpire.corrections import undoing
from umpire.corrections.rollback import GIVEN, Inputs, edits_made_in, roll_back

OUT_OF_DATE = (
    "Nothing was changed this time: the campaign has reached another stage since that form was "
    "opened, perhaps by this very rollback. Here is what it would undo now."
)


class RollbackForm(ActForm):
    inputs = forms.TypedChoiceField(
        choices=[(each, each) for each in Inputs],
        coerce=Inputs,
        error_messages={"required": "Choose one of these."},
    )
    undo_edits = forms.BooleanField(required=False)


@once
@seated
def rollback(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    campaign, asked = seat.campaign, request.GET.get("to")
    offered = list(campaign.stages.filter(kind__in=GIVEN).order_by("-pk"))
    target = next((stage for stage in offered if str(stage.pk) == asked), None)
    if not target:
        context = {
            "history": [each for each in timeline.stages_of(campaign)[::-1] if each in offered],
            "abandoned": [each for each in offered if each.undone],
        }
        return page(request, seat, "umpire/corrections/rollback_stages.html", context)

    form = RollbackForm(posted(request), initial={"stage": campaign.stage_id})
    if form.is_bound and form.data.get("stage") != str(campaign.stage_id):
        form.add_error(None, OUT_OF_DATE)
        form.bring_up_to_date()
    if form.is_valid():
        given = form.cleaned_data
        try:
            decision = roll_back(
                seat,
                target.pk,
                given["inputs"],
                given["reason"],
                stage_id=given["stage"],
                undo_edits=given["undo_edits"],
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            acknowledge(request, decision, "The campaign is rolled back, and everyone is told.")
            return redirect("umpire:desk", campaign.slug)
    plan = {
        "target": target,
        "consequences": list(undoing.consequences(campaign, target)),
        "ways": undoing.ways_back(campaign, target),
        "edits": len(edits_made_in(target)),
        "form": form,
    }
    return page(request, seat, "umpire/corrections/rollback.html", plan)
