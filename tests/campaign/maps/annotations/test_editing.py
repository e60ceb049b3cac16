"""Drawing, changing and erasing, from the list's forms, the map's script and the API."""

from html import unescape

import pytest

from campaign.approvals import acts
from campaign.maps.annotations import editing
from campaign.maps.annotations.figures import MOST_ANNOTATIONS, MOST_POINTS
from campaign.models import Annotation, Role
from campaign.refusal import Refused
from tests.api.calling import Caller
from tests.campaign.maps.annotations.pencil import draw, on_map, send, texts_in
from tests.forms import fields_of
from tests.fulda.test_weight import queries
from tests.umpire.correcting import go_back
from tests.war import War
from tests.wargame.cartography.test_seam import ring_file
from umpire.clock import deadlines

NOTE = {"kind": "note", "points": "D4", "text": "Bridge", "color": "red"}


def next_turn(war):
    war.pass_deadline()
    war.pass_deadline()


def test_a_form_draws_by_hexes_and_the_whole_side_sees_it_on_each_of_its_maps(war):
    arrow = NOTE | {"kind": "arrow", "points": "f4, e4 D4", "text": " Main\neffort "}
    for _ in range(2):
        listed = war.client("player").post(war.url("campaign:annotations"), arrow, follow=True)
    assert "F4 to D4 (Altdorf). Drawn by player." in listed.text
    assert Annotation.objects.get().points == [[624, 343], [524, 343], [424, 343]]
    maps = ("campaign:map",), ("orders:current",), ("orders:sheet", war.stage.pk, "guards")
    for who in ("co", "ally"):
        assert [texts_in(war.text(who, *each)) for each in maps] == [["Main effort"]] * 3


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"text": "\u200b"}, "needs some words"),
        ({"text": "x" * 121}, "at most 120"),
        ({"kind": "line", "points": "C4 D4", "text": "x" * 31}, "may have 30"),
        ({"points": "C4 D4"}, "one place"),
        ({"kind": "arrow", "points": "D4 D4"}, "two different"),
        ({"kind": "line", "points": "C4 D4 " * MOST_POINTS}, f"{MOST_POINTS} places at most"),
        ({"points": "Z9"}, "“Z9” is not on the map"),
        ({"points": "5000,20"}, "Keep to the map"),
    ],
)
def test_what_is_past_a_limit_is_refused_in_words_and_the_form_keeps_it(war, wrong, words):
    page = war.client("co").post(war.url("campaign:annotations"), NOTE | wrong).text
    assert words in page
    assert wrong.get("points", "D4") in page
    assert not Annotation.objects.exists()


def test_a_full_map_takes_no_more_and_erased_ones_do_not_pile_up(war, monkeypatch):
    monkeypatch.setattr(editing, "MOST_ANNOTATIONS", 2)
    for key in "abcde":
        editing.erase(war.seat("co"), draw(war, "co", key, key=key).key, 1)
    assert sorted(Annotation.objects.values_list("key", flat=True)) == ["d", "e"]
    for text in ("one", "two"):
        draw(war, "co", text)
    assert "Erase some first" in send(war, "xo", "annotations", **NOTE)["error"]
    assert "Erase some first" in send(war, "xo", "restore-annotation", "e")["error"]
    assert send(war, "enemy", "annotations", **NOTE)["revision"] == 1


def test_a_change_made_over_one_that_was_not_seen_is_asked_about_and_loses_nothing(war):
    draw(war, "co", "Bridge", key="k")
    url, xo = war.url("campaign:annotation", "k"), war.client("xo")
    old = fields_of(xo.get(url).text.partition("<h1>")[2])
    assert send(war, "ally", "annotation", "k", revision=1, text="Ford")["revision"] == 2

    asked = xo.post(url, old | {"text": "Ferry"}).text
    assert "ally changed this before you, and it is now the note “Ford”" in unescape(asked)
    assert "changed this" in send(war, "xo", "erase-annotation", "k", revision=1)["error"]
    assert on_map(war) == ["Ford"]
    listed = xo.post(url, fields_of(asked.partition("<h1>")[2]), follow=True).text
    assert (on_map(war), "Drawn by co, changed by xo" in listed) == (["Ferry"], True)


def test_the_script_changes_only_what_it_sends_and_may_send_it_again(war):
    for _ in range(2):
        assert send(war, "co", "annotations", key="k", **NOTE)["revision"] == 1
    for _ in range(2):
        answer = send(war, "co", "annotation", "k", revision=1, points="10,20")
        assert (answer["revision"], texts_in(answer["layer"])) == (2, ["Bridge"])
    assert Annotation.objects.get().figure == ("note", ((10, 20),), "Bridge", "red")


