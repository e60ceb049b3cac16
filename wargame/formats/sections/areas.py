"""`map.areas`: the names, shapes and links of an area map."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field, StrictStr

from wargame.formats.faults import Fault, unknown
from wargame.formats.fields import PLACE, Count, Section, described, read_by
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_LINKS
from wargame.formats.vocabulary import Vocabulary
from wargame.rulebook.map.area_map import AreaMap, Shape
from wargame.rulebook.map.graph import Graph
from wargame.rulebook.map.outlines import Corner, Ring
from wargame.rulebook.map.places import Area, Place, area_named

LARGEST_COORDINATE = 50_000
CORNERS = r"[0-9]{1,5},[0-9]{1,5}( [0-9]{1,5},[0-9]{1,5}){2,}"


def read_ring(text: str) -> Ring:
    numbers = list(map(int, text.replace(",", " ").split()))
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def write_ring(ring: Iterable[Corner]) -> str:
    return " ".join(f"{x},{y}" for x, y in ring)


def _read_name(value: object, words: Vocabulary | None) -> Area:
    if not isinstance(value, str):
        raise ValueError("should be an area's name")
    return area_named(value)


AreaName = Annotated[Area, read_by(_read_name, PLACE)]
Coordinate = Annotated[Count, Field(le=LARGEST_COORDINATE)]
RingText = Annotated[
    StrictStr,
    Field(pattern=f"^{CORNERS}$"),
    described("three corners or more, in whole numbers, such as 0,0 200,0 100,150"),
]


class AreaSection(Section):
    name: AreaName
    center: Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
    outline: Annotated[list[RingText], Field(min_length=1)]
    links: Annotated[list[AreaName], Field(max_length=MOST_LINKS)] = []


def area_faults(areas: Sequence[AreaSection]) -> Iterator[Fault]:
    names, seen, centers = {str(each.name) for each in areas}, set(), dict[Corner, Area]()
    for number, area in enumerate(areas):
        field, (x, y) = f"map.areas[{number}]", area.center
        if str(area.name).casefold() in seen:
            cause = f"two areas are called {area.name}"
            yield Fault(f"{field}.name", cause, "Give each a name of its own.", area.name)
        elif (other := centers.setdefault((x, y), area.name)) != area.name:
            cause = f"{area.name} and {other} have the same center"
            yield Fault(f"{field}.center", cause, "Put each inside its own area.", area.name)
        seen.add(str(area.name).casefold())
        for link in area.links:
            if link not in names:
                yield Fault(f"{field}.links", unknown("area", link, names), hex=area.name)
            elif link == area.name:
                cause = f"{link} is linked to itself"
                yield Fault(f"{field}.links", cause, "Remove that link.", area.name)


def seam_faults(graph: Graph, wraps_at: int) -> Iterator[Fault]:
    if not isinstance(graph, AreaMap):
        yield Fault("map.wraps_at", "only a map of areas can wrap", "Remove this key.")
        return
    east, area = max((bounds[2], area) for area, bounds in graph.bounds.items())
    if east > wraps_at:
        advice = "Raise it, or give the area a second outline at the west edge."
        yield Fault("map.wraps_at", f"{area} reaches beyond it, to {east}", advice, area)


def area_map(areas: Sequence[AreaSection], wraps_at: int | None = None) -> AreaMap:
    """A link that is listed at either end holds at both."""
    links: dict[Place, set[Place]] = {area.name: set() for area in areas}
    for area in areas:
        for link in area.links:
            if link in links and link != area.name:
                links[area.name].add(link)
                links[link].add(area.name)
    return AreaMap(
        {
            area.name: Shape(
                (area.center[0], area.center[1]),
                tuple(map(read_ring, area.outline)),
                frozenset(links[area.name]),
            )
            for area in areas
        },
        wraps_at,
    )


def write_areas(areas: AreaMap) -> list[Json]:
    return [
        {
            "name": str(area),
            "center": list(shape.center),
            "outline": list(map(write_ring, shape.outline)),
            "links": sorted(map(str, shape.links)),
        }
        for area, shape in areas.shapes.items()
    ]
