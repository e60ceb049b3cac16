"""A half-made scenario. Its values are of the right kinds, but need not agree with each other."""

from django.utils.text import slugify

from wargame.formats.faults import reject
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps
from wargame.formats.rules_section import read_rules
from wargame.formats.scenario_file import ScenarioFile
from wargame.formats.turn_file import FORMAT


def sketch_of(document: Json) -> ScenarioFile:
    """Raises `BadFile` for a document that the editor could not show."""
    reject(oversteps(document))
    victory = document.get("victory")
    # The format asks for an objective, which is the one thing that a blank map cannot have.
    if isinstance(victory, dict) and victory.get("objectives") == []:
        sketch = validated(ScenarioFile, document | {"victory": victory | {"objectives": ["A1"]}})
        sketch.victory.objectives = ()
    else:
        sketch = validated(ScenarioFile, document)
    read_rules(sketch.rules)
    return sketch


def id_from(name: str, otherwise: str) -> str:
    return slugify(name.replace("_", " "))[:40].strip("-") or otherwise


def blank(title: str, columns: int = 20, rows: int = 15) -> Json:
    return {
        "format": FORMAT,
        "id": id_from(title, "scenario"),
        "title": title,
        "victory": {"last_turn": 10, "objectives": [], "red_needs": 1},
        "map": {"columns": columns, "rows": rows},
        "formations": [],
        "units": [],
    }
