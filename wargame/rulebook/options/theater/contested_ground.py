"""Contested ground: empty places go to the side that is nearer (Clash of Steel)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

from wargame.rulebook.map.board import Board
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


def nearest_sides(table: Table) -> dict[Place, Side | None]:
    """CG2, for all the land that a base reaches. None is a tie."""
    board, costs = table.board, table.rules.option(TerrainCosts)
    manned = {u.hex for u in table.units.values() if u.hex and table.control.get(u.hex) is u.side}
    rings: dict[int, dict[Side, set[Place]]] = defaultdict(lambda: defaultdict(set))
    for place in manned.union(_entered_only(board)).intersection(table.control):
        rings[0][table.control[place]].add(place)
    land = board.geography
    usual = costs.table(land) if costs else dict.fromkeys(land.terrain_types, 1)
    nearest: dict[Place, Side | None] = {}
    while rings:
        spent = min(rings)
        fronts = {side: places.difference(nearest) for side, places in rings.pop(spent).items()}
        for side, front in fronts.items():
            nearest.update(dict.fromkeys(front, side))
        nearest.update(dict.fromkeys(set.intersection(*(fronts.get(s, set()) for s in Side))))
        for side, front in fronts.items():
            for cost, group in land.grouped(board.around(front).difference(nearest), usual):
                if not (costs and (costs.river or cost > costs.road)):
                    rings[spent + cost][side] |= group
                    continue
                for near in group:
                    starts = front.intersection(board.neighbors(near))
                    least = min(costs.step_cost(board, start, near) for start in starts)
                    rings[spent + least][side].add(near)
    return nearest


def _entered_only(board: Board) -> Iterator[Place]:
    likely = chain(board.geography.cities, board.objectives, *board.sources.values())
    return (place for place in likely if changes_by_entry(board, place))


def _share_out_the_ground(turn: Finishing) -> None:
    table, gains = turn.table, Counter[Side | None]()
    nearest = nearest_sides(table)
    for place in sorted(p for p, side in nearest.items() if side is not table.control.get(p)):
        side = nearest[place]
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
