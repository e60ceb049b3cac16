from datetime import time, timedelta

import pytest

from campaign import clock
from campaign.models import Role, Stage
from campaign.roster import appointments
from combat.battles import weeks
from combat.scheduling import arrangements
from notices.models import Message, Notice
from tests.combat.fronts import three_battles
from tests.notices.stand_ins import connect, deliver, give_addresses
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import make_webmaster, use
from tests.war import SUNDAY_NIGHT, TUESDAY_NIGHT, War
from umpire.clock import resolution
from umpire.notifications import reminders, tasks

DAY, HOUR, SECOND = timedelta(days=1), timedelta(hours=1), timedelta(seconds=1)


@pytest.fixture
def sweep_at(travel, monkeypatch):
    """Sweeps at a time, and gives what each person was then told."""
    monkeypatch.setattr(tasks.remind, "delay", tasks.remind)

    def sweep_at(moment):
        travel(moment)
        Notice.objects.all().delete()
        tasks.sweep_reminders()
        return {notice.user.username: notice for notice in Notice.objects.select_related("user")}

    return sweep_at


def test_a_hundred_sweeps_remind_once_and_only_those_who_owe(war, sweep_at, smtp, discord, travel):
    connect(war, "red", "blue")
    give_addresses("co", "ally")
    for key in ("tanks", "armor", "panzer"):
        war.submit(key)
    assert sweep_at(TUESDAY_NIGHT - DAY - SECOND) == {}
    told = sweep_at(TUESDAY_NIGHT - DAY)
    assert told.keys() == {"co", "deputy", "xo"}
    text = "The orders for The Guards are not in yet. The deadline is Tue, Jan 5, midnight CST."
    assert (told["co"].text, told["co"].url) == (
        text,
        war.url("orders:sheet", war.stage.pk, "guards"),
    )
    for number in range(100):
        travel(TUESDAY_NIGHT - DAY + number * timedelta(minutes=14))
        tasks.sweep_reminders()
        if number % 20 == 19:
            deliver()
    tasks.remind(war.pk)
    assert Notice.objects.count() == 3
    assert (len(smtp.mail("co")), smtp.mail("ally")) == (1, [])
    assert [len(discord.texts(side)) for side in ("red", "blue")] == [2, 1]  # with the greeting


def test_the_xo_is_told_a_day_before_and_takes_over_from_the_notice(war, sweep_at):
    notice = sweep_at(TUESDAY_NIGHT - DAY)["xo"]
    assert "co, CO of The Guards, has not submitted its orders. You can take over." in notice.text
    war.client("xo").post(notice.url)
    assert war.seat("xo").may_submit(war.formation("guards"))


def test_an_xo_in_command_is_reminded_as_a_commander(war, sweep_at):
    appointments.record_absence(war.seat("co"), war.formation("guards"), absent=True)
    told = sweep_at(TUESDAY_NIGHT - DAY)
    assert "not in yet" in told["xo"].text
    assert "co" not in told


def test_none_comes_in_a_pause_or_too_late_and_a_moved_deadline_earns_another(war, sweep_at):
    Stage.objects.update(paused_at=clock.now())
    assert sweep_at(TUESDAY_NIGHT - DAY) == {}
    Stage.objects.update(paused_at=None)
    assert sweep_at(TUESDAY_NIGHT) == {}
    assert sweep_at(TUESDAY_NIGHT - HOUR)
    Stage.objects.update(deadline=TUESDAY_NIGHT + 2 * DAY)
    assert sweep_at(TUESDAY_NIGHT) == {}
    assert "Thu, Jan 7" in sweep_at(TUESDAY_NIGHT + DAY)["co"].text


def test_a_stage_of_one_day_is_reminded_of_halfway(war, sweep_at):
    Stage.objects.update(opened_at=TUESDAY_NIGHT - DAY)
    assert sweep_at(TUESDAY_NIGHT - 13 * HOUR) == {}
    assert sweep_at(TUESDAY_NIGHT - 12 * HOUR)


