"""What the computer buys as the head of a nation."""

from collections import Counter, defaultdict

from wargame.rulebook.forces.units import Domain
from wargame.rulebook.options.theater.nations.records import Nation
from wargame.rulebook.options.theater.production.bombing import victims_of
from wargame.rulebook.options.theater.production.numbers import ProductionNumbers
from wargame.rulebook.options.theater.production.records import Budget, Economy, Rebuild, account_of
from wargame.rulebook.options.theater.production.spending import MOST_ROWS, spend
from wargame.rulebook.options.theater.purchases import buyer_of, government_of
from wargame.rulebook.options.theater.research.option import Research
from wargame.rulebook.options.theater.unit_purchases import Design, Purchase
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.state.table import Table

SHARES = {Domain.LAND: 6, Domain.AIR: 2, Domain.SEA: 2}
"""How it divides what it spends on new units, among the domains that it can build."""
NEAR = 3
"""How near an enemy must be to a formation's units to add to its need."""
FELT = 0.4
"""The share of a bomber's hits that it expects to fall on units that the enemy will buy."""


def budget_for(numbers: ProductionNumbers, table: Table, nation: Nation, turns_left: int) -> Budget:
    """Cheap rebuilding first, then new units, and upgrades and bombers when they are better.

    It tries each purchase on the table, which is its own, and saves for one that it cannot afford.
    It buys nothing that would come too late to take an order.
    """
    budget = Budget()
    while turns_left > 0 and len(budget.build) + len(budget.rebuild) < MOST_ROWS:
        wanted, before = (
            _next(numbers, table, nation, turns_left),
            government_of(table, nation).logistics,
        )
        if wanted:
            spend(numbers, table, nation, wanted)
        if not wanted or government_of(table, nation).logistics == before:
            break
        budget = Budget(
            budget.rebuild + wanted.rebuild,
            budget.build + wanted.build,
            budget.upgrades + wanted.upgrades,
            budget.bombers + wanted.bombers,
        )
        if max(budget.upgrades, budget.bombers) == MOST_ROWS:
            break
    return budget


def _next(
    numbers: ProductionNumbers, table: Table, nation: Nation, turns_left: int
) -> Budget | None:
    rules, account = table.rules, account_of(table, nation)
    government = government_of(table, nation)
    designs: dict[Domain, list[Design]] = defaultdict(list)
    can_place = {domain for domain in Domain if numbers.sites(table, nation, domain)}
    spent = Counter[Domain]()
    for design in numbers.on_offer(table, nation):
        domain = rules.kinds[design.kind].domain
        spent[domain] += design.price * account.built.get(design.name, 0)
        is_in_time = design.delay < turns_left
        if is_in_time and domain in can_place and numbers.left_to_build(account, design):
            designs[domain].append(design)

    def value(design: Design) -> float:
        """Strength for each point. Each one bought makes another of its design less wanted."""
        variety = 1 + account.built.get(design.name, 0) / 4
        return rules.worth(design.equipment) / numbers.price_of(account, design) / variety

    best = {domain: max(each, key=value) for domain, each in designs.items()}
    bargains = [
        (offer.price / offer.design.price, id)
        for id, offer in numbers.rebuilds(table, nation).items()
        if offer.first_turn <= table.start.turn and offer.price <= government.logistics
        if offer.design.delay < turns_left and table.units[id].domain in can_place
        if table.units[id].formation in numbers.hosts(table, nation)
        if not (account.lost[id].cut_off and table.units[id].domain in best)
    ]
    if bargains:
        return Budget(rebuild=(Rebuild(min(bargains)[1]),))
    level = table.state(Economy).upgrades.get(FormationId(government.id), 0)
    if level < numbers.upgrade_limit(table, government.side):
        own = (u for u in table.units.values() if u.fights and u.side is government.side)
        army = (unit for unit in own if buyer_of(table, rules, unit) is nation)
        gain = sum(rules.worth(unit.equipment) for unit in army) * numbers.upgrade_percent / 100
        if gain / numbers.upgrade_price > (value(best[Domain.LAND]) if Domain.LAND in best else 0):
            return Budget(upgrades=1)
    raids = turns_left // numbers.every
    wants_bombers = raids > 2 and (not best or _pays_for_itself(numbers, table, nation, raids))
    if wants_bombers and account.bombers < numbers.most_bombers and victims_of(table, nation):
        return Budget(bombers=1)
    if not best:
        return None
    domain = min(best, key=lambda each: (spent[each] + best[each].price) / SHARES[each])
    host = _neediest(numbers, table, nation, domain)
    return Budget(build=(Purchase(best[domain].name, host),))


def _pays_for_itself(numbers: ProductionNumbers, table: Table, nation: Nation, raids: int) -> bool:
    """Whether another bomber should cost the enemy more than its price. Each is worth less."""
    research, side = table.rules.option(Research), government_of(table, nation).side
    percent = research.bombing_percent(table, side) if research else 100
    harm = raids * numbers.most_hits / 2 * numbers.per_hit * percent / 100 * FELT
    return harm / (1 + account_of(table, nation).bombers) > numbers.bomber_price


def _neediest(
    numbers: ProductionNumbers, table: Table, nation: Nation, domain: Domain
) -> FormationId | None:
    """Of its own formations with such units, the one with most enemies near for each of them."""
    hosts, enemy = numbers.hosts(table, nation, domain), government_of(table, nation).side.enemy
    afield = table.afield(domain)
    places = {id: [u.hex for u in afield if u.formation == id and u.hex] for id in hosts}
    enemies = [unit.hex for unit in afield if unit.side is enemy and unit.hex]
    coming = Counter[str](each.formation for each in account_of(table, nation).deliveries)

    def need(id: str) -> float:
        distance = table.board.distance
        near = sum(any(distance(foe, own) <= NEAR for own in places[id]) for foe in enemies)
        return (near + 1) / (len(places[id]) + coming[id] + 1)

    own = [id for id in hosts if id in nation.formations and places[id]]
    return FormationId(max(own, key=need)) if own else None
