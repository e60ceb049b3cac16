"""Reminders of a move, and notices that a later move makes untrue."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from notices.models import Message, Notice
from tests.combat.exchanges.playing import by_file, exchange, move, press, wait
from tests.notices.stand_ins import give_addresses
from tests.recruiting.staff import set_up_mail
from umpire.notifications import reminders
from umpire.notifications.still_true import brought_up_to_date


def swept():
    """The new notices about moves."""
    Notice.objects.all().delete()
    for campaign in reminders.campaigns_to_remind():
        reminders.remind(campaign)
    assert not reminders.campaigns_to_remind()
    told = Notice.objects.filter(url__endswith="/moves/").exclude(text__contains="deadline is")
    return {notice.user.username: notice.text for notice in told}


def test_the_side_to_move_is_reminded_once_of_each_thing_and_both_when_moves_close(db, travel):
    move(war := by_file(travel))
    steps = [(14, None), (1, "Time is short"), (1, None), (5, "is overdue"), (23, "a no-show.")]
    for hours, words in steps:
        wait(war, hours)
        told = swept()
        assert list(told) == (["enemy"] if words else [])
        assert not words or words in told["enemy"]
    war.travel(exchange(war).closes)
    told = swept()
    assert told.keys() == {"co", "enemy"}
    assert "Unless East reports" in told["co"]


def test_a_mail_that_still_waits_is_dropped_once_the_move_is_made(db, travel):
    war = by_file(travel)
    set_up_mail()
    give_addresses("enemy")
    move(war)
    press(war, "co", "offer", offer="end")
    waiting = list(Message.objects.filter(user__username="enemy"))
    assert [brought_up_to_date(each) for each in waiting] == [True, True]
    move(war)
    assert [brought_up_to_date(each) for each in waiting] == [False, False]


def test_the_sweep_and_the_page_make_as_many_queries_for_more_files_and_campaigns(db, travel):
    def queries(war):
        client, url = war.client("co"), war.battle_url("combat:moves")
        with CaptureQueriesContext(connection) as made:
            reminders.campaigns_to_remind()
            client.get(url)
        return len(made)

    move(war := by_file(travel, game_turns=14))
    queries(war)
    few = queries(war)
    for _ in range(6):
        move(war)
    move(by_file(travel))
    queries(war)
    assert queries(war) == few
