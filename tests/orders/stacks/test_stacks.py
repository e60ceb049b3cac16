"""Splitting and merging, from the order sheet, the sandbox and the API to the archive."""

import json
import re

import pytest

from campaign.history.timeline import orders_of, turn_file, turns_of
from orders.models import OrderSheet
from tests.api.calling import Caller
from tests.forms import fields_of
from tests.orders.sandboxes import Sandbox
from tests.orders.stacks.splitting import SheetPage, drafted, parts, splitting, with_stacks
from tests.orders.standing.giving import end_the_turn, give, submit
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import broken_pages, edit, go_back, record, verifies
from tests.war import SCENARIO, War
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.state.edits import SetHoldings

TOGETHER = SCENARIO | {
    "units": [each | {"hex": "E4"} if each["id"] == "g3" else each for each in SCENARIO["units"]]
}


@pytest.fixture
def war(db, travel):
    return War(travel, with_stacks())


def units(war):
    return {unit["id"]: unit for unit in Caller(war, "co").json("get_situation")["units"]}


def test_a_part_has_its_own_line_counter_order_and_odds_and_can_be_put_back(war):
    page = SheetPage(war)
    part = page.split(T80=90)
    assert re.findall(r'id="row-(g[\w-]+)"', page.text) == ["ghq", "g1", part, "g2", "g3"]
    assert f'data-chosen="{part}"' in page.text
    assert re.search(f'data-unit="{part}"[^>]*><title>[^<]*90 pieces', page.text)
    assert "90 T80, split from Unit G1" in page.text

    page.order({part: "move-W", "g1": "move-NE"})
    assert "Attack W: D4" in page.text
    assert "split from Unit G1" in war.text("co", "orders:review", war.stage.pk, "guards")
    assert part in war.text("ally", "orders:plans", war.stage.pk)
    assert part not in war.text("enemy", "orders:plans", war.stage.pk)

    page.send({"regroup": f"rejoin g1 {part}"})
    assert (list(drafted(war).units), drafted(war).regroupings) == (["g1"], {})


@pytest.mark.parametrize("count", ["", "0", "241", "-1", "x", "1" * 5000])
def test_a_split_that_cannot_be_made_says_why_and_the_rest_of_the_page_is_saved(war, count):
    text = SheetPage(war).send(splitting("g1", T80=count) | {"u.g2-order": "dig"})
    assert "too few pieces" in text or "Give a whole number" in text
    assert (list(drafted(war).units), parts(war)) == (["g2"], [])


def test_a_double_click_splits_once_and_an_older_page_is_told_to_look_again(war):
    page, old = SheetPage(war), SheetPage(war, "xo")
    posted = fields_of(page.text) | splitting("g1", T80=90)
    first, second = (page.client.post(page.url, posted) for _ in range(2))
    assert (first.url, len(parts(war))) == (second.url, 1)
    before = old.text
    assert "the stacks have changed since that page" in old.send(splitting("g1", T80=5))
    old.text = before
    assert "split or merged from another page" in old.order({"g2": "dig"})
    assert (len(parts(war)), list(drafted(war).units)) == (1, ["g2"])


def test_an_order_for_a_part_that_another_page_put_back_is_not_kept(war):
    part = SheetPage(war).split(T80=90)
    old = SheetPage(war, "xo")
    SheetPage(war).send({"regroup": f"rejoin g1 {part}"})
    old.order({part: "dig"})
    war.draft("guards", **{part: "dig"})
    assert drafted(war).units == {}


def test_merged_stacks_have_one_line_until_that_is_undone(db, travel):
    war = War(travel, with_stacks(TOGETHER))
    page = SheetPage(war)
    page.order({"g3": "dig"})
    assert "Merge Unit G3 into it" in page.text
    page.send({"regroup": "merge g1 g3"})
    assert ('id="row-g3"' in page.text, drafted(war).units) == (False, {})
    assert "440 T80" in page.text
    part = page.split(T80=300)
    assert "too few pieces" in page.send({"regroup": "unmerge g1"})
    page.send({"regroup": f"rejoin g1 {part}"})
    assert 'id="row-g3"' in page.send({"regroup": "unmerge g1"})


def test_a_standing_march_passes_through_a_stack_and_merges_with_one_where_it_ends(war):
    part = SheetPage(war).split("g3", T80=50)
    give(war, g1="move-E", **{part: "march?to=G4"})
    submit(war)
    end_the_turn(war)
    assert [units(war)[id]["equipment"]["T80"] for id in ("g1", part)] == [390, 50]
    give(war, g1="march?to=I3")
    assert drafted(war).regroupings["guards"].passing == ("g1",)
    give(war, g1="march?to=G4")
    assert not drafted(war).regroupings


def test_a_turns_file_and_its_orders_do_not_tell_of_a_standing_march(war):
    give(war, g1="march?to=I3")
    assert drafted(war).regroupings["guards"].passing == ("g1",)
    submit(war)
    end_the_turn(war)
    turn = turns_of(war.campaign)[0]
    file = turn_file(war.seat("enemy"), turn)
    assert "passing" not in str(file)
    assert verify(json.loads(json.dumps(file))).verdict is Verdict.VERIFIED
    assert not orders_of(turn).regroupings


