"""Wings with nothing else to do bomb industry, if the enemy should lose more by it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wargame.computer.plan import Plan
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE, Values
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.theater.air.missions import Bomb
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.nations.relations import barrier_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.table import Table


def bomb_industry(plan: Plan) -> None:
    wings = plan.free(Domain.AIR)
    for n, place in raids_for(plan.picture.table, plan.picture.side, wings):
        plan.assign(wings[n], Bomb(place))


def raids_for(table: Table, side: Side, wings: Sequence[Unit]) -> Iterator[tuple[int, Place]]:
    """Wings by number, with targets. They have no escorts, and so keep away from interceptors."""
    rules, foe, distance = table.rules, side.enemy, table.board.distance
    air, dice, industry = rules.option(Air), rules.option(DiceNumbers), rules.option(Industry)
    if not (air and dice and industry):
        return
    bombers = [n for n, w in enumerate(wings) if any(v.bombing_die for v in dice.types_in(w))]
    plants = industry.factories(rules, table) if bombers else {}
    guards = [
        (table.hex_of(wing.id), dice.scramble_of(wing) * dice.scramble_to_land)
        for wing in table.afield(Domain.AIR)
        if wing.side is foe and any(each.intercepts for each in dice.types_in(wing))
    ] * dice.intercept_bombing
    sent, nations = Counter[Place](), rules.option(Nations)

    def gain(wing: Unit, place: Place) -> float:
        kind, total = plants[place].type, 0.0
        downed = kind.anti_air / ANTI_AIR_DIE
        for item, count in wing.equipment.items():
            if (values := dice.values_of(item)).bombing_die:
                risked = 0 if values.suicide else downed * rules.equipment[item].price
                total += count * ((1 - downed) * _mean_damage(values) * kind.repair_price - risked)
        return total / (1 + sent[place])

    for n in bombers:
        wing, start = wings[n], table.hex_of(wings[n].id)
        is_barred = barrier_for(nations, table, wing) if nations else None
        gains = {
            place: gain(wing, place)
            for place in table.board.graph.within(start, air.radius_of(wing))
            if place in plants and table.control.get(place) is foe
            if all(distance(base, place) > reach for base, reach in guards)
            if not table.board.closed_between(start, place)
            if not (is_barred and is_barred(start, place))
        }
        if (place := max(gains, key=gains.__getitem__, default=None)) and gains[place] > 0:
            sent[place] += 1
            yield n, place


def _mean_damage(values: Values) -> float:
    faces = range(1, values.bombing_die + 1)
    return sum(max(face + values.bombing_bonus, 0) for face in faces) / len(faces)
