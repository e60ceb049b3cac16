"""Crowded random turns from a seed, on a map so small that every rule comes into play.

`random_turn_file` gives a whole turn file, `played_turn` resolves one, and `random_orders` and
`random_results` carry any position on, a real scenario's too.
"""

from dataclasses import replace
from functools import cache
from random import Random

from tests.wargame.boards import Played, land_with, play
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.results import write_results
from wargame.formats.turn.turn_file import write_turn_file
from wargame.rulebook.forces.orders import Action, Order, Orders, SupportType
from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Formation, Unit, pooled
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.terrain import STANDARD_TERRAIN
from wargame.rulebook.options.battles.support import Support
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.options.konrad.engineering.fieldworks import Fieldworks, Labor, Work
from wargame.rulebook.options.konrad.engineering.option import Engineering
from wargame.rulebook.planning.routes import Movement
from wargame.rulebook.rules.rule_option import conflicts
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

SIDES = list(Side)
ITEMS = ["M1A1", "T80", "T72", "BMP2", "BRDM2", "Troops"]
KINDS = [DIVISION] * 4 + [BRIGADE] * 2 + [ACR, RECON]
ACTIONS = [Action.MOVE] * 11 + [Action.SUPPORT, Action.DIG, Action.REPLACE] * 2 + [Action.HOLD]


@cache
def played_turn(seed):
    """Shared between tests, so leave it as it is."""
    return play(random_turn_file(seed))


@cache
def played_with_options(seed):
    """A random turn on rough ground, under a random valid mix of optional rules."""
    random = Random(seed)
    position, rules, dice = (
        _roughened(random, random_position(random)),
        _mix(random),
        Dice(str(seed)),
    )
    orders = random_orders(random, position)
    units = {id: _under(rules, random, position, order) for id, order in orders.units.items()}
    # Chosen with no draw, like the objectives, so that each seed's other choices stay as they are.
    supported = list(position.units)[::3] if rules.option(Support) else []
    allotments = {id: dict.fromkeys(SupportType, n % 3 + 1) for n, id in enumerate(supported)}
    orders = replace(orders, units=units, allotments=allotments)
    moved, moves = move(rules, position, orders, dice)
    results = random_results(random, moved)
    return Played(
        rules, dice, position, orders, moved, moves, results, *finish(rules, moved, results, dice)
    )


def random_turn_file(seed):
    random = Random(seed)
    position = random_position(random)
    orders = random_orders(random, position)
    moved, _ = move(STANDARD, position, orders, Dice(str(seed)))
    results = write_results(random_results(random, moved))
    return (
        write_turn_file(STANDARD, position) | write_orders(orders) | results | {"seed": str(seed)}
    )


def random_position(random):
    grid = HexGrid(random.randint(3, 6), random.randint(3, 5))
    water = frozenset(random.sample(list(grid), random.randint(0, 2)))
    land = [hex for hex in grid if hex not in water]
    control = _control(random, land, grid.columns, mixing=random.choice([0.1, 0.4]))
    ground = {side: [hex for hex in land if control.get(hex) is side] for side in Side}
    roads = {f"Road {n}": _road(random, Board(grid, water), land) for n in "123"}
    sources = {side: (ground[side][0], random.choice(land)) for side in Side}
    formations = {
        f"f{number}": Formation(
            f"f{number}",
            SIDES[number % 2],
            assets=random.choice([0, 1, 3, 12, 12]),
            logistics=random.choice([0, 450, 2500, 20000]),
            income=random.choice([0, 700]),
        )
        for number in range(4)
    }
    turn, board = random.choice([1, 2, 2, 5]), Board(grid, water, roads, sources)
    return Position(
        turn=turn,
        board=replace(board, objectives=frozenset(land[::5])),
        control=control,
        works={hex: random.choice([1, 2, 2]) for hex in land if random.random() < 0.4},
        formations=formations,
        units=_units(random, list(formations.values()), ground, turn),
        surprised=random.choice([None, *SIDES]),
    )


def random_orders(random, position):
    """Well-formed orders, many of which the rules will refuse or cut short."""
    units = {
        id: _order(random, position, unit)
        for id, unit in position.units.items()
        if random.random() < 0.9
    }
    return Orders(units, {id: random.randint(0, 3) for id in position.formations})


def random_results(random, moved):
    """Reported results, no-shows, and battles left with no entry."""
    results = {}
    for battle in moved.battles:
        luck = random.random()
        if luck < 0.1:
            results[battle.hex] = Unplayed(random.choice(SIDES))
        elif luck < 0.75:
            losses = {side: _losses(random, moved.position, battle.forces[side]) for side in Side}
            winner = random.choice([None, *SIDES, *SIDES])
            results[battle.hex] = Result(winner, losses, full_size=luck < 0.25)
    return results


