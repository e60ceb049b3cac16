from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from accounts.form_safety import double_clicks
from accounts.models import User
from campaign import clock
from campaign.approvals import acts
from campaign.history import timeline
from campaign.history.overview import overview_of
from campaign.models import Conduct, Ending, Role, Verdict
from campaign.refusal import Refused
from campaign.roster import appointments
from campaign.storage import scenario_copies
from campaign.storage.situations import known
from combat.battles import thread as battle_thread
from combat.battles import weeks
from combat.diary import feed
from combat.dossiers import read_again
from orders.plans import thread
from orders.sheets import drafting
from orders.sheets.merging import Edits
from tests.forms import fields_of
from tests.routes import furnish
from tests.umpire.correcting import broken_pages, edit, go_back, log, record, reinforce, verifies
from tests.war import SCENARIO, War
from umpire.clock import deadlines, stages
from umpire.conduct import marking
from umpire.home.duties import duties_of
from wargame.rulebook import turn
from wargame.rulebook.map.places import hex_named as at
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What


def standing(war):
    """All that the campaign's history decides."""
    seat = war.seat("co")
    marks = [(mark.user, mark.kind, mark.subject) for mark in marking.marks_of(war.campaign)]
    duties = [duty.text for duty in duties_of(seat, [])]
    overview = overview_of(seat)
    honors = [each.honors for each in overview.most_decorated]  # without their battles' addresses
    return known(seat, war.stage), replace(overview, most_decorated=honors), marks, duties


def rows():
    rooms = (apps.get_app_config(name) for name in ("campaign", "orders", "combat"))
    models = (model for room in rooms for model in room.get_models())
    return {(model, row.pk) for model in models for row in model.objects.all()}


def end(war, ending=Ending.CONCEDED, winner=Side.BLUE):
    stages.open_ending(war.campaign, ending, winner, clock.now())


def test_undoing_the_turn_in_which_an_hq_was_eliminated_restores_awards_and_records(war):
    """Failure mode: a partial rollback."""
    war.pass_deadline()
    war.pass_deadline()
    edit(war, edits.Move("ahq", at("I1")))
    for id, hex in (("g3", "H1"), ("g2", "H2"), ("t1", "I2")):
        edit(war, edits.Move(id, at(hex)))
    war.submit("guards", g1="move-W", g3="move-E")
    orders, before = war.stage, standing(war)
    war.pass_deadline()
    war.report("co", "red")
    war.report("enemy", "red")
    war.pass_deadline()
    _, overview, marks, _ = standing(war)
    assert war.position.units["ahq"].hex is None
    assert overview.most_decorated
    assert len(marks) > len(before[2])
    stored = rows()

    go_back(war, orders)
    assert standing(war) == before
    assert rows() > stored
    assert war.stage.deadline >= clock.now() + timedelta(hours=23)
    assert "keeping the orders given. The orders are now due by" in log(war)[-1]


def test_resolving_again_with_the_same_inputs_gives_the_same_simulated_results(war):
    """Failure mode: a re-roll."""
    orders = war.stage
    war.to_battle()
    battles = war.stage
    war.pass_deadline()
    first, before = record(war), standing(war)
    assert any(e["what"] == "battle_simulated" for e in first["outcome"]["end"]["events"])
    for stage in (orders, battles):
        left = war.stage
        go_back(war, stage, "replay")
        assert war.stage != left
        assert (record(war), standing(war)) == (first, before)
    assert any(f"It keeps its dice, whose seed is {orders.seed}." in line for line in log(war))


@pytest.mark.parametrize(
    ("kind", "inputs"), [("orders", "reopen"), ("battles", "keep"), ("ruling", "keep")]
)
def test_inputs_that_may_change_after_the_seed_was_revealed_get_a_new_seed(war, kind, inputs):
    """Failure mode: a re-roll."""
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    war.pass_deadline()
    old = record(war)["seed"]
    go_back(war, war.campaign.stages.get(turn=1, kind=kind), inputs)
    new = war.stage.seed
    assert (war.stage.kind, war.stage.turn, new != old) == (kind, 1, True)
    replaced, sealed = log(war)[-3:-1]
    assert (old in replaced, Dice(new).hash in sealed) == (True, True)
    assert new not in " ".join(log(war)) + war.text("co", "campaign:turn", 1)
    while war.stage.turn == 1:
        war.pass_deadline()
    second = record(war)
    assert (second["seed"], verifies(second)) == (new, True)
    go_back(war, war.stage.parent, "replay")
    assert record(war) == second


