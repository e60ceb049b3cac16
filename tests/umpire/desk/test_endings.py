"""Ending, conceding and lengthening."""

import pytest

from campaign.models import StageKind
from tests.routes import READERS, addresses
from tests.umpire.webmasters import inbox, log, open_control, use
from tests.war import SCENARIO, War
from umpire.clock import resolution
from umpire.setup.founding import found_campaign
from wargame.rulebook.schedule.week import Week


def opens_everywhere(war):
    urls = addresses(war)
    for who in ("co", "webmaster"):
        client = war.client(who)
        statuses = {name: client.get(urls[name], follow=True).status_code for name in READERS}
        assert {name: status for name, status in statuses.items() if status >= 500} == {}
    for name in ("map", "turns", "overview", "formation", "roster", "log", "rules"):
        assert war.client("co").get(urls[f"campaign:{name}"], follow=True).status_code == 200


def test_a_concession_ends_it_in_mid_battle_for_the_other_side(war, travel):
    war.to_battle()
    deadline = war.stage.deadline
    use(war, "concede", side="red", reason="We are beaten")
    words = "West has won, because East conceded."
    assert log(war)[0] == inbox(war, "co")[0] == f"{words} Reason: We are beaten"
    assert words in war.text("enemy", "campaign:map")
    assert words in war.text("enemy", "campaign:overview")
    assert words in war.client("enemy").get("/").text
    travel(deadline + resolution.GRACE)
    assert not resolution.resolve_if_due(war.pk)
    opens_everywhere(war)


@pytest.mark.parametrize(("winner", "words"), [("", "with no winner"), ("red", "East has won")])
def test_a_webmaster_ends_it_with_or_without_a_winner(war, winner, words):
    post = open_control(war, "end")
    post(winner=winner)
    assert "already resolved" in post(winner=winner).text
    assert war.stage.kind == StageKind.OVER
    assert words in war.text("co", "campaign:overview")
    assert war.campaign.stages.count() == 2


def test_a_longer_campaign_plays_past_its_old_end_and_others_of_its_scenario_do_not(war, travel):
    other = War(travel)
    use(war, "lengthen", last_turn=4)
    for _ in range(6):
        war.pass_deadline()
    assert (war.stage.kind, war.stage.turn) == (StageKind.ORDERS, 4)
    assert other.campaign.scenario.victory.last_turn == 3


def test_a_campaign_that_was_played_out_can_go_on(war):
    for _ in range(6):
        war.pass_deadline()
    assert "already runs to turn 3" in use(war, "lengthen", last_turn=3).text
    use(war, "lengthen", last_turn=4)
    assert "Orders are due by" in inbox(war, "co")[0]
    war.to_battle()
    war.pass_deadline()
    assert (war.stage.kind, war.stage.turn) == (StageKind.OVER, 5)
    assert "Turn 3" in war.text("co", "campaign:turn", 3)


def test_a_campaign_that_is_recruiting_has_no_clock_to_touch_and_every_page_opens(war):
    found = found_campaign(
        war.seat("webmaster").user, SCENARIO, title="Next", week=Week(), public=True
    )
    war.pk = found.pk
    war.enlist()
    assert "has not begun" in use(war, "pause").text
    assert "The clock has not started" in war.text("webmaster", "umpire:desk")
    opens_everywhere(war)
