"""No one but a side's own people gets a byte of its annotations."""

import io

import pytest
from django.db import transaction

from campaign.approvals import acts
from campaign.maps import drawing
from campaign.maps.annotations import editing
from campaign.models import Campaign
from notices.models import Message, Notice
from tests.api.calling import Caller
from tests.campaign.maps.annotations.pencil import draw, on_map, send, texts_in
from tests.fulda.test_secrecy import TOKEN
from tests.recruiting.staff import make_webmaster, relieve
from tests.umpire.archives.campaigns import archive_of, imported, packed, unpacked
from tests.war import SCENARIO
from umpire.archives import downloads
from umpire.archives.reading import read_archive
from umpire.desk import endings
from umpire.setup.founding import found_campaign
from wargame.formats.faults import BadFile
from wargame.rulebook.schedule.week import Week

NOTE = {"kind": "note", "points": "D4", "text": "Ours", "color": "blue"}


def archived(war, who):
    rows = unpacked(archive_of(war, who))["campaign.json"]["annotations"]
    return [row["text"] for row in rows]


def test_what_blue_draws_and_is_told_is_the_same_however_much_red_has_drawn(war):
    """Even under the same key. So no id, count, limit or ETag tells of Red's."""
    enemy, bot = war.client("enemy"), Caller(war, "enemy")

    def blues_view(*keys):
        with transaction.atomic():
            for key in keys:
                draw(war, "co", f"Secret {key}", key=key)
            seen = [enemy.get(war.url("campaign:annotation", "k")).status_code]
            seen.append(send(war, "enemy", "annotations", key="k", **NOTE))
            seen.append(bot.json("list_annotations"))
            layer = enemy.get(war.url("campaign:annotation-layer"))
            seen += [layer.content, layer["ETag"], layer["Cache-Control"]]
            seen.append(TOKEN.sub(b"", enemy.get(war.url("campaign:annotations")).content))
            transaction.set_rollback(True)
        return seen

    alone = blues_view()
    assert blues_view("j", "k") == alone
    assert (texts_in(alone[1]["layer"]), alone[5]) == (["Ours"], "private, no-cache")


def test_drawing_tells_no_one_and_is_in_no_picture_even_of_its_own_side(war, monkeypatch):
    monkeypatch.setattr(drawing, "draw_png", lambda *given, **more: repr((given, more)).encode())

    def traces():
        picture = drawing.picture_of(war.seat("co"), war.stage, moves=True, supply=True)
        return picture, Notice.objects.count(), Message.objects.count(), war.stage.log.count()

    before = traces()
    editing.erase(war.seat("xo"), draw(war, "co", "Gone").key, 1)
    draw(war, "co", "Secret")
    assert traces() == before


def test_whoever_leaves_the_side_loses_even_their_own_and_the_side_keeps_them(war):
    Campaign.objects.update(public=True)
    draw(war, "ally", "Secret", key="k")
    relieve(war, "ally")
    client = war.client("ally")
    routes = ("annotations",), ("annotation-layer",), ("annotation", "k")
    urls = [war.url(f"campaign:{name}", *more) for name, *more in routes]
    assert [client.get(url).status_code for url in urls] == [403] * 3
    assert (on_map(war, "ally"), on_map(war, "co")) == ([], ["Secret"])


def test_the_end_opens_them_to_no_page_and_to_no_archive_of_the_enemy(war):
    Campaign.objects.update(public=True)
    draw(war, "co", "Red’s")
    draw(war, "enemy", "Blue’s")
    for who in ("enemy", "ally"):
        make_webmaster(war, who)
    relieve(war, "ally")
    acts.perform(war.seat("webmaster"), endings.End(winner=None), "Enough")
    assert [on_map(war, who) for who in ("enemy", "webmaster", None)] == [["Blue’s"], [], []]
    assert archived(war, "enemy") == ["Blue’s"]
    assert archived(war, "ally") == []
    assert archived(war, "webmaster") == ["Red’s", "Blue’s"]


def test_plans_drawn_while_recruiting_keep_the_archive_from_a_webmaster_who_plays(war):
    owner = war.seat("webmaster").user
    war.pk = found_campaign(owner, SCENARIO, title="Soon", week=Week(), public=False).pk
    war.enlist()
    make_webmaster(war, "enemy")
    assert downloads.may_take(war.seat("enemy"))
    draw(war, "co", "Secret")
    assert not downloads.may_take(war.seat("enemy"))


def test_an_import_keeps_the_present_and_the_past_for_the_sides_new_people(war):
    draw(war, "co", "Old", key="k")
    war.pass_deadline()
    war.pass_deadline()
    editing.change(war.seat("xo"), "k", 1, text="New")
    copy = imported(archive_of(war), war.travel)
    copy.enlist()
    assert [on_map(copy, "co", stage) for stage in (copy.stage.parent, None)] == [["Old"], ["New"]]
    assert on_map(copy, "webmaster") == on_map(copy, "enemy") == []


@pytest.mark.parametrize(
    ("spoiled", "words"),
    [
        (lambda row: [row | {"points": [[5, 5], [5, 9000]]}], "Keep to the map"),
        (lambda row: [row | {"points": []}], "two different"),
        (lambda row: [row | {"key": 'a"b'}], "key"),
        (lambda row: [row | {"erased_by": 1}], "an erasure has"),
        (lambda row: [row, row], "same side and key"),
        (lambda row: [row | {"key": str(n)} for n in range(201)], "more than 200"),
    ],
)
def test_an_archive_with_an_annotation_that_could_not_be_drawn_is_refused(war, spoiled, words):
    draw(war, "co", "Thrust", "E4 D4")
    members = unpacked(archive_of(war))
    members["campaign.json"]["annotations"] = spoiled(*members["campaign.json"]["annotations"])
    with pytest.raises(BadFile, match=words):
        read_archive(io.BytesIO(packed(members)))
