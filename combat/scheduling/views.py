"""One page for a battle's time, seats, venue, claims and thread. Each button names its action."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign import clock
from campaign.permissions import require
from campaign.refusal import Refused
from combat.battles import acting, thread
from combat.battles.acting import why_closed
from combat.battles.cautions import caution_for
from combat.diary.availability import Planner
from combat.dossiers import Dossier, read_again
from combat.models import Diary
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead, may_look_inside
from combat.scheduling import arrangements, claims, seating
from combat.scheduling.clashes import clashes
from combat.scheduling.forms import TimesForm, VenueForm, WordsForm, read_time, zone_in_words
from wargame.rulebook.sides import Side

Forms = dict[str, Form]


@about_a_battle
def schedule(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    require(dossier.seat.is_member(), "Times and seats are for the campaign's own people.")
    action = request.POST.get("do", "")
    forms = _forms(request, dossier, action)
    if request.method != "POST":
        return _page(request, dossier, forms)
    try:
        if action == "check":
            acting.leading_side(dossier)
            _filled(forms["times"])
            return _page(request, dossier, forms)
        messages.success(request, _act(request, dossier, action, forms))
    except Refused as refusal:
        messages.error(request, str(refusal))
        if any(form.is_bound for form in forms.values()):
            fresh = read_again(dossier)
            return _page(request, fresh, forms)
    return redirect(dossier.url_of("combat:schedule") + ("#thread" if action == "write" else ""))


def _forms(request: HttpRequest, dossier: Dossier, action: str) -> Forms:
    def sent(*actions: str) -> Any:
        return request.POST if action in actions else None

    return {
        "times": TimesForm(dossier, sent("propose", "check")),
        "venue": VenueForm(dossier, sent("venue")),
        "claim": WordsForm("claim", "What happened?", sent("claim")),
        "contest": WordsForm("contest", "Why is their claim wrong?", sent("contest")),
        "write": WordsForm("write", "Write to both sides", sent("write")),
    }


def _act(request: HttpRequest, dossier: Dossier, action: str, forms: Forms) -> str:
    data, arrived = request.POST, clock.arrival(request)
    version = data.get("version")

    def words() -> str:
        return str(_filled(forms[action])["words"])

    def propose() -> None:
        typed = forms["times"]
        if isinstance(typed, TimesForm) and typed.is_bound:
            _filled(typed)
            starts = typed.times
        else:
            starts = [read_time(text) for text in data.getlist("time")]
        arrangements.propose(dossier, starts, version=version)

    def set_venue() -> None:
        with acting.locked(dossier) as fresh:
            forms["venue"] = VenueForm(fresh, data)
            arrangements.set_venue(fresh, **_filled(forms["venue"]))

    place, time = data.get("seat", ""), data.get("time", "")
    actions: dict[str, tuple[Callable[[], None], str]] = {
        "propose": (propose, "Your times are proposed."),
        "offer": (propose, "That time is proposed."),
        "accept": (lambda: arrangements.accept(dossier, read_time(time)), "The time is agreed."),
        "withdraw": (
            lambda: arrangements.withdraw(dossier, version=version),
            "Your times are withdrawn.",
        ),
        "decline": (lambda: arrangements.decline(dossier, version=version), "The time stands."),
        "venue": (set_venue, "Saved."),
        "claim": (
            lambda: claims.claim(dossier, words(), arrived=arrived, version=version),
            "Your claim is made.",
        ),
        "unclaim": (
            lambda: claims.withdraw(dossier, arrived=arrived, version=version),
            "Your claim is withdrawn.",
        ),
        "contest": (
            lambda: claims.contest(dossier, words(), arrived=arrived, version=version),
            "The claim is contested, and goes to a webmaster.",
        ),
        "sit": (lambda: seating.take(dossier, place), "The seat is yours."),
        "vacate": (lambda: seating.vacate(dossier, place, version=version), "The seat is free."),
        "write": (lambda: thread.write(dossier, words()), "Posted."),
    }
    if action not in actions:
        raise Refused("Nothing was changed. Use one of the buttons on this page.")
    # Asked again under the lock. Here it keeps an outsider from being told to mend a form.
    if action == "write":
        require(may_look_inside(dossier), thread.WHO_WRITES)
    elif action not in ("sit", "vacate"):
        acting.leading_side(dossier)
    act, success = actions[action]
    act()
    return success


def _filled(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        fault = "See below." if form.non_field_errors() else next(iter(form.errors.values()))[0]
        raise Refused(f"Nothing was changed. {fault!s}")
    return form.cleaned_data


def _page(request: HttpRequest, dossier: Dossier, forms: Forms) -> HttpResponse:
    side, user, now = dossier.seat.side, dossier.seat.actor, clock.now()
    is_open = not why_closed(dossier, now)
    diary = Diary.objects.filter(user=user).first()
    context = {
        "forms": forms,
        "zone": zone_in_words(),
        "leads": is_open and may_lead(dossier),
        "caution": side and is_open and caution_for(dossier, side),
        "may_claim": claims.may_claim_now(dossier),
        "clashes": clashes(dossier, [user]).get(user) if side and is_open else None,
        "own": side and dossier.parties[side],
        "theirs": side and dossier.parties[side.enemy],
        "seats": {
            each: seating.places_of(dossier, each)
            for each in sorted(Side, key=lambda each: each is not side)
        },
        "remarks": thread.remarks_of(dossier),
        "thread_is_open": dossier.undecided,
        "has_hours": diary and diary.hours,
    }
    if is_open and not (dossier.reports or dossier.exchange):
        context |= _times(dossier, forms["times"])
    return battle_page(request, dossier, "combat/schedule/page.html", context)


def _times(dossier: Dossier, typed: Form) -> dict[str, Any]:
    planner, side, parties = Planner(dossier), dossier.seat.side, dossier.parties
    standing = {each: arrangements.still_offered(party) for each, party in parties.items()}
    kept = standing[side] if side else []
    may_propose = may_lead(dossier) and clock.now() <= arrangements.last_call(dossier)
    suggested = []
    if may_propose and len(kept) < arrangements.MOST_TIMES:
        known = [time for times in standing.values() for time in times]
        slot = None if dossier.row.agreed_at else dossier.week.slot
        if slot and slot not in known and not arrangements.why_unfair(dossier, slot):
            suggested = [planner.at(slot)]
        suggested += planner.best(besides=known + ([dossier.time] if dossier.time else []))
    checked = typed.times if isinstance(typed, TimesForm) else []
    return {
        "arranging": True,
        "fixed": dossier.time and planner.at(dossier.time),
        "offers": {
            each: [
                (planner.at(time), time in standing[each]) for time in arrangements.offered(party)
            ]
            for each, party in parties.items()
            if party.proposed
        },
        "may_propose": may_propose,
        "kept": thread.stored(kept),
        "suggested": suggested,
        "checked": [planner.at(time) for time in checked],
        "notice_hours": arrangements.OFFER_HOURS,
        "latest": arrangements.latest_start(dossier),
    }
