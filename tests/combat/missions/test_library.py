import pytest

from combat.battles import outcomes
from combat.missions import library
from combat.models import Mission, Upload
from combat.uploads import Sent
from tests.combat.mission_files import assign, attach, send, shelve, told
from tests.forms import fields_of
from tests.war import War
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result


@pytest.fixture
def war(war):
    war.to_battle()
    return war


def use_url(war, mission):
    return war.battle_url("combat:use-mission", mission.pk)


def use(war, mission, **fields):
    return send(war, "webmaster", use_url(war, mission), fields)


def edit(war, mission, **fields):
    chosen = {"terrain": "forest", "postures": "contact contact"}
    return send(war, "webmaster", war.url("combat:library-edit", mission.pk), chosen | fields)


def test_a_mission_is_listed_once_with_its_terrain_postures_and_forces(war):
    shelve(war)
    shelve(war)
    page = war.text("player", "combat:library")
    assert page.count("hasty attack: 20 T72 and 10 BMP1") == 1
    assert "Download" not in page


def test_a_mission_needs_a_force_on_each_side(war):
    assert shelve(war, **{"blue-Leopard 2": ""}) is None


def test_the_nearest_has_the_same_attacker_then_the_likest_ground_then_the_likest_odds(war):
    shelve(war, title="A", postures="hasty_defense hasty_attack")
    shelve(war, title="B", terrain="city")
    shelve(war, title="C", terrain="hills")
    shelve(war, title="D")
    shelve(war, title="E", **{"blue-Leopard 2": 5})
    nearest = library.suggestions(war.dossier())
    assert [each.mission.title for each in nearest] == list("EDCBA")
    assert nearest[2].differences == [
        "hills terrain, not open",
        "odds of 1 to 1.6 for East, not 1.8 to 1",
    ]


def test_the_fit_is_shown_first_and_then_becomes_the_battles_forces(war):
    mission = shelve(war)
    page = war.client("webmaster").get(war.battle_url("combat:use-mission", mission.pk)).text
    assert '<th scope="row">20 Leopard 2A4 (no TIS)</th><td>T80</td>' in page
    assert "1 to 11, this is worth 15,950 of the real 16,400" in page
    assert war.dossier().row.attachment is None

    use(war, mission)
    use(war, mission)
    dossier = war.dossier()
    assert dossier.forces[Side.BLUE] == TacticalForce(6, {"M1A1": 14}, {"M1A1": "Leopard 2"})
    assert (dossier.row.attachment.upload_id, dossier.row.edition) == (mission.upload_id, 2)
    assert told("the mission is ready, with new tactical forces") == ["co", "enemy"]


def test_losses_in_a_library_mission_fall_on_what_the_side_really_has(war):
    use(war, shelve(war))
    lost = outcomes.losses_on_the_map(war.dossier(), Result(None, {Side.BLUE: {"Leopard 2": 4}}))
    assert lost[Side.BLUE] == {"M1A1": -3 * war.dossier().battle.forces[Side.BLUE].multiplier}


def test_a_library_mission_replaces_a_file_only_with_a_reason(war):
    attach(war)
    assert "give a reason" in use(war, shelve(war)).text
    use(war, shelve(war), reason="Smaller")
    assert war.dossier().row.edition == 2


def test_a_mission_edited_since_its_fit_was_shown_is_not_used(war):
    mission, client = shelve(war), war.client("webmaster")
    url = war.battle_url("combat:use-mission", mission.pk)
    form = fields_of(client.get(url).text)
    edit(war, mission, **{"red-T72": 40})
    assert "has just been edited" in client.post(url, form).text
    assert Mission.objects.get().forces["red"] == {"T72": 40, "BMP1": 10}


def test_an_attached_file_can_be_saved_with_the_battles_terrain_postures_and_forces(war):
    attach(war, title="Altdorf")
    dossier, mission = war.dossier(), Mission.objects.get()
    assert library.suggestion(dossier, mission).differences == []
    assert {
        side: fit.force for side, fit in library.fits(dossier, mission).items()
    } == dossier.forces


def test_a_removed_missions_file_is_kept_only_if_a_battle_uses_it(war):
    used, unused = shelve(war), shelve(war, b"other")
    use(war, used)
    for mission in (used, unused, unused):
        war.client("webmaster").post(war.url("combat:library-remove", mission.pk))
    assert not Mission.objects.exists()
    assert Upload.objects.get().pk == used.upload_id


def test_a_builder_has_the_librarys_files_only_until_the_turn_ends(war):
    url = war.url("combat:library-file", shelve(war).pk)
    assign(war, "player")
    assert war.client("player").get(url).content == b"ridge"
    war.pass_deadline()
    assert war.client("player").get(url).status_code == 403


def test_another_campaigns_mission_is_not_there(war, travel):
    theirs, client = shelve(War(travel)).pk, war.client("webmaster")
    assert client.get(war.url("combat:library-file", theirs)).status_code == 404
    assert client.get(war.battle_url("combat:use-mission", theirs)).status_code == 404
    client.post(war.url("combat:library-remove", theirs))
    assert Mission.objects.exists()


def test_a_first_library_mission_sets_a_report_aside_only_with_a_warning_and_a_reason(war):
    mission = shelve(war)
    assert "set aside" not in war.client("webmaster").get(use_url(war, mission)).text
    war.report("co", "red")
    page = war.client("webmaster").get(use_url(war, mission)).text
    assert "the report already filed will be set aside" in page
    assert "reason" in fields_of(page)
    assert "give a reason" in use(war, mission).text
    assert war.dossier().reports
    use(war, mission, reason="It is what was played")
    assert not war.dossier().reports
    assert told("Reason: It is what was played") == ["co", "enemy"]


def test_a_first_library_mission_with_the_same_forces_keeps_the_report(war):
    library.keep(
        war.seat("webmaster"), library.entry_for(war.dossier(), "Same"), Sent("a.sce", b"a")
    )
    war.report("co", "red")
    mission = Mission.objects.get()
    assert "set aside" not in war.client("webmaster").get(use_url(war, mission)).text
    use(war, mission)
    assert war.dossier().row.attachment
    assert war.dossier().reports
