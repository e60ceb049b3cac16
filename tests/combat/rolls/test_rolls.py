"""A battle's roll fills itself, and its leaders can put it right."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from campaign import clock
from campaign.approvals import acts
from campaign.roster import appointments
from combat.battles import picking
from combat.models import Battle
from combat.rolls.reading import roll_of
from combat.scheduling import seating
from tests.personnel.serving import fight, id_of, record, report_with_log, roll
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import edit, go_back
from tests.umpire.webmasters import inbox, log, make_webmaster
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed
from wargame.rulebook.state.edits import SetStores


@pytest.fixture
def war(war):
    war.to_battle()
    seating.take(war.dossier("player"), "Reserve")
    return war


def correct(war, who, *, listed=(), fought=()):
    ids = {"listed": list(map(id_of, listed)), "fought": list(map(id_of, fought))}
    return war.client(who).post(war.battle_url("combat:roll"), ids, follow=True)


def dismiss(war, who):
    appointments.dismiss(war.seat("webmaster"), war.seat(who).posts[0].pk)


def test_a_roll_is_made_of_the_leaders_the_seats_and_the_log_once_the_battle_is_played(war):
    assert roll(war) is None
    assert "Who fought" not in war.client("co").get(war.dossier().url).text
    report_with_log(war, "co", "red", player=3, xo=2, nobody=9)
    war.report("enemy", "red")
    entries = {e.user.username: (e.side, e.part, e.kills) for e in roll_of(war.dossier())}
    assert entries == {
        "co": ("red", "Leader", None),
        "enemy": ("blue", "Leader", None),
        "player": ("red", "Reserve", 3),
        "xo": ("red", "", 2),
    }
    assert "3 kills, 1 lost" in war.client("enemy").get(war.dossier().url).text


def test_a_named_leader_is_listed_in_place_of_a_commander_who_only_reported(war):
    picking.name_leader(war.dossier("co"), war.seat("xo").user)
    war.report("co", "red")
    assert roll(war) == ["xo", "player"]


def test_whoever_left_before_the_battle_is_not_listed_and_whoever_left_after_it_is(war):
    picking.name_leader(war.dossier("co"), war.seat("xo").user)
    dismiss(war, "xo")
    war.travel(clock.now() + timedelta(hours=1))
    war.report("co", "red")
    war.travel(clock.now() + timedelta(hours=1))
    dismiss(war, "player")
    assert roll(war) == ["co", "player"]


@pytest.mark.parametrize(
    ("reports", "ruling", "played"),
    [
        ({}, None, False),
        ({"co": "red"}, None, True),
        ({"co": "red", "enemy": "blue"}, None, True),
        ({"co": "red"}, Unplayed(), False),
        ({"co": "red", "enemy": "blue"}, Unplayed(Side.BLUE), False),
        ({}, Result(Side.BLUE), True),
    ],
)
def test_a_battle_counts_if_people_played_it_and_old_ones_are_judged_alike(
    war, reports, ruling, played
):
    for who, winner in reports.items():
        war.report(who, winner)
    if ruling:
        war.rule(ruling)
    assert (roll(war) is not None) == played
    while war.stage.turn == 1:
        war.pass_deadline()
    edit(war, SetStores("tanks", 1, 0))
    assert record("player").totals.battles == played

    noted = Battle.objects.values_list("verdict", "played").get()
    Battle.objects.update(verdict="", played=False)
    import_module("combat.migrations.0010_fill_verdicts").fill(apps, None)
    assert Battle.objects.values_list("verdict", "played").get() == noted
    copy = imported(archive_of(war), war.travel)
    assert (roll(copy) is not None, copy.dossier().row.played) == (played, played)


def test_a_leader_corrects_their_own_side_even_after_the_turn_and_people_are_told(war):
    war.report("co", "red")
    war.pass_deadline()
    for _ in range(2):
        correct(war, "co", listed=["co", "player"], fought=["co", "xo"])
    assert roll(war) == ["co", "xo"]
    assert (record("player").totals.battles, record("xo").totals.wins) == (0, 1)
    assert [line for line in log(war) if "roll" in line] == [
        "co corrected the roll of the Battle of Altdorf (D4) in turn 1, adding xo and removing "
        "player."
    ]
    assert inbox(war, "player")[0] == "Battle of Altdorf (D4): co took you off its roll."


def test_no_one_corrects_the_other_side_or_a_battle_that_was_not_played(war):
    assert "only once it is played" in correct(war, "co", fought=["xo"]).text
    war.report("co", "red")
    assert "Choose among those" in correct(war, "enemy", listed=["player"]).text
    assert correct(war, "player", fought=["xo"]).status_code == 403
    assert roll(war) == ["co", "player"]


def test_an_old_page_undoes_no_later_correction_and_a_later_log_undoes_none(war):
    war.report("co", "red")
    correct(war, "deputy", listed=["co", "player"], fought=["co"])
    correct(war, "co", listed=["co", "player"], fought=["co", "player", "xo"])
    report_with_log(war, "co", "blue", player=4)
    assert roll(war) == ["co", "xo"]


def test_a_webmaster_who_plays_needs_approval_to_add_a_friend_or_strike_an_enemy(war):
    war.report("co", "red")
    make_webmaster(war, "enemy-ally")
    correct(war, "enemy-ally", fought=["xo"])
    correct(war, "enemy-ally", fought=["enemy-ally"])
    correct(war, "enemy-ally", listed=["player"])
    assert roll(war) == ["co", "player", "xo"]
    for request in acts.waiting(war.campaign):
        acts.approve(war.seat("webmaster"), request.pk)
    assert sorted(roll(war)) == ["co", "enemy-ally", "xo"]


def test_a_rollback_keeps_the_corrections_and_counts_the_battle_once(war):
    battles = war.stage
    war.report("co", None)
    correct(war, "co", fought=["xo"])
    war.pass_deadline()
    fight(war)
    assert record("player").totals.battles == 2
    go_back(war, battles)
    assert (record("xo").totals.battles, "xo" in roll(war)) == (0, True)
    war.report("co", "red")
    war.pass_deadline()
    assert (record("xo").totals[:2], record("player").totals[:2]) == ((1, 1), (1, 1))
