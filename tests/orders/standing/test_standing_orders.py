"""Standing orders on the site. In the small war g3 is in F4, four hexes from I1."""

from copy import deepcopy
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import cache
from campaign.models import Campaign, Role
from campaign.roster import appointments
from orders.computer.advice import draft_by_computer
from tests.api.calling import Caller
from tests.fulda.test_fog import lifted
from tests.orders.sheets.test_sheets import Tab
from tests.orders.standing.giving import drafted, end_the_turn, endings, give, sheet_of, submit
from tests.umpire.archives.campaigns import archive_of, imported, packed, unpacked
from tests.umpire.clock.test_slow_work import watch
from tests.umpire.correcting import edit, go_back, record, reinforce, verifies
from tests.umpire.webmasters import inbox
from tests.war import SCENARIO, War
from wargame.formats.faults import BadFile
from wargame.rulebook.map.places import hex_named
from wargame.rulebook.planning import standing_orders
from wargame.rulebook.state.edits import Move

EAST = "march?to=I4"
"""For g3: by road to H4, and then one step."""


def text(war, who, name, *more):
    return " ".join(unescape(war.text(who, name, war.stage.pk, *more)).split())


def march(tab, unit, destination):
    return tab.save({f"u.{unit}-destination": destination}, **{unit: "march"})


def test_a_march_is_given_by_a_plain_form_continued_each_turn_and_ends_on_arriving(war):
    tab = Tab(war, "co")
    assert "March to I4. This turn: Road move E, E: H4" in march(tab, "g3", " i4 ")
    review = tab.open_review()
    assert "1 hex to go after this turn." in review
    assert "Destination of a march</title>" in review.partition('id="map-drawing"')[2]
    assert "March to I4" in tab.confirm()
    end_the_turn(war)

    assert (war.where("g3"), drafted(war)) == ("H4", {"g3": "move-E"})
    tab = Tab(war, "co")
    assert "It arrives this turn." in tab.open_review()
    tab.confirm()
    end_the_turn(war)

    assert (war.where("g3"), drafted(war)) == ("I4", {})
    assert "“March to I4” has ended: it has arrived." in Tab(war, "co").open_review()
    assert verifies(record(war, 2))


def test_the_route_is_on_the_sides_map_and_no_one_elses(war):
    give(war, g3="march?to=I1")
    shown = {who: text(war, who, "orders:plans") for who in ("ally", "enemy", "webmaster")}
    assert [who for who, page in shown.items() if 'class="routes"' in page] == ["ally"]


def test_digging_and_replacements_stand_and_say_why_they_end(war):
    Tab(war, "co").save(g2="keep_digging", g3="keep_replacing")
    assert drafted(war)["g3"].startswith("replace?T80=")
    for _ in range(2):
        assert drafted(war)["g2"] == "dig"
        submit(war)
        end_the_turn(war)
    assert "“Keep digging” has ended: its works are complete." in Tab(war, "co").text
    assert war.position.units["g3"].equipment["T80"] > 200


def test_a_standing_order_moves_no_one_unless_it_is_submitted(war):
    give(war, g3=EAST)
    end_the_turn(war)
    assert (war.where("g3"), drafted(war)) == ("F4", {"g3": "move-E-E"})


def test_any_other_order_cancels_it_even_the_one_that_it_chose(war):
    tab = Tab(war, "co")
    march(tab, "g3", "I4")
    tab.save(g2="keep_digging")
    tab.save(g3="move-E-E", g2="hold")
    assert (drafted(war), endings(war)) == ({"g3": "move-E-E"}, {})
    end_the_turn(war)
    assert sheet_of(war) is None


def test_a_march_that_ended_at_contact_stays_ended_and_can_be_given_again(war):
    give(war, g3="march?to=I1")
    war.submit("armor", a2="move-SE")
    end_the_turn(war)
    edit(war, Move("a2", hex_named("F3")))
    assert (drafted(war), endings(war)) == ({}, {"g3": "contact"})
    tab = Tab(war, "co")
    assert tab.fields["u.g3-destination"] == "I1"
    tab.save(g3="march")
    assert (list(drafted(war)), endings(war)) == (["g3"], {"g3": None})