def test_what_was_erased_is_restored_with_its_author_or_comes_back_with_a_change(war):
    draw(war, "co", "Bridge", key="k")
    xo = war.client("xo")
    listed = xo.post(war.url("campaign:erase-annotation", "k"), {"revision": 1}, follow=True)
    assert (on_map(war), "Erased by xo" in listed.text) == ([], True)
    listed = xo.post(war.url("campaign:restore-annotation", "k"), follow=True)
    assert (on_map(war), "Drawn by co." in listed.text) == (["Bridge"], True)
    editing.erase(war.seat("xo"), "k", 1)
    send(war, "co", "annotation", "k", revision=1, text="Bridge is down")
    assert on_map(war) == ["Bridge is down"]


def test_they_last_between_turns_and_the_past_shows_them_as_they_stood(war):
    for key in ("kept", "renamed", "erased"):
        draw(war, "co", key, key=key)
    first = war.stage
    war.pass_deadline()
    draw(war, "co", "in battle", key="late")
    assert "in battle" in texts_in(war.text("co", "orders:current"))
    war.pass_deadline()
    second = war.stage
    editing.change(war.seat("xo"), "renamed", 1, text="new name")
    editing.erase(war.seat("xo"), "erased", 1)
    next_turn(war)
    editing.restore(war.seat("co"), "erased")
    assert set(on_map(war, stage=first)) == {"kept", "renamed", "erased"}
    assert set(on_map(war, stage=second)) == {"kept", "new name", "in battle"}
    assert set(on_map(war)) == {"kept", "new name", "in battle", "erased"}
    assert 'id="pencil"' not in war.text("co", "campaign:stage", first.pk)
    assert "Recently erased" not in war.text("co", "campaign:annotations")


def test_a_pause_and_a_rollback_leave_them_alone(war):
    first = war.stage
    draw(war, "co", "early")
    next_turn(war)
    acts.perform(war.seat("webmaster"), deadlines.Pause(), "A holiday")
    draw(war, "co", "paused")
    go_back(war, first)
    assert (on_map(war), Annotation.objects.count()) == (["early", "paused"], 2)
    assert on_map(war, stage=first) == ["early"]


def test_a_bot_draws_changes_and_erases(war):
    bot, line = (
        Caller(war, "player"),
        {"kind": "line", "points": ["E2", [500, 600]], "text": "Gold"},
    )
    drawn = bot.json("put_annotation", line)
    assert drawn == bot.json("put_annotation", line)
    assert (drawn["points"], drawn["where"]) == ([[524, 169], [500, 600]], "E2 to E7")
    assert bot.call("put_annotation", line | {"text": "Iron"}).status_code == 409
    assert bot.json("put_annotation", line | {"text": "Iron", "revision": 1})["revision"] == 2
    assert [each["text"] for each in Caller(war, "co").json("list_annotations")] == ["Iron"]
    off = bot.call("put_annotation", line | {"points": ["E2", [5, 9000]], "revision": 2})
    assert (off.status_code, off.json()["faults"][0]["field"]) == (422, "points")
    assert bot.call("erase_annotation", {"revision": 1}).status_code == 409
    assert bot.json("erase_annotation", {"revision": 2})["erased_by"] == "player"
    assert bot.json("list_annotations") == []


def test_a_key_that_another_annotation_has_is_never_drawn_over(war):
    draw(war, "co", "Bridge", key="k")
    with pytest.raises(Refused):
        draw(war, "xo", "Ford", key="k")


def test_a_full_map_makes_as_many_queries_as_one_note(war):
    def counts():
        urls = war.url("campaign:map"), war.url("campaign:annotations")
        return [queries(war.client("co"), url) for url in urls]

    row = draw(war, "co", "one")
    few = counts()
    rows = [Annotation.objects.get(pk=row.pk) for _ in range(MOST_ANNOTATIONS - 1)]
    for number, each in enumerate(rows):
        each.pk, each.key, each.edited_by_id = None, str(number), row.author_id + number % 3
    Annotation.objects.bulk_create(rows)
    assert counts() == few


def test_an_arrow_takes_the_short_way_across_the_seam_and_is_drawn_at_both_edges(db, travel):
    scenario = ring_file()
    war = War(travel, scenario, cast={"co": (Role.CO, scenario["formations"][0]["id"])})
    assert draw(war, "co", "Round", "West East").figure.points == ((1100, 100), (900, 100))
    assert 'transform="translate(-1000)"' in war.text("co", "campaign:stage", war.stage.pk)
    assert "West to East" in war.text("co", "campaign:annotations")
