"""What a side may know. Everything that people see is made from what this returns."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.masking import Mask
from wargame.rulebook.visibility.national import without_national_secrets

NEVER_CARRIED_OUT = {
    What.ORDER_REFUSED,
    What.ROAD_MOVE_CUT,
    What.STOPPED_SHORT,
    What.TURNED_BACK,
    What.MARCH_CUT,
    What.TASK_CUT,
    What.TASK_NOT_DONE,
    What.MARCH_HALTED,
    What.ASSETS_REFUSED,
    What.SUPPORT_CUT,
}
"""These leave no mark on the map, and would give away what the enemy meant to do."""


@dataclass(frozen=True, slots=True)
class Known:
    """A situation as one side knows it. The rulebook can run on it like any other."""

    moved: Moved
    events: Events

    @property
    def position(self) -> Position:
        return self.moved.position


def known_to(
    rules: Rules,
    side: Side | None,
    moved: Moved,
    events: Events,
    *,
    turn_is_over: bool,
    campaign_is_over: bool = False,
) -> Known:
    """`events` are those of the half of a turn, or of the edit, that led to `moved`.

    A spectator, who has no side, knows what both sides know. A finished turn has no secrets,
    except those of nations and of fog of war, which are kept until the campaign is over.
    """
    if rules.governments and not campaign_is_over:
        moved, events = without_national_secrets(rules, side, moved, events)
    fog = None if campaign_is_over else rules.option(Fog)
    position, pending = moved.position, moved.pending
    units, formations = position.units, position.formations
    # SK5: a stack that is passing has a standing march, which outlasts the turn.
    passing = {id: each for id, each in pending.regroupings.items() if formations[id].side is side}
    if turn_is_over and not fog:
        if pending.regroupings and not campaign_is_over:
            moved = replace(moved, pending=replace(pending, regroupings=passing))
        return Known(moved, events)
    own = Orders(
        {id: order for id, order in pending.units.items() if units[id].side is side},
        {id: count for id, count in pending.buy_assets.items() if formations[id].side is side},
        directives={id: d for id, d in pending.directives.items() if formations[id].side is side},
        regroupings=passing,
    )
    seen = tuple(e for e in events if e.side is side or e.what not in NEVER_CARRIED_OUT)
    if fog:
        mask = Mask(rules, fog, side, position)
        position, seen = mask.position(), mask.events(seen) if events else ()
    return Known(Moved(position, moved.battles, own), seen)


def rules_to_show(rules: Rules, known: Position) -> Rules:
    """An option may name units in its numbers. Under fog, only those that the reader knows of."""

    def shown(value: Any, *, of_units: bool = False) -> Any:
        if is_dataclass(value) and not isinstance(value, type):
            named = ((each.name, each.metadata.get("of_units", False)) for each in fields(value))
            return replace(value, **{n: shown(getattr(value, n), of_units=of) for n, of in named})
        if not (isinstance(value, Mapping) or type(value) is tuple):
            return value
        keys = [key for key in value if not of_units or key in known.units]
        if isinstance(value, Mapping):
            return {key: shown(value[key]) for key in keys}
        return tuple(map(shown, keys))

    return replace(rules, options=shown(rules.options)) if rules.option(Fog) else rules
