"""Putting a side's platoons on the battlefield: spread over their zones, or along their routes."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from wargame.rulebook.sides import Side
from wargame.tactical.sheet.battlefield import Approach, Battlefield
from wargame.tactical.sheet.contents import Company, Platoon, Zone
from wargame.tactical.sheet.organization import Group
from wargame.tactical.sheet.places import Point

INTERVAL, DEFENDERS_INTERVAL = 0.1, 0.14
"""Between platoons that have room, as a share of the way from the box's center to its edge."""


class Deployment:
    """`arrivals` are each wave's, in minutes."""

    def __init__(
        self,
        field: Battlefield,
        side: Side,
        organized: Mapping[str, Sequence[Group]],
        arrivals: Sequence[int],
    ) -> None:
        self.field, self.side, self.arrivals = field, side, arrivals
        # Each zone and each route holds all its waves at once, so that no two share a spot.
        columns: dict[Approach, list[Group]] = defaultdict(list)
        spread: dict[tuple[Approach, Zone], list[Group]] = defaultdict(list)
        for group in (group for company in organized.values() for group in company):
            approach = field.approaches[side][group.start.origin]
            if group.start.in_column:
                columns[approach].append(group)
            else:
                spread[approach, approach.rear if group.start.rear else approach.zone].append(group)
        fitting = (_room(approach) // sum(map(_length, c)) for approach, c in columns.items())
        self.spacing = max(1, min([field.scenario.missions.march_spacing, *fitting]))
        placed = [platoon for each in columns.items() for platoon in self._column(*each)]
        for (approach, zone), groups in spread.items():
            placed += self._spread(approach, zone, groups, {each.start for each in placed})
        by_sign = {platoon.call_sign: platoon for platoon in placed}
        self.companies = tuple(
            Company(sign, tuple(by_sign[group.call_sign] for group in company))
            for sign, company in organized.items()
        )

    def _column(self, approach: Approach, groups: list[Group]) -> Iterator[Platoon]:
        back, behind = approach.head.bearing_to(approach.route.points[0]), 0
        for number, group in enumerate(groups, 1):
            start = approach.head.toward(back, min(behind * self.spacing, _room(approach)))
            yield self._platoon(group, start, (back + 180) % 360, approach.route.name, number)
            behind += _length(group)

    def _spread(
        self, approach: Approach, zone: Zone, groups: list[Group], taken: set[Point]
    ) -> Iterator[Platoon]:
        field = self.field
        if self.side is field.defender:
            heading, interval = field.facing(self.side), DEFENDERS_INTERVAL
            anchor = field.objective.center.toward(heading, interval * field.half / 2)
        else:
            heading, interval, anchor = (approach.bearing + 180) % 360, INTERVAL, zone.center
        anchor = zone.center if zone.rear else anchor
        barred = [] if zone.rear else [each for each in field.zones[self.side] if each.rear]
        interval *= field.half
        while True:
            spots = [
                spot
                for spot in _lattice(zone, anchor, heading, interval)
                if spot not in taken and not any(each.holds(spot) for each in barred)
            ]
            if len(spots) >= len(groups) or interval < field.half / 100:
                break
            interval *= 0.8
        nearest = set(sorted(spots, key=anchor.distance_to)[: len(groups)])
        spots = [spot for spot in spots if spot in nearest] or [zone.center]
        for place, group in enumerate(groups):
            yield self._platoon(group, spots[place % len(spots)], heading, zone.name, None)

    def _platoon(
        self, group: Group, start: Point, heading: int, zone: str, march_order: int | None
    ) -> Platoon:
        objective = self.field.objective.center
        holds = self.side is self.field.defender and not group.start.in_column
        return Platoon(
            call_sign=group.call_sign,
            equipment=group.equipment,
            plays_as=group.plays_as,
            count=group.count,
            vehicle=group.vehicle,
            start=start,
            heading=heading,
            zone=zone,
            waypoints=() if holds else (objective,),
            wave=group.start.wave,
            arrives=self.arrivals[group.start.wave - 1],
            march_order=march_order,
            attached=group.attached,
        )


def _room(approach: Approach) -> int:
    return int(approach.head.distance_to(approach.route.points[0])) - 2


def _length(group: Group) -> int:
    """In intervals of a column."""
    return group.count if group.vehicle else 1


def _lattice(zone: Zone, anchor: Point, heading: int, interval: float) -> Iterator[Point]:
    """Evenly spaced points in a zone, in ranks from the front, each from left to right."""
    turn, origin = cmath.rect(interval, -math.radians(heading)), complex(anchor.east, anchor.north)
    corners = [(complex(each.east, each.north) - origin) / turn for each in zone.corners]
    across, ahead = [each.real for each in corners], [each.imag for each in corners]
    for rank in range(int(max(ahead) - 0.25), int(min(ahead) + 0.25) - 1, -1):
        for file in range(int(min(across) + 0.25), int(max(across) - 0.25) + 1):
            at = origin + complex(file, rank) * turn
            if zone.holds(spot := Point(round(at.real), round(at.imag))):
                yield spot
