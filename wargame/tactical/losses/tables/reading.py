"""Counting the losses in a file's tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from wargame.formats.faults import BadFile, Fault
from wargame.formats.imports.bounds import within
from wargame.formats.spreadsheets.counts import decimal_mark, read_count
from wargame.formats.spreadsheets.sheets import EMPTY, CellName, Sheet, folded
from wargame.tactical.losses.debriefing import Debriefing, Named, clean_name
from wargame.tactical.losses.limits import MOST_LOST, MOST_NAMES
from wargame.tactical.losses.questions import NO, YES, Inquiry, Topic
from wargame.tactical.losses.sides import SideNames, side_named
from wargame.tactical.losses.tables.columns import Roles, gives_losses, roles_in
from wargame.tactical.losses.tables.headings import COUNTS, TOTALS, Role, is_total
from wargame.tactical.losses.tables.layout import NUMBER, NumberedRow, Table, tables_in

NO_TABLE = (
    "is not a Tacview XML debriefing, a DCS debrief.log or a table; "
    "a table needs columns such as Side, Type and Lost"
)
STATUSES = {
    **dict.fromkeys(("destroyed", "dead", "killed", "lost", "kia", "zerstört", "knockedout"), YES),
    **dict.fromkeys(("alive", "ok", "operational", "survived", "active", "intact", ""), NO),
}
MARKS = {"yes": 1, "true": 1, "x": 1, "no": 0, "false": 0}
"""What a column of losses may hold in place of a number, where each row is one vehicle."""
NOT_UNITS = frozenset({"missile", "missiles", "parachutist", "parachutists"})


def read_tables(sheets: list[Sheet], inquiry: Inquiry, names: SideNames) -> Debriefing:
    """A cell that is no count is a fault, once no question about the columns is open."""
    tables = [table for sheet in sheets for table in tables_in(sheet, names)]
    if not tables:
        raise BadFile(Fault("", NO_TABLE))
    within(len(tables), MOST_NAMES, "tables")
    roles = roles_in(tables, inquiry, names)
    found = Debriefing("table")
    if inquiry.open:
        return found
    # Tables with the same header are parts of one. Others may tell of the same losses again.
    parts: dict[str, Debriefing] = defaultdict(lambda: Debriefing("table"))
    for table, its_roles in zip(tables, roles, strict=True):
        header = clean_name(", ".join(table.header.values())) or "no header"
        if gives_losses(its_roles.values()) or Role.PLAYER in its_roles.values():
            _Rows(table, its_roles, inquiry, names, parts[header]).count()
        else:
            found.notes.append(f"The table of “{header}” was not read: no column gives losses.")
    for part in _chosen(parts, inquiry):
        found.destroyed += part.destroyed
        found.crashed += part.crashed
        found.left_out += part.left_out
    for part in parts.values():
        found.present |= part.present
        found.kills |= part.kills
        found.deaths |= part.deaths
    if not inquiry.open and not any(gives_losses(each.values()) for each in roles):
        raise BadFile(Fault("", "has no column of types with a column of losses beside it"))
    found.notes = list(dict.fromkeys(found.notes))[:10]
    return found


def _chosen(parts: dict[str, Debriefing], inquiry: Inquiry) -> list[Debriefing]:
    giving = {header: part for header, part in parts.items() if part.destroyed or part.crashed}
    listed = Counter(each for part in giving.values() for each in part.destroyed)
    if max(listed.values(), default=0) < 2:
        return list(giving.values())
    choices = {YES: "Count it", NO: "Leave it out, since it repeats another"}
    return [
        part
        for header, part in giving.items()
        if inquiry.ask(Topic.TABLE, header, f"The table of {header}", choices) == YES
    ]


@dataclass
class _Rows:
    table: Table
    roles: Roles
    inquiry: Inquiry
    names: SideNames
    found: Debriefing
    gone: set[tuple[Named, str]] = field(default_factory=set)

    def count(self) -> None:
        cells = (cell for line in self.table.lines for cell in line.cells.values())
        self.decimal = decimal_mark(cells, self.table.sheet.delimiter)
        self.columns: dict[Role, list[int]] = defaultdict(list)
        for at, role in self.roles.items():
            self.columns[role].append(at)
        self.headings, side, section = self.table.headings, "", None
        for line in self.table.lines:
            if line.section != section:
                section = line.section
                side = section if self._is_side(section) or not self.columns[Role.SIDE] else ""
            labels = (Role.SIDE, Role.TYPE, Role.VICTIM, Role.PLAYER)
            summed = any(folded(cell.text) in TOTALS for cell in line.cells.values())
            if not (summed or any(is_total(self._text(line, role)) for role in labels)):
                # A side is often written only on its first row.
                side = self._text(line, Role.SIDE) or side
                self._line(line, side_named(side, self.names) or side)

    def _is_side(self, text: str) -> bool:
        return side_named(text, self.names) is not None

    def _line(self, line: NumberedRow, side: str) -> None:
        player = Named(side, self._text(line, Role.PLAYER))
        lost = 0
        if gives_losses(self.roles.values()):
            for named, count, at in self._losses(line, side):
                lost += self._add(line, named, count, at)
            crashed = Named(side, self._text(line, Role.TYPE))
            if crashed.name and (count := self._sum(line, Role.CRASHED)):
                self.found.crashed[crashed] += count
        else:
            lost = self._sum(line, Role.LOST)
        if player.name and not self.columns[Role.VICTIM]:
            self.found.deaths[player] += lost
            self.found.kills[player] += self._sum(line, Role.KILLS)

    def _losses(self, line: NumberedRow, side: str) -> Iterator[tuple[Named, int, int]]:
        """Each with the column that it came from."""
        columns = self.columns
        for at in columns[Role.ONE_TYPE]:
            yield Named(side, self.headings[at]), self._number(line, at), at
        counted = [at for role in (Role.LOST, Role.RED, Role.BLUE) for at in columns[role]]
        types = columns[Role.VICTIM] or columns[Role.TYPE]
        for at in counted if types else ():
            beside = max((each for each in types if each < at), default=types[0])
            whose = side if self.roles[at] is Role.LOST else self.roles[at].value
            yield Named(whose, self._cell(line, beside)), self._number(line, at), at
        if types and not counted:
            at = types[0]
            if columns[Role.START] and columns[Role.LEFT]:
                yield Named(side, self._cell(line, at)), self._difference(line), at
            elif (columns[Role.STATUS] or columns[Role.VICTIM]) and at in line.cells:
                yield Named(side, self._cell(line, at)), 1, at

    def _add(self, line: NumberedRow, named: Named, count: int, at: int) -> int:
        """Returns how many of them count."""
        if not named.name:
            if count and any(not NUMBER.fullmatch(c.text) for c in line.cells.values()):
                raise self._fault(line, at, "this loss has no type beside it")
            return 0
        self.found.present.add(named)
        status, id = self._text(line, Role.STATUS), self._text(line, Role.ID)
        crashed = folded(status) in ("crash", "crashed")
        if not count or not (crashed or self._is_lost(status)) or (named, id) in self.gone:
            return 0
        if id:
            self.gone.add((named, id))
        if folded(named.name) in NOT_UNITS:
            self.found.left_out[named.name] += count
            return 0
        (self.found.crashed if crashed else self.found.destroyed)[named] += count
        return count

    def _is_lost(self, status: str) -> bool:
        if not self.columns[Role.STATUS] or self._has_own_column_of_losses():
            return True
        choices, default = {YES: "Lost", NO: "Not lost"}, STATUSES.get(folded(status))
        answer = self.inquiry.ask(
            Topic.STATUS, status, status or "(blank)", choices, default=default
        )
        within(len(self.inquiry.questions), MOST_NAMES, "headings and kinds of status")
        return answer == YES

    def _has_own_column_of_losses(self) -> bool:
        """A plain count, on the other hand, is of the vehicles that have the row's status."""
        plain = [at for at in self.columns[Role.LOST] if folded(self.headings[at]) in COUNTS]
        counted = (Role.LOST, Role.RED, Role.BLUE, Role.LEFT)
        return not plain and any(self.columns[role] for role in counted)

    def _difference(self, line: NumberedRow) -> int:
        start, left = self._sum(line, Role.START), self._sum(line, Role.LEFT)
        at = self.columns[Role.LEFT][0]
        if start and at not in line.cells:
            raise self._fault(line, at, "this is empty; write how many were left")
        if left > start:
            raise self._fault(line, at, f"{left} are left of the {start} that started")
        return start - left

    def _cell(self, line: NumberedRow, at: int) -> str:
        cell = line.cells.get(at, EMPTY)
        if cell.trouble:
            raise self._fault(line, at, cell.trouble)
        return clean_name(cell.text)

    def _text(self, line: NumberedRow, role: Role) -> str:
        return next((self._cell(line, at) for at in self.columns[role]), "")

    def _sum(self, line: NumberedRow, role: Role) -> int:
        return sum(self._number(line, at) for at in self.columns[role])

    def _number(self, line: NumberedRow, at: int) -> int:
        cell = line.cells.get(at, EMPTY)
        if (mark := MARKS.get(cell.text.casefold())) is not None:
            return mark
        try:
            return read_count(cell, self.decimal, MOST_LOST)
        except ValueError as error:
            raise self._fault(line, at, str(error)) from error

    def _fault(self, line: NumberedRow, at: int, cause: str) -> BadFile:
        return BadFile(Fault(str(CellName(self.table.sheet.name, line.number, at)), cause))
