"""Every error is JSON, with words that say what to do."""

import logging
from collections.abc import Callable, Iterable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import HttpError, Throttled, ValidationError
from ninja.parser import Parser
from pydantic import BaseModel

from api.shapes import about
from campaign.refusal import Refused
from campaign.storage.storable import parse_storable
from umpire.uptime import disk, web_processes
from wargame.formats.faults import BadFile, Fault
from wargame.formats.json_text import Json

NO_TOKEN = "Send a token, as “Authorization: Bearer TOKEN”. Make one from your profile page."
DATABASE_AWAY = "The site cannot use its database just now. Send this again in a few seconds."
DISK_FULL = "The server’s disk is full. Tell the site’s owner, and send this again later."
TOO_MANY_CALLS = "That is too many calls in one minute. Wait a minute, and poll less often."
MOST_FAULTS = 50

log = logging.getLogger(__name__)


class FieldFault(BaseModel):
    """What is wrong with one value."""

    field: str = about("Where it is in the request.", "orders.g1")
    cause: str = about("What is wrong with it.", "This unit cannot do that. Choose another order.")


class Error(BaseModel):
    """The body of every answer whose status is 400 or above."""

    error: str = about("What happened, and what to do.", "Nothing was done. Correct the faults.")
    faults: list[FieldFault] = about("With status 422, each value that is wrong.")


class Invalid(Exception):
    """Values that are well formed, but make no sense in this campaign."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = faults


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        return parse_storable(request.body)


def error(status: int, words: str, faults: Iterable[Fault] = ()) -> HttpResponse:
    listed = [FieldFault(field=f.field, cause=f.cause) for f in list(faults)[:MOST_FAULTS]]
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    body = Error(error=words, faults=listed).model_dump()
    return JsonResponse(body, status=status, headers=headers)


def answer(request: HttpRequest, raised: Exception | type[Exception]) -> HttpResponse:
    match raised:
        case HttpError(__cause__=BadFile() as unreadable):
            return error(raised.status_code, f"Send one JSON object. The body: {unreadable}.")
        case Throttled():
            response = error(raised.status_code, TOO_MANY_CALLS)
            response["Retry-After"] = str(raised.wait)
            return response
        case HttpError():
            return error(raised.status_code, str(raised))
        case PermissionDenied() if "Authorization" not in request.headers:
            return error(HTTPStatus.UNAUTHORIZED, f"{raised} {NO_TOKEN}")
        case PermissionDenied():
            return error(HTTPStatus.FORBIDDEN, str(raised))
        case Http404():
            return error(HTTPStatus.NOT_FOUND, str(raised) or "There is no such thing here.")
        case Refused():
            return error(HTTPStatus.CONFLICT, str(raised))
        case Invalid():
            return _invalid(raised.faults)
        case ValidationError():
            return _invalid(map(_fault, raised.errors))
        case SuspiciousOperation():
            return error(HTTPStatus.BAD_REQUEST, "That request is malformed. See /api/.")
    log.exception("%s %s failed", request.method, request.path)
    if isinstance(raised, Exception) and disk.filled_up(raised):
        web_processes.note_full_disk()
        response = error(HTTPStatus.SERVICE_UNAVAILABLE, DISK_FULL)
        response["Retry-After"] = "60"
        return response
    if isinstance(raised, OperationalError | InterfaceError):
        response = error(HTTPStatus.SERVICE_UNAVAILABLE, DATABASE_AWAY)
        response["Retry-After"] = "5"
        return response
    return error(HTTPStatus.INTERNAL_SERVER_ERROR, "The server failed. Tell the site’s owner.")


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return error(HTTPStatus.NOT_FOUND, "There is no such route. They are all listed at /api/.")


def naming_its_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text, and has no hook for it."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response["Allow"]
            response = error(response.status_code, f"This route takes only {allowed}.")
            response["Allow"] = allowed
        return response

    return wrapper


def _invalid(faults: Iterable[Fault]) -> HttpResponse:
    return error(HTTPStatus.UNPROCESSABLE_ENTITY, "Nothing was done. Correct the faults.", faults)


def _fault(found: dict[str, Any]) -> Fault:
    """Ninja begins a place with where it looked, and in a body adds the argument's name."""
    source, *steps = found["loc"]
    steps = steps[1:] if source == "body" else steps
    field = ".".join(str(step)[:200] for step in steps if step != "[key]")
    return Fault(field or source, found["msg"])
