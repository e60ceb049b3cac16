"""Working out a turn's orders from what they were seen to do, while the real ones are secret."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import starmap

from wargame.rulebook.battle import Moved
from wargame.rulebook.dice import NO_DICE
from wargame.rulebook.events import Event, What, Why
from wargame.rulebook.options import Maneuver, Option, options_for
from wargame.rulebook.orders import HOLD, Action, Order, Orders
from wargame.rulebook.position import Position
from wargame.rulebook.routes import Movement
from wargame.rulebook.rules import Rules
from wargame.rulebook.secrets import Known
from wargame.rulebook.turn import move

MOST_GUESSES = 60
"""Each guess moves every unit, so this bounds the time of a search that finds nothing."""

SIGNS = {
    What.ATTACKED: (Maneuver.ATTACK,),
    What.SUPPORTED: (Maneuver.SUPPORT,),
    What.MET: (Maneuver.MOVE, Maneuver.ROAD),
    What.MOVED: (Maneuver.MOVE, Maneuver.ROAD),
}


def inferred_orders(rules: Rules, start: Position, seen: Known, own: Orders) -> Orders:
    """Orders that lead from `start` to what was seen, or as near to it as could be found.

    They are the reader's `own`, and a guess for each other unit. An own order gives way only if
    a hidden one thwarted it, as when an HQ stopped short of a move that was then turned back.
    """
    guesses = _guesses(rules, start, seen)
    first = {id: each[0] for id, each in guesses.items() if each[0] != HOLD}
    for option in rules.options:
        tasks = option.tasks_seen(seen.events).items()
        first |= {id: Order(Action.TASK, task=task) for id, task in tasks if id in start.units}
    orders = replace(own, units=first | dict(own.units))
    wrong = _astray(rules, start, orders, seen.moved)
    # A unit can also go astray through another's order, such as the road that an intruder took.
    suspects = [*wrong, *(id for id, each in guesses.items() if each[1:] and id not in wrong)]
    others = [(id, order) for id in suspects for order in guesses.get(id, [HOLD])]
    for id, order in others[:MOST_GUESSES]:
        if not wrong:
            break
        tried = replace(orders, units={**orders.units, id: order})
        if len(still := _astray(rules, start, tried, seen.moved)) < len(wrong):
            orders, wrong = tried, still
    return orders


def _guesses(rules: Rules, start: Position, seen: Known) -> dict[str, list[Order]]:
    """For each unit that gave a sign of its order, the orders that fit, likeliest first."""
    if rules.option(Movement):
        return _retraced(start, seen)
    signs = {event.unit: event for event in seen.events if event.unit and event.what in SIGNS}
    in_column = _in_column(seen.moved)
    units = [unit for id, unit in start.units.items() if id in signs or id in in_column]
    return {
        id: [option.order for option in _fitting(options, signs.get(id))] or [HOLD]
        for id, options in options_for(rules, start, units).items()
    }


def _retraced(start: Position, seen: Known) -> dict[str, list[Order]]:
    """Under action points every step leaves a sign, so there is little to guess."""
    steps: dict[str, list[Event]] = defaultdict(list)
    for event in seen.events:
        if event.unit and event.unit in start.units and event.what in SIGNS:
            steps[event.unit].append(event)
    guesses = {}
    for id, signs in steps.items():
        way = [(sign.hex, sign.to) for sign in signs if sign.hex and sign.to]
        # Under fog of war, some of them may have gone unseen.
        if way and [hex for hex, _ in way] == [start.units[id].hex, *(to for _, to in way[:-1])]:
            action = Action.SUPPORT if signs[-1].what is What.SUPPORTED else Action.MOVE
            guesses[id] = [Order(action, tuple(starmap(start.board.bearing, way)))]
    return guesses


def _fitting(options: list[Option], sign: Event | None) -> list[Option]:
    if sign is None:
        return [option for option in options if option.maneuver in (Maneuver.HOLD, Maneuver.ROAD)]
    by_road = sign.cause == Why.BY_ROAD
    return sorted(
        (each for each in options if each.maneuver in SIGNS[sign.what] and sign.to in each.path),
        key=lambda each: (each.path[-1] != sign.to, (each.maneuver is Maneuver.ROAD) != by_road),
    )


def _astray(rules: Rules, start: Position, orders: Orders, seen: Moved) -> list[str]:
    got, wanted = _bearings(move(rules, start, orders, NO_DICE)[0]), _bearings(seen)
    # Under fog of war, no order can account for a unit that was out of sight before or after.
    return [
        id
        for id in wanted
        if id in got
        and got[id] != wanted[id]
        and start.units[id].hex
        and seen.position.units[id].hex
    ]


def _bearings(moved: Moved) -> Mapping[str, object]:
    """All that can be seen of each unit after the moves."""
    in_column = _in_column(moved)
    thrusts = {id: thrust for battle in moved.battles for id, thrust in battle.thrusts.items()}
    units = moved.position.units
    return {id: (unit.hex, thrusts.get(id), id in in_column) for id, unit in units.items()}


def _in_column(moved: Moved) -> set[str]:
    forces = (force for battle in moved.battles for force in battle.forces.values())
    return {id for force in forces for id in force.in_column}
