import json
import re

from bench.rig.processes import ROOT
from wargame.formats.rules_section import read_rules, write_rules
from wargame.formats.turn_file import TurnFile, adjudicate
from wargame.rulebook.standard import STANDARD


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def last_example(name):
    return json.loads(re.findall(r"```json\n(.*?)```", page(name), re.DOTALL)[-1])


def test_the_examples_work():
    assert adjudicate(last_example("turn-file.md"))["next"]["units"][1]["hex"] == "B2"
    assert read_rules(last_example("scenarios.md")).equipment["T80"].price == 80


def test_every_key_of_the_turn_file_and_of_the_rules_is_documented():
    assert [key for key in TurnFile.model_fields if f"`{key}`" not in page("turn-file.md")] == []
    assert [key for key in write_rules(STANDARD) if f"`{key}`" not in page("scenarios.md")] == []


def test_every_link_to_a_file_leads_to_one():
    for file in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        links = re.findall(r"\]\((?!https?:)([^)#]+)", file.read_text(encoding="utf-8"))
        assert [link for link in links if not (file.parent / link).exists()] == [], file
