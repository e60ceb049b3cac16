"""`fulda backup` and `fulda restore`, and the owner's download."""

import io
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from bench.rig.processes import FULDA
from campaign.models import Role
from campaign.roster import appointments
from fulda.cli import main
from tests.war import War
from umpire.exports import backups
from wargame.rulebook.sides import Side


@pytest.fixture
def site(tmp_path):
    """A folder, and a connection whose latest write is still in the write-ahead log."""
    folder = tmp_path / "site"
    (folder / "notes").mkdir(parents=True)
    (folder / "secret-key").write_text("sesame")
    (folder / "notes" / "rota.txt").write_text("Tuesdays")
    with closing(sqlite3.connect(folder / "fulda.sqlite3", isolation_level=None)) as live:
        live.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (app, name);"
            "INSERT INTO django_migrations VALUES ('campaign', '0001_initial');"
            "CREATE TABLE orders (text); INSERT INTO orders VALUES ('attack');"
        )
        yield folder, live


def fulda(*words):
    return main([str(word) for word in words])


def orders_in(folder):
    with closing(sqlite3.connect(folder / "fulda.sqlite3")) as database:
        return [text for (text,) in database.execute("SELECT text FROM orders")]


def everything_in(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != backups.LOCK}


def test_a_backup_made_in_mid_write_restores_whole_and_what_it_replaces_is_kept(site, tmp_path):
    (folder, live), file = site, tmp_path / "backup.zip"
    live.executescript("BEGIN IMMEDIATE; INSERT INTO orders VALUES ('retreat');")
    assert fulda("backup", file, "--data", folder) == 0
    assert fulda("backup", file, "--data", folder) == 2
    live.execute("COMMIT")
    live.close()
    (folder / "secret-key").write_text("changed")

    for target in (tmp_path / "new", folder):
        assert fulda("restore", file, "--data", target) == 0
        assert orders_in(target) == ["attack"]
        assert (target / "secret-key").read_text() == "sesame"
        assert (target / "notes" / "rota.txt").read_text() == "Tuesdays"
    (aside,) = folder.glob("before-restore-*")
    assert (orders_in(aside), (aside / "secret-key").read_text()) == (
        ["attack", "retreat"],
        "changed",
    )


def test_a_backup_kept_in_the_sites_folder_holds_no_earlier_one(site):
    folder, _ = site
    for name in ("one.zip", "two.zip"):
        assert fulda("backup", folder / name, "--data", folder) == 0
    with zipfile.ZipFile(folder / "one.zip") as one, zipfile.ZipFile(folder / "two.zip") as two:
        assert one.namelist() == two.namelist()
        assert len(two.namelist()) == 4


def test_a_restore_is_refused_while_a_server_uses_the_folder(site, tmp_path, capsys, monkeypatch):
    (folder, live), file = site, tmp_path / "backup.zip"
    fulda("backup", file, "--data", folder)
    assert fulda("restore", file, "--data", folder) == 2
    live.close()
    monkeypatch.setattr(backups, "_held", held := [])
    backups.mark_in_use(folder)
    assert fulda("restore", file, "--data", folder) == 2
    assert capsys.readouterr().err.count("a server or a restore is using") == 2
    held[0].close()
    (folder / "fulda.sqlite3").write_bytes(b"ruined" * 999)
    assert fulda("restore", file, "--data", folder) == 0


def test_a_bad_backup_is_refused_and_changes_nothing(site, tmp_path, capsys):
    (folder, live), good, bad = site, tmp_path / "good.zip", tmp_path / "bad.zip"
    fulda("backup", good, "--data", folder)
    live.execute("INSERT INTO django_migrations VALUES ('campaign', '9999_to_come')")
    fulda("backup", later := tmp_path / "later.zip", "--data", folder)
    live.close()

    def with_member(name, content):
        with zipfile.ZipFile(good) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            for each, kept in ({n: old.read(n) for n in old.namelist()} | {name: content}).items():
                new.writestr(each, kept)
        return file.getvalue()

    before = everything_in(folder)
    for content, words in (
        (good.read_bytes()[:-40], "is damaged"),
        (with_member("data/secret-key", b"sesame").replace(b"sesame", b"poppy!"), "CRC"),
        (with_member("data/fulda.sqlite3", b"junk" * 999), "is damaged"),
        (with_member("data/../escaped", b""), "outside the site's folder"),
        (with_member("campaign.json", b""), "Import it in the browser"),
        (later.read_bytes(), "later version"),
    ):
        bad.write_bytes(content)
        assert fulda("restore", bad, "--data", folder) == 2
        assert words in capsys.readouterr().err
        assert everything_in(folder) == before


def test_a_restore_that_fails_halfway_puts_everything_back(site, tmp_path, monkeypatch):
    (folder, live), file, rename = site, tmp_path / "backup.zip", Path.rename
    fulda("backup", file, "--data", folder)
    live.close()
    before = everything_in(folder)

    def failing(path, target):
        if path.name == "secret-key" and path.parent.name.startswith(backups.SCRATCH):
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert fulda("restore", file, "--data", folder) == 2
    assert everything_in(folder) == before


