from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject

from notices.models import Notice

NOTICES_A_PAGE = 50
MOST_UNREAD, NEWEST = 99, 5


def unread(request: HttpRequest) -> dict[str, Any]:
    """For the masthead and the home page. Nothing is read unless a page asks."""

    def read() -> dict[str, Any]:
        notices = _notices_of(request).filter(read=False)
        count = len(notices.values_list("pk")[:MOST_UNREAD]) if request.user.pk else 0
        return {"newest": notices[:NEWEST], "count": count} if count else {}

    return {"unread": SimpleLazyObject(read)}


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    """Opening a page of notices is reading them."""
    mine = _notices_of(request)
    page = Paginator(mine, NOTICES_A_PAGE).get_page(request.GET.get("page"))
    mine.filter(pk__in=[notice.pk for notice in page if not notice.read]).update(read=True)
    return render(request, "notices/inbox.html", {"notices": page})


@login_required
def follow(request: HttpRequest, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(_notices_of(request), pk=notice_id)
    notice.read = True
    notice.save(update_fields=["read"])
    return redirect(notice.url)


def _notices_of(request: HttpRequest) -> QuerySet[Notice]:
    return Notice.objects.filter(user_id=request.user.pk or 0)
