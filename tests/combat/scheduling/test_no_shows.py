"""Each way to a no-show, from the schedule page through to the auto-resolver and the marks."""

import re
from datetime import time, timedelta

import pytest

from campaign import clock
from campaign.models import Conduct
from campaign.refusal import Refused
from campaign.storage import situations
from combat.battles import picking, weeks
from combat.scheduling import arrangements, claims
from tests.combat.arranging import FRIDAY, SATURDAY, agree, look, offer, press, told
from tests.war import SCENARIO, SUNDAY_NIGHT, War
from umpire.clock import deadlines
from umpire.conduct import marking
from umpire.desk.queue import Matter, queue_of
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Unplayed
from wargame.rulebook.state.events import What

NOTICE = SUNDAY_NIGHT - timedelta(hours=48)
LATER = SATURDAY + timedelta(minutes=15)
NOTHING = (None, [])


@pytest.fixture
def battle(war):
    """Red gave orders and Blue did not."""
    war.to_battle()
    war.give_a_mission()
    return war


@pytest.fixture
def missed(war):
    """Both sides gave orders, and the agreed time was a quarter of an hour ago."""
    war.submit("armor")
    war.to_battle()
    war.give_a_mission()
    agree(war)
    war.travel(LATER)
    return war


def outcome(war):
    """At the end of the turn: the side with the advantage, and who is marked as a no-show."""
    while war.stage.turn == 1:
        war.pass_deadline()
    events = situations.whole_truth(war.campaign, war.stage)[1]
    favored = next((e.side for e in events if e.what is What.NO_SHOW_ADVANTAGE), None)
    marks = marking.marks_of(war.campaign)
    return favored, [mark.user.username for mark in marks if mark.kind == Conduct.NO_SHOW]


def test_a_proposal_made_48_hours_ahead_and_never_answered_gives_the_advantage(battle):
    assert "Propose a time by Fri, Jan 8, midnight CST" in look(battle, "co")
    battle.travel(NOTICE)
    offer(battle, "co", SATURDAY)
    battle.travel(SATURDAY)
    offer(battle, "co", SATURDAY + timedelta(days=1))
    assert "gives your side the advantage" in look(battle, "co")
    warning = "counter by Sun, Jan 10, 12:00 CST. With no answer and no report, your side counts"
    assert warning in look(battle, "enemy")
    assert outcome(battle) == (Side.RED, ["enemy"])


def test_a_later_proposal_gives_none(battle):
    battle.travel(NOTICE + timedelta(seconds=1))
    offer(battle, "co", SATURDAY)
    assert "because your side proposed after" in look(battle, "co")
    assert outcome(battle) == NOTHING


def test_silence_counts_for_nothing_without_a_mission(war):
    war.to_battle()
    offer(war, "co", SATURDAY)
    assert "If the mission is ready by" in look(war, "co")
    assert outcome(war) == NOTHING


def test_a_counter_is_an_answer_and_a_side_without_orders_gains_nothing(battle):
    offer(battle, "co", FRIDAY)
    offer(battle, "enemy", SATURDAY)
    assert "because your side gave no orders" in look(battle, "enemy")
    assert outcome(battle) == NOTHING


def test_a_withdrawn_proposal_needs_no_answer(battle):
    offer(battle, "co", FRIDAY)
    press(battle, "co", "withdraw")
    assert outcome(battle) == NOTHING


def test_a_surprised_side_counts_as_having_given_orders(db, travel):
    war = War(travel, SCENARIO | {"surprised": "blue"})
    war.to_battle()
    war.give_a_mission()
    offer(war, "enemy", SATURDAY)
    assert outcome(war) == (Side.BLUE, ["co"])


@pytest.fixture
def several(war):
    """The Guards, who are the stronger, and the Tanks attack together."""
    war.submit("armor")
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    war.give_a_mission()
    offer(war, "enemy", SATURDAY)
    return war


def test_of_several_formations_all_are_asked_and_only_the_strongest_is_marked(several):
    assert told("co", "proposes") == told("ally", "proposes") == 1
    assert outcome(several) == (Side.BLUE, ["co"])


