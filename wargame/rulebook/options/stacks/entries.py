"""What other options keep about each unit, as stacks split, merge and leave the roster (SK3)."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import Field, fields, is_dataclass, replace
from functools import cache
from typing import Any

from wargame.rulebook.forces.units import Unit, pooled
from wargame.rulebook.rules.rule_option import Visible
from wargame.rulebook.state.table import Table


def condition_of(table: Table, id: str) -> list[object]:
    """All that must be the same in two stacks that merge: nation, dispositions, morale."""
    return [
        entries.get(id) if isinstance(entries, Mapping) else id in entries
        for _, field, entries in _by_unit(table)
        if not field.metadata["adds_up"]
    ]


def hand_down(table: Table, rest: Unit, part: Unit) -> None:
    for kind, field, entries in _by_unit(table):
        if rest.id not in entries:
            continue
        if not isinstance(entries, Mapping):
            _keep(table, kind, field, (*entries, part.id))
        elif not field.metadata["adds_up"]:
            _keep(table, kind, field, {**entries, part.id: entries[rest.id]})
        elif isinstance(counts := entries[rest.id], Mapping):
            # Of a count by type of piece, the part takes what the rest has too few pieces for.
            stay = {item: min(n, rest.equipment.get(item, 0)) for item, n in counts.items()}
            go = {item: n - stay[item] for item, n in counts.items()}
            shares = {rest.id: stay, part.id: go}
            every = {**entries, **{id: _without_zeros(each) for id, each in shares.items()}}
            _keep(table, kind, field, _without_zeros(every))


def add_up(table: Table, gone: str, kept: str) -> None:
    for kind, field, entries in _by_unit(table):
        if field.metadata["adds_up"] and gone in entries:
            both = [entries[id] for id in (kept, gone) if id in entries]
            by_type = isinstance(both[0], Mapping)
            total = pooled(both) if by_type else min(sum(both), field.metadata["most"])
            _keep(table, kind, field, {**entries, kept: total})
    forget(table, {gone})


def forget(table: Table, ids: Collection[str]) -> None:
    for kind, field, entries in _by_unit(table):
        if any(id in entries for id in ids):
            left = [id for id in entries if id not in ids]
            is_table = isinstance(entries, Mapping)
            _keep(table, kind, field, {id: entries[id] for id in left} if is_table else tuple(left))


def units_named_in(value: Any, *, of_units: bool = False) -> Iterator[str]:
    """The ids in the fields that are `of_units`, at any depth."""
    if isinstance(value, str):
        yield from [value] * of_units
    elif isinstance(value, Mapping):
        yield from value if of_units else units_named_in(tuple(value.values()))
    elif type(value) is tuple:
        for each in value:
            yield from units_named_in(each, of_units=of_units)
    elif is_dataclass(value):
        for field in fields(value):
            named = field.metadata.get("of_units", False)
            yield from units_named_in(getattr(value, field.name), of_units=named)


def _by_unit(table: Table) -> list[tuple[type, Field[Any], Any]]:
    return [
        (kind, field, entries)
        for kind, state in table.states.items()
        for field in _fields_by_unit(kind)
        if (entries := getattr(state, field.name))
    ]


@cache
def _fields_by_unit(kind: type) -> list[Field[Any]]:
    return [f for f in fields(kind) if f.metadata.get("visible", ())[:1] == (Visible.BY_UNIT,)]


def _keep(table: Table, kind: type, field: Field[Any], entries: object) -> None:
    table.keep(replace(table.states[kind], **{field.name: entries}))


def _without_zeros(counts: Mapping[str, Any]) -> dict[str, Any]:
    return {key: count for key, count in counts.items() if count}