def test_an_ending_that_no_one_read_is_an_ending_all_the_same(war):
    give(war, g3=EAST)
    end_the_turn(war)
    edit(war, Move("a2", hex_named("F3")))
    end_the_turn(war)
    assert sheet_of(war) is None


@pytest.mark.parametrize(
    ("unit", "typed", "answer"),
    [
        ("g3", "", "Say where it is to march"),
        ("g3", "Z99", "no hex or town called “Z99”"),
        ("g3", "<b>x", "no hex or town called"),
        ("g3", "F4", "It is in F4 already"),
        ("g1", "altdorf", "would end at once: it is in contact with the enemy"),
    ],
)
def test_a_bad_destination_is_refused_and_kept_as_typed_and_costs_no_other_line(
    war, unit, typed, answer
):
    tab = Tab(war, "co")
    assert answer in tab.save({f"u.{unit}-destination": typed}, **{unit: "march", "g2": "dig"})
    assert (tab.fields[f"u.{unit}-destination"], drafted(war)) == (typed, {"g2": "dig"})


def test_two_people_who_change_one_march_are_in_conflict(war):
    co, xo = Tab(war, "co"), Tab(war, "xo")
    march(xo, "g3", "I1")
    assert "so yours was not saved: <strong>March to I7</strong>" in march(co, "g3", "I7")
    co.save({"insist": "u.g3"})
    assert str(sheet_of(war).progress["g3"].order.to) == "I7"
    assert "now has “March to I7”, not “March to I1”" in inbox(war, "xo")[0]


def test_the_computers_draft_leaves_a_standing_order_alone(war):
    give(war, g3=EAST)
    draft_by_computer(war.seat("co"), war.stage, [war.formation("guards")])
    assert (drafted(war)["g3"], endings(war)) == ("move-E-E", {"g3": None})


def test_it_ends_when_the_computer_gives_the_formations_orders(war):
    Campaign.objects.update(computer_covers=True)
    give(war, ghq="march?to=I1")
    for key in ("tanks", "armor", "panzer"):
        war.submit(key)
    end_the_turn(war)
    assert (drafted(war), endings(war)) == ({}, {"ghq": "computer"})


def test_a_new_commander_finds_the_standing_orders(war):
    give(war, g3=EAST)
    submit(war)
    end_the_turn(war)
    new, guards = war.seat("stranger").user, war.formation("guards")
    appointments.appoint(war.seat("webmaster"), new, Role.CO, formation=guards)
    assert "March to I4" in war.text("stranger", "umpire:catch-up")
    Tab(war, "stranger").save(g3="hold")
    assert endings(war) == {}


def test_a_draft_follows_an_edit_and_a_review_from_before_it_is_refused(war):
    give(war, g3=EAST)
    end_the_turn(war)
    tab = Tab(war, "co")
    tab.open_review()
    edit(war, Move("g3", hex_named("I3")))
    assert drafted(war) == {"g3": "move-SE"}
    assert "now read differently" in tab.confirm()
    assert inbox(war, "co")[0] != inbox(war, "ally")[0]


def test_submitted_orders_do_not_follow_an_edit(war):
    give(war, g3=EAST)
    submit(war)
    edit(war, Move("g3", hex_named("I3")))
    assert drafted(war) == {"g3": "move-E-E"}


@pytest.mark.parametrize("inputs", ["keep", "reopen", "replay"])
def test_a_rollback_brings_back_the_standing_orders_of_that_turn(war, inputs):
    first = war.stage
    give(war, g3=EAST)
    submit(war)
    end_the_turn(war)
    give(war, g3="hold", g2="keep_digging")
    go_back(war, first, inputs)
    if inputs != "replay":
        assert drafted(war) == {"g3": "move-E-E"}
        if inputs == "reopen":
            submit(war)
        end_the_turn(war)
    assert (war.stage.turn, drafted(war)) == (2, {"g3": "move-E"})


