"""Signing in with one click, playing alone, and jumping to the next deadline."""

import time

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.form_safety.double_clicks import once
from accounts.models import User
from accounts.visits import signed_in
from accounts.zones import zone_names
from fulda.demo import jumps, mark, sample_data
from umpire import tasks
from umpire.clock import resolution
from umpire.solo.views import offer_games
from wargame.formats.plain_text import one_line
from wargame.rulebook.schedule.periods import MINUTE

PATIENCE_SECONDS = 15


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    _only_on_a_marked_database()
    if username := request.POST.get("username"):
        _become(request, get_object_or_404(User, username=one_line(username)))
    else:
        logout(request)
    return redirect("umpire:home")


@require_POST
@once
def play_alone(request: HttpRequest) -> HttpResponse:
    """As on a real site, but a visitor is first given an account."""
    _only_on_a_marked_database()
    if not (user := signed_in(request)):
        _become(request, user := sample_data.new_guest())
    return offer_games(request, user)


@require_POST
def jump(request: HttpRequest) -> HttpResponse:
    """Move the clock past a campaign's deadline, and wait while the real worker resolves it."""
    _only_on_a_marked_database()
    with transaction.atomic():
        # The form names the stage, so a second click cannot skip the stage after it.
        asked = [c for c in jumps.running() if str(c.stage_id) == request.POST.get("stage")]
        for campaign in asked:
            assert campaign.current.deadline
            jumps.jump_to(campaign.current.deadline + resolution.GRACE, campaign)
    if not asked:
        messages.warning(request, "The clock did not move: that stage is over, or it is paused.")
        return redirect("umpire:home")
    tasks.sweep.delay()
    give_up, due = time.monotonic() + PATIENCE_SECONDS, {"campaign__in": asked}
    while resolution.due_stages().filter(**due).exists() and time.monotonic() < give_up:
        time.sleep(0.05)
    if resolution.due_stages().filter(**due).exists():
        messages.warning(request, "The deadline has passed, but it is not resolved yet. Reload.")
    else:
        messages.success(request, "The clock has jumped past the deadline, which is now resolved.")
    return redirect("umpire:home")


@require_POST
def jump_to_battle(request: HttpRequest) -> HttpResponse:
    """Move the clock to when the next battle is under way. The form names it, so it moves once."""
    _only_on_a_marked_database()
    with transaction.atomic():
        for campaign in jumps.running():
            start = jumps.next_battle(campaign)
            named = request.POST.get("campaign", campaign.slug) == campaign.slug
            if named and start and start.isoformat() == request.POST.get("time"):
                under_way = start + campaign.scenario.periods.claim_from_minutes * MINUTE
                jumps.jump_to(under_way, campaign)
                messages.success(request, "The battle has begun. Report it, or claim a no-show.")
                break
    return redirect("umpire:home")


def _become(request: HttpRequest, user: User) -> None:
    if not user.time_zone and request.POST.get("zone") in zone_names():
        user.time_zone = request.POST["zone"]
        user.save(update_fields=["time_zone"])
    login(request, user)


def _only_on_a_marked_database() -> None:
    if not mark.is_marked():
        raise Http404
