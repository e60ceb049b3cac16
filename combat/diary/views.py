"""A user's free hours and calendar feed, whatever their campaigns."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.views import link_to
from accounts.visits import signed_in
from accounts.zones import own_zone
from combat.models import Diary
from combat.models.battles import WEEKDAYS
from combat.models.schedules import new_feed_key
from combat.scheduling.forms import HoursForm

PRESETS = {
    "evenings": {day * 24 + hour for day in range(5) for hour in range(19, 23)},
    "weekends": {day * 24 + hour for day in (5, 6) for hour in range(10, 23)},
}


@login_required
def availability(request: HttpRequest) -> HttpResponse:
    diary, _ = Diary.objects.get_or_create(user=signed_in(request))
    if request.method == "POST":
        with transaction.atomic():
            diary = Diary.objects.select_for_update().get(pk=diary.pk)
            form = HoursForm(diary, own_zone(request), request.POST)
            if form.is_valid():
                preset = request.POST.get("preset", "")
                hours = form.merged_hours() | PRESETS.get(preset, set())
                diary.hours = [] if preset == "none" else sorted(hours)
                diary.zone = form.cleaned_data["zone"]
                diary.save(update_fields=["hours", "zone"])
                messages.success(request, "Your hours are saved.")
                return redirect("diary:availability")
    else:
        form = HoursForm(diary, own_zone(request), None)
    marked = set(request.POST.getlist("hours") if form.is_bound else map(str, diary.hours))
    cells = [[(name, str(day * 24 + hour)) for day, name in WEEKDAYS] for hour in range(24)]
    address = _site(request) + reverse("diary:feed", args=[diary.feed_key])
    context = {
        "form": form,
        "diary": diary,
        "days": [name for _, name in WEEKDAYS],
        "rows": {f"{hour:02}:00": row for hour, row in enumerate(cells)},
        "marked": marked,
        "address": address,
        "subscription": "webcal:" + address.partition(":")[2],
    }
    return render(request, "combat/schedule/diary.html", context)


@require_POST
@login_required
def renew(request: HttpRequest) -> HttpResponse:
    """The form names the key that it retires, so a repeated click renews once."""
    diary = Diary.objects.filter(user=signed_in(request)).first()
    if diary and diary.feed_key == request.POST.get("key"):
        diary.feed_key = new_feed_key()
        diary.save(update_fields=["feed_key"])
    messages.success(request, "The old address no longer works. Give your calendar the new one.")
    return redirect("diary:availability")


@require_safe
def feed(request: HttpRequest, key: str) -> HttpResponse:
    # Imported late, so that a server starts without icalendar.
    from combat.diary.feed import feed_of

    diary = get_object_or_404(Diary, feed_key=key, user__is_active=True)
    calendar = feed_of(diary.user, _site(request))
    return HttpResponse(calendar, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "none"})


def _site(request: HttpRequest) -> str:
    return link_to(request, "/").rstrip("/")
