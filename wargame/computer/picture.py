"""What the computer makes of the position that its side knows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from wargame.computer.strategy.distances import Way, distances
from wargame.rulebook.combat.modifiers import modified_strength
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.support import Support
from wargame.rulebook.options.fog.intelligence import Intelligence
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.konrad.sectors import Sectors
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.relations import barrier_for
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.rules.rule_option import RuleOption
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import KindOfSupply, SupplyLines, lines_in, lines_on
from wargame.rulebook.state.table import Table

WARNING = 4
"""How many hexes off it takes note of the enemy."""


@dataclass(slots=True, eq=False)
class Piece:
    """A combat unit, where it stands or was last seen `age` turns ago."""

    unit: Unit
    id: str
    hex: Place
    strength: float
    goals: dict[int, float]
    """The turns to each objective that it might make for."""
    age: int = 0


class Picture:
    """Lives for one plan, and is made from nothing but the position that it is given."""

    def __init__(
        self, scenario: Scenario, position: Position, side: Side, formations: Collection[str]
    ) -> None:
        self.scenario, self.position, self.side = scenario, position, side
        self.formations, self.board = formations, position.board
        self.objectives = scenario.victory.objectives
        self.place_of = {hex: n for n, hex in enumerate(self.objectives)}
        """Each objective's place in that list, by which the plan knows it."""
        self.turns_left = max(scenario.victory.last_turn - position.turn + 1, 1)
        # In a playout, neither what is seen nor what is bought is in question.
        in_play = [each for each in scenario.rules.options if not isinstance(each, Fog | Support)]
        # By themselves nations only close borders, which the board knows.
        in_play = [each for each in in_play if len(in_play) > 1 or not isinstance(each, Nations)]
        self.rules = rules = replace(scenario.rules, options=tuple(map(self._as_planned, in_play)))
        self.table = Table(rules, position)
        sight = position.state(Intelligence).in_sight
        self.in_sight = None if sight is None else set(sight)
        """None if there is no fog."""

        self.ways = {each: distances(scenario, each, self.board.opened).ways for each in Side}
        self.pieces: dict[Side, list[Piece]] = {each: [] for each in Side}
        self.stacks: dict[Side, dict[Place, list[Piece]]] = {each: {} for each in Side}
        """Of the pieces in sight."""
        for unit in position.units.values():
            if unit.fights and (piece := self._piece(unit)):
                self.pieces[unit.side].append(piece)
                if unit.hex:
                    self.stacks[unit.side].setdefault(unit.hex, []).append(piece)
        self.piece = {piece.id: piece for each in self.pieces.values() for piece in each}
        self.total = {s: sum(piece.strength for piece in self.pieces[s]) for s in Side}
        self._even = {
            posture: resolver_of(rules).even_ratio(rules, posture)
            for posture in (Posture.HASTY_DEFENSE, Posture.DELIBERATE_DEFENSE)
        }

    def _as_planned(self, option: RuleOption) -> RuleOption:
        """A playout is one turn long. A defender that is beaten today will break in another."""
        if isinstance(option, Sectors) and self.turns_left > 1:
            return replace(option, breaks_below=101)
        return option

    def _piece(self, unit: Unit) -> Piece | None:
        hex, age = unit.hex, 0
        if unit.last_seen:
            hex, age = unit.last_seen.hex, max(self.position.turn - unit.last_seen.turn, 1)
        if not hex or not (worth := self.rules.worth(unit.equipment)):
            return None
        goals = distances(self.scenario, unit.side, self.board.opened).goals_from(hex)
        if not self.rules.kinds[unit.kind].moves:
            goals = {n: turns and turns + self.turns_left for n, turns in goals.items()}
        return Piece(unit, unit.id, hex, worth, self._open_to(unit, goals) or goals, age)

    def _open_to(self, unit: Unit, goals: dict[int, float]) -> dict[int, float]:
        """Those that no pact or border bars. The enemy is still guarded against, as pacts end."""
        stop = (
            barrier_for(nations, self.table, unit)
            if (nations := self.rules.option(Nations))
            else None
        )
        if not stop or unit.side is not self.side:
            return goals
        places = self.objectives
        return {n: turns for n, turns in goals.items() if not stop(places[n], places[n])}

    def way(self, side: Side, objective: int) -> Way:
        return self.ways[side][objective]

    def commands(self, unit: Unit) -> bool:
        return unit.formation in self.formations

    def holds(self, hex: Place) -> bool:
        return self.position.control.get(hex) is self.side

    def even_ratio(self, *, dug_in: bool) -> float:
        return self._even[Posture.DELIBERATE_DEFENSE if dug_in else Posture.HASTY_DEFENSE]

    def in_defense(self, piece: Piece, hex: Place) -> float:
        """Its strength there, as the options leave it."""
        if not self.rules.options:
            return piece.strength
        there = piece.unit if hex == piece.unit.hex else piece.unit.at(hex)
        return modified_strength(piece.strength, self.table, there, None)

    def in_attack(self, piece: Piece, start: Place, target: Place) -> float:
        if not self.rules.options:
            return piece.strength
        return modified_strength(piece.strength, self.table, piece.unit, Thrust(start, (target,)))

    def resistance(self, side: Side, hex: Place) -> float:
        """The strength that would have an even chance against a side's stack."""
        dug_in = self.position.works.get(hex, 0) >= self.rules.works_to_defend_deliberately
        stack = self.stacks[side][hex]
        return self.even_ratio(dug_in=dug_in) * sum(self.in_defense(each, hex) for each in stack)

    @cached_property
    def pressure(self) -> dict[Side, Counter[Place]]:
        """For each side, the strength of its enemy next to each hex."""
        pressure: dict[Side, Counter[Place]] = {side: Counter() for side in Side}
        for side, stacks in self.stacks.items():
            for hex, stack in stacks.items():
                strength = round(sum(piece.strength for piece in stack))
                pressure[side.enemy].update(dict.fromkeys(self.board.neighbors(hex), strength))
        return pressure

    @cached_property
    def range_to_enemy(self) -> dict[Place, int]:
        """For the hexes nearer than `WARNING` to one that is in sight or was lately seen."""
        ring = {piece.hex for piece in self.pieces[self.side.enemy] if piece.age <= 2}
        ranges = dict.fromkeys(ring, 0)
        for hexes in range(1, WARNING):
            ring = self.board.around(ring) - ranges.keys()
            ranges.update(dict.fromkeys(ring, hexes))
        return ranges

    @cached_property
    def lines(self) -> SupplyLines:
        return lines_on(self.table)

    @cached_property
    def supply_ahead(self) -> SupplyLines | None:
        """Where supply falls with distance: as it would be if the side took all the open ground."""
        if not self.rules.option(KindOfSupply):
            return None
        control = dict.fromkeys(self.board.graph, self.side)
        control |= dict.fromkeys(self.stacks[self.side.enemy], self.side.enemy)
        return lines_in(self.rules, replace(self.position, control=control))
