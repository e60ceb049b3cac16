"""From the defender's set-up file to the attacker's mission."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import clock
from campaign.models import Role
from campaign.roster import appointments
from combat.missions.set_ups import handover_of
from combat.models import SetUpFile
from combat.scheduling import arrangements, claims
from tests.combat.mission_files import ANYONE, assign, attach, let_in, told
from tests.combat.tabs import Tab
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back
from tests.war import SCENARIO, War
from umpire.desk.queue import queue_of
from umpire.home.duties import duties_of
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Unplayed


@pytest.fixture
def war(db, travel):
    """`enemy` defends D4 against `co`."""
    war = War(travel, SCENARIO | {"rules": {"options": {"set_up": {}}}}, public=True)
    war.to_battle()
    return war


def send(war, content=b"ambush", name="ambush.sce", who="enemy"):
    data = {"set_up": SimpleUploadedFile(name, content)}
    return war.client(who).post(war.battle_url("combat:set-up"), data, follow=True)


def due(war, who):
    return [d.text for d in duties_of(war.seat(who), [war.dossier(who)]) if d.urgency == "due"]


def readers(war):
    clients = {who: war.client(who) for who in ANYONE}
    return let_in(clients, "get", war.battle_url("combat:set-up-file"))


def test_the_set_up_goes_to_the_webmaster_and_the_finished_mission_to_the_attacker(war):
    assert told("send your set-up file") == ["enemy"]
    assert any("set up your defense" in text for text in due(war, "enemy"))
    assert "the defender has until" in attach(war).text
    assert not any("mission" in text for text in due(war, "webmaster"))

    assert send(war, who="co").status_code == 403
    assert "Zip it first" in send(war, name="ambush.exe").text
    assert "Your set-up is sent" in send(war).text
    send(war)
    assert SetUpFile.objects.count() == 1
    assert told("Finish the mission from it") == ["webmaster"]
    assert "set-up file is in" in queue_of([war.dossier("webmaster")])[0].text
    assert readers(war) == {"enemy", "webmaster"}
    assert war.client("webmaster").get(war.battle_url("combat:set-up-file")).content == b"ambush"
    page = war.client("co").get(war.battle_url("combat:mission")).text
    assert "ambush" not in page
    assert SetUpFile.objects.get().upload_id not in page

    assert "which the attacker must not get" in attach(war, b"ambush").text
    attach(war, b"finished")
    assert "co" in told("the mission is ready")
    assert war.client("co").get(war.battle_url("combat:mission-file")).content == b"finished"
    assert "the mission is already made" in send(war, b"second thoughts").text


def test_no_webmaster_or_builder_who_has_played_for_the_attacker_gets_the_file(war):
    umpire = war.seat("webmaster")
    appointments.appoint(umpire, umpire.user, Role.PLAYER, formation=war.formation("tanks"))
    assign(war, "ally")
    send(war)
    assert readers(war) == {"enemy"}
    assert told("Assign a builder who does not play") == ["webmaster"]
    war.campaign.posts.filter(user=umpire.user, role=Role.PLAYER).update(ended_at=clock.now())
    assign(war, "enemy-ally")
    assert readers(war) == {"enemy", "enemy-ally"}


def test_a_silent_defender_is_placed_by_the_builder(war):
    war.travel(handover_of(war.dossier()).due)
    assert any("no mission" in text for text in due(war, "webmaster"))
    attach(war)
    assert war.dossier().row.attachment


def test_with_no_mission_no_one_is_a_no_show_and_the_turn_ends(war):
    time = clock.now() + timedelta(days=2)
    arrangements.propose(war.dossier("co"), [time])
    war.stage.battles.update(agreed_at=time)
    refusal = claims.why_no_claim(war.dossier(), Side.RED, time + timedelta(hours=1))
    assert "mission was not ready" in refusal
    assert war.dossier().result == Unplayed()
    war.pass_deadline()
    assert war.stage.turn == 2


def test_the_file_survives_a_rollback_and_an_archive(war, travel):
    send(war)
    battles = war.stage
    war.pass_deadline()
    go_back(war, battles)
    for each in (war, imported(archive_of(war), travel)):
        assert each.stage != battles
        assert bytes(handover_of(each.dossier()).file.upload.content) == b"ambush"


def test_game_turns_take_the_place_of_the_time_limit(war):
    briefing = war.client("co").get(war.battle_url("combat:briefing")).text
    assert "No man’s land" in briefing
    for page in (briefing, war.text("co", "campaign:rules")):
        assert "14 game turns" in page
        assert "90 minutes" not in page
        assert "when time is up" not in page


def test_an_old_page_does_not_replace_a_set_up_file_that_it_never_showed(war):
    old = Tab(war, "enemy", war.battle_url("combat:mission"))
    send(war, b"newer", "newer.sce")
    page = old.press("Send the set-up", set_up=SimpleUploadedFile("older.sce", b"older"))
    assert "Nothing was changed" in page
    assert "newer.sce" in page
    assert handover_of(war.dossier("enemy")).file.filename == "newer.sce"
    old.press("Replace the set-up", set_up=SimpleUploadedFile("older.sce", b"older"))
    assert handover_of(war.dossier("enemy")).file.filename == "older.sce"
