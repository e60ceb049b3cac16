"""Orders and battles while a campaign is recruiting, paused, or ended in mid-turn."""

from datetime import timedelta

import pytest

from campaign import clock
from campaign.approvals import acts
from campaign.models import Stage
from campaign.refusal import Refused
from combat.battles import picking
from tests.combat.fronts import three_battles
from tests.orders.sandboxes import Sandbox
from umpire.clock import deadlines
from umpire.desk import endings
from umpire.setup import founding


def perform(war, act):
    acts.perform(war.seat("webmaster"), act, "A reason")


def test_turn_1_can_be_drafted_while_recruiting_and_submitted_once_it_begins(war):
    Stage.objects.update(kind="recruiting", deadline=None)
    war.draft("guards", g1="dig")
    for page in (["current"], ["all"], ["sheet", war.stage.pk, "guards"]):
        assert "Recruiting" in war.text("co", f"orders:{page[0]}", *page[1:])
    assert "Submit these" not in war.text("co", "orders:review", war.stage.pk, "guards")
    assert "has not begun" in war.text("co", "combat:battles")
    assert '"g1": {' in Sandbox(war, "co").download().text
    with pytest.raises(Refused, match="has not begun"):
        war.submit("guards")
    founding.begin(war.seat("webmaster"))
    assert list(war.submit("guards").orders.units) == ["g1"]


def test_a_pause_takes_orders_after_the_old_deadline(war):
    perform(war, deadlines.Pause())
    war.travel(war.stage.deadline + timedelta(days=9))
    war.submit("guards", g1="dig")
    assert "after the pause" in war.text("co", "orders:sheet", war.stage.pk, "guards")


def test_no_pick_lapses_in_a_pause_and_one_made_in_it_counts(db, travel):
    war = three_battles(travel, cap=2)
    perform(war, deadlines.Pause())
    travel(clock.now() + timedelta(days=9))
    assert not picking.lapsed_picks()
    picking.pick(war.dossier("co", "D2"))
    war.report("co", "red", place="D2")
    perform(war, deadlines.Resume())
    picks = war.dossier().picks
    assert (list(map(str, picks.live)), picks.side) == (["D2"], "blue")
    assert picks.due > clock.now() + timedelta(hours=11)


def test_orders_that_an_ending_overtook_say_so(war):
    stage = war.submit("guards", g1="move-W").stage
    perform(war, endings.End(winner=None))
    assert "ended before they were carried out" in war.text("co", "orders:current")
    assert "do not count" in war.text("co", "orders:sheet", stage.pk, "guards")
    assert "campaign has ended" in war.text("ally", "orders:sheet", stage.pk, "tanks")
    assert "owe no orders" in war.text("ally", "orders:all")
    assert "Sandbox" in war.text("co", "orders:current-sandbox")


def test_a_battle_that_an_ending_overtook_says_so(war):
    war.to_battle()
    perform(war, endings.End(winner=None))
    assert "ended before this battle" in war.client("co").get(war.dossier().url).text
    with pytest.raises(Refused, match="ended before this battle"):
        war.report("co", "red")
