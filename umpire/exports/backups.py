"""A whole embedded site as one file, and back. Neither needs Django to be set up."""

import json
import secrets
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

FORMAT = 1
LABEL, DATA = "fulda-backup.json", "data/"
DATABASE = "fulda.sqlite3"
SIDECARS = ("", "-wal", "-shm", "-journal")
LOCK = "in-use.lock"
SET_ASIDE, SCRATCH, PREVIEW = "before-restore-", "fulda-partial-", "fulda-archive-"
JOB = "fulda-job-"
NOT_A_BACKUP = "is not a backup made by `fulda backup`"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

_held: list[sqlite3.Connection] = []


class CannotProceed(Exception):
    """Its text says why, and what to do about it."""


def mark_in_use(folder: Path) -> None:
    """For a server, until its process ends, however that comes. Any number may share a folder."""
    _held.append(_locked(folder / LOCK, "BEGIN; SELECT * FROM sqlite_master"))
    for parent in (folder, Path(tempfile.gettempdir())):
        delete_abandoned_scratch(parent)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder that is deleted afterward, or else by the next process to make one there."""
    delete_abandoned_scratch(parent)
    with ExitStack() as stack:
        try:
            name = stack.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH, dir=parent))
            stack.enter_context(closing(_locked(Path(name, LOCK), "BEGIN EXCLUSIVE")))
        except OSError as error:
            raise CannotProceed(f"cannot write in {parent}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise CannotProceed(f"cannot write in {parent}: {error}.") from error
        yield Path(name)


def delete_abandoned_scratch(parent: Path) -> None:
    for folder in parent.glob(f"{SCRATCH}*"):
        with suppress(CannotProceed, OSError, sqlite3.Error):
            # One with nothing else in it may be about to take its lock.
            if not folder.is_symlink() and _contents(folder):
                _locked(folder / LOCK, "BEGIN EXCLUSIVE").close()
                shutil.rmtree(folder)


def write_backup(database: Path, target: IO[bytes]) -> None:
    """The database as it stood at one moment, and all else in its folder. The site may run on."""
    folder = database.parent
    if not database.is_file():
        raise CannotProceed(f"{folder} holds no site. Name the site's folder with --data.")
    with scratch_folder(Path(tempfile.gettempdir())) as scratch:
        copy = scratch / DATABASE
        try:
            with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(copy)) as new:
                live.backup(new)
        except sqlite3.Error as error:
            raise CannotProceed(f"cannot copy {database} to {scratch.parent}: {error}.") from error
        _check_database(copy, str(database))
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as backup:
            label = {"format": FORMAT, "made_at": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC"}
            backup.writestr(LABEL, json.dumps(label))
            backup.write(copy, DATA + DATABASE)
            for entry in _contents(folder):
                for path in sorted([entry, *entry.rglob("*")]):
                    if path.is_file() and not _is_left_out(path, database):
                        backup.write(path, DATA + path.relative_to(folder).as_posix())


def restore(file: Path, folder: Path, known_migrations: set[tuple[str, str]]) -> Path | None:
    """Returns where the folder's old contents went, if it had any. Nothing is deleted."""
    with _opened(file) as backup:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _alone_in(folder), scratch_folder(folder) as unpacked:
            _unpack(backup, unpacked, file)
            applied = _check_database(unpacked / DATABASE, f"the database in {file}")
            ours = {app for app, _ in known_migrations}
            if any(app in ours for app, _ in applied - known_migrations):
                raise CannotProceed(f"{file} is from a later version of Fulda. Upgrade first.")
            mark_as_restored(unpacked / DATABASE)
            return _swap(folder, unpacked)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(file) as backup:
            names = backup.namelist()
            if "campaign.json" in names:
                raise CannotProceed(f"{file} is one campaign's archive. Import it in the browser.")
            if not {LABEL, DATA + DATABASE} <= set(names):
                raise CannotProceed(f"{file} {NOT_A_BACKUP}.")
            with backup.open(LABEL) as label:
                found = json.loads(label.read(1000))
            if not isinstance(found, dict) or found.get("format") != FORMAT:
                raise CannotProceed(f"{file} is from a later version of Fulda. Upgrade first.")
            yield backup
    except DAMAGE as error:
        raise CannotProceed(f"{file} is damaged, or {NOT_A_BACKUP}: {error}.") from error


