"""Contested ground: empty places go to the side that is nearer (Clash of Steel)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import and_, or_, sub
from typing import ClassVar

from wargame.rulebook.map.board import Board
from wargame.rulebook.map.place_sets import PlaceSet
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY
from wargame.rulebook.options.konrad.sectors import Sectors
from wargame.rulebook.options.movement.terrain_costs import TerrainCosts
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.relations import partners_of
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import logistics, results

GAINED, CONTESTED = "contested_ground.gained", "contested_ground.contested"


@dataclass(frozen=True)
class ContestedGround(OptionHooks):
    name = "contested_ground"
    title = "Contested ground"
    summary = (
        "Each turn, empty ground goes to the side with the nearer unit or city, "
        "and to neither if they are equally near."
    )
    letter = "CG"
    words: ClassVar[Mapping[str, str]] = {
        GAINED: "{side} gained empty ground by being nearer to it, {number:,} in all",
        CONTESTED: "Ground that lies equally near both sides became contested, {number:,} in all",
    }

    bars_retreat: bool = setting(True, "No combat unit retreats into ground that the enemy holds.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if rules.option(Sectors):
            yield "it cannot be used with sectors, which must each belong to a side (SE1)"

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        if self.bars_retreat:
            steps.before(results.retreat_or_stand, _close_enemy_ground)
        # Not earlier: the computer plays out corners of the map as far as the step before this.
        steps.before(logistics.check_replacements, _share_out_the_ground)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        board = position.board
        if not (isinstance(about, Place) and board.is_land(about)) or about in board.closed:
            return
        if changes_by_entry(board, about):
            yield Fact("Control", "changes only when a unit enters", "CG1")
        elif about not in position.control:
            yield Fact("Contested", "no one’s supply passes through", "CG2")


def changes_by_entry(board: Board, place: Place) -> bool:
    return (
        board.geography.like(place) == CITY
        or place in board.objectives
        or any(place in sources for sources in board.sources.values())
    )


def nearest_sides(table: Table) -> dict[Side | None, PlaceSet]:
    """CG2, for all the land that a base reaches. None has the ties."""
    board, costs, control = table.board, table.rules.option(TerrainCosts), table.control
    bases = [u.hex for u in table.units.values() if u.hex and control.get(u.hex) is u.side]
    bases += _entered_only(board)
    rings: dict[int, dict[Side, PlaceSet]] = defaultdict(lambda: dict.fromkeys(Side, board.nowhere))
    rings[0] = {s: board.nowhere.plus(p for p in bases if control.get(p) is s) for s in Side}
    land = board.geography
    grounds = board.by_cost(costs.table(land) if costs else dict.fromkeys(land.terrain_types, 1))
    reach, left = dict.fromkeys(Side, board.nowhere), ~board.nowhere
    while rings:
        spent = min(rings)
        fronts = {side: places & left for side, places in rings.pop(spent).items()}
        left = reduce(sub, fronts.values(), left)
        for side, front in fronts.items():
            if front:
                reach[side] |= front
                for cost, places in _steps(board, costs, grounds, front, left):
                    rings[spent + cost][side] |= places
    ties = reduce(and_, reach.values())
    return {None: ties, **{side: places - ties for side, places in reach.items()}}


def _steps(
    board: Board,
    costs: TerrainCosts | None,
    grounds: Mapping[int, PlaceSet],
    front: PlaceSet,
    left: PlaceSet,
) -> Iterator[tuple[int, PlaceSet]]:
    """The places next to a front that are left, by the least cost of a step from it."""
    onward, singly = board.beside(front) & left, defaultdict(list)
    for cost, ground in grounds.items():
        if not (group := onward & ground):
            continue
        if costs and (costs.river or cost > costs.road):
            for near in group & board.on_roads_or_rivers:
                starts = (start for start in board.neighbors(near) if start in front)
                singly[min(costs.step_cost(board, start, near) for start in starts)].append(near)
            group -= board.on_roads_or_rivers
        yield cost, group
    yield from ((cost, board.nowhere.plus(places)) for cost, places in singly.items())


def _entered_only(board: Board) -> Iterator[Place]:
    likely = chain(board.geography.cities, board.objectives, *board.sources.values())
    return (place for place in likely if changes_by_entry(board, place))


def _share_out_the_ground(turn: Finishing) -> None:
    table, gains = turn.table, Counter[Side | None]()
    held: dict[Side | None, PlaceSet] = dict(lines_on(table).traced.held.items())
    held[None] = ~reduce(or_, held.values())
    changes = {p: side for side, near in nearest_sides(table).items() for p in near - held[side]}
    for place, side in sorted(changes.items()):
        if changes_by_entry(table.board, place):
            continue
        if _is_under_a_pact(table, place):
            continue
        gains[side] += 1
        if side:
            table.control[place] = side
        else:
            del table.control[place]
    for side in (*Side, None):
        if gains[side]:
            cause = GAINED if side else CONTESTED
            table.events.append(Event(What.OPTIONAL, "CG2", side, cause=cause, number=gains[side]))


def _is_under_a_pact(table: Table, place: Place) -> bool:
    """Home ground, to which the nearest of the enemy's bases is a pact partner's."""
    nations, holder = table.rules.option(Nations), table.control.get(place)
    if not (nations and holder and (home := nations.by_place.get(place))):
        return False
    if holder is not nations.side_of(table, home) or not (partners := partners_of(table, home.id)):
        return False
    foe, board = holder.enemy, table.board
    bases = [(at, nations.owner(table, at)) for at in _entered_only(board)]
    bases += [(u.hex, nations.nation_of(table, u)) for u in table.units.values() if u.hex]
    ranked = (
        (board.distance(at, place), bool(nation and nation.id in partners))
        for at, nation in bases
        if table.control.get(at) is foe
    )
    return min(ranked, default=(0, False))[1]


def _close_enemy_ground(turn: Finishing) -> None:
    around = turn.table.board.around(turn.lost_hexes)
    for side in Side:
        turn.no_retreat[side] = {p for p in around if turn.table.control.get(p) is side.enemy}
