"""The computer's orders on the site. On the small map it always attacks Altdorf (D4) as Red."""

import pytest
from django.db import transaction

from campaign import cache, permissions
from campaign.approvals import acts
from campaign.models import Campaign, Conduct, LogEntry, Stage
from campaign.roster import appointments
from orders.computer import advice, tasks
from orders.computer import plans as computer
from orders.computer.advice import draft_by_computer
from orders.computer.sheets import computer_orders
from orders.models import ComputerPlan, ComputerSheet, OrderSheet
from orders.sheets import drafting
from tests.umpire.webmasters import inbox, make_webmaster
from tests.war import CAST, War
from umpire.clock import deadlines, resolution
from umpire.conduct import marking
from umpire.desk.options import ChangeOptions
from wargame.rulebook.forces.orders import Orders

NO_RED = {who: post for who, post in CAST.items() if who.startswith("enemy")}
NO_GUARDS = {who: post for who, post in CAST.items() if post[1] != "guards"}


@pytest.fixture
def vacant(db, travel):
    return War(travel, cast=NO_GUARDS, public=True)


@pytest.fixture
def plans(monkeypatch):
    """The formations of each plan that is made."""
    made, planner = [], computer.joint_orders
    cache.store.clear()

    def watched(scenario, known, formations, *more):
        made.append(tuple(formations))
        return planner(scenario, known, formations, *more)

    monkeypatch.setattr(computer, "joint_orders", watched)
    return made


def cover(war):
    Campaign.objects.update(computer_covers=True)


def given():
    return {sheet.formation.key: sheet.orders for sheet in ComputerSheet.objects.all()}


def missed(war):
    marks = marking.marks_of(war.campaign)
    return {mark.user.username for mark in marks if mark.kind == Conduct.MISSED_ORDERS}


def ask(war, who="co", **data):
    url = war.url("orders:sheet", war.stage.pk, "guards")
    return war.client(who).post(url, {"computer": "", **data}, follow=True).text


def test_a_vacant_formation_is_the_computers_and_a_silent_commanders_holds(vacant):
    orders = vacant.stage
    vacant.pass_deadline()
    assert list(given()) == ["guards"]
    assert "g1" in vacant.dossier().battle.thrusts
    assert vacant.stage.situation.inputs["orders"].keys() == given()["guards"].units.keys()
    assert missed(vacant) == {"ally", "enemy", "enemy-ally"}
    assert "The computer gave these orders" in vacant.text(
        "ally", "orders:sheet", orders.pk, "guards"
    )
    assert ">Computer<" in vacant.text("enemy", "orders:plans", orders.pk)
    assert "computer gave the orders for The Guards" in vacant.text(None, "campaign:turn", 1)


def test_with_cover_it_replaces_a_draft_but_not_an_order_and_the_mark_stands(war):
    cover(war)
    orders = war.stage
    war.draft("guards", g1="move-E")
    war.submit("tanks")
    war.pass_deadline()
    assert set(given()) == {"guards", "armor", "panzer"}
    assert war.where("g1") != "F4"
    assert missed(war) == {"co", "enemy", "enemy-ally"}
    assert OrderSheet.objects.get(formation__key="guards").submitted_at is None
    assert "Unit G1: Move E: F4" in war.text("co", "orders:sheet", orders.pk, "guards")


def test_the_orders_of_a_commander_who_has_since_left_stand(war):
    war.submit("tanks", t1="move-E")
    appointments.dismiss(war.seat("webmaster"), war.seat("ally").posts[0].pk)
    war.pass_deadline()
    assert (given(), war.where("t1")) == ({}, "F5")


def test_its_side_sees_what_it_intends_and_that_is_what_it_does(vacant):
    stage = vacant.stage
    intended, _ = computer_orders(vacant.seat("ally"), stage)
    assert intended["guards"].units
    assert "what it intends" in vacant.text("ally", "orders:sheet", stage.pk, "guards")
    for outsider in ("enemy", "webmaster", None):
        assert computer_orders(vacant.seat(outsider), stage) == ({}, False)
    vacant.pass_deadline()
    assert given() == intended


def test_a_side_is_planned_as_one_and_before_the_lock(db, travel, plans, monkeypatch):
    war, before_the_lock = War(travel, cast=NO_RED), []
    lock = resolution.locked
    monkeypatch.setattr(resolution, "locked", lambda pk: before_the_lock.extend(plans) or lock(pk))
    war.pass_deadline()
    assert before_the_lock == plans == [("guards", "tanks")]


def test_an_order_that_comes_in_after_the_planning_is_carried_out_and_planned_around(war, plans):
    cover(war)
    resolution.think_ahead(war.pk)
    war.submit("tanks", t1="move-E")
    assert resolution.resolve_at_once(war.seat(None))
    assert (war.where("t1"), plans[-1]) == ("F5", ("guards",))
    assert "tanks" not in given()


def test_reds_secrets_and_the_dice_change_nothing_in_blues_orders(war):
    def blues_orders(seed, **reds):
        with transaction.atomic():
            Stage.objects.update(seed=seed)
            war.draft("tanks", t1=reds.pop("t1"))
            war.submit("guards", **reds)
            cache.store.clear()
            war.pass_deadline()
            blues = {key: given()[key] for key in ("armor", "panzer")}
            transaction.set_rollback(True)
        war.travel(war.stage.opened_at)
        return blues

    cover(war)
    quiet = blues_orders("one", t1="dig")
    assert any(orders.units for orders in quiet.values())
    assert blues_orders("two", t1="move-W", g1="move-W", g2="move-W", assets=2) == quiet


