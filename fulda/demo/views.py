"""Signing in with one click, and jumping to the next deadline."""

import time
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import transaction
from django.db.models import Min, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.zones import zone_names
from campaign import clock
from campaign.models import Campaign, Post
from campaign.seats import seat_of
from combat.dossiers import dossiers_of
from fulda.demo import mark
from umpire import resolution, tasks
from wargame.rulebook.no_shows import CLAIM_FROM

PATIENCE_SECONDS = 15


def demo_bar(request: HttpRequest) -> dict[str, Any]:
    """What the strip across the top of each page shows."""
    posts = Post.objects.filter(ended_at=None).select_related("user", "formation")
    cast = {post.user_id: post for post in posts.order_by("-pk")}
    soonest = _running().select_related("stage__situation").order_by("stage__deadline").first()
    return {
        "demo": {
            "now": clock.now(),
            "next": soonest,
            "battle": soonest and _next_battle(soonest),
            "cast": sorted(
                cast.values(), key=lambda post: (post.side != "red", post.side, post.pk)
            ),
        }
    }


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    _only_on_a_marked_database()
    if username := request.POST.get("username"):
        user = get_object_or_404(User, username=username)
        if not user.time_zone and request.POST.get("zone") in zone_names():
            user.time_zone = request.POST["zone"]
            user.save(update_fields=["time_zone"])
        login(request, user)
    else:
        logout(request)
    return redirect("umpire:home")


@require_POST
def jump(request: HttpRequest) -> HttpResponse:
    """Move the clock past the next deadline, and wait while the real worker resolves it."""
    _only_on_a_marked_database()
    stage = request.POST.get("stage", "")
    with transaction.atomic():
        # The form names the stage, so a second click cannot skip the stage after it.
        asked = _running().filter(stage_id=int(stage)) if stage.isdecimal() else _running().none()
        if deadline := asked.aggregate(due=Min("stage__deadline"))["due"]:
            _run_ahead_to(deadline + resolution.GRACE)
    tasks.sweep.delay()
    give_up = time.monotonic() + PATIENCE_SECONDS
    while resolution.due_stages().exists() and time.monotonic() < give_up:
        time.sleep(0.05)
    if resolution.due_stages().exists():
        messages.warning(request, "The deadline has passed, but it is not resolved yet. Reload.")
    else:
        messages.success(request, "The clock has jumped past the deadline, which is now resolved.")
    return redirect("umpire:home")


@require_POST
def jump_to_battle(request: HttpRequest) -> HttpResponse:
    """Move the clock to when the next battle is under way. The form names it, so it moves once."""
    _only_on_a_marked_database()
    with transaction.atomic():
        for campaign in _running():
            start = _next_battle(campaign)
            if start and start.isoformat() == request.POST.get("time"):
                _run_ahead_to(start + CLAIM_FROM)
                messages.success(request, "The battle has begun. Report it, or claim a no-show.")
    return redirect("umpire:home")


def _next_battle(campaign: Campaign) -> datetime | None:
    starts = (dossier.time for dossier in dossiers_of(seat_of(None, campaign), campaign.current))
    return min((start for start in starts if start and start > clock.now()), default=None)


def _only_on_a_marked_database() -> None:
    if not mark.is_marked():
        raise Http404


def _running() -> QuerySet[Campaign]:
    return Campaign.objects.filter(stage__deadline__isnull=False)


def _run_ahead_to(moment: datetime) -> None:
    if moment > clock.now():
        offset = mark.stored_offset() + (moment - clock.now())
        mark.store_offset(offset)
        clock.run_ahead(offset)
