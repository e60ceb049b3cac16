"""What units mean to do, are doing and did: plans, battles and last turn's trails."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace
from math import dist

from wargame.cartography.geometry import Point, between
from wargame.cartography.overlays import badges
from wargame.cartography.overlays.arrows import Arrow, Stroke, arrows
from wargame.cartography.overlays.counters import RAISED
from wargame.cartography.shapes import center, placed, shapes_of
from wargame.cartography.svg import FLAME, Overlay, escape, group
from wargame.rulebook.forces.orders import Action, Orders
from wargame.rulebook.forces.tasks import is_hostile, target_of
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.trails import marches
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import Event, Events, What, Why
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.regrouping import of_units_that_exist, regrouped
from wargame.rulebook.turn import move

BLOWS = {What.ATTACKED: Stroke.ATTACK, What.SUPPORTED: Stroke.SUPPORT}
THWARTED = {What.ORDER_REFUSED, What.TURNED_BACK}
TRAILS = {
    What.WALKED_IN: Stroke.TRAIL,
    What.ADVANCED: Stroke.TRAIL,
    What.RETREATED: Stroke.RETREAT,
    What.DISPLACED: Stroke.RETREAT,
}
BATTLE_SPOTS = ((43, -29), (-43, -29))
BESIDE_A_STACK = (-42, 4)

Routes = tuple[tuple[Side, tuple[Place, ...]], ...]
"""For each standing march, its way on from where this turn's move ends."""


def plans(
    scenario: Scenario, position: Position, orders: Orders, shown: Container[Place]
) -> Overlay:
    """The orders as the rulebook would carry them out if the enemy stood still."""
    if not orders.units:
        return Overlay()
    position = regrouped(scenario.rules, position, orders)
    orders = replace(of_units_that_exist(orders, position.units), regroupings={})
    outcome, events = move(scenario.rules, position, orders, NO_DICE)
    wanted, trails = [], {first.unit: way for first, way in marches(events)}
    tags: dict[Place, list[str]] = defaultdict(list)
    for event in events:
        if not (event.unit and event.side and event.hex):
            continue
        if event.what in THWARTED:
            tags[event.hex].append(badges.refused())
        elif event.what in BLOWS and event.to:
            wanted.append(Arrow(BLOWS[event.what], event.side, (event.hex, event.to)))
        elif event.what is What.MOVED and (trail := trails.pop(event.unit, None)):
            steps = orders.units[event.unit].path
            way = [event.hex, *position.board.entered(event.hex, steps)]
            hexes = tuple(way[: way.index(trail[-1]) + 1])
            by_road = event.cause == Why.BY_ROAD and len(hexes) > 2
            wanted.append(Arrow(Stroke.ROAD if by_road else Stroke.MOVE, event.side, hexes))
    refused = {event.unit for event in events if event.what is What.ORDER_REFUSED}
    for id, order in orders.units.items():
        unit, target = position.units[id], target_of(order.task)
        if unit.hex and target and target != unit.hex and id not in refused:
            stroke = Stroke.SUPPORT if is_hostile(order.task) else Stroke.MOVE
            wanted.append(Arrow(stroke, unit.side, (unit.hex, target)))
    for id, order in outcome.pending.units.items():
        unit = position.units[id]
        if unit.hex and not target_of(order.task):
            badge = badges.digging if order.action is Action.DIG else badges.replacing
            tags[unit.hex].append(badge(unit.side))
    rows = "".join(
        _row(position.board, hex, [*dict.fromkeys(signs)])
        for hex, signs in tags.items()
        if hex in shown
    )
    wanted = [arrow for arrow in wanted if any(hex in shown for hex in arrow.hexes)]
    shafts, heads = arrows(position.board, wanted, position.stacks())
    return Overlay(shafts, group("plans", heads + rows))


def routes_ahead(position: Position, routes: Routes) -> Overlay:
    if not routes:
        return Overlay()
    board, stacks = position.board, position.stacks()
    wanted = (Arrow(Stroke.ROUTE, side, hexes) for side, hexes in routes if hexes[1:])
    shafts, heads = arrows(board, wanted, stacks)
    flags = (
        placed(
            board, badges.destination(side), hex, BESIDE_A_STACK if hex in stacks else (0, -RAISED)
        )
        for side, hex in dict.fromkeys((side, hexes[-1]) for side, hexes in routes)
    )
    return Overlay(shafts, group("routes", heads + "".join(flags)))


