"""`fulda backup` and `fulda restore`."""

import argparse
import os
import signal
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from fulda.commands.console import BAD_INPUT, INTERRUPTED, Commands, printable
from fulda.folders import DATABASE_NAME, PACKAGE, default_data_folder
from umpire.exports import backups
from umpire.exports.backups import CannotProceed

ELSEWHERE = (
    "DATABASE_URL is set, so this site's data is not in a folder. On PostgreSQL use "
    "`pg_dump --format=custom` and `pg_restore`, and keep SECRET_KEY; see docs/backups.md."
)


def add_to(commands: Commands) -> None:
    """`commands` are those of `fulda`."""
    backup = commands.add_parser("backup", help="save a whole site as one file, even as it runs")
    backup.add_argument(
        "file",
        nargs="?",
        default=".",
        help="a new file, or a FOLDER/ to put one in, made if need be",
    )
    restore = commands.add_parser("restore", help="put a backup in a stopped site's place")
    restore.add_argument("file", metavar="BACKUP.zip", help="a file made by `fulda backup`")
    for command, job in ((backup, _back_up), (restore, _restore)):
        command.add_argument(
            "--data", type=Path, metavar="DIR", help="the site's folder (default: data/site)"
        )
        command.set_defaults(run=_run, job=job)


def _run(arguments: argparse.Namespace) -> int:
    job: Callable[[str, Path], None] = arguments.job
    folder = arguments.data or Path(os.environ.get("FULDA_DATA") or default_data_folder("site"))
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
    try:
        if os.environ.get("DATABASE_URL"):
            raise CannotProceed(ELSEWHERE)
        job(arguments.file, folder)
    except OSError as error:
        cause = f"{error.filename or arguments.file}: {error.strerror}."
    except sqlite3.Error as error:
        cause = f"{folder}: {error}."
    except CannotProceed as error:
        cause = str(error)
    except KeyboardInterrupt:
        print("fulda: interrupted.", file=sys.stderr)
        return INTERRUPTED
    else:
        return 0
    finally:
        signal.signal(signal.SIGTERM, before)
    print(f"fulda: {printable(cause)} Nothing was changed.", file=sys.stderr)
    return BAD_INPUT


def _back_up(target: str, folder: Path) -> None:
    """`target` is as it was typed, since a `Path` forgets the slash that makes it a folder."""
    path = Path(target)
    if path.is_dir() or os.path.split(target)[1] in ("", os.curdir):
        with _made(path):
            _save(path / f"fulda-backup-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip", folder)
    else:
        _save(path, folder)


@contextmanager
def _made(folder: Path) -> Iterator[None]:
    """A backup that fails leaves no new folder behind."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    if not (missing or folder.is_dir()):
        raise CannotProceed(f"{folder} is a file, not a folder. Move it, or choose another name.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


def _save(file: Path, folder: Path) -> None:
    if file.exists():
        raise CannotProceed(f"{file} exists already. Choose another name, or a folder.")
    if not file.parent.is_dir():
        raise CannotProceed(f"there is no folder {file.parent}.")
    # It takes its name only once it is whole. Like the key in it, only its owner can read it.
    with backups.scratch_folder(file.parent) as scratch:
        partial = scratch / "backup.partial"
        partial.touch(mode=0o600)
        with partial.open("wb") as target:
            backups.write_backup(folder / DATABASE_NAME, target)
            target.flush()
            os.fsync(target.fileno())
        partial.replace(file)
    print(f"Saved {folder} as {file}. It holds every secret of the site, so keep it private.")


def _restore(file: str, folder: Path) -> None:
    aside = backups.restore(Path(file), folder, _migrations())
    print(f"Restored {folder} from {file}.")
    if aside:
        print(f"What was there before is in {aside}.")


def _migrations() -> set[tuple[str, str]]:
    """From the files, since setting Django up would put a new site in the folder."""
    found = PACKAGE.parent.glob("*/migrations/[0-9]*.py")
    return {(path.parent.parent.name, path.stem) for path in found}
