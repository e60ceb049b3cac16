"""How large a request may be. Only the routes that take files take large ones."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve

from accounts.visits import Handler
from api.errors import error
from combat.uploads import MEGABYTE

ORDINARY, WITH_FILES, WITH_AN_ARCHIVE = 5 * MEGABYTE // 2, 64 * MEGABYTE, 520 * MEGABYTE
WITH_SCREENSHOTS = 160 * MEGABYTE
LARGEST = {
    "api:v1:add_log": WITH_FILES,
    "api:v1:add_replay": WITH_FILES,
    "api:v1:send_turn_file": WITH_FILES,
    "combat:library-add": WITH_FILES,
    "combat:library-edit": WITH_FILES,
    "combat:mission": WITH_FILES,
    "combat:moves": WITH_FILES,
    "combat:report": WITH_SCREENSHOTS,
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
NOT_KEPT = "fulda.body_not_kept"
"""In a request's environment: the error that kept the server from storing its body."""


def largest_for(path: str) -> int:
    try:
        return LARGEST.get(resolve(path).view_name, ORDINARY)
    except Resolver404:
        return ORDINARY


def limit_request_size(get_response: Handler) -> Handler:
    """Before the check of the form's token, which would find no body and blame the form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > ORDINARY and size > largest_for(request.path_info):
            return _refusal(request)
        if failure := request.META.get(NOT_KEPT):
            raise failure
        return get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> HttpResponse:
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    limit = f"{largest_for(request.path_info) / MEGABYTE:g} MB"
    if request.path_info.startswith("/api/"):
        return error(status, f"Send a body of under {limit}.")
    return render(request, "too_large.html", {"limit": limit}, status=status)
