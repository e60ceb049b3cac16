"""What is kept between requests is bounded, never stale, and never another side's."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest
from django.utils import timezone

from accounts.models import User
from campaign.cache import ROOM, memoized, store
from campaign.maps import drawing
from campaign.storage.situations import known
from campaign.templatetags.fragments import include_cached
from notices.models import Notice
from tests.umpire.correcting import edit
from tests.war import MONDAY, SCENARIO, War
from wargame.cartography.maps import draw_map
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.edits import Move, SetControl


def counting(weight, pause=0):
    made = []

    @memoized(lambda _: weight)
    def make(key):
        sleep(pause)
        made.append(key)
        return key

    return make, made


def test_the_least_recently_used_gives_way_when_the_room_is_full():
    make, made = counting(weight=ROOM // 20)
    for key in [*range(20), 0, 20, 0, 1]:
        assert make(key) == key
    assert made == [*range(21), 1]


def test_all_kinds_of_value_share_the_room_and_none_is_taken_for_another():
    (one, made_by_one), (other, made_by_other) = counting(ROOM // 20), counting(ROOM // 20)
    one(0)
    for key in range(20):
        other(key)
    one(0)
    assert (made_by_one, made_by_other) == ([0, 0], list(range(20)))


def test_a_value_larger_than_the_room_is_still_kept():
    make, made = counting(weight=10**9)
    assert (make("a"), make("a"), made) == ("a", "a", ["a"])


def test_threads_that_want_the_same_value_make_it_once():
    (make, made), together = counting(weight=1, pause=0.02), Barrier(4)

    def ask(key):
        together.wait(timeout=10)
        return make(key)

    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(ask, "aaaa")), made) == (["a"] * 4, ["a"])


def test_under_fog_each_reader_gets_the_map_that_would_be_drawn_for_them_afresh(db, travel):
    war, maps = War(travel, SCENARIO | {"rules": {"options": {"fog": {}}}}), set()
    for who in ("co", "enemy", "webmaster") * 2:
        for supply in (False, True):
            seat, stage = war.seat(who), war.stage
            moved, ground = known(seat, stage).moved, drawing.ground_url(seat.campaign)
            afresh = draw_map(seat.campaign.scenario, moved, ground_url=ground, supply=supply)
            url = war.url("campaign:stage", stage.pk) + "?supply" * supply
            assert afresh in war.client(who).get(url).text
            maps.add(afresh)
    assert len(maps) >= 5


def test_the_map_page_shows_an_edit_an_order_and_a_resolution_at_once(war):
    def page(name="campaign:map", *args):
        return war.text("co", name, *args)

    assert 'data-unit="a2" data-hex="D2"' in page()
    assert "East holds 0" in page()
    edit(war, Move("a2", hex_named("C2")))
    edit(war, SetControl((hex_named("B4"),), Side.RED))
    assert 'data-unit="a2" data-hex="C2"' in page()
    assert "East holds 1" in page()

    assert "arrow attack red" not in page("orders:sheet", war.stage.pk, "guards")
    war.submit("guards", g1="move-W")
    assert "arrow attack red" in page("orders:sheet", war.stage.pk, "guards")
    assert "arrow attack red" not in war.text("enemy", "orders:sheet", war.stage.pk, "armor")
    assert "The orders for The Guards are in" in page()
    war.pass_deadline()
    assert page().count(f'href="{war.battle_url("combat:battle")}"') >= 2


def test_two_campaigns_in_the_same_situation_each_link_to_their_own_pages(war, travel):
    twin = War(travel)
    for each, other in ((war, twin), (twin, war)):
        assert other.url("campaign:map") not in each.text("co", "campaign:map")


def test_the_masthead_counts_unread_notices_up_to_99_and_home_lists_the_newest(war):
    Notice.objects.all().delete()
    user, client = User.objects.get(username="co"), war.client("co")
    assert "unread" not in client.get("/").text
    for more, shown in ((7, 7), (100, 99)):
        Notice.objects.bulk_create(
            Notice(user=user, text=f"Word {n}.", at=MONDAY) for n in range(more)
        )
        home = client.get("/").text
        assert f'<span class="count">{shown}<' in home
        assert (home.count("Word "), f"Word {more - 1}." in home) == (5, True)


def test_a_cached_fragment_follows_its_values_and_the_readers_zone_and_takes_no_row(settings):
    loader = ("django.template.loaders.locmem.Loader", {"hour": "{{ who }} {{ when|date:'H' }}"})
    options = {"APP_DIRS": False, "OPTIONS": {"loaders": [loader]}}
    settings.TEMPLATES = [settings.TEMPLATES[0] | options]
    assert include_cached("hour", who="Kim", when=MONDAY) == "Kim 18"
    assert include_cached("hour", who="Lee", when=MONDAY) == "Lee 18"
    with timezone.override("Asia/Tokyo"):
        assert include_cached("hour", who="Kim", when=MONDAY) == "Kim 03"
    with pytest.raises(TypeError, match="cannot be given a row"):
        include_cached("hour", who=User(pk=1), when=MONDAY)


def test_a_formations_kept_story_and_ledger_are_what_a_new_process_would_show(war):
    def pages():
        urls = (war.url("campaign:formation", key) for key in war.position.formations)
        return [war.client("co").get(url).text for url in urls]

    def check():
        kept = pages()
        store.clear()
        assert kept == pages()
        return kept

    seen = [check()]
    war.submit("guards", g1="move-W")
    for _ in range(2):
        war.pass_deadline()
        seen.append(check())
    assert "Turn 1, so far" in seen[1][0]
    assert "Turn 1, so far" not in seen[2][0]
