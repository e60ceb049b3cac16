"""Commanders submit in the last seconds before a real deadline, while others reload the map.

`python -m bench.targets.last_minute embedded` or `PostgreSQL` measures one site alone.
"""

import asyncio
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from bench.figures import Figure
from bench.rig.compose import command_of
from bench.rig.processes import FULDA, Process, answers, free_port, wait_for
from bench.rig.services import Postgres, Redis
from bench.rig.site import set_up

if TYPE_CHECKING:
    from bench.worlds.crowd import Outcome
    from bench.worlds.last_orders import LastOrders

COMMANDERS, WATCHERS, SECONDS, RELOAD_EVERY = 200, 50, 10, 2
MOST_MS = {"embedded": 500, "PostgreSQL": 250}


def measure() -> Iterator[Figure]:
    """Each site in a process of its own, since Django can be set up only once."""
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as processes:
        for site in ("embedded", "PostgreSQL"):
            yield from processes.submit(measure_one, site).result()


def measure_one(site: str) -> list[Figure]:
    # So that the servers are stopped with this process.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with ExitStack() as stack:
        folder, port = Path(stack.enter_context(TemporaryDirectory())), free_port()
        if site == "embedded":
            env, commands = set_up(folder), [[*FULDA, "serve", "--port", str(port)]]
        else:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            env = set_up(folder, postgres.url, redis.url)
            commands = [command_of(each, port) for each in ("web", "worker", "notices", "beat")]
        from bench.worlds import last_orders  # It needs Django to be set up.

        orders = last_orders.prepare(COMMANDERS, WATCHERS)
        servers = [stack.enter_context(Process(command, folder, env)) for command in commands]
        return list(_figures(site, orders, port, servers))


def _figures(
    site: str, orders: "LastOrders", port: int, servers: list[Process]
) -> Iterator[Figure]:
    from bench.worlds import crowd
    from umpire.uptime.outages import last_beat

    wait_for(lambda: answers(port) and last_beat(), *servers)
    done = asyncio.run(crowd.rush(f"http://127.0.0.1:{port}", orders, SECONDS, RELOAD_EVERY))
    yield _latency(site, f"{len(done.submissions)} submissions", done.submissions)
    yield _latency(site, f"{len(done.reloads)} map reloads", done.reloads)

    wait_for(orders.are_resolved, *servers)
    errors = [each.error for each in done.submissions + done.reloads if each.error]
    errors += [line for each in servers for line in each.output.splitlines() if "ERROR" in line]
    first = f", such as {errors[0]}" if errors else ""
    yield Figure(f"{site}: errors", f"{len(errors)}{first}", "0", not errors)

    answered = zip(orders.commanders, done.submissions, strict=True)
    receipted = [commander for commander, outcome in answered if not outcome.error]
    count = len(list(orders.carried_out(receipted)))
    what = f"{site}: receipted sheets stored and carried out"
    yield Figure(what, f"{count} of {len(receipted)}", f"{COMMANDERS}", count == COMMANDERS)


def _latency(site: str, what: str, outcomes: "list[Outcome]") -> Figure:
    every = sorted(1000 * each.seconds for each in outcomes)
    half, most = (every[ceil(share * len(every)) - 1] for share in (0.5, 0.95))
    measured = f"95% in {most:.0f} ms (half in {half:.0f}, all in {every[-1]:.0f})"
    return Figure(f"{site}: {what}", measured, f"{MOST_MS[site]} ms", most <= MOST_MS[site])


if __name__ == "__main__":
    for figure in measure_one(sys.argv[1]):
        print(figure)