def _unpack(backup: zipfile.ZipFile, into: Path, file: Path) -> None:
    members = [m for m in backup.infolist() if m.filename.startswith(DATA) and not m.is_dir()]
    needed, free = sum(member.file_size for member in members), shutil.disk_usage(into).free
    if needed > free:
        raise CannotProceed(f"{file} needs {needed >> 20:,} MB, and {free >> 20:,} MB are free.")
    for member in members:
        name = member.filename.removeprefix(DATA)
        steps = PureWindowsPath(name).parts
        if ".." in steps or PureWindowsPath(name).anchor or any(":" in step for step in steps):
            raise CannotProceed(f"{file} names a file outside the site's folder: {name!r}.")
        path = into / PurePosixPath(name)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with backup.open(member) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


def _check_database(path: Path, name: str) -> set[tuple[str, str]]:
    """Returns the migrations that it has had."""
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise CannotProceed(f"{name} is damaged, or is not Fulda's: {error}.") from error
    if verdict != "ok":
        raise CannotProceed(f"{name} is damaged: {verdict}.")
    if not any(app == "campaign" for app, _ in applied):
        raise CannotProceed(f"{name} is not Fulda's.")
    return applied


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    with closing(_locked(folder / LOCK, "BEGIN EXCLUSIVE")):
        if (folder / DATABASE).exists():
            # Some other server, such as gunicorn, shows only by having the database open.
            _require_unopened(folder / DATABASE)
        yield


def _require_unopened(database: Path) -> None:
    try:
        _locked(database, "PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE").close()
    except sqlite3.DatabaseError:
        return  # A ruined database is the commonest reason to restore.


def _locked(path: Path, statements: str) -> sqlite3.Connection:
    """SQLite's locks are the only ones that work alike on Windows, macOS and Linux."""
    connection = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
    try:
        for statement in statements.split(";"):
            connection.execute(statement).fetchall()
    except sqlite3.DatabaseError as error:
        connection.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CannotProceed(
            f"a server or a restore is using {path.parent}. Stop it, then try again."
        ) from error
    return connection


def _swap(folder: Path, unpacked: Path) -> Path | None:
    """By renaming within the folder, which may be a mount. A failure puts everything back."""
    old, aside = _contents(folder), None
    moves = [(path, folder / path.name) for path in _contents(unpacked)]
    if old:
        stamp = f"{SET_ASIDE}{datetime.now(UTC):%Y%m%d-%H%M%S}-"
        aside = Path(tempfile.mkdtemp(prefix=stamp, dir=folder))
        moves = [(path, aside / path.name) for path in old] + moves
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except BaseException:
            for moved, to in reversed(moves[:done]):
                to.rename(moved)
            raise
    return aside


def _contents(folder: Path) -> list[Path]:
    return sorted(
        p
        for p in folder.iterdir()
        if not p.name.startswith((LOCK, SET_ASIDE, SCRATCH, PREVIEW, JOB))
    )


def _is_left_out(path: Path, database: Path) -> bool:
    """The live database's own files, and earlier backups, each of which would hold the last."""
    if path in (database.with_name(database.name + end) for end in SIDECARS):
        return True
    if path.parent.name.startswith(SCRATCH):
        return True
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as other:
        return LABEL in other.namelist()


def mark_as_restored(file: Path) -> None:
    """Give a SQLite file a new `database_identity`, so that its open stages get new dice."""
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA user_version = {1 + secrets.randbelow(2**31 - 1)}")
