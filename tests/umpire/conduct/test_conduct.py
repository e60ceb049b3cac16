"""The marks that the server puts on each commander's record (W6)."""

from campaign.roster import appointments
from combat.battles import picking
from combat.reports import reporting
from tests.war import MONDAY, SCENARIO, T80, War
from umpire.clock import deadlines
from umpire.conduct import marking
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result


def marked(war, kind):
    return sorted(m.user.username for m in marking.marks_of(war.campaign) if m.kind == kind)


def test_a_sheet_of_all_hold_counts_as_orders_and_a_draft_does_not(war):
    war.submit("guards")
    war.draft("armor", a1="dig")
    war.pass_deadline()
    assert marked(war, "orders_in_time") == ["co"]
    assert marked(war, "missed_orders") == ["ally", "enemy", "enemy-ally"]


def test_a_surprised_side_owes_no_orders(db, travel):
    war = War(travel, SCENARIO | {"surprised": "blue"})
    war.pass_deadline()
    assert marked(war, "missed_orders") == ["ally", "co"]
    assert marked(war, "orders_in_time") == []


def test_while_the_co_is_absent_the_xo_answers_for_the_orders(war):
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    war.pass_deadline()
    assert marked(war, "missed_orders") == ["ally", "enemy", "enemy-ally", "xo"]


def test_no_one_is_marked_for_missing_a_deadline_that_had_not_come(war):
    war.submit("guards", g1="move-W")
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Testing")
    war.give_a_mission()
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "Testing")
    assert [mark.kind for mark in marking.marks_of(war.campaign)] == ["orders_in_time"]


def test_the_strongest_formation_answers_for_a_missed_report(war):
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    war.report("enemy", None)
    war.pass_deadline()
    assert marked(war, "missed_report") == ["co"]
    assert marked(war, "report_in_time") == ["enemy"]


def test_a_player_named_to_lead_answers_for_the_report_of_a_battle_with_a_mission(war):
    war.to_battle()
    war.give_a_mission()
    picking.name_leader(war.dossier("co"), war.seat("player").user)
    war.pass_deadline()
    assert marked(war, "missed_report") == ["enemy", "player"]


def test_confirming_the_enemys_report_counts_as_reporting(war):
    war.to_battle()
    war.report("deputy", "red")
    dossier = war.dossier("enemy")
    reporting.accept_report(dossier, dossier.reports[Side.RED].pk, arrived=MONDAY)
    war.pass_deadline()
    assert marked(war, "report_in_time") == ["deputy", "enemy"]
    assert marked(war, "missed_report") == []


def test_no_report_is_owed_without_a_mission_or_for_a_battle_too_lopsided_to_play(war):
    war.submit("guards", g1="move-W", g2="move-W")
    war.pass_deadline()
    war.give_a_mission("D2")
    war.pass_deadline()
    assert marked(war, "missed_report") == []


def test_no_report_is_owed_once_both_sides_agree_to_auto_resolve(war):
    war.to_battle()
    war.give_a_mission()
    for who in ("co", "enemy"):
        picking.waive(war.dossier(who), waives=True)
    war.pass_deadline()
    assert marked(war, "missed_report") == []


def test_a_report_whose_winner_is_overruled_counts_against_its_author(war):
    war.to_battle()
    war.report("deputy", "red")
    war.rule(Result(Side.BLUE))
    war.pass_deadline()
    assert marked(war, "wrong_report") == ["deputy"]
    assert marked(war, "missed_report") == []


def test_wrong_losses_count_only_against_a_report_that_the_webmaster_marks(war):
    war.to_battle()
    war.report("co", "red", red={T80: 1})
    war.report("enemy", "red", red={T80: 9})
    war.rule(Result(Side.RED, {Side.RED: {T80: 2}}), wrong=["blue"])
    war.pass_deadline()
    assert marked(war, "wrong_report") == ["enemy"]
