"""Operations, undo and redo. A script gets JSON, and a plain form gets a page."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.refusal import Refused
from scenarios import drafts
from scenarios.editing.catalog import OPERATIONS
from scenarios.editing.operations import Operation, grid_of
from scenarios.models import Draft
from scenarios.pages import editing, page, token_of
from wargame.formats.json_text import Json


def scripted(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def answer(draft: Draft, status: int = 200, **more: Any) -> JsonResponse:
    state = {"version": draft.version, "title": draft.title, "placement": draft.current.placement}
    return JsonResponse(state | drafts.undo_and_redo(draft) | more, status=status)


def offered(document: Json, name: str, **initial: Any) -> Operation:
    """An operation's empty form, with ids that let it share a page with others."""
    form = OPERATIONS[name](document, initial=initial, auto_id=f"{name}-%s")
    form.name_in_address = name
    return form


@editing
def operate(request: HttpRequest, draft: Draft, name: str) -> HttpResponse:
    kind = OPERATIONS.get(name)
    if not (kind and isinstance(grid_of(draft.shared_document).graph, kind.on_maps)):
        raise Http404
    if request.method != "POST":
        form = offered(draft.shared_document, name, **request.GET.dict())
        return page(request, draft, "scenarios/operation.html", {"form": form})
    form, stale = OPERATIONS[name](draft.shared_document, request.POST, request.FILES), False
    form.name_in_address = name
    # A repeat may no longer be valid, as when it removes what is already gone.
    if (token := token_of(request)) and token == draft.token:
        return answer(draft) if scripted(request) else redirect(_landing(draft, form, name))
    if form.is_valid():
        try:
            draft = drafts.change(
                draft, form.apply, _version(request), token, stroke=form.is_stroke
            )
        except Refused as refusal:
            stale = isinstance(refusal, drafts.Stale)
            draft = Draft.objects.get(pk=draft.pk)
            form.add_error(None, str(refusal))
        else:
            return answer(draft) if scripted(request) else redirect(_landing(draft, form, name))
    if scripted(request):
        # Refusing a stroke is an answer like any other, and no failure of the request.
        return answer(draft, stale=stale, refusal=" ".join(form.complaints()))
    return page(request, draft, "scenarios/operation.html", {"form": form})


@require_POST
@editing
def travel(request: HttpRequest, draft: Draft, steps: int) -> HttpResponse:
    verb = "undo" if steps < 0 else "redo"
    words = drafts.undo_and_redo(draft)[verb]
    version = draft.version
    try:
        draft = drafts.travel(draft, steps, _version(request), token_of(request))
    except Refused as refusal:
        if scripted(request):
            # Never `stale`, which offers to send it again: that would undo the other tab's work.
            return answer(draft, refusal=str(refusal))
        messages.error(request, str(refusal))
    else:
        if scripted(request):
            return answer(draft)
        if draft.version != version:
            messages.success(request, f"{verb.title()}ne: {words}.")
    whence = request.POST.get("next", "")
    return redirect(whence if whence[:1] == "/" and _is_ours(whence) else draft)


def _is_ours(url: str) -> bool:
    return url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def _version(request: HttpRequest) -> int:
    """A request that names no version is stale: no draft is at version 0."""
    sent = request.POST.get("version", "")
    return int(sent) if sent.isascii() and sent.isdigit() and len(sent) < 10 else 0


def _landing(draft: Draft, form: Operation, name: str) -> str:
    route, *parts = form.landing() if form.is_valid() else (form.home,)
    url = reverse(f"scenarios:{route}", args=[draft.pk, *parts])
    return f"{url}?tool={name.rpartition('-')[2]}" if route == "map" else url
