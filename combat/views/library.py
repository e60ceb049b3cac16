"""A campaign's library of missions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.visits import posted
from campaign.pages import answering, page, seated
from campaign.refusal import Refused
from campaign.seats import Seat, require, require_webmaster
from combat import library
from combat.mission_forms import LibraryForm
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
    mission = None if number is None else library.mission_in(seat.campaign, number)
    form = LibraryForm(seat, mission, posted(request), request.FILES)
    if form.is_valid():
        try:
            if mission:
                library.revise(seat, mission.pk, form.entry(), form.cleaned_data["file"])
            else:
                library.keep(seat, form.entry(), form.cleaned_data["file"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The mission is in the library.")
            return redirect("combat:library", seat.campaign.slug)
    return page(request, seat, "combat/missions/entry.html", {"form": form, "mission": mission})


@require_POST
@seated
def remove(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    with answering(request, "The mission is removed. Battles that use it keep their copy."):
        library.remove(seat, number)
    return redirect("combat:library", seat.campaign.slug)


@seated
def file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    require(library.may_take_files(seat), "The library's files are for webmasters and builders.")
    mission = library.mission_in(seat.campaign, number)
    return served(mission.upload, mission.filename)
