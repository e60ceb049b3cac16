"""The owner's pages about the site's people."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.form_safety.confirmation import ConfirmingForm
from accounts.models import User
from accounts.views import user_to_change
from accounts.visits import account_of, require_owner
from campaign.refusal import explaining, refusing
from recruiting import people
from recruiting.account_forms import DeactivationForm, StartingForm

A_PAGE = 50


@require_safe
@login_required
def everyone(request: HttpRequest) -> HttpResponse:
    require_owner(account_of(request))
    sought = request.GET.get("q", "").replace("\0", "").strip()
    found = User.objects.filter(
        Q(folded__contains=sought.casefold()) | Q(name__icontains=sought), unclaimed=False
    )
    held = Q(posts__ended_at=None, posts__campaign__solo=False)
    rows = found.annotate(held=Count("posts", filter=held)).order_by("folded")
    shown = Paginator(rows, A_PAGE).get_page(request.GET.get("page"))
    return render(request, "recruiting/people.html", {"people": shown, "sought": sought})


@login_required
def person(request: HttpRequest, user_id: int) -> HttpResponse:
    require_owner(owner := account_of(request))
    with user_to_change(request, user_id) as user:
        return _person(request, owner, user)


def _person(request: HttpRequest, owner: User, user: User) -> HttpResponse:
    doing, seen = request.POST.get("do"), {"seen": _latest_change(user)}
    starting = StartingForm(
        request.POST if doing == "starting" else None,
        initial={"starts_campaigns": user.starts_campaigns},
    )
    deactivation = DeactivationForm(request.POST if doing == "deactivate" else None, initial=seen)
    reactivation = ConfirmingForm(request.POST if doing == "reactivate" else None, initial=seen)
    if starting.is_valid():
        with explaining(starting):
            people.set_starting(owner, user, starting.cleaned_data["starts_campaigns"])
            return _done(request, "It is saved.")
    if deactivation.is_valid() and (not user.is_active or _is_meant(deactivation, user)):
        with explaining(deactivation):
            people.deactivate(owner, user, deactivation.cleaned_data["reason"])
            return _done(request, f"{user} can no longer sign in.")
    if reactivation.is_valid() and (user.is_active or _is_meant(reactivation, user)):
        with refusing(request):
            people.reactivate(owner, user)
            return _done(request, f"{user} can sign in again.")
    held = user.posts.filter(ended_at=None, campaign__solo=False)
    context = {
        "person": user,
        "posts": held.select_related("campaign", "formation"),
        "entries": user.entries.all()[:A_PAGE],
        "starting": starting,
        "deactivation": deactivation,
        "reactivation": reactivation,
    }
    return render(request, "recruiting/person.html", context)


def _latest_change(user: User) -> str:
    """The ids of the last line in their log, and of their newest post."""
    rows = user.entries.all(), user.posts.all()
    return " ".join(str(each.aggregate(last=Max("pk"))["last"]) for each in rows)


def _is_meant(form: ConfirmingForm, user: User) -> bool:
    warning = f"The account or posts of {user} changed after you opened this page. See them here."
    return form.confirms([warning] if form.is_outdated() else [])


def _done(request: HttpRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect(request.path)
