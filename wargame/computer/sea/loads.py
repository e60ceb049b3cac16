"""Before the plan is made, stacks on quiet land split off what the transports can take."""

from collections import Counter

from wargame.computer.picture import Picture
from wargame.computer.sea.lands import GARRISON, fronts_of, is_ferry, masses_of
from wargame.computer.stacks.muster import Muster
from wargame.rulebook.forces.units import Domain, Holdings, Unit
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.transport.cargo import part_that_fits


def split_off_loads(muster: Muster) -> None:
    """A garrison inland sends its surplus to the coast."""
    table = muster.table
    if not ((sea := table.rules.option(Sea)) and sea.cargo):
        return
    navies = Navies(sea, table)
    ferries = [u for u in muster.free(Domain.SEA) if navies.is_afloat(u) and is_ferry(navies, u)]
    if not ferries:
        return
    picture = Picture(muster.scenario, table.position(), muster.side, ())
    fronts, cargoes = fronts_of(picture, mass_of := masses_of(picture)), navies.cargoes()
    for unit in muster.free(Domain.LAND) if fronts else ():
        here = table.hex_of(unit.id)
        if mass_of[here] in fronts or not table.rules.kinds[unit.kind].moves:
            continue
        keeps = GARRISON * (here in picture.place_of)
        if not navies.is_quay(here, unit.side):
            if keeps and (surplus := _surplus(navies, unit, keeps)):
                muster.split(unit, surplus)
            continue
        for ship in (s for s in ferries if navies.zone_of(s) in navies.waters.zones_off(here)):
            rest = table.units[unit.id]
            offered = rest._replace(equipment=_surplus(navies, rest, keeps))
            load = part_that_fits(navies, ship, cargoes[ship.id], offered)
            if load == rest.equipment:
                cargoes[ship.id].append(rest)
                break
            if load and (part := muster.split(rest, load)):
                cargoes[ship.id].append(part)


def _surplus(navies: Navies, unit: Unit, keeps: int) -> Holdings:
    """All but its cheapest pieces."""
    left = Counter(unit.equipment)
    for item in reversed(navies.table.rules.dearest_first(unit.equipment)):
        kept = min(keeps, left[item])
        left[item], keeps = left[item] - kept, keeps - kept
    return dict(+left)
