"""Small turns for tests: written briefly, played through the rulebook, and drawn as text.

`rulebook/cases/README.md` says what a brief turn leaves out.
"""

from contextlib import contextmanager
from dataclasses import dataclass

from wargame.formats.fields import validated
from wargame.formats.turn.turn_file import TurnFile
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.geography import Course, Geography
from wargame.rulebook.map.places import Hex
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved, Results
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move

MAP = {"columns": 9, "rows": 7, "sources": {"blue": ["A4"], "red": ["I4"]}}
CONTROL = {"blue": ["A1:D7"], "red": ["E1:I7"]}
EQUIPMENT = {
    "division": {"T80": 300},
    "brigade": {"M1A1": 100},
    "acr": {"M1A1": 100},
    "recon": {"BRDM2": 30},
}
SIDES = {"b": "blue", "r": "red"}
GROUND = {Side.BLUE: ".", Side.RED: "+", None: "?"}


def turn_file(*, units, formations=None, map=None, **keys):
    """A whole turn file. `units` and `formations` go by id; other keys are passed on."""
    formations = {"blue": {}, "red": {}} | (formations or {})
    return {
        "format": 1,
        "turn": 2,
        "map": MAP | (map or {}),
        "control": CONTROL,
        "formations": [
            {"id": id, "side": SIDES[id[0]], "assets": 5} | given
            for id, given in formations.items()
        ],
        "units": [_filled_out(id, given) for id, given in units.items()],
    } | keys


def _filled_out(id, given):
    usual = {} if given["kind"] == "hq" else {"equipment": EQUIPMENT[given["kind"]]}
    return {"id": id, "formation": SIDES[id[0]]} | usual | given | {"hex": given["hex"] or None}


def unit(kind, hex, equipment=None, **keys):
    return {"kind": kind, "hex": hex} | ({"equipment": equipment} if equipment else {}) | keys


def go(*path):
    return {"do": "move", "path": list(path)}


@dataclass(frozen=True)
class Played:
    """Everything that went into a turn and came out of it."""

    rules: Rules
    dice: Dice
    before: Position
    orders: Orders
    moved: Moved
    move_events: Events
    results: Results
    after: Position
    finish_events: Events

    @property
    def events(self):
        return self.move_events + self.finish_events

    def __str__(self):
        return "\n\n".join(
            [
                f"Seed {self.dice.seed!r}. Ground: . Blue, + Red, ? no one, ~ water, ^ works",
                picture(self.before),
                "\n".join(map(_line, self.move_events)),
                picture(self.moved.position),
                "\n".join(map(_line, self.finish_events)),
                picture(self.after),
            ]
        )


def play(document):
    """Resolve a turn file, and keep the rulebook's own values."""
    file = validated(TurnFile, document)
    rules, before = file.edited_opening()
    orders, dice = file.given_orders(), Dice(file.seed)
    moved, move_events = move(rules, before, orders, dice)
    results = file.checked_results(rules, moved)
    after, finish_events = finish(rules, moved, results, dice)
    return Played(rules, dice, before, orders, moved, move_events, results, after, finish_events)


@contextmanager
def shown(played):
    """Add the boards and the events to any failure inside."""
    try:
        yield played
    except Exception as failure:
        failure.add_note(str(played))
        raise


def picture(position):
    board, stacks = position.board, position.stacks()
    cells = {}
    for hex in board.graph:
        ground = "~" if hex in board.water else GROUND[position.control.get(hex)]
        ids = ",".join(each.id for each in stacks.get(hex, ()))
        cells[hex] = ground + "^" * position.works.get(hex, 0) + ids
    width = (max(map(len, cells.values())) // 2 + 1) * 2
    columns = range(1, board.graph.columns + 1)
    lines = ["   " + "".join(str(Hex(column, 1))[:-1].ljust(width) for column in columns)]
    for row in range(1, board.graph.rows + 1):
        indent = "" if row % 2 else " " * (width // 2)
        lines.append(f"{row:<3}{indent}" + "".join(cells[c, row].ljust(width) for c in columns))
    return "\n".join(line.rstrip() for line in lines)


def _line(event):
    details = list(event._asdict().items())[2:]
    return f"{event.rule} {event.what} " + " ".join(f"{k}={v}" for k, v in details if v)


def land_with(rivers, **more):
    """`rivers` are the pairs of hexes between which there is one."""
    return Geography(rivers=(Course("", tuple(map(tuple, rivers))),), **more)
