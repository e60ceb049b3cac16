from hashlib import sha256

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.missions.forms import MissionFile
from combat.models import Attachment, Mission, Upload
from tests.combat.mission_files import ANYONE, MEMBERS, assign, attach, let_in, send, shelve, told
from tests.forms import fields_of
from tests.war import SUNDAY_NIGHT, War

WEBMASTER = {"webmaster"}


@pytest.fixture
def war(db, travel):
    war = War(travel, public=True)
    war.to_battle()
    return war


def test_both_commanders_are_told_of_a_mission_whose_page_shows_its_hash(war):
    assert sha256(b"first").hexdigest() in attach(war).text
    assert told("the mission is ready") == ["co", "enemy"]
    assert war.dossier().row.edition == 1


def test_the_file_is_only_ever_saved_and_never_run_as_a_page(war):
    attach(war, b"<html><script>alert(1)</script>", "Altdorf.ZIP")
    response = war.client("enemy").get(war.battle_url("combat:mission-file"))
    assert response.content == b"<html><script>alert(1)</script>"
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == 'attachment; filename="Altdorf.ZIP"'
    assert "sandbox" in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("name", "size", "error"),
    [
        ("page.html", 5, "not one of those types"),
        ("huge.sce", 20 * 2**20 + 1, "larger than the limit of 20 MB"),
        ("empty.sce", 0, "is empty"),
    ],
)
def test_a_file_outside_the_limits_is_sent_back_with_what_was_typed(war, name, size, error):
    page = attach(war, b"x" * size, name, title="Ridge").text
    assert error in page
    assert fields_of(page)["title"] == "Ridge"
    assert not Upload.objects.exists()


def test_a_repeated_click_attaches_and_shelves_once(war):
    client, url = war.client("webmaster"), war.battle_url("combat:mission")
    form = fields_of(client.get(url).text) | {"title": "Ridge"}
    for _ in range(2):
        assert (
            client.post(url, form | {"file": SimpleUploadedFile("a.sce", b"a")}).status_code == 302
        )
    assert (Attachment.objects.count(), Mission.objects.count()) == (1, 1)
    assert told("is ready") == ["co", "enemy"]


def test_a_replacement_takes_a_reason_and_a_refused_one_leaves_nothing_behind(war):
    attach(war)
    assert "give a reason" in attach(war, b"second").text
    assert Upload.objects.count() == 1


def test_a_replacement_tells_everyone_and_reports_on_the_old_file_are_refused(war):
    attach(war)
    war.report("co", "red")
    old = war.dossier().row.attachment
    war.dossier().row.sign_ups.create(user=war.seat("player").user, side="red")
    attach(war, b"second", reason="No bridge")
    assert told("was replaced. Reason: No bridge.") == ["co", "enemy", "player"]
    assert not war.dossier().reports
    page = send(war, "co", war.battle_url("combat:report"), {"winner": "red", "mission": old.pk})
    assert "The reason given: No bridge" in page.text


def test_no_one_replaces_a_file_that_they_have_not_seen(war):
    seen = fields_of(war.client("webmaster").get(war.battle_url("combat:mission")).text)["seen"]
    attach(war)
    assert attach(war, b"second", seen=seen, reason="Mine").status_code == 409
    assert Attachment.objects.count() == 1


def test_nothing_is_attached_after_the_deadline(war, travel):
    client, url = war.client("webmaster"), war.battle_url("combat:mission")
    form = fields_of(client.get(url).text) | {"file": SimpleUploadedFile("a.sce", b"a")}
    travel(SUNDAY_NIGHT.replace(hour=7))
    assert "reports were due by" in client.post(url, form).text
    assert not Attachment.objects.exists()


def test_a_builder_is_told_once_and_may_attach_until_relieved(war):
    assign(war, "ally")
    assign(war, "ally")
    assert told("asked to build") == ["ally"]
    assert attach(war, who="ally", title="Mine").status_code == 403
    attach(war, who="ally")
    assert Attachment.objects.get().attached_by.username == "ally"
    assign(war, None)
    assert told("no longer need") == ["ally"]
    assert attach(war, b"second", who="ally", reason="Mine").status_code == 403


def test_a_stranger_cannot_be_made_the_builder(war):
    assert "Choose someone in this campaign" in assign(war, "stranger").text


def test_each_route_lets_in_those_who_may_use_it_and_no_one_else(war):
    attach(war)
    assign(war, "ally")
    number, builders = shelve(war).pk, {"webmaster", "ally"}
    inside = builders | {"co", "xo", "deputy", "enemy"}
    expected = {
        ("get", war.battle_url("combat:briefing")): ANYONE,
        ("get", war.battle_url("combat:mission")): MEMBERS,
        ("post", war.battle_url("combat:mission")): builders,
        ("get", war.battle_url("combat:mission-file")): inside,
        ("get", war.url("combat:library")): MEMBERS,
        ("get", war.url("combat:library-file", number)): builders,
    }
    for url in (
        war.battle_url("combat:forces"),
        war.battle_url("combat:use-mission", number),
        war.url("combat:library-add"),
        war.url("combat:library-edit", number),
    ):
        expected["get", url] = expected["post", url] = WEBMASTER
    expected["post", war.battle_url("combat:builder")] = WEBMASTER
    expected["post", war.url("combat:library-remove", number)] = WEBMASTER
    clients = {who: war.client(who) for who in ANYONE}
    assert {ask: let_in(clients, *ask) for ask in expected} == expected


def test_the_uploads_help_names_every_ending_that_is_taken(war):
    field = MissionFile(war.campaign.scenario.game, "Mission file")
    taken = field.widget.attrs["accept"].split(",")
    assert ".miz" in taken
    assert [ending for ending in taken if ending not in field.help_text] == []
