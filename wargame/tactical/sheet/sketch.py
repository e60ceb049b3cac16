"""A sketch of the battlefield, as SVG. The page's stylesheet colors it, by class."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from wargame.cartography.svg import escape, width_of
from wargame.tactical.sheet.contents import MissionSheet, Obstacle, Route, SideSheet, Zone
from wargame.tactical.sheet.places import Point

HALF, MARGIN, SQUARES = 280, 34, 8
COUNTER_WIDTH, COUNTER_HEIGHT, LETTERS = 22, 14, 14


class Sketch:
    def __init__(self, sheet: MissionSheet) -> None:
        self.sheet, self.meters = sheet, sheet.width / (2 * HALF)
        """To one unit of the drawing."""

    def __str__(self) -> str:
        sheet, edge = self.sheet, HALF + MARGIN
        sides = sheet.sides.values()
        said = "; ".join(f"{own.name}: {each.purpose}" for own in sides for each in own.routes)
        parts = [
            *(self._of(own, map(self._zone, own.zones)) for own in sides),
            *self._frame(),
            *map(self._river, sheet.obstacles),
            self._objective(),
            *(self._of(own, self._plan(own)) for own in sides),
            *self._names(),
        ]
        return (
            f'<svg class="sketch" viewBox="{-edge} {-edge} {2 * edge} {2 * edge}" role="img"'
            f' aria-label="Sketch of the battlefield. {escape(said)}">{"".join(parts)}</svg>'
        )

    def _of(self, own: SideSheet, parts: Iterable[str]) -> str:
        return f'<g class="of-{own.side}">{"".join(parts)}</g>'

    def _frame(self) -> Iterator[str]:
        step = 2 * HALF // SQUARES
        inner = range(step - HALF, HALF, step)
        lines = "".join(f"M{at} {-HALF}V{HALF}M{-HALF} {at}H{HALF}" for at in inner)
        yield f'<path class="squares" d="{lines}"/>'
        yield f'<polygon class="frame" points="{self._points(self.sheet.corners.values())}"/>'
        yield f'<path class="frame" d="M{-HALF} {HALF + 12}v6h{step}v-6"/>'
        yield _text(f"{self.sheet.width / SQUARES:,.0f} m", step / 2 - HALF, HALF + 27, "small")
        yield _text("↑ N", 12 - HALF, -HALF - 16)

    def _zone(self, zone: Zone) -> str:
        return f'<polygon class="zone" points="{self._points(zone.corners)}"/>'

    def _river(self, river: Obstacle) -> str:
        return f'<polyline class="river" points="{self._points(river.points)}"/>'

    def _objective(self) -> str:
        objective = self.sheet.objective
        (x, y), radius = self._at(objective.center), objective.radius / self.meters
        return f'<circle class="objective" cx="{x}" cy="{y}" r="{radius:.0f}"/>'

    def _plan(self, own: SideSheet) -> Iterator[str]:
        for route in own.routes:
            yield self._route(route, rearward=own.side is self.sheet.defender)
        for each in own.obstacles:
            yield f'<polyline class="mines" points="{self._points(each.points)}"/>'
        starts = [each.start for each in own.platoons]
        # A large force is all dots, so its pairs are never compared.
        roomy = len(starts) < 60 and all(
            a.distance_to(b) >= COUNTER_WIDTH * self.meters for a, b in combinations(starts, 2)
        )
        for platoon in own.platoons:
            x, y = self._at(platoon.start)
            late = " late" if platoon.wave > 1 else ""
            if not roomy:
                yield f'<circle class="platoon{late}" cx="{x}" cy="{y}" r="4.5"/>'
                continue
            corner = f'x="{x - COUNTER_WIDTH // 2}" y="{y - COUNTER_HEIGHT // 2}"'
            size = f'width="{COUNTER_WIDTH}" height="{COUNTER_HEIGHT}"'
            yield f'<rect class="platoon{late}" {corner} {size}/>'
            short = platoon.call_sign[0] + platoon.call_sign.rpartition(" ")[2]
            yield _text(short, x, y, f"sign{late}")

    def _route(self, route: Route, *, rearward: bool) -> str:
        """An attack's arrow stops short of the objective, and the way to the rear points away."""
        *way, objective = route.points
        short = objective.toward(objective.bearing_to(way[-1]), 2.2 * self.sheet.objective.radius)
        points = [short, *way] if rearward else [*way, short]
        tip, back = points[-1], points[-1].bearing_to(points[-2])
        head = [tip, *(tip.toward(back + turn, 16 * self.meters) for turn in (-24, 24))]
        shaft = [*points[:-1], tip.toward(back, 10 * self.meters)]
        return (
            f'<polyline class="route{" rearward" * rearward}" points="{self._points(shaft)}"/>'
            f'<polygon class="head" points="{self._points(head)}"/>'
        )

    def _names(self) -> Iterator[str]:
        sheet = self.sheet
        objective = sheet.objective
        x, y = self._at(objective.center)
        below = max(objective.radius / self.meters + 12, self._reach_of_defenders() - y + 18)
        yield _name(f"OBJ {objective.name.upper()}", x, y + below, "strong")
        for river in {each.name: each for each in reversed(sheet.obstacles)}.values():
            yield self._at_the_end(river, river.name, "water")
        for side, own in sheet.sides.items():
            for zone in own.zones:
                yield self._zone_name(zone, own)
            for each in own.obstacles:
                yield self._at_the_end(each, "M" + each.name.rpartition(" ")[2], f"of-{side}")
            for route in own.routes:
                yield self._route_name(route, f"of-{side}")

    def _reach_of_defenders(self) -> int:
        """How far south those around the objective stand, so that its name is clear of them."""
        sheet = self.sheet
        platoons = sheet.sides[sheet.defender].platoons if sheet.defender else []
        holding = (self._at(each.start)[1] for each in platoons if not each.waypoints)
        return max(holding, default=-HALF)

    def _zone_name(self, zone: Zone, own: SideSheet) -> str:
        """Above it, beside it at the top of the box, or inside if it reaches the box's edge."""
        corners = sorted(map(self._at, zone.corners), key=lambda at: at[1])
        (x, y), (next_x, next_y) = corners[:2]
        if all(max(map(abs, at)) < HALF for at in corners):
            x, y = (x + next_x) // 2 if y == next_y else x, y - 10
            if y < LETTERS - HALF:
                x, y = min(corners)[0] - 26, min(corners)[1]
            return _name(zone.name, x, y, f"of-{own.side}")
        (middle_x, middle_y), inward = self._at(zone.center), 0.3 if zone.rear else 0.12
        x, y = (x + next_x) // 2, (y + next_y) // 2
        return _name(
            zone.name, x + (middle_x - x) * inward, y + (middle_y - y) * inward, f"of-{own.side}"
        )

    def _at_the_end(self, line: Obstacle, name: str, style: str) -> str:
        x, y = max(map(self._at, line.points), key=lambda at: at[::-1])
        return _name(name, x, y + LETTERS, style)

    def _route_name(self, route: Route, style: str) -> str:
        """In the margin, along the edge at which it enters."""
        x, y = self._at(route.points[0])
        name = f"{route.name} ({route.road[:24]})" if route.road else route.name
        if abs(y) >= abs(x):
            return _name(name, x, y * (1 + 16 / HALF), style)
        turned = f"translate({x * (1 + 16 / HALF):.0f} {y}) rotate({90 if x > 0 else -90})"
        return f'<g transform="{turned}">{_text(name, 0, 0, style)}</g>'

    def _at(self, point: Point) -> tuple[int, int]:
        return round(point.east / self.meters), round(-point.north / self.meters)

    def _points(self, points: Iterable[Point]) -> str:
        return " ".join(f"{x},{y}" for x, y in map(self._at, points))


def _name(text: str, x: float, y: float, style: str) -> str:
    """Drawn in from the sides, if it would run over."""
    room = max(HALF - 4 - width_of(text, LETTERS) / 2, 0)
    return _text(text, max(-room, min(x, room)), y, style)


def _text(text: str, x: float, y: float, style: str = "") -> str:
    return f'<text class="{style}" x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'