def test_the_commands_say_what_to_do_with_no_site_or_on_postgresql(tmp_path, capsys, monkeypatch):
    assert fulda("backup", tmp_path, "--data", tmp_path / "nowhere") == 2
    assert ("holds no site" in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])
    monkeypatch.setenv("DATABASE_URL", "postgres:///fulda")
    assert fulda("backup", tmp_path) == 2
    assert "pg_dump" in capsys.readouterr().err


def test_only_an_owner_who_does_not_play_downloads_a_backup(transactional_db, travel):
    war, other = War(travel, cast={}), War(travel, cast={})
    owner, url, sesame = war.seat("webmaster").user, "/site/backup/", {"password": "sesame"}
    owner.set_password("sesame")
    owner.save()
    client = war.client("webmaster")
    assert war.client("stranger").post(url, sesame).status_code == 403
    if connection.vendor != "sqlite":
        assert "pg_dump" in client.post(url, sesame).text
        return
    assert "not your password" in client.post(url, {"password": "poppy"}).text
    appointments.appoint(other.seat("webmaster"), owner, Role.PLAYER, side="red")
    assert "You have a side in" in client.post(url, sesame).text
    other.campaign.posts.filter(side="red").delete()
    with zipfile.ZipFile(io.BytesIO(client.post(url, sesame).getvalue())) as backup:
        assert {"data/fulda.sqlite3", "data/secret-key"} <= set(backup.namelist())
    assert appointments.sides_seen(owner, war.campaign) == set(Side)


@pytest.mark.parametrize("typed", ["nightly/", "nightly/.", "far/nightly/"])
def test_a_target_that_ends_in_a_slash_is_a_folder_and_is_made(site, tmp_path, typed):
    assert fulda("backup", f"{tmp_path}/{typed}", "--data", site[0]) == 0
    (file,) = (tmp_path / typed).glob("fulda-backup-*.zip")
    assert file.parent.stat().st_mode & 0o777 == 0o700
    file.rename(file.with_name("last-night.zip"))
    assert fulda("backup", f"{tmp_path}/{typed}", "--data", site[0]) == 0
    assert len(list(file.parent.iterdir())) == 2


def test_a_backup_into_a_folder_changes_nothing_if_it_fails(site, tmp_path, capsys):
    assert fulda("backup", f"{tmp_path}/far/nightly/", "--data", tmp_path / "no-site") == 2
    assert not (tmp_path / "far").exists()
    assert fulda("backup", tmp_path / "nightly", "--data", site[0]) == 0
    assert fulda("backup", f"{tmp_path}/nightly/", "--data", site[0]) == 2
    assert "is a file, not a folder" in capsys.readouterr().err


def test_a_backup_that_finds_no_room_names_the_folder(site, start, tmp_path):
    pytest.importorskip("resource")
    no_room = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (400, 400)); "
    backup = start(sys.executable, "-Bc", no_room + FULDA[-1], "backup", "usb/", "--data", site[0])
    assert backup.exit_status() == 2
    assert backup.output.startswith("fulda: cannot write in usb: ")
    assert backup.output.endswith(". Nothing was changed.\n")
    assert not (tmp_path / "usb").exists()


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
def test_a_killed_backup_leaves_no_partial_file_for_good(site, signal, start, tmp_path):
    (folder, _), kept, temporary = site, tmp_path / "backups", tmp_path / "tmp"
    temporary.mkdir()
    arguments = ["backup", f"{kept}/", "--data", folder]
    killing = (
        "import os, signal, zipfile;"
        f"zipfile.ZipFile.write = lambda *_: os.kill(os.getpid(), signal.{signal});"
    )
    killed = start(*FULDA[:-1], killing + FULDA[-1], *arguments, TMPDIR=str(temporary))
    assert killed.exit_status() != 0
    assert bool([*kept.glob("*"), *temporary.iterdir()]) == (signal == "SIGKILL")
    assert start(*FULDA, *arguments, TMPDIR=str(temporary)).exit_status() == 0
    assert [path.suffix for path in (*kept.iterdir(), *temporary.iterdir())] == [".zip"]


def test_a_backup_under_way_keeps_its_files_when_another_starts(site, tmp_path):
    with backups.scratch_folder(tmp_path) as scratch:
        (scratch / "backup.partial").write_text("half")
        assert fulda("backup", tmp_path / "backup.zip", "--data", site[0]) == 0
        assert (scratch / "backup.partial").read_text() == "half"


def test_a_restored_database_is_told_from_the_one_that_was_backed_up(site, tmp_path):
    (folder, live), file = site, tmp_path / "backup.zip"
    assert fulda("backup", file, "--data", folder) == 0
    assert fulda("restore", file, "--data", tmp_path / "new") == 0
    with closing(sqlite3.connect(tmp_path / "new" / "fulda.sqlite3")) as restored:
        identities = [each.execute("PRAGMA user_version").fetchone() for each in (live, restored)]
    assert identities[0] != identities[1]
