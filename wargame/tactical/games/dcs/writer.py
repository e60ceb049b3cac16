"""Writing a battle's mission sheet as a DCS mission."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import dcs
from dcs import action, condition, triggers
from dcs.drawing import Rgba
from dcs.drawing.drawings import StandardLayer
from dcs.drawing.layer import Layer
from dcs.forcedoptions import ForcedOptions
from dcs.terrain import MapView
from dcs.weather import Weather, Wind

from wargame.formats.plain_text import one_line
from wargame.rulebook.scenario.missions import Sky
from wargame.rulebook.sides import Side
from wargame.tactical.games.dcs.forces import add_forces
from wargame.tactical.games.dcs.ground import Ground, ground_for
from wargame.tactical.games.game import MissionRequest, WrittenMission
from wargame.tactical.sheet.contents import MissionSheet
from wargame.tactical.sheet.places import Point

CLOUDS = {
    Sky.CLEAR: (0, 3000),
    Sky.CLOUDY: (5, 2000),
    Sky.OVERCAST: (9, 1200),
    Sky.RAIN: (9, 1000),
    Sky.SNOW: (9, 1000),
    Sky.FOG: (7, 1000),
}
"""Cover in tenths, and the base in meters above the sea."""
INKS = {Side.RED: Rgba(200, 30, 30, 255), Side.BLUE: Rgba(30, 70, 200, 255)}
BLACK, NO_FILL = Rgba(0, 0, 0, 255), Rgba(0, 0, 0, 0)
FIRST_YEAR, LAST_YEAR = 1900, 2100
EXTRA_SLOTS = 2
"""For the force commander and the reserve, beside one for each company and platoon."""


def write(request: MissionRequest) -> WrittenMission:
    sheet = request.sheet
    ground = ground_for(sheet.center, request.map)
    mission = dcs.Mission(ground.terrain)
    mission.start_time = _start(sheet, ground)
    notes = tuple(_notes(sheet, mission.start_time))
    for side in Side:
        add_forces(mission, ground, request, side)
    _add_slots(mission, sheet)
    _add_objective(mission, ground, sheet)
    _add_overlays(mission, ground, sheet)
    _set_weather(mission.weather, sheet)
    _add_briefings(mission, request, [ground.in_words, *notes])
    return WrittenMission(_packed(mission), ground.in_words, notes)


def _start(sheet: MissionSheet, ground: Ground) -> datetime:
    """A map keeps one time zone all year, so its clock is set to give the sheet's light."""
    start = sheet.timing.start
    if sheet.timing.dated and not ground.why_elsewhere:
        start = start.astimezone(ground.terrain.utc_offset)
    if sheet.timing.dated and FIRST_YEAR <= start.year <= LAST_YEAR:
        return start
    return start.replace(year=2000) if sheet.timing.dated else start.replace(2000, 3, 21)


def _notes(sheet: MissionSheet, start: datetime) -> Iterator[str]:
    if start.time() != sheet.timing.start.time():
        yield f"By the map’s clock it starts at {start:%H:%M}, in the same light as on the sheet."
    if any(own.obstacles or own.support.dug_in for own in sheet.sides.values()):
        yield "It has no mines or fieldworks, though the sheet does."
    if any(own.support.helicopters or own.support.air_strikes for own in sheet.sides.values()):
        yield "It has no helicopters or air strikes, though the sheet does. Add them in the editor."
    if any(own.support.tubes for own in sheet.sides.values()):
        yield "The artillery carries a full load, so its players keep to the order’s rounds."


def _add_slots(mission: dcs.Mission, sheet: MissionSheet) -> None:
    slots = {
        side: len(own.companies) + sum(each.vehicle for each in own.platoons) + EXTRA_SLOTS
        for side, own in sheet.sides.items()
    }
    control = mission.groundControl
    control.pilot_can_control_vehicles = True
    control.red_tactical_commander = slots[Side.RED]
    control.blue_tactical_commander = slots[Side.BLUE]
    # The editor calls this "fog of war": the map shows only those enemies that have been seen.
    mission.forced_options.options_view = ForcedOptions.Views.Allies
    mission.forced_options.labels = ForcedOptions.Labels.None_
    mission.forced_options.external_views = False