def test_undoing_a_reinforcement_takes_its_standing_order(war):
    reinforce(war)
    give(war, g9="march?to=I7", g3=EAST)
    go_back(war, war.stage, undo_edits=True)
    assert list(war.stage.sheets.get().standing) == ["g3"]


def test_an_archive_keeps_them_and_refuses_one_that_makes_no_sense(war):
    give(war, g3=EAST)
    submit(war)
    end_the_turn(war)
    submit(war, at_deadline=True)
    content = archive_of(war)
    copy = imported(content, war.travel)
    assert (drafted(copy), bool(sheet_of(copy).at_deadline_by)) == ({"g3": "move-E"}, True)
    good = {"do": "march", "since": 1, "to": "I4"}
    for standing in (
        {"a1": good},
        {"g3": good | {"to": None}},
        {"g3": good | {"to": "Z99"}},
        {"g3": good | {"route": ["F4", "I4"]}},
        {"g3": "march"},
    ):
        members = unpacked(content)
        members["campaign.json"]["sheets"][0]["standing"] = standing
        with pytest.raises(BadFile):
            imported(packed(members), war.travel, "Another")


def test_under_fog_a_route_is_the_same_wherever_the_unseen_enemy_is(db, travel):
    def route(hidden):
        scenario = deepcopy(SCENARIO) | {"rules": {"options": {"fog": {}}}}
        war = War(travel, scenario)
        edit(war, Move("a3", hex_named(hidden)), who=lifted(war))
        give(war, g3="march?to=A1")
        return sheet_of(war).standing, drafted(war)

    assert route("B2") == route("A7")


def test_the_api_gives_reads_and_cancels_them(war):
    caller = Caller(war, "co")
    given = {"g3": {"do": "march", "to": "I4"}, "g2": {"do": "keep_digging"}}
    sheet, again = (caller.json("change_draft", {"revision": 0, "standing": given}) for _ in "12")
    assert (sheet, sheet["orders"]["g3"]["path"]) == (again, ["E", "E"])
    assert sheet["standing"]["g3"] == {
        "do": "march",
        "to": "I4",
        "route": ["G4", "H4", "I4"],
        "ended": None,
        "text": "March to I4. This turn: Road move E, E: H4",
    }
    bad = {"a1": given["g2"], "g1": {"do": "march"}, "g2": {"do": "keep_digging", "to": "A1"}}
    response = caller.call("change_draft", {"revision": 1, "standing": bad})
    assert [each["field"] for each in response.json()["faults"]] == [f"standing.{id}" for id in bad]
    sheet = caller.json("change_draft", {"revision": 1, "orders": {"g3": {"do": "hold"}}})
    assert (list(sheet["standing"]), list(sheet["orders"])) == (["g2"], ["g2"])


def test_opening_a_turn_works_out_nothing_and_no_route_is_found_under_the_lock(
    transactional_db, travel, monkeypatch
):
    war = War(travel)
    cache.store.clear()
    searches = watch(monkeypatch, standing_orders, "long_route")
    march(Tab(war, "co"), "g3", "I1")
    Caller(war, "ally").json(
        "change_draft",
        {"revision": 0, "standing": {"thq": {"do": "march", "to": "G1"}}},
        formation="tanks",
    )
    assert searches == [False, False]
    edit(war, Move("g3", hex_named("H7")))
    fillings = watch(monkeypatch, standing_orders, "fill_in")
    war.pass_deadline()
    assert fillings == [False, False]
    war.pass_deadline()
    assert (len(fillings), war.stage.sheets.count()) == (2, 2)


def test_pages_and_resolutions_make_as_many_queries_for_two_such_sheets_as_for_one(db, travel):
    def queries(work):
        with CaptureQueriesContext(connection) as made:
            work()
        return len(made)

    def counts(**marching):
        war = War(travel)
        for key, unit in marching.items():
            give(war, key, **{unit: "march?to=G1"})
            submit(war, key, at_deadline=True)
        client, plans = war.client("player"), war.url("orders:plans", war.stage.pk)
        return queries(lambda: client.get(plans)), queries(lambda: end_the_turn(war))

    one, two = counts(guards="ghq"), counts(guards="ghq", tanks="thq")
    assert one == two
