"""A side's platoons, artillery, routes and waves in a DCS mission."""

from collections import defaultdict
from collections.abc import Callable

import dcs
from dcs import action, condition, countries, triggers
from dcs.country import Country
from dcs.point import PointAction
from dcs.unit import Skill
from dcs.unitgroup import VehicleGroup

from wargame.formats.plain_text import one_line
from wargame.rulebook.sides import Side
from wargame.tactical.games.dcs.ground import Ground
from wargame.tactical.games.dcs.vehicles import ARTILLERY
from wargame.tactical.games.game import MissionRequest
from wargame.tactical.games.unit_types import UnitType
from wargame.tactical.sheet.contents import Platoon, SideSheet
from wargame.tactical.sheet.places import Point

# These two may field any country's vehicles.
COUNTRIES: dict[Side, Callable[[], Country]] = {
    Side.RED: countries.CombinedJointTaskForcesRed,
    Side.BLUE: countries.CombinedJointTaskForcesBlue,
}
VEHICLE_SPACING, SOLDIER_SPACING, CLEARANCE, ARTILLERY_SETBACK = 50, 5, 20, 1500
ROAD_SPEED, CROSS_COUNTRY_SPEED, WALKING_SPEED = 30, 20, 5
"""In kilometers an hour."""


def add_forces(mission: dcs.Mission, ground: Ground, request: MissionRequest, side: Side) -> None:
    own, country = request.sheet.sides[side], COUNTRIES[side]()
    mission.coalition[side].add_country(country)
    waves: dict[int, list[VehicleGroup]] = defaultdict(list)
    platoons = [(each, request.types[side][each.plays_as].type) for each in own.platoons]
    if own.support.tubes and own.platoons:
        platoons.append((_battery(own, request.sheet.objective.center), ARTILLERY[side]))
    taken: list[Point] = []
    for platoon, type in platoons:
        places = _places(platoon, own.support.march_spacing, taken)
        group = _add_group(mission, ground, country, side, platoon, type, places)
        if platoon.arrives:
            waves[platoon.arrives].append(group)
    for minutes, groups in sorted(waves.items()):
        _add_wave(mission, side, minutes, groups)


def _places(platoon: Platoon, march_spacing: int, taken: list[Point]) -> list[Point]:
    """In line or in column. One that would stand on another platoon moves back.

    Each vehicle's place is added to `taken`.
    """
    spacing, bearing = VEHICLE_SPACING, platoon.heading + 90
    if platoon.march_order:
        spacing, bearing = march_spacing or spacing, platoon.heading + 180
    spacing = max(spacing, CLEARANCE) if platoon.vehicle else SOLDIER_SPACING
    places: list[Point] = []
    for number in range(platoon.count):
        place = platoon.start.toward(bearing, number * spacing)
        while any(place.distance_to(each) < CLEARANCE for each in taken):
            place = place.toward(platoon.heading + 180, CLEARANCE)
        places.append(place)
        taken += [place] * platoon.vehicle
    return places


def _add_group(
    mission: dcs.Mission,
    ground: Ground,
    country: Country,
    side: Side,
    platoon: Platoon,
    type: UnitType,
    places: list[Point],
) -> VehicleGroup:
    """Named by its side, not by the side's name, since no two groups may share one."""
    name = one_line(f"{side.title()} {platoon.call_sign}")
    in_column = platoon.march_order is not None
    group = mission.vehicle_group(
        country,
        name,
        dcs.vehicles.vehicle_map[type.name_for(side)],
        ground.at(places[0]),
        group_size=platoon.count,
        move_formation=PointAction.OnRoad if in_column else PointAction.OffRoad,
    )
    group.manualHeading = group.hidden_on_planner = group.hidden_on_mfd = True
    heading = ground.heading(platoon.start, platoon.heading)
    for number, (unit, place) in enumerate(zip(group.units, places, strict=True)):
        unit.name, unit.position, unit.heading = f"{name}-{number + 1}", ground.at(place), heading
        unit.player_can_drive, unit.skill = type.vehicle, Skill.Good

    speed = ROAD_SPEED if in_column else CROSS_COUNTRY_SPEED
    for point in platoon.waypoints:
        # The last leg leaves the road for the objective.
        on_road = in_column and point != platoon.waypoints[-1]
        formation = PointAction.OnRoad if on_road else PointAction.LineAbreast
        group.add_waypoint(ground.at(point), formation, speed if type.vehicle else WALKING_SPEED)
    if platoon.waypoints:
        group.points[0].speed = group.points[1].speed
    return group


def _battery(own: SideSheet, objective: Point) -> Platoon:
    """Behind the first wave's rearmost platoon."""
    first = [each for each in own.platoons if not each.arrives] or own.platoons
    rear = max(first, key=lambda each: each.start.distance_to(objective))
    start = rear.start.toward(rear.heading + 180, ARTILLERY_SETBACK)
    return Platoon("Artillery", "", "", own.support.tubes, True, start, rear.heading, rear.zone)


def _add_wave(mission: dcs.Mission, side: Side, minutes: int, groups: list[VehicleGroup]) -> None:
    rule = triggers.TriggerOnce(comment=f"{side.title()} wave at {minutes} minutes")
    rule.add_condition(condition.TimeAfter(minutes * 60))
    for group in groups:
        group.late_activation = True
        rule.add_action(action.ActivateGroup(group.id))
    news = mission.string(f"Now arriving: {', '.join(group.name for group in groups)}.")
    rule.add_action(action.MessageToCoalition(action.Coalition(side), news, seconds=30))
    mission.triggerrules.triggers.append(rule)
