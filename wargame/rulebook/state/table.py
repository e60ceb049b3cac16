"""`Table`: the mutable working copy of a position, which the steps of a turn change."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wargame.rulebook.forces.units import Domain, Formation, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import T
from wargame.rulebook.rules.stacking import barring, broken
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.position import Position, board_under


class Table:
    """Lives for half a turn, an edit or a question, and never changes what it was given."""

    def __init__(self, rules: Rules, position: Position, dice: Dice = NO_DICE) -> None:
        self.rules = rules
        self.limits = rules.limits
        self.dice = dice
        self.start = position
        self.board = position.board
        self.control = dict(position.control)
        self.works = dict(position.works)
        self.formations = dict(position.formations)
        self.units = dict(position.units)
        self.states = dict(position.states)
        self.events: list[Event] = []
        self.roster = dict(position.index.roster)
        self.hqs = dict(position.index.hqs)
        self.came_from: dict[str, Place] = {}
        """The hex from which each unit that has moved took its last step (M5)."""
        self.traced: list[Any] = []
        """What `SupplyLines` have worked out on this table, for later steps to use again."""
        self._stacks = dict(position.index.stacks)

    def position(self) -> Position:
        return replace(
            self.start,
            board=self.board,
            control=self.control,
            works=self.works,
            formations=self.formations,
            units=self.units,
            states=self.states,
        )

    def begin_here(self) -> None:
        """Take the table as it stands for the start of the turn."""
        now = self.position()
        self.start = replace(
            now,
            control=dict(now.control),
            works=dict(now.works),
            formations=dict(now.formations),
            units=dict(now.units),
            states=dict(now.states),
        )

    def as_set_out(self) -> "Table":
        """Another table, with none of this one's changes, which shares its tracing of supply."""
        table = Table(self.rules, self.start, self.dice)
        table.traced = self.traced
        return table

    def state(self, kind: type[T]) -> T:
        return self.states.get(kind) or kind()

    def keep(self, state: object) -> None:
        self.states[type(state)] = state
        self.board = board_under(self.board, state)

    def captured(self) -> list[Place]:
        """The places that one side has taken from the other on this table."""
        before = self.start.control
        return sorted(p for p, side in self.control.items() if before.get(p, side) is not side)

    def in_roster_order(self, ids: Iterable[str]) -> list[str]:
        return sorted(ids, key=self.roster.__getitem__)

    def hex_of(self, id: str) -> Place:
        """The hex of a unit that is known to be on the map."""
        hex = self.units[id].hex
        assert hex, f"{id} is not on the map"
        return hex

    def hq_hex(self, formation: str) -> Place | None:
        hq = self.hqs.get(formation)
        return None if hq is None else self.units[hq].hex

    def afield(self, domain: Domain) -> list[Unit]:
        """A domain's units that are on the map, in roster order."""
        return [unit for unit in self.units.values() if unit.hex and unit.domain is domain]

    def cargo_of(self, carrier: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.aboard == carrier]

    def units_in(self, hex: Place) -> list[Unit]:
        """Land units alone."""
        return [self.units[id] for id in self._stacks.get(hex, ())]

    def combat_units_in(self, hex: Place, side: Side) -> list[str]:
        if not (stack := self._stacks.get(hex)):
            return []
        return [id for id in stack if (unit := self.units[id]).side is side and unit.fights]

    def has_room(self, hex: Place, unit: Unit) -> bool:
        if unit.on_land:
            return not broken(self.limits, [*self.units_in(hex), unit])
        limits = self.rules.craft_limits
        return not (limits and barring(limits, self.craft_with(unit, hex), unit))

    def craft_with(self, unit: Unit, hex: Place) -> list[Unit]:
        """The other wings, or the other ships, that a unit's side has in a hex."""
        there = (each for each in self.units.values() if each.hex == hex and each.id != unit.id)
        return [each for each in there if each.side is unit.side and each.domain is unit.domain]

    def may_not_take(self, hex: Place, unit: Unit) -> bool:
        """V2: an HQ enters no objective that its side does not hold."""
        if not unit.is_hq or hex not in self.board.objectives or self.rules.version < 3:
            return False
        return self.control.get(hex) is not unit.side

    def note(self, what: What, rule: str, about: Unit | Formation, **details: Any) -> None:
        """Record an event about a unit, as it stood before the change, or about a formation."""
        if isinstance(about, Unit):
            details.setdefault("hex", about.hex)
            self.events.append(Event(what, rule, about.side, about.formation, about.id, **details))
        else:
            self.events.append(Event(what, rule, about.side, about.id, **details))

    def create(self, unit: Unit) -> None:
        """Add a unit at the end of the roster (G4). It carries its own `insignia`."""
        unit = unit._replace(domain=self.rules.kinds[unit.kind].domain)
        assert unit.id not in self.units, f"there is already a unit {unit.id}"
        self.roster[unit.id], self.units[unit.id] = len(self.roster), unit._replace(hex=None)
        if unit.is_hq:
            self.hqs[unit.formation] = unit.id
        self._put(unit)

    def strike_off(self, ids: Iterable[str]) -> None:
        """Take units that are off the map out of the roster."""
        for id in ids:
            del self.units[id]
        self.roster = {id: place for place, id in enumerate(self.units)}

    def change(self, id: str, **changes: Any) -> None:
        self._put(self.units[id]._replace(**changes))

    def march(self, id: str, path: tuple[Place, ...]) -> None:
        """End a unit's move at the end of a path, and take that hex."""
        self.came_from[id] = path[-2] if len(path) > 1 else self.hex_of(id)
        self._put(self.units[id].at(path[-1]))
        self.take(path[-1], self.units[id])

    def take(self, hex: Place, unit: Unit) -> None:
        """Give a hex to the side of the unit that has come to it (G5, G6)."""
        if unit.on_land and self.control.get(hex) is not unit.side:
            self.control[hex] = unit.side
            self.note(What.HEX_TAKEN, "G5", unit)
            if self.works.pop(hex, 0):
                self.events.append(Event(What.WORKS_LOST, "G6", hex=hex, cause=Why.CAPTURED))

    def book(self, formation: str, assets: int = 0, points: int = 0) -> None:
        """Add to a formation's assets and logistics points, or take from them."""
        self.formations[formation] = self.formations[formation].plus(assets, points)

    def _put(self, unit: Unit) -> None:
        """In place of the unit as it was, keeping the stacks in step."""
        before, self.units[unit.id] = self.units[unit.id].hex, unit
        if before != unit.hex and unit.on_land:
            if before:
                self._stacks[before] = tuple(id for id in self._stacks[before] if id != unit.id)
            if unit.hex:
                self._stacks[unit.hex] = (*self._stacks.get(unit.hex, ()), unit.id)
