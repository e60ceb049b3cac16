from html import unescape

import pytest
from django.core.exceptions import PermissionDenied

from accounts.form_safety import double_clicks
from accounts.models import User
from campaign import clock
from campaign.approvals import acts
from campaign.history.chronicle import chronicle_of
from campaign.history.ledger import ledger_of
from campaign.history.overview import overview_of
from campaign.history.war_diary import war_diary_of
from campaign.models import Role, Verdict
from campaign.refusal import Refused
from campaign.roster import appointments
from notices.models import Notice
from tests.forms import fields_of
from tests.orders.sandboxes import Sandbox
from tests.umpire.correcting import broken_pages, edit, go_back, log, record, reinforce, verifies
from tests.war import SCENARIO
from umpire.corrections.edits import LOOK_AGAIN, make_edit
from umpire.setup import founding
from wargame.formats.turn.turn_file import adjudicate
from wargame.formats.turn.verification import verify
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits

MOVE = edits.Move("a2", at("C2"))


def send(war, query, *, confirm=True, **fields):
    """Fill in the page's form, preview it and confirm it. Returns the last page, and the post."""
    client, url = war.client("webmaster"), f"{war.url('umpire:edit')}?{query}"
    data = fields_of(client.get(url).text) | {"reason": "A slip"} | fields
    response = client.post(url, data, follow=True)
    if confirm:
        data["confirm"] = response.context["preview"].words
        response = client.post(url, data, follow=True)
    return unescape(response.text), data


def test_an_edit_appends_a_situation_and_is_logged_with_its_reason(war):
    before = war.stage.situation
    edit(war, MOVE)
    assert war.where("a2") == "C2"
    assert war.stage.situation.amends.record == before.record
    assert log(war)[-1] == (
        "webmaster edited the situation. Unit A2 was moved by a webmaster from D2 to C2. "
        "Reason: A slip in the scenario"
    )
    assert "Reason: A slip in the scenario" in war.text("enemy", "campaign:turn", 1)


def test_only_a_webmaster_edits_and_never_from_a_stale_form_or_after_the_end(war):
    with pytest.raises(PermissionDenied):
        edit(war, MOVE, who="co")
    seen = (war.stage.pk, war.stage.situation_id)
    edit(war, MOVE)
    with pytest.raises(Refused, match="no longer the one"):
        make_edit(war.seat("webmaster"), edits.Withdraw("a2"), "Why", seen=seen)
    while war.stage.deadline:
        war.pass_deadline()
    with pytest.raises(Refused, match="is over"):
        edit(war, edits.Withdraw("a2"))


def test_edits_in_every_stage_leave_turns_that_verify_and_add_up(war):
    war.pass_deadline()
    war.pass_deadline()
    first, told = record(war), war.client("co").get(war.url("campaign:turn", 1)).context
    reinforce(war)
    edit(war, edits.SetStores("guards", 7, 100))
    edit(war, edits.SetHoldings("g3", {"T80": 150, "BMP2": 5}, {"T80": 240}))
    war.submit("guards", g1="move-W", g9="move-W", g2="dig")
    war.pass_deadline()
    edit(war, edits.Withdraw("g2"))
    reinforce(war, "g10", "H2")
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    assert war.stage.kind == "ruling"
    edit(war, edits.SetControl((at("B4"),), Side.RED))
    assert broken_pages(war, "co") == []
    trial = Sandbox(war, "co")
    assert "Fresh G10" in trial.send(go="outcome").text
    assert adjudicate(trial.download().json())["next"]["units"][-1]["id"] == "g10"
    war.pass_deadline()
    edit(war, edits.BringBack("g2", at("H1"), {"T80": 1}))

    second = record(war, 2)
    assert (war.where("g9"), war.where("g10"), war.where("g2")) == ("F2", "H2", "H1")
    assert [len(made) for made in second["edits"].values()] == [3, 3]
    assert "The rules allow 6 edits by a webmaster." in verify(second).lines
    assert verifies(second)
    assert second["units"] == first["outcome"]["end"]["position"]["units"]
    del second["edits"]["before_results"][0]
    assert not verifies(second)

    assert record(war) == first
    again = war.client("co").get(war.url("campaign:turn", 1)).context
    assert (again["formations"], again["corrections"]) == (told["formations"], [])
    last = ledger_of(war.seat("co"), chronicle_of(war.seat("co")), "guards").entries[-1]
    stores = war.position.formations["guards"]
    assert (last.assets, last.points) == (stores.assets, stores.logistics)


