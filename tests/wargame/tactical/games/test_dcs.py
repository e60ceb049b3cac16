"""DCS missions, read back with pydcs."""

import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from io import BytesIO
from itertools import combinations
from zipfile import ZipFile

import dcs
import pytest
import time_machine
from pyproj import Geod

from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.sides import Side
from wargame.tactical.games import GAMES
from wargame.tactical.games.dcs.maps import MAPS
from wargame.tactical.games.game import MissionRequest
from wargame.tactical.games.unit_types import Match
from wargame.tactical.sheet import contents as c
from wargame.tactical.sheet.places import Coordinates, Point

DCS = GAMES["dcs"]
TYPES = {each.name: each for each in DCS.unit_types}
FULDA = Coordinates(50.55, 9.68)
ROAD = (Point(3000, 500), Point(1500, 200), Point())


def side_sheet(side, name, *platoons, **support):
    order = c.Order((c.Paragraph("Mission", (f"{name} does its duty.",)),))
    zone = c.Zone(f"Zone {name}", (Point(), Point(500, 0), Point(0, 500)))
    company, route = c.Company("Alpha", platoons), c.Route(f"Route {name}", ROAD)
    return c.SideSheet(
        side,
        name,
        Posture.CONTACT,
        "",
        (company,),
        (zone,),
        (route,),
        (),
        c.Support(**support),
        order,
    )


def platoon(call_sign, type, count, start, heading, **more):
    return c.Platoon(call_sign, type, type, count, type != "Troops", start, heading, "", **more)


def sheet_with(words="East", **changes):
    red = side_sheet(
        Side.RED,
        words,
        platoon(f"{words} 1", "T72", 4, Point(3000, 0), 270, waypoints=ROAD[1:]),
        platoon(
            f"{words} 2", "T72", 3, ROAD[0], 270, waypoints=ROAD[1:], march_order=1, arrives=20
        ),
        tubes=6,
        march_spacing=100,
    )
    blue = side_sheet(
        Side.BLUE,
        "West",
        platoon("Alpha 1", "AMX 10P", 2, Point(-200, 0), 90),
        platoon("Alpha 2", "Troops", 8, Point(0, 200), 90),
    )
    start = datetime(1988, 8, 15, 6, 30, tzinfo=timezone(timedelta(hours=2)))
    sheet = c.MissionSheet(
        title=f"Battle of {words}",
        turn=2,
        hex="D4",
        kind=c.MissionKind.ASSAULT,
        defender=Side.BLUE,
        center=FULDA,
        width=8000,
        height=8000,
        objective=c.Objective(f"Objective {words}", Point(), 500),
        obstacles=(),
        timing=c.Timing(start, True, 90, c.Light.DAY),
        weather=c.Weather(c.Sky.RAIN, 4000, 270, 6, 14),
        sides={Side.RED: red, Side.BLUE: blue},
    )
    return replace(sheet, **changes)


def write(sheet, map=""):
    types = {
        Side.RED: {"T72": Match(TYPES["T-72B"], False)},
        Side.BLUE: {
            "AMX 10P": Match(TYPES["MCV-80"], True),
            "Troops": Match(TYPES["Soldier M4"], False),
        },
    }
    return DCS.writer.write(MissionRequest(sheet, types, map))


@pytest.fixture
def read(tmp_path):
    def read(written):
        (file := tmp_path / "battle.miz").write_bytes(written.content)
        mission = dcs.Mission()
        assert mission.load_file(str(file)) == []
        return mission

    return read


def groups(mission, side):
    countries = mission.coalition[side].countries.values()
    return {group.name: group for country in countries for group in country.vehicle_group}


def from_center(position, center=FULDA):
    """The true bearing and the meters, by geodesy that the writer does not use."""
    at = position.latlng()
    bearing, _, meters = Geod(ellps="WGS84").inv(center.longitude, center.latitude, at.lng, at.lat)
    return bearing % 360, meters


def test_both_forces_are_at_the_real_place_with_their_call_signs_and_can_be_driven(read):
    written = write(sheet_with())
    mission = read(written)
    assert mission.terrain.name == "GermanyCW"
    assert written.place == "It is at the real place, on the Germany map."
    assert {
        name: [(unit.type, unit.player_can_drive) for unit in group.units]
        for side in Side
        for name, group in groups(mission, side).items()
    } == {
        "Red East 1": [("T-72B", True)] * 4,
        "Red East 2": [("T-72B", True)] * 3,
        "Red Artillery": [("SAU Akatsia", True)] * 6,
        "Blue Alpha 1": [("MCV-80", True)] * 2,
        "Blue Alpha 2": [("Soldier M4", False)] * 8,
    }
    assert set(groups(mission, Side.BLUE)) == {"Blue Alpha 1", "Blue Alpha 2"}
    first = groups(mission, Side.RED)["Red East 1"]
    assert from_center(first.position) == pytest.approx((90, 3000), rel=0.01)
    ahead = first.position.point_from_heading(first.units[0].heading, 3000)
    assert from_center(ahead)[1] < 60
    control = mission.groundControl
    assert (control.red_tactical_commander, control.blue_tactical_commander) == (5, 4)
    assert control.red_game_masters == control.blue_game_masters == 0


def test_attackers_follow_their_route_and_a_later_wave_arrives_in_column_on_time(read):
    mission = read(write(sheet_with()))
    first, second, _ = groups(mission, Side.RED).values()
    assert from_center(first.points[-1].position)[1] < 5
    assert [point.action.value for point in second.points] == ["On Road", "On Road", "Rank"]
    assert second.position.distance_to_point(second.units[2].position) == pytest.approx(200, abs=3)
    assert (first.late_activation, second.late_activation) == (False, True)
    wave = mission.triggerrules.triggers[0]
    assert (wave.rules[0].seconds, wave.actions[0].group) == (20 * 60, second.id)
    assert len(groups(mission, Side.BLUE)["Blue Alpha 1"].points) == 1


