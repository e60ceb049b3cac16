"""What each column of a table holds, and the types of equipment that are new."""

import re
from collections import defaultdict
from typing import NamedTuple

from wargame.formats.json_text import Json
from wargame.formats.spreadsheets import headings
from wargame.formats.spreadsheets.findings import (
    LEAVE_OUT,
    NEW_TYPE,
    Inquiry,
    Question,
    Topic,
    about,
)
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.layouts.other_rows import TOTAL
from wargame.formats.spreadsheets.layouts.tables import Table
from wargame.formats.spreadsheets.sheets import EMPTY, Cell, CellName, folded, quoted

LONGEST_NAME = 200
HIGHEST_PRICE = 100_000
VEHICLE_PRICE, FOOT_PRICE = 30, 5
ON_FOOT = re.compile(r"\b(?:squad|team|section|infantry|rifle|musket|machine.?gun|[lh]?mg|rpg)s?\b")


class AddedType(NamedTuple):
    """`entry` is its row in `rules.equipment`. `basis` says where the price is from."""

    entry: Json
    basis: str = ""


class Armory:
    """The equipment that columns may name."""

    def __init__(self, known: Known, inquiry: Inquiry) -> None:
        self.known, self.inquiry = known, inquiry
        self.added: dict[str, AddedType] = {}
        self.offered: dict[str, AddedType] = {}
        """By folded heading: what each unknown type would be, if no price were given."""
        self.spelled = dict(known.spellings)
        self.choices = {NEW_TYPE: "A new type", LEAVE_OUT: "Leave it out"}
        self.choices |= {item: item for item in sorted(known.equipment, key=str.casefold)}

    def named(self, heading: str) -> str | None:
        alike = self.spelled.get(folded(heading), [])
        return heading if heading in alike else alike[0] if len(alike) == 1 else None

    def asked(self, table: Table, at: int) -> str | None:
        """A name that is only like a known one is never taken for it: Stryker is not Striker."""
        heading, place, where = table.header[at].text, table.place(table.top, at), table.column_word
        subject, key = about(Topic.COLUMN, heading), folded(heading)
        self.offered.setdefault(subject.key, self._estimate(heading))
        question = Question(subject, heading, self.choices, self.spelled.get(key, [NEW_TYPE])[0])
        why = "it is a total" if at in table.subtotals else "it is not equipment"
        if (at in table.subtotals or _counts_no_equipment(heading)) and not self.known.is_equipment(
            heading
        ):
            answer: str | None = self.inquiry.assume(question._replace(suggestion=LEAVE_OUT))
            if answer == LEAVE_OUT:
                words = f"the {where} {quoted(heading)} was left out, as {why}"
                self.inquiry.note(place, words)
        elif (answer := self.inquiry.ask(question)) is None:
            advice = "take it as a new type, say which type it is, or leave it out"
            self.inquiry.fault(place, f"unknown equipment {quoted(heading)}; {advice}")
        if answer == NEW_TYPE:
            return self._add(heading, subject.key, place)
        return None if answer == LEAVE_OUT else answer

    def _estimate(self, heading: str) -> AddedType:
        if listing := self.known.catalog(heading):
            same = folded(listing.name) == folded(heading)
            entry = listing.entry() if same else {"stand_in": listing.name} | listing.entry()
            return AddedType(entry, "a model’s estimate" + f" for {listing.name}" * (not same))
        if ON_FOOT.search(heading.casefold()):
            return AddedType({"price": FOOT_PRICE, "vehicle": False}, "the default for men on foot")
        return AddedType({"price": VEHICLE_PRICE}, "the default for a vehicle")

    def _add(self, heading: str, key: str, place: CellName) -> str | None:
        usual = self.offered[key]
        price = self.inquiry.answers.prices.get(key, usual.entry["price"])
        if len(heading) > LONGEST_NAME:
            self.inquiry.fault(place, f"is longer than the limit of {LONGEST_NAME} characters")
        elif not 1 <= price <= HIGHEST_PRICE:
            self.inquiry.fault(place, f"{quoted(heading)} needs a price, 1 to {HIGHEST_PRICE:,}")
        else:
            given = price != usual.entry["price"]
            self.added[heading] = AddedType(usual.entry | {"price": price}) if given else usual
            self.spelled[folded(heading)] = [heading]
            return heading
        return None


def identify(table: Table, armory: Armory, inquiry: Inquiry) -> None:
    """Say of each column what it holds, or why that cannot be told."""
    used: dict[int, list[int]] = defaultdict(list)
    for number, row in table.rows.items():
        for at in row:
            used[at].append(number)
    taken, where = {column.value: at for column, at in table.columns.items()}, table.column_word
    for at in sorted((used.keys() | table.header.keys()) - set(table.columns.values())):
        place, heading = table.place(table.top, at), table.header.get(at, EMPTY).text
        counts = any(_might_count(table.rows[number][at]) for number in used[at])
        counts |= bool(used[at]) and armory.known.is_equipment(heading)
        again = headings.NAMED.get(folded(heading))
        item = armory.named(heading) or (again if again in table.columns else None)
        if not heading:
            _unheaded(table, at, used[at], inquiry)
        elif item is None and (not counts or folded(heading) in headings.FOR_PEOPLE):
            inquiry.note(place, f"the {where} {quoted(heading)} was left out")
        elif item := item or armory.asked(table, at):
            first = table.place(table.top, taken.setdefault(item, at))
            if taken[item] == at:
                table.equipment[at] = item
            elif _is_more_of_it(table, heading, item):
                table.equipment[at] = item
                inquiry.note(place, f"{quoted(heading)} was added to the {item} under {first}")
            else:
                inquiry.fault(place, f"is a second {where} for {item}, after {first}; keep one")


def _counts_no_equipment(heading: str) -> bool:
    key = folded(heading)
    figure = headings.PERSONNEL.search(key) or headings.FIGURES.search(key) or TOTAL.search(heading)
    return bool(figure) and not re.search("carrier|vehicle|served", key)


def _is_more_of_it(table: Table, heading: str, item: str) -> bool:
    """A list may have trucks under two categories. Two columns of one name are likely a slip."""
    names = {folded(table.header[at].text) for at, each in table.equipment.items() if each == item}
    return bool(names) and (table.turned or bool(table.origins) or folded(heading) not in names)


def _unheaded(table: Table, at: int, numbers: list[int], inquiry: Inquiry) -> None:
    """Row numbers to the left and remarks to the right are no loss, but a count would be."""
    counts = [number for number in numbers if _numeric(table.rows[number][at].text)]
    if counts and at > min(table.header):
        words = f"has a number, but its {table.column_word} has no heading"
        inquiry.fault(table.place(counts[0], at), f"{words}; add one, or clear the cell")
    elif numbers:
        words = f"this {table.column_word} has no heading, and was left out"
        inquiry.note(table.place(numbers[0], at), words)


def _might_count(cell: Cell) -> bool:
    """A column with none of these is not equipment, whatever its heading."""
    return bool(cell.trouble) or any(map(str.isdecimal, cell.text[:2]))


def _numeric(text: str) -> bool:
    return text[:1].isdecimal() and not any(map(str.isalpha, text))
