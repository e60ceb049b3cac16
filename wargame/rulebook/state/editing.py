"""Applying a webmaster's edit, which must leave a position that the rules allow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import HQ, Domain, Holdings, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.stacking import barring, broken
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.events import Event, Events, What, Why
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table


class BadEdit(Exception):
    """Its words can follow "Nothing was changed:", and depend on no secret."""


def apply(rules: Rules, moved: Moved, edit: edits.Edit) -> tuple[Moved, Events]:
    """Raises `BadEdit`. The battles, and the orders still to be carried out, stay as they are."""
    table = Table(rules, moved.position)
    match edit:
        case edits.Move():
            _move(table, edit)
        case edits.Withdraw():
            _withdraw(table, edit)
        case edits.BringBack():
            _bring_back(table, edit)
        case edits.Reinforce():
            _reinforce(table, edit)
        case edits.SetHoldings():
            _set_holdings(table, edit)
        case edits.SetStores():
            _set_stores(table, edit)
        case edits.SetControl():
            _set_control(table, edit)
        case edits.SetWorks():
            _set_works(table, edit)
        case _:
            assert_never(edit)
    if not (events := tuple(table.events)):
        raise BadEdit("that is how things already stand")
    _spare_the_battles(moved, events)
    for option in rules.options_of(OptionHooks):
        option.after_edit(table)
    return replace(moved, position=table.position()), tuple(table.events)


def formations_affected(position: Position, orders: Orders, events: Events) -> set[str]:
    """Those whose orders name a unit, reach a hex or draw on stores that an edit changed."""
    units, hexes = {event.unit for event in events}, set(_hexes_of(events))
    stores = {event.formation for event in events if not event.unit}
    affected = {formation for formation in orders.buy_assets if formation in stores}
    for id, order in orders.units.items():
        unit = position.units[id]
        way = (unit.hex, *position.board.entered(unit.hex, order.path)) if unit.hex else ()
        if id in units or unit.formation in stores or not hexes.isdisjoint(way):
            affected.add(unit.formation)
    for unit in map(position.units.__getitem__, orders.allotments):
        if unit.id in units or unit.formation in stores:
            affected.add(unit.formation)
    affected.update(position.units[id].formation for id in units & orders.dispositions.keys() if id)
    return affected | {
        unit.formation
        for unit in position.units.values()
        if unit.id in units and unit.is_hq and _draws_supplies(position, orders, unit)
    }


def _draws_supplies(position: Position, orders: Orders, hq: Unit) -> bool:
    """Whatever a formation buys comes through its HQ (L2, L4)."""
    buyers = (position.units[id].formation for id, order in orders.units.items() if order.buy)
    supported = (position.units[id].formation for id in orders.allotments)
    return hq.formation in {*buyers, *supported, *orders.buy_assets}


def _move(table: Table, edit: edits.Move) -> None:
    unit = _on_the_map(table, edit.unit)
    if unit.hex != edit.to:
        table.note(What.PLACED, "G3", unit, to=edit.to)
        _put(table, unit, edit.to)


def _withdraw(table: Table, edit: edits.Withdraw) -> None:
    for unit in (_on_the_map(table, edit.unit), *table.cargo_of(edit.unit)):
        table.note(What.WITHDRAWN, "G2", unit, equipment={i: -n for i, n in unit.equipment.items()})
        table.change(unit.id, hex=None, equipment={}, repulsed=False, aboard=None)


def _bring_back(table: Table, edit: edits.BringBack) -> None:
    unit = _unit(table, edit.unit)
    if unit.hex:
        raise BadEdit(f"that unit is already on the map, in {unit.hex}")
    table.note(What.REINFORCED, "G2", unit, to=edit.to)
    table.change(unit.id, returns=None, arrival=None, repulsed=False, aboard=None)
    _equip(table, unit, edit.equipment)
    _put(table, unit, edit.to)


def _reinforce(table: Table, edit: edits.Reinforce) -> None:
    side = _side_of(table, edit.formation)
    if edit.unit in table.units:
        raise BadEdit(f"there is already a unit with the id {edit.unit!r}")
    if edit.kind == HQ and edit.formation in table.hqs:
        raise BadEdit("that formation already has an HQ, and may have only one (G2)")
    full = _checked(table, edit.equipment)
    if edit.kind not in table.rules.kinds:
        raise BadEdit(f"there is no kind of unit called {edit.kind!r}")
    table.create(
        Unit(edit.unit, edit.formation, side, edit.kind, None, {}, full, insignia=edit.insignia)
    )
    _bring_back(table, edits.BringBack(edit.unit, edit.to, edit.equipment))


def _set_holdings(table: Table, edit: edits.SetHoldings) -> None:
    unit, authorized = _on_the_map(table, edit.unit), _checked(table, edit.authorized)
    if unit.is_hq:
        raise BadEdit("an HQ has no equipment (G2)")
    _equip(table, unit, edit.equipment)
    _require_room(table, table.hex_of(unit.id))
    if authorized != unit.authorized:
        table.note(What.AUTHORIZED_SET, "G2", unit, tally=authorized)
        table.change(unit.id, authorized=authorized)


def _set_stores(table: Table, edit: edits.SetStores) -> None:
    _side_of(table, edit.formation)
    if min(edit.assets, edit.logistics) < 0:
        raise BadEdit("a formation cannot have fewer than no assets or points")
    formation = table.formations[edit.formation]
    if assets := edit.assets - formation.assets:
        table.note(What.ASSETS_SET, "G2", formation, assets=assets, number=edit.assets)
    if points := edit.logistics - formation.logistics:
        table.note(What.POINTS_SET, "G2", formation, points=points, number=edit.logistics)
    table.book(formation.id, assets, points)


def _set_control(table: Table, edit: edits.SetControl) -> None:
    for hex in edit.hexes:
        _require_land(table, hex)
        if table.units_in(hex) and table.control.get(hex) is not edit.side:
            raise BadEdit(f"{hex} belongs to the unit that stands in it; move the unit first (G5)")
        _hand_over(table, hex, edit.side)


def _set_works(table: Table, edit: edits.SetWorks) -> None:
    _require_land(table, edit.hex)
    if not 0 <= edit.level <= table.rules.most_works:
        raise BadEdit(f"the level of works runs from 0 to {table.rules.most_works} (G6)")
    if table.works.pop(edit.hex, 0) != edit.level:
        table.events.append(Event(What.WORKS_SET, "G6", hex=edit.hex, number=edit.level))
    if edit.level:
        table.works[edit.hex] = edit.level


def _put(table: Table, unit: Unit, hex: Place) -> None:
    if unit.domain is Domain.SEA:
        if hex not in table.board.water:
            raise BadEdit(f"{hex} is not water, and ships stay in the water (G1)")
    elif unit.on_land or not any(
        ship.hex == hex and ship.side is unit.side for ship in table.afield(Domain.SEA)
    ):
        _require_land(table, hex)
    if any(other.side is not unit.side for other in table.units_in(hex)):
        raise BadEdit(
            f"{hex} holds an enemy unit, and no {table.board.graph.terms.one} holds both sides (G3)"
        )
    table.change(unit.id, hex=hex)
    if unit.on_land:
        _require_room(table, hex)
        _hand_over(table, hex, unit.side)
    elif limit := barring(table.rules.craft_limits, table.craft_with(unit, hex), unit):
        raise BadEdit(f"{hex} would hold more than {limit}")


def _require_room(table: Table, hex: Place) -> None:
    if limit := broken(table.limits, table.units_in(hex)):
        raise BadEdit(f"{hex} would hold more than {limit}")


def _hand_over(table: Table, hex: Place, side: Side | None) -> None:
    if table.control.get(hex) is side:
        return
    if side:
        table.control[hex] = side
    else:
        del table.control[hex]
    table.events.append(Event(What.CONTROL_SET, "G5", side, hex=hex))
    if table.works.pop(hex, 0):
        table.events.append(Event(What.WORKS_SET, "G6", hex=hex, cause=Why.CAPTURED))


def _equip(table: Table, unit: Unit, equipment: Holdings) -> None:
    held = _checked(table, equipment)
    if not (unit.is_hq or held):
        raise BadEdit("a combat unit on the map needs some equipment (G2)")
    if held and unit.is_hq:
        raise BadEdit("an HQ has no equipment (G2)")
    changes = {i: held.get(i, 0) - unit.equipment.get(i, 0) for i in {**unit.equipment, **held}}
    if gained := {item: change for item, change in changes.items() if change > 0}:
        table.note(What.HOLDINGS_RAISED, "G2", unit, equipment=gained)
    if taken := {item: change for item, change in changes.items() if change < 0}:
        table.note(What.HOLDINGS_CUT, "G2", unit, equipment=taken)
    table.change(unit.id, equipment=held)


def _checked(table: Table, holdings: Holdings) -> Holdings:
    for item, count in holdings.items():
        if item not in table.rules.equipment:
            raise BadEdit(f"{item!r} is not on the price list")
        if count < 0:
            raise BadEdit(f"a unit cannot hold fewer than no {item}")
    return {item: count for item, count in holdings.items() if count}


def _unit(table: Table, id: str) -> Unit:
    if id not in table.units:
        raise BadEdit(f"there is no unit with the id {id!r}")
    return table.units[id]


def _on_the_map(table: Table, id: str) -> Unit:
    if not (unit := _unit(table, id)).hex:
        raise BadEdit("that unit is not on the map; bring it back first")
    return unit


def _side_of(table: Table, formation: str) -> Side:
    if formation not in table.formations:
        raise BadEdit(f"there is no formation with the id {formation!r}")
    return table.formations[formation].side


def _require_land(table: Table, hex: Place) -> None:
    if not table.board.is_land(hex):
        raise BadEdit(f"{hex} is {'water' if table.board.has(hex) else 'off the map'} (G1)")


def _spare_the_battles(moved: Moved, events: Events) -> None:
    """Their odds are fixed, and people may have fought them. Their units are in these hexes."""
    touched, places = set(_hexes_of(events)), moved.position.board.graph.terms.many
    for battle in moved.battles:
        ways = (hex for thrust in battle.thrusts.values() for hex in (thrust.start, *thrust.path))
        if not touched.isdisjoint([*battle.hexes, *ways]):
            raise BadEdit(
                f"that touches the units or {places} of the battle in {battle.hex}; "
                "wait for the turn to end, or roll back to its orders"
            )


def _hexes_of(events: Events) -> Iterator[Place]:
    return (hex for event in events for hex in (event.hex, event.to) if hex)
