"""Settling what each column of a table holds."""

from collections import Counter
from collections.abc import Collection

from wargame.formats.imports.bounds import within
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.sides import Side
from wargame.tactical.losses.limits import MOST_HEADINGS
from wargame.tactical.losses.questions import Inquiry, Topic
from wargame.tactical.losses.sides import SideNames
from wargame.tactical.losses.tables.headings import (
    COUNTS,
    MEANINGS,
    NAMES,
    Role,
    is_total,
    role_of,
)
from wargame.tactical.losses.tables.layout import Table

Roles = dict[int, Role]
COUNTING = frozenset({Role.LOST, Role.RED, Role.BLUE, Role.STATUS})


def gives_losses(roles: Collection[Role | None]) -> bool:
    counted = not COUNTING.isdisjoint(roles) or {Role.START, Role.LEFT} <= {*roles}
    return (Role.TYPE in roles and counted) or Role.VICTIM in roles or Role.ONE_TYPE in roles


def roles_in(tables: list[Table], inquiry: Inquiry, names: SideNames) -> list[Roles]:
    """Where no table gives losses, the largest one's unknown columns are left open."""
    within(len({folded(h) for t in tables for h in t.headings.values()}), MOST_HEADINGS, "headings")
    words = {side.value: names.get(side, side.title()) for side in Side}
    choices = {role.value: text.format_map(words) for role, text in MEANINGS.items()}

    def ask(table: Table, inquiry: Inquiry, unknown: Role | None) -> Roles:
        usual, roles = _usual_roles(table, names), {}
        for at, heading in table.headings.items():
            cells = (line.cells[at].text[:30] for line in table.lines[:20] if at in line.cells)
            hint = ", ".join(list(dict.fromkeys(cells))[:3])
            default = usual[at] or unknown
            role = inquiry.ask(Topic.COLUMN, heading, heading, choices, default=default, hint=hint)
            roles[at] = Role(role or Role.IGNORE)
        return roles

    trial = Inquiry(inquiry.given, inquiry.remembered)
    understood = any(gives_losses(ask(table, trial, Role.IGNORE).values()) for table in tables)
    largest = None if understood else max(tables, key=lambda table: len(table.lines))
    return [ask(table, inquiry, None if table is largest else Role.IGNORE) for table in tables]


def _usual_roles(table: Table, names: SideNames) -> dict[int, Role | None]:
    """None where the heading is unknown, or could be meant in two ways."""
    headings = table.headings
    roles = {at: role_of(table.header.get(at, ""), names) for at in headings}
    for role, times in Counter(roles.values()).items():
        if times > 1 and role is not Role.TYPE:
            roles |= {at: None for at in roles if roles[at] is role}
    twice = {at for at in roles if not roles[at] and role_of(table.header.get(at, ""), names)}
    unknown = [at for at in roles if not roles[at] and at not in twice]
    known = set(roles.values())

    if known.isdisjoint({Role.TYPE, Role.VICTIM, Role.PLAYER}):
        named = [at for at in unknown if folded(headings[at]) in NAMES or at not in table.header]
        if len(named) == 1 and table.recognized:
            is_player = Role.KILLS in known and folded(headings[named[0]]) == "name"
            roles[named[0]] = Role.PLAYER if is_player else Role.TYPE
        elif known <= {Role.SIDE, None} and Role.SIDE in known and not twice:
            counts = [at for at in unknown if table.has_numbers(at)]
            if len(counts) == len(unknown) > 1:
                return roles | {
                    at: Role.IGNORE if is_total(headings[at]) else Role.ONE_TYPE for at in counts
                }
    counts = [at for at in unknown if folded(headings[at]) in COUNTS]
    if len(counts) == 1 and not twice and known.isdisjoint(COUNTING - {Role.STATUS} | {Role.LEFT}):
        roles[counts[0]] = Role.LOST
    if twice:
        # Nothing is read until someone says which of them counts.
        roles |= {at: None for at in roles if roles[at] in {*COUNTING, Role.START, Role.VICTIM}}
    return roles