def test_any_of_several_formations_can_answer_for_the_side(several):
    offer(several, "ally", FRIDAY)
    assert outcome(several) == (Side.RED, ["enemy"])


def test_the_player_named_to_lead_is_the_one_marked(several):
    picking.name_leader(several.dossier("co"), several.seat("player").user)
    assert outcome(several) == (Side.BLUE, ["player"])


def test_a_claim_that_is_not_contested_gives_the_advantage(missed):
    for _ in range(2):
        press(missed, "enemy", "claim", words="We waited an hour.")
    assert told("co", "contest it by Sun, Jan 10, midnight CST") == 1
    assert "Contest it by Sun, Jan 10, midnight CST" in look(missed, "co")
    assert "We waited" not in look(missed, "player")
    missed.travel(SUNDAY_NIGHT)
    assert "reports were due" in press(missed, "co", "contest", words="We came.")
    assert outcome(missed) == (Side.BLUE, ["co"])


def test_a_contested_claim_goes_to_the_webmaster_whose_ruling_decides(missed):
    press(missed, "co", "claim", words="No one came.")
    for _ in range(2):
        press(missed, "enemy", "contest", words="Their server was down.")
    assert told("webmaster", "is contested") == 1
    assert "Their server was down." in look(missed, "webmaster")
    missed.pass_deadline()
    assert [item.matter for item in queue_of([missed.dossier("webmaster")])] == [Matter.CLAIM]
    assert "Posted" in press(missed, "webmaster", "write", words="Who hosted?")
    missed.rule(Unplayed(Side.RED))
    assert outcome(missed) == (Side.BLUE, ["co"])


def test_claims_by_both_sides_are_contested_and_with_no_ruling_count_for_nothing(missed):
    press(missed, "co", "claim", words="No one came.")
    press(missed, "enemy", "claim", words="No one came.")
    assert told("webmaster", "each side claims") == 1
    assert outcome(missed) == NOTHING


def test_a_claim_needs_words_its_window_and_no_report(missed):
    assert "Write a few words" in press(missed, "co", "claim", words=" ")
    assert "nothing to contest" in press(missed, "co", "contest", words="We came.")
    missed.travel(LATER - timedelta(seconds=1))
    page = press(missed, "co", "claim", words="No one came.")
    assert ("a little longer" in page, "No one came.</textarea>" in page) == (True, True)
    missed.travel(SATURDAY + timedelta(hours=12, seconds=1))
    assert "had to be made by" in press(missed, "co", "claim", words="No one came.")
    missed.travel(LATER)
    missed.report("enemy", None)
    assert "has been reported" in press(missed, "co", "claim", words="No one came.")
    assert not missed.dossier().parties[Side.RED].claim


def test_a_side_that_gave_no_orders_cannot_claim(battle):
    assert "has no time yet" in press(battle, "co", "claim", words="No one came.")
    agree(battle)
    battle.travel(LATER)
    assert "gave no orders" in press(battle, "enemy", "claim", words="No one came.")
    assert not battle.dossier().parties[Side.BLUE].claim


def test_withdrawing_a_claim_and_making_it_again_does_not_shake_off_a_denial(missed):
    press(missed, "co", "claim", words="No one came.")
    press(missed, "enemy", "contest", words="We did.")
    press(missed, "co", "unclaim")
    assert "cannot make it again" in press(missed, "co", "claim", words="No one came.")
    assert outcome(missed) == NOTHING


def test_agreeing_on_a_new_time_ends_a_claim(missed):
    press(missed, "co", "claim", words="No one came.")
    agree(missed, SATURDAY + timedelta(days=1))
    assert outcome(missed) == NOTHING


def test_a_report_contests_a_claim_and_the_claimant_is_warned(missed):
    press(missed, "co", "claim", words="No one came.")
    missed.report("enemy", "blue")
    assert "A webmaster will rule" in look(missed, "co")
    assert outcome(missed) == NOTHING


def test_missing_the_standing_slot_can_be_claimed_too(battle):
    slot = {"slot_day": 5, "slot_time": time(13)}
    weeks.change_settings(battle.seat("webmaster"), cap=None, minutes=90, **slot)
    battle.travel(LATER)
    assert "claim a no-show by Sun, Jan 10, 01:00 CST" in look(battle, "co")
    press(battle, "co", "claim", words="No one came.")
    assert outcome(battle) == (Side.RED, ["enemy"])


