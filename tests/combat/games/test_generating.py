from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection

from campaign.approvals import acts
from campaign.roster import appointments
from combat.battles import players, weeks
from combat.games import generating
from combat.missions import building
from combat.missions.mission_changes import state_of
from combat.missions.set_ups import handover_of
from combat.missions.sheets import sheet_of
from combat.models import Attachment
from tests.combat.fronts import THREE_FRONTS, settle
from tests.combat.games.generated import agree_on, allow, download, opened, sweep, types_in
from tests.combat.mission_files import attach, told
from tests.fulda.test_fog import scenario as foggy_scenario
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back
from tests.war import CAST, MONDAY, SCENARIO, War
from umpire.clock import deadlines
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.sides import Side
from wargame.tactical.games import game
from wargame.tactical.games.dcs import writer

ON_THE_GLOBE = SCENARIO | {
    "geography": SCENARIO["geography"] | {"km_per_hex": 10},
    "globe": {"hex": "D4", "latitude": 50.55, "longitude": 9.68},
}


def in_battle(war, *games):
    allow(war, *games or ["dcs"])
    war.to_battle()
    return war


@pytest.fixture
def dcs_war(war):
    return in_battle(war, "dcs", "steel-beasts")


def mission_page(war, who="co"):
    return war.client(who).get(war.battle_url("combat:mission")).text


def cut_red_to(war, tanks):
    dossier = war.dossier("webmaster")
    forces = dict(dossier.forces) | {Side.RED: TacticalForce(8, {"T80": tanks})}
    building.adjust_forces(dossier, forces, seen=state_of(dossier), reason="Few came")


def test_a_live_battle_gets_its_mission_once_with_no_act_by_anyone(db, travel):
    war = in_battle(War(travel, ON_THE_GLOBE))
    assert "is being generated" in mission_page(war)
    assert "No mission" not in war.text("webmaster", "umpire:desk")
    sweep()
    sweep()
    content = download(war).content
    assert opened(content)["theatre"] == "GermanyCW"
    assert types_in(content, "red") == {"leopard-2A4": 30, "BMP-2": 10}
    assert types_in(content, "blue") == {"M-1 Abrams": 10, "M-113": 5}
    assert content == download(war, "enemy").content
    assert {"co", "enemy"} <= set(told("mission is ready. It is at the real place"))
    assert (Attachment.objects.count(), generating.battles_to_write().count()) == (1, 0)
    assert "West: DCS World has no M1A1, so the M1A2 Abrams stands in." in mission_page(war)


def test_only_battles_that_are_picked_and_in_a_game_with_a_writer_get_one(war, travel):
    war.to_battle()
    capped = War(travel, THREE_FRONTS)
    allow(capped, "dcs")
    settle(capped, cap=1)
    capped.submit("guards", g1="move-W", g2="move-W")
    capped.pass_deadline()
    sweep()
    assert not Attachment.objects.exists()
    for who in ("co", "enemy"):
        capped.client(who).post(capped.battle_url("combat:pick"))
    sweep()
    assert [each.battle for each in Attachment.objects.all()] == [capped.dossier().row]


def test_new_forces_withhold_the_old_file_until_it_is_written_again(dcs_war):
    sweep()
    assert "not tied to a real place, so open ground on the Caucasus map" in mission_page(dcs_war)
    cut_red_to(dcs_war, 7)
    assert download(dcs_war).status_code == 302
    assert "Download the mission" not in mission_page(dcs_war)
    sweep()
    assert types_in(download(dcs_war).content, "red") == {"leopard-2A4": 7}
    assert "enemy" in told("was generated again")


@pytest.mark.parametrize("called_off", [False, True])
def test_another_number_of_players_has_it_written_again(dcs_war, called_off):
    sweep()
    before = types_in(download(dcs_war).content, "red")
    if called_off:
        appointments.dismiss(dcs_war.seat("webmaster"), dcs_war.seat("enemy").posts[0].pk)
        assert not dcs_war.dossier().live
        with dcs_war.seat("webmaster").locked() as seat:
            players.follow_the_campaign(seat, None, 2)
        dcs_war.enlist({"enemy": CAST["enemy"]})
    else:
        for who in ("co", "enemy"):
            players.propose(dcs_war.dossier(who), 2)
    sweep()
    fielded = sum(dcs_war.dossier().forces[Side.RED].fielded.values())
    assert types_in(download(dcs_war).content, "red").total() == fielded != before.total()


def test_a_new_time_limit_rewrites_it_but_never_once_it_is_reported(dcs_war):
    def limit_after(minutes):
        settle(dcs_war, minutes=minutes)
        sweep()
        return set(opened(download(dcs_war).content)["trig"]["conditions"].values())

    sweep()
    assert "return(c_time_after(3600) )" in limit_after(60)
    dcs_war.report("co", "red")
    assert "return(c_time_after(3600) )" in limit_after(45)
    assert dcs_war.dossier().reports