def test_it_has_the_objective_time_weather_and_each_sides_own_order_and_overlay(read):
    mission = read(write(sheet_with()))
    (zone,) = mission.triggers.zones()
    assert (zone.name, zone.radius) == ("Objective East", 500)
    assert from_center(zone.position)[1] < 5
    assert f"{mission.start_time:%F %R}" == "1988-08-15 06:30"
    assert mission.triggerrules.triggers[1].rules[0].seconds == 90 * 60
    weather, wind = mission.weather, mission.weather.wind_at_ground
    assert (weather.clouds_iprecptns.name, weather.visibility_distance) == ("Rain", 4000)
    assert (wind.direction, wind.speed, weather.season_temperature) == (90, 6, 14)
    assert mission.description_redtask_text() == "1. MISSION\nEast does its duty."
    assert mission.description_bluetask_text().endswith("duty.\n\nWarrior stands in for AMX 10P.")
    labels = {
        layer.name: [each.text for each in layer.objects if hasattr(each, "text")]
        for layer in mission.drawings.layers
    }
    assert labels["Blue"] == ["Zone West", "Route West"]
    assert labels["Common"] == ["Objective East"]


def test_platoons_that_the_sheet_puts_close_together_do_not_overlap(read):
    crowd = (platoon(f"Volga {n}", "T72", 11, Point(3000, 100 * n), 270) for n in range(3))
    sheet = sheet_with()
    sheet = replace(sheet, sides=sheet.sides | {Side.RED: side_sheet(Side.RED, "East", *crowd)})
    tanks = [u for group in groups(read(write(sheet)), Side.RED).values() for u in group.units]
    assert len(tanks) == 33
    assert min(a.position.distance_to_point(b.position) for a, b in combinations(tanks, 2)) > 18


def test_a_delay_says_who_is_on_the_objective_at_its_goal_and_at_the_end(read):
    rules = read(write(sheet_with(hold_until=40))).triggerrules.triggers[1:]
    assert [rule.rules[0].seconds // 60 for rule in rules] == [40] * 3 + [90] * 3
    assert [str(rule.actions[0].text) for rule in rules[1:3]] == [
        f"{name} has units on Objective East." for name in ("East", "West")
    ]


@pytest.mark.parametrize(
    ("center", "chosen", "terrain", "why"),
    [
        (Coordinates(48.14, 11.58), "", "Caucasus", "No DCS map covers this place"),
        (Coordinates(0, -160), "", "Caucasus", "No DCS map covers this place"),
        (None, "", "Caucasus", "This scenario is not tied to a real place"),
        (FULDA, "Syria", "Syria", "The leaders chose another map"),
        (FULDA, "Germany", "GermanyCW", "The leaders chose another map"),
        (FULDA, "Normandy", "Normandy", "The leaders chose another map"),
    ],
)
def test_off_every_map_it_says_so_and_uses_a_stand_in(read, center, chosen, terrain, why):
    written = write(sheet_with(center=center), chosen)
    mission = read(written)
    assert mission.terrain.name == terrain
    assert written.place.startswith(why)
    assert written.place in mission.description_text()
    objective, airfields = mission.triggers.zones()[0].position, mission.terrain.airports.values()
    assert min(objective.distance_to_point(each.position) for each in airfields) < 50_000


def test_the_maps_clock_is_set_to_keep_the_light_and_any_year_is_one_that_dcs_has(read):
    winter = datetime(1812, 2, 29, 7, tzinfo=timezone(timedelta(hours=1)))
    written = write(sheet_with(timing=c.Timing(winter, True, 90, c.Light.DAY)))
    assert f"{read(written).start_time:%F %R}" == "2000-02-29 08:00"
    assert "starts at 08:00" in written.notes[0]


def test_users_text_stays_text_and_never_reaches_the_triggers_code(read):
    words = '"}; os.exit() -- \\" ]] .. x .. [[ Königshütte 東\r\x00\\'
    plain, written = write(sheet_with()), write(sheet_with(words))
    mission, kept = read(written), words.replace("\r\x00", "  ")
    assert mission.sortie_text() == f"Battle of {kept}"
    assert mission.triggers.zones()[0].name == f"Objective {kept}"
    assert f"{kept} does its duty." in mission.description_redtask_text()
    assert f"Red {kept} 1" in groups(mission, Side.RED)
    code = [
        dcs.lua.loads(ZipFile(BytesIO(each.content)).read("mission").decode())["mission"]["trig"]
        for each in (plain, written)
    ]
    assert code[0] == code[1]


def test_the_same_sheet_gives_the_same_bytes_on_another_day():
    first = write(sheet_with())
    write(sheet_with("Other", center=Coordinates(51, 10)))
    with time_machine.travel("2031-05-05"):
        assert write(sheet_with()) == first


def test_every_type_and_map_is_one_that_pydcs_has():
    types = {each.name_for(s) for each in (*DCS.unit_types, *DCS.support_types) for s in Side}
    assert types <= set(dcs.vehicles.vehicle_map)
    for map in MAPS.values():
        places = (
            each.position.latlng() for each in getattr(dcs.terrain, map.terrain)().airports.values()
        )
        assert all(map.is_near(Coordinates(each.lat, each.lng)) for each in places)


def test_listing_the_games_does_not_load_pydcs():
    script = "import sys, wargame.tactical.games; sys.exit('dcs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
