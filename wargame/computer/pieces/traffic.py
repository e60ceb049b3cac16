"""The plan counts room only where moves end. The rulebook says who is stopped on the way."""

from dataclasses import replace

from wargame.rulebook.forces.orders import Action, Orders, combined
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import move


def halt_those_turned_back(
    rules: Rules, position: Position, friends: Orders, own: Orders
) -> Orders:
    """Each is ordered only as far as it would get. One that halts may stop another in turn."""
    while True:
        _, events = move(rules, position, combined([friends, own]), NO_DICE)
        stopped = {e.unit for e in events if e.what is What.TURNED_BACK}.intersection(own.units)
        units = dict(own.units)
        for id in filter(None, stopped):
            steps = sum(event.what is What.MOVED and event.unit == id for event in events)
            order = units.pop(id)
            if 0 < steps < len(order.path):
                units[id] = order.cut_to(steps, Action.MOVE)
        if not stopped:
            return own
        own = replace(own, units=units)
