import re
from copy import deepcopy

import pytest

from scenarios import drafts
from scenarios.checks.problems import findings_of
from scenarios.importing.proposals import Wishes, propose
from scenarios.settings.schema_fields import field_name
from tests.scenarios.authors import Author
from tests.war import SCENARIO
from wargame.formats.imports.reading import read
from wargame.formats.scenario.checking import check
from wargame.formats.spreadsheets.known import known_in


def with_options(states=None, **options):
    return Author(SCENARIO | {"rules": {"options": options}, "states": states or {}})


def fill(author, name, root="rules.options", **changes):
    fields = {field_name(f"{root}.{name}.{k.replace('__', '.')}"): v for k, v in changes.items()}
    return author.fill("option", name, **fields)["errors"]


def numbers(author, name):
    return author.document["rules"]["options"][name]


def test_a_switch_has_its_title_and_a_conflict_is_told_in_titles(author):
    assert "Zones of control</label>" in author.get("options").text
    answer = author.fill("options", rules__options__terrain_costs="on")
    assert answer["errors"] == {
        "rules.options.terrain_costs": ["Terrain costs needs Action points, which is off."]
    }
    assert "rules" not in author.document
    author.fill("options", rules__options__terrain_costs="on", rules__options__action_points="on")
    assert author.document["rules"]["options"] == {"action_points": {}, "terrain_costs": {}}


def test_switching_off_takes_the_state_too_and_leaves_other_numbers(db):
    author = with_options({"condition": {"morale": {"a1": 70}}}, condition={}, mud={"lasts": 3})
    author.fill("options", rules__options__condition=None)
    assert author.document["rules"]["options"] == {"mud": {"lasts": 3}}
    assert author.document["states"] == {}
    assert author.client.get(author.url("option", "condition")).url == author.url("options")
    assert author.client.get(author.url("option", "magic")).status_code == 404


def test_one_cell_of_a_usual_table_changes_and_the_rest_stay(db):
    author = with_options(supply_value={})
    assert fill(author, "supply_value", costs__forest=3, costs__marsh="", low=4) == {}
    assert numbers(author, "supply_value") == {"low": 4, "costs": {"mountains": 2, "forest": 3}}


def test_hexes_are_typed_with_the_sides_own_names(db):
    author = with_options(supply_value={})
    assert fill(author, "supply_value", homes="d4 A1:B1 = west\r\n\r\nI4=East") == {}
    homes = {"D4": "blue", "A1": "blue", "B1": "blue", "I4": "red"}
    assert numbers(author, "supply_value") == {"homes": homes}
    shown = author.form("option", "supply_value")["rules.options.supply_value.homes"]
    assert shown == "A1:B1 D4 = West\nI4 = East"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("D4", "Write each line like"),
        ("Z99 = West", "Z99 is off the map"),
        ("D4 = North", "is not one of East, West"),
        ("D4 = West\nD4 = East", "D4 is on two lines"),
    ],
)
def test_a_bad_line_is_explained_and_the_rest_of_the_form_is_saved(db, text, words):
    author = with_options(supply_value={})
    errors = fill(author, "supply_value", homes=text, low=4)
    assert words in errors["rules.options.supply_value.homes"][0]
    assert numbers(author, "supply_value") == {"low": 4}


def test_a_table_may_be_left_out_or_be_empty(db):
    author = with_options(territory_income={})
    fill(author, "territory_income", industry="None")
    assert numbers(author, "territory_income") == {"industry": {}}
    fill(author, "territory_income", industry="")
    assert numbers(author, "territory_income") == {}


def test_the_opening_state_is_set_by_hex_and_by_unit(db):
    author = with_options(condition={}, terrain_defense={}, forts={})
    assert fill(author, "condition", "states", morale__a1=70) == {}
    assert fill(author, "forts", "states", hexes="d4, C4") == {}
    assert fill(author, "forts", engineers__a1="on") == {}
    assert author.document["states"] == {
        "condition": {"morale": {"a1": 70}},
        "forts": {"hexes": ["C4", "D4"]},
    }
    assert numbers(author, "forts") == {"engineers": ["a1"]}
    assert [problem for problem in check(author.document) if not problem.warning] == []
    fill(author, "forts", "states", hexes="")
    assert author.document["states"]["forts"] == {"hexes": []}


def test_fieldworks_are_typed_as_counts(db):
    author = with_options(engineering={})
    assert fill(author, "engineering", "states", built="D4 C4 = 2 Trench, bunker") == {}
    assert author.document["states"]["engineering"]["built"]["C4"] == {"trench": 2, "bunker": 1}
    shown = author.form("option", "engineering")["states.engineering.built"]
    assert shown == "C4:D4 = 2 trench, 1 bunker"
    assert "not one of trench" in str(fill(author, "engineering", "states", built="D4 = 2 moat"))


