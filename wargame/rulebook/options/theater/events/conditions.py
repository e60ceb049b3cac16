"""Whether an event's conditions hold (EV1), and which units an effect falls on (EV2)."""

from collections.abc import Container

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY
from wargame.rulebook.options.theater.events.records import ON_NATIONS, Effect, Trigger
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.research.numbers import ResearchNumbers
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.table import Table


def chance_of(table: Table, trigger: Trigger, begun: Container[str], turn: int) -> int:
    """In percent, that an event begins on a turn."""
    if not trigger.from_turn <= turn <= (trigger.to_turn or turn):
        return 0
    if trigger.until in begun or (trigger.after and trigger.after not in begun):
        return 0
    if not (_nations_agree(table, trigger) and _is_researched(table, trigger)):
        return 0
    places = places_of(table, trigger)
    held = [place for place in places if table.control.get(place) is trigger.side]
    if len(held) < (trigger.at_least or len(places)):
        return 0
    empty = sum(not table.units_in(place) for place in held)
    rise = trigger.chance_per_turn * (turn - trigger.from_turn) + trigger.chance_per_empty * empty
    return min(trigger.chance + rise, 100)


def places_of(table: Table, trigger: Trigger) -> set[Place]:
    nations, land = table.rules.option(Nations), table.board.geography
    ground = nations.by_id[trigger.cities_of].ground if nations and trigger.cities_of else ()
    return {*trigger.holds, *(place for place in ground if land.like(place) == CITY)}


def falls_on(table: Table, effect: Effect, unit: Unit) -> bool:
    """Its chance aside."""
    if effect.does in ON_NATIONS:
        return False
    if effect.side not in (None, unit.side) or effect.formation not in (None, unit.formation):
        return False
    if effect.kinds and unit.kind not in effect.kinds:
        return False
    if effect.units is not None and unit.id not in effect.units:
        return False
    nations = table.rules.option(Nations)
    own = nations.nation_of(table, unit) if nations and effect.nation else None
    if effect.nation != (own and own.id):
        return False
    home = nations.by_place.get(unit.hex) if nations and unit.hex else None
    anywhere = not (effect.places or effect.country)
    return anywhere or unit.hex in effect.places or bool(home and home.id == effect.country)


def comes_up(table: Table, percent: int, rule: str, *subject: object) -> bool:
    """A forecast has no dice, and foresees only what is certain."""
    if percent >= 100 or table.dice is NO_DICE:
        return percent >= 100
    return 100 * table.dice.roll(rule, table.start.turn, *subject) < percent


def _nations_agree(table: Table, trigger: Trigger) -> bool:
    if not (nations := table.rules.option(Nations)):
        return True
    if trigger.at_war and not nations.is_at_war(table, nations.by_id[trigger.at_war]):
        return False
    return not trigger.conquered or nations.is_conquered(table, nations.by_id[trigger.conquered])


def _is_researched(table: Table, trigger: Trigger) -> bool:
    research, side = table.rules.option(ResearchNumbers), trigger.researched_by
    if not (research and side and trigger.research):
        return True
    return research.level(table, side, trigger.research) >= trigger.level
