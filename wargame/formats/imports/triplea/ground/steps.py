"""Distances along a game's connections."""

from collections.abc import Collection, Iterable, Iterator, Mapping

Links = Mapping[str, Collection[str]]


def steps_from(
    links: Links, starts: Iterable[str], within: Collection[str] | None = None
) -> dict[str, int]:
    """To each territory that can be reached, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for territory in queue:
        for near in links[territory]:
            if near not in steps and (within is None or near in within):
                steps[near] = steps[territory] + 1
                queue.append(near)
    return steps


def connected_parts(links: Links, territories: Iterable[str]) -> Iterator[list[str]]:
    left = dict.fromkeys(territories)
    while left:
        part = list(steps_from(links, [next(iter(left))], left))
        yield part
        for each in part:
            del left[each]
