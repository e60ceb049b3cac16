"""Part L: works, replacements, assets, income and returning HQs."""

from bisect import bisect_left

from wargame.rulebook.forces.orders import Action, Refusal
from wargame.rulebook.forces.units import Domain, Formation, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.stacking import Stacking, broken
from wargame.rulebook.state.events import Event, What, Why
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.industry import has_supply
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.table import Table


def keep_and_dig_works(turn: Finishing) -> None:
    table = turn.table
    for hex in sorted(table.works):
        if not any(table.rules.kinds[unit.kind].digs for unit in table.units_in(hex)):
            del table.works[hex]
            table.events.append(Event(What.WORKS_LOST, "L1", hex=hex, cause=Why.UNMANNED))

    dug: set[Place] = set()
    for unit in _ordered_to(turn, Action.DIG):
        if not (hindrance := _hindrance_to_digging(table, unit, dug)):
            dug.add(hex := table.hex_of(unit.id))
            table.works[hex] = table.works.get(hex, 0) + 1
            table.note(What.WORKS_DUG, "L1", unit, number=table.works[hex])
        elif unit.id not in turn.builders:
            table.note(What.NOT_DUG, "L1", unit, cause=hindrance)


def check_replacements(turn: Finishing) -> None:
    for unit in _ordered_to(turn, Action.REPLACE):
        if not unit.hex:
            turn.table.note(What.NOT_REPLACED, "L2", unit, cause=Why.LEFT_THE_MAP)
        elif refusal := _refusal(turn, unit):
            turn.table.note(What.REPLACEMENTS_REFUSED, "L2", unit, cause=refusal)
        else:
            turn.replacing.append(unit.id)


def buy_replacements(turn: Finishing) -> None:
    table = turn.table
    for id in turn.replacing:
        lines = [(item, asked) for item, asked in turn.moved.pending.units[id].buy if asked]
        if not lines:
            table.note(What.NOT_REPLACED, "L3", table.units[id], cause=Why.NOTHING_ASKED)
        surplus = []
        for item, asked in lines:
            needed = min(asked, table.units[id].lacks(item))
            if needed:
                _buy(turn, table.units[id], item, needed)
            if needed < asked:
                surplus.append({item: asked - needed})
        if surplus:
            unit, tally = table.units[id], pooled(surplus)
            table.note(What.NOT_REPLACED, "L3", unit, tally=tally, cause=Why.NOT_LACKING)


