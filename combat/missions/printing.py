"""A mission sheet as a part of a page, and as a download with a page of its own."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe

from combat.dossiers import Dossier
from combat.missions.sheets import readers_sheet
from wargame.cartography.palette import inks
from wargame.tactical.sheet import overlay, summary
from wargame.tactical.sheet.contents import MissionSheet, SideSheet, listed
from wargame.tactical.sheet.files import as_zip
from wargame.tactical.sheet.sketch import Sketch

STYLESHEETS = ("fonts/fonts.css", "styles/base.css", "styles/sheet.css")


def sheet_context(sheet: MissionSheet) -> dict[str, Any]:
    """For `combat/sheet/_sheet.html`."""
    places = [
        (each, each.side and sheet.sides[each.side].name, list(map(sheet.grid, each.points)))
        for each in overlay.control_measures(sheet)
    ]
    sides = sorted(sheet.sides.values(), key=lambda own: own.secret)
    return {
        "sheet": sheet,
        "sheet_facts": summary.facts(sheet),
        "sketch": mark_safe(Sketch(sheet)),
        "places": places,
        "halves": [_half(sheet, own) for own in sides],
        "readers": [own.name for own in sides if not own.secret],
    }


def download(dossier: Dossier, *, whole: bool) -> HttpResponse:
    sheet, scenario = readers_sheet(dossier, whole=whole), dossier.campaign.scenario
    context = sheet_context(sheet) | {
        "campaign": dossier.campaign,
        "styles": _styles(),
        "colors": {side: inks(color).deep for side, color in scenario.colors.items()},
    }
    content = as_zip(sheet, render_to_string("combat/sheet/printable.html", context))
    name = f"{dossier.campaign.slug}-turn-{sheet.turn}-{sheet.hex}.zip"
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(content, content_type="application/zip", headers=headers)


def _half(sheet: MissionSheet, own: SideSheet) -> dict[str, Any]:
    companies = [
        [(each, sheet.grid(each.start), summary.remarks(own, each)) for each in company.platoons]
        for company in own.companies
    ]
    support = summary.support(own)
    return {"own": own, "fielded": listed(own.fielded), "companies": companies, "support": support}


@cache
def _styles() -> SafeString:
    """With the fonts inside, so that the page needs no other file."""

    def read(name: str) -> bytes:
        return Path(str(finders.find(name))).read_bytes()

    def inline(font: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{b64encode(read(f'fonts/{font[1]}')).decode()})"

    css = b"".join(map(read, STYLESHEETS)).decode()
    return mark_safe(re.sub(r'url\("([\w-]+\.woff2)"\)', inline, css))
