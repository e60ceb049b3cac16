"""Writes a new generation of stored sites: `python -m tests.fulda.stored.write NUMBER`.

Do so after a release that adds a table or changes a format. No file is ever written twice.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import time_machine

from bench.rig import site
from bench.rig.processes import FULDA
from bench.rig.services import Postgres, postgres_program

HERE = Path(__file__).parent
MONDAY = "2027-01-04 18:00 +00:00"


def main(number):
    folder = HERE / f"generation-{number}"
    folder.mkdir()
    for database in ("sqlite", "postgres"):
        command = [sys.executable, "-m", __spec__.name, number, database]
        subprocess.run(command, check=True)


def write_sqlite(folder, scratch):
    env = site.set_up(scratch)
    (scratch / "secret-key").write_text(env["SECRET_KEY"])
    with time_machine.travel(MONDAY, tick=False) as traveler:
        from tests.fulda.stored.busy_site import fill
        from tests.umpire.archives.campaigns import archive_of

        keys, wars = fill(traveler.move_to)
        subprocess.run([*FULDA, "backup", folder / "backup.zip", "--data", scratch], check=True)
        for name, war in wars.items():
            (folder / f"archive-{name}.zip").write_bytes(archive_of(war))
    return keys


def write_postgres(folder, scratch):
    with Postgres() as server, time_machine.travel(MONDAY, tick=False) as traveler:
        env = site.set_up(scratch, server.url)
        from tests.fulda.stored.busy_site import fill

        keys, _ = fill(traveler.move_to)
        dump = [postgres_program("pg_dump"), "--format=custom", "--file", folder / "postgres.dump"]
        subprocess.run([*dump, server.url], check=True)
    return keys | {"secret_key": env["SECRET_KEY"]}


if __name__ == "__main__":
    if len(sys.argv) == 2:
        main(sys.argv[1])
    else:
        folder, database = HERE / f"generation-{sys.argv[1]}", sys.argv[2]
        with tempfile.TemporaryDirectory() as scratch:
            write = {"sqlite": write_sqlite, "postgres": write_postgres}[database]
            keys = write(folder, Path(scratch))
        with (folder / f"{database}.json").open("x") as file:
            print(json.dumps(keys, indent=2), file=file)