def buy_assets(turn: Finishing) -> None:
    table, price = turn.table, turn.table.rules.asset_price
    for id, formation in table.start.formations.items():
        if not (asked := turn.moved.pending.buy_assets.get(id)):
            continue
        fault = _supply_fault(turn, id)
        count = 0 if fault else min(asked, _points_left(turn, id) // price)
        if count:
            table.book(id, assets=count, points=-count * price)
            table.note(What.ASSETS_BOUGHT, "L4", formation, assets=count, points=-count * price)
        if count < asked:
            cause = fault or Why.NO_POINTS
            table.note(What.ASSETS_CUT, "L4", formation, number=asked - count, cause=cause)


def pay_income(turn: Finishing) -> None:
    table = turn.table
    extras = [(option, option.income(table)) for option in table.rules.options_of(OptionHooks)]
    governments = table.rules.governments
    for formation in list(table.formations.values()):
        if formation.id in governments:  # NA3: it needs no HQ, and has no use for assets.
            if formation.income:
                table.book(formation.id, points=formation.income)
                table.note(What.INCOME, "NA3", formation, points=formation.income)
            for option, points in extras:
                _add_to_income(table, formation, option, points.get(formation.id, 0))
        elif not has_supply(table.rules, table.board):
            continue
        elif fault := _supply_fault(turn, formation.id):
            table.note(What.NO_INCOME, "L5", formation, cause=fault)
        else:
            assets = 0 if table.start.is_surprised(formation.side) else table.rules.assets_per_turn
            table.book(formation.id, assets=assets, points=formation.income)
            table.note(What.INCOME, "L5", formation, assets=assets, points=formation.income)
            for option, points in extras:
                _add_to_income(table, formation, option, points.get(formation.id, 0))


def note_units_cut_off(turn: Finishing) -> None:
    """It changes nothing. A formation with no supplied HQ has been noted whole, for its income."""
    table, lines = turn.table, turn.lines
    hqs = {id: table.hq_hex(id) for id in table.formations if not _supply_fault(turn, id)}
    for unit in table.units.values():
        if unit.domain is Domain.SEA:
            continue
        if unit.hex and (hq := hqs.get(unit.formation)) and lines.cuts_off(unit.hex, hq):
            table.note(What.CUT_OFF, "L2", unit, cause=lines.unit_fault(unit.hex, hq))


def return_hqs(turn: Finishing) -> None:
    table = turn.table
    for id in table.hqs.values():
        hq = table.units[id]
        if hq.returns is None or hq.returns > table.start.turn + 1:
            continue
        if source := _source_for(table, hq):
            table.note(What.RETURNED, "L6", hq, to=source)
            table.change(id, hex=source, returns=None)
        else:
            table.note(What.RETURN_DELAYED, "L6", hq)


def _add_to_income(table: Table, formation: Formation, option: OptionHooks, points: int) -> None:
    """What each option adds or takes is a line of its own in the ledger. No one runs into debt."""
    if change := max(points, -table.formations[formation.id].logistics):
        table.book(formation.id, points=change)
        rule, cause = f"{option.letter}1", option.income_cause
        table.note(What.OPTIONAL, rule, formation, cause=cause, points=change)


def _ordered_to(turn: Finishing, action: Action) -> list[Unit]:
    """The units with this order, in roster order. Some may have left the map."""
    table, orders = turn.table, turn.moved.pending.units
    ids = table.in_roster_order(id for id, order in orders.items() if order.action is action)
    return [table.units[id] for id in ids]


def _hindrance_to_digging(table: Table, unit: Unit, dug: set[Place]) -> Why | None:
    """Why a digger adds nothing, if it does not. `dug` have had their level this turn."""
    if not unit.hex:
        return Why.LEFT_THE_MAP
    if unit.hex != table.start.units[unit.id].hex:
        return Why.DRIVEN_BACK
    if unit.hex in dug:
        return Why.ANOTHER_DIGGER
    return Why.WORKS_FINISHED if table.works.get(unit.hex, 0) >= table.rules.most_works else None


def _buy(turn: Finishing, unit: Unit, item: str, needed: int) -> None:
    """One line of a unit's list, as far as there is room and the points go."""
    table, price = turn.table, turn.table.rules.equipment[item].price
    wanted = _as_many_as_fit(table, unit, item, needed)
    if wanted < needed:
        surplus = {item: needed - wanted}
        table.note(What.REPLACEMENTS_CUT, "L3", unit, tally=surplus, cause=Why.NO_ROOM)
    if count := min(wanted, _points_left(turn, unit.formation) // price):
        table.book(unit.formation, points=-count * price)
        table.change(unit.id, equipment=pooled([unit.equipment, {item: count}]))
        table.note(What.REPLACED, "L3", unit, equipment={item: count}, points=-count * price)
    if count < wanted:
        turn.out_of_points.add(unit.formation)
        table.note(What.REPLACEMENTS_CUT, "L3", unit, tally={item: wanted - count})


def _refusal(turn: Finishing, unit: Unit) -> str | None:
    table, here = turn.table, turn.table.hex_of(unit.id)
    if any(table.combat_units_in(hex, unit.side.enemy) for hex in table.board.neighbors(here)):
        return Refusal.NEAR_ENEMY
    return turn.lines.unit_fault(here, table.hq_hex(unit.formation))


def _supply_fault(turn: Finishing, formation: str) -> str | None:
    """Why a formation has no supplied HQ, if it has none."""
    hq = turn.table.hq_hex(formation)
    if hq is None:
        return Why.NO_HQ
    return turn.lines.hq_fault(hq)


def _as_many_as_fit(table: Table, unit: Unit, item: str, wanted: int) -> int:
    """Under some kinds of stacking, a unit grows with its equipment."""
    if not unit.on_land or not table.rules.options_of(Stacking):
        return wanted
    others = [other for other in table.units_in(table.hex_of(unit.id)) if other is not unit]

    def too_many(count: int) -> bool:
        grown = unit._replace(equipment=pooled([unit.equipment, {item: count}]))
        return bool(broken(table.limits, [*others, grown]))

    return bisect_left(range(1, wanted + 1), True, key=too_many) if too_many(wanted) else wanted


def _points_left(turn: Finishing, formation: str) -> int:
    return 0 if formation in turn.out_of_points else turn.table.formations[formation].logistics


def _source_for(table: Table, hq: Unit) -> Place | None:
    held = [s for s in table.board.sources.get(hq.side, ()) if table.control.get(s) is hq.side]
    places = (u.hex for u in table.units.values() if u.formation == hq.formation and u.hex)
    near = next(places, None)
    return min(held, key=lambda hex: table.board.distance(hex, near) if near else 0, default=None)
