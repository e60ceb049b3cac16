"""What the pages say of a battle before it is played."""

from notices.models import Notice
from tests.combat.fronts import three_battles


def test_each_battle_to_be_picked_shows_its_stakes_its_balance_and_its_seats(db, travel):
    page = " ".join(three_battles(travel, cap=1).text("co", "combat:battles").split())
    assert "It takes the objective D4 (Altdorf) and drives back Unit A1." in page
    assert "<strong>One-sided.</strong> East is 3.6 to 1" in page
    assert "<strong>Even.</strong> East is 1.0 to 1" in page
    assert "East: 11 platoons, 40 vehicles." in page


def test_the_warning_of_another_battle_comes_before_anyone_builds_or_plays(war):
    war.submit("guards", g1="move-W")
    war.submit("armor", a1="move-SE")
    war.pass_deadline()
    warning = "If West is driven from D4 (Altdorf), even a win in E5"
    assert Notice.objects.filter(user__username="enemy", text__contains=warning).count() == 2
    assert war.text("enemy", "combat:battles").count(warning) == 2
    for tab in ("battle", "briefing", "mission"):
        assert warning in war.client("webmaster").get(war.battle_url(f"combat:{tab}")).text
