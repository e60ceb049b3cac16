"""A seed that came in a backup or an archive may be known, so no inputs are open under it."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from campaign.history.timeline import turn_file, turns_of
from tests.umpire.archives.campaigns import archive_of, imported
from tests.umpire.correcting import go_back
from tests.umpire.webmasters import inbox, log, use
from umpire.clock import seed_tasks
from umpire.corrections.rollback import Inputs
from umpire.exports.backups import mark_as_restored
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.state.dice import Dice


@pytest.fixture(autouse=True)
def tasks_run_at_once(monkeypatch):
    monkeypatch.setattr(seed_tasks.replace_seed, "delay", seed_tasks.replace_seed)


def restore(war):

    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA user_version = 7")
    else:
        war.campaign.stages.update(sealed_in="another database")


def test_a_site_that_was_not_restored_keeps_its_dice(war):
    seed = war.stage.seed
    seed_tasks.sweep_seeds()
    war.pass_deadline()
    assert war.stage.seed == seed


@pytest.mark.parametrize("paused", [False, True])
def test_a_restored_stage_gets_new_dice_once_and_their_hash_is_published(war, paused):
    war.to_battle()
    if paused:
        use(war, "pause")
    old = war.stage.seed
    restore(war)
    seed_tasks.sweep_seeds()
    new = war.stage.seed
    seed_tasks.sweep_seeds()
    assert war.stage.seed == new != old
    assert Dice(new).hash in war.text("enemy", "campaign:turn", 1)
    assert "gets new dice" in inbox(war, "enemy")[0]
    assert old not in " ".join(log(war) + inbox(war, "enemy"))


def test_a_restored_stage_that_is_due_before_any_sweep_is_not_resolved_with_the_old_dice(war):
    war.to_battle()
    old = war.stage.seed
    restore(war)
    war.pass_deadline()
    turn = turns_of(war.campaign)[0]
    record = turn_file(war.seat(None), turn)
    assert record["seed"] != old
    assert Dice(record["seed"]).hash in " ".join(log(war))
    assert verify(record).verdict == Verdict.VERIFIED


def test_a_rollback_after_a_restore_does_not_bring_an_old_seed_back(war):
    orders = war.stage
    war.to_battle()
    restore(war)
    go_back(war, orders)
    assert war.stage.seed != orders.seed
    assert orders.seed not in " ".join(log(war))


def test_a_finished_turn_is_resolved_again_with_its_own_dice_after_a_restore(war):
    orders = war.stage
    war.to_battle()
    war.pass_deadline()
    restore(war)
    go_back(war, orders, Inputs.REPLAY)
    assert turn_file(war.seat(None), turns_of(war.campaign)[0])["seed"] == orders.seed


def test_an_imported_copy_neither_uses_nor_gives_away_the_originals_seed(war):
    war.to_battle()
    seed, copy = war.stage.seed, imported(archive_of(war), war.travel)
    assert copy.stage.seed != seed
    go_back(copy, turns_of(copy.campaign)[0].orders)
    use(copy, "resume")
    copy.pass_deadline()
    copy.pass_deadline()
    assert seed not in " ".join(log(copy)) + copy.text("webmaster", "campaign:turn", 1)
    assert war.stage.seed == seed


def test_each_restore_gives_a_file_another_identity(tmp_path):
    identities = {0}
    for _ in range(2):
        mark_as_restored(tmp_path / "site")
        with closing(sqlite3.connect(tmp_path / "site")) as database:
            identities.add(database.execute("PRAGMA user_version").fetchone()[0])
    assert len(identities) == 3
