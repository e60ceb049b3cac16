"""What a national sheet buys, and the units that then take the field (PD2 to PD6)."""

from dataclasses import replace
from typing import NamedTuple

from wargame.rulebook.options.theater.nations.option import nations_in
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.production import wording
from wargame.rulebook.options.theater.production.numbers import ProductionNumbers
from wargame.rulebook.options.theater.production.records import (
    Budget,
    Economy,
    Loss,
    Rebuild,
    account_of,
    amend,
)
from wargame.rulebook.options.theater.purchases import (
    CANCELED,
    NONE_LEFT,
    NOT_OFFERED,
    buyer_of,
    government_of,
)
from wargame.rulebook.options.theater.unit_purchases import Purchase
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.supply import lines_on
from wargame.rulebook.state.table import Table

MOST_ROWS = 20


def spend(numbers: ProductionNumbers, table: Table, nation: Nation, budget: Budget) -> None:
    for rebuild in budget.rebuild[:MOST_ROWS]:
        _rebuild(numbers, table, nation, rebuild)
    for purchase in budget.build[:MOST_ROWS]:
        _build(numbers, table, nation, purchase)
    if max(len(budget.rebuild), len(budget.build)) > MOST_ROWS:
        numbers.refuse(table, nation, "the rest", wording.TOO_MANY, MOST_ROWS)
    _upgrade(numbers, table, nation, budget.upgrades)
    _buy_bombers(numbers, table, nation, budget.bombers)
    was = account_of(table, nation)
    target, against = budget.target or was.target, budget.against or was.against
    against = against if against in nations_in(table.rules).by_id else was.against
    if (target, against) != (was.target, was.against):
        amend(table, nation, target=target, against=against)
        name = nations_in(table.rules).name_of(against) if against else "the enemy"
        government, item = government_of(table, nation), f"the {target} of {name}"
        table.note(What.OPTIONAL, "PD6", government, cause=wording.AIMED, item=item)


def deliver(numbers: ProductionNumbers, table: Table, nation: Nation) -> None:
    waiting = []
    for delivery in account_of(table, nation).deliveries:
        if delivery.unit and not numbers.can_return(table, table.units[delivery.unit]):
            government = government_of(table, nation)
            table.note(What.OPTIONAL, "PD3", government, cause=CANCELED, item=delivery.design)
        elif delivery.due > table.start.turn or not numbers.deliver(table, nation, delivery):
            waiting.append(delivery)
    amend(table, nation, deliveries=tuple(waiting))


def note_losses(numbers: ProductionNumbers, turn: Moving | Finishing) -> None:
    """PD4. Lines are traced as they were before this half of the turn."""
    table = turn.table
    if not (ends := [event for event in table.events if event.what is What.DESTROYED]):
        return
    start = table.start
    lines = lines_on(table.as_set_out())
    for event in ends:
        unit = table.units[event.unit or ""]
        if unit.is_hq or not (nation := buyer_of(table, table.rules, unit)):
            continue
        place = start.units[unit.id].hex if unit.id in start.units else None
        has_a_line = place and start.control.get(place) is unit.side and lines.reach_source(place)
        loss = Loss(start.turn, cut_off=not has_a_line)
        amend(table, nation, lost={**account_of(table, nation).lost, unit.id: loss})


def _rebuild(numbers: ProductionNumbers, table: Table, nation: Nation, rebuild: Rebuild) -> None:
    if not (offer := numbers.rebuilds(table, nation).get(rebuild.unit)):
        numbers.refuse(table, nation, "a lost unit", wording.NOT_LOST)
        return
    if table.start.turn < offer.first_turn:
        numbers.refuse(table, nation, offer.design.name, wording.TOO_SOON, offer.first_turn)
        return
    unit, account = table.units[rebuild.unit], account_of(table, nation)
    purchase = Purchase(offer.design.name, FormationId(unit.formation), rebuild.at)
    if delivery := numbers.order(table, nation, purchase, offer.price, unit):
        lost = {id: loss for id, loss in account.lost.items() if id != unit.id}
        amend(table, nation, lost=lost, deliveries=(*account.deliveries, delivery))


def _build(numbers: ProductionNumbers, table: Table, nation: Nation, purchase: Purchase) -> None:
    design, account = numbers.by_name.get(purchase.design), account_of(table, nation)
    if not design or design not in numbers.on_offer(table, nation):
        numbers.refuse(table, nation, purchase.design[:100], NOT_OFFERED)
    elif not (left := numbers.left_to_build(account, design)):
        numbers.refuse(table, nation, design.name, NONE_LEFT, design.most)
    elif delivery := numbers.order(table, nation, purchase, numbers.price_of(account, design)):
        built = {**account.built, design.name: left.start}
        amend(table, nation, built=built, deliveries=(*account.deliveries, delivery))


def _upgrade(numbers: ProductionNumbers, table: Table, nation: Nation, asked: int) -> None:
    government, state = government_of(table, nation), table.state(Economy)
    id, limit = FormationId(government.id), numbers.upgrade_limit(table, government.side)
    had, price = state.upgrades.get(id, 0), numbers.upgrade_price
    levels = _buy(numbers, table, nation, _Goods("an upgrade", price, limit, "PD5"), had, asked)
    if levels != had:
        table.keep(replace(state, upgrades={**state.upgrades, id: levels}))


def _buy_bombers(numbers: ProductionNumbers, table: Table, nation: Nation, asked: int) -> None:
    goods = _Goods("a strategic bomber", numbers.bomber_price, numbers.most_bombers, "PD6")
    had = account_of(table, nation).bombers
    amend(table, nation, bombers=_buy(numbers, table, nation, goods, had, asked))


class _Goods(NamedTuple):
    name: str
    price: int
    limit: int
    rule: str


def _buy(
    numbers: ProductionNumbers, table: Table, nation: Nation, goods: _Goods, had: int, asked: int
) -> int:
    """How many the nation has afterward."""
    cause = wording.UPGRADED if goods.rule == "PD5" else wording.BOMBERS
    for count in range(had + 1, had + asked + 1):
        if count > goods.limit:
            numbers.refuse(table, nation, goods.name, wording.AT_THE_LIMIT, goods.limit)
        elif numbers.pay(
            table, nation, goods.name, goods.price, goods.rule, cause=cause, number=count
        ):
            continue
        return count - 1
    return had + asked