def test_dice_that_are_still_secret_are_kept(war):
    orders = war.stage
    war.to_battle()
    with pytest.raises(Refused, match="has not ended"):
        go_back(war, orders, "replay")
    go_back(war, orders, "reopen")
    assert war.stage.seed == orders.seed
    assert orders.seed not in " ".join(log(war))


def test_a_fix_to_the_rules_leaves_past_turns_as_they_read_until_one_is_resolved_again(
    war, monkeypatch
):
    """Failure mode: a rules fix."""

    def past():
        report = war.client("co").get(war.url("campaign:turn", 1)).context
        return record(war), report["battles"], report["formations"], standing(war)

    orders = war.stage
    war.to_battle()
    war.pass_deadline()
    before = past()
    steps = tuple(step for step in turn.FINISH if step.__name__ != "pay_income")
    monkeypatch.setattr(turn, "FINISH", steps)
    assert past() == before

    go_back(war, orders, "replay")
    events = known(war.seat("co"), war.stage).events
    assert What.INCOME not in [event.what for event in events]
    assert events == tuple(e for e in before[3][0].events if e.what is not What.INCOME)


def test_moves_that_a_fix_changes_lead_to_new_battles_with_new_dice(war, monkeypatch):
    orders = war.stage
    war.to_battle()
    war.pass_deadline()
    missed = [mark.user for mark in orders.marks.filter(kind=Conduct.MISSED_ORDERS)]
    steps = tuple(step for step in turn.MOVE if step.__name__ != "pay_for_attacks")
    monkeypatch.setattr(turn, "MOVE", steps)
    go_back(war, orders, "replay")
    assert (war.stage.kind, war.position.formations["guards"].assets) == ("battles", 2)
    assert war.stage.seed != orders.seed
    assert [m.user for m in war.stage.parent.marks.filter(kind=Conduct.MISSED_ORDERS)] == missed
    war.pass_deadline()
    assert verifies(record(war))


def test_kept_orders_stay_final_and_reopened_ones_become_drafts(war):
    orders = war.stage
    thread.post_message(war.seat("co"), orders, "At dawn")
    orders.marks.create(user=war.seat("co").user, kind=Conduct.WARNED, subject="Rudeness")
    war.draft("tanks", t1="dig")
    war.to_battle()
    go_back(war, orders)
    assert drafting.who_has_submitted(war.stage) == {"guards"}
    go_back(war, war.stage, "reopen")
    assert drafting.who_has_submitted(war.stage) == set()
    drafts = drafting.sheets_of_side(war.seat("co"), war.stage)
    assert [list(sheet.orders.units) for sheet in drafts.values()] == [["g1"], ["t1"]]
    assert [each.text for each in thread.messages_for(war.seat("co"), war.stage)] == ["At dawn"]
    assert [mark.subject for mark in marking.marks_of(war.campaign)] == ["Rudeness"]
    war.submit("guards", g1="dig")
    war.pass_deadline()
    assert not war.stage.battles.exists()


def test_a_battle_is_carried_over_with_all_that_hangs_from_it(war):
    war.to_battle()
    furnish(war)
    battle_thread.write(war.dossier("co"), "Saturday?")
    war.dossier().row.sign_ups.create(user=war.seat("player").user, side="red", seat="Gunner")
    war.report("co", "red", narrative="We took the church.")
    war.report("enemy", "blue")
    war.rule(Result(Side.RED))
    battles, old = war.stage, war.dossier("co")
    war.pass_deadline()

    go_back(war, battles)
    new = war.dossier("co")
    assert (new.row != old.row, new.settlement) == (True, old.settlement)
    for part in ("attachments", "screenshots", "remarks", "sign_ups", "reports"):
        copied = [str(each) for each in getattr(new.row, part).all()]
        assert copied == [str(each) for each in getattr(old.row, part).all()] != []
    pointed_at = [new.row.attachment, new.ruling, *new.reports.values()]
    assert {each.battle for each in pointed_at} == {new.row}

    go_back(war, battles, "reopen")
    reopened = war.dossier("co")
    assert (reopened.reports, reopened.ruling) == ({}, None)
    page = war.client("enemy").get(reopened.url).text
    assert ("2 earlier versions" in page, "We took the church." in page) == (True, True)
    war.report("co", "blue")
    war.report("enemy", "blue")
    assert war.dossier().settlement.result.winner is Side.BLUE
    assert read_again(old).settlement == old.settlement


