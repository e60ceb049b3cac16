"""The numbers of the air war, and the strengths that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass

from wargame.rulebook.forces.units import Kind, Unit
from wargame.rulebook.map.geography import Geography
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, FOREST, FORESTED_HILLS, MOUNTAINS, Terrain
from wargame.rulebook.options.battles.forts import Fortified
from wargame.rulebook.options.condition import EfficiencyAndMorale
from wargame.rulebook.options.movement.mud import Ground, ground_in
from wargame.rulebook.rules.rule_option import setting
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.supply import SupplyLines
from wargame.rulebook.state.table import Table


@dataclass(frozen=True)
class Aircraft:
    move: int = setting(
        4, "How far it flies in a turn. It rebases so far, and strikes at half.", least=1, most=30
    )
    one_way: bool = setting(False, "It need not fly back, and so strikes at its whole move.")
    capacity: int = setting(0, "Its room for land pieces, at their cost as cargo.", most=100)

    @property
    def radius(self) -> int:
        return self.move if self.one_way else max(self.move // 2, 1)


@dataclass(frozen=True)
class AirNumbers(OptionHooks):
    aircraft: Mapping[str, Aircraft] = setting(
        {}, "By type of equipment, the aircraft that have ranges of their own, or carry troops."
    )
    cargo: Mapping[str, int] = setting(
        {}, "The land pieces that can be flown, and the room that each takes.", least=1, most=100
    )
    strikes_at_sea: bool = setting(False, "Wings can strike ships.")
    strike_range: int = setting(7, "How many hexes off a wing can strike.", least=1, most=30)
    intercept_range: int = setting(7, "How far from its base a wing intercepts.", most=30)
    rebase_range: int = setting(4, "How many hexes a wing can move its base.", least=1, most=12)
    cover: Mapping[Terrain, int] = setting(
        {CITY: 1, FOREST: 1, FORESTED_HILLS: 1, MOUNTAINS: 1},
        "The strength points that each terrain takes from a wing that strikes it.",
        most=100,
    )
    fort_cover: int = setting(2, "The strength points that a fort takes instead.", most=100)
    point_percent: int = setting(
        20, "A strength point as a percentage of the wing's own strength.", least=1, most=100
    )
    disruption_percent: int = setting(
        50, "The percentage of a strike that comes off its target's strength.", most=1000
    )
    most_disrupted: int = setting(40, "The most that a unit is disrupted, in percent.", most=90)
    damage_percent: int = setting(
        4, "The percentage of a strike that its target loses in equipment.", most=100
    )
    most_damage: int = setting(10, "The most of a target that is lost, in percent.", most=50)
    flak_percent: int = setting(2, "The percentage of a strike that is shot down.", most=50)
    air_combat_percent: int = setting(
        10, "The percentage of its strength that a side shoots down in the air.", most=100
    )
    luck_percent: int = setting(50, "How far losses vary either way, in percent.", most=100)
    bad_weather_percent: int = setting(
        50, "The percentage of its strength that a wing has in mud or snow.", most=100
    )
    unsupplied_percent: int = setting(
        50, "The percentage of its strength that a wing has with no supply.", most=100
    )
    evacuation_percent: int = setting(
        25, "The percentage of a wing that is lost when its base is taken.", most=100
    )
    paratroops: tuple[Kind, ...] = setting((), "The kinds of unit that can drop.")
    drop_range: int = setting(3, "How far paratroops drop on empty ground.", least=1, most=12)
    assault_range: int = setting(4, "How far paratroops drop on the enemy.", least=1, most=12)
    terrain_chance: int = setting(
        25, "The chance in 100 that an airborne assault cancels the terrain.", most=100
    )
    disruption_chance: int = setting(
        20, "The chance in 100 that an airborne assault disrupts the defenders.", most=100
    )
    assault_disruption: int = setting(25, "By how many percent it disrupts them.", most=90)
    drop_loss_percent: int = setting(5, "The percentage of a unit that a drop costs.", most=50)

    def are_paratroops(self, unit: Unit) -> bool:
        """Such units drop by themselves (AR6), and any others only from transports (AR9)."""
        return unit.fights and unit.kind in self.paratroops

    def radius_of(self, wing: Unit) -> int:
        """AR8: how far off it flies a mission, which is as far as its shortest-legged type."""
        types = map(self.aircraft.get, wing.equipment)
        return min((each.radius if each else self.strike_range for each in types), default=0)

    def move_of(self, wing: Unit) -> int:
        """AR8: how far it moves its base."""
        types = map(self.aircraft.get, wing.equipment)
        return min((each.move if each else self.rebase_range for each in types), default=0)

    def guard_of(self, wing: Unit) -> int:
        """AR8: how far from its base it intercepts."""
        radii = (self.aircraft[item].radius for item in wing.equipment if item in self.aircraft)
        return min((self.intercept_range, *radii))

    def cover_of(self, table: Table, place: Place) -> int:
        """AR2, in strength points."""
        land = table.board.geography
        fort = self.fort_cover if place in table.state(Fortified).hexes else 0
        return max(fort, land.number_for(land.terrain_of(place), self.cover, 0))

    def table(self, land: Geography) -> dict[Terrain, int]:
        return {each: land.number_for(each, self.cover, 0) for each in land.terrain_types}

    def past_cover(self, table: Table, place: Place) -> float:
        """The share of a strike that the ground lets through."""
        return max(0, 100 - self.cover_of(table, place) * self.point_percent) / 100

    def air_strength(self, table: Table, lines: SupplyLines, wing: Unit, over: Place) -> float:
        """AR1."""
        base = table.hex_of(wing.id)
        value = table.rules.worth(wing.equipment) * efficiency_of(table, wing) / 100
        if not is_clear(table, base, over):
            value *= self.bad_weather_percent / 100
        # Under fog, an enemy's lines are not known.
        on_deck = base in table.board.water
        if not (
            wing.rough or on_deck or (table.control.get(base) is wing.side and lines.supplies(base))
        ):
            value *= self.unsupplied_percent / 100
        return value

    def disruption(self, strike: float, target: float) -> int:
        """AR2: the percentage that a strike takes from units of this worth."""
        return min(round(strike * self.disruption_percent / target), self.most_disrupted)


def efficiency_of(table: Table, wing: Unit) -> int:
    """A percentage, which `OptionHooks.air_efficiency` may raise above 100."""
    condition = table.rules.option(EfficiencyAndMorale)
    value = condition.efficiency_of(table, wing) if condition else 100
    for option in table.rules.options_of(OptionHooks):
        value = option.air_efficiency(value, table, wing)
    return value


def is_clear(table: Table, *places: Place) -> bool:
    return all(ground_in(table.rules, table.start, place) is Ground.CLEAR for place in places)
