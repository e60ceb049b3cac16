"""Wings with nothing else to do bomb industry, if the enemy should lose more by it."""

from collections import Counter

from wargame.computer.plan import Plan
from wargame.rulebook.forces.orders import Action, Order
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE, Values
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.theater.air.missions import Bomb
from wargame.rulebook.options.theater.air.option import Air
from wargame.rulebook.planning.legal_orders import OrderChecker


def bomb_industry(plan: Plan) -> None:
    """It sends no escorts, and so keeps away from plants that interceptors guard."""
    picture, rules = plan.picture, plan.picture.rules
    air, dice, industry = rules.option(Air), rules.option(DiceNumbers), rules.option(Industry)
    if not (air and dice and industry):
        return
    table, foe, distance = picture.table, picture.side.enemy, picture.board.distance
    wings = [w for w in plan.free(Domain.AIR) if any(v.bombing_die for v in dice.types_in(w))]
    plants = industry.factories(rules, picture.position) if wings else {}
    guards = [
        (table.hex_of(wing.id), dice.scramble_of(wing) * dice.scramble_to_land)
        for wing in table.afield(Domain.AIR)
        if wing.side is foe and any(each.intercepts for each in dice.types_in(wing))
    ] * dice.intercept_bombing
    checker, sent = OrderChecker(rules, picture.position), Counter[Place]()

    def gain(wing: Unit, place: Place) -> float:
        kind, total = plants[place].type, 0.0
        downed = kind.anti_air / ANTI_AIR_DIE
        for item, count in wing.equipment.items():
            if (values := dice.values_of(item)).bombing_die:
                risked = 0 if values.suicide else downed * rules.equipment[item].price
                total += count * ((1 - downed) * _mean_damage(values) * kind.repair_price - risked)
        return total / (1 + sent[place])

    for wing in wings:
        near = picture.board.graph.within(table.hex_of(wing.id), air.radius_of(wing))
        targets = [
            place
            for place in near
            if place in plants
            and table.control.get(place) is foe
            and all(distance(base, place) > reach for base, reach in guards)
            and gain(wing, place) > 0
        ]
        for place in sorted(targets, key=lambda place: -gain(wing, place)):
            if checker.option(wing, Order(Action.TASK, task=Bomb(place))):
                plan.assign(wing, Bomb(place))
                sent[place] += 1
                break


def _mean_damage(values: Values) -> float:
    faces = range(1, values.bombing_die + 1)
    return sum(max(face + values.bombing_bonus, 0) for face in faces) / len(faces)
