from campaign import roster
from tests.war import SCENARIO, War
from umpire import conduct, resolution, rulings
from wargame.rulebook.battle import Result
from wargame.rulebook.forces import Side


def marked(war, lapse):
    return sorted(m.user.username for m in conduct.marks_of(war.campaign) if m.lapse == lapse)


def test_a_sheet_of_all_hold_counts_as_orders_and_a_draft_does_not(war):
    war.submit("guards")
    war.draft("armor", a1="dig")
    war.pass_deadline()
    assert marked(war, "missed_orders") == ["ally", "enemy", "enemy-ally"]
    assert "missed orders: The Armor" in war.text("webmaster", "umpire:desk")


def test_a_surprised_side_counts_as_having_submitted(db, travel):
    war = War(travel, SCENARIO | {"surprised": "blue"})
    war.pass_deadline()
    assert marked(war, "missed_orders") == ["ally", "co"]


def test_while_the_co_is_absent_the_xo_answers_for_the_orders(war):
    roster.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    war.pass_deadline()
    assert marked(war, "missed_orders") == ["ally", "enemy", "enemy-ally", "xo"]


def test_no_one_is_marked_for_a_deadline_that_had_not_come(war):
    war.submit("guards", g1="move-W")
    for _ in range(2):
        resolution.resolve_now(war.seat("webmaster"), war.stage.pk, "Testing")
    assert conduct.marks_of(war.campaign) == []


def test_the_strongest_formation_answers_for_a_missed_report(war):
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    war.report("enemy", None)
    war.pass_deadline()
    assert marked(war, "missed_report") == ["co"]


def test_a_battle_too_lopsided_to_play_needs_no_report(war):
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    war.pass_deadline()
    assert marked(war, "missed_report") == []


def test_a_report_that_a_ruling_contradicts_is_recorded_as_wrong(war):
    war.to_battle()
    war.report("deputy", "red")
    war.report("enemy", "blue")
    rulings.rule(war.seat("webmaster"), war.stage, "D4", Result(Side.BLUE), "I watched it")
    war.pass_deadline()
    assert marked(war, "wrong_report") == ["deputy"]