def test_a_split_that_an_edit_makes_impossible_is_warned_of_and_can_be_dropped(war):
    page = SheetPage(war)
    part = page.split(T80=90)
    page.order({part: "move-W"})
    edit(war, SetHoldings("g1", {"T80": 50}, {"T80": 50}))
    page = SheetPage(war)
    assert "Unit G1 will not be split" in page.text
    assert broken_pages(war, "co") == []
    assert "will not be split" not in page.send({"regroup": f"rejoin g1 {part}"})


@pytest.mark.parametrize("fog", [{}, {"fog": {"marker_turns": 0}}])
def test_a_part_that_fought_merged_and_left_the_roster_is_still_in_the_past(db, travel, fog):
    war = War(travel, with_stacks(**fog))
    first, page = war.stage, SheetPage(war)
    part = page.split(T80=200, BMP2=70)
    page.order({part: "support-W"})
    submit(war)
    assert "split from Unit G1" in SheetPage(war).text
    war.pass_deadline()
    assert "Detachment 1" in war.client("co").get(war.battle_url("combat:briefing")).text
    war.report("co", "red")
    war.report("enemy", "red")
    war.pass_deadline()
    for _ in range(2):
        end_the_turn(war)
    assert part not in units(war)

    report = war.text("co", "campaign:turn", 1)
    assert "was split off from Unit G1" in report
    assert "merged into Unit G1" in report
    assert "destroyed" not in war.text("co", "campaign:formation", "guards")
    assert bool(fog) != ("was split off" in war.text("enemy", "campaign:turn", 1))
    assert all(war.text("enemy", "campaign:replay-step", f"1-{s}") for s in ("moves", "results"))
    assert broken_pages(war, "co") == broken_pages(war, "enemy") == []
    if not fog:
        assert verifies(record(war))
        twin = imported(archive_of(war), travel)
        assert part in turn_file(twin.seat(None), turns_of(twin.campaign)[0])["orders"]
    go_back(war, first)
    assert list(drafted(war).units) == parts(war) == [part]


def test_the_sandbox_splits_a_stack_of_either_side_and_stores_nothing(war):
    sandbox = Sandbox(war, "co").send(formation="armor").send(splitting("a1", M1A1=30))
    part = sandbox.visit.chosen
    sandbox.send({f"u.{part}-order": "move-NW"})
    after = {unit["id"]: unit for unit in sandbox.adjudicated()["next"]["units"]}
    assert (after[part]["equipment"], after["a1"]["hex"]) == ({"M1A1": 30}, "D4")
    assert "too few pieces" in sandbox.send(splitting("a1", M1A1=51)).text
    assert not OrderSheet.objects.exists()


def test_a_bot_splits_a_stack_and_orders_the_part_in_one_call(war):
    bot, part = Caller(war, "co"), "guards--1kq"

    def change(revision, pieces, **more):
        splits = [{"id": part, "parent": "g1", "pieces": pieces} | more]
        orders = {part: {"do": "move", "path": ["W"]}}
        body = {"revision": revision, "regrouping": {"splits": splits}, "orders": orders}
        return bot.call("change_draft", body)

    assert "too few pieces" in change(0, {"T80": 999}).text
    assert "regrouping.splits[0].parent" in change(0, {"T80": 9}, parent="t1").text
    assert change(7, {"T80": 9}).status_code == 409
    assert not OrderSheet.objects.exists()
    sheet = change(0, {"T80": 90}).json()
    assert (sheet["stacks"][part], sheet["stacks"]["g1"]["T80"]) == ({"T80": 90}, 150)
    assert part in bot.json("list_options")
    sheet = bot.json("change_draft", {"revision": sheet["revision"], "regrouping": {}})
    assert (sheet["orders"], part in sheet["stacks"]) == ({}, False)


def test_the_computer_drafts_for_a_commanders_parts_and_merges_what_is_together(db, travel):
    war = War(travel, with_stacks(TOGETHER))
    SheetPage(war).send({"computer": ""})
    assert [each.id for each in drafted(war).regroupings["guards"].merges] == ["g3"]
    part = SheetPage(war).split(T80=100)
    SheetPage(war).send({"computer": ""})
    assert part in parts(war)


def test_without_the_option_nothing_is_offered_or_taken(db, travel):
    war = War(travel)
    page = SheetPage(war)
    assert "regroup" not in page.text
    assert "flash error" in page.send(splitting("g1", T80=90) | {"u.g2-order": "dig"})
    assert not drafted(war).regroupings


def test_the_rules_guide_has_the_rules_and_the_legend_has_the_count(war):
    guide = war.text("co", "campaign:rules")
    assert all(f'id="SK{number}"' in guide for number in range(1, 8))
    assert "A stack of 7 pieces" in war.text("co", "campaign:map")


def test_a_places_details_beside_the_sheet_show_the_drafts_splits_to_its_side_alone(war):
    page = SheetPage(war)
    part = page.split(T80=90)
    url = re.search(r'id="details" data-url="([^"]+)"', page.text)[1] + "&hex=E4"
    details = war.client("co").get(url, headers={"HX-Request": "true"}).text
    assert all(each in details for each in (f"?unit={part}", "90 T80", "150 T80"))
    for who in ("enemy", "webmaster", "stranger"):
        assert "90 T80" not in war.client(who).get(url, headers={"HX-Request": "true"}).text
