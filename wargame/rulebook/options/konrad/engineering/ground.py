"""Engineers' work on the ground itself: open bridges, roads and clearings (EN8 to EN10)."""

from collections.abc import Iterator
from dataclasses import replace

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.konrad.engineering.fieldworks import Engineered
from wargame.rulebook.options.konrad.engineering.points import save
from wargame.rulebook.rules.rule_option import Fact, Mark
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.groundworks import CLEARED, groundworks_on, worked
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


def has_river(board: Board, hex: Place) -> bool:
    """Bridged or not."""
    return any((hex, near) in board.geography.crossings for near in board.neighbors(hex))


def joined_by_a_road_in(board: Board, hex: Place) -> list[Place]:
    """The neighbors that it has no road to, and would have."""
    now = groundworks_on(board)
    then = worked(board, now._replace(roads=now.roads | {hex}))
    unjoined = (near for near in board.neighbors(hex) if not board.joined_by_road(hex, near))
    return [near for near in unjoined if then.joined_by_road(hex, near)]


def is_wooded(board: Board, hex: Place) -> bool:
    return board.geography.like(hex) in CLEARED


def build_road(table: Table, unit: Unit, price: int | None) -> Iterator[str]:
    """EN9. It yields why not, if it cannot."""
    hex = table.hex_of(unit.id)
    if not price:
        yield "engineering.no_roads"
    elif not joined_by_a_road_in(table.board, hex):
        yield "engineering.nothing_to_join"
    elif _paid(table, unit, price):
        state = table.state(Engineered)
        table.keep(replace(state, roads=tuple(sorted({*state.roads, hex}))))
        table.note(What.OPTIONAL, "EN9", unit, cause="engineering.road")
    else:
        yield "engineering.short_for_road"


def clear_woods(table: Table, unit: Unit, price: int | None) -> Iterator[str]:
    """EN10, likewise."""
    hex = table.hex_of(unit.id)
    if not price:
        yield "engineering.no_clearing"
    elif not is_wooded(table.board, hex):
        yield "engineering.no_woods"
    elif _paid(table, unit, price):
        state = table.state(Engineered)
        table.keep(replace(state, cleared=tuple(sorted({*state.cleared, hex}))))
        table.note(What.OPTIONAL, "EN10", unit, cause="engineering.cleared")
    else:
        yield "engineering.short_for_cleared"


def open_and_close_bridges(table: Table, levels: int) -> None:
    """EN8."""
    state = table.state(Engineered)
    whole = {hex for hex, works in state.built.items() if works.bridge >= levels}
    if changed := whole.symmetric_difference(state.bridged):
        table.keep(replace(state, bridged=tuple(sorted(whole))))
    for hex in sorted(changed):
        cause = "engineering.opened" if hex in whole else "engineering.closed"
        table.events.append(Event(What.OPTIONAL, "EN8", hex=hex, cause=cause))


def facts(position: Position, hex: Place) -> Iterator[Fact]:
    board, state = position.board, position.state(Engineered)
    if hex in state.bridged:
        yield Fact("Bridge", "open: a road over each river along its sides", "EN8")
    if hex in state.roads:
        ends = [str(near) for near in board.neighbors(hex) if board.joined_by_road(hex, near)]
        yield Fact("Engineers’ road", f"to {', '.join(ends) or 'nowhere yet'}", "EN9")
    if hex in state.cleared:
        yield Fact("Woods", "cleared by engineers", "EN10")


def marks(state: Engineered) -> Iterator[Mark]:
    for hex in state.roads:
        yield Mark(hex, "Road", "Engineers have built a road")
    for hex in state.cleared:
        yield Mark(hex, "Clear", "Engineers have cleared the woods")


def _paid(table: Table, unit: Unit, price: int) -> bool:
    left = table.state(Engineered).points.get(unit.id, 0) - price
    if left >= 0:
        save(table, unit, left)
    return left >= 0
