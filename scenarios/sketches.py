"""A half-made scenario. Its values are of the right kinds, but need not agree with each other."""

from django.utils.text import slugify
from pydantic import Field

from wargame.formats.faults import reject
from wargame.formats.fields import HexName, validated
from wargame.formats.json_text import Json
from wargame.formats.limits import oversteps
from wargame.formats.rules_section import read_rules
from wargame.formats.scenario_file import ScenarioFile, VictorySection
from wargame.formats.turn_file import FORMAT


class OpenVictory(VictorySection):
    objectives: tuple[HexName, ...] = Field(default=())


class Sketch(ScenarioFile):
    victory: OpenVictory


def sketch_of(document: Json) -> Sketch:
    """Raises `BadFile` for a document that the editor could not show."""
    reject(oversteps(document))
    sketch = validated(Sketch, document)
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
