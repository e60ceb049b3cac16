"""A user's solo games, and the owner's page about everyone's."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.form_safety.double_clicks import once
from accounts.models import User
from accounts.visits import account_of, posted, require_owner
from campaign.models import Post
from campaign.refusal import refusing
from scenarios.library import offered_to
from umpire.models import SoloSettings
from umpire.solo import games
from umpire.solo.forms import NOT_ON_OFFER, SoloSettingsForm, StartForm

A_PAGE = 50


@once
@login_required
def play_alone(request: HttpRequest) -> HttpResponse:
    return offer_games(request, account_of(request))


def offer_games(request: HttpRequest, user: User) -> HttpResponse:
    """Show the user's games and the scenarios, or start the one that is posted."""
    offers = offered_to(user)
    if request.method == "POST":
        form = StartForm(offers, request.POST)
        if form.is_valid() and form.item:
            with refusing(request):
                given = form.cleaned_data
                side, left = given["side"], given["computer"]
                game = games.start_game(
                    user, form.item, side, left, given["preset"], given["level"]
                )
                return redirect("umpire:catch-up", game.slug)
        else:
            messages.error(request, NOT_ON_OFFER)
    settings = SoloSettings.current()
    context = {
        "solo_games": games.games_of(user),
        "settings": settings,
        "offers": offers if games.may_start(user, settings) else [],
        "tried": request.POST.get("scenario"),
        "chosen": request.POST,
        "left_to_computer": request.POST.getlist("computer"),
    }
    return render(request, "umpire/solo/games.html", context)


@once
@login_required
def delete(request: HttpRequest, game: str) -> HttpResponse:
    user = account_of(request)
    doomed = get_object_or_404(games.deletable_by(user), slug=game)
    back = "umpire:solo" if doomed.posts.filter(user=user).exists() else "umpire:solo-settings"
    if request.method != "POST":
        context = {"game": doomed, "player": doomed.posts.earliest("pk").user, "back": back}
        return render(request, "umpire/solo/delete.html", context)
    games.delete_game(user, doomed)
    messages.success(request, f"{doomed} is deleted.")
    return redirect(back)


@login_required
def site_settings(request: HttpRequest) -> HttpResponse:
    require_owner(account_of(request))
    if request.method != "POST":
        return _settings_page(request, SoloSettingsForm(instance=SoloSettings.current()))
    with transaction.atomic():
        stored = SoloSettings.objects.select_for_update().first() or SoloSettings.current()
        form = SoloSettingsForm(posted(request), instance=stored)
        if form.is_valid():
            form.save()
            messages.success(request, "The settings are saved.")
            return redirect("umpire:solo-settings")
    return _settings_page(request, form)


def _settings_page(request: HttpRequest, form: SoloSettingsForm) -> HttpResponse:
    posts: Any = Prefetch("posts", Post.objects.select_related("user"))
    longest_idle_first = games.every_game().reverse().prefetch_related(posts)
    shown = Paginator(longest_idle_first, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "umpire/solo/settings.html", {"form": form, "games": shown})
