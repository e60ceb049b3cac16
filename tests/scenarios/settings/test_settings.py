from copy import deepcopy

import pytest

from scenarios import drafts
from scenarios.editing.tables import TABLES
from scenarios.library import playable
from scenarios.settings import schema_fields
from scenarios.settings.sections import SECTIONS
from tests.scenarios.authors import Author, Tab
from tests.war import SCENARIO
from wargame.formats.scenario.schema import keys_of, scenario_schema
from wargame.formats.sections.options import SETTINGS
from wargame.rulebook.sides import Side

PAGES = [*((name,) for name in SECTIONS), ("forces",), ("formation", "armor"), ("unit", "a3")]
ON_THE_MAP = ("map", "control", "works", "geography", "victory.objectives")
FILLED_IN_BY_PLAY = (
    "states.stacks",
    "states.air",
    "states.events",
    "states.industry",
    "states.overrun",
    "states.fog",
    "states.politics",
    "states.production",
    "states.research",
    "states.scoring",
    "states.sea.bombarded",
    "states.sea.convoys",
    "states.support",
    "states.territory_income",
)
IN_ONE_FIELD = ("states.engineering.built.",)
NO_CHOICE = {"$schema", "format", "turn", "formations.*.id", "units.*.id", "units.*.returns"}


def every_page(author):
    """Each optional rule is switched on for its own."""
    yield from PAGES
    for name, option in SETTINGS.items():
        options = {each: {} for each in (*option.needs, name)}
        drafts.save(author.draft, author.document | {"rules": {"options": options}}, "Switch")
        yield "option", name


def test_saving_a_form_untouched_changes_nothing(author):
    for page in every_page(author):
        version = author.draft.version
        assert author.fill(*page)["errors"] == {}, page
        assert author.draft.version == version, page


def test_every_key_of_the_format_has_a_field_or_is_drawn_on_the_map(author):
    for table in TABLES:
        author.do("add-word", table=table, name="Home made")
    forms = (author.get(*page).context["form"] for page in every_page(author))
    paths = [blank.path for form in forms for blank in form.blanks.values()]

    def has_a_field(place):
        steps = place.split(".")
        return any(
            len(path) >= len(steps)
            and all(s in ("*", p) for s, p in zip(steps, path, strict=False))
            for path in paths
        )

    keys = (place for place, part in keys_of(scenario_schema()) if part.get("properties") != {})
    places = {place for place in keys if not place.startswith((*ON_THE_MAP, *FILLED_IN_BY_PLAY))}
    places = {place for place in places if not place.startswith(IN_ONE_FIELD)}
    missing = {place for place in places - NO_CHOICE if not has_a_field(place)}
    assert missing == {"rules.standard_equipment"}


def test_a_rule_that_the_format_gains_gets_its_fields_with_no_more_code(author, monkeypatch):
    schema = deepcopy(scenario_schema())
    fog = {"type": "object", "properties": {"reach": {"type": "integer", "default": 2}}}
    schema["properties"]["rules"]["properties"] |= {
        "air_strikes": {"type": "integer", "default": 3, "description": "Sorties in a turn."},
        "fog_of_war": {"anyOf": [fog, {"type": "null"}]},
    }
    monkeypatch.setattr(schema_fields, "scenario_schema", lambda: schema)
    page = author.get("rules").text
    for words in ("Air strikes", "Sorties in a turn.", 'type="checkbox" name="rules.fog_of_war"'):
        assert words in page
    assert author.form("rules")["rules.fog_of_war.reach"] == 2


def test_only_the_numbers_that_were_changed_are_written(author):
    author.fill("rules", rules__tactical__scale=4, rules__kinds__acr__digs=None)
    author.fill("calculator", rules__calculator__contact__contact__1to1=9)
    author.fill("equipment", rules__equipment__T80__price=65, rules__equipment__T80__stand_in="")
    assert author.document["rules"] == {
        "tactical": {"scale": 4},
        "kinds": {"acr": {"digs": False}},
        "calculator": {"contact": {"contact": [7, 6, 5, 9, 3, 2, 2]}},
        "equipment": {"T80": {"price": 65, "stand_in": None}},
    }


def test_the_sound_fields_are_saved_and_the_others_named(author):
    answer = author.fill("schedule", victory__last_turn=8, week__hour=25, week__zone="Mars/Base")
    assert answer["errors"].keys() == {"week.hour", "week.zone"}
    assert (author.document["victory"]["last_turn"], "week" in author.document) == (8, False)
    answer = author.fill("rules", rules__kinds__hq__digs="on")
    assert "HQ" in answer["errors"]["__all__"][0]
    assert "rules" not in author.document


def test_sides_get_colors_and_titles_and_a_game_of_their_own(db):
    author = Author({key: value for key, value in SCENARIO.items() if key != "sides"})
    author.fill(
        "basics", sides__blue__color="#118833", sides__red__honorific=None, credits="a\r\nb"
    )
    author.fill("basics", sides__blue__honorific="on", sides__blue__honorific__title="Royal")
    assert "game.name" in author.fill("basics", game="on")["errors"]
    author.fill("basics", game="on", game__name="Tank Duel", names__kinds__acr="hussars")
    scenario = playable(author.draft)
    assert (scenario.colors, scenario.credits) == ({Side.BLUE: "#118833"}, ("a", "b"))
    assert {side: each.title for side, each in scenario.honorifics.items()} == {Side.BLUE: "Royal"}
    assert (scenario.game.name, scenario.names.kinds["acr"]) == ("Tank Duel", "hussars")
    author.fill("basics", game=None)
    assert playable(author.draft).game.name != "Tank Duel"


