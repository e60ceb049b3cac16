"""Which pieces fit into ships' holds, on their decks and into transport aircraft."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from wargame.rulebook.forces.units import Holdings


class Holds(NamedTuple):
    """Those of one type of ship or aircraft. With no types that it `takes`, it takes any."""

    number: int
    capacity: int
    takes: Collection[str] = ()


def stowed(holds: Iterable[Holds], costs: Mapping[str, int], pieces: Holdings) -> Holdings:
    """The pieces that fit. None is shared between two holds, and one with no cost never fits.

    Each hold is filled as full as it can be, the choosiest and the smallest first.
    """
    waiting = Counter({item: count for item, count in pieces.items() if item in costs})
    aboard = Counter[str]()
    for empty, capacity, takes in sorted(holds, key=lambda each: (not each.takes, each.capacity)):
        while empty and (load := _fullest(capacity, takes, costs, waiting)):
            alike = min(empty, *(waiting[item] // count for item, count in load.items()))
            loads = Counter({item: count * alike for item, count in load.items()})
            waiting, aboard, empty = waiting - loads, aboard + loads, empty - alike
    return {item: aboard[item] for item in pieces if aboard[item]}


def fits(holds: Iterable[Holds], costs: Mapping[str, int], pieces: Holdings) -> bool:
    return sum(stowed(holds, costs, pieces).values()) == sum(pieces.values())


def bulk(costs: Mapping[str, int], pieces: Holdings) -> int:
    return sum(costs.get(item, 0) * count for item, count in pieces.items())


def _fullest(
    capacity: int, takes: Collection[str], costs: Mapping[str, int], waiting: Holdings
) -> Holdings:
    """Of loads that are as full, the one with the bulkiest pieces."""
    loads: dict[int, Holdings] = {0: {}}
    for item in sorted(waiting, key=lambda item: -costs[item]):
        if takes and item not in takes:
            continue
        for used, load in sorted(loads.items(), reverse=True):
            for count in range(1, min(waiting[item], (capacity - used) // costs[item]) + 1):
                loads.setdefault(used + count * costs[item], {**load, item: count})
    return loads[max(loads)]
