"""A page that was opened before a later change alters only what its user changed."""

import re

from scenarios import drafts
from scenarios.editing.equipment import rules_of
from scenarios.settings import forms
from tests.scenarios.authors import SCRIPT, Tab, picture

PRICE = "rules.equipment.T80.price"


def price(author):
    return rules_of(author.document)["equipment"]["T80"]["price"]


def choice(answer, words):
    """The radio button with those words, as it would be posted."""
    return dict(re.findall(rf'name="([^"]+)" value="([^"]+)"[^>]*> {words}', answer["notices"]))


def test_two_tabs_merge_their_fields_and_each_is_shown_the_others(author):
    mine = Tab(author, "schedule")
    author.fill("schedule", week__hour=20)
    assert mine.fill(week__days=14)["values"]["week.hour"] == "20"
    assert author.document["week"] == {"hour": 20, "days": 14}
    assert mine.fill(week__hour=21)["errors"] == {}


def test_however_often_a_conflict_is_sent_nothing_is_saved_until_the_user_chooses(author):
    mine = Tab(author, "equipment")
    author.fill("equipment", **{PRICE: 150})
    theirs = author.document
    for _ in range(3):
        answer = mine.fill(rules__equipment__M113__price=3, **{PRICE: 90})
        assert answer["errors"][PRICE] == ["This is now 150. Choose which to keep."]
        assert "T80: Price" in answer["notices"]
        assert author.document == theirs
    assert mine.fill(**choice(answer, "Use mine"))["errors"] == {}
    assert (price(author), author.document["rules"]["equipment"]["M113"]) == (90, {"price": 3})


def test_keeping_what_is_saved_puts_it_on_the_page(author):
    mine = Tab(author, "equipment")
    author.fill("equipment", **{PRICE: 150})
    answer = mine.fill(**choice(mine.fill(**{PRICE: 90}), "Keep"))
    assert (answer["errors"], answer["values"][PRICE], price(author)) == ({}, "150", 150)


def test_a_choice_does_not_cover_a_still_later_change(author):
    mine = Tab(author, "equipment")
    author.fill("equipment", **{PRICE: 150})
    chosen = choice(mine.fill(**{PRICE: 90}), "Use mine")
    author.fill("equipment", **{PRICE: 170})
    assert "now 170" in mine.fill(**chosen)["errors"][PRICE][0]
    assert price(author) == 170


def test_a_calculator_cell_from_an_older_tab_lands_under_its_own_odds(author):
    mine = Tab(author, "calculator")
    author.do("odds", odds=5)
    assert mine.fill(rules__calculator__contact__contact__1to4=9)["errors"] == {}
    row = author.document["rules"]["calculator"]["contact"]["contact"]
    assert row == [7, 9, 6, 5, 4, 3, 2, 2, 2]


def test_a_change_to_what_has_been_removed_is_named_and_the_rest_is_saved(author):
    mine = Tab(author, "forces")
    author.do("remove-formation", formation="armor")
    assert "armor.assets" in mine.fill(armor__assets=7, panzer__assets=4)["gone"]
    assert [each["assets"] for each in author.document["formations"]] == [4, 2, 2]
    page = author.client.post(author.url("forces"), mine.form, follow=True)
    assert "no longer in the scenario" in page.text


def test_a_row_that_was_added_since_is_not_cleared_by_a_page_that_lacks_it(author):
    mine = Tab(author, "unit", "a1")
    author.do("equip-unit", unit="a1", item="Fox", held=5)
    for count in (70, 60):
        assert mine.fill(equipment__M1A1=count)["errors"] == {}
    assert author.unit("a1")["equipment"] == {"M1A1": 60, "M113": 40, "Fox": 5}


def test_a_row_that_has_moved_to_the_next_page_is_still_saved(author, monkeypatch):
    monkeypatch.setattr(forms, "ROWS_ON_A_PAGE", 1)
    mine = Tab(author, "equipment")
    [name] = (key for key in mine.form if key.endswith(".price"))
    author.do("add-equipment", name="0", price=1)
    assert mine.fill(**{name: 77})["gone"] == []
    assert {"price": 77} in author.document["rules"]["equipment"].values()


def test_what_ones_own_change_brings_with_it_is_no_conflict(author):
    mine = Tab(author, "basics")
    mine.fill(sides__blue__honorific="on")
    assert mine.fill(sides__blue__honorific__title="Royal")["errors"] == {}
    assert author.document["sides"]["blue"]["honorific"]["title"] == "Royal"


def test_a_save_whose_answer_was_lost_is_no_conflict_when_it_is_sent_again(author):
    fields = author.form("unit", "a1") | {"hex": "a2", "token": "t"}
    url = author.url("unit", "a1")
    for _ in range(2):
        answer = author.client.post(url, fields, headers=SCRIPT).json()
        assert (answer["errors"], answer["before"], answer["version"]) == ({}, 1, 2)


def test_a_value_that_its_field_cannot_spell_is_left_alone(author):
    drafts.save(author.draft, author.document | {"credits": ["Two\nlines"]}, "Import")
    author.fill("basics", title="New", credits="Two\r\nlines")
    assert author.document["credits"] == ["Two\nlines"]


def test_an_old_resize_form_changes_only_the_length_that_was_typed(author):
    url = author.url("operation", "resize")
    form = author.client.get(url).context["form"]
    fields = {field.name: field.value() for field in form} | dict([form.shown_input()])
    author.do("resize", **fields | {"rows": 12})
    assert author.do("resize", **fields | {"columns": 11})["map"]["rows"] == 12
    assert "Choose which" in author.refusal("resize", **fields | {"rows": 13})


def test_the_pictures_numbers_are_shown_but_posted_only_if_typed(author):
    author.do("picture", picture=picture())
    form = author.get("map").context["picture_forms"]["place"]
    assert [field.value() for field in form] == [None] * 4
    assert f'placeholder="{author.draft.current.placement["width"]}"' in str(form["width"])
