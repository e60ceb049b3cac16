"""Settling what each column of a table holds."""

from collections import Counter
from collections.abc import Collection
from itertools import islice

from wargame.formats.imports.bounds import within
from wargame.formats.spreadsheets.sheets import folded
from wargame.rulebook.sides import Side
from wargame.tactical.losses.limits import MOST_HEADINGS
from wargame.tactical.losses.questions import Inquiry, Topic
from wargame.tactical.losses.sides import SideNames, side_named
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
            cells = (text[:30] for text in islice(table.texts(at), 20))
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
    roles = {at: role_of(table.header.get(at, ""), names) for at in table.headings}
    times = Counter(role for role in roles.values() if role not in (None, Role.TYPE))
    if twice := {role for role in times if times[role] > 1}:
        # Nothing is read until someone says which of them counts.
        doubtful = {*twice, *COUNTING, Role.START, Role.VICTIM}
        return {at: None if role in doubtful else role for at, role in roles.items()}
    for by_context in (_sides, _names, _types_in_headings, _plain_count):
        unknown = {at: folded(table.header.get(at, "")) for at in roles if not roles[at]}
        roles |= by_context(table, unknown, set(filter(None, roles.values())), names)
    return roles


def _sides(table: Table, unknown: dict[int, str], known: set[Role], names: SideNames) -> Roles:
    """A column with no heading, in which every cell is a side."""
    columns = [
        at
        for at, heading in unknown.items()
        if not heading and all(side_named(text, names) for text in set(table.texts(at)))
    ]
    return {columns[0]: Role.SIDE} if len(columns) == 1 and Role.SIDE not in known else {}


def _names(table: Table, unknown: dict[int, str], known: set[Role], names: SideNames) -> Roles:
    columns = [at for at, heading in unknown.items() if not heading or heading in NAMES]
    if len(columns) != 1 or not table.recognized or Role.PLAYER in known:
        return {}
    if unknown[columns[0]] == "name" and Role.KILLS in known:
        return {columns[0]: Role.PLAYER}
    return {columns[0]: Role.TYPE} if known.isdisjoint({Role.TYPE, Role.VICTIM}) else {}


def _types_in_headings(
    table: Table, unknown: dict[int, str], known: set[Role], names: SideNames
) -> Roles:
    """Some heading must have a digit, as `T-72` has and `Shots` has not."""
    counts = all(heading and table.has_numbers(at) for at, heading in unknown.items())
    if known != {Role.SIDE} or not counts or not any(map(str.isdigit, "".join(unknown.values()))):
        return {}
    return {at: Role.IGNORE if is_total(table.header[at]) else Role.ONE_TYPE for at in unknown}


def _plain_count(
    table: Table, unknown: dict[int, str], known: set[Role], names: SideNames
) -> Roles:
    columns = [at for at, heading in unknown.items() if heading in COUNTS]
    better = known & {Role.LOST, Role.RED, Role.BLUE, Role.LEFT}
    return {columns[0]: Role.LOST} if len(columns) == 1 and not better else {}
