"""The pages of forms: forces, prices, the calculator and the rest."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.refusal import Refused
from scenarios import drafts
from scenarios.editing.views import answer, offered, scripted
from scenarios.maps.drawing import forces_in
from scenarios.models import Draft
from scenarios.pages import editing, page, token_of
from scenarios.settings.forces import FormationSettings, Stores, UnitSettings
from scenarios.settings.forms import Settings
from scenarios.settings.options import OptionSettings
from scenarios.settings.sections import SECTIONS
from wargame.formats.json_text import Json
from wargame.formats.sections.options import SETTINGS
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.sides import Side

ACTIONS = {
    "equipment": ("add-equipment", "remove-equipment", "trim-equipment"),
    "calculator": ("odds",),
    "tables": ("add-word", "remove-word"),
    "medals": ("add-medal", "remove-medal"),
}
MOST_LISTED = 400
"""With more units than this, each formation's are only on its own page."""


@editing
def section(request: HttpRequest, draft: Draft, name: str) -> HttpResponse:
    actions = [offered(draft.shared_document, action) for action in ACTIONS.get(name, ())]
    actions = [each for each in actions if each.is_possible()]
    part = request.GET.get("page", "")
    template = name if name in ("options", "medals") else "section"
    return _settle(request, draft, SECTIONS[name], part, template, {"actions": actions})


@editing
def option(request: HttpRequest, draft: Draft, name: str) -> HttpResponse:
    if name not in SETTINGS:
        raise Http404
    form, part = partial(OptionSettings, name), request.GET.get("page", "")
    return _settle(request, draft, form, part, "option", {}, home="options")


@editing
def forces(request: HttpRequest, draft: Draft) -> HttpResponse:
    document, scenario = draft.shared_document, forces_in(draft.shared_document)
    position = scenario.opening
    units: dict[str, list[Unit]] = {id: [] for id in position.formations}
    for each in position.units.values():
        units[each.formation].append(each)
    worth = {id: sum(scenario.rules.worth(u.equipment) for u in own) for id, own in units.items()}
    ids = {side: [f.id for f in position.formations.values() if f.side is side] for side in Side}
    context = {
        "scenario": scenario,
        "sides": [(side, own, sum(map(worth.__getitem__, own))) for side, own in ids.items()],
        "units": units,
        "worth": worth,
        "listed": len(position.units) <= MOST_LISTED,
        "strays": [each for each in document["units"] if each["id"] not in position.units],
        "adding": offered(document, "add-formation"),
        "proposing": offered(document, "propose", era=request.GET.get("era")),
    }
    return _settle(request, draft, Stores, "", "forces", context)


@editing
def formation(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    document, scenario = draft.shared_document, forces_in(draft.shared_document)
    asked = {name: request.GET.get(name) for name in ("era", "army")}
    context = {
        "scenario": scenario,
        "units": scenario.opening.units_of(key),
        "adding": offered(document, "add-unit", formation=key),
        "picking": offered(document, "pick-unit", formation=key, **asked),
        "removing": offered(document, "remove-formation", formation=key),
    }
    return _settle(request, draft, FormationSettings, key, "formation", context)


@editing
def unit(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    document, scenario = draft.shared_document, forces_in(draft.shared_document)
    context = {
        "scenario": scenario,
        "unit": scenario.opening.units.get(key),
        "equipping": offered(document, "equip-unit", unit=key),
        "actions": [offered(document, f"{n}-unit", unit=key) for n in ("copy", "raise", "remove")],
    }
    return _settle(request, draft, UnitSettings, key, "unit", context)


@editing
def place_unit(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    """Open the map with a unit chosen, ready for a click."""
    return redirect(reverse("scenarios:map", args=[draft.pk], query={"tool": "unit", "unit": key}))


def _settle(
    request: HttpRequest,
    draft: Draft,
    kind: Callable[[Json, QueryDict | None, str], Settings],
    part: str,
    template: str,
    context: dict[str, Any],
    home: str = "forces",
) -> HttpResponse:
    """Show a form of settings, or save it. `home` is where to go if its subject is gone."""
    forms: list[Settings] = []

    def save(work: drafts.DraftContents) -> str:
        # Built under the lock, so that it compares with what is stored now.
        forms.append(form := kind(work.document, request.POST, part))
        words = form.apply(work)
        form.catch_up(kind(work.document, request.POST, part))
        return words

    token = token_of(request)
    try:
        if request.method != "POST":
            context["form"] = kind(draft.document, None, part)
            return page(request, draft, f"scenarios/settings/{template}.html", context)
        draft = drafts.change(draft, save, token=token)
        if not forms:
            # A repeat, whose first answer was lost. It needs the same answer, and saves nothing.
            save(drafts.DraftContents(draft.document))
    except Refused as refusal:
        if scripted(request):
            return answer(draft, refusal=str(refusal))
        messages.warning(request, str(refusal))
        return redirect(f"scenarios:{home}", draft.pk) if not forms else redirect(request.path)
    form = forms[0]
    if scripted(request):
        before = draft.version - bool(token and token == draft.token)
        return answer(draft, before=before, **_updates(request, form))
    if form.errors:
        return page(request, draft, f"scenarios/settings/{template}.html", context | {"form": form})
    if form.gone:
        messages.warning(request, "Saved, but for some fields that are no longer in the scenario.")
    else:
        messages.success(request, "Saved.")
    return redirect(request.get_full_path())


def _updates(request: HttpRequest, form: Settings) -> dict[str, Any]:
    """What the page's script needs to bring the form up to date."""
    names = form.fields.keys() & form.on_page.keys()
    shown, values = json.loads(form.shown_input()[1]), form.data
    return {
        "errors": form.errors,
        "notices": render_to_string("scenarios/settings/_settings_errors.html", {"form": form}),
        "shown": {name: shown[name] for name in names},
        "values": {n: v for n in names if (v := values.get(n) or "") != request.POST.get(n, "")},
        "elsewhere": form.changed_elsewhere(),
        "gone": form.gone,
    }
