"""The JSON Schema, and the writer."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.wargame.another_era import ERA
from tests.wargame.formats.samples import LEFT_OUT, SCENARIO, changed
from wargame.formats.library import SHIPPED, shipped_file, shipped_ids
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.descriptions import MEANINGS
from wargame.formats.scenario.scenario_file import frozen, read_scenario
from wargame.formats.scenario.schema import keys_of, scenario_schema
from wargame.formats.scenario.writing import WIDTH, render, write_scenario
from wargame.rulebook.schedule.week import Week

DOCS = Path(__file__).parents[4] / "docs"
GOOD = [SCENARIO, ERA, *map(shipped_file, shipped_ids())]


def is_valid(document):
    return Draft202012Validator(scenario_schema()).is_valid(json.loads(json.dumps(document)))


def test_the_committed_schema_is_a_valid_one_and_is_what_the_models_give():
    committed = json.loads((DOCS / "scenario.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(committed)
    assert committed == json.loads(json.dumps(scenario_schema()))


def test_every_key_is_described_and_is_in_the_manual():
    assert {place for place, _ in keys_of(scenario_schema())} == MEANINGS.keys()
    pages = (DOCS / "scenarios.md", DOCS / "auto-resolver.md", *DOCS.glob("options/*.md"))
    manual = "".join(page.read_text("utf-8") for page in pages)
    assert [place for place in MEANINGS if f"`{place.rpartition('.')[2]}`" not in manual] == []


def test_the_schema_accepts_good_files_and_a_campaigns_copy():
    assert all(map(is_valid, [*GOOD, frozen(ERA, Week())]))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("format", 2),
        ("title", LEFT_OUT),
        ("map.columns", 501),
        ("map.hexes", "round"),
        ("units[0].hex", "4C"),
        ("units[0].colour", "red"),
        ("sides.red.color", "gold"),
        ("rules.stacking", 4),
        ("rules.equipment.Cannon.price", 0),
    ],
)
def test_the_schema_refuses_what_the_reader_refuses(field, value):
    assert not is_valid(changed(ERA, field, value))


@pytest.mark.parametrize("document", GOOD, ids=lambda document: document["id"])
def test_the_writer_loses_nothing_and_gives_one_text_whatever_the_order_of_the_keys(document):
    text = write_scenario(document)
    assert json.loads(text) == document
    assert write_scenario(dict(reversed(document.items()))) == text
    assert max(len(line) for line in text.splitlines() if line.count('"') > 4) <= WIDTH


@pytest.mark.parametrize("id", shipped_ids())
def test_the_layout_is_that_of_the_shipped_files(id):
    assert render(shipped_file(id)) + "\n" == (SHIPPED / f"{id}.json").read_text("utf-8")


def test_the_manuals_example_is_sound():
    example = (DOCS / "scenarios.md").read_text("utf-8").split("```json")[1].partition("```")[0]
    assert check(json.loads(example)) == []


def test_a_scenario_that_names_no_game_keeps_the_standard_setting():
    scenario = read_scenario(SCENARIO)
    assert (scenario.game.name, scenario.game.mission_extension) == ("Steel Beasts", ".sce")
    assert (scenario.honorifics["red"].title, scenario.names.kinds["acr"]) == ("Guards", "ACR")


def test_one_that_names_its_game_and_equipment_inherits_nothing_even_in_a_campaign():
    scenario = read_scenario(json.loads(json.dumps(frozen(ERA, Week()))))
    assert list(scenario.rules.equipment) == list(ERA["rules"]["equipment"])
    assert (list(scenario.honorifics), scenario.game.notice) == (["blue"], "")
