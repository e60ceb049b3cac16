"""The land masses, and on which of them there is still a war to carry troops to."""

from collections import defaultdict
from collections.abc import Mapping

from wargame.computer.picture import Picture
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.sea.navies import Navies

GARRISON = 5
"""The pieces that a stack leaves on an objective when the rest are wanted overseas."""

Fronts = Mapping[Place, list[int]]
"""By land mass, the objectives that are still to be taken, or that have the enemy near."""


def masses_of(picture: Picture) -> dict[Place, Place]:
    """For all land, the first place of the land that it is joined to."""
    board, masses = picture.board, dict[Place, Place]()
    for first in board.graph:
        ring = {first} if first not in masses and first not in board.water else set()
        while ring:
            masses.update(dict.fromkeys(ring, first))
            ring = board.around(ring).difference(masses)
    return masses


def fronts_of(picture: Picture, mass_of: Mapping[Place, Place]) -> Fronts:
    fronts = defaultdict(list)
    invaded = {mass_of.get(each.hex) for each in picture.pieces[picture.side.enemy]}
    for number, place in enumerate(picture.objectives):
        mass = mass_of[place]
        if place not in picture.board.closed and (mass in invaded or not picture.holds(place)):
            fronts[mass].append(number)
    return dict(fronts)


def is_ferry(navies: Navies, ship: Unit) -> bool:
    """A warship with room for a few marines has better things to do."""
    squadron, bulkiest = navies.squadron(ship), max(navies.sea.cargo.values(), default=0)
    holds = squadron.holds
    return bool(squadron.lift) or any(h.capacity >= bulkiest and not h.takes for h in holds)
