"""Error pages that Django has no template hook for."""

import sys
from http import HTTPStatus

from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from api.errors import answer
from umpire import disk, web_processes


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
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
    if full := disk.filled_up(error):
        web_processes.note_full_disk()
    elif not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    # Without the request, whose user is in the database.
    page = render_to_string("503.html", {"posted": request.method == "POST", "disk_is_full": full})
    headers = {"Retry-After": "60" if full else "5"}
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)
