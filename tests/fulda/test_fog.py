"""Under fog of war, changing what Red hides changes no byte that anyone else can get."""

# ruff: noqa: F811

import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from campaign.history.replay.steps import steps_of
from campaign.refusal import Refused
from campaign.roster import appointments
from notices.models import Notice
from tests.api import calling
from tests.fulda.test_secrecy import TOKEN
from tests.notices.conftest import discord, smtp  # noqa: F401
from tests.notices.stand_ins import HOOKS, connect, deliver, give_addresses
from tests.orders.sandboxes import Sandbox
from tests.personnel.serving import record_url
from tests.routes import addresses
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import broken_pages, edit, go_back, log, record, verifies
from tests.war import MONDAY, SCENARIO, War
from umpire.clock import stages
from umpire.corrections import edits
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.state.edits import Move, SetControl, SetStores

OUTSIDERS = ("enemy", "webmaster")
"""A webmaster with no side gets every page that a spectator does, and more."""
KINDS = ("text/plain", "image/png")


def scenario(*, scout="I1", tanks=200, stores=3000, reinforced=False):
    """Blue sees as far as column F. From H4, Red's scout sees Altdorf without being seen."""
    document = deepcopy(SCENARIO) | {"rules": {"options": {"fog": {"scouts": ["recon"]}}}}
    units = {unit["id"]: unit for unit in document["units"]}
    units["g3"]["equipment"] = {"T80": tanks}
    document["formations"][2] |= {"logistics": stores, "income": stores // 10}
    hidden = units["g2"] | {"id": "g4", "name": "Unit G4", "label": "g4", "hex": scout}
    document["units"].append(hidden | {"kind": "recon", "equipment": {"T80": tanks // 9}})
    if reinforced:
        document["units"].append(
            hidden | {"id": "g5", "name": "Unit G5", "hex": "I7", "arrives": 2}
        )
        document["works"] = {scout: 1}
    return document


@pytest.fixture
def foggy(db, travel):
    return War(travel, scenario(), public=True)


def lifted(war):
    """A second webmaster, who has lifted the fog."""
    umpire = war.seat("stranger").user
    appointments.appoint(war.seat("webmaster"), umpire, "webmaster")
    edits.lift_the_fog(war.seat("stranger"))
    return "stranger"


def pages(war, who):
    stage_ids = list(war.campaign.stages.order_by("pk").values_list("pk", flat=True))
    urls = ["/", "/inbox/", *addresses(war).values(), war.url("campaign:formation", "tanks")]
    urls += [war.url("umpire:spreadsheet", table, "csv") for table in ("forces", "losses")]
    urls += [war.url("campaign:turn", 2), war.url("umpire:edit") + "?do=stores&of=guards"]
    urls += [war.url("campaign:hex", war.stage.pk) + f"?hex={hex}" for hex in ("F4", "H4", "I4")]
    urls += [war.url("campaign:search", war.stage.pk) + f"?q={q}" for q in ("guards", "hq", "g4")]
    for step in steps_of(war.campaign):
        urls += [war.url(f"campaign:replay-{part}", step.name) for part in ("frame", "sketch")]
    urls.append(record_url("co"))
    for id in stage_ids:
        urls += [war.url("campaign:stage", id) + "?moves&supply", war.url("orders:sandbox", id)]
    urls.append(war.url("orders:sheet", stage_ids[-2], "armor"))
    client = war.client(who)
    answers = {url: client.get(url, follow=True) for url in urls}
    caller = calling.Caller(war, who)
    for where in ({}, {"turn": 1, "stage": stage_ids[-2], "formation": "armor"}):
        gets = (url for how, url in calling.addresses(war, **where).values() if how == "get")
        answers |= {url: caller.send("get", url + "?moves=true&supply=true") for url in gets}
    return {url: (each.status_code, TOKEN.sub(b"", each.content)) for url, each in answers.items()}


def world(travel, smtp, discord, *, busy):
    """What each reader gets from a turn and a half, which are then undone."""
    travel(MONDAY)
    smtp.envelopes.clear()
    discord.taken.clear()
    with transaction.atomic():
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            connection.cursor().execute(statement)
        hidden = {"scout": "H4", "tanks": 195, "stores": 4321, "reinforced": True} if busy else {}
        war = War(travel, scenario(**hidden), public=True)
        give_addresses("co", "enemy", "webmaster")
        connect(war, *HOOKS)
        umpire = lifted(war)
        edit(war, SetControl((hex_named("H1" if busy else "H7"),), None), who=umpire)
        unseen = {"ghq": "move-NW", "g4": "move-E", "assets": 1} if busy else {}
        war.submit("guards", g1="move-W", g3="move-E", **unseen)
        war.pass_deadline()
        war.report("enemy", "blue", red={"Leopard 2A4": 2})
        war.pass_deadline()
        war.draft("armor", a1="move-E")
        edit(war, SetStores("tanks", 7 if busy else 8, 0), who=umpire)
        seen = {"sandbox": TOKEN.sub(b"", Sandbox(war, "enemy").send(go="outcome").text.encode())}
        seen["download"] = Sandbox(war, "enemy").download().content
        seen["sheet"] = war.text("enemy", "orders:review", war.stage.pk, "armor").encode()
        war.submit("guards", g1="move-W", g3="replace?T80=5" if busy else "move-E")
        war.pass_deadline()
        deliver()
        for who in OUTSIDERS:
            seen |= {(who, url): answer for url, answer in pages(war, who).items()}
            seen[who, "mail"] = [
                [part.get_content() for part in mail.walk() if part.get_content_type() in KINDS]
                for mail in smtp.mail(who)
            ]
        seen |= {name: [(p.payload, p.picture) for p in discord.posts(name)] for name in HOOKS}
        seen["sheet"] = TOKEN.sub(b"", seen["sheet"])
        transaction.set_rollback(True)
    return seen


def test_reds_hidden_units_strengths_stores_and_ground_reach_no_one_else(
    db,
    travel,
    smtp,
    discord,
    monkeypatch,
    quick_pictures,
):
    monkeypatch.setattr(stages, "new_seed", lambda: "the same dice")
    quiet, busy = (world(travel, smtp, discord, busy=busy) for busy in (False, True))
    assert quiet["enemy", "mail"]
    assert {answer[0] for key, answer in quiet.items() if key[1].startswith("/")} <= {
        200,
        401,
        403,
        404,
        405,
    }
    assert [key for key in quiet if quiet[key] != busy[key]] == ["red"]


def test_pages_show_an_estimate_as_one_and_a_unit_out_of_sight_as_last_seen(foggy):
    foggy.submit("guards", g3="move-E")
    foggy.pass_deadline()
    page = " ".join(foggy.text("enemy", "campaign:formation", "guards").split())
    assert "Last seen in F4 on turn 1" in page
    assert "Strength roughly" in page
    assert "Unit G3 went out of sight" in page
    assert not any(word in page for word in ("Destroyed", "Unit G4", "In hand", "Assets", "T80"))
    chart = foggy.text("enemy", "campaign:map")
    assert "Unit G3, last seen in F4 on turn 1" in chart
    assert "Unit G1, East, E4, about 100% strength" in chart
    assert (
        foggy.client("enemy").get(foggy.url("campaign:picture", foggy.stage.pk)).content[:4]
        == b"\x89PNG"
    )
    fresh = chart.split('class="sighting"')[1].split('opacity="')[1][:4]
    foggy.pass_deadline()
    faded = (
        foggy.text("enemy", "campaign:map").split('class="sighting"')[1].split('opacity="')[1][:4]
    )
    assert float(faded) < float(fresh)


def test_an_options_numbers_name_no_unseen_unit_and_the_sandboxs_file_can_be_played(db, travel):
    document = scenario()
    document["rules"]["options"]["action_points"] = {"units": {"g4": 7, "a3": 5}}
    war = War(travel, document)
    war.submit("guards", g3="move-E")
    war.pass_deadline()
    war.pass_deadline()
    assert "Unit G4" in war.text("co", "campaign:rules")
    assert "Unit G4" not in war.text("enemy", "campaign:rules")
    served = calling.Caller(war, "enemy").json("get_scenario")
    assert served["rules"]["options"]["action_points"]["units"] == {"a3": 5}
    assert "g4" not in str(Sandbox(war, "enemy").order("armor", a1="move-E").adjudicated())


def test_an_archive_keeps_what_each_side_remembers(foggy, travel):
    foggy.submit("guards", g1="move-W", g3="move-E")
    foggy.pass_deadline()
    edit(foggy, Move("g4", hex_named("H1")), who=lifted(foggy))
    assert imported(archive_of(foggy), travel).position == foggy.position


def test_a_formation_that_no_one_sees_still_owes_its_orders(foggy):
    foggy.pass_deadline()
    marks = foggy.stage.parent.marks.values_list("user__username", flat=True)
    assert sorted(marks) == ["ally", "co", "enemy", "enemy-ally"]


def test_turn_files_wait_for_the_end_when_all_is_revealed_and_a_rollback_hides_it_again(foggy):
    first = foggy.stage
    foggy.play_at_random(2)
    last = foggy.stage
    assert foggy.client("co").get(foggy.url("campaign:turn-file", 1)).status_code == 404
    assert broken_pages(foggy, "enemy") == []
    foggy.play_at_random(1)
    assert verifies(record(foggy, 2))
    assert "Unit GHQ" in foggy.text(None, "campaign:stage", first.pk)
    go_back(foggy, last)
    assert "Unit GHQ" not in foggy.text(None, "campaign:stage", first.pk)


def test_a_neutral_webmaster_edits_after_lifting_the_fog_and_can_then_join_no_side(foggy):
    move, url = Move("g4", hex_named("H1")), foggy.url("umpire:edit")
    assert "Unit G4" not in foggy.text("webmaster", "umpire:edit")
    with pytest.raises(Refused, match="lift the fog"):
        edit(foggy, move)
    for _ in range(2):
        assert "Unit G4" in foggy.client("webmaster").post(url, {"lift": ""}, follow=True).text
    edit(foggy, move)
    assert "Unit G4" not in foggy.text("webmaster", "campaign:map")
    assert sum("lifted the fog" in line for line in log(foggy)) == 1
    assert "Fog of war hides what was changed" in log(foggy)[-1]
    told = Notice.objects.filter(text__contains="Unit G4 was moved")
    assert {notice.user.username for notice in told} == {"co", "xo", "deputy", "player", "ally"}
    webmaster = foggy.seat("webmaster")
    with pytest.raises(Refused):
        appointments.appoint(webmaster, webmaster.user, "xo", formation=foggy.formation("armor"))


def test_a_webmaster_who_plays_cannot_lift_the_fog(foggy):
    webmaster = foggy.seat("webmaster")
    appointments.appoint(webmaster, webmaster.user, "xo", formation=foggy.formation("armor"))
    page = foggy.client("webmaster").post(foggy.url("umpire:edit"), {"lift": ""}, follow=True).text
    assert ("cannot edit under fog" in page, "Unit G4" in page) == (True, False)
    with pytest.raises(Refused, match="held a post on a side"):
        edit(foggy, Move("g4", hex_named("H1")))


def test_an_enemy_that_marched_out_of_sight_and_back_is_not_said_to_have_stayed(db, travel):
    document = scenario()
    document["rules"]["options"]["action_points"] = {}
    war = War(travel, document)
    war.submit("guards", g3="move-NE-W")
    war.pass_deadline()
    assert war.where("g3") == "F3"
    report = war.text("enemy", "campaign:turn", 1)
    assert "Unit G3" not in "".join(re.findall("Stayed in place:.*", report))
    assert "Not seen to move: Unit G1; Unit G2; Unit G3." in report
    assert "Stayed in place: Unit PHQ; Unit P1." in report
