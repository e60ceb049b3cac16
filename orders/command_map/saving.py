"""Saving a posted page of sheets. Each is saved by itself, so a refusal costs no other."""

from dataclasses import dataclass

from campaign.refusal import Refused
from orders.command_map.sections import Section
from orders.command_map.sheet_set import SheetSet
from orders.sheets import drafting
from orders.sheets.merging import Edits
from orders.sheets.worksheets import StoredWorksheet
from orders.stacks.changes import BUTTON, OUT_OF_DATE, Press
from orders.stacks.drafting import press

REGROUPED = "Stacks were split or merged from another page. Check their orders."
NOT_YOURS = "You no longer command all the formations on that page, and could change only your own."


@dataclass(frozen=True)
class Saved:
    """The sheets as they now stand, with a section for each that was posted and is still open."""

    sheets: SheetSet
    sections: dict[str, Section]
    refusals: list[str]
    outdated: bool
    """Whether the page has other sheets than are now open."""
    chosen: str = ""
    """The stack that was just split off, or merged."""

    @property
    def unsaved(self) -> bool:
        return any(section.unsaved for section in self.sections.values())


def save(sheets: SheetSet, data: dict[str, str], *, with_buttons: bool) -> Saved:
    posted, conflicts, refusals = sheets.posted_in(data), {}, []
    for sheet in posted if with_buttons else ():
        data = sheet.with_buttons_pressed(data)
    for sheet in posted:
        edits = sheet.edits_in(data)
        try:
            conflicts[sheet.formation.key] = _save(sheets, sheet, edits)
        except Refused as refusal:
            changes = "; ".join(sheet.changes_in_words(edits))
            words = f"{refusal} Not applied: {changes}." if changes else str(refusal)
            refusals.append(words if sheets.sole else f"{sheet.formation}: {words}")

    shown = {sheets.sole.key} if sheets.sole else set(data.get("sheets", "").split())
    if shown - {sheet.formation.key for sheet in sheets.every}:
        refusals.append(NOT_YOURS)
    chosen = ""
    if with_buttons and not refusals and (button := Press.posted_in(data)):
        try:
            chosen = _regroup(sheets, posted, button, data)
        except Refused as refusal:
            refusals.append(str(refusal))
            chosen = button.unit
    sheets = sheets.afresh()
    sections = {
        key: Section(sheet, sheet.rows(data, conflicts[key]))
        for sheet in sheets.open
        if (key := sheet.formation.key) in conflicts
    }
    regrouped = any(each.worksheet.shows_other_stacks(data) for each in sections.values())
    if regrouped and not (with_buttons and BUTTON in data):
        refusals.append(REGROUPED)
    outdated = not sheets.open or shown != set(sheets.keys)
    return Saved(sheets, sections, refusals, outdated, chosen if sheets.sheet_with(chosen) else "")


def _regroup(
    sheets: SheetSet, posted: list[StoredWorksheet], button: Press, data: dict[str, str]
) -> str:
    if not (sheet := next((each for each in posted if each.lists(button.unit)), None)):
        raise Refused(OUT_OF_DATE)
    seen = data.get(sheet.stacks_field, "")
    return press(sheets.seat, sheets.stage, sheet.formation, button, seen=seen)


def _save(sheets: SheetSet, sheet: StoredWorksheet, edits: Edits) -> list[str]:
    """Most of a page's sheets are posted just as they are stored, and need no lock."""
    posted = edits.lines
    same = all(
        posted[each.key].wanted == each.stored for each in sheet.lines() if each.key in posted
    )
    if same and sheet.is_open and sheets.seat.may_draft(sheet.formation):
        return []
    return drafting.save_draft(sheets.seat, sheets.stage, sheet.formation, edits)
