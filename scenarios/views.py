"""The library: starting, copying, downloading and deleting scenarios."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from accounts.form_safety.double_clicks import once
from accounts.models import User
from accounts.visits import posted
from campaign.pages import answering
from campaign.refusal import Refused
from scenarios import drafts
from scenarios.editing.map_tools.resizing import LAYOUTS, length
from scenarios.editing.operations import chips
from scenarios.library import item_of, shipped
from scenarios.models import Draft
from scenarios.pages import authoring, editing, new_token, token_of
from scenarios.unfinished import blank
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file, shipped_ids
from wargame.formats.scenario.writing import write_scenario


class BlankForm(forms.Form):
    title = forms.CharField(max_length=100)
    columns, rows = length("Columns", 20), length("Rows", 15)
    hexes = chips("Hexes", LAYOUTS)

    def document(self) -> Json:
        given = self.cleaned_data
        document = blank(given["title"], given["columns"], given["rows"])
        document["map"]["hexes"] = given["hexes"]
        return document


@authoring
def library(request: HttpRequest, user: User) -> HttpResponse:
    form = BlankForm(posted(request))
    if form.is_valid():
        try:
            return redirect(drafts.create(user, form.document(), token_of(request)))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "token": new_token(),
        "own": [(draft, item_of(draft)) for draft in drafts.drafts_of(user)],
        "shipped": shipped(),
        "bin": user.scenario_drafts.exclude(deleted_at=None).order_by("-deleted_at"),
    }
    return render(request, "scenarios/library.html", context)


@require_POST
@authoring
def copy_shipped(request: HttpRequest, user: User, key: str) -> HttpResponse:
    return redirect(drafts.create(user, drafts.as_a_copy(_shipped(key)), token_of(request)))


@require_POST
@editing
def copy(request: HttpRequest, draft: Draft) -> HttpResponse:
    return redirect(drafts.copy(draft, token_of(request)))


@authoring
def download_shipped(request: HttpRequest, user: User, key: str) -> HttpResponse:
    return _as_a_file(_shipped(key))


@editing
def download(request: HttpRequest, draft: Draft) -> HttpResponse:
    return _as_a_file(draft.document)


@require_POST
@authoring
def delete(request: HttpRequest, user: User, id: int) -> HttpResponse:
    draft = get_object_or_404(user.scenario_drafts, pk=id)
    drafts.delete(draft)
    messages.success(request, f"{draft} is in the bin, below. You can restore it from there.")
    return redirect("scenarios:library")


@require_POST
@authoring
def restore(request: HttpRequest, user: User, id: int) -> HttpResponse:
    draft = get_object_or_404(user.scenario_drafts, pk=id)
    drafts.restore(draft)
    messages.success(request, f"{draft} is restored.")
    return redirect("scenarios:library")


@once
@authoring
def discard(request: HttpRequest, user: User, id: int) -> HttpResponse:
    draft = get_object_or_404(user.scenario_drafts, pk=id)
    if request.method != "POST":
        return render(request, "scenarios/discard.html", {"doomed": draft})
    with answering(request, f"{draft} is gone for good."):
        drafts.discard(draft)
    return redirect("scenarios:library")


def _shipped(key: str) -> Json:
    if key not in shipped_ids():
        raise Http404
    return shipped_file(key)


def _as_a_file(document: Json) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{document['id']}.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(write_scenario(document), "application/json", headers=headers)