def test_what_an_edit_takes_away_is_told_but_is_no_battle_loss(war):
    edit(war, edits.SetHoldings("g3", {"T80": 1}, {"T80": 240}))
    war.pass_deadline()
    edit(war, edits.Withdraw("g2"))
    war.pass_deadline()
    red = overview_of(war.seat("co")).camps[Side.RED]
    assert (red.losses, red.units_destroyed) == ({}, 0)
    seat = war.seat("co")
    assert war_diary_of(seat, chronicle_of(seat), war.formation("guards")).losses == {}
    page = war.text("enemy", "campaign:formation", "guards")
    assert "Unit G3 had 199 T80 taken away by a webmaster" in page
    assert "Unit G2 was taken off the map from E2 by a webmaster" in page


def test_a_reinforcement_can_fight(war):
    reinforce(war, to="E3")
    war.submit("guards", g9="move-NW")
    war.pass_deadline()
    engaged = war.dossier(place="D2").battle.forces["red"].units
    assert "Fresh G9" in [war.campaign.scenario.insignia[id].name for id in engaged]


def test_edits_made_while_recruiting_are_in_the_first_turn(war):
    webmaster = war.seat("webmaster").user
    war.pk = founding.found_campaign(webmaster, SCENARIO, title="New", week=Week(), public=True).pk
    war.enlist()
    send(war, "do=move", unit="a2", to="c2")
    assert "has not begun" in war.text("co", "campaign:turn", 1)
    assert "has not begun" in war.text("webmaster", "umpire:rollback")
    founding.begin(war.seat("webmaster"))
    war.pass_deadline()
    war.pass_deadline()
    assert war.where("a2") == "C2"
    assert verifies(record(war))


def test_commanders_whose_orders_are_affected_are_told_and_all_get_one_notice(war):
    war.submit("guards", g2="move-W")
    war.draft("armor", a2="dig")
    war.draft("tanks", t1="dig")
    Notice.objects.all().delete()
    edit(war, MOVE)
    notices = {notice.user.username: notice.text for notice in Notice.objects.all()}
    assert len(notices) == Notice.objects.count() == 7
    warned = {who for who, text in notices.items() if LOOK_AGAIN in text}
    assert warned == {"co", "xo", "deputy", "enemy"}
    assert LOOK_AGAIN not in " ".join(log(war))
    assert war.stage.sheets.get(formation__key="guards").submitted_at


def test_a_playing_webmaster_waits_for_approval_and_may_ask_for_several_edits(war):
    appointments.appoint(war.seat("webmaster"), User.objects.get(username="co"), Role.WEBMASTER)
    asked = [MOVE, edits.SetStores("guards", 9, 3000), edits.Move("a2", at("B2"))]
    first, second, third = (edit(war, each, who="co") for each in asked)
    assert (first.verdict, war.where("a2")) == (Verdict.WAITING, "D2")
    assert "from D2 to C2" in first.wording
    acts.approve(war.seat("webmaster"), first.pk)
    acts.approve(war.seat("webmaster"), second.pk)
    with pytest.raises(Refused, match="no longer the one"):
        acts.approve(war.seat("webmaster"), third.pk)
    assert (war.where("a2"), war.position.formations["guards"].assets) == ("C2", 9)