def test_reopening_the_wait_for_a_ruling_sets_aside_the_ruling_but_not_the_reports(war):
    war.to_battle()
    war.report("co", "red")
    war.report("enemy", "blue")
    war.pass_deadline()
    wait = war.stage
    war.rule(Result(Side.RED))
    assert war.where("g1") == "D4"
    go_back(war, wait, "reopen")
    assert (len(war.dossier().reports), war.dossier().settlement.disputed) == (2, True)
    with pytest.raises(Refused):
        war.report("co", "blue")
    war.rule(Result(Side.BLUE))
    assert (war.stage.turn, war.where("g1")) == (2, "E4")


def test_the_picks_that_time_made_still_hold(war):
    weeks.change_settings(war.seat("webmaster"), cap=1, slot_day=None, slot_time=None, minutes=90)
    war.submit("tanks", t1="move-SW")
    war.to_battle()
    battles = war.stage
    war.pass_deadline()
    picks = war.dossier().picks
    go_back(war, battles)
    assert (war.dossier().picks, len(picks.live), war.stage.battles.count()) == (picks, 1, 2)


def test_a_calendar_forgets_a_battle_that_was_undone(war):
    orders = war.stage
    war.to_battle()
    war.stage.battles.update(agreed_at=clock.now() + timedelta(days=1))
    assert b"Altdorf" in feed.feed_of(war.seat("co").user, "")
    go_back(war, orders)
    calendar = feed.feed_of(war.seat("co").user, "")
    assert (b"Altdorf" in calendar, b"turn 1 orders due" in calendar) == (False, True)


def test_undone_stages_can_be_read_are_marked_and_accept_nothing(war):
    orders = war.stage
    war.to_battle()
    battles, dossier = war.stage, war.dossier("co")
    war.pass_deadline()
    last, first = war.stage, record(war)
    go_back(war, orders, "reopen")

    report = f"{war.url('campaign:turns')}?undone={last.pk}"
    assert report in war.text("enemy", "campaign:turn", 1)
    pages = [
        *(war.url("campaign:stage", stage.pk) for stage in (orders, battles, last)),
        *(war.url("orders:sheet", stage.pk, "guards") for stage in (orders, last)),
        *(war.url("orders:plans", last.pk), dossier.url, dossier.url_of("combat:briefing"), report),
    ]
    client = war.client("co")
    assert [url for url in pages if "Undone." not in client.get(url, follow=True).text] == []
    assert record(war, undone=last.pk) == first
    assert "Undone." not in war.text("co", "campaign:map")
    assert broken_pages(war, "webmaster") == []

    seat, tanks = war.seat("ally"), war.formation("tanks")
    for attempt in (
        lambda: drafting.save_draft(seat, last, tanks, Edits()),
        lambda: drafting.submit(seat, last, tanks, revision=0, arrived=clock.now()),
        lambda: thread.post_message(seat, last, "Anyone?"),
        lambda: battle_thread.write(dossier, "Anyone?"),
        lambda: war.report("co", "red"),
        lambda: war.rule(Result(Side.RED)),
    ):
        with pytest.raises(Refused):
            attempt()


def test_orders_never_carried_out_stay_secret_in_a_turn_that_was_undone_or_cut_short(war):
    def pending(who):
        return list(
            known(war.seat(who), war.campaign.stages.get(pk=battles.pk)).moved.pending.units
        )

    orders = war.stage
    war.submit("guards", g2="dig")
    war.pass_deadline()
    battles = war.stage
    end(war)
    assert (pending("co"), pending("enemy")) == (["g2"], [])
    go_back(war, orders, "reopen")
    war.pass_deadline()
    war.pass_deadline()
    assert (pending("co"), pending("enemy")) == (["g2"], [])
    file = war.client("enemy").get(war.url("campaign:turn-file", 1), {"undone": battles.pk})
    assert file.status_code == 404


def test_a_campaign_can_return_to_a_branch_that_it_left(war):
    orders = war.stage
    war.to_battle()
    war.pass_deadline()
    war.submit("guards", g2="dig")
    left, before = war.stage, standing(war)
    go_back(war, orders, "reopen")
    war.pass_deadline()
    go_back(war, left)
    assert standing(war) == before
    current = timeline.stages_of(war.campaign)
    assert current == list(war.campaign.stages.filter(undone=False).order_by("pk"))
    assert current[:2] == [orders, left.parent]


