"""A request that everyone was told of and no one opposed goes through after 72 hours."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from campaign.approvals import acts
from campaign.models import Decision, Role
from campaign.roster import appointments, staffing
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import answer, inbox, log, make_webmaster, use
from tests.war import CAST, MONDAY, TUESDAY_NIGHT, War
from umpire.desk import tasks
from umpire.models import Outage
from umpire.uptime import outages

SECOND, HOUR, DAY = timedelta(seconds=1), timedelta(hours=1), timedelta(days=1)
DUE = MONDAY + 72 * HOUR


@pytest.fixture
def duel(db, travel):
    """The only webmaster is Red's CO."""
    war = War(travel, cast={who: CAST[who] for who in ("ally", "enemy")})
    umpire = war.seat("webmaster")
    appointments.appoint(umpire, umpire.user, Role.CO, formation=war.formation("guards"))
    return war


@pytest.fixture(autouse=True)
def tasks_run_at_once(monkeypatch):
    monkeypatch.setattr(tasks.settle_request, "delay", tasks.settle_request)


def sweep_at(war, moment):
    war.run_until(moment)
    tasks.sweep_requests()


def requests_page(war):
    return strip_tags(war.text("enemy", "umpire:requests"))


def oppose(war, who, reason="I am still here"):
    given = {"oppose": Decision.objects.last().pk, "reason": reason}
    return war.client(who).post(war.url("umpire:requests"), given, follow=True)


def replace_the_enemy(war):
    post = appointments.opening(war.campaign, Role.CO, war.formation("armor"), "")
    staffing.appoint(war.seat("webmaster"), war.seat("stranger").user, post, "Gone")


@pytest.mark.parametrize(
    ("ask", "is_done"),
    [
        (replace_the_enemy, lambda war: war.seat("stranger").side == "blue"),
        (
            lambda war: use(war, "options", computer_covers="on"),
            lambda war: war.campaign.computer_covers,
        ),
        (lambda war: use(war, "end"), lambda war: war.stage.kind == "over"),
        (lambda war: use(war, "concede", side="blue"), lambda war: war.stage.winner == "red"),
    ],
    ids=["replacing", "cover", "ending", "concession"],
)
def test_it_goes_through_after_72_hours_though_a_stage_resolves_meanwhile(duel, ask, is_done):
    ask(duel)
    for who in ("enemy", "ally"):
        assert "goes through on Thu, Jan 7, 12:00 CST unless someone" in inbox(duel, who)[0]
    sweep_at(duel, DUE - SECOND)
    assert (duel.stage.kind, is_done(duel)) == ("battles", False)
    sweep_at(duel, DUE)
    sweep_at(duel, DUE + HOUR)
    assert is_done(duel)
    assert sum(line.startswith("No one opposed") for line in log(duel)) == 1
    assert any(text.startswith("No one opposed") for text in inbox(duel, "webmaster"))


@pytest.mark.parametrize("who", ["enemy", "ally"])
def test_any_other_member_can_oppose_it_and_then_it_waits_for_a_second(duel, who):
    use(duel, "end")
    assert "If you object, oppose it" in duel.client(who).get("/").text
    for _ in range(2):
        assert f"{who} opposed it" in oppose(duel, who).text
    assert sum("opposed" in text for text in inbox(duel, "webmaster")) == 1
    sweep_at(duel, DUE + DAY)
    assert duel.stage.kind != "over"
    make_webmaster(duel, "enemy")
    answer(duel, "enemy", "approve")
    assert duel.stage.kind == "over"


def test_neither_its_author_nor_a_spectator_can_oppose_it_and_a_reason_is_needed(duel):
    use(duel, "options", public="on")
    use(duel, "end")
    assert [oppose(duel, who).status_code for who in ("webmaster", "stranger")] == [403, 403]
    assert "Give a reason" in oppose(duel, "enemy", " ").text
    assert not Decision.objects.last().opposed_by


def test_it_goes_through_in_a_pause(duel):
    use(duel, "pause")
    replace_the_enemy(duel)
    sweep_at(duel, DUE)
    assert (duel.seat("stranger").side, bool(duel.stage.paused_at)) == ("blue", True)


@pytest.mark.parametrize("order", [("skip", "end"), ("end", "skip")])
def test_it_waits_for_the_end_of_a_holiday(duel, order):
    for control in order:
        use(duel, control)
    assert "goes through on Tue, Jan 12, midnight" in requests_page(duel)
    sweep_at(duel, DUE)
    assert duel.stage.kind == "orders"
    sweep_at(duel, TUESDAY_NIGHT + 7 * DAY)
    assert duel.stage.kind == "over"


def test_the_hours_in_which_the_site_was_down_do_not_count(duel):
    use(duel, "pause")
    use(duel, "end")
    outages.beat()
    Outage.objects.create(began_at=MONDAY - HOUR, ended_at=MONDAY + 5 * HOUR)
    sweep_at(duel, DUE + 4 * HOUR)
    assert "goes through on Thu, Jan 7, 17:00" in requests_page(duel)
    sweep_at(duel, DUE + 5 * HOUR)
    assert duel.stage.kind == "over"


def test_everyone_is_told_once_that_a_request_has_lapsed_with_its_stage(duel):
    go_back(duel, duel.stage)
    sweep_at(duel, TUESDAY_NIGHT + HOUR)
    sweep_at(duel, DUE)
    for who in ("webmaster", "enemy"):
        assert sum("has lapsed, because its stage is past" in t for t in inbox(duel, who)) == 1
    assert (duel.stage.kind, Decision.objects.last().verdict) == ("battles", "lapsed")


def test_one_that_can_no_longer_be_done_lapses_and_its_author_is_told_why(duel):
    use(duel, "end", winner="red")
    use(duel, "concede", side="red")
    sweep_at(duel, DUE)
    assert inbox(duel, "webmaster")[0].endswith("as it was asked. The campaign is already over.")
    assert duel.stage.winner == "blue"


def test_one_from_an_earlier_release_gets_its_72_hours_from_when_everyone_is_told(duel):
    replace_the_enemy(duel)
    Decision.objects.update(announced_at=None, due_at=None)
    sweep_at(duel, DUE + DAY)
    assert "goes through on Mon, Jan 11, 12:00" in inbox(duel, "enemy")[0]
    sweep_at(duel, DUE + 4 * DAY - SECOND)
    assert duel.seat("enemy").side
    sweep_at(duel, DUE + 4 * DAY)
    assert not duel.seat("enemy").side


def test_an_upgrade_brings_back_no_request_that_had_lapsed_and_keeps_a_holiday(duel):
    use(duel, "end")
    replace_the_enemy(duel)
    duel.pass_deadline()
    use(duel, "concede", side="blue")
    use(duel, "skip")
    type(duel.campaign).objects.update(holiday_until=None)
    upgrade = import_module("campaign.migrations.0007_fill_holidays_requests_and_seeds")
    upgrade.close_lapsed_requests(apps, None)
    upgrade.note_holidays(apps, None)
    assert [each.act for each in acts.waiting(duel.campaign)] == ["appoint", "concede"]
    assert duel.campaign.holiday_until == duel.stage.deadline
