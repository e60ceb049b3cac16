"""The keys that give a position: `control`, `works`, `formations` and `units`."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import asdict

from pydantic import Field, StrictBool

from wargame.formats.faults import Fault, reject, unknown
from wargame.formats.fields import (
    Count,
    KindName,
    Name,
    NewWord,
    PlaceName,
    Positive,
    RangeName,
    Section,
    Stock,
    ranges_of,
)
from wargame.formats.json_text import Json
from wargame.formats.place_ranges import as_ranges, places_covered
from wargame.formats.sections.board import off_the_map, places_on, ranges_off_the_map
from wargame.formats.sections.options import (
    STATES,
    StatesSection,
    by_option,
    given_in,
    option_faults,
)
from wargame.formats.sections.symbols import Label
from wargame.rulebook.forces.units import HQ, Arrival, Domain, Formation, Holdings, Insignia, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.position import Position, breaches, misplaced

UNKNOWN_TYPE = Phrase(
    "Use a type from the price list, or add this one to rules.equipment.", "use_listed_type"
)
RAISE_MOST_WORKS = Phrase("Lower it, or raise rules.most_works.", "raise_most_works")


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
    kind: KindName
    hex: PlaceName | None
    equipment: dict[Name, Stock] = {}
    authorized: dict[Name, Stock] | None = None
    repulsed: StrictBool = False
    returns: Count | None = None
    arrives: Positive | None = None
    aboard: Name | None = None
    merged: StrictBool = False
    label: Label | None = None
    arm: NewWord | None = None
    size: NewWord | None = None

    def insignia(self) -> Insignia | None:
        if self.name and self.label and self.arm and self.size:
            return Insignia(self.name, self.label, self.arm, self.size)
        return None

    def arrival(self, turn: int) -> Arrival | None:
        """A unit whose turn has come is in its hex already."""
        if self.hex and self.arrives and self.arrives > turn:
            return Arrival(self.arrives, self.hex)
        return None

    def unit(self, rules: Rules, side: Side, turn: int) -> Unit:
        arrival = self.arrival(turn)
        equipment = _without_zeros(self.equipment)
        authorized = equipment if self.authorized is None else _without_zeros(self.authorized)
        returns = self.returns if self.kind == HQ and self.hex is None else None
        return Unit(
            id=self.id,
            formation=self.formation,
            side=side,
            kind=self.kind,
            hex=None if arrival else self.hex,
            equipment=equipment,
            authorized=authorized,
            repulsed=self.repulsed,
            returns=returns,
            arrival=arrival,
            insignia=self.insignia(),
            domain=rules.kinds[self.kind].domain if self.kind in rules.kinds else Domain.LAND,
            aboard=self.aboard,
            merged=self.merged,
        )


class PositionSection(Section):
    turn: Positive
    surprised: Side | None = None
    control: dict[Side, list[RangeName]] = {}
    works: dict[PlaceName, Count] = {}
    formations: Sequence[FormationSection]
    units: Sequence[UnitSection]
    states: StatesSection = Field(default_factory=StatesSection)

    def checked_position(
        self, rules: Rules, board: Board, landing: Container[str] = ()
    ) -> Position:
        """Between a turn's deadlines, the cargo that is `landing` stands in the water."""
        reject(self.position_faults(rules, board, landing))
        return self.position(rules.bordered(board), rules)

    def position_faults(
        self, rules: Rules, board: Board, landing: Container[str] = ()
    ) -> Iterator[Fault]:
        yield from self._ground_faults(rules, board)
        yield from self._force_faults(rules, board)
        yield from self._whereabouts_faults(rules, board, landing)
        yield from self._stacking_faults(rules, board)
        if rules.options or given_in(self.states):
            yield from option_faults(rules, self.position(board, rules))

    def position(self, board: Board, rules: Rules = STANDARD) -> Position:
        """The `rules` give each unit its domain."""
        formations = {
            each.id: Formation(each.id, each.side, each.assets, each.logistics, each.income)
            for each in self.formations
        }
        units = {unit.id: unit for _, unit in self._units(rules)}
        claims = ((side, places_on(board, self.control.get(side, ()))) for side in Side)
        control = {hex: side for side, hexes in claims for hex in hexes if hex not in board.water}
        ashore = (unit for unit in units.values() if unit.on_land and not unit.aboard)
        control.update({unit.hex: unit.side for unit in ashore if unit.hex})
        works = {hex: level for hex, level in self.works.items() if level}
        states = {type(state): state for state in given_in(self.states)}
        return Position(self.turn, board, control, works, formations, units, self.surprised, states)

    def claims(self, side: Side, board: Board) -> PlaceSet:
        return places_covered(board.graph, self.control.get(side, ()))

    def _units(self, rules: Rules) -> Iterator[tuple[int, Unit]]:
        """Each with its place in the list. One whose formation is unknown has no side."""
        sides = {each.id: each.side for each in self.formations}
        for place, each in enumerate(self.units):
            if each.formation in sides:
                yield place, each.unit(rules, sides[each.formation], self.turn)

    def _ground_faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        for side, areas in self.control.items():
            yield from ranges_off_the_map(board, f"control.{side}", areas)
        if shared := self.claims(Side.RED, board) & self.claims(Side.BLUE, board):
            cause = f"given to both sides: {', '.join(as_ranges(shared)[:8])}"
            yield Fault("control", cause, "Give each hex to one side, or to neither.", min(shared))
        yield from off_the_map(board, "works", self.works)
        for hex, level in self.works.items():
            if level > rules.most_works:
                cause = f"the highest level is {rules.most_works}, not {level}"
                yield Fault(f"works.{hex}", cause, RAISE_MOST_WORKS, hex)

    def _force_faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        yield from _repeated_ids("formations", (each.id for each in self.formations))
        yield from _repeated_ids("units", (each.id for each in self.units))
        formations = {each.id for each in self.formations}
        with_hq: set[str] = set()
        for place, unit in enumerate(self.units):
            field = f"units[{place}]"
            if unit.formation not in formations:
                cause = unknown("formation", unit.formation, formations)
                suggestion = Phrase("Use the id of one of the formations.", "use_formation_id")
                yield Fault(f"{field}.formation", cause, suggestion)
            if unit.kind == HQ:
                if unit.formation in with_hq:
                    cause = Phrase(
                        "{formation} already has an HQ (G2)", "second_hq", formation=unit.formation
                    )
                    yield Fault(f"{field}.kind", cause, "Give this one a formation of its own.")
                with_hq.add(unit.formation)
            yield from off_the_map(board, f"{field}.hex", [unit.hex] if unit.hex else [])
            if unit.arrives and not unit.hex:
                cause = Phrase(
                    "{unit} arrives on turn {turn}, but has no hex",
                    "no_entry_hex",
                    unit=unit.id,
                    turn=unit.arrives,
                )
                yield Fault(f"{field}.hex", cause, "Give it the hex where it enters the map.")
            yield from _equipment_faults(rules, field, unit)

    def _whereabouts_faults(
        self, rules: Rules, board: Board, landing: Container[str]
    ) -> Iterator[Fault]:
        """Of the units that are yet to arrive, and of cargo."""
        units = dict(self._units(rules))
        carriers = {(unit.id, unit.side) for unit in units.values() if unit.hex}
        for place, unit in units.items():
            entry = unit.arrival.hex if unit.arrival else None
            if entry and board.has(entry) and (cause := misplaced(board, unit, entry)):
                where = "at sea" if unit.domain is Domain.SEA else "on land"
                yield Fault(f"units[{place}].hex", cause, f"Let it enter {where}.", entry)
            in_the_boats = unit.id in landing and unit.hex in board.water
            if unit.aboard and (unit.hex or entry) and not in_the_boats:
                cause = f"{unit.id} is aboard {unit.aboard}, so it has no hex of its own"
                yield Fault(f"units[{place}].hex", cause, "Set it to null, or leave out aboard.")
            elif unit.aboard and (unit.aboard, unit.side) not in carriers:
                cause = f"{unit.aboard!r} is not a unit of its side that is on the map"
                yield Fault(f"units[{place}].aboard", cause, "Use the id of its carrier.")

    def _stacking_faults(self, rules: Rules, board: Board) -> Iterator[Fault]:
        # Keyed by place, since two units may share an id.
        placed = {
            str(n): unit for n, unit in self._units(rules) if unit.hex and board.has(unit.hex)
        }
        places = {id(unit): place for place, unit in placed.items()}
        states = {type(state): state for state in given_in(self.states)}
        position = Position(self.turn, board, {}, {}, {}, placed, states=states)
        estimated = position.state(Intelligence).in_sight is not None
        for unit, cause in breaches(rules, position, estimated=estimated):
            suggestion = Phrase("Move {unit} to another hex.", "move_unit", unit=unit.id)
            yield Fault(f"units[{places[id(unit)]}].hex", cause, suggestion, unit.hex)


