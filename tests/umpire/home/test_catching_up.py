from campaign.models import Role
from campaign.permissions import seat_of
from campaign.roster import appointments
from orders.plans import thread
from tests.recruiting.staff import user
from tests.war import SCENARIO
from umpire.setup.founding import found_campaign
from wargame.rulebook.schedule.week import Week


def test_a_new_commander_learns_what_is_due_what_has_happened_and_what_was_said(war):
    thread.post_message(war.seat("co"), war.stage, "Altdorf first")
    thread.post_message(war.seat("enemy"), war.stage, "Hold the road")
    war.to_battle()
    assert "Battle of Altdorf (D4)" in war.text("player", "umpire:catch-up")
    assert "You have none" in war.text("ally", "umpire:catch-up")
    war.report("co", None)
    war.pass_deadline()
    war.submit("guards", g2="dig")
    appointments.appoint(
        war.seat("webmaster"), user("stranger"), Role.CO, formation=war.formation("guards")
    )
    page = war.text("stranger", "umpire:catch-up")
    expected = [
        *("Orders are due by", "co submitted this turn’s orders", "Dig in", "Map around"),
        *(
            "What happened in turn 1",
            "Hold 1 of the 2 objectives",
            "CO of The Tanks",
            "Altdorf first",
        ),
    ]
    assert [words for words in expected if words not in page] == []
    assert "Hold the road" not in page


def test_it_makes_sense_while_recruiting_and_once_it_is_over(war):
    campaign = found_campaign(user("webmaster"), SCENARIO, title="Next", week=Week(), public=False)
    guards = campaign.formations.get(key="guards")
    appointments.appoint(
        seat_of(user("webmaster"), campaign), user("co"), Role.CO, formation=guards
    )
    assert "The campaign is recruiting" in war.client("co").get("/c/next/catch-up/").text
    for _ in range(6):
        war.pass_deadline()
    assert "the campaign is over" in war.text("co", "umpire:catch-up")


def test_it_opens_with_each_sides_own_goal_the_score_and_the_latest_headline(war):
    war.to_battle()
    red, blue = (war.text(who, "umpire:catch-up").split("</figure>")[0] for who in ("co", "enemy"))
    assert "Hold 1 of the 2 objectives at the end of turn 3" in red
    assert "Keep East from holding 1 of the 2 objectives" in blue
    for page in (red, blue):
        assert "West is winning" in page
        assert f'Turn 1: <a href="{war.url("campaign:turn", 1)}">' in page
