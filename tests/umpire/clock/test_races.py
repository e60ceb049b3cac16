"""Threads with a connection each, let go at once on the campaign's lock."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from campaign.models import Campaign, LogEntry, Situation
from campaign.refusal import Refused
from notices.models import Notice
from orders.models import ComputerSheet, OrderSheet
from orders.sheets import drafting
from tests.war import CO_OF, SCENARIO, TUESDAY_NIGHT, War
from umpire.clock import resolution
from umpire.setup.founding import start_campaign
from wargame.formats.sections.orders import read_orders
from wargame.rulebook.forces.orders import combined
from wargame.rulebook.schedule.week import Week


@pytest.fixture
def war(transactional_db, travel):
    return War(travel)


def race(*runners):
    """What each runner returned, or the refusal that it got."""
    line = Barrier(len(runners))

    def run(runner):
        line.wait()
        try:
            return runner()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


def submission(war, key, who):
    in_time = TUESDAY_NIGHT - timedelta(seconds=1)
    seat, formation = war.seat(who), war.formation(key)
    return partial(drafting.submit, seat, war.stage, formation, revision=1, arrived=in_time)


def test_four_workers_on_one_deadline_resolve_it_once(war):
    war.pass_deadline()
    war.travel(war.stage.deadline + resolution.GRACE)
    outcomes = race(*[partial(resolution.resolve_if_due, war.pk)] * 4)
    assert sorted(outcomes) == [False, False, False, True]
    assert Situation.objects.count() == 3
    assert war.position.formations["guards"].assets == 3
    assert LogEntry.objects.filter(text="Turn 1 ended.").count() == 1


@pytest.mark.parametrize("attempt", range(3))
def test_an_order_sent_during_the_resolution_is_carried_out_or_refused(war, attempt):
    moves = {"guards": ("g3", "move-E", "G4"), "armor": ("a3", "move-W", "B4")}
    moves |= {"tanks": ("t1", "move-E", "F5"), "panzer": ("p1", "move-W", "C6")}
    for key, (unit, order, _) in moves.items():
        war.draft(key, **{unit: order})
    runners = [submission(war, key, CO_OF[key]) for key in moves]
    runners.insert(attempt * 2, partial(resolution.resolve_if_due, war.pk))
    war.travel(TUESDAY_NIGHT + resolution.GRACE)

    answers = [answer for answer in race(*runners) if answer is not True]
    assert war.stage.kind == "battles"
    for (unit, _, end), answer in zip(moves.values(), answers, strict=True):
        assert (war.where(unit) == end) is isinstance(answer, OrderSheet)


def test_with_cover_racing_workers_give_each_formation_its_own_orders_or_the_computers_once(war):
    Campaign.objects.update(computer_covers=True)
    for key, unit in (("guards", "g1"), ("armor", "a1")):
        war.draft(key, **{unit: "dig"})
    runners = [submission(war, key, CO_OF[key]) for key in ("guards", "armor")]
    war.travel(TUESDAY_NIGHT + resolution.GRACE)

    answers = race(*runners, *[partial(resolution.resolve_if_due, war.pk)] * 3)
    assert sorted(answers[2:]) == [False, False, True]
    counted = [each for each in answers if isinstance(each, OrderSheet)]
    every = [*counted, *ComputerSheet.objects.all()]
    assert sorted(sheet.formation.key for sheet in every) == sorted(CO_OF)
    assert read_orders(war.stage.situation.inputs) == combined(sheet.orders for sheet in every)
    assert Notice.objects.filter(user__username="ally", text__contains="missed orders").count() == 1


def test_of_two_commanders_submitting_at_once_one_is_told_that_the_other_did(war):
    war.draft("guards", g1="dig")
    answers = race(submission(war, "guards", "co"), submission(war, "guards", "deputy"))
    (refusal,) = (answer for answer in answers if isinstance(answer, Refused))
    assert f"{OrderSheet.objects.get().submitted_by} already submitted" in str(refusal)


def test_two_commanders_saving_different_lines_at_once_both_keep_their_work(war):
    race(partial(war.draft, "guards", g1="dig"), partial(war.draft, "guards", who="xo", g2="dig"))
    assert set(OrderSheet.objects.get().orders.units) == {"g1", "g2"}


def test_two_clicks_at_once_start_one_campaign(war):
    owner = war.seat("webmaster").user
    start = partial(start_campaign, owner, SCENARIO, title="Twice", week=Week(), public=False)
    assert sorted(isinstance(answer, Refused) for answer in race(start, start)) == [False, True]
