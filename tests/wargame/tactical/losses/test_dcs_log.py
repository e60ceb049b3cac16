from tests.wargame.tactical.losses.logs import debrief, event, read, unit
from wargame.tactical.losses.lua import read_lua

T72, M60 = unit(1, "T-72B"), unit(2, "M-60", 2)
HIND = unit(3, "Mi-24V", category=1)


def test_a_kill_and_the_same_objects_other_deaths_are_one_loss():
    deaths = (event(kind, HIND) for kind in ("crash", "dead", "unit lost"))
    found = read(debrief(*deaths, *[event("kill", M60, HIND)] * 2, event("hit", T72, M60)))
    assert (found.destroyed, found.crashed) == ({("red", "Mi-24V"): 1}, {})
    assert found.mission == "battle"


def test_a_crash_with_no_kill_is_apart_and_a_vehicle_that_just_died_is_destroyed():
    found = read(debrief(event("crash", HIND), event("unit lost", HIND), event("dead", M60)))
    assert (found.destroyed, found.crashed) == ({("blue", "M-60"): 1}, {("red", "Mi-24V"): 1})


def test_a_slot_that_is_taken_again_can_die_twice():
    kills = (event("kill", M60, unit(id, "T-72B", slot=7)) for id in (10, 11))
    assert read(debrief(*kills)).destroyed == {("red", "T-72B"): 2}


def test_missiles_parachutists_and_scenery_are_left_out():
    victims = (unit(4, "AGM_88", category=4), unit(5, "", category=1), unit(6, "BARN", -1))
    found = read(debrief(*(event("kill", unit(2, "M-60", 2, "Jo"), each) for each in victims)))
    assert (found.destroyed, found.kills) == ({}, {})
    assert found.left_out == {"AGM_88": 1, "unnamed object": 1, "BARN": 1}


def test_a_death_that_names_no_type_takes_it_from_the_objects_other_events():
    nameless = T72 | {"_unit_type": "", "_coalition": -1}
    found = read(debrief(event("dead", nameless), event("hit", M60, T72)))
    assert found.destroyed == {("red", "T-72B"): 1}


def test_an_older_log_is_read_by_its_units_mission_ids():
    units = [{"unitId": 7, "type": "BMP-2", "coalition": "red"}]
    deaths = (event(kind, {"MissionID": "7"}) for kind in ("dead", "unit lost"))
    assert read(debrief(*deaths, world_state=units)).destroyed == {("red", "BMP-2"): 1}


def test_a_player_scores_only_while_in_control_and_the_computer_never():
    jo = M60 | {"PilotName": "Jo"}
    first, second, third = (event("kill", M60, unit(id, "T-72B")) for id in (10, 11, 12))
    entered = read(
        debrief(first, event("under control", jo), second, event("relinquished", jo), third)
    )
    assert (entered.kills, entered.deaths) == ({("blue", "Jo"): 1}, {})
    on_a_server = read(debrief(first, second, event("relinquished", jo), third))
    assert on_a_server.kills == {("blue", "Jo"): 2}


def test_lua_is_read_as_data_in_each_way_that_the_game_writes_it():
    text = 'a = { ["b c"] = "x \\"}\\" -- y", [2] = -1.5e-07, n = -nan(ind); true, {} } -- end\nz=1'
    inner = {"b c": 'x "}" -- y', "2": "-1.5e-07", "n": "-nan(ind)", "4": "true", "5": {}}
    assert read_lua(text) == {"a": inner, "z": "1"}