def _add_objective(mission: dcs.Mission, ground: Ground, sheet: MissionSheet) -> None:
    """The mission says who is on it at each time that counts. The players judge who has won."""
    objective, center = sheet.objective, ground.at(sheet.objective.center)
    name = one_line(objective.name)
    zone = mission.triggers.add_triggerzone(center, objective.radius, name=name)
    mission.map = MapView(center, ground.terrain, zoom=4 * max(sheet.width, sheet.height))
    for side in Side:
        mission.coalition[side].bullseye = {"x": center.x, "y": center.y}

    def announce(minutes: int, text: str, *conditions: condition.Condition) -> None:
        rule = triggers.TriggerOnce(comment=f"Announcement at {minutes} minutes")
        rule.rules += [condition.TimeAfter(minutes * 60), *conditions]
        rule.add_action(action.MessageToAll(mission.string(text), seconds=120))
        mission.triggerrules.triggers.append(rule)

    moments = {sheet.hold_until: "The defender’s delaying time has passed."}
    moments[sheet.timing.minutes] = (
        "Time is up. Save the debriefing, and upload it with your report."
    )
    for minutes, news in moments.items():
        if not minutes:
            continue
        announce(minutes, news)
        for side, own in sheet.sides.items():
            announce(
                minutes,
                f"{one_line(own.name)} has units on {name}.",
                condition.PartOfCoalitionInZone(side.value, zone.id),
                condition.TimeBefore(minutes * 60 + 10),
            )


def _add_overlays(mission: dcs.Mission, ground: Ground, sheet: MissionSheet) -> None:
    """Each side's are on a layer that only it sees."""

    def draw(layer: Layer, name: str, points: Sequence[Point], ink: Rgba) -> None:
        origin = ground.at(points[0])
        line = layer.add_line_segments(origin, [ground.at(p) - origin for p in points], ink, 4)
        line.name = f"{layer.name} {len(layer.objects)}"
        label(layer, name, points[0], ink)

    def label(layer: Layer, name: str, point: Point, ink: Rgba) -> None:
        box = layer.add_text_box(ground.at(point), one_line(name), ink, NO_FILL, 14)
        box.name, box.border_thickness = f"{layer.name} {len(layer.objects)}", 0

    common, objective = mission.drawings.get_layer(StandardLayer.Common), sheet.objective
    common.add_circle(ground.at(objective.center), objective.radius, BLACK, NO_FILL, 4)
    label(common, objective.name, objective.center, BLACK)
    for side, own in sheet.sides.items():
        layer = mission.drawings.get_layer(StandardLayer(side.title()))
        for zone in own.zones:
            draw(layer, zone.name, (*zone.corners, zone.corners[0]), INKS[side])
        for route in own.routes:
            draw(layer, route.name, route.points, INKS[side])


def _set_weather(weather: Weather, sheet: MissionSheet) -> None:
    given = sheet.weather
    weather.name = given.sky.title()
    weather.clouds_density, weather.clouds_base = CLOUDS[given.sky]
    weather.visibility_distance = given.visibility
    # DCS gives the direction to which the wind blows.
    weather.wind_at_ground = Wind((given.wind_from + 180) % 360, given.wind_speed)
    if given.temperature is not None:
        weather.season_temperature = given.temperature
    if given.sky in (Sky.RAIN, Sky.SNOW):
        weather.clouds_iprecptns = Weather.Preceptions.Rain
    if given.sky is Sky.SNOW:
        # pydcs has no snow, but what falls below freezing is snow.
        weather.season_temperature = min(weather.season_temperature, -1)
    if given.sky is Sky.FOG:
        weather.enable_fog, weather.fog_thickness = True, 1000
        weather.fog_visibility = given.visibility


def _add_briefings(mission: dcs.Mission, request: MissionRequest, notes: Sequence[str]) -> None:
    sheet = request.sheet
    heading = f"{sheet.title}, turn {sheet.turn}. Time limit: {sheet.timing.minutes} minutes."
    mission.set_sortie_text(one_line(sheet.title))
    mission.set_description_text("\n".join([one_line(heading), *notes]))

    def order(side: Side) -> str:
        stand_ins = [
            f"{match.type.label} stands in for {name}."
            for name, match in request.types[side].items()
            if match.stand_in
        ]
        # The enemy gets the file too, so it holds no secret that the game can do without.
        own = sheet.sides[side]
        secret = tuple(f"{obstacle.name}: " for obstacle in own.obstacles)
        told = [line for line in own.order.text.split("\n") if not line.lstrip().startswith(secret)]
        return "\n".join(map(one_line, [*told, "", *stand_ins])).strip()

    mission.set_description_redtask_text(order(Side.RED))
    mission.set_description_bluetask_text(order(Side.BLUE))


def _packed(mission: dcs.Mission) -> bytes:
    """With no dates in the archive, so that the same mission has the same checksum."""
    saved, packed = BytesIO(), BytesIO()
    mission.save(saved)
    with ZipFile(saved) as source, ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return packed.getvalue()
