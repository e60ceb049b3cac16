"""What a sea unit has room for, and what is lost with its ships (NV9)."""

from collections import Counter
from collections.abc import Sequence

from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.holds import fits, stowed
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.losses import destroy

SUNK, DROWNED = "sea.sunk", "sea.drowned"


def can_carry(navies: Navies, ship: Unit, cargo: Sequence[Unit]) -> bool:
    """The first go whole, as far as its lift goes, and the rest as pieces in its holds."""
    squadron = navies.squadron(ship)
    if not (loose := cargo[squadron.lift :]):
        return True
    pieces = _pieces_of(navies, loose)
    return bool(squadron.holds) and fits(squadron.holds, navies.sea.cargo, pieces)


def part_that_fits(navies: Navies, ship: Unit, cargo: Sequence[Unit], unit: Unit) -> Holdings:
    """The most of a unit that could join this cargo."""
    if can_carry(navies, ship, [*cargo, unit]):
        return unit.equipment
    part = Counter[str]()
    for item, count in _pieces_of(navies, [unit]).items():
        while part[item] < count and can_carry(
            navies, ship, [*cargo, unit._replace(equipment=part + Counter([item]))]
        ):
            part[item] += 1
    return dict(part)


def sink(navies: Navies, unit: Unit, left: Holdings, rule: str) -> bool:
    """Leave a unit only these ships, and the cargo that fits in them. False if it has none."""
    shed_cargo(navies, unit, left, rule)
    if not left:
        destroy(navies.table, unit.id, rule, SUNK)
    elif sunk := Counter(unit.equipment) - Counter(left):
        navies.tell(rule, unit, "ships_lost", equipment={item: -n for item, n in sunk.items()})
        navies.table.change(unit.id, equipment={i: left[i] for i in unit.equipment if i in left})
    return bool(left)


def shed_cargo(navies: Navies, ship: Unit, left: Holdings, rule: str) -> None:
    """A unit is about to have only these ships `left`: lose the cargo that will not fit in them.

    The last to be listed loses its pieces first. Wings on its decks see to themselves (AR5).
    """
    table, squadron = navies.table, navies.squadron(ship._replace(equipment=left))
    loose = table.cargo_of(ship.id)[squadron.lift :]
    room = Counter(stowed(squadron.holds, navies.sea.cargo, _pieces_of(navies, loose)))
    for unit in loose:
        kept = Counter(unit.equipment) & room
        room -= kept
        if not kept and (unit.equipment or not squadron.holds):
            lose_at_sea(table, unit, rule, DROWNED, ship.hex)
        elif lost := Counter(unit.equipment) - kept:
            gone = {item: -count for item, count in lost.items()}
            navies.tell(rule, unit, "cargo_lost", hex=ship.hex, equipment=gone)
            table.change(unit.id, equipment=dict(kept))


def lose_at_sea(table: Table, unit: Unit, rule: str, why: str, where: Place | None) -> None:
    """An HQ comes back, as one that is overrun does (M5)."""
    table.change(unit.id, hex=where, aboard=None)
    if unit.is_hq:
        due = table.start.turn + table.rules.hq_return_turns
        table.note(What.ELIMINATED, rule, table.units[unit.id], number=due)
        table.change(unit.id, hex=None, returns=due)
    else:
        destroy(table, unit.id, rule, why)


def _pieces_of(navies: Navies, units: Sequence[Unit]) -> Holdings:
    """The dearest first, since of pieces as bulky those are kept."""
    pieces = pooled(unit.equipment for unit in units)
    return {item: pieces[item] for item in navies.table.rules.dearest_first(pieces)}
