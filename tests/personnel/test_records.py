"""What a service record says, and who may read how much of it."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from campaign import clock
from campaign.approvals import acts
from campaign.history.chronicle import chronicle_of
from campaign.history.stories import battle_stories
from campaign.models import Campaign, Role
from campaign.roster import appointments
from personnel.records.reading import record_of
from tests.access.answers import PER_REQUEST
from tests.api.calling import Caller
from tests.fulda.test_fog import scenario as foggy_scenario
from tests.personnel.serving import (
    DEED,
    award,
    fight,
    id_of,
    make_public,
    medals,
    recommend,
    record,
    record_url,
)
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import inbox
from tests.war import SCENARIO, War
from umpire.conduct import discipline
from umpire.desk import endings
from wargame.rulebook.sides import Side


def test_a_record_has_posts_battles_attendance_wins_kills_and_medals_but_no_conduct(war):
    fight(war, player=4)
    fight(war, seated=())
    acts.perform(war.seat("webmaster"), discipline.Warn(user=id_of("player")), "Always late")
    award(war)
    fight(war, "red", player=7)
    assert record("player").totals._asdict() == {
        "battles": 2,
        "wins": 1,
        "battles_led": 0,
        "kills": 11,
        "turns_fought": 2,
        "turns_called": 3,
        "medals": 5,
    }
    assert medals("player") == ["valor", "ace", "combat", "victory", "campaign"]
    assert (medals("enemy"), record("enemy").totals.kills) == (["combat", "campaign"], None)
    page = war.client("enemy").get(record_url("player")).text
    for words in ("Player of The Guards", "Battle of Altdorf (D4)", "Ace’s Star", DEED, "Won"):
        assert words in page
    assert not re.search(r"\b(late|warned|missed)\b", strip_tags(page).lower())


def test_people_are_told_of_each_medal_that_comes_by_itself_once(war):
    fight(war)
    fight(war, player=10)
    acts.perform(war.seat("webmaster"), endings.Concede(side=Side.BLUE), "Enough")
    assert [text for text in inbox(war, "player") if "earned" in text] == [
        "You have earned the Victory Medal and the Campaign Medal.",
        "You have earned the Ace’s Star.",
        "You have earned the Combat Medal.",
    ]


def test_a_rollback_takes_back_what_came_by_itself_and_leaves_what_was_awarded(war):
    first = war.stage
    fight(war, "red", player=12)
    award(war)
    acts.perform(war.seat("webmaster"), endings.End(winner=Side.RED), "Enough")
    assert medals("player") == ["valor", "ace", "combat", "victory", "campaign"]
    go_back(war, first)
    assert (medals("player"), record("player").totals.battles) == (["valor"], 0)


def test_the_end_decorates_only_those_still_serving_in_a_campaign_that_was_played(war):
    first = war.stage
    acts.perform(war.seat("webmaster"), endings.End(winner=Side.RED), "A false start")
    assert medals("co") == []
    go_back(war, first)
    appointments.dismiss(war.seat("webmaster"), war.seat("xo").posts[0].pk)
    fight(war)
    acts.perform(war.seat("webmaster"), endings.End(winner=None), "Enough")
    assert (medals("deputy"), record("xo", "co").decorations) == (["campaign"], [])
    assert medals("webmaster") == []


def test_a_private_campaign_changes_no_byte_of_a_record_for_anyone_outside_it(war, travel):
    make_public(war)
    fight(war, player=3)

    def seen():
        pages = [war.client(who).get(record_url("player")) for who in (None, "stranger", "ally")]
        calls = [Caller(war, None).call("get_service_record", person=id_of("player"))]
        return [(each.status_code, each.content) for each in pages + calls]

    before = seen()
    cast = {"co": ("co", "guards"), "player": ("player", "guards"), "enemy": ("co", "armor")}
    private = War(travel, SCENARIO | {"title": "Hush"}, cast=cast)
    fight(private, "red", player=20)
    award(private)
    assert seen() == before
    assert {status for status, _ in before} == {200}
    assert record("player", "enemy").totals.kills == 23
    appointments.dismiss(private.seat("webmaster"), private.seat("enemy").posts[0].pk)
    assert record("player", "enemy").totals.kills == 3


@pytest.mark.parametrize("reader", [None, "stranger"])
def test_a_record_that_may_not_be_opened_is_like_one_that_does_not_exist(war, reader):
    client, caller, hidden = war.client(reader), Caller(war, reader), id_of("player")

    def answers(id):
        page = client.get(reverse("personnel:record", args=[id]))
        said = PER_REQUEST.sub("", f"{page.get('Location')} {page.text}").replace(f"/{id}/", "")
        return page.status_code, said, caller.call("get_service_record", person=id).content

    assert answers(hidden) == answers(987654321) == answers(10**30)
    assert answers(hidden)[0] == (404 if reader else 302)


def test_someone_with_no_post_has_a_record_that_only_they_can_open(war):
    make_public(war)
    assert "There is nothing to show" in war.client("stranger").get(record_url("stranger")).text
    assert war.client("co").get(record_url("stranger")).status_code == 404


def test_a_solo_game_is_on_no_record_and_earns_no_medal(war):
    fight(war, "red")
    Campaign.objects.update(solo=True)
    assert record("co").services == []
    assert "Notable" not in war.text("co", "personnel:medals")
    assert Caller(war, "co").json("get_medals")["players"] == []


def test_under_fog_a_record_tells_a_visitor_only_of_battles_that_the_turn_report_does(db, travel):
    war = War(travel, foggy_scenario(), public=True)
    fight(war, "blue")
    war.to_battle()
    war.report("co", "red")
    visitor = war.seat(None)
    told = [
        (chapter.turn.number, str(story.battle.hex), story.verdict)
        for chapter in chronicle_of(visitor)
        if chapter.turn.after
        for story in battle_stories(visitor, chapter)
    ]
    (service,) = record_of(id_of("co"), None).services
    shown = [(each.battle.turn, each.battle.place, each.battle.verdict) for each in service.battles]
    assert shown == told == [(1, "D4", "blue")]


def test_ribbons_take_the_sides_color_and_the_same_medal_twice_shares_one(db, travel):
    document = deepcopy(SCENARIO) | {"medals": {"valor": {"names": {"red": "Order of the East"}}}}
    document["sides"]["red"]["color"] = "#123456"
    war = War(travel, document)
    award(war)
    award(war, citation="And again.")
    (ribbon,) = record("player").ribbons
    assert ribbon.label == "Order of the East, 2 times"
    assert 'fill="#123456"' in ribbon.drawing


def test_names_on_a_campaigns_pages_lead_to_their_records(war):
    fight(war)
    recommend(war)
    link = f'href="{record_url("co")}"'
    for page in ("campaign:roster", "campaign:overview", "campaign:log", "personnel:medals"):
        assert link in war.text("enemy", page), page
    assert link in war.client("enemy").get(war.dossier().url).text
    assert link in war.client("co").get("/accounts/profile/").text


def test_a_record_and_the_medals_take_as_many_queries_after_much_service_as_after_little(
    war, travel
):
    def counts():
        client, found = war.client("co"), []
        for url in (record_url("player"), war.url("personnel:medals")):
            client.get(url)
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            found.append(len(made))
        return found

    fight(war, player=1)
    award(war)
    few = counts()
    fight(war, seated=("player", "xo"), player=2, deputy=1)
    award(war, "xo")
    other = War(travel, SCENARIO | {"title": "Another"}, public=True)
    fight(other, "red", player=5)
    award(other)
    acts.perform(other.seat("webmaster"), endings.End(winner=Side.RED), "Enough")
    assert counts() == few


def test_a_rollback_changes_no_ones_attendance_and_tells_of_no_medal_again(war):
    fight(war)
    battles = war.stage.parent
    war.travel(clock.now() + timedelta(hours=1))
    appointments.dismiss(war.seat("webmaster"), war.seat("xo").posts[0].pk)
    appointments.appoint(war.seat("webmaster"), war.seat("stranger").user, Role.PLAYER, side="red")
    go_back(war, battles)
    war.pass_deadline()
    called = [record(who, "co").totals.turns_called for who in ("xo", "stranger")]
    assert called == [1, 0]
    assert sum("You have earned" in each for each in inbox(war, "player")) == 1