def test_a_stage_can_start_again_without_its_edits(war):
    before = war.position
    reinforce(war)
    war.submit("guards", g9="dig", g1="move-W")
    go_back(war, war.stage, undo_edits=True)
    assert war.position == before
    assert broken_pages(war, "co") == []
    war.pass_deadline()
    war.pass_deadline()
    assert (list(record(war)["orders"]), verifies(record(war))) == (["g1"], True)


@pytest.mark.parametrize("declared", [False, True])
def test_a_campaign_ended_in_mid_turn_reads_as_such_and_can_go_on(war, declared):
    if declared:
        war.to_battle()
    interrupted = war.stage
    end(war, Ending.CALLED, None)
    overview = overview_of(war.seat("co"))
    assert (overview.over, overview.leader) == (True, None)
    assert "campaign ended before" in war.text("enemy", "campaign:turn", 1)
    assert interrupted.seed not in war.text("enemy", "campaign:turn", 1)
    go_back(war, interrupted)
    assert (war.stage.kind, war.stage.seed) == (interrupted.kind, interrupted.seed)
    war.pass_deadline()


def test_a_campaign_lengthened_after_its_end_has_lost_no_play(db, travel):
    war = War(travel, SCENARIO | {"victory": SCENARIO["victory"] | {"last_turn": 1}})
    war.to_battle()
    war.pass_deadline()
    first, campaign, position = record(war), war.campaign, war.position
    document = scenario_copies.document_of(campaign)
    scenario_copies.amend(campaign, document | {"victory": SCENARIO["victory"]})
    stages.reopen_after_the_end(campaign, clock.now())
    assert (str(war.stage), record(war)) == ("Turn 2: orders", first)
    assert replace(war.position, board=position.board) == position
    assert timeline.loose_ends(war.campaign) == []


def test_a_paused_campaign_stays_paused(war):
    orders = war.stage
    war.to_battle()
    acts.perform(war.seat("webmaster"), deadlines.Pause(), "To sort it out")
    go_back(war, orders)
    assert war.stage.paused_at
    assert "still paused" in log(war)[-1]


def test_a_playing_webmaster_waits_for_approval_and_a_player_may_not_ask(war):
    orders = war.stage
    war.to_battle()
    with pytest.raises(PermissionDenied):
        go_back(war, orders, who="co")
    appointments.appoint(war.seat("webmaster"), User.objects.get(username="co"), Role.WEBMASTER)
    request = go_back(war, orders, "reopen", who="co")
    assert (request.verdict, war.stage.kind) == (Verdict.WAITING, "battles")
    acts.approve(war.seat("webmaster"), request.pk)
    assert war.stage.kind == "orders"


def test_the_page_says_what_would_be_undone_and_rolls_back_once(war):
    orders = war.stage
    war.to_battle()
    war.report("co", "red")
    war.pass_deadline()
    client, url = war.client("webmaster"), f"{war.url('umpire:rollback')}?to={orders.pk}"
    page = client.get(url).text
    assert "“Turn 1: battles” is undone, with 1 report." in page
    assert "new dice, because its seed was revealed" in page
    assert "resolve again now" in page
    data = fields_of(page) | {"inputs": "reopen"}
    assert "Give a reason" in client.post(url, data).text
    data["reason"] = "The wrong map"
    assert "is rolled back" in client.post(url, data, follow=True).text
    war.travel(clock.now() + double_clicks.LIFE)
    assert "Nothing was changed this time" in client.post(url, data, follow=True).text
    assert war.campaign.stages.filter(reopened=True).count() == 1
    assert "Reason: The wrong map" in war.text("enemy", "campaign:log")


def test_the_log_says_that_an_appointment_made_in_an_undone_stage_still_stands(war):
    orders = war.stage
    war.to_battle()
    appointments.appoint(
        war.seat("webmaster"), User.objects.get(username="stranger"), Role.WEBMASTER
    )
    assert "still stand" not in war.text("co", "campaign:log")
    go_back(war, orders)
    assert war.seat("stranger").may_umpire()
    page = war.text("co", "campaign:log")
    assert "During a stage later undone" in page
    assert "Appointments and other changes to the roster" in page
