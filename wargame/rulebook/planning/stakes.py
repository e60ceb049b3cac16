"""What each battle decides on the map, and where another battle could cancel that (B4, R5)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.planning.forecast import events_until
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Result
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps.results import mark_the_repulsed

FATES = {
    What.RETREATED: "drives back {units}",
    What.STOOD: "surrounds {units}",
    What.DESTROYED: "destroys {units}",
    What.ELIMINATED: "overruns {units}",
}


@dataclass(frozen=True, slots=True)
class Stakes:
    """`if_won` says what each side's win does by itself, as in "takes D4 and drives back 1 Bde"."""

    if_won: Mapping[Side, str]
    warnings: tuple[str, ...]


def stakes_in(scenario: Scenario, moved: Moved) -> dict[Place, Stakes]:
    """By battle. Losses are left out, since no one knows them yet."""
    if_won: dict[Place, dict[Side, str]] = {battle.hex: {} for battle in moved.battles}
    warnings: dict[Place, list[str]] = {battle.hex: [] for battle in moved.battles}
    moved = replace(moved, position=_recovered(moved.position))
    fought_by = defaultdict(set)
    for number, battle in enumerate(moved.battles):
        for id in (id for force in battle.forces.values() for id in force.units):
            fought_by[id].add(number)
    for battle in moved.battles:
        for side in Side:
            events = _outcome(scenario, moved.position, side, battle)
            if_won[battle.hex][side] = _in_words(scenario, moved.position, battle, side, events)
            if gained := _advances(battle, events):
                numbers = sorted({n for id in battle.forces[side].units for n in fought_by[id]})
                linked = Moved(moved.position, tuple(moved.battles[n] for n in numbers))
                for hex, warning in _warnings(scenario, linked, battle, side, gained):
                    warnings[hex].append(warning)
    return {hex: Stakes(if_won[hex], tuple(warnings[hex])) for hex in if_won}


def _recovered(position: Position) -> Position:
    """R6 would otherwise clear the whole map's marks in each of the outcomes."""
    marked = (unit for unit in position.units.values() if unit.repulsed)
    units = {unit.id: unit._replace(repulsed=False) for unit in marked}
    return replace(position, units={**position.units, **units})


def _outcome(
    scenario: Scenario, position: Position, side: Side, won: Battle, lost: Sequence[Battle] = ()
) -> list[Event]:
    results = {won.hex: Result(side)} | {battle.hex: Result(side.enemy) for battle in lost}
    return events_until(mark_the_repulsed, scenario.rules, Moved(position, (won, *lost)), results)


def _advances(battle: Battle, events: list[Event]) -> set[Place]:
    return {e.to for e in events if e.what is What.ADVANCED and e.unit in battle.thrusts and e.to}


def _in_words(
    scenario: Scenario, position: Position, battle: Battle, side: Side, events: list[Event]
) -> str:
    taken = sorted(_advances(battle, events))
    held = [hex for hex in battle.hexes if position.control.get(hex) is side]
    deeds = [f"takes {_places(scenario, taken)}"] if taken else []
    for what, words in FATES.items():
        ids = [e.unit for e in events if e.what is what and e.side is side.enemy and e.unit]
        deeds += [words.format(units=_units(scenario, ids))] if ids else []
    if held and not taken:
        deeds.insert(0, f"holds {_places(scenario, held)}")
    return joined(deeds) or "takes no ground"


def _warnings(
    scenario: Scenario, moved: Moved, battle: Battle, side: Side, gained: set[Place]
) -> Iterator[tuple[Place, str]]:
    """Each for this battle or for another, whose loss would keep the side from its gain here.

    `moved` has only the battles in which the side's units here fight.
    """
    own, name = battle.forces[side].units, scenario.side_names[side]
    others = [other for other in moved.battles if other is not battle]
    shared = {other.hex: [id for id in other.forces[side].units if id in own] for other in others}

    def canceled(lost: list[Battle]) -> list[Place]:
        events = _outcome(scenario, moved.position, side, battle, lost)
        return sorted(gained - _advances(battle, events))

    alone = [([other], hexes) for other in others if (hexes := canceled([other]))]
    together = [(others, hexes)] if others[1:] and not alone and (hexes := canceled(others)) else []
    for lost, hexes in alone + together:
        ids = [id for other in lost for id in shared[other.hex]]
        there = joined([scenario.place(other.hex) for other in lost])
        who = f"{_units(scenario, ids)} also {'fight' if ids[1:] else 'fights'} in"
        here, ground = scenario.place(battle.hex), joined([str(hex) for hex in hexes])
        risk = f"If {name} is driven from {there}, even a win in {here} will not take {ground}"
        yield battle.hex, f"{who} {there}. {risk}"
        for other in lost:
            yield other.hex, f"{who} {here}. {risk}"


def _places(scenario: Scenario, hexes: list[Place]) -> str:
    objectives = scenario.victory.objectives
    return joined(["the objective " * (hex in objectives) + scenario.place(hex) for hex in hexes])


def _units(scenario: Scenario, ids: list[str]) -> str:
    return joined([scenario.insignia[id].name for id in dict.fromkeys(ids)])
