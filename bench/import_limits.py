"""Times `fulda scenario read` on files past each limit, and on large ones within them.

Run from the project's root: `python -m bench.import_limits`.
"""

import os
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("fulda")), "scenario", "read"]


def main() -> None:
    # The tests build the files, and are not typed.
    files = import_module("tests.wargame.formats.imports.excesses")
    builders = {name: build for name, (build, _) in files.EXCESSES.items()} | files.LARGE
    print("status  cpu  clock  file")
    with tempfile.TemporaryDirectory() as folder:
        for name, build in builders.items():
            (path := Path(folder, "file")).write_bytes(build())
            before, start = os.times(), time.perf_counter()
            status = subprocess.run([*COMMAND, path], capture_output=True).returncode
            clock, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
            print(f"{status:6} {cpu:4.2f} {clock:6.2f}  {name}", flush=True)


if __name__ == "__main__":
    main()
