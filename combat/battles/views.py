"""A turn's battles, and each one's front page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.history.chronicle import chapter_of, chapters_of
from campaign.history.stories import BattleStory, battle_stories, battle_story
from campaign.history.timeline import turns_of
from campaign.maps.drawing import excerpt_of
from campaign.pages import answering, page, seated
from campaign.permissions import Seat, require, seat_of
from campaign.refusal import Refused
from combat.battles import outcomes, picking, players, volunteering
from combat.battles.acting import leading_side, locked
from combat.battles.forms import PlayersForm
from combat.dossiers import Dossier, Fate, dossiers_of
from combat.pages import about_a_battle, battle_page
from combat.permissions import may_lead, may_name_leader, may_pick, takes_part
from combat.reports.forms import LeaderForm

TURNS_A_PAGE = 10


@seated
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat, stage = seat_of(seat.user, seat.campaign), seat.campaign.current  # with the whole roster
    dossiers = dossiers_of(seat, stage)
    dossiers.sort(key=lambda dossier: (list(Fate).index(dossier.fate), not takes_part(dossier)))
    finished = [turn for turn in reversed(turns_of(seat.campaign)) if turn.after]
    turns = Paginator(finished, TURNS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "stage": stage,
        "undecided": [(dossier, outcomes.status(dossier)) for dossier in dossiers],
        "picks": dossiers[0].picks if dossiers else None,
        "may_pick": dossiers and may_pick(dossiers[0]),
        "turns": turns,
        "past": [(each.turn, battle_stories(seat, each)) for each in chapters_of(seat, turns)],
    }
    return page(request, seat, "combat/battles.html", context)


@about_a_battle
def battle(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    return _summary(request, dossier)


@require_POST
@about_a_battle
def pick(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with answering(request, f"The {dossier} will be played."):
        picking.pick(dossier)
    return redirect("combat:battles", dossier.campaign.slug)


@require_POST
@about_a_battle
def waive(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    choice = request.POST.get("waives")
    if choice == "agree":
        with answering(request, "The battle will be auto-resolved."):
            picking.agree_to_waive(dossier)
    else:
        done = "The other side is told." if choice == "yes" else "Your offer is taken back."
        with answering(request, done):
            picking.waive(dossier, waives=choice == "yes")
    return redirect(dossier.url)


@require_POST
@about_a_battle
def player_count(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    leading_side(dossier)
    form = PlayersForm(request.POST)
    actions = {"agree": players.agree, "drop": players.drop}
    with answering(request, "Done. See “How many will play?” below."):
        if not form.is_valid():
            raise Refused(str(form.errors["players"][0]))
        act = actions.get(request.POST.get("do", ""), players.propose)
        act(dossier, form.cleaned_data["players"])
    return redirect(dossier.url)


@require_POST
@about_a_battle
def leader(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    with locked(dossier) as dossier:
        require(may_name_leader(dossier), picking.WHO_NAMES)
        form = LeaderForm(dossier, request.POST)
        if form.is_valid():
            with answering(request, "The battle's leader is set."):
                picking.name_leader(dossier, form.cleaned_data["player"])
    return _summary(request, dossier, form) if form.errors else redirect(dossier.url)


@require_POST
@about_a_battle
def volunteer(request: HttpRequest, dossier: Dossier) -> HttpResponse:
    if request.POST.get("plays") == "no":
        with answering(request, "The computer has the battle again."):
            volunteering.step_back(dossier)
    else:
        with answering(request, "You play this battle for your side. The other side is told."):
            volunteering.step_in(dossier)
    return redirect(dossier.url)


def _summary(
    request: HttpRequest, dossier: Dossier, leader_form: LeaderForm | None = None
) -> HttpResponse:
    side, ruling = dossier.seat.side, dossier.ruling
    to_answer = dossier.reports.get(side.enemy) if side else None
    names_leader = side and may_name_leader(dossier) and not dossier.parties[side].computer
    context = {
        "excerpt": excerpt_of(dossier.seat, dossier.stage, dossier.battle),
        "story": _story(dossier),
        "basis": outcomes.how_it_was_settled(dossier),
        "ruled": ruling and outcomes.in_words(dossier, ruling.result),
        "they_say": to_answer and outcomes.in_words(dossier, to_answer.result),
        "preview": to_answer and outcomes.losses_on_the_map(dossier, to_answer.result),
        "own": side and dossier.parties[side],
        "theirs": side and dossier.parties[side.enemy],
        "leader_form": (leader_form or LeaderForm(dossier, None)) if names_leader else None,
        "players_form": PlayersForm()
        if may_lead(dossier) and not players.why_fixed(dossier)
        else None,
        "corrected": outcomes.earlier_rulings(dossier),
        "computers_sides": [s for s, team in dossier.teams.items() if team.left_to_computer],
        "may_step_in": volunteering.may_step_in(dossier),
        "last_call": volunteering.last_call(dossier),
        "no_volunteer": dossier.fate is Fate.COMPUTER and volunteering.why_no_volunteer(dossier),
        "is_volunteer": side and dossier.teams[side].volunteer == dossier.seat.user,
        "committed": volunteering.why_committed(dossier),
    }
    return battle_page(request, dossier, "combat/battle.html", context)


def _story(dossier: Dossier) -> BattleStory | None:
    seat = dossier.seat
    for turn in turns_of(seat.campaign):
        if turn.battles == dossier.stage and turn.after:
            return battle_story(seat, chapter_of(seat, turn), dossier.battle)
    return None
