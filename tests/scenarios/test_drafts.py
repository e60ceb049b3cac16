"""Undo, two tabs, repeated requests, and the problems of a half-made scenario."""

from copy import deepcopy

import pytest

from campaign.refusal import Refused
from scenarios import drafts
from scenarios.checks.problems import findings_in
from tests.scenarios.authors import Author
from tests.war import SCENARIO


def test_undo_and_redo_walk_the_history_and_a_new_change_ends_what_could_be_redone(author):
    first = author.do("unit", unit="a1", where="A1")
    second = author.do("unit", unit="a1", where="B1")
    assert author.send("undo")["redo"] == "Move Unit A1 to B1"
    assert author.document == first
    assert 'title="Move Unit A1 to B1"' in author.get("map").text
    author.send("redo")
    assert author.document == second

    author.send("undo")
    assert author.send("undo")["undo"] == ""
    assert author.send("undo")["refusal"] == "There is nothing to undo."
    assert author.document == SCENARIO
    author.do("unit", unit="a1", where="C1")
    assert author.send("redo")["refusal"] == "There is nothing to redo."


def test_only_the_latest_steps_are_kept(author, monkeypatch):
    monkeypatch.setattr(drafts, "STEPS_KEPT", 2)
    for row in range(1, 6):
        author.do("unit", unit="a1", where=f"A{row}")
    assert ["refusal" in author.send("undo") for _ in range(3)] == [False, False, True]
    assert author.unit("a1")["hex"] == "A3"


def test_a_change_that_alters_nothing_is_no_step(author):
    author.do("unit", unit="a1", where="d4")
    assert author.draft.version == 1


def test_a_tab_that_has_not_seen_another_tabs_work_neither_changes_nor_undoes_it(author):
    theirs = author.do("unit", unit="a1", where="A1")
    answer = author.send("operation", "unit", unit="a1", where="B1", version=1)
    assert (answer["stale"], answer["version"]) == (True, 2)
    answer = author.send("undo", version=1)
    assert "has changed since" in answer["refusal"]
    assert "stale" not in answer
    assert author.document == theirs


def test_a_stale_plain_form_comes_back_filled_in_and_can_be_sent_again(author):
    author.do("unit", unit="a1", where="A1")
    fields = {"name": "New Corps", "side": "red", "version": 1}
    page = author.client.post(author.url("operation", "add-formation"), fields).text
    assert "has changed since" in page
    assert 'value="New Corps"' in page
    assert 'name="version" value="2"' in page


def test_a_request_that_is_sent_twice_applies_once(author):
    fields = {"unit": "a1", "item": "M1A1", "held": 5, "version": 1, "token": "t"}
    for _ in range(2):
        assert author.client.post(author.url("operation", "equip-unit"), fields).status_code == 302
    assert author.unit("a1")["equipment"]["M1A1"] == 85
    author.do("unit", unit="a1", where="A1")
    for _ in range(2):
        assert "refusal" not in author.send("undo", version=3, token="t")
    assert author.unit("a1")["equipment"]["M1A1"] == 85


@pytest.mark.parametrize("whence", ["//elsewhere.example/", "https://elsewhere.example/", ""])
def test_undo_never_leads_off_the_site(author, whence):
    assert author.client.post(author.url("undo"), {"next": whence}).url == author.url("map")


def test_a_value_of_the_wrong_kind_is_never_stored(author):
    with pytest.raises(Refused, match=r"rules\.stacking_limit"):
        drafts.save(author.draft, SCENARIO | {"rules": {"stacking_limit": "six"}}, "Spoil")
    assert author.document == SCENARIO


@pytest.fixture
def bungler(db):
    document = deepcopy(SCENARIO)
    document["map"] |= {"roads": {"Leap": ["A1", "E5"], "None": []}, "water": ["H7:Z30"]}
    document["geography"]["rivers"] = [{"name": "Styx", "course": ["A1/C3", "Z9/Z10"]}]
    document["week"] = {"days": 3}
    document["victory"]["red_needs"] = 7
    document["units"][1] |= {"hex": "E4", "equipment": {"Zeppelin": 3}}
    document["units"][2] |= {"hex": "Z99"}
    document["units"][3] |= {"formation": "nobody"}
    return Author(document)


def test_every_page_shows_a_scenario_that_is_full_of_mistakes(bungler):
    for name in ("drawing", "forces", "equipment", "basics", "schedule", "review", "problems"):
        bungler.get(name)
    for unit in ("a1", "a2", "a3"):
        bungler.get("unit", unit)
    bungler.get("formation", "armor")
    assert [unit.id for unit in bungler.get("map").context["tray"]] == ["a2"]


def test_each_problem_leads_to_its_place(bungler):
    leads = {lead.problem.place: lead.url for lead in findings_in(bungler.draft).leads}
    assert leads["map.roads.Leap"] == bungler.url("map") + "?tool=road&at=A1"
    assert leads["units[2].hex"].startswith(bungler.url("map") + "?tool=unit&unit=a2")
    for place, page in {
        "units[3].formation": bungler.url("unit", "a3"),
        "units[1].equipment": bungler.url("unit", "a1"),
        "week.results_day": bungler.url("schedule"),
        "victory.red_needs": bungler.url("schedule"),
    }.items():
        address, _, anchor = leads[place].partition("#")
        assert address == page
        assert f'id="{anchor}"' in bungler.client.get(address).text, place