def battle_hexes(moved: Moved) -> str:
    board, hexes = moved.position.board, (hex for each in moved.battles for hex in each.hexes)
    path = "".join(shapes_of(board).outline(hex, 3) for hex in hexes)
    paint = f'fill="{FLAME}" fill-opacity=".28" stroke="{FLAME}" stroke-width="3"'
    return f'<path d="{path}" {paint}/>' if path else ""


def thrusts(moved: Moved) -> str:
    wanted = (
        Arrow(
            Stroke.SUPPORT if thrust.supporting else Stroke.ATTACK,
            moved.position.units[id].side,
            (thrust.start, *thrust.path),
        )
        for battle in moved.battles
        for id, thrust in battle.thrusts.items()
    )
    taken = [*moved.position.stacks(), *(battle.hex for battle in moved.battles)]
    return arrows(moved.position.board, wanted, taken).over


def battle_markers(scenario: Scenario, moved: Moved, urls: Mapping[Place, str]) -> str:
    occupied, markers = moved.position.stacks(), []
    for battle in moved.battles:
        title = f"<title>Battle at {escape(scenario.place(battle.hex))}</title>"
        if url := urls.get(battle.hex):
            marker = f'<a class="battle" href="{escape(url)}">{title}{badges.battle()}</a>'
        else:
            marker = f'<g class="battle" role="img">{title}{badges.battle()}</g>'
        spot = _clearest_spot(scenario, battle) if battle.hex in occupied else (0, -RAISED)
        markers.append(placed(moved.position.board, marker, battle.hex, spot))
    return "".join(markers)


def trail_of(rules: Rules, event: Event) -> Stroke | None:
    """For any way of going from one place to another but an ordinary move."""
    if event.what is What.OPTIONAL and any(event.cause in each.journeys for each in rules.options):
        return Stroke.TRAIL
    return TRAILS.get(event.what)


def last_moves(rules: Rules, position: Position, events: Events) -> Overlay:
    wanted = [Arrow(Stroke.TRAIL, e.side, tuple(way)) for e, way in marches(events) if e.side]
    signs, sorties = [], {cause for option in rules.options for cause in option.sorties}
    for event in events:
        stroke = Stroke.SUPPORT if event.cause in sorties else trail_of(rules, event)
        if stroke and event.side and event.hex and event.to and event.to != event.hex:
            wanted.append(Arrow(stroke, event.side, (event.hex, event.to)))
        elif event.what is What.BATTLE_DECLARED and event.hex:
            signs.append(placed(position.board, badges.past_battle(), event.hex, BATTLE_SPOTS[0]))
        elif event.what in (What.DESTROYED, What.ELIMINATED) and event.side and event.hex:
            signs.append(placed(position.board, badges.destroyed(event.side), event.hex, (14, -44)))
    shafts, heads = arrows(position.board, wanted, position.stacks())
    return Overlay(shafts, group("trails", heads + "".join(signs)))


def _clearest_spot(scenario: Scenario, battle: Battle) -> Point:
    """The corner of a stack that is farthest from the battle's arrows and an objective's star."""
    if battle.hex in scenario.victory.objectives:
        return BATTLE_SPOTS[0]
    board, thrusts = scenario.opening.board, battle.thrusts.values()
    (x, y), beside = center(board, battle.hex), shapes_of(board).center_beside
    shafts = [between(beside(t.start, (x, y)), beside(t.target, (x, y))) for t in thrusts]
    return max(BATTLE_SPOTS, key=lambda at: min(dist((x + at[0], y + at[1]), s) for s in shafts))


def _row(board: Board, hex: Place, signs: list[str]) -> str:
    """Signs side by side along the top edge of a stack."""
    first = -12 * (len(signs) - 1)
    return "".join(placed(board, sign, hex, (first + 24 * n, -45)) for n, sign in enumerate(signs))
