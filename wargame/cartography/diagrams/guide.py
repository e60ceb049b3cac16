"""The diagrams of the players' guide. The rulebook decides, and tells, every outcome in them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from wargame.cartography.diagrams.sand_table import Panel, Piece, SandTable, is_flat
from wargame.cartography.shapes import placed
from wargame.cartography.svg import INK, WHITE
from wargame.rulebook.forces.units import BRIGADE, DIVISION, HQ
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Direction, Hex, Place
from wargame.rulebook.narration.sentences import cause_in_words, tell
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.retreat import Refuge, find_refuge

RED, BLUE = Side.RED, Side.BLUE

BESIDE_THE_POINT = {
    What.HEX_TAKEN,
    What.BATTLE_DECLARED,
    What.BATTLE_LOSSES,
    What.INCOME,
    What.NO_INCOME,
}
TALLEST_STACK = 8


class Note(NamedTuple):
    """A sentence without its period, and the rule behind it."""

    text: str
    rule: str


class Diagram(NamedTuple):
    panels: list[Panel]
    notes: list[Note]


@lru_cache(maxsize=32)
def diagrams(scenario: Scenario) -> Mapping[str, Diagram]:
    on_hexes = isinstance(scenario.opening.board.graph, HexGrid)
    return {
        **({"directions": _directions(scenario)} if on_hexes else {}),
        "road_move": _road_move(scenario),
        "meeting": _meeting(scenario),
        "stacking": _stacking(scenario),
        "walking_in": _walking_in(scenario),
        "attack": _attack(scenario),
        "retreat": _retreat(scenario),
        "supply": _supply(scenario),
        "works": _works(scenario),
    }


def _directions(scenario: Scenario) -> Diagram:
    panels, line = [], "column" if is_flat(scenario) else "row"
    for title, hex in ((f"From an odd {line}", "B3"), (f"From an even {line}", "C2")):
        table = SandTable(scenario, ".... .... .... ....", [Piece(BLUE, BRIGADE, hex)])
        grid = table.grid
        marks = (_mark(table, grid.step(table.hex(hex), way), way) for way in grid.directions)
        panels.append(table.panel(title, marks="".join(marks)))
    return Diagram(panels, [])


def _road_move(scenario: Scenario) -> Diagram:
    pieces = [Piece(BLUE, BRIGADE, "A1", "move E E"), Piece(BLUE, BRIGADE, "A2", "move E E")]
    table = SandTable(scenario, "bbbb bbbb", pieces, road="A1 B1 C1 D1")
    steps = "two areas" if table.on_areas else "two hexes"
    return _march(table, f"Both are ordered {steps} {'south' if table.flat else 'east'}")


def _meeting(scenario: Scenario) -> Diagram:
    pieces = [Piece(BLUE, BRIGADE, "A2", "move E"), Piece(RED, DIVISION, "C2", "move W")]
    table = SandTable(scenario, "bbrr b.rr bbrr", pieces)
    return _battle(table, f"Both step into {table.place('B2')}", BLUE)


def _stacking(scenario: Scenario) -> Diagram:
    rules = scenario.rules
    fit = min(rules.stacking_limit // max(rules.kinds[DIVISION].stacking, 1), TALLEST_STACK)
    pieces = [Piece(RED, DIVISION, "C1", "move SW"), Piece(RED, DIVISION, "C2", "move W")]
    pieces += [Piece(RED, DIVISION, "B2")] * (fit - 1)
    table = SandTable(scenario, "rrrr rrrr", pieces)
    return _march(table, f"Two more are ordered into {table.place('B2')}")


def _walking_in(scenario: Scenario) -> Diagram:
    pieces = [Piece(BLUE, BRIGADE, "B2", "move W"), Piece(RED, DIVISION, "C2", "move W")]
    table = SandTable(scenario, "bbrr bbrr", pieces)
    return _march(table, f"One attacks {table.place('B2')} as the other leaves it")


def _attack(scenario: Scenario) -> Diagram:
    pieces = [
        Piece(BLUE, BRIGADE, "B2"),
        Piece(RED, DIVISION, "C2", "move W"),
        Piece(RED, DIVISION, "C1", "support SW"),
    ]
    table = SandTable(scenario, "bbrr bbrr bbrr", pieces)
    return _battle(table, "An attack, with support in yellow", RED)


def _retreat(scenario: Scenario) -> Diagram:
    pieces = [
        Piece(BLUE, BRIGADE, "B2"),
        Piece(RED, DIVISION, "C2", "move W"),
        Piece(RED, DIVISION, "A1"),
        Piece(BLUE, BRIGADE, "C1"),
    ]
    table = SandTable(scenario, "rbbr bbrr bbbr", pieces)
    moved, _ = table.move()
    ended, events = table.finish(moved, RED)
    choices = list(enumerate(_refuges(table, "1", table.direction("W")), 1))
    occupied = table.position.stacks()
    marks = (_mark(table, to.hex, str(rank), aside=to.hex in occupied) for rank, to in choices)
    return Diagram(
        [
            table.panel("Where the defender would go, best first", moved, marks="".join(marks)),
            table.panel(f"If {scenario.side_names[RED]} wins", ended, trails=events),
        ],
        [
            Note(f"Choice {rank} is {to.hex}: {cause_in_words(scenario, to.why)}", "R3")
            for rank, to in choices
        ],
    )


def _supply(scenario: Scenario) -> Diagram:
    sources = {BLUE: "A2", RED: "E3"}
    panels, notes = [], []
    for title, holders, lost in (
        ("The line bends around enemy ground", "bbbbb bbrbb rrrrr", "C2"),
        ("With a little more lost, it breaks", "bbrbb bbrbb rrrrr", "C1"),
    ):
        table = SandTable(scenario, holders, [Piece(BLUE, HQ, "E2")], sources=sources)
        panels.append(table.panel(title, supply=True))
        _, events = table.finish(Moved(table.position))
        if any(event.what is What.NO_INCOME and event.side is BLUE for event in events):
            notes.append(
                Note(f"With {table.place(lost)} lost, the HQ’s formation has no income", "L5")
            )
    return Diagram(panels, notes)


def _works(scenario: Scenario) -> Diagram:
    table = SandTable(scenario, "bb", [Piece(BLUE, BRIGADE, "B1", "dig")])
    panels, notes = [table.panel("Ordered to dig", orders=table.orders)], []
    ended = Moved(table.position)
    for title in ("A turn later", "And once more"):
        moved, ordered = table.move(ended.position)
        ended, events = table.finish(moved)
        panels.append(table.panel(title, ended))
        notes += _told(table, ordered + events)
    return Diagram(panels, notes)


def _march(table: SandTable, title: str) -> Diagram:
    moved, events = table.move()
    before = table.panel(title, orders=table.orders)
    return Diagram([before, table.panel("After the deadline", moved)], _told(table, events))


def _battle(table: SandTable, title: str, winner: Side) -> Diagram:
    moved, ordered = table.move()
    ended, events = table.finish(moved, winner)
    after = table.panel(f"If {table.scenario.side_names[winner]} wins", ended, trails=events)
    return Diagram([table.panel(title, moved), after], _told(table, ordered + events))


def _refuges(table: SandTable, id: str, way: Direction) -> Iterator[Refuge]:
    """Every hex that R3 would send a unit to, found by barring each choice in turn."""
    board, unit = Table(table.scenario.rules, table.position), table.position.units[id]
    barred: set[Place] = set()
    line = table.grid.bearing(Hex(2, 2), table.grid.step(Hex(2, 2), way))

    def enemy_in(hex: Place) -> bool:
        return bool(board.combat_units_in(hex, unit.side.enemy))

    while refuge := find_refuge(board, unit, line, enemy_in, barred):
        barred.add(refuge.hex)
        yield refuge


def _told(table: SandTable, events: Events) -> list[Note]:
    return [Note(tell(table.scenario, e), e.rule) for e in events if e.what not in BESIDE_THE_POINT]


def _mark(table: SandTable, hex: Place, text: str, *, aside: bool = False) -> str:
    """A lettered disc in a hex, or beside the counter in it."""
    disc = f'<circle r="18" fill="{WHITE}" stroke="{INK}" stroke-width="1.5"/>'
    label = f'<text y="7" font-size="20" font-weight="600" fill="{INK}">{text}</text>'
    mark = f'<g class="mark">{disc}{label}</g>'
    return placed(table.position.board, mark, hex, (30, 20) if aside else (0, 0))
