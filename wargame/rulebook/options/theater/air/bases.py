"""Moving a wing's base, by choice (AR4) or because it is taken (AR5)."""

from wargame.rulebook.forces.units import Domain
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.air.losses import lose_share
from wargame.rulebook.options.theater.air.missions import Rebase
from wargame.rulebook.options.theater.air.numbers import AirNumbers
from wargame.rulebook.options.theater.air.words import BASE_TAKEN, EVACUATED, LEFT_BEHIND, REBASED
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.checking import standing
from wargame.rulebook.steps.losses import destroy


def rebase(turn: Moving) -> None:
    for wing, order in standing(turn):
        if wing.hex and isinstance(order.task, Rebase):
            turn.table.note(What.OPTIONAL, "AR4", wing, to=order.task.target, cause=REBASED)
            turn.table.change(wing.id, hex=order.task.target)


def evacuate(air: AirNumbers, table: Table) -> None:
    for wing in table.afield(Domain.AIR):
        base = table.hex_of(wing.id)
        if table.control.get(base) is not wing.side.enemy:
            continue
        if refuge := _refuge(air, table, wing.side, base):
            table.note(What.OPTIONAL, "AR5", wing, to=refuge, cause=EVACUATED)
            lose_share(table, wing.id, air.evacuation_percent / 100, "AR5", LEFT_BEHIND, refuge)
            if table.units[wing.id].hex:
                table.change(wing.id, hex=refuge)
        else:
            destroy(table, wing.id, "AR5", BASE_TAKEN)


def _refuge(air: AirNumbers, table: Table, side: Side, base: Place) -> Place | None:
    """The nearest friendly place, and if possible one with no enemy next to it."""
    board = table.board

    def danger(place: Place) -> tuple[bool, int]:
        near = any(table.combat_units_in(each, side.enemy) for each in board.neighbors(place))
        return near, board.distance(base, place)

    held = (
        at for at in board.graph.within(base, air.rebase_range) if table.control.get(at) is side
    )
    return min((at for at in held if not board.closed_between(base, at)), key=danger, default=None)
