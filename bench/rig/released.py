"""The released version, to compare with in the same run."""

import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

from bench.rig.processes import ROOT

COMMIT = "da42164"


def unpack_released(folder: Path) -> Path:
    """Its `wargame` package, from this checkout's history. Returns the folder to import it from."""
    packed = subprocess.check_output(["git", "archive", COMMIT, "wargame"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extractall(folder)
    return folder
