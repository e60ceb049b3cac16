"""The page on which a webmaster edits the situation: choose, preview, confirm."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.form_safety.double_clicks import once
from accounts.visits import posted
from campaign.history import stories, timeline
from campaign.maps import drawing
from campaign.models import StageKind
from campaign.pages import acknowledge, page, seated
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import Refused, refusing
from umpire.archives import downloads
from umpire.corrections import edits
from umpire.corrections.edit_forms import FORMS, EditForm, MoveForm

OUT_OF_DATE = (
    "Nothing was changed this time: the situation has changed since that form was opened, "
    "perhaps by this very edit. Here it is as it now stands."
)


@once
@seated
def edit(request: HttpRequest, seat: Seat) -> HttpResponse:
    require_webmaster(seat)
    stage, data = seat.campaign.current, posted(request)
    if data is not None and "lift" in data:
        with refusing(request):
            edits.lift_the_fog(seat)
        return redirect(request.get_full_path())
    if edits.is_fogbound(seat):
        context = {"neutral": downloads.may_take(seat), "refusal": edits.NOT_NEUTRAL}
        return page(request, seat, "umpire/corrections/edit_under_fog.html", context)
    kind = FORMS.get(request.GET.get("do", ""), MoveForm)
    form, preview = kind(seat, data, request.GET.get("of", "")), None
    seen = (stage.pk, stage.situation_id)
    if data is not None:
        stale = (data.get("stage"), data.get("situation")) != tuple(map(str, seen))
        if stale or not form.ready:
            messages.error(request, OUT_OF_DATE)
        if not form.ready:
            return redirect(request.get_full_path())
        form.bring_up_to_date()
        try:
            preview = _preview(seat, form)
            # Words that differ mean a field was changed after the preview, which is shown anew.
            if preview and not stale and data.get("confirm") == preview.words:
                reason = form.cleaned_data["reason"]
                decision = edits.make_edit(seat, form.edit(), reason, seen=seen)
                acknowledge(request, decision, f"{preview.words}.")
                return redirect(f"{request.path}?do={form.key}")
        except Refused as refusal:
            form.add_error(None, str(refusal))
            preview = None
    return _show(request, seat, form, preview)


def _preview(seat: Seat, form: EditForm) -> edits.Preview | None:
    return edits.preview(seat, form.edit()) if form.is_valid() else None


def _show(
    request: HttpRequest, seat: Seat, form: EditForm, preview: edits.Preview | None
) -> HttpResponse:
    campaign, stage = seat.campaign, seat.campaign.current
    scenario, moved, focus = campaign.scenario, edits.editable(seat), []
    if preview:
        scenario, moved = preview.scenario, preview.moved
        focus = [hex for event in preview.events for hex in (event.hex, event.to) if hex]
    context = {
        "form": form,
        "kinds": [(key, kind.title) for key, kind in FORMS.items()],
        "preview": preview,
        "over": edits.OVER if stage.kind == StageKind.OVER else None,
        "has_battles": bool(moved.battles),
        "map_svg": drawing.sketch_of(campaign, scenario, moved, focus),
        "corrections": stories.corrections(seat, timeline.turns_of(campaign)[-1]),
    }
    return page(request, seat, "umpire/corrections/edit.html", context)
