"""The fault script, for one round: a fault of each kind, on servers that it starts itself."""

import shutil
import sys

import pytest

from bench.faults.blows import BLOWS, ROUND
from bench.rig.services import Missing, pgbouncer, postgres_program

TEN_MINUTES = 600


@pytest.fixture(autouse=True)
def _servers():
    try:
        postgres_program("postgres")
    except Missing as missing:
        pytest.skip(str(missing))
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: put `redis-server` on the PATH")


def test_after_a_fault_of_each_kind_campaigns_end_as_with_none(start):
    script = start(sys.executable, "-m", "bench.faults", "--faults", len(ROUND), "--turns", 1)

    assert script.popen.wait(TEN_MINUTES) == 0, script.output
    assert f"| faults survived | {len(ROUND)} |" in script.output
    assert all(f"| {name} |" in script.output for name in BLOWS)


def test_a_week_is_played_through_a_transaction_pooler(start):
    try:
        pgbouncer()
    except Missing as missing:
        pytest.skip(str(missing))
    options = ["--pooler", "--only", "pool process", "--faults", 1, "--turns", 1]

    script = start(sys.executable, "-m", "bench.faults", *options)

    assert script.popen.wait(TEN_MINUTES) == 0, script.output
    assert "| campaigns that ended as with no faults | 2 |" in script.output