def test_if_the_planner_fails_its_units_hold_and_the_war_goes_on(vacant, plans, monkeypatch):
    monkeypatch.setattr(computer, "joint_orders", lambda *_: 1 / 0)
    assert "Turn 1 orders" in vacant.text("ally", "orders:current")
    vacant.pass_deadline()
    assert (vacant.stage.kind, given()) == ("battles", {"guards": Orders()})
    assert LogEntry.objects.filter(text__contains="failed to plan for The Guards").count() == 1


def test_a_draft_fills_only_what_holds_submits_nothing_and_is_made_once(war):
    page = ask(war, "xo", **{"u.g1-order": "move-E", "u.g1-was": "hold"})
    sheet = OrderSheet.objects.get()
    assert "The computer drafted" in page
    assert sheet.orders.units["g1"].path == ("E",)
    assert len(sheet.orders.units) > 1
    assert sheet.submitted_at is None
    assert "nothing to add" in ask(war)
    assert OrderSheet.objects.get().lines == sheet.lines


def test_a_line_written_while_the_computer_thinks_is_kept(war, monkeypatch):
    plan = computer.plan

    def interrupted(*brief):
        sheets = plan(*brief)
        assert "g1" in sheets["guards"].units
        war.draft("guards", who="xo", g1="move-E")
        return sheets

    monkeypatch.setattr(advice, "plan", interrupted)
    draft_by_computer(war.seat("co"), war.stage, [war.formation("guards")])
    assert OrderSheet.objects.get().orders.units["g1"].path == ("E",)


def test_a_submitted_sheet_gets_no_draft(war):
    war.submit("guards")
    assert "already submitted" in ask(war)
    assert OrderSheet.objects.get().orders == Orders()


def test_one_person_drafts_and_submits_several_formations_at_once_or_not_at_all(war):
    appointments.appoint(
        war.seat("webmaster"), war.seat("co").user, "co", formation=war.formation("tanks")
    )
    client, url, stage = war.client("co"), war.url("orders:review-all"), war.stage

    def submit(**changes):
        seen = {f"{s.formation.key}-revision": s.revision for s in OrderSheet.objects.all()}
        return client.post(url, {"stage": stage.pk, **seen, **changes}, follow=True).text

    sheets = {"stage": stage.pk, "sheets": "guards tanks", "computer": ""}
    assert "The computer drafted" in client.post(war.url("orders:all"), sheets, follow=True).text
    assert "changed the draft" in submit(**{"tanks-revision": 0})
    assert drafting.who_has_submitted(stage) == set()
    assert "You owe no orders now" in submit()
    assert drafting.who_has_submitted(stage) == {"guards", "tanks"}


def test_an_approved_resolve_now_is_planned_before_the_lock_and_its_reason_told(
    vacant, plans, monkeypatch
):
    make_webmaster(vacant, "ally")
    request = deadlines.resolve_now(vacant.seat("ally"), vacant.stage.pk, "All are ready")
    cache.store.clear()
    plans.clear()
    before_the_lock, lock = [], permissions.locked
    monkeypatch.setattr(permissions, "locked", lambda pk: before_the_lock.extend(plans) or lock(pk))
    acts.approve(vacant.seat("webmaster"), request.pk)
    assert before_the_lock == plans == [("guards",)]
    assert vacant.stage.kind == "battles"
    told = "ally called for Turn 1: orders to be resolved now. Reason: All are ready"
    assert told in inbox(vacant, "enemy")


def sweep(monkeypatch):
    monkeypatch.setattr(tasks.plan_for_campaign, "delay", tasks.plan_for_campaign)
    tasks.sweep_plans()
    cache.store.clear()  # As for another process.


def test_a_plan_made_ahead_serves_the_deadline_in_any_process(vacant, plans, monkeypatch):
    sweep(monkeypatch)
    sweep(monkeypatch)
    assert plans == [("guards",)]
    vacant.pass_deadline()
    assert plans == [("guards",)]
    assert "g1" in vacant.dossier().battle.thrusts


def test_a_submission_makes_it_plan_again_and_drop_the_old_plan(vacant, plans, monkeypatch):
    sweep(monkeypatch)
    (old,) = ComputerPlan.objects.all()
    vacant.submit("tanks", t1="move-E")
    sweep(monkeypatch)
    (new,) = ComputerPlan.objects.all()
    assert (len(plans), new.digest != old.digest) == (2, True)


def test_no_page_waits_for_the_hard_level(vacant, plans, monkeypatch):
    Campaign.objects.update(computer_level="hard")
    stage = vacant.stage.pk
    assert "still planning" in vacant.text("ally", "orders:sheet", stage, "guards")
    assert "still planning" in vacant.text("ally", "orders:plans", stage)
    assert "still planning" not in vacant.text("enemy", "orders:plans", stage)
    vacant.text("ally", "orders:sheet", stage, "tanks")
    assert plans == []
    sweep(monkeypatch)
    page = vacant.text("ally", "orders:sheet", stage, "guards")
    assert ("what it intends" in page, "Attack W" in page, len(plans)) == (True, True, 1)


def test_a_webmaster_changes_the_level_and_the_next_plan_is_made_at_it(vacant, monkeypatch):
    levels, planner = [], computer.joint_orders
    monkeypatch.setattr(computer, "joint_orders", lambda *a: levels.append(a[-1]) or planner(*a))
    acts.perform(vacant.seat("webmaster"), ChangeOptions(computer_level="easy"))
    vacant.pass_deadline()
    assert levels == ["easy"]
    assert LogEntry.objects.filter(text__contains="the computer play at its easy level").exists()
