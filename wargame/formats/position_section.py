"""The keys that give a position: `control`, `works`, `formations` and `units`."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import StrictBool

from wargame.formats.faults import Fault, reject, unknown
from wargame.formats.fields import (
    AreaName,
    Count,
    HexName,
    Name,
    Positive,
    Section,
    Stock,
    areas_of,
)
from wargame.formats.json_text import Json
from wargame.formats.map_section import areas_off_the_map, off_the_map
from wargame.rulebook.board import Board
from wargame.rulebook.forces import Formation, Holdings, Kind, Side, Unit
from wargame.rulebook.hexes import Hex
from wargame.rulebook.position import Position, breaches
from wargame.rulebook.rules import Rules


class FormationSection(Section):
    id: Name
    name: Name | None = None
    side: Side
    assets: Count = 0
    logistics: Count = 0
    income: Count = 0


class UnitSection(Section):
    id: Name
    name: Name | None = None
    formation: Name
    kind: Kind
    hex: HexName | None
    equipment: dict[Name, Stock] = {}
    authorized: dict[Name, Stock] | None = None
    repulsed: StrictBool = False
    returns: Count | None = None

    def unit(self, side: Side) -> Unit:
        equipment = _without_zeros(self.equipment)
        authorized = equipment if self.authorized is None else _without_zeros(self.authorized)
        returns = self.returns if self.kind is Kind.HQ and self.hex is None else None
        return Unit(
            id=self.id,
            formation=self.formation,
            side=side,
            kind=self.kind,
            hex=self.hex,
            equipment=equipment,
            authorized=authorized,
            repulsed=self.repulsed,
            returns=returns,
        )


class PositionSection(Section):
    turn: Positive
    surprised: Side | None = None
    control: dict[Side, list[AreaName]] = {}
    works: dict[HexName, Count] = {}
    formations: Sequence[FormationSection]
    units: Sequence[UnitSection]

    def checked_position(self, rules: Rules, board: Board) -> Position:
        reject([*self._ground_faults(rules, board), *self._force_faults(rules, board)])
        position = self.position(board)
        places = {id: place for place, id in enumerate(position.units)}
        reject(
            Fault(f"units[{places[unit.id]}].hex", cause)
            for unit, cause in breaches(rules, position)
        )
        return position

    def position(self, board: Board) -> Position:
        formations = {
            each.id: Formation(each.id, each.side, each.assets, each.logistics, each.income)
            for each in self.formations
        }
        units = {each.id: each.unit(formations[each.formation].side) for each in self.units}
        control = {hex: side for side in Side for hex in self._claims(side) - board.water}
        control.update({unit.hex: unit.side for unit in units.values() if unit.hex})
        works = {hex: level for hex, level in self.works.items() if level}
        return Position(self.turn, board, control, works, formations, units, self.surprised)

    def _claims(self, side: Side) -> set[Hex]:
        return {hex for area in set(self.control.get(side, ())) for hex in area.hexes()}

    def _ground_faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        outside = [
            fault
            for side, areas in self.control.items()
            for fault in areas_off_the_map(board, f"control.{side}", areas)
        ]
        yield from outside
        if not outside and (shared := self._claims(Side.RED) & self._claims(Side.BLUE)):
            yield Fault("control", f"given to both sides: {', '.join(areas_of(shared)[:8])}")
        yield from off_the_map(board, "works", self.works)
        for hex, level in self.works.items():
            if level > rules.most_works:
                yield Fault(f"works.{hex}", f"the highest level is {rules.most_works}, not {level}")

    def _force_faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        yield from _repeated_ids("formations", (each.id for each in self.formations))
        yield from _repeated_ids("units", (each.id for each in self.units))
        formations = {each.id for each in self.formations}
        with_hq: set[str] = set()
        for place, unit in enumerate(self.units):
            field = f"units[{place}]"
            if unit.formation not in formations:
                yield Fault(f"{field}.formation", unknown("formation", unit.formation, formations))
            if unit.kind is Kind.HQ:
                if unit.formation in with_hq:
                    yield Fault(f"{field}.kind", f"{unit.formation} already has an HQ (G2)")
                with_hq.add(unit.formation)
            yield from off_the_map(board, f"{field}.hex", [unit.hex] if unit.hex else [])
            yield from _equipment_faults(rules, field, unit)


def unknown_equipment(rules: Rules, field: str, items: Iterable[str]) -> Iterator[Fault]:
    for item in items:
        if item not in rules.equipment:
            yield Fault(field, unknown("equipment", item, rules.equipment))


def write_position(position: Position) -> Json:
    held = {side: [hex for hex, by in position.control.items() if by is side] for side in Side}
    return {
        "turn": position.turn,
        **({"surprised": position.surprised} if position.surprised else {}),
        "control": {side: areas_of(hexes) for side, hexes in held.items()},
        "works": {str(hex): level for hex, level in sorted(position.works.items())},
        "formations": [
            {"id": f.id, "side": f.side, "assets": f.assets}
            | {"logistics": f.logistics, "income": f.income}
            for f in position.formations.values()
        ],
        "units": [_write_unit(unit) for unit in position.units.values()],
    }


def _write_unit(unit: Unit) -> Json:
    written: Json = {"id": unit.id, "formation": unit.formation, "kind": unit.kind}
    written["hex"] = str(unit.hex) if unit.hex else None
    if unit.fights:
        written |= {"equipment": dict(unit.equipment), "authorized": dict(unit.authorized)}
    if unit.repulsed:
        written["repulsed"] = True
    if unit.returns is not None:
        written["returns"] = unit.returns
    return written


def _equipment_faults(rules: Rules, field: str, unit: UnitSection) -> Iterator[Fault]:
    for key, holdings in (("equipment", unit.equipment), ("authorized", unit.authorized or {})):
        yield from unknown_equipment(rules, f"{field}.{key}", holdings)
        if unit.kind is Kind.HQ and any(holdings.values()):
            yield Fault(f"{field}.{key}", f"{unit.id} is an HQ, which has no equipment")
    if unit.kind is not Kind.HQ and unit.hex and not any(unit.equipment.values()):
        yield Fault(f"{field}.equipment", f"{unit.id} is on the map, so it needs some equipment")


def _repeated_ids(field: str, ids: Iterable[str]) -> Iterator[Fault]:
    seen: set[str] = set()
    for place, id in enumerate(ids):
        if id in seen:
            yield Fault(f"{field}[{place}].id", f"{id!r} is used twice")
        seen.add(id)


def _without_zeros(holdings: Holdings) -> Holdings:
    return {item: count for item, count in holdings.items() if count}
