"""Calling too often."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from api import limits
from tests.api.calling import BODIES, Caller, routes
from tests.war import MONDAY, War


@pytest.fixture(autouse=True)
def three_calls_a_minute(settings):
    settings.API_CALLS_A_MINUTE = 3


def statuses(caller, times=4):
    return [caller.call("list_campaigns").status_code for _ in range(times)]


def test_a_token_that_calls_too_often_waits_out_the_minute_and_holds_up_no_other(war):
    bot = Caller(war, "co")
    assert statuses(bot) == [200, 200, 200, 429]
    war.travel(MONDAY + timedelta(seconds=45))
    refusal = bot.call("get_me")
    assert (refusal["Retry-After"], "too many calls" in refusal.json()["error"]) == ("15", True)
    assert statuses(Caller(war, "co"), 1) == statuses(Caller(war, None), 1) == [200]
    war.travel(MONDAY + timedelta(minutes=1))
    assert statuses(bot, 1) == [200]


def test_the_count_is_kept_in_the_database_where_every_process_sees_it(war):
    bot = Caller(war, "co")
    assert statuses(bot) == [200, 200, 200, 429]
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM cache")
    assert statuses(bot, 1) == [200]


@pytest.mark.parametrize("who", ["co", None])
def test_calls_that_overlap_are_all_counted(transactional_db, monkeypatch, who):
    def slow_timer(_):
        time.sleep(0.05)  # between reading the count and writing it
        return time.time()

    def call(_):
        try:
            return statuses(bot, 1)[0]
        finally:
            connection.close()

    bot = Caller(War(None), who)
    monkeypatch.setattr(limits.CallThrottle, "timer", slow_timer)
    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(call, range(6))) == [200] * 3 + [429] * 3


def test_bad_tokens_count_against_their_client_and_never_against_a_good_one(war):
    guesser = Caller(war, None)
    guesser.client.defaults["HTTP_AUTHORIZATION"] = "Bearer fulda_guess"
    assert statuses(guesser) == [401, 401, 401, 429]
    assert statuses(Caller(war, None), 1) == [429]
    assert statuses(Caller(war, "co"), 1) == [200]
    guesser.client.defaults["REMOTE_ADDR"] = "127.0.0.2"
    assert statuses(guesser, 1) == [401]


def test_a_token_over_its_limit_still_gives_orders_and_reports(war):
    assert routes().keys() > limits.NEVER_LIMITED
    bot = Caller(war, "co")
    assert statuses(bot)[-1] == 429
    sheet = bot.json("get_sheet", stage="current")
    attack = {"revision": sheet["revision"], "orders": {"g1": {"do": "move", "path": ["W"]}}}
    sheet = bot.json("change_draft", attack, stage=sheet["stage"])
    assert bot.json("submit_sheet", {"revision": sheet["revision"]})["submitted_at"]

    war.pass_deadline()
    assert statuses(bot)[-1] == 429
    battle = bot.json("get_battle", stage="current")
    bot.json("file_report", BODIES["file_report"], stage=battle["stage"])
    assert war.dossier().reports
