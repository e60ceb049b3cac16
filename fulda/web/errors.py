"""Error pages that Django has no template hook for."""

import sys
from http import HTTPStatus

from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from api.errors import answer
from umpire.uptime import disk, web_processes


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request whenever a session cannot be saved, whatever the reason.
    if isinstance(exception, SessionInterrupted) and (cause := _database_fault(exception)):
        return _unavailable(request, cause)
    if request.path_info.startswith("/api/v1/"):
        return answer(request, SuspiciousOperation())
    # Without the request, which may not have got as far as having a user.
    page = render_to_string("400.html", {"wrong_host": isinstance(exception, DisallowedHost)})
    return HttpResponse(page, status=HTTPStatus.BAD_REQUEST)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the exception, be that a view's or a middleware's."""
    error = sys.exception()
    if request.path_info.startswith("/api/v1/") and isinstance(error, Exception):
        return answer(request, error)
    if isinstance(error, OperationalError | InterfaceError) or disk.filled_up(error):
        return _unavailable(request, error)
    return defaults.server_error(request)


def _database_fault(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    return error


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse:
    if full := disk.filled_up(error):
        web_processes.note_full_disk()
    # Without the request, whose user is in the database.
    page = render_to_string("503.html", {"posted": request.method == "POST", "disk_is_full": full})
    headers = {"Retry-After": "60" if full else "5"}
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)
