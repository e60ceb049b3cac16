"""All ships sail at once, a zone at a time, until the enemy stops them (NV3)."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.theater.nations.relations import spares
from wargame.rulebook.options.theater.sea.navies import Navies, tasks_of
from wargame.rulebook.options.theater.sea.tasks import Inshore, Land, Sail
from wargame.rulebook.options.theater.sea.waters import Course
from wargame.rulebook.rules.stacking import barring, turned_back
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.phases import Moving


class Pilot:
    """Lays courses among the ships as they now stand."""

    def __init__(self, navies: Navies) -> None:
        self.navies = navies
        self._blocked: dict[tuple[Side, bool], frozenset[Place]] = {}

    def course(self, unit: Unit, task: Sail | Inshore) -> Course | None:
        """Around the enemy's fleets if it can, unless fog might be hiding them."""
        navies, fog = self.navies, self.navies.table.rules.option(Fog)
        if fog or navies.squadron(unit).speed == 1:
            return course_for(navies, unit, task)
        around = course_for(navies, unit, task, self.blocked(unit))
        return course_for(navies, unit, task) if around is None else around

    def blocked(self, unit: Unit) -> frozenset[Place]:
        """The zones with enemy ships that would stop one like it, pacts aside."""
        key = unit.side, self.navies.squadron(unit).is_submerged
        if key not in self._blocked:
            self._blocked[key] = frozenset(z for z in self._zones if self._in_the_way(unit, z))
        return self._blocked[key]

    def is_stopped(self, unit: Unit, zone: Place) -> bool:
        enemies = [each.id for each in self._in_the_way(unit, zone)]
        return bool(enemies) and not spares(self.navies.table, unit, enemies)

    def _in_the_way(self, unit: Unit, zone: Place) -> list[Unit]:
        navies, enemies = self.navies, self._zones.get(zone, {}).get(unit.side.enemy, [])
        if enemies and navies.squadron(unit).is_submerged:
            return [each for each in enemies if navies.squadron(each).hunts]
        return list(filter(navies.seeks, enemies))

    @cached_property
    def _zones(self) -> Mapping[Place, Mapping[Side, list[Unit]]]:
        return self.navies.at_sea()


def course_for(
    navies: Navies, unit: Unit, task: Sail | Inshore, blocked: frozenset[Place] = frozenset()
) -> Course | None:
    """The shortest that goes through no `blocked` zone. None if the target is out of reach."""
    if isinstance(task, Sail):
        near = navies.reach(unit, blocked).get(task.target)
        return near or navies.destinations(unit, blocked).get(task.target)
    if navies.port_of(unit) == task.target:
        return ()
    zones, off = navies.inshore(unit, blocked), navies.waters.zones_off(task.target)
    courses = (course for zone, course in zones.items() if zone in off)
    return min(courses, key=lambda course: bool(course) and course[-1] in blocked, default=None)


def sail(navies: Navies, turn: Moving) -> None:
    table = navies.table
    for ship, _ in tasks_of(turn, Land):
        if not table.cargo_of(ship.id):
            navies.call_off(turn, ship, "NV10", "sea.no_cargo")
    courses = _courses(navies, turn)
    ships = {id: table.units[id] for id in courses}
    sailed, held = _sail_together(navies, courses)
    for id, unit in ships.items():
        course, done, task = courses[id], sailed[id], turn.orders[id].task
        if done == course:
            news = "sailed" if course[-1] in navies.waters.names else "docked"
            navies.tell("NV3", unit, news, to=course[-1])
        elif id in held and not done:
            navies.tell("NV3", unit, "intercepted", to=course[0])
        else:
            navies.tell("NV3", unit, "halted", to=done[-1])
        if not isinstance(task, Inshore):
            del turn.orders[id]
        elif navies.zone_of(table.units[id]) not in navies.waters.zones_off(task.target):
            navies.call_off(turn, table.units[id], "NV3", "sea.stopped")


def _courses(navies: Navies, turn: Moving) -> dict[str, Course]:
    """Of the ships that are to move, and that will have room where they are bound (CS4)."""
    table, pilot, courses = navies.table, Pilot(navies), {}
    for id, order in list(turn.orders.items()):
        if isinstance(order.task, Sail | Inshore):
            course = pilot.course(table.units[id], order.task)
            if course is None:
                # It was checked before anything could change its unit's ships.
                navies.call_off(turn, table.units[id], "NV3", "sea.too_far")
            elif course:
                courses[id] = course
    if limits := table.rules.craft_limits:
        bound = {id: navies.water_at(table.units[id], way[-1]) for id, way in courses.items()}
        back = turned_back(navies.ships(), bound, lambda _, there, u: barring(limits, there, u))
        for id in table.in_roster_order(back):
            table.note(What.TURNED_BACK, back[id].rule, table.units[id], to=courses.pop(id)[-1])
            del turn.orders[id]
    return courses


def _sail_together(
    navies: Navies, courses: Mapping[str, Course]
) -> tuple[dict[str, Course], set[str]]:
    """How far each got, and which of them stayed to meet an enemy that came the other way."""
    units, sailed, held = navies.table.units, dict.fromkeys(courses, Course()), set[str]()
    under_way = list(courses)
    while under_way:
        bound = {id: courses[id][len(sailed[id])] for id in under_way}
        held |= _intercepting(navies, bound)
        for id in (under_way := [id for id in under_way if id not in held]):
            navies.put(units[id], bound[id])
            sailed[id] += (bound[id],)
        pilot = Pilot(navies)
        under_way = [
            id
            for id in under_way
            if sailed[id] != courses[id] and not pilot.is_stopped(units[id], bound[id])
        ]
    return sailed, held


def _intercepting(navies: Navies, bound: Mapping[str, Place]) -> set[str]:
    """Of two forces that would cross, a fleet stays where it is, and so meets the other."""
    crossing: dict[tuple[Side, Place, Place], list[Unit]] = defaultdict(list)
    for zone, there in navies.at_sea().items():
        for side, units in there.items():
            for unit in navies.in_the_open(units):
                if unit.id in bound:
                    crossing[side, zone, bound[unit.id]].append(unit)
    held: set[str] = set()
    for (side, start, end), units in crossing.items():
        others = crossing.get((side.enemy, end, start), [])
        seeks, sought = (any(map(navies.seeks, each)) for each in (units, others))
        if others and seeks and (not sought or start < end):
            held.update(unit.id for unit in units)
    return held