def _mix(random):
    while any(conflicts(chosen := [kind() for kind in OPTIONS if random.random() < 0.5])):
        pass
    return replace(STANDARD, options=tuple(chosen))


def _roughened(random, position):
    board = position.board
    land = list(filter(board.is_land, board.graph))
    terrain = {hex: random.choice(list(STANDARD_TERRAIN)) for hex in land}
    sides = (frozenset((hex, near)) for hex in land for near in board.neighbors(hex))
    rivers = frozenset(side for side in sides if random.random() < 0.1)
    return replace(position, board=replace(board, geography=land_with(rivers, terrain=terrain)))


def _under(rules, random, position, order):
    """An order as it was, or one that only these options allow."""
    if rules.option(Engineering) and random.random() < 0.2:
        build, remove = (
            Fieldworks().plus(random.choice(list(Work)), random.randint(0, 2)) for _ in "12"
        )
        return Order(Action.TASK, task=Labor(build, remove, if_attacked=random.random() < 0.5))
    if rules.option(Movement) and order.path:
        onward = random.choices(position.board.graph.directions, k=random.randint(0, 3))
        return replace(order, path=(*order.path, *onward))
    return order


def _control(random, land, columns, mixing):
    control = {}
    for hex in land:
        home = Side.BLUE if 2 * hex.column <= columns else Side.RED
        if side := random.choice([None, *SIDES, *SIDES]) if random.random() < mixing else home:
            control[hex] = side
    return control | {land[0]: Side.BLUE, land[-1]: Side.RED}


def _road(random, board, land):
    road = [random.choice(land)]
    while len(road) < 8 and (onward := [h for h in board.neighbors(road[-1]) if h not in road]):
        road.append(random.choice(onward))
    return tuple(road)


def _units(random, formations, ground, turn):
    roster = [(each, HQ) for each in formations if random.random() < 0.9]
    roster += [
        (random.choice(formations), random.choice(KINDS)) for _ in range(random.randint(12, 26))
    ]
    random.shuffle(roster)
    units, points = {}, {}
    for number, (formation, kind) in enumerate(roster):
        id, size = f"{formation.side[0]}{number}", STANDARD.kinds[kind].stacking
        hex = random.choice(ground[formation.side])
        if points.get(hex, 0) + size > STANDARD.stacking_limit or random.random() < 0.06:
            hex = None
        points[hex] = points.get(hex, 0) + size
        if kind == HQ:
            due = None if hex else turn + random.randint(0, 2)
            units[id] = Unit(id, formation.id, formation.side, kind, hex, returns=due)
            continue
        full = {item: random.choice([2, 15, 60, 250]) for item in random.sample(ITEMS, 2)}
        held = {item: random.randint(1, count) for item, count in full.items()} if hex else {}
        repulsed = bool(hex) and random.random() < 0.2
        units[id] = Unit(id, formation.id, formation.side, kind, hex, held, full, repulsed)
    return units


def _order(random, position, unit):
    action, board = random.choice(ACTIONS), position.board
    if action is Action.REPLACE:
        items = random.choices([*unit.authorized, *unit.authorized, "Truck"], k=3)
        return Order(action, buy=tuple((item, random.randint(0, 60)) for item in items))
    if action in (Action.DIG, Action.HOLD):
        return Order(action)
    if unit.hex is None or random.random() < 0.1 or not board.neighbors(unit.hex):
        steps = random.randint(1, 2) if action is Action.MOVE else 1
        return Order(action, tuple(random.choices(board.graph.directions, k=steps)))
    by_road = [
        (board.graph.leg(unit.hex, middle), board.graph.leg(middle, end))
        for middle in board.neighbors(unit.hex)
        for end in board.neighbors(middle)
        if board.joined_by_road(unit.hex, middle) and board.joined_by_road(middle, end)
    ]
    if action is Action.MOVE and by_road and random.random() < 0.5:
        return Order(action, random.choice(by_road))
    around = board.neighbors(unit.hex)
    enemies = {other.hex for other in position.units.values() if other.side is not unit.side}
    hostile = [hex for hex in around if hex in enemies]
    target = random.choice(hostile if hostile and random.random() < 0.75 else around)
    return Order(action, (board.graph.leg(unit.hex, target),))


def _losses(random, position, force):
    held = pooled(position.units[id].equipment for id in force.units)
    most = random.choice([1, 4, 4, 40])
    return {item: random.randint(0, most) for item in [*held, random.choice(ITEMS)]}