def test_a_webmasters_file_stays_until_they_ask_for_a_generated_one(dcs_war):
    sweep()
    attach(dcs_war, b"better", "better.miz", reason="With mines")
    cut_red_to(dcs_war, 7)
    sweep()
    assert download(dcs_war).content == b"better"
    url, seen = dcs_war.battle_url("combat:generate-mission"), state_of(dcs_war.dossier())
    for _ in range(2):
        dcs_war.client("webmaster").post(url, {"seen": seen})
        sweep()
    assert types_in(download(dcs_war).content, "red") == {"leopard-2A4": 7}
    assert Attachment.objects.count() == 3


@pytest.mark.parametrize(
    "change", [lambda war: cut_red_to(war, 7), lambda war: attach(war, name="own.miz")]
)
def test_it_is_written_outside_the_lock_and_dropped_if_the_battle_changes(
    dcs_war, monkeypatch, change
):
    depth = len(connection.atomic_blocks)

    def write(request):
        assert len(connection.atomic_blocks) == depth
        change(dcs_war)
        return real(request)

    real = writer.write
    monkeypatch.setattr(writer, "write", write)
    sweep()
    assert not Attachment.objects.filter(attached_by=None).exists()
    assert not told("could not be generated")


def test_a_writer_that_fails_is_tried_once_and_the_webmaster_is_told(dcs_war, monkeypatch):
    monkeypatch.setattr(writer, "write", lambda request: 1 / 0)
    sweep()
    assert not generating.battles_to_write().exists()
    assert told("could not be generated") == ["webmaster"]
    assert "could not be generated" in mission_page(dcs_war)
    assert "No mission" in dcs_war.text("webmaster", "umpire:desk")
    assert "Generate the mission again" in mission_page(dcs_war, "webmaster")


def test_a_site_without_the_extra_says_how_to_get_it_and_asks_for_a_mission(dcs_war, monkeypatch):
    monkeypatch.setattr(game, "find_spec", lambda name: None)
    sweep()
    assert not Attachment.objects.exists()
    assert "--extra dcs" in mission_page(dcs_war)
    assert "--extra dcs" in dcs_war.text("webmaster", "umpire:games")
    assert "No mission" in dcs_war.text("webmaster", "umpire:desk")


def test_it_waits_for_a_defender_who_may_send_a_set_up_file(db, travel):
    war = in_battle(War(travel, SCENARIO | {"rules": {"options": {"set_up": {}}}}))
    sweep()
    assert not Attachment.objects.exists()
    travel(handover_of(war.dossier()).due + timedelta(minutes=1))
    sweep()
    assert download(war).status_code == 200


def test_under_fog_what_red_hides_changes_no_byte_of_the_file(db, travel):
    def file(**hidden):
        travel(MONDAY)
        war = in_battle(War(travel, foggy_scenario(**hidden)))
        sweep()
        return download(war, "enemy").content

    quiet = file()
    assert types_in(quiet, "red")["leopard-2A4"] == 30
    assert file(scout="H4", tanks=195, stores=4321, reinforced=True) == quiet


def test_the_file_that_both_sides_get_does_not_give_away_the_defenders_mines(db, travel):
    war = in_battle(War(travel, ON_THE_GLOBE | {"works": {"D4": 2}}))
    sweep()
    sheet = sheet_of(war.dossier())
    [mines] = sheet.sides[Side.BLUE].obstacles
    with ZipFile(BytesIO(download(war).content)) as file:
        everything = "".join(file.read(name).decode() for name in file.namelist())
    for secret in (mines.name, sheet.grid(mines.points[0])):
        assert secret in sheet.sides[Side.BLUE].order.text
        assert secret not in everything


def test_a_rollback_keeps_the_mission_and_a_pause_does_not_hold_one_up(dcs_war):
    acts.perform(dcs_war.seat("webmaster"), deadlines.Pause(), "Away")
    sweep()
    content = download(dcs_war).content
    assert types_in(content, "blue")["M-1 Abrams"] == 10
    go_back(dcs_war, dcs_war.stage)
    assert not generating.battles_to_write().exists()
    assert download(dcs_war).content == content


def test_an_archive_keeps_the_game_the_map_and_the_generated_mission(dcs_war):
    agree_on(dcs_war, "dcs/Syria")
    sweep()
    copy = imported(archive_of(dcs_war), dcs_war.travel)
    row = copy.dossier().row
    assert (row.game, row.game_map, row.attachment.attached_by) == ("dcs", "Syria", None)
    assert opened(bytes(row.attachment.upload.content))["theatre"] == "Syria"
    assert row.attachment.notes == dcs_war.dossier().row.attachment.notes
    assert weeks.settings_of(copy.campaign).games == ["dcs", "steel-beasts"]
    assert not generating.battles_to_write().exists()
