"""Conquered ground belongs to the nation that took it, and freed ground goes back (NA3)."""

from dataclasses import replace

from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.options.theater.nations.records import Standings
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table

GIVEN_BACK = "nations.given_back"


def share_out_conquests(nations: NationNumbers, table: Table) -> None:
    """For the places that have changed hands in this half of the turn."""
    state, control = table.state(Standings), table.control
    conquests = {
        side: {p: id for p, id in state.conquests.get(side, {}).items() if control.get(p) is side}
        for side in Side
    }
    takers = {event.hex: event.unit for event in table.events if event.what is What.HEX_TAKEN}
    for place, id in takers.items():
        unit = table.units.get(id or "")
        if not (place and unit and control.get(place) is unit.side):
            continue
        home, own = nations.by_place.get(place), nations.nation_of(table, unit)
        conquests[unit.side].pop(place, None)
        if home and nations.side_of(table, home) is unit.side and nations.is_at_war(table, home):
            if own is not home:
                table.note(What.OPTIONAL, "NA3", unit, hex=place, cause=GIVEN_BACK, nation=home.id)
        elif patron := own if own and own.government else nations.by_formation.get(unit.formation):
            conquests[unit.side][place] = patron.id
    table.keep(replace(state, conquests={side: each for side, each in conquests.items() if each}))
