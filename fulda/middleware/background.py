"""Letting a slow request finish in the background, while its browser shows the progress.

The view runs in a thread. If it answers in time, nothing shows. Otherwise the browser is sent to
the same address with `?job=TOKEN`, which has the progress and at last the view's own response.
"""

import secrets
import shutil
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, nullcontext, suppress
from contextvars import copy_context
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from threading import BoundedSemaphore, Thread, Timer
from time import monotonic
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from accounts.visits import Handler
from campaign import clock, progress
from fulda.middleware import sizes
from fulda.web import jobs, pending
from fulda.web.bodies import IN_MEMORY
from umpire.solo.middleware import solo_slug

PATIENCE, NEWS_EVERY = 1.8, 0.5
"""Seconds: until the progress is shown, and between one report of it and the next."""
MOST_AT_ONCE = 4
"""In one process. Any more keep their browsers waiting, as other requests do."""
SLOW_APPS, WORKING = ("umpire", "scenarios"), "Working on it"
"""Any post to these may work on a whole campaign or scenario."""
TITLES = {
    "campaign:animation": "Drawing the animation",
    "campaign:picture": "Drawing the map",
    "combat:sheet-files": "Making the mission sheet",
    "demo-battle": "Playing on to a battle",
    "demo-jump": "Jumping to the deadline",
    "demo-solo": "Setting up your game",
    "orders:sandbox": "Playing the turn in the sandbox",
    "scenarios:import-preview": "Reading the file",
    "umpire:archive": "Making the archive",
    "umpire:backup": "Making the backup",
    "umpire:begin": "Beginning the campaign",
    "umpire:edit": "Preparing the edit",
    "umpire:import-archive": "Importing the archive",
    "umpire:new-campaign": "Setting up the campaign",
    "umpire:rollback": "Preparing the rollback",
    "umpire:spreadsheet": "Making the spreadsheet",
}
"""The other views that may be slow, by any method, and those that have words of their own."""

_threads = ThreadPoolExecutor(MOST_AT_ONCE, "background")
_free_threads = BoundedSemaphore(MOST_AT_ONCE)


def run_slow_views_in_background(get_response: Handler) -> Handler:
    """It comes before the sessions and the messages, so that the thread saves its own."""

    def middleware(request: HttpRequest) -> Any:
        if request.method == "GET" and "job" in request.GET and (title := _title(request)):
            return _follow(request, title)
        if not _may_be_slow(request):
            return get_response(request)
        began, own, watched = monotonic(), _copy_of(request), progress.Progress()
        if not _free_threads.acquire(blocking=False):
            with closing(own), own.META["wsgi.input"]:
                return get_response(own)
        work = _threads.submit(copy_context().run, _work, get_response, own, watched)
        if wait([work], PATIENCE).done:
            return work.result()
        jobs.tidy()
        job = jobs.Job.of(request, token := secrets.token_urlsafe(16))
        try:
            job.report(watched, monotonic() - began)
        except OSError:  # The disk is full, and the view can still be waited for.
            return work.result()
        Thread(target=_watch, args=[job, work, watched, began]).start()
        return HttpResponseRedirect(_address(request, job=token), status=HTTPStatus.SEE_OTHER)

    return middleware


def _title(request: HttpRequest) -> str:
    """What the progress page calls the view's work. Empty if the view is never slow."""
    try:
        match = resolve(request.path_info)
    except Resolver404:
        return ""
    is_slow = match.namespace in SLOW_APPS or solo_slug(request)
    return TITLES.get(match.view_name, WORKING if is_slow else "")


def _may_be_slow(request: HttpRequest) -> bool:
    """Only for a browser that is to show the answer. A script just waits for it."""
    if not request.headers.get("Accept", "").startswith("text/html"):
        return False
    if request.method != "POST":
        return request.method == "GET" and _title(request) not in ("", WORKING)
    size = int(request.META.get("CONTENT_LENGTH") or 0)
    return bool(_title(request)) and size <= sizes.largest_for(request.path_info)


def _copy_of(request: HttpRequest) -> HttpRequest:
    """With a body of its own, since the server closes the first once it has answered."""
    body = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
    shutil.copyfileobj(request, body)
    body.seek(0)
    return WSGIRequest(request.META | {"wsgi.input": body})


def _work(get_response: Handler, request: HttpRequest, watched: progress.Progress) -> HttpResponse:
    """A post holds back any deadline that it came before, as it would in the foreground."""
    progress.current.set(watched)
    waited = (timezone.now() - request.META[clock.ARRIVED]).total_seconds()
    holding = pending.request(waited) if request.method == "POST" else nullcontext()
    try:
        with holding, closing(request), request.META["wsgi.input"]:
            return get_response(request)
    finally:
        _free_threads.release()
        connections.close_all()


def _watch(
    job: jobs.Job, work: Future[HttpResponse], watched: progress.Progress, began: float
) -> None:
    while not wait([work], NEWS_EVERY).done:
        with suppress(OSError):
            job.report(watched, monotonic() - began)
    with closing(work.result()) as response:
        job.finish(response)
    expiry = Timer(jobs.LIFE, job.delete)
    expiry.daemon = True
    expiry.start()


def _follow(request: HttpRequest, title: str) -> Any:
    token = request.GET["job"]
    job = jobs.Job.of(request, token)
    state = job.state()
    if "HX-Request" in request.headers and not state.get("running"):
        return HttpResponse(headers={"HX-Refresh": "true"})
    if "status" in state and (not state["file"] or "download" in request.GET):
        try:
            return job.response(state)
        except FileNotFoundError:  # Another tab has just had it.
            state = {}
    if not state:  # Such as on a reload, which then shows the page where the work was asked for.
        return HttpResponseRedirect(_address(request))
    context = {"title": title, "job": state, "address": _address(request, job=token)}
    came_from = request.headers.get("Referer", "")
    if token not in came_from and url_has_allowed_host_and_scheme(came_from, request.get_host()):
        context["came_from"] = came_from
    return HttpResponse(
        render_to_string("job.html", context), headers={"Cache-Control": "no-store"}
    )


def _address(request: HttpRequest, **job: str) -> str:
    own = {key: values for key, values in request.GET.lists() if key not in ("job", "download")}
    query = urlencode(own | job, doseq=True)
    return escape_uri_path(request.path) + (query and f"?{query}")