def unknown_equipment(rules: Rules, field: str, items: Iterable[str]) -> Iterator[Fault]:
    for item in items:
        if item not in rules.equipment:
            yield Fault(field, unknown("equipment", item, rules.equipment), UNKNOWN_TYPE)


def write_position(position: Position) -> Json:
    held = {side: [hex for hex, by in position.control.items() if by is side] for side in Side}
    return {
        "turn": position.turn,
        **({"surprised": position.surprised} if position.surprised else {}),
        "control": {side: ranges_of(hexes) for side, hexes in held.items()},
        "works": {str(hex): level for hex, level in sorted(position.works.items())},
        "formations": [
            {"id": f.id, "side": f.side, "assets": f.assets}
            | {"logistics": f.logistics, "income": f.income}
            for f in position.formations.values()
        ],
        "units": [_write_unit(unit) for unit in position.units.values()],
        **({"states": by_option(STATES, position.states.values())} if position.states else {}),
    }


def _write_unit(unit: Unit) -> Json:
    written: Json = {"id": unit.id, "formation": unit.formation, "kind": unit.kind}
    written["hex"] = str(unit.hex) if unit.hex else None
    if unit.arrival and not unit.hex:
        written |= {"hex": str(unit.arrival.hex), "arrives": unit.arrival.turn}
    if unit.aboard:
        written["aboard"] = unit.aboard
    if not unit.is_hq:
        written |= {"equipment": dict(unit.equipment), "authorized": dict(unit.authorized)}
    if unit.repulsed:
        written["repulsed"] = True
    if unit.merged:
        written["merged"] = True
    if unit.returns is not None:
        written["returns"] = unit.returns
    return written | asdict(unit.insignia) if unit.insignia else written


def _equipment_faults(rules: Rules, field: str, unit: UnitSection) -> Iterator[Fault]:
    for key, holdings in (("equipment", unit.equipment), ("authorized", unit.authorized or {})):
        yield from unknown_equipment(rules, f"{field}.{key}", holdings)
        if unit.kind == HQ and any(holdings.values()):
            cause = Phrase("{unit} is an HQ, which has no equipment", "equipped_hq", unit=unit.id)
            yield Fault(f"{field}.{key}", cause, "Give the equipment to a combat unit.")
    if unit.kind != HQ and unit.hex and not any(unit.equipment.values()):
        cause = Phrase(
            "{unit} is on the map, so it needs some equipment", "no_equipment", unit=unit.id
        )
        yield Fault(f"{field}.equipment", cause, "Give it a count of at least one type.")


def _repeated_ids(field: str, ids: Iterable[str]) -> Iterator[Fault]:
    seen: set[str] = set()
    for place, id in enumerate(ids):
        if id in seen:
            yield Fault(
                f"{field}[{place}].id", f"{id!r} is used twice", "Give each an id of its own."
            )
        seen.add(id)


def _without_zeros(holdings: Holdings) -> Holdings:
    return {item: count for item, count in holdings.items() if count}
