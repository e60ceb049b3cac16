from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from campaign.refusal import Refused
from combat.models import Report
from tests.forms import fields_of
from tests.war import SUNDAY_NIGHT
from umpire import rulings
from wargame.rulebook.battle import Result
from wargame.rulebook.forces import Side

AAR = {"winner": "red", "red0": "5", "blue0": "4", "narrative": "We came in at dawn."}


@pytest.fixture
def url(war):
    war.submit("tanks", t1="support-NW")
    war.to_battle()
    return war.url("combat:report", war.stage.pk, "D4")


def test_a_battles_page_gives_the_postures_odds_multipliers_and_tactical_forces(war, url):
    page = war.text("enemy-ally", "combat:battle", war.stage.pk, "D4")
    for fact in ("Hasty attack", "Hasty defense", "23,600", "9,000", "2:1", "1:2", "×4"):
        assert fact in page
    assert '<th scope="row">T80</th><td>Leopard 2A4</td><td class="number">30</td>' in page
    assert "The Guards answers for the report: co" in page


def test_a_report_names_the_winner_and_both_sides_losses(war, url):
    page = war.client("co").post(url, AAR, follow=True).text
    assert Report.objects.get().result == Result(Side.RED, {"red": {"T80": 5}, "blue": {"M1A1": 4}})
    assert "We came in at dawn." in page


def test_the_other_side_finds_the_figures_filled_in_and_agrees_by_filing_them(war, url):
    war.client("co").post(url, AAR)
    enemy = war.client("enemy")
    assert "Reports agree" in enemy.post(url, fields_of(enemy.get(url).text), follow=True).text


def test_two_reports_that_differ_are_shown_side_by_side_with_the_differences_marked(war, url):
    war.client("co").post(url, AAR)
    page = war.client("enemy").post(url, AAR | {"blue0": "3"}, follow=True).text
    assert "Reports differ" in page
    assert page.count(">Differs<") == 1
    assert 'West M1A1 lost <span class="tag warning">Differs' in page


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"blue0": "11"}, "from 0 to the 10 fielded"),
        ({"blue0": "-1"}, "from 0 to the 10 fielded"),
        ({"blue0": "few"}, "from 0 to the 10 fielded"),
        ({"winner": ""}, "Say who won"),
    ],
)
def test_a_rejected_report_says_why_and_keeps_what_was_typed(war, url, change, error):
    page = war.client("co").post(url, AAR | change).text
    assert error in page
    assert (fields_of(page)["red0"], "We came in at dawn." in page) == ("5", True)
    assert not Report.objects.exists()


def test_no_way_in_takes_more_losses_than_were_fielded(war, url):
    with pytest.raises(Refused, match="fielded 0 Marder"):
        war.report("co", "red", blue={"Marder": 1})


def test_a_side_may_amend_its_report_every_version_is_kept_and_a_repeat_is_not_one(war, url):
    for form in (AAR, AAR, AAR | {"winner": "draw"}):
        war.client("co").post(url, form)
    assert [report.result.winner for report in Report.objects.all()] == [Side.RED, None]
    assert war.dossier().settlement.result.winner is None


@pytest.mark.parametrize(("seconds", "filed"), [(-1, True), (0, False)])
def test_a_late_report_is_discarded_with_the_reason_and_its_text_given_back(
    war, url, seconds, filed
):
    war.travel(SUNDAY_NIGHT + timedelta(seconds=seconds))
    page = war.client("co").post(url, AAR, follow=True).text
    assert Report.objects.exists() is filed
    assert ("reports were due by Sun, Jan 10, midnight CST" in page) is not filed
    assert "We came in at dawn." in page


def test_after_a_ruling_no_report_is_taken(war, url):
    rulings.rule(war.seat("webmaster"), war.stage, "D4", Result(None), "Agreed by mail")
    assert "a webmaster has ruled" in war.client("co").post(url, AAR).text
    assert not Report.objects.exists()


def test_a_battle_at_ten_to_one_takes_no_report(war):
    war.submit("guards", g2="move-W")
    war.pass_deadline()
    with pytest.raises(Refused, match="10 to 1 or worse"):
        war.report("co", "red", place="D2")


def test_another_formation_in_the_battle_may_file_but_none_outside_it(war, url):
    war.report("ally", "red")
    assert Report.objects.get().side == "red"
    with pytest.raises(PermissionDenied):
        war.report("enemy-ally", "blue")


def test_a_player_may_file_only_once_named_to_lead(war, url):
    with pytest.raises(PermissionDenied):
        war.report("player", "red")
    naming = war.url("combat:leader", war.stage.pk, "D4")
    war.client("co").post(naming, {"player": war.seat("player").user.pk})
    assert "fight and report it" in war.client("player").get("/").text
    war.report("player", "red")
    assert Report.objects.get().author.username == "player"


def test_an_enemy_cannot_be_named_to_lead(war, url):
    naming, enemy = war.url("combat:leader", war.stage.pk, "D4"), war.seat("enemy").user
    page = war.client("co").post(naming, {"player": enemy.pk}, follow=True).text
    assert "Choose someone on your side" in page
    assert not war.dossier().leaders


def test_a_finished_battle_tells_what_came_of_it(war, url):
    battle = war.stage
    war.report("co", "red", blue={"M1A1": 4})
    war.pass_deadline()
    page = war.text("enemy", "combat:battle", battle.pk, "D4")
    for line in ("East won.", "Unit A1 lost 16 M1A1", "Unit A1 fell back", "Unit G1 advanced"):
        assert line in page
    assert "Lost 16 M1A1" in war.text("enemy", "combat:battles")
