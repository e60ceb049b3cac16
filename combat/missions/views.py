"""A battle's mission file."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign.pages import acknowledge
from campaign.permissions import require, require_webmaster
from campaign.refusal import Refused, refusing
from combat.battles.acting import locked
from combat.dossiers import Dossier
from combat.games.generating import is_outdated
from combat.missions import briefings, building, library
from combat.missions.forms import AttachForm, BuilderForm, UseForm
from combat.missions.mission_changes import sets_reports_aside
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_build, may_look_inside
from combat.uploads import served

MOST_SUGGESTED = 3
ATTACHED = "This is now the battle's mission."


@about_a_battle
def mission(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    seat, data = dossier.seat, posted(request)
    require(seat.is_member(), "Missions are for the campaign's own people.")
    require(data is None or may_build(dossier), building.WHO_BUILDS)
    form = AttachForm(dossier, data, None if data is None else request.FILES)
    status = HTTPStatus.OK
    if form.is_valid():
        file, title = form.cleaned_data["file"], form.cleaned_data["title"]
        try:
            decision = building.attach(dossier, file, title=title, **form.grounds())
        except Refused as refusal:
            dossier, status = form.refuse(refusal), HTTPStatus.CONFLICT
        else:
            acknowledge(request, decision, ATTACHED)
            return redirect(dossier.url_of("combat:mission"))
    return _mission_page(request, dossier, form, BuilderForm(dossier, None), status)


@about_a_battle
def mission_file(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(may_look_inside(dossier), "The mission file is for those in the battle.")
    if not (attachment := dossier.row.attachment):
        raise Http404
    if is_outdated(dossier):
        return redirect(dossier.url_of("combat:mission"))
    response = served(attachment.upload, attachment.filename)
    # The address stays the same when the file is replaced.
    response["Cache-Control"] = "private, no-store"
    return response


@require_POST
@about_a_battle
def builder(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require_webmaster(dossier.seat)
    with locked(dossier) as dossier:
        form = BuilderForm(dossier, request.POST)
        if form.is_valid():
            with refusing(request):
                decision = building.assign_builder(dossier, form.cleaned_data["builder"])
                acknowledge(request, decision, "Saved.")
    if form.errors:
        return _mission_page(request, dossier, AttachForm(dossier, None), form)
    return redirect(dossier.url_of("combat:mission"))


@about_a_battle
def use(request: HttpRequest, dossier: Dossier, number: int) -> HttpResponse:
    """Show what a library mission would do to the forces, and then do it."""
    require_webmaster(dossier.seat)
    chosen, form = library.mission_in(dossier.campaign, number), UseForm(dossier, posted(request))
    status = HTTPStatus.OK
    if form.is_valid():
        try:
            decision = building.use(
                dossier, number, shown=form.cleaned_data["shown"], **form.grounds()
            )
        except Refused as refusal:
            dossier, status = form.refuse(refusal), HTTPStatus.CONFLICT
        else:
            acknowledge(request, decision, ATTACHED)
            return redirect(dossier.url_of("combat:mission"))
    fits = library.fits(dossier, chosen)
    forces = {side: fit.force for side, fit in fits.items()}
    context = {
        "form": form,
        "sets_aside": sets_reports_aside(dossier, chosen.upload_id, forces),
        "shown": library.version_of(chosen),
        "suggestion": library.suggestion(dossier, chosen),
        "fits": [(fit, briefings.muster(dossier, side, fit.force)) for side, fit in fits.items()],
    }
    return battle_page(request, dossier, "combat/missions/use.html", context, status)


def _mission_page(
    request: HttpRequest,
    dossier: Dossier,
    form: AttachForm,
    builder_form: BuilderForm,
    status: int = HTTPStatus.OK,
) -> HttpResponse:
    nearest = library.suggestions(dossier) if may_build(dossier) else []
    replaced = dossier.row.attachments.exclude(pk=dossier.row.attachment_id or 0)
    context = {
        "form": form,
        "builder_form": builder_form,
        "replaced": replaced.select_related("attached_by").reverse(),
        "suggested": nearest[:MOST_SUGGESTED],
        "others": nearest[MOST_SUGGESTED:],
        "may_list": dossier.seat.may_umpire() and library.may_be_listed(dossier),
    }
    return battle_page(request, dossier, "combat/missions/mission.html", context, status)
