"""Putting an imported order of battle into a scenario that may have forces already."""

from copy import deepcopy

from wargame.formats.imports.headings import Column
from wargame.formats.imports.naming import hashed
from wargame.formats.imports.order_of_battle import OrderOfBattle
from wargame.formats.imports.unit_rows import UnitRow
from wargame.formats.json_text import Json


def with_forces(document: Json, order: OrderOfBattle) -> Json:
    """A copy in which each side that the sheet has is replaced, and any other left alone.

    A formation or unit that keeps its name keeps its id, and whatever the sheet does not give.
    """
    merged = deepcopy(document)
    formations, units = order.forces()
    sides = {formation["side"] for formation in formations}
    old = {each["id"]: each for each in merged["formations"] if each["side"] in sides}
    staying = [each for each in merged["formations"] if each["id"] not in old]
    by_name = {(each["side"], each["name"].casefold()): each for each in old.values()}
    namesakes = [by_name.get((each["side"], each["name"].casefold()), {}) for each in formations]
    read_as = [each["id"] for each in formations]
    _settle_ids(formations, namesakes, staying)
    ids = {id: each["id"] for id, each in zip(read_as, formations, strict=True)}
    merged["formations"] = staying + [a | b for a, b in zip(namesakes, formations, strict=True)]

    staying = [each for each in merged["units"] if each["formation"] not in old]
    by_name = {
        (each["formation"], each["name"].casefold()): each
        for each in merged["units"]
        if each["formation"] in old
    }
    for unit in units:
        unit["formation"] = ids[unit["formation"]]
    namesakes = [by_name.get((each["formation"], each["name"].casefold()), {}) for each in units]
    _settle_ids(units, namesakes, staying)
    kept = map(_not_given, namesakes, order.rows)
    merged["units"] = staying + [a | b for a, b in zip(units, kept, strict=True)]

    for item, price in order.new_equipment.items():
        merged.setdefault("rules", {}).setdefault("equipment", {})[item] = {"price": price}
    for side, name in order.side_names.items():
        named = merged.setdefault("sides", {}).setdefault(side.value, {})
        if named.get("name", side).casefold() == side:
            named["name"] = name
    return merged


def _settle_ids(arriving: list[Json], namesakes: list[Json], staying: list[Json]) -> None:
    taken = {each["id"] for each in (*staying, *namesakes) if each}
    for new, old in zip(arriving, namesakes, strict=True):
        while not old and new["id"] in taken:
            new["id"] = hashed(new["id"], new["id"], new["name"])
        new["id"] = old.get("id", new["id"])
        taken.add(new["id"])


def _not_given(old: Json, row: UnitRow) -> Json:
    given = {
        "label": row.label,
        "arm": row.arm or old.get("kind") != row.kind,
        "size": row.size or old.get("kind") != row.kind,
        "arrives": Column.ARRIVES in row.table.columns or not row.hex,
    }
    return {key: old[key] for key, is_given in given.items() if key in old and not is_given}
