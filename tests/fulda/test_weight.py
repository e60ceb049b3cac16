"""Queries, which must not grow with the campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from campaign import clock
from campaign.approvals import acts
from campaign.models import Role
from campaign.roster import appointments
from combat.missions import set_ups
from combat.scheduling import seating
from combat.uploads import Sent
from recruiting.models import Application
from tests.combat.fronts import THREE_FRONTS, settle
from tests.umpire.correcting import edit
from tests.war import War, one_co_each
from umpire.desk.endings import Lengthen
from wargame.formats.library import shipped_file
from wargame.rulebook.state.edits import SetStores

OPTIONS = [{}, {"fog": {}}, {"set_up": {}}]


def queries(client, url):
    with CaptureQueriesContext(connection) as made:
        response = client.get(url)
    assert response.status_code == 200
    return len(made)


def counts(war, who, key=None, **more):
    """Of the pages that everyone opens in the last minute. `key` is a formation's."""
    client, orders = war.client(who), war.campaign.stages.filter(kind="orders").last()
    pages = {"home": "/", "map": war.url("campaign:map"), **more}
    pages["overlays"] = pages["map"] + "?moves=on&supply=on"
    if key:
        pages["sheet"] = war.url("orders:sheet", orders.pk, key)
    return {name: queries(client, url) for name, url in pages.items()}


def under(options, travel):
    return War(travel, THREE_FRONTS | {"rules": {"options": options}})


def fight(war, *places):
    """Each battle gets players and a set-up file, and the first a mission and a report."""
    war.submit("guards", g1="move-W", g2="move-W" if "D2" in places else "hold")
    war.submit("tanks", t1="move-SW" if "D6" in places else "hold")
    war.pass_deadline()
    assert war.stage.battles.count() == len(places)
    for place, red, blue in zip(
        places, ("player", "xo", "ally"), ("enemy",) * 2 + ("enemy-ally",), strict=False
    ):
        for who in (red, blue):
            dossier = war.dossier(who, place)
            seating.take(dossier, seating.places_of(dossier, dossier.side)[0].name)
        if set_ups.handover_of(dossier):
            set_ups.send(dossier, Sent("set-up.sce", place.encode()), arrived=clock.now())
    war.give_a_mission(places[0])
    war.report("co", "red", place=places[0])


def umpire_too(war, who, *, waiting):
    """A commander is made a webmaster, with some requests and applications to answer."""
    for name in (who, "enemy"):
        appointments.appoint(war.seat("webmaster"), User.objects.get(username=name), Role.WEBMASTER)
    for number in range(waiting):
        acts.perform(war.seat("enemy"), Lengthen(last_turn=5 + number), "More")
        applicant = User.objects.get_or_create(username=f"applicant-{number}")[0]
        Application.objects.create(campaign=war.campaign, user=applicant, role="player", side="red")
    assert len(acts.waiting(war.campaign)) == waiting


def test_a_page_makes_as_many_queries_for_a_long_large_war_as_for_a_short_small_one(war, travel):
    def every_count(war, who, key):
        others = {
            "plans": war.url("orders:plans", war.stage.pk),
            "battles": war.url("combat:battles"),
            "roster": war.url("campaign:roster"),
            "log": war.url("campaign:log"),
        }
        return counts(war, who, key, **others), counts(war, "webmaster")

    war.play_at_random(1)
    small, scenario = every_count(war, "co", "guards"), shipped_file("fulda-gap")
    large = War(travel, scenario, cast=one_co_each(scenario))
    large.play_at_random(3)
    assert every_count(large, "co-8ga", "8ga") == small


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_page_makes_as_many_queries_for_three_battles_as_for_one(db, travel, options):
    def every_count(*places):
        war = under(options, travel)
        fight(war, *places)
        return counts(war, "co", "guards"), counts(war, "player"), counts(war, "webmaster")

    assert every_count("D4") == every_count("D4", "D2", "D6")


def test_under_fog_the_orders_stage_makes_no_more_queries_late_than_early(db, travel):
    war = under({"fog": {}}, travel)
    war.play_at_random(1)
    early = counts(war, "co", "guards")
    war.play_at_random(1)
    assert counts(war, "co", "guards") == early


def test_battles_that_want_a_volunteer_add_no_queries(db, travel):
    def count(**orders):
        war = under({}, travel)
        settle(war, cap=3)
        war.submit("guards", **orders)
        war.pass_deadline()
        appointments.dismiss(war.seat("webmaster"), war.seat("enemy").posts[0].pk)
        assert war.text("enemy-ally", "campaign:map").count("Volunteer") == len(orders)
        return counts(war, "enemy-ally")

    assert count(g1="move-W") == count(g1="move-W", g2="move-W")


def test_many_edits_make_as_many_queries_as_one(war):
    edit(war, SetStores("guards", 2, 100))
    one = counts(war, "co", "guards")
    for points in (200, 300):
        edit(war, SetStores("guards", 2, points))
    assert counts(war, "co", "guards") == one


def test_the_busiest_home_page_makes_as_many_queries_for_four_campaigns_as_for_two(db, travel):
    """Its user commands and umpires in each, and half of them are at their battles."""

    def two_more(waiting):
        ordering, fighting = under({}, travel), under({"set_up": {}}, travel)
        fight(fighting, "D4", "D2")
        for war in (ordering, fighting):
            umpire_too(war, "co", waiting=waiting)
        return counts(fighting, "co", "guards"), counts(ordering, "co", "guards")

    assert two_more(waiting=1) == two_more(waiting=2)


def test_the_home_page_makes_as_many_queries_for_three_campaigns_as_for_one(war, travel):
    one = queries(war.client("co"), "/")
    titles = [War(travel).campaign.title for _ in range(2)]
    assert titles[-1] in war.client("co").get("/").text
    assert queries(war.client("co"), "/") == one