def test_a_queued_reminder_is_recalled_when_its_stage_closes_early(war, sweep_at, smtp):
    give_addresses("co")
    sweep_at(TUESDAY_NIGHT - DAY)
    resolution.resolve_at_once(war.seat(None))
    Message.objects.filter(topic="turns").delete()
    deliver()
    assert (Message.objects.get().state, smtp.envelopes) == ("stale", [])


@pytest.mark.parametrize(
    "act",
    [
        lambda war: use(war, "pause"),
        lambda war: use(war, "skip"),
        lambda war: use(war, "end"),
        lambda war: go_back(war, war.stage),
    ],
    ids=["pause", "extension", "ending", "rollback"],
)
def test_a_queued_reminder_is_recalled_when_its_deadline_no_longer_holds(war, sweep_at, smtp, act):
    give_addresses("co")
    sweep_at(TUESDAY_NIGHT - DAY)
    act(war)
    deliver()
    states = Message.objects.values_list("topic", "state")
    assert list(states) == [("reminders", "stale"), ("campaign", "sent")]


def test_the_first_call_to_pick_is_not_recalled_with_the_stage_before(war, travel, smtp):
    give_addresses("co")
    three_battles(travel, cap=1)
    call = Message.objects.get(text__contains="turn to pick")
    Message.objects.exclude(pk=call.pk).delete()
    deliver()
    assert len(smtp.mail("co")) == 1


def test_someone_appointed_after_the_reminder_gets_one_and_no_one_else_another(
    war, sweep_at, discord
):
    connect(war, "red")
    assert "enemy" in sweep_at(TUESDAY_NIGHT - DAY)
    posts = Message.objects.filter(topic="reminders").count()
    make_webmaster(war, "co")
    war.enlist({"late": (Role.CO, "tanks"), "later": (Role.XO, "tanks")})
    told = sweep_at(TUESDAY_NIGHT - 5 * HOUR)
    assert told.keys() == {"late", "later"}
    assert ("not in yet" in told["late"].text, "take over" in told["later"].text) == (True, True)
    assert sweep_at(TUESDAY_NIGHT - 4 * HOUR) == {}
    assert Message.objects.filter(topic="reminders").count() == posts == 1


def test_in_the_battles_only_the_side_that_has_not_reported_is_reminded(war, sweep_at):
    war.to_battle()
    war.report("enemy", "blue")
    told = sweep_at(SUNDAY_NIGHT - DAY)
    assert told.keys() == {"co", "deputy", "xo"}
    assert "confirm or answer the enemy's report" in told["co"].text
    assert told["xo"].url == war.url("recruiting:take-over", "guards")

    war.report("co", "red")
    war.pass_deadline()
    told = sweep_at(war.stage.deadline - HOUR)
    assert told.keys() == {"webmaster"}
    assert "Rule on 1 battle." in told["webmaster"].text


def test_a_battles_people_are_told_shortly_before_the_slot_and_before_a_new_time(war, sweep_at):
    weeks.change_settings(
        war.seat("webmaster"), cap=None, slot_day=4, slot_time=time(19), minutes=90
    )
    war.to_battle()
    slot = war.dossier().time
    assert sweep_at(slot - HOUR - SECOND) == {}
    told = sweep_at(slot - HOUR)
    assert told.keys() == {"co", "enemy"}
    assert "starts soon: Fri, Jan 8, 19:00 CST." in told["co"].text
    assert sweep_at(slot - SECOND) == {}

    arrangements.propose(war.dossier("co"), [slot + DAY])
    arrangements.accept(war.dossier("enemy"), slot + DAY)
    assert "Sat, Jan 9, 19:00" in sweep_at(slot + DAY - HOUR)["enemy"].text


def test_the_sweep_makes_three_queries_however_many_campaigns(
    war, travel, django_assert_num_queries
):
    others = [War(travel, cast={}).pk for _ in range(2)]
    travel(TUESDAY_NIGHT - DAY)
    reminders.remind(war.pk)
    with django_assert_num_queries(3):
        assert reminders.campaigns_to_remind() == set(others)
