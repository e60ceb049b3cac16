"""Putting an imported order of battle into a scenario that may have forces already."""

from collections import Counter
from copy import deepcopy
from functools import partial

from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.headings import Column
from wargame.formats.spreadsheets.known import entries, part
from wargame.formats.spreadsheets.meanings.units import UnitRow
from wargame.formats.spreadsheets.naming import hashed
from wargame.formats.spreadsheets.order_of_battle import OrderOfBattle
from wargame.rulebook.forces.units import HQ


def with_forces(document: Json, order: OrderOfBattle, adding: bool = False) -> Json:
    """A copy in which each side that the sheet has is replaced, and any other left alone.

    A formation or unit that keeps its name keeps its id, and whatever the sheet does not give.
    When `adding`, only the formations that the sheet has are replaced.
    """
    merged = deepcopy(document)
    formations, units = order.forces()
    sides = {formation["side"] for formation in formations}
    old = {each["id"]: each for each in merged["formations"] if each["side"] in sides}
    named = {(each["side"], each["name"].casefold()) for each in formations}
    spared = set(old) if adding else _without_rows(merged)
    old = {
        id: each
        for id, each in old.items()
        if id not in spared or (each["side"], each["name"].casefold()) in named
    }
    staying = [each for each in merged["formations"] if each["id"] not in old]
    by_name = {(each["side"], each["name"].casefold()): each for each in old.values()}
    namesakes = [by_name.get((each["side"], each["name"].casefold()), {}) for each in formations]
    read_as = [each["id"] for each in formations]
    _settle_ids(formations, namesakes, staying)
    ids = {id: each["id"] for id, each in zip(read_as, formations, strict=True)}
    merged["formations"] = staying + [a | b for a, b in zip(namesakes, formations, strict=True)]

    staying = [each for each in merged["units"] if each["formation"] not in old]
    for unit in units:
        unit["formation"] = ids[unit["formation"]]
    replaced = [each for each in merged["units"] if each["formation"] in old]
    side_of = {each["id"]: each["side"] for each in (*old.values(), *formations)}
    namesakes = _namesakes(units, replaced, side_of)
    read_as = [each["id"] for each in units]
    _settle_ids(units, namesakes, staying)
    ids = {id: each["id"] for id, each in zip(read_as, units, strict=True)}
    for unit in (each for each in units if "aboard" in each):
        unit["aboard"] = ids[unit["aboard"]]
    kept = map(partial(_not_given, order), namesakes, order.rows)
    merged["units"] = staying + [a | b for a, b in zip(units, kept, strict=True)]

    for key, added in order.rules().items():
        merged.setdefault("rules", {}).setdefault(key, {}).update(deepcopy(added))
    for side, name in order.side_names.items():
        called = merged.setdefault("sides", {}).setdefault(side.value, {})
        if called.get("name", side).casefold() == side:
            called["name"] = name
    return merged


def _without_rows(document: Json) -> set[str]:
    """The formations that nations need and that have no units, so that no sheet can list them."""
    nations = entries(part(part(part(document, "rules"), "options"), "nations"), "nations")
    keys = "government", "joins_red", "joins_blue"
    needed = {id for each in nations for id in map(each.get, keys) if isinstance(id, str)}
    return needed - {unit["formation"] for unit in document["units"]}


def _settle_ids(arriving: list[Json], namesakes: list[Json], staying: list[Json]) -> None:
    taken = {each["id"] for each in (*staying, *namesakes) if each}
    for new, old in zip(arriving, namesakes, strict=True):
        while not old and new["id"] in taken:
            new["id"] = hashed(new["id"], new["id"], new["name"])
        new["id"] = old.get("id", new["id"])
        taken.add(new["id"])


def _namesakes(arriving: list[Json], replaced: list[Json], side_of: dict[str, str]) -> list[Json]:
    """For each, the unit of its name in its formation, or else the only one left on its side."""

    def in_formation(unit: Json) -> tuple[str, str]:
        return unit["formation"], unit["name"].casefold()

    def on_side(unit: Json) -> tuple[str, str]:
        return side_of[unit["formation"]], unit["name"].casefold()

    left = {in_formation(unit): unit for unit in replaced}
    found = [left.pop(in_formation(unit), {}) for unit in arriving]
    had = Counter(map(on_side, left.values()))
    has = Counter(on_side(new) for new, old in zip(arriving, found, strict=True) if not old)
    moved = {key: unit for unit in left.values() if had[key := on_side(unit)] == has[key] == 1}
    return [old or moved.get(on_side(new), {}) for new, old in zip(arriving, found, strict=True)]


def _not_given(order: OrderOfBattle, old: Json, row: UnitRow) -> Json:
    """What the editor has of a unit, and the sheet does not say."""
    unplaced = not (row.hex or row.carrier) or row.hex in order.unusable_hexes
    given = {
        "label": row.label,
        "arm": row.arm or old.get("kind") != row.kind,
        "size": row.size or old.get("kind") != row.kind,
        "hex": not (unplaced and old.get("hex")),
        "aboard": not unplaced,
        "arrives": Column.ARRIVES in row.table.columns,
        "repulsed": False,
        "returns": False,
    }
    kept = {key: old[key] for key, is_given in given.items() if key in old and not is_given}
    if old.get("authorized") is not None and row.kind != HQ:
        kept["authorized"] = _authorized(old, row)
    return kept


def _authorized(old: Json, row: UnitRow) -> dict[str, int]:
    """A type that was at full strength goes if the sheet drops it. None is left over strength."""
    held = old.get("equipment", {})
    kept = {
        item: count
        for item, count in old["authorized"].items()
        if item in row.equipment or count > held.get(item, 0)
    }
    changed = (item for item, count in row.equipment.items() if count != held.get(item))
    return kept | {item: max(kept.get(item, 0), row.equipment[item]) for item in changed}
