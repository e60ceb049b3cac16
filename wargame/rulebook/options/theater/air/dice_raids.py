"""Under the dice battle: strikes on land, with or without a battle, and bombing (DB12 to DB14)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.dice_battle.clashes import is_a_fight, settle
from wargame.rulebook.options.battles.dice_battle.muster import MOST_PIECES, Clash
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE
from wargame.rulebook.options.theater.air.losses import roll
from wargame.rulebook.options.theater.air.missions import AirAssault, Bomb, Drop, Strike
from wargame.rulebook.options.theater.air.sorties import Sorties
from wargame.rulebook.options.theater.air.words import (
    BOMBED,
    BOMBS_DROPPED,
    EXPENDED,
    NO_TARGET,
    OUTFOUGHT,
    RAID_FLOWN,
    SHOT_DOWN,
    WRECKED,
)
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.state.industry import HasIndustry, Plant, plants_on
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.steps.checking import standing


def fly_overland(turn: Moving) -> None:
    """Once the land moves are made. The wings that are left over a battle then join it."""
    if not (numbers := turn.table.rules.option(DiceNumbers)):
        return
    sorties, table = Sorties(numbers, turn), turn.table
    strikes = {at: w for at, w in sorties.ordered(Strike).items() if at not in table.board.water}
    raids = sorties.ordered(Bomb)
    drops = [(u, o.task.target) for u, o in standing(turn) if isinstance(o.task, Drop | AirAssault)]
    thrusts = chain(turn.attacks.items(), turn.meetings.items())
    marching = [(table.units[id], thrust.target) for id, thrust in thrusts]
    flying = [(wing, at) for at, wings in chain(strikes.items(), raids.items()) for wing in wings]
    threats: dict[tuple[Place, Side], list[Unit]] = defaultdict(list)
    for unit, place in (*marching, *flying, *drops):
        if table.control.get(place) is not unit.side or unit.on_land:
            threats[place, unit.side.enemy].append(unit)
    for place, wings in strikes.items():
        sorties.take_off(wings, place)
    sorties.rise(threats, scrambling=numbers.scramble_to_land)

    def below(place: Place) -> list[Unit]:
        return [*table.units_in(place), *(unit for unit, at in marching if at == place)]

    for place, wings in raids.items():
        _raid(sorties, place, wings, below(place))
    for place, wings in strikes.items():
        sorties.dogfight(place, wings, below(place))
    for unit, place in drops if numbers.intercept_strikes else ():
        escorted = any(wing.side is unit.side for wing in sorties.over(place))
        if not escorted and sorties.interceptors(place, unit.side.enemy):
            del turn.orders[unit.id]
            table.note(What.TASK_NOT_DONE, "AR6", unit, cause=OUTFOUGHT)


def strike_alone(turn: Moving) -> None:
    """DB13: where no battle was declared. Units that are in one elsewhere are not there to hit."""
    if not (numbers := turn.table.rules.option(DiceNumbers)):
        return
    sorties, table = Sorties(numbers, turn), turn.table
    fought_for = {place for battle in turn.battles for place in battle.hexes}
    engaged = {id for b in turn.battles for force in b.forces.values() for id in force.units}
    for place, wings in sorties.ordered(Strike).items():
        if place not in fought_for and place not in table.board.water:
            ashore = [u for u in table.units_in(place) if u.fights and u.id not in engaged]
            _strike(sorties, place, wings, [*ashore, *sorties.over(place)])
    for unit, order in standing(turn):
        if isinstance(order.task, Strike | Bomb):
            del turn.orders[unit.id]


def _strike(sorties: Sorties, place: Place, wings: Sequence[Unit], there: Sequence[Unit]) -> None:
    numbers, table = sorties.numbers, sorties.table
    holders = {unit.side for unit in there if unit.hex == place}
    raiders = [wing for wing in wings if wing.side.enemy in holders]
    side, ids = (raiders or wings)[0].side, [wing.id for wing in raiders]
    raiders = [wing for wing in raiders if wing.side is side]
    targets = [unit for unit in there if unit.side is not side and not spares(table, unit, ids)]
    clash = Clash(Domain.LAND, place, (side,), [*raiders, *targets])
    if not (raiders and is_a_fight(numbers, table, clash)):
        for wing in wings:
            table.note(What.OPTIONAL, "DB13", wing, to=place, cause=NO_TARGET)
    elif outcome := settle(numbers, table, clash):
        sorties.claim(clash.units, outcome, "DB13", WRECKED, place)
        for id, lost in outcome.losses.items():
            sorties.lose(id, lost, "DB13", BOMBED if table.units[id].on_land else SHOT_DOWN, place)


def _raid(sorties: Sorties, place: Place, wings: Sequence[Unit], below: Sequence[Unit]) -> None:
    """DB14. The plant may have changed hands since the order was given."""
    table, plant = sorties.table, plants_on(sorties.table).get(place)
    raiders = []
    for wing in wings:
        if plant and table.control.get(place) is wing.side.enemy:
            table.note(What.OPTIONAL, "DB14", wing, to=place, cause=RAID_FLOWN)
            raiders.append(wing)
        else:
            table.note(What.OPTIONAL, "DB14", wing, to=place, cause=NO_TARGET)
    sorties.dogfight(place, raiders, below, bombing=True)
    if plant and table.dice is not NO_DICE and (industry := table.rules.option(HasIndustry)):
        damage = sum(_bomb(sorties, table.units[wing.id], place, plant) for wing in raiders)
        if damage:
            industry.bomb(table, place, damage, "DB14")


def _bomb(sorties: Sorties, wing: Unit, place: Place, plant: Plant) -> int:
    """The damage that a wing does, once the plant has fired at each of its bombers."""
    table, downed, spent, damage, came = sorties.table, Counter[str](), Counter[str](), 0, False
    for item, count in wing.equipment.items():
        values = sorties.numbers.values_of(item)
        for n in range(min(count, MOST_PIECES) if values.bombing_die else 0):
            if roll(table, "DB14", "flak", wing.id, item, n) * ANTI_AIR_DIE < plant.anti_air:
                downed[item] += 1
                continue
            face = 1 + int(roll(table, "DB14", "bombs", wing.id, item, n) * values.bombing_die)
            damage, came = damage + max(face + values.bombing_bonus, 0), True
            spent[item] += values.suicide
    if came:
        table.note(What.OPTIONAL, "DB14", wing, to=place, cause=BOMBS_DROPPED, number=damage)
    for lost, cause in ((downed, SHOT_DOWN), (+spent, EXPENDED)):
        if lost:
            sorties.lose(wing.id, dict(lost), "DB14", cause, place)
    return damage
