"""Many Fulda Gap campaigns due at once, on the compose file's worker, beat and notices.

`python -m bench.targets.deadlines 100` tries a smaller count than the target's.
"""

import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.figures import Figure
from bench.rig.services import Postgres, Redis
from bench.rig.site import set_up

CAMPAIGNS, SECONDS = 1000, 45
SECONDS_WITH_THE_COMPUTER = 90
"""The benchmark leaves it next to no time to plan ahead, which is the worst case."""


def measure(count: int = CAMPAIGNS) -> Iterator[Figure]:
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        env = set_up(Path(folder), postgres.url, redis.url)
        from bench.worlds import multitude, rush  # They need Django to be set up.

        def timed(what: str, outcome: rush.Outcome, most: int = SECONDS) -> Figure:
            measured = f"{outcome.seconds:.1f} s ({outcome.each * 1000:.0f} ms each, once begun)"
            if len(ids) < CAMPAIGNS:
                return Figure(what, measured)
            return Figure(what, measured, f"{most} s", outcome.seconds <= most)

        ids = multitude.raise_campaigns(count)
        with rush.clockwork(Path(folder), env) as site:
            orders = site.resolve(ids)
            battles = multitude.battles_declared() / len(ids)
            yield timed(f"{len(ids):,} campaigns' orders, to {battles:.1f} battles each", orders)
            sent = site.deliver()
            yield Figure(
                f"then delivered in {sent.seconds:.0f} s",
                f"{sent.mails} of {sent.queued:,} mails, {sent.maps} of them with a map",
            )

        multitude.report_every_other_battle()
        with rush.clockwork(Path(folder), env) as site:
            yield timed(f"{len(ids):,} campaigns' battles, half auto-resolved", site.resolve(ids))

        multitude.vacate_a_fifth()
        with rush.clockwork(Path(folder), env) as site:
            what = f"{len(ids):,} campaigns' orders, a fifth of them the computer's"
            yield timed(what, site.resolve(ids), SECONDS_WITH_THE_COMPUTER)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the servers are stopped
    for figure in measure(int(sys.argv[1])):
        print(figure, flush=True)
