"""Measures a shipped scenario's map and forces."""

import math

from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import DIVISION
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import move


def towns(scenario):
    return {town.name: town.hex for town in scenario.geography.towns}


def km_between(scenario, one, other):
    centers = [
        (hex.column + (hex.row % 2 == 0) / 2, hex.row * math.sqrt(3) / 2) for hex in (one, other)
    ]
    return math.dist(*centers) * scenario.geography.km_per_hex


def hexsides(courses, name=None):
    """Of the rivers or borders of one name, or of all."""
    return {
        frozenset(hexside)
        for course in courses
        if name in (None, course.name)
        for hexside in course.links
    }


def reachable(board, start, may_step):
    found, frontier = {start}, [start]
    while frontier:
        here = frontier.pop()
        onward = {there for there in board.neighbors(here) if may_step(here, there)} - found
        found |= onward
        frontier += onward
    return found


def ends_at(scenario, river, places):
    """Whether a river's last hexside shares a corner with one of some hexes or hexsides."""
    board = scenario.opening.board
    (mouth,) = (each.links[-1] for each in scenario.geography.rivers if each.name == river)
    corners = (hexes for place in places if len(hexes := {*mouth, *place}) == 3)
    return any(all(board.distance(a, b) <= 1 for a in hexes for b in hexes) for hexes in corners)


def combat_units(scenario, side):
    return [unit for unit in scenario.opening.units.values() if unit.side is side and unit.fights]


def strength(scenario, units):
    return sum(scenario.rules.worth(unit.equipment) for unit in units)


def first_attack(scenario):
    """Turn 1 as it stands once every Red division next to an enemy has attacked."""
    board = scenario.opening.board
    held = {unit.hex for unit in combat_units(scenario, Side.BLUE)}
    attacks = {
        unit.id: Order(Action.MOVE, (board.graph.leg(unit.hex, target),))
        for unit in combat_units(scenario, Side.RED)
        for target in board.neighbors(unit.hex)
        if target in held and unit.kind == DIVISION
    }
    moved, _ = move(scenario.rules, scenario.opening, Orders(attacks), Dice("Point Alpha"))
    return moved


def attackers(moved):
    """The formations that attack in some battle."""
    return {moved.position.units[id].formation for battle in moved.battles for id in battle.thrusts}
