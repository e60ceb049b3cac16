"""What became of the reader's own units in a turn, in a line each."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from operator import countOf
from typing import NamedTuple

from campaign.history.chronicle import Chapter
from campaign.history.news.highlights import name_of
from campaign.history.strength import losses_in
from campaign.permissions import Seat
from wargame.rulebook.forces.units import Unit, pooled
from wargame.rulebook.narration.sentences import listed, tell
from wargame.rulebook.narration.trails import told_whole
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.events import REMOVALS, Event, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.visibility.secrets import NEVER_CARRIED_OUT

MOST_UNITS = 12
"""Past so many, a unit has a line only if it had a setback."""
DEEDS = {
    What.ATTACKED: "attacked {to}",
    What.SUPPORTED: "supported the attack on {to}",
    What.MET: "met the enemy at {to}",
    What.MOVED: "moved to {to}",
    What.WALKED_IN: "walked into {to} unopposed",
    What.DISPLACED: "was driven back to {to}",
    What.ELIMINATED: "was overrun",
    What.DESTROYED: "was destroyed",
    What.RETREATED: "fell back to {to}",
    What.STOOD: "stood surrounded",
    What.ADVANCED: "advanced",
    What.REPULSED: "was repulsed",
    What.WORKS_DUG: "dug in to level {number}",
    What.RETURNED: "returned in {to}",
    What.ARRIVED: "arrived in {to}",
}
SETBACKS = NEVER_CARRIED_OUT | {
    *(What.CUT_OFF, What.NOT_DUG, What.REPLACEMENTS_REFUSED, What.NOT_REPLACED),
    *(What.REPLACEMENTS_CUT, What.STAYED_OUT, What.ARRIVAL_DELAYED, What.RETURN_DELAYED),
}
"""These are told in full, with their cause, since the commander may have to act on them."""


class UnitNews(NamedTuple):
    unit: Unit
    text: str
    setbacks: list[str]


class OwnUnits(NamedTuple):
    """The hardest hit come first. `more` were active too, and are left to the full account."""

    active: list[UnitNews]
    more: int
    idle: int
    government: list[str]
    """What came of the reader's national sheets."""


def own_units(seat: Seat, chapter: Chapter, position: Position) -> OwnUnits | None:
    """Those of the reader's formations, or else of their side. None for a spectator."""
    if not seat.side:
        return None
    scenario, keys = seat.campaign.scenario, {p.formation.key for p in seat.posts if p.formation}
    units = [
        unit
        for unit in position.units.values()
        if unit.side is seat.side and (unit.formation in keys or not keys)
    ]
    events: dict[str | None, list[Event]] = defaultdict(list)
    for event, _ in told_whole(e for e in chapter.events if e.side is seat.side):
        events[event.unit].append(event)
    defended = {
        id: f"defended {name_of(scenario, battle.hex)}"
        for battle in chapter.battles
        for id in battle.forces[seat.side].units
        if id not in battle.thrusts
    }

    def harm(unit: Unit) -> tuple[bool, int]:
        own = events[unit.id]
        return any(e.what in REMOVALS for e in own), scenario.rules.worth(losses_in(own))

    active, idle = [], 0
    for unit in sorted(units, key=harm, reverse=True):
        own = events[unit.id]
        deeds = [*filter(None, [defended.get(unit.id)]), *dict.fromkeys(_deeds(scenario, own))]
        said = [_told(scenario, event) for event in own if event.what is What.OPTIONAL]
        if deeds:  # They come after what happened before the first of them, such as embarking.
            before = takewhile(lambda event: event.what not in DEEDS, own)
            earlier = countOf((event.what for event in before), What.OPTIONAL)
            said.insert(earlier, f"It {_in_turn(deeds)}.")
        setbacks = [_told(scenario, event) for event in own if event.what in SETBACKS]
        if said or setbacks:
            active.append(UnitNews(unit, " ".join(said), setbacks))
        elif unit.hex:
            idle += 1
    shown = [each for n, each in enumerate(active) if n < MOST_UNITS or each.setbacks]
    governed = keys.intersection(scenario.rules.governments)
    national = [f"{tell(scenario, e)}." for e in events[None] if e.formation in governed]
    return OwnUnits(shown, len(active) - len(shown), idle, national)


def _deeds(scenario: Scenario, events: list[Event]) -> Iterator[str]:
    """Each loss or replacement gives the total, so the caller drops repeats."""
    unopposed = any(event.what is What.WALKED_IN for event in events)
    for event in events:
        if event.what is What.ATTACKED and unopposed:
            continue
        if event.what is What.LOST_EQUIPMENT:
            lost = losses_in(e for e in events if e.what is event.what)
            yield f"lost {listed(scenario, lost)}"
        elif event.what is What.REPLACED:
            received = pooled(e.equipment for e in events if e.what is event.what)
            yield f"received {listed(scenario, received)}"
        elif deed := DEEDS.get(event.what):
            yield deed.format(to=event.to and name_of(scenario, event.to), number=event.number)


def _told(scenario: Scenario, event: Event) -> str:
    return f"{tell(scenario, event, just_named=True)}."


def _in_turn(deeds: list[str]) -> str:
    """With a comma before the last, since a deed may end in a list of its own."""
    return f"{', '.join(deeds[:-1])}, and {deeds[-1]}" if deeds[1:] else deeds[0]
