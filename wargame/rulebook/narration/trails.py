"""Join the single steps of a long move into one, for maps and reports."""

from collections.abc import Iterable, Iterator

from wargame.rulebook.map.places import Place
from wargame.rulebook.state.events import Event, What


def marches(events: Iterable[Event]) -> list[tuple[Event, list[Place]]]:
    """Each move's first event, and its hexes from start to end. Fog may part one into several."""
    found: list[tuple[Event, list[Place]]] = []
    latest: dict[str | None, list[Place]] = {}
    for event in events:
        if event.what is What.MOVED and event.hex and event.to:
            if latest.get(event.unit, [])[-1:] != [event.hex]:
                latest[event.unit] = [event.hex]
                found.append((event, latest[event.unit]))
            latest[event.unit].append(event.to)
    return found


def told_whole(events: Iterable[Event]) -> Iterator[tuple[Event, list[Place]]]:
    """Each event, but for a march one move and one taking, each with the hexes that came before."""
    events = list(events)
    ways = {id(first): way for first, way in marches(events) if way[2:]}
    takings = {(e.unit, e.hex): e for e in events if e.what is What.HEX_TAKEN}
    told: set[tuple[What, str | None, Place | None]] = set()
    for event in events:
        if way := ways.get(id(event)):
            yield event._replace(to=way[-1]), way[1:-1]
            taken = [hex for hex in way[1:] if (event.unit, hex) in takings]
            if taken:
                yield takings[event.unit, taken[-1]], taken[:-1]
            told |= {(What.MOVED, event.unit, hex) for hex in way[1:-1]}
            told |= {(What.HEX_TAKEN, event.unit, hex) for hex in taken}
        elif (key := (event.what, event.unit, event.hex)) in told:
            told.remove(key)
        else:
            yield event, []
