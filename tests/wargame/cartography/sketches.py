"""A small scenario to draw, and ways to look into a drawing."""

from dataclasses import replace
from xml.etree import ElementTree

from tests.wargame.boards import turn_file, unit
from wargame.cartography.curves import scatter
from wargame.cartography.maps import draw_map
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Direction
from wargame.rulebook.map.terrain import STANDARD_TERRAIN
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import move

UNITS = {
    "b-hq": unit("hq", "B4"),
    "b1": unit("brigade", "D4", {"M1A1": 50}, authorized={"M1A1": 100}),
    "r-hq": unit("hq", "H4"),
    "r1": unit("division", "E4"),
    "r2": unit("recon", "E4"),
    "r3": unit("division", "E3"),
    "r4": unit("recon", "H2"),
}
GEOGRAPHY = {"towns": [{"name": "Fulda", "hex": "D4", "size": "town"}]}


def sketch(units=UNITS, **keys):
    return read_scenario(sketch_file(units, **keys))


def sketch_file(units=UNITS, **keys):
    document = turn_file(
        units=units,
        map={"roads": {"A4": ["H2", "G2", "F2"]}},
        turn=1,
        id="sketch",
        title="Sketch",
        victory={"last_turn": 5, "objectives": ["D4"], "red_needs": 1},
        **{"geography": GEOGRAPHY} | keys,
    )
    for formation in document["formations"]:
        formation["name"] = formation["id"].title()
    for each in document["units"]:
        arm = "headquarters" if each["kind"] == "hq" else "armor"
        each.update(name=f"Unit {each['id']}", label=each["id"], arm=arm, size="brigade")
    return document


def orders(**given):
    """Orders written like `r1="move W W"`."""
    words = {id: text.split() for id, text in given.items()}
    return Orders(
        {id: Order(Action(do), tuple(map(Direction, path))) for id, (do, *path) in words.items()}
    )


def after(scenario, **given):
    return move(scenario.rules, scenario.opening, orders(**given), Dice("seed"))


def drawn(scenario, moved=None, **options):
    svg = draw_map(scenario, moved or Moved(scenario.opening), ground_url="/ground.svg", **options)
    return ElementTree.fromstring(svg)


def with_class(root, names):
    return [
        each for each in root.iter() if set(names.split()) <= set(each.get("class", "").split())
    ]


def titled(root, title):
    return [each for each in root.iter() if each.findtext("title") == title]


def vast(side=500, units=UNITS, **keys):
    """The sketch in the corner of a large map, with patches of terrain and a ragged front."""
    small, half = sketch(units, **keys), side // 2
    board = replace(
        small.opening.board, graph=replace(small.opening.board.graph, columns=side, rows=side)
    )
    kinds = [None, None, *STANDARD_TERRAIN]
    terrain = {
        hex: kind
        for hex in board.graph
        if (kind := kinds[scatter((hex.column + hex.row % 3) // 5, hex.row // 4) % len(kinds)])
    }
    control = {
        hex: Side.BLUE if hex.column < half + scatter(hex.row // 2) % 4 else Side.RED
        for hex in board.graph
    }
    board = replace(board, geography=replace(small.geography, terrain=terrain))
    return replace(
        small,
        opening=replace(small.opening, board=board, control=control | small.opening.control),
    )


def with_geography(scenario, geography):
    board = replace(scenario.opening.board, geography=geography)
    return replace(scenario, opening=replace(scenario.opening, board=board))
