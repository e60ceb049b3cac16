"""What bombs and capture do to plants (IN5, IN6)."""

from dataclasses import replace

from wargame.rulebook.map.places import Place
from wargame.rulebook.options.economy.industry import wording
from wargame.rulebook.options.economy.industry.numbers import Factory, IndustryNumbers
from wargame.rulebook.options.economy.industry.records import Site, Sites
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.table import Table


def set_site(table: Table, place: Place, site: Site) -> None:
    state = table.state(Sites)
    table.keep(replace(state, changed=dict(sorted({**state.changed, place: site}.items()))))


def harm(table: Table, place: Place, plant: Factory, damage: int, rule: str, cause: str) -> None:
    total = max(plant.damage, min(plant.damage + damage, plant.most_damage))
    if plant.type.destroyed_at and total >= plant.type.destroyed_at:
        _wreck(table, place, plant, rule)
        return
    if total != plant.damage:
        set_site(table, place, Site(plant.type.name, total))
    _tell(table, place, plant, rule, cause, total)


def note_captures(turn: Moving) -> None:
    """Keep the places that changed hands in `move`, for `finish` to read."""
    table = turn.table
    if taken := table.captured():
        table.keep(replace(table.state(Sites), taken=tuple(taken)))


def damage_the_captured(numbers: IndustryNumbers, table: Table) -> set[Place]:
    """Returns all the places that have changed hands this turn."""
    state = table.state(Sites)
    taken = {*state.taken, *table.captured()}
    if state.taken:
        table.keep(replace(state, taken=()))
    plants = numbers.factories(table.rules, table)
    for place in sorted(taken & plants.keys()):
        if (plant := plants[place]).type.survives_capture:
            harm(table, place, plant, plant.type.capture_damage, "IN6", wording.CAPTURED)
        else:
            _wreck(table, place, plant, "IN6")
    return taken


def _wreck(table: Table, place: Place, plant: Factory, rule: str) -> None:
    set_site(table, place, Site())
    _tell(table, place, plant, rule, wording.WRECKED)


def _tell(table: Table, at: Place, plant: Factory, rule: str, cause: str, number: int = 0) -> None:
    name = plant.type.name
    table.events.append(Event(What.OPTIONAL, rule, hex=at, cause=cause, number=number, item=name))
