"""Sea zones, with their names and borders, and an anchor for each port."""

from wargame.cartography.geometry import polyline
from wargame.cartography.shapes import placed, shapes_of
from wargame.cartography.svg import PAPER, escape, group, stroke
from wargame.rulebook.map.board import Board
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.rules.numbers import Rules

ANCHOR = "M0-7V8M-4-3h8M-7 3a7 6 0 0 0 14 0M0-7a1.6 1.6 0 1 1 .1 0"
SEA_INK = "#2b6486"
NAME_SIZE = 20


def sea_chart(rules: Rules, board: Board) -> str:
    if not (sea := rules.option(Sea)):
        return ""
    waters, shapes = sea.waters(board), shapes_of(board)
    borders = "".join(polyline(line) for link in waters.borders for line in shapes.along([link]))
    drawn = [zone_border(borders)]
    # An area that is a zone by itself has its name on the map already.
    named = {station: name for station, name in waters.names.items() if name != str(station)}
    drawn += (placed(board, _name(name), station, (0, 70)) for station, name in named.items())
    for port in sorted(waters.ports):
        # On the shore, where neither a counter nor the town's name covers it.
        east = board.graph.way(port, waters.offshore(port, waters.zones_off(port)[0])).real >= 0
        drawn.append(placed(board, anchor(), port, (44 if east else -44, 22)))
    return group("sea-chart", "".join(drawn))


def zone_border(path: str) -> str:
    return stroke(path, SEA_INK, 2.5, 'stroke-dasharray="7 7"')


def anchor() -> str:
    disc = f'<circle r="12" fill="{PAPER}" stroke="{SEA_INK}" stroke-width="1.5"/>'
    return group("badge", f"<title>A port</title>{disc}{stroke(ANCHOR, SEA_INK, 1.8)}")


def _name(name: str) -> str:
    looks = f'font-size="{NAME_SIZE}" font-style="italic" letter-spacing="1.5" fill="{SEA_INK}"'
    return f"<text {looks}>{escape(name)}</text>"
