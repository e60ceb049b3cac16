"""What earlier versions wrote. Never write any of it again: it stands for real sites."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from bench.rig.processes import FULDA, ROOT
from bench.rig.services import Missing, Postgres, postgres_program
from campaign.approvals import acts
from tests.fulda.stored.campaigns import foggy_plays_on, small_plays_on
from tests.umpire.archives.campaigns import imported
from umpire.clock.deadlines import Resume

STORED = ROOT / "tests" / "fulda" / "stored"


@pytest.fixture(params=sorted(STORED.glob("generation-*")), ids=lambda folder: folder.name)
def generation(request):
    return request.param


@pytest.fixture
def run(start, tmp_path):
    def run(*command, **env):
        site = {"FULDA_DATA": str(tmp_path / "site"), "DJANGO_SETTINGS_MODULE": "fulda.settings"}
        process = start(*command, **site | env)
        assert process.exit_status() == 0, process.output
        return process.output

    return run


@pytest.fixture
def postgres():
    try:
        with Postgres() as server:
            yield server
    except Missing as missing:
        pytest.skip(str(missing))


def test_the_first_database_migrates_whole_and_plays_on(run, tmp_path):
    (tmp_path / "site").mkdir()
    with closing(sqlite3.connect(tmp_path / "site" / "fulda.sqlite3")) as database:
        database.executescript((STORED / "database-1.sql").read_text("utf-8"))
    output = run(sys.executable, "-m", "tests.fulda.stored.play_on_1")
    assert json.loads(output.splitlines()[-1]) == {
        "stage": "Turn 2: orders",
        "draft": ["a3"],
        "report": True,
        "mission": "a mission",
        "battles": ["D2"],
        "then": "Turn 3: orders",
        "replayed": 2,
    }


def test_a_backup_is_restored_migrates_whole_and_plays_on(generation, run):
    assert "Restored" in run(*FULDA, "restore", generation / "backup.zip")
    output = run(sys.executable, "-m", "tests.fulda.stored.play_on", generation / "sqlite.json")
    assert "Traceback" not in output


def test_a_postgresql_dump_is_restored_migrates_whole_and_plays_on(generation, postgres, run):
    restore = [postgres_program("pg_restore"), "--no-owner", f"--dbname={postgres.url}"]
    run(*restore, generation / "postgres.dump")
    keys = generation / "postgres.json"
    env = {"DATABASE_URL": postgres.url, "SECRET_KEY": json.loads(keys.read_text())["secret_key"]}
    assert "Traceback" not in run(sys.executable, "-m", "tests.fulda.stored.play_on", keys, **env)


@pytest.mark.parametrize(
    ("name", "plays_on"), [("small", small_plays_on), ("foggy", foggy_plays_on)]
)
def test_an_archive_is_imported_and_plays_on(generation, name, plays_on, db, travel):
    travel(json.loads((generation / "sqlite.json").read_text())["now"])
    war = imported((generation / f"archive-{name}.zip").read_bytes(), travel)
    acts.perform(war.seat("webmaster"), Resume(), "Settled in")
    plays_on(war)
