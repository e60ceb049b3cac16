"""Warships with no battle or convoy stalk the enemy, take the zones that pay, and blockade."""

from collections import defaultdict
from math import ceil

from wargame.computer.pieces.navy import ODDS, Navy
from wargame.computer.pieces.pool import Lot
from wargame.computer.pieces.strengths import Stance
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.territory_income.numbers import IncomeNumbers
from wargame.rulebook.options.economy.territory_income.seas import owners

FADE = 0.5
"""What is left of a zone's pull a turn further off."""
RANGE, ABROAD, IDLE = 3, 0.55, 0.1
"""How far from home a zone keeps its pull, what is left for each zone more, and its least."""
HOME = 0.3
"""The pull of a coast that transports threaten, as a share of its worth."""
PREY, CONSORT = 0.12, 0.04
"""The pull of a weaker fleet for each PU of its price, and of friends for each point of danger."""


def patrol(navy: Navy) -> None:
    war, pays = navy.war, _takings(navy)
    for zone in war.pool.places(Domain.SEA):
        forces: dict[object, list[Lot]] = defaultdict(list)
        for lot in war.pool.at(Domain.SEA, zone):
            forces[war.flag(lot.share), navy.squadrons[lot].is_submerged].append(lot)
        for lots in forces.values():
            _send_pickets(navy, lots, pays)
            if lots := [lot for lot in lots if lot.left]:
                _cruise(navy, lots, pays)


def _takings(navy: Navy) -> dict[Place, float]:
    """What a warship would earn, or cost the enemy, in each zone that has none yet."""
    war, pays = navy.war, dict[Place, float]()
    if not (income := war.rules.option(IncomeNumbers)):
        return pays
    held, values = owners(income, war.rules, war.table), income.values(war.board)
    for zone, coast in navy.waters.coasts.items():
        is_ours = zone in held and war.table.formations[held[zone]].side is war.side
        hostile = sum(values.get(p, 0) for p in coast if war.table.control.get(p) is war.side.enemy)
        earned = 0 if is_ours else income.sea_zones.get(zone, 0) * (1 + (zone in held))
        pays[zone] = earned + min(hostile, max(income.blockade.values(), default=0))
    return pays


def _send_pickets(navy: Navy, lots: list[Lot], pays: dict[Place, float]) -> None:
    """The cheapest ship goes alone to a zone that pays and is safe, if the rest can spare it."""
    war, lot = navy.war, min(lots, key=lambda lot: lot.price)
    for zone in sorted(navy.reach[lot], key=lambda zone: -pays.get(zone, 0)):
        spare = war.guard[lot.place] - navy.danger(lot.place, lot.share)
        if lot.left and pays.get(zone) and spare >= navy.strength(lot):
            is_safe = navy.danger(zone, lot.share) < navy.strength(lot)
            if is_safe and not navy.is_held(zone, lot.share) and navy.sail(lot, 1, zone):
                pays[zone] = 0


def _from_home(navy: Navy, ship: Unit) -> dict[Place, int]:
    """The zones between each zone and the home coasts that a ship's nation still holds."""
    war = navy.war
    nation = war.nations.nation_of(war.table, ship) if war.nations else None
    coasts = filter(war.holds, nation.ground if nation else ())
    ways = navy.waters.ways_from(z for place in coasts for z in navy.waters.zones_off(place))
    return {zone: len(way) - 1 for zone, way in ways.items()}


def _cruise(navy: Navy, lots: list[Lot], pays: dict[Place, float]) -> None:
    war, lead = navy.war, min(lots, key=lambda lot: navy.squadrons[lot].speed)
    attack = sum(navy.strength(lot, Stance.ATTACK) * lot.left for lot in lots)
    ways, speed = navy.ways(lead), max(navy.squadrons[lead].speed, 1)

    from_home = _from_home(navy, lead.share)

    def pull(zone: Place) -> float:
        if navy.is_held(zone, lead.share):
            price = sum(war.rules.worth(each.equipment) for each in war.enemy[Domain.SEA][zone])
            value = PREY * price * min(attack / (ODDS * war.defenders(zone) + 1), 1) ** 3
        else:
            friends = war.guard.get(zone, 0) * (zone != lead.place)
            value = pays.get(zone, 0) + CONSORT * min(navy.danger(zone, lead.share), 3 * friends)
        for coast in filter(war.menace.get, navy.waters.coasts[zone]):
            value += HOME * war.worth[coast] * min(war.menace[coast] / (war.guard[coast] + 5), 1)
        beyond = max(from_home.get(zone, 0) - RANGE, 0)
        return (value + IDLE) * ABROAD**beyond * FADE ** ceil(len(ways[zone]) / speed)

    goal = max(ways, key=pull)
    strength = sum(navy.strength(lot) * lot.left for lot in lots)
    end = navy.stage(lots, ways[goal], strength, escorted=False)
    pays[goal] = 0
    for lot in lots:
        navy.sail(lot, lot.left, end)
