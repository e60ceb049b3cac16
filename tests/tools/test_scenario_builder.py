import json
import subprocess
import sys
from pathlib import Path

import pytest

from wargame.atlas.generation import generate
from wargame.atlas.request import Location, MapRequest
from wargame.formats.library import SHIPPED

TOOL = Path(__file__).parents[2] / "tools" / "scenarios"


def build(id, *options):
    command = [sys.executable, TOOL / "build.py", TOOL / "recipes" / f"{id}.toml", *options]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("id", ["fulda-gap", "central-front", "europe-1941", "world-1941"])
def test_a_recipe_rebuilds_its_shipped_file_exactly(id, tmp_path):
    assert build(id, "--into", tmp_path).returncode == 0
    assert (tmp_path / f"{id}.json").read_bytes() == (SHIPPED / f"{id}.json").read_bytes()


def test_a_recipe_that_does_not_fit_a_generated_map_writes_nothing(tmp_path):
    elsewhere = tmp_path / "map.json"
    elsewhere.write_text(json.dumps(generate(MapRequest(Location(51.7, 36.2))).document))
    result = build("fulda-gap", "--into", tmp_path, "--map", elsewhere)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [elsewhere])
    assert "no town or place called Fulda" in result.stderr


@pytest.mark.parametrize(
    ("id", "tool"), [("europe-1941", "redraw.py"), ("world-1941", "world_map.py")]
)
def test_a_survey_redraws_the_shipped_map(id, tool, tmp_path):
    command = [sys.executable, TOOL / tool, TOOL / "maps" / f"{id}.toml"]
    (redrawn := tmp_path / "map.json").write_bytes(subprocess.check_output(command))
    assert build(id, "--into", tmp_path, "--map", redrawn).returncode == 0
    built, shipped = (folder / f"{id}.json" for folder in (tmp_path, SHIPPED))
    assert built.read_bytes() == shipped.read_bytes()
