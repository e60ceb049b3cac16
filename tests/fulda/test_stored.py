"""A database that an earlier version wrote. Never write it again: it stands for real sites."""

import json
import sqlite3
import sys
from contextlib import closing

from bench.rig.processes import ROOT

STORED = ROOT / "tests" / "fulda" / "stored"


def test_the_first_database_migrates_whole_and_plays_on(start, tmp_path):
    with closing(sqlite3.connect(tmp_path / "fulda.sqlite3")) as database:
        database.executescript((STORED / "database-1.sql").read_text("utf-8"))
    site = {"FULDA_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "fulda.settings"}
    script = start(sys.executable, STORED / "play_on.py", PYTHONPATH=str(ROOT), **site)
    assert script.exit_status() == 0, script.output
    assert json.loads(script.output.splitlines()[-1]) == {
        "stage": "Turn 2: orders",
        "draft": ["a3"],
        "report": True,
        "mission": "a mission",
        "battles": ["D2"],
        "then": "Turn 3: orders",
        "replayed": 2,
    }
