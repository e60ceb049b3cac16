"""What one record becomes: a kind, a counter and equipment that is worth its strength."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from wargame.formats.imports.clash_of_steel.records import ON_MAP, SHIPS, Service, UnitRecord
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import label_for
from wargame.rulebook.options.theater.sea.ships import STANDARD_SHIPS

STRENGTH_POINT = 100
"""At list price."""
LEAST_ARMORED_POINTS = 6
MOST_DICE = 20
INFANTRY, ARMOR, AIR, FLEET = "infantry", "armor", "air_fleet", "fleet"
EQUIPMENT = {
    INFANTRY: ("Rifle battalion", 10),
    ARMOR: ("Tank battalion", 25),
    AIR: ("Aircraft", 10),
}
KINDS: Json = {
    INFANTRY: {"stacking": 1, "pays_to_attack": False},
    ARMOR: {"stacking": 1, "pays_to_attack": False},
    AIR: {"domain": "air"},
    FLEET: {"domain": "sea"},
}
SHIP_ARMS = {"Battleship": "warship"} | {name: name.lower() for name in list(SHIPS.values())[1:]}


def strength_of(unit: UnitRecord) -> int:
    """One that is not built yet may have only its full strength. A ship may well be unarmed."""
    full = unit.most_strength if unit.status != ON_MAP else 0
    return unit.strength or full or int(unit.service == Service.SEA)


def counter_of(unit: UnitRecord) -> Json:
    kind = _kind(unit)
    arm = SHIP_ARMS[SHIPS[unit.ship]] if kind == FLEET else "aircraft" if kind == AIR else kind
    named = {"name": unit.name, "label": label_for(unit.name), "kind": kind, "arm": arm}
    return named | {"size": "corps", "equipment": _holdings(unit, strength_of(unit))}


def full_strength_of(unit: UnitRecord) -> dict[str, int]:
    return _holdings(unit, max(unit.most_strength, strength_of(unit)))


def price_list(ships: Iterable[UnitRecord]) -> Json:
    prices = dict(EQUIPMENT.values())
    prices |= {_ship_class(ship): strength_of(ship) * STRENGTH_POINT for ship in ships}
    return {item: {"price": price} for item, price in prices.items()}


def ship_classes(ships: Iterable[UnitRecord]) -> Json:
    """Each is the standard ship of its type, with its own guns and raid value."""
    classes = {}
    for unit in ships:
        usual = STANDARD_SHIPS[SHIPS[unit.ship]]
        guns = min(strength_of(unit), MOST_DICE) if usual.guns else 0
        ship = replace(usual, guns=guns, raid=min(unit.raid, MOST_DICE))
        classes[_ship_class(unit)] = asdict(ship)
    return classes


def _ship_class(ship: UnitRecord) -> str:
    return f"{SHIPS[ship.ship]} {strength_of(ship)}-{ship.raid}"


def _kind(unit: UnitRecord) -> str:
    """The files tell armor only by its picture, whose codes are not known, and by its speed."""
    if unit.service != Service.LAND:
        return AIR if unit.service == Service.AIR else FLEET
    return ARMOR if unit.most_points >= LEAST_ARMORED_POINTS else INFANTRY


def _holdings(unit: UnitRecord, strength: int) -> dict[str, int]:
    if unit.service == Service.SEA:
        return {_ship_class(unit): 1}
    item, price = EQUIPMENT[_kind(unit)]
    return {item: strength * STRENGTH_POINT // price}
