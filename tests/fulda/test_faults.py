"""The fault script, for one round: a fault of each kind, on servers that it starts itself."""

import shutil
import sys

import pytest

from bench.faults.blows import BLOWS, ROUND
from bench.rig.services import Missing, postgres_program

TEN_MINUTES = 600


def test_after_a_fault_of_each_kind_campaigns_end_as_with_none(start):
    try:
        postgres_program("postgres")
    except Missing as missing:
        pytest.skip(str(missing))
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: put `redis-server` on the PATH")

    script = start(sys.executable, "-m", "bench.faults", "--faults", len(ROUND), "--turns", 1)

    assert script.popen.wait(TEN_MINUTES) == 0, script.output
    assert f"| faults survived | {len(ROUND)} |" in script.output
    assert all(f"| {name} |" in script.output for name in BLOWS)