def test_a_row_of_values_is_added_and_cleared(db):
    author = with_options(dice_battle={"support": []})
    fill(author, "dice_battle", units__T80__attack=4)
    assert numbers(author, "dice_battle")["units"]["T80"] == {"attack": 4}
    spare = {field_name("rules.options.dice_battle.support[0].givers"): "T80, Leopard 2"}
    author.fill("option", "dice_battle", **spare)
    assert numbers(author, "dice_battle")["support"] == [{"givers": ["T80", "Leopard 2"]}]
    fill(author, "dice_battle", units__T80__attack="")
    assert "T80" not in numbers(author, "dice_battle")["units"]


def test_resizing_moves_the_hexes_that_options_name(db):
    author = with_options(
        {"forts": {"hexes": ["D4", "I4"]}},
        terrain_defense={},
        forts={},
        territory_income={"territory": {"A1": 2, "I1": 3}, "industry": None},
    )
    document = author.do("resize", columns=9, rows=7, east=1, south=0, hexes="pointy")
    assert document["states"] == {"forts": {"hexes": ["E4"]}}
    assert numbers(author, "territory_income") == {"territory": {"B1": 2}, "industry": None}


def test_options_follow_a_unit_that_is_copied_or_removed(db):
    author = with_options(
        {"condition": {"morale": {"a1": 70, "p1": 60}}},
        condition={},
        action_points={"units": {"a1": 5}},
        terrain_defense={},
        forts={"engineers": ["a1", "p1"]},
    )
    copy = author.do("copy-unit", unit="a1")["units"][2]["id"]
    author.do("remove-unit", unit="a1")
    document = author.do("remove-formation", formation="panzer")
    assert document["states"] == {"condition": {"morale": {copy: 70}}}
    assert numbers(author, "forts") == {"engineers": [copy]}
    assert numbers(author, "action_points") == {"units": {copy: 5}}


def test_a_file_whose_options_name_what_is_not_there_can_be_opened_and_mended(db):
    states = {"condition": {"morale": {"ghost": 70}}, "forts": {"hexes": ["Z99"]}}
    author = with_options(states, condition={}, terrain_defense={}, forts={"engineers": ["ghost"]})
    author.get("map")
    assert author.url("option", "forts") in author.get("review").text
    fill(author, "condition", "states", morale__ghost="")
    fill(author, "forts", "states", hexes="")
    fill(author, "forts", engineers__ghost=None)
    assert [problem for problem in check(author.document) if not problem.warning] == []


def test_problems_are_told_in_the_pages_words(author):
    document = author.document
    document["rules"] = {"most_works": 1, "stacking_limit": 1, "options": {"mud": {"every": 1}}}
    document["units"][1] |= {"name": "Iron Brigade", "equipment": {}}
    document["units"][2]["equipment"] = {"Ballista": 3}
    document["works"] = {"D4": 3}
    drafts.save(author.draft, document, "Spoil")
    leads = findings_of(document).leads
    told = " ".join(f"{each.problem.cause}. {each.problem.suggestion}" for each in leads)
    assert "raise “Most works” under Rules" in told
    assert "Iron Brigade is on the map" in told
    assert not re.search(r"\w[._]\w|\b[agpt]\d\b", told), told


def test_a_name_that_looks_like_a_key_or_an_id_is_left_as_it_was_typed(author):
    document = author.document
    document["units"][1] |= {"name": "a2 rules.most_works {x}", "hex": None}
    causes = [lead.problem.cause for lead in findings_of(document).leads]
    assert causes == ["a2 rules.most_works {x} is off the map, and never arrives"]


def test_an_import_takes_the_units_that_it_replaces_out_of_the_options():
    morale = {"condition": {"morale": {"a1": 70, "g1": 60}}}
    before = deepcopy(SCENARIO) | {"rules": {"options": {"condition": {}}}, "states": morale}
    cells = b"Side,Formation,Unit,Kind,Hex,T80\nRed,Shock,First,division,F4,9"
    proposal = propose(read(cells, "forces.csv", known_in(before)), before, Wishes(""))
    assert proposal.document["states"] == {"condition": {"morale": {"a1": 70}}}


def test_a_kind_is_ticked_in_a_list_that_starts_empty(db):
    author = with_options(nations={}, research={})
    fill(author, "research", tank_kinds__acr="on")
    assert numbers(author, "research") == {"tank_kinds": ["acr"]}