def test_a_plain_form_with_a_mistake_comes_back_as_it_was_typed(author):
    fields = author.form("basics") | {"title": "New Title", "id": "Not An Id"}
    page = author.client.post(author.url("basics"), fields).text
    assert 'value="Not An Id"' in page
    assert "are not saved" in page
    assert (author.draft.title, author.document["id"]) == ("New Title", "small")


def test_a_unit_gets_its_holdings_its_authorized_strength_and_its_turn_of_arrival(author):
    author.fill("unit", "a1", hex="a2", arrives=3, equipment__M1A1=70, authorized__M113=60)
    unit = author.unit("a1")
    assert (unit["hex"], unit["arrives"]) == ("A2", 3)
    assert unit["equipment"] == {"M1A1": 70, "M113": 40}
    assert unit["authorized"] == {"M1A1": 70, "M113": 60}
    author.fill("unit", "a1", hex="", arrives="", authorized__M113="")
    assert author.unit("a1")["hex"] is None
    assert author.unit("a1").keys().isdisjoint({"arrives", "authorized"})


def test_a_type_that_is_dropped_can_be_typed_back_in_on_the_same_page(author):
    tab = Tab(author, "unit", "a1")
    tab.fill(equipment__M113=0)
    assert author.unit("a1")["equipment"] == {"M1A1": 80}
    tab.fill(equipment__M113=12)
    assert author.unit("a1")["equipment"] == {"M1A1": 80, "M113": 12}


@pytest.mark.parametrize("reloaded", [False, True])
def test_an_authorized_strength_typed_equal_to_the_holdings_outlasts_lowering_them(
    author, reloaded
):
    tab = Tab(author, "unit", "a1")
    tab.fill(authorized__M1A1=80)
    tab = Tab(author, "unit", "a1") if reloaded else tab
    assert tab.fill(equipment__M1A1=60)["errors"] == {}
    unit = author.unit("a1")
    assert (unit["equipment"]["M1A1"], unit["authorized"]) == (60, {"M1A1": 80, "M113": 40})


def test_a_value_of_the_wrong_form_is_told_in_words_and_not_as_a_pattern(author):
    wrong = {"id": "Not An Id", "game": "on", "game__name": "Duel", "sides__red__color": "gold"}
    errors = author.fill("basics", game__mission_extension="SCE", **wrong)["errors"]
    assert {name: words.partition(";")[0] for name, [words] in errors.items()} == {
        "id": "Should be lower-case letters, digits and hyphens, such as fulda-gap",
        "game.mission_extension": (
            "Should be a dot and up to 12 lower-case letters or digits, such as .sce"
        ),
        "sides.red.color": "Should be a color such as #b03030",
    }


def test_formations_and_units_are_added_copied_reordered_and_removed(author):
    author.do("add-formation", name="Armor", side="red")
    author.do("add-unit", formation="armor-2", name="3rd Tank Brigade", kind="brigade")
    author.do("equip-unit", unit="3rd-tank-brigade", item="T72", held=90)
    author.do("copy-unit", unit="3rd-tank-brigade")
    author.do("raise-unit", unit="3rd-tank-brigade-2")
    units = author.do("remove-unit", unit="armor-hq")["units"][12:]
    assert [(unit["name"], unit["label"], unit["equipment"]) for unit in units] == [
        ("3rd Tank Brigade (copy)", "3 TB", {"T72": 90}),
        ("3rd Tank Brigade", "3 TB", {"T72": 90}),
    ]
    document = author.do("remove-formation", formation="armor-2")
    assert document == SCENARIO


def test_the_price_list_can_be_made_ones_own(author):
    author.do("add-equipment", name="Mk. IV (male)", price=12)
    assert "already" in author.refusal("add-equipment", name="t80", price=1)
    assert "still have" in author.refusal("remove-equipment", item="T80")
    author.do("remove-equipment", item="Fox")
    author.fill(
        "equipment", **{schema_fields.field_name("rules.equipment.Mk. IV (male).price"): 14}
    )
    prices = playable(author.draft).rules.equipment
    assert (prices["Mk. IV (male)"].price, "Fox" in prices, "VBL" in prices) == (14, False, True)
    author.do("trim-equipment")
    held = {item for unit in SCENARIO["units"] for item in unit["equipment"]}
    assert playable(author.draft).rules.equipment.keys() == held


def test_the_calculator_grows_and_shrinks_about_even_odds(author):
    row = author.do("odds", odds=5)["rules"]["calculator"]["contact"]["contact"]
    assert row == [7, 7, 6, 5, 4, 3, 2, 2, 2]
    assert '<th scope="col">5:1</th>' in author.get("calculator").text
    assert author.do("odds", odds=2)["rules"]["calculator"]["contact"]["contact"] == [5, 4, 3]
