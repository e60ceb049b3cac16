"""Part M under action points: everyone marches at once, one impulse at a time (AP4, AP5)."""

from collections import deque

from wargame.rulebook.map.places import Place
from wargame.rulebook.planning.routes import bars
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Thrust
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.steps.checking import pay_for
from wargame.rulebook.steps.movement import turn_back_the_surplus

OVERRAN_HQ = "action_points.overran_hq"
CAUGHT = "action_points.caught"


def march(turn: Moving) -> None:
    """Afterward `turn.paths` holds the hexes that each unit really entered."""
    ordered, marching = dict(turn.paths), _March(turn)
    for impulse in sorted({due for id in ordered for due in turn.spent[id]}):
        marching.take_steps(impulse)
    for id, attack in turn.overruns.items():
        if turn.paths[id] == ordered[id] and id not in marching.among_staff:
            pay_for(turn.table, turn.table.units[id], attack, "AP3")
            turn.attacks[id] = attack
    # These were added to as the impulses went by, and later steps rely on the roster's order.
    turn.attacks = {id: turn.attacks[id] for id in turn.table.in_roster_order(turn.attacks)}
    turn.meetings = {id: turn.meetings[id] for id in turn.table.in_roster_order(turn.meetings)}


class _March:
    def __init__(self, turn: Moving) -> None:
        self.turn, self.table = turn, turn.table
        self.ahead = {
            id: deque(zip(turn.spent[id], path, strict=False))
            for id, path in turn.paths.items()
            if path
        }
        """For each unit still on the move, its steps: the impulse, and the hex."""
        self.contested: set[Place] = set()
        self.among_staff: set[str] = set()
        """The units that have run into an enemy HQ."""
        turn.paths = dict.fromkeys(turn.paths, ())

    def take_steps(self, impulse: int) -> None:
        self._collide(impulse)
        self._halt_before_the_enemy(impulse)
        self._meet(impulse)
        entered: dict[str, tuple[Place, ...]] = {
            id: (hex,) for id, hex in self._due(impulse).items()
        }
        turn_back_the_surplus(self.table, entered)
        for id, path in entered.items():
            if path:
                self.table.note(What.MOVED, "AP4", self.table.units[id], to=path[0])
                self.table.march(id, path)
                self.turn.paths[id] += path
                self.ahead[id].popleft()
            if not (path and self.ahead[id]):
                del self.ahead[id]
        self._overrun_hqs({path[0] for path in entered.values() if path})

    def _due(self, impulse: int) -> dict[str, Place]:
        return {id: steps[0][1] for id, steps in self.ahead.items() if steps[0][0] == impulse}

    def _collide(self, impulse: int) -> None:
        """Enemies that are each about to enter the other's hex attack each other, for nothing."""
        table, due = self.table, self._due(impulse)
        lines = {
            id: (table.units[id].side, table.hex_of(id), steps[0][1])
            for id, steps in self.ahead.items()
            if table.units[id].fights
        }
        taken = set(lines.values())
        head_on = {
            frozenset((here, hex))
            for id, (side, here, hex) in lines.items()
            if id in due and (side.enemy, hex, here) in taken
        }
        for id, (_, here, hex) in lines.items():
            if frozenset((here, hex)) in head_on:
                self._engage(id, self.turn.attacks)

    def _halt_before_the_enemy(self, impulse: int) -> None:
        for id, hex in self._due(impulse).items():
            if bars(self.table, self.table.units[id], hex):
                self.table.note(What.STOPPED_SHORT, "AP5", self.table.units[id], to=hex)
                del self.ahead[id]

    def _meet(self, impulse: int) -> None:
        units = self.table.units
        due = {id: hex for id, hex in self._due(impulse).items() if units[id].fights}
        red, blue = ({hex for id, hex in due.items() if units[id].side is side} for side in Side)
        self.contested |= red & blue
        for id, hex in due.items():
            if hex in self.contested:
                self._engage(id, self.turn.meetings)

    def _engage(self, id: str, thrusts: dict[str, Thrust]) -> None:
        _, hex = self.ahead.pop(id)[0]
        thrusts[id] = Thrust(self.table.hex_of(id), (hex,))
        self.table.note(What.MET, "AP5", self.table.units[id], to=hex)

    def _overrun_hqs(self, hexes: set[Place]) -> None:
        """All in the hex halt, the HQ too, and M5 parts them."""
        for hex in sorted(hexes):
            stack = self.table.units_in(hex)
            if len({unit.side for unit in stack}) == 1:
                continue
            for unit in stack:
                had_more_to_do = self.ahead.pop(unit.id, None) or unit.id in self.turn.overruns
                if had_more_to_do and unit.id not in self.among_staff:
                    if unit.fights:
                        self.table.note(What.MARCH_CUT, "AP5", unit, to=hex, cause=OVERRAN_HQ)
                    else:
                        self.table.note(What.MARCH_HALTED, "AP5", unit, cause=CAUGHT)
                self.among_staff.add(unit.id)
