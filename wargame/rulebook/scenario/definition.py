"""A scenario: the rules, the map, the forces and their names, and how it is won."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from wargame.rulebook.forces.stacks import PART, Roll
from wargame.rulebook.forces.symbols import Symbols
from wargame.rulebook.forces.units import Insignia, Kind, Unit
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.globe import Globe
from wargame.rulebook.map.graph import Terms
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.game import Game
from wargame.rulebook.scenario.medals import Medal
from wargame.rulebook.scenario.missions import Calendar, MissionNumbers
from wargame.rulebook.scenario.victory import Victory
from wargame.rulebook.schedule.periods import Periods
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state.industry import has_supply
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.shipping import Shipping


@dataclass(frozen=True, slots=True)
class Honorific:
    """A title that a side's units earn with so many victories."""

    title: str
    victories: int


@dataclass(frozen=True, slots=True)
class Names:
    """What a scenario calls things, as each would stand in the middle of a sentence."""

    kinds: Mapping[Kind, str]
    terrain: Mapping[Terrain, str]
    highway: str


@dataclass(frozen=True, eq=False)
class Scenario:
    """Compared and hashed by identity, so that it can key a cache."""

    id: str
    title: str
    summary: str
    credits: tuple[str, ...]
    rules: Rules
    week: Week
    victory: Victory
    opening: Position
    side_names: Mapping[Side, str]
    formation_names: Mapping[str, str]
    insignia: Mapping[str, Insignia]
    """By unit, so that an event can name one that has long since left the map."""
    symbols: Symbols
    honorifics: Mapping[Side, Honorific]
    colors: Mapping[Side, str]
    """As `#rrggbb`, for each side that does not keep the standard one."""
    game: Game
    names: Names
    periods: Periods
    globe: Globe | None
    calendar: Calendar
    missions: MissionNumbers
    medals: Mapping[str, Medal]
    """By id, in order of precedence."""

    @property
    def geography(self) -> Geography:
        return self.opening.board.geography

    @property
    def has_supply(self) -> bool:
        return has_supply(self.rules, self.opening.board)

    @property
    def terms(self) -> Terms:
        return self.opening.board.graph.terms

    def place(self, hex: Place) -> str:
        """As people speak of it: "N10 (Fulda)", "O10 (near Fulda)", or plain "B2" or "Tata"."""
        board, shipping = self.opening.board, self.rules.option(Shipping)
        landmark = (shipping and shipping.zone_name(board, hex)) or board.landmark(hex)
        return f"{hex} ({landmark})" if landmark not in ("", str(hex)) else str(hex)

    def insignia_of(self, unit: Unit) -> Insignia:
        """A part has the symbol of the opening's stacks that are most like it."""
        own = unit.insignia or self.insignia[unit.id]
        if unit.id in self.opening.units or not PART.match(unit.id):
            return own
        models = self._models
        like = models.get((unit.kind, self._main_type(unit))) or models.get((unit.kind, ""), own)
        return replace(own, arm=like.arm, size=like.size)

    @cached_property
    def _models(self) -> dict[tuple[Kind, str], Insignia]:
        """By kind and main type. Those with the fewest types come last, and so prevail."""
        units = sorted(self.opening.units.values(), key=lambda unit: -len(unit.equipment))
        return {
            (unit.kind, item): self.insignia[unit.id]
            for unit in units
            if unit.equipment
            for item in (self._main_type(unit), "")
        }

    def _main_type(self, unit: Unit) -> str:
        held = unit.equipment
        return max(held, key=lambda item: self.rules.worth({item: held[item]}), default="")

    def newcomers(self, position: Position) -> list[Unit]:
        """The units that were created in play, and that this scenario cannot name yet."""
        own = (unit for unit in position.units.values() if unit.insignia)
        return [unit for unit in own if unit.insignia != self.insignia.get(unit.id)]

    def naming(self, position: Position) -> "Scenario":
        """The same scenario, able to name every unit of a position."""
        more = {unit.id: unit.insignia for unit in self.newcomers(position) if unit.insignia}
        return replace(self, insignia=Roll({**self.insignia, **more})) if more else self
