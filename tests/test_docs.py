import json
import re

from bench.rig.processes import ROOT
from wargame.formats.sections.rules import read_rules, write_rules
from wargame.formats.turn.turn_file import TurnFile, adjudicate
from wargame.rulebook.rules.standard import STANDARD

PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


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


def anchors_in(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_to_its_heading():
    for file in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", file.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = file.parent / name if name else file
            assert target.exists(), (file, link)
            assert not anchor or anchor in anchors_in(target), (file, link)


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [p.name for p in (ROOT / "docs").glob("*.md") if f"docs/{p.name}" not in readme] == []


def test_every_path_and_every_test_that_a_page_names_exists():
    tests = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("*.py"))
    for file in PAGES:
        text = file.read_text(encoding="utf-8")
        paths = re.findall(r"`([\w.]+/[\w./-]+\.(?:py|json|sql|zip|md))`", text)
        in_the_project = (path for path in paths if (ROOT / path.partition("/")[0]).is_dir())
        assert [path for path in in_the_project if not (ROOT / path).exists()] == [], file
        assert [name for name in re.findall(r"`(test_\w+)`", text) if name not in tests] == [], file
