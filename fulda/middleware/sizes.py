"""How large a request may be. Only the routes that take files take large ones."""

from contextlib import suppress
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render
from django.urls import Resolver404, resolve

from accounts.visits import Handler
from api.errors import error
from combat.uploads import MEGABYTE

ORDINARY, WITH_FILES, WITH_AN_ARCHIVE = 5 * MEGABYTE // 2, 64 * MEGABYTE, 520 * MEGABYTE
LARGEST = {
    "combat:library-add": WITH_FILES,
    "combat:library-edit": WITH_FILES,
    "combat:mission": WITH_FILES,
    "combat:report": WITH_FILES,
    "combat:set-up": WITH_FILES,
    "scenarios:import": WITH_FILES,
    "scenarios:import-into": WITH_FILES,
    "scenarios:import-preview": WITH_FILES,
    "scenarios:operation": WITH_FILES,
    "umpire:import-archive": WITH_AN_ARCHIVE,
}
"""Above each form's own limit, so that a file somewhat too large gets the form's answer."""
MOST_HEARD_OUT = 1024 * MEGABYTE
"""Up to this, a refused body is read and thrown away: a browser cut off shows no answer."""


def largest_for(path: str) -> int:
    try:
        return LARGEST.get(resolve(path).view_name, ORDINARY)
    except Resolver404:
        return ORDINARY


def fits(size: int, path: str) -> bool:
    return size <= ORDINARY or size <= largest_for(path)


def refuse_the_too_large(get_response: Handler) -> Handler:
    """Before the check of the form's token, which would write the files to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = _declared_size(request)
        if fits(size, request.path_info):
            return get_response(request)
        with suppress(UnreadablePostError):
            while size <= MOST_HEARD_OUT and request.read(MEGABYTE):
                pass
        return _refusal(request)

    return middleware


def _declared_size(request: HttpRequest) -> int:
    """As Django reads it, and Django reads no more of the body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def _refusal(request: HttpRequest) -> HttpResponse:
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    limit = f"{largest_for(request.path_info) / MEGABYTE:g} MB"
    if request.path_info.startswith("/api/"):
        return error(status, f"Send a body of under {limit}.")
    return render(request, "too_large.html", {"limit": limit}, status=status)
