"""A real backup, restored as docs/backups.md says, gets new dice, and an upgrade does not."""

import json
import sys

import pytest

from bench.rig.processes import FULDA
from bench.rig.services import postgres_program
from tests.fulda.test_stored import STORED, postgres, run  # noqa: F401

FOUND = """
from tests.war import War
War(None)
"""
SWEEP = """
import json
from campaign.models import Stage
from umpire.clock import seed_tasks

def seeds():
    stages = Stage.objects.filter(closed_at=None, deadline__isnull=False).order_by("pk")
    return list(stages.values_list("seed", flat=True))

seed_tasks.replace_seed.delay, before = seed_tasks.replace_seed, seeds()
seed_tasks.sweep_seeds()
print(json.dumps([old != new for old, new in zip(before, seeds())]))
"""
AS_RELEASED = "call_command('migrate', 'campaign', '0005', verbosity=0)"


@pytest.fixture
def site(run):  # noqa: F811
    def after_migrating(code, **env):
        start = "import django; django.setup(); from django.core.management import call_command"
        script = f"{start}; call_command('migrate', verbosity=0)\n{code}"
        return run(sys.executable, "-c", script, SECRET_KEY="k" * 50, **env)

    return after_migrating


def changed(site, **env):
    """Whether each open stage gets new dice."""
    return set(json.loads(site(SWEEP, **env).splitlines()[-1]))


def test_fulda_restore_leads_to_new_dice_once(site, run, tmp_path):  # noqa: F811
    site(FOUND + AS_RELEASED)
    assert changed(site) == {False}
    (tmp_path / "site" / "secret-key").write_text("k" * 50)
    run(*FULDA, "backup", tmp_path / "backup.zip")
    run(*FULDA, "restore", tmp_path / "backup.zip")
    assert [changed(site), changed(site)] == [{True}, {False}]


def test_a_dump_restored_in_place_leads_to_new_dice_once(site, run, postgres, tmp_path):  # noqa: F811
    env, dump = {"DATABASE_URL": postgres.url}, tmp_path / "fulda.dump"
    site(FOUND + AS_RELEASED, **env)
    assert changed(site, **env) == {False}
    run(postgres_program("pg_dump"), "--format=custom", f"--file={dump}", postgres.url)
    restore = [postgres_program("pg_restore"), "--clean", "--no-owner", "--single-transaction"]
    run(*restore, f"--dbname={postgres.url}", dump)
    assert [changed(site, **env), changed(site, **env)] == [{True}, {False}]


def test_an_earlier_releases_dump_leads_to_new_dice(site, run, postgres):  # noqa: F811
    restore = [postgres_program("pg_restore"), "--no-owner", "--single-transaction"]
    run(*restore, f"--dbname={postgres.url}", STORED / "generation-2" / "postgres.dump")
    assert changed(site, DATABASE_URL=postgres.url) == {True}


def test_a_role_with_no_privileges_can_read_the_databases_identity(site, postgres):  # noqa: F811
    script = """
from django.db import connection
from campaign.storage.database_identity import database_identity
identity = database_identity()
connection.cursor().execute("CREATE ROLE plain; SET ROLE plain")
assert database_identity() == identity
"""
    site(script, DATABASE_URL=postgres.url)
