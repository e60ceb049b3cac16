"""Scenes of the scenario library, the editor and its imports."""

import json

from django.urls import reverse

from scenarios import drafts
from scenarios.editing.catalog import OPERATIONS
from scenarios.editing.map_tools.areas.linking import LinkAreas
from scenarios.editing.map_tools.areas.reshaping import ReshapeAreas
from tests.junk import awkward as text
from tests.junk.answers import AS_SHOWN
from tests.junk.awkward import awkward
from tests.junk.calls import File
from tests.scenarios.authors import picture
from tests.wargame.area_maps import area_for, on_areas
from tests.wargame.formats.imports import drawings, spreadsheets
from tests.wargame.option_sets import NEARLY_ALL, THE_REST


def ready_made(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario())
    small = {"place": "Fulda", "columns": 8, "rows": 8}
    scene.walk("webmaster", reverse("scenarios:place", query=small), within="scenarios:place$")
    even = reverse("scenarios:operation", args=[draft.pk, "threshold"], query={"red_needs": 1})
    chosen = reverse("scenarios:place-unit", args=[draft.pk, "g1"])
    scene.walk("webmaster", even, chosen, within="scenarios:(operation|place-unit)")


def editor(scene):
    owner = scene.start().seat("webmaster").user
    drafts.delete(drafts.create(owner, text.scenario()))
    draft = drafts.create(owner, text.scenario(*NEARLY_ALL))
    _prepare(scene, draft)
    drawing = reverse("scenarios:drawing", args=[draft.pk])
    problems = reverse("scenarios:problems", args=[draft.pk])
    unit = reverse("scenarios:unit", args=[draft.pk, "g1"])
    alone = reverse("scenarios:operation", args=[draft.pk, "town"])
    starts = "/scenarios/", unit, alone, f"{drawing}?window=A1:C3", problems
    scene.walk("webmaster", *starts, within="scenarios:(?!import)")


def editor_of_areas(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, on_areas(text.scenario()))
    one, other = area_for("B2"), area_for("C2")
    for tool, answers in (
        (LinkAreas, {" where$": f"{one}, {other}", " mode$": "erase"}),
        (ReshapeAreas, {" where$": str(one), " name$": "Tata", " points$": "120,80 300,95"}),
    ):
        name = next(name for name, each in OPERATIONS.items() if each is tool)
        start = reverse("scenarios:operation", args=[draft.pk, name])
        scene.walk("webmaster", start, within="scenarios:operation", answers=answers)


def editor_of_nations(scene):
    nations = {"nations": {"nations": [{"id": "mid", "name": awkward("nation")}]}}
    document = text.scenario()
    document["rules"] = document.get("rules", {}) | {"options": nations}
    draft = drafts.create(scene.start().seat("webmaster").user, document)
    start = reverse("scenarios:operation", args=[draft.pk, "nation"])
    scene.walk("webmaster", start, within="scenarios:operation")


def editor_options(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario(*THE_REST))
    pages = [reverse("scenarios:option", args=[draft.pk, name]) for name in THE_REST]
    scene.walk("webmaster", *pages, within="scenarios:option$")


def imports(scene):
    draft = drafts.create(scene.start().seat("webmaster").user, text.scenario())
    rows = spreadsheets.changed(C3=awkward("imported"), F1=awkward("column"), D6="scouts")
    ground = drawings.layer({(x, y): 1 + x % 2 for x in range(4) for y in range(3)}, size=(4, 3))
    files = {
        "csv": spreadsheets.as_text(rows).encode(),
        "xlsx": spreadsheets.as_workbook(spreadsheets.CLEAN),
        "tmx": drawings.as_tmx(drawings.drawing(ground, size=(4, 3))),
        "json": json.dumps(text.scenario()).encode(),
    }
    into = reverse("scenarios:import-into", args=[draft.pk])
    for suffix, content in files.items():
        answers = {" file$": File(f"{awkward('source')}.{suffix}", content)}
        start = into if suffix == "xlsx" else "/scenarios/import/"
        scene.walk("webmaster", start, within="scenarios:import", answers=answers, afresh=True)
    pasted = {" file$": AS_SHOWN, " cells$": spreadsheets.as_text(rows)}
    scene.walk("webmaster", into, within="scenarios:import", answers=pasted, afresh=True)


def _prepare(scene, draft):
    """A picture to move, a change to undo and one to redo."""
    client = scene.war.client("webmaster")
    lay = reverse("scenarios:operation", args=[draft.pk, "picture"])
    client.post(lay, {"version": draft.version, "picture": picture()})
    draft.refresh_from_db()
    drafts.travel(drafts.save(draft, draft.document | {"summary": ""}, "Shorten"), -1)