def test_the_page_previews_an_edit_and_makes_it_once(war):
    page, _ = send(war, "do=move", unit="a2", to="C2", confirm=False)
    assert "Unit A2 was moved by a webmaster from D2 to C2." in page
    assert war.where("a2") == "D2"
    _, data = send(war, "do=move", unit="a2", to="C2")
    edit(war, edits.Move("a2", at("D2")))
    war.travel(clock.now() + double_clicks.LIFE)
    again = war.client("webmaster").post(war.url("umpire:edit"), data, follow=True)
    assert "Nothing was changed this time" in again.text
    assert war.where("a2") == "D2"


def test_a_field_changed_after_the_preview_is_previewed_again(war):
    _, data = send(war, "do=move", unit="a2", to="C2", confirm=False)
    data |= {"to": "C1", "confirm": "Unit A2 was moved by a webmaster from D2 to C2"}
    assert "from D2 to C1" in war.client("webmaster").post(war.url("umpire:edit"), data).text
    assert war.where("a2") == "D2"


def test_every_kind_of_edit_can_be_made_on_the_page(war):
    send(war, "do=holdings&of=a3", held0="5", item1="M113", held1="2", authorized1="3")
    send(war, "do=stores&of=g1", assets="0")
    send(war, "do=control", hexes="e1, F1", side="none")
    send(war, "do=works", hex="D4", level="2")
    send(war, "do=withdraw", unit="ahq")
    send(war, "do=bring-back&of=ahq", to="B5")
    looks = {"formation": "panzer", "kind": "acr", "arm": "cavalry", "size": "regiment"}
    send(war, "do=reinforce&of=a2", name="2. Späher", label="2", to="B6", **looks)
    position = war.position
    a3, new, guards = (
        position.units["a3"],
        position.units["2-spaher"],
        position.formations["guards"],
    )
    assert (a3.equipment, a3.authorized) == ({"M1A1": 5, "M113": 2}, {"M1A1": 80, "M113": 3})
    assert (guards.assets, guards.logistics) == (0, 3000)
    assert position.control.keys().isdisjoint([at("E1"), at("F1")])
    assert (position.works, war.where("ahq")) == ({at("D4"): 2}, "B5")
    assert (new.formation, new.hex, new.equipment) == ("panzer", at("B6"), {"M1A1": 10})
    assert "2. Späher" in war.text("enemy-ally", "orders:sheet", war.stage.pk, "panzer")


def test_a_bad_edit_says_what_is_wrong_and_changes_nothing(war):
    for query, fields, error in [
        ("do=move", {"unit": "a2", "to": "E2"}, "E2 holds an enemy unit"),
        ("do=move", {"unit": "a2", "to": "north"}, "is not a hex name"),
        ("do=move", {"unit": "a2", "to": "C2", "reason": ""}, "Give a reason"),
        ("do=control", {"hexes": ",", "side": "red"}, "Give from 1 to 50 hexes"),
        ("do=holdings&of=a3", {"held1": "4"}, "Choose a type"),
        ("do=holdings&of=a3", {"held0": "9" * 30}, "less than or equal"),
        ("do=holdings&of=%00", {}, "Nothing was changed"),
        ("do=reinforce&of=a2", {"name": "Unit  A1"}, "already has this name"),
    ]:
        assert error in send(war, query, confirm=False, **fields)[0]
    assert war.campaign.situations.count() == 1


def test_a_formation_can_be_given_an_hq_again_after_that_was_undone(war):
    units = [unit for unit in SCENARIO["units"] if unit["id"] != "thq"]
    war = type(war)(war.travel, SCENARIO | {"units": units})
    looks = {"formation": "tanks", "kind": "hq", "arm": "headquarters", "size": "army"}
    for name in ("First HQ", "Second HQ"):
        go_back(war, war.stage, undo_edits=True)
        send(war, "do=reinforce&of=ghq", name=name, label="HQ", to="I6", **looks)
    scenario = war.campaign.scenario
    tanks = [id for id, unit in scenario.opening.units.items() if unit.formation == "tanks"]
    assert [scenario.insignia[id].name for id in tanks] == ["Unit T1", "Second HQ"]
    assert war.where("first-hq") == "I6"