def test_a_standing_slot_with_no_mission_to_play_cannot_be_missed(war):
    weeks.change_settings(
        war.seat("webmaster"), cap=None, slot_day=5, slot_time=time(20), minutes=90
    )
    war.to_battle()
    war.travel(war.dossier().time + timedelta(hours=1))
    with pytest.raises(Refused, match="unless a mission is ready"):
        claims.claim(war.dossier("co"), "They never came", arrived=clock.now())


def test_replacing_the_mission_on_the_last_day_does_not_excuse_a_silent_side(battle):
    arrangements.propose(battle.dossier("co"), [SATURDAY])
    battle.travel(SUNDAY_NIGHT - timedelta(hours=2))
    battle.give_a_mission()
    assert outcome(battle) == (Side.RED, ["enemy"])


def claim(war):
    claims.claim(war.dossier("co"), "We waited", arrived=clock.now())


def summary(war, who):
    return war.client(who).get(war.dossier().url).text


def test_the_accused_is_led_from_the_summary_to_contest_the_claim_by_the_deadline(missed):
    claim(missed)
    link = f'href="{missed.battle_url("combat:schedule")}">Contest the claim'
    assert link in summary(missed, "enemy")
    assert re.search("must contest it by .*Sun, Jan 10", summary(missed, "enemy"))
    assert "ontest" not in summary(missed, "co")
    claims.contest(missed.dossier("enemy"), "We came", arrived=clock.now())
    assert link not in summary(missed, "enemy")


def test_the_summary_asks_each_reader_only_for_what_is_left_to_do(battle):
    assert "Find a time, fight it out" in summary(battle, "co")
    agree(battle)
    assert "Find a time" not in summary(battle, "co")
    battle.report("co", "red")
    for who, words in (
        ("co", "Unless West answers by .*, your report stands"),
        ("enemy", "Unless your side answers by .*, East’s report stands"),
        ("webmaster", "Unless West answers by .*, East’s report stands"),
    ):
        assert re.search(words, summary(battle, who))


@pytest.mark.parametrize(("offers", "agrees"), [("co", "enemy"), ("enemy", "co")])
def test_a_claim_or_its_denial_withdraws_that_sides_offer_to_auto_resolve(missed, offers, agrees):
    picking.waive(missed.dossier(offers), waives=True)
    assert "Agree to auto-resolve it" in summary(missed, agrees)
    claim(missed)
    claims.contest(missed.dossier("enemy"), "We came", arrived=clock.now())
    assert "Agree to auto-resolve it" not in summary(missed, agrees)
    picking.waive(missed.dossier(agrees), waives=True)
    assert [item.matter for item in queue_of([missed.dossier()])] == [Matter.CLAIM]


def desk(war):
    return war.text("webmaster", "umpire:desk")


def resolve_now(war):
    deadlines.resolve_now(war.seat("webmaster"), war.stage.pk, "All is in")
    return outcome(war)[0]


def test_the_desk_warns_that_resolving_now_decides_an_unanswered_claim(missed):
    assert "has not answered" not in desk(missed)
    claim(missed)
    assert f"{missed.dossier()}</a>: West has not answered East’s claim" in desk(missed)
    assert "East’s strength counted 1.5 times" in desk(missed)
    assert resolve_now(missed) is Side.RED


def test_the_desk_warns_that_resolving_now_lets_a_lone_report_stand(missed):
    missed.report("co", "red")
    assert "West has not answered East’s report, which would stand" in desk(missed)


@pytest.mark.parametrize(("hours", "favored"), [(1, None), (49, Side.RED)])
def test_the_desk_warns_of_silence_only_if_it_would_count_now(battle, hours, favored):
    offer(battle, "co", SATURDAY)
    battle.travel(clock.now() + timedelta(hours=hours))
    assert ("West has not answered East’s proposal" in desk(battle)) == bool(favored)
    assert resolve_now(battle) is favored
