"""A campaign's library of missions."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign.pages import answering, page, seated
from campaign.permissions import Seat, require, require_webmaster
from campaign.refusal import explaining
from combat.missions import library
from combat.missions.forms import LibraryForm
from combat.uploads import served


@seated
def shelves(request: HttpRequest, seat: Seat) -> HttpResponse:
    require(seat.is_member(), "The mission library is for the campaign's own people.")
    context = {
        "missions": seat.campaign.missions.order_by("terrain", "red_posture", "title", "pk"),
        "may_take_files": library.may_take_files(seat),
    }
    return page(request, seat, "combat/missions/library.html", context)


@seated
def entry(request: HttpRequest, seat: Seat, number: int | None = None) -> HttpResponse:
    require_webmaster(seat)
    data = posted(request)
    with seat.locked() if data is not None else nullcontext(seat) as seat:
        mission = None if number is None else library.mission_in(seat.campaign, number)
        form = LibraryForm(seat, mission, data, request.FILES)
        if form.is_valid():
            with explaining(form):
                if mission:
                    library.revise(seat, mission.pk, form.entry(), form.cleaned_data["file"])
                else:
                    library.keep(seat, form.entry(), form.cleaned_data["file"])
                messages.success(request, "The mission is in the library.")
                return redirect("combat:library", seat.campaign.slug)
    context = {"form": form, "mission": mission, "version": mission and library.version_of(mission)}
    return page(request, seat, "combat/missions/entry.html", context)


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    with answering(request, "The mission is removed. Battles that use it keep their copy."):
        library.remove(seat, number, version=request.POST.get("version"))
    return redirect("combat:library", seat.campaign.slug)


@seated
def file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    require(library.may_take_files(seat), "The library's files are for webmasters and builders.")
    mission = library.mission_in(seat.campaign, number)
    return served(mission.upload, mission.filename)
