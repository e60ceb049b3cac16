"""A stroke of each of the editor's tools, with the redrawing that follows it."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from django.conf import settings
from django.test import Client

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site
from bench.worlds import large_maps
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file

MOST, STROKES = 300, 5
WINDOWS = {"close up": "A1:AX50", "zoomed out": ""}
"""The most hexes that are drawn in detail, and the whole map."""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        settings.ALLOWED_HOSTS.append("testserver")
        for name, document in (
            ("Central Front", shipped_file("central-front")),
            *large_maps.each(),
        ):
            yield from _on(name, document)


def strokes(document: Json, row: int) -> dict[str, Json]:
    """Each changes the map, since no two are in the same row."""
    line, draw = f"E{row} F{row} G{row} H{row} I{row}", {"mode": "draw"}
    return {
        "terrain": {"paint": "marsh", "brush": "1", "where": line},
        "control": {"paint": "red", "brush": "1", "where": line},
        "works": {"level": 3, "where": line},
        "road": draw | {"name": f"Road {row}", "where": line},
        "river": draw | {"line": "rivers", "name": f"River {row}", "where": f"E{row}/F{row}"},
        "town": {"mode": "place", "size": "city", "name": f"Town {row}", "where": f"E{row}"},
        "unit": {"unit": document["units"][0]["id"], "where": f"E{row}"},
    }


def _on(name: str, document: Json) -> Iterator[Figure]:
    from accounts.models import User
    from scenarios import drafts

    author, client = User.objects.create(username=name, is_superuser=True), Client()
    draft = drafts.create(author, document)
    client.force_login(author)
    bare = Browser(bare_site(), f"sessionid={client.cookies['sessionid'].value}")
    rows = iter(range(12, 41, 2))
    for view, window in WINDOWS.items():
        ratios: dict[str, list[float]] = {}
        for _ in range(STROKES):
            for tool, fields in strokes(document, next(rows)).items():
                seconds = _stroke(client, draft, tool, fields, window)
                ratios.setdefault(tool, []).append(seconds / bare.usual())
        by_tool = sorted((median(each), tool) for tool, each in ratios.items())
        measured = ", ".join(f"{tool} {ratio:.0f}×" for ratio, tool in reversed(by_tool))
        yield Figure(f"{name}, {view}", measured, f"{MOST}×", by_tool[-1][0] <= MOST)


def _stroke(client: Client, draft: Any, tool: str, fields: Json, window: str) -> float:
    url, headers = (
        draft.get_absolute_url(),
        {"Accept": "application/json", "Accept-Encoding": "gzip"},
    )
    began = process_time()
    answer = client.post(f"{url}do/{tool}/", fields | {"version": draft.version}, headers=headers)
    drawing = client.get(f"{url}drawing/", {"window": window}, headers=headers)
    seconds, before = process_time() - began, draft.version
    draft.refresh_from_db()
    assert (drawing.status_code, draft.version) == (200, before + 1), (tool, answer.content)
    return seconds
