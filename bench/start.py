"""How soon the embedded server answers, and how much memory it needs in use."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import httpx

from bench.figures import Figure
from bench.rig import memory, site
from bench.rig.processes import FULDA, PATIENCE, Process, wait_for
from bench.rig.visitor import Visitor

if TYPE_CHECKING:
    from bench.rig.central_front import CentralFront

SECONDS, MEGABYTES = 3, 200
STARTS, STAGES, AT_ONCE = 5, 4, 8


def measure() -> Iterator[Figure]:
    with TemporaryDirectory(prefix="fulda-start-") as scratch:
        yield from _starts(Path(scratch))
        yield from _memory(Path(scratch))


def _starts(folder: Path) -> Iterator[Figure]:
    bare = _time_to_a_page(folder, "serve", "uncompiled")
    for what in ("a first start, with a new database", "a later start"):
        times = [_time_to_a_page(folder, "serve", f"site-{each}") for each in range(STARTS)]
        measured = f"{median(times):.1f} s ({min(times):.1f} to {max(times):.1f})"
        yield Figure(what, measured, f"{SECONDS} s", median(times) <= SECONDS)
    yield Figure("a first start with no bytecode, not even Python's own", f"{bare:.1f} s")
    for what in ("the demo's first start, which plays four turns", "the demo's later start"):
        yield Figure(what, f"{_time_to_a_page(folder, 'demo', 'demo'):.1f} s")


def _time_to_a_page(folder: Path, command: str, data: str) -> float:
    began = time.perf_counter()
    with _server(folder, command, data) as server:
        visitor = Visitor(server.address)
        visitor.get("/")
        assert visitor.status == 200, server.output
        return time.perf_counter() - began


def _server(folder: Path, command: str, data: str) -> Process:
    """The first leaves bytecode for the rest, as an installer does."""
    env = {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    env |= dict.fromkeys(("DATABASE_URL", "REDIS_URL", "FULDA_URL", "FULDA_DEBUG"), "")
    return Process([*FULDA, command, "--port", 0, "--data", folder / data], folder, env)


def _memory(folder: Path) -> Iterator[Figure]:
    target = f"under {MEGABYTES} MB"
    if not memory.can_measure():
        yield Figure("memory", "needs Linux", target)
        return
    site.set_up(folder / "front")
    from bench.rig.central_front import CentralFront

    front = CentralFront()
    with _server(folder, "serve", "front") as server, memory.Gauge(server.popen.pid) as gauge:
        address = server.address
        yield Figure("memory after the start", f"{gauge.megabytes():.0f} MB")
        for _ in range(STAGES):
            _resolve(front, server)
            _browse(front, address)
        own = gauge.own_peak()
        assert "Traceback" not in server.output, server.output
    yield Figure("the server's own process at its peak", f"{own:.0f} MB", target, own < MEGABYTES)
    both = gauge.peak
    yield Figure("with the process that draws a PNG", f"{both:.0f} MB", target, both < MEGABYTES)


def _resolve(front: "CentralFront", server: Process) -> None:
    """The deadline is brought forward, and the server's own clock finds it."""
    from campaign import clock

    stage = front.war.stage
    if stage.kind == "orders":
        front.give_orders()
    stage.deadline = clock.now() - timedelta(minutes=1)
    stage.save(update_fields=["deadline"])
    wait_for(lambda: front.war.stage != stage, server)


def _browse(front: "CentralFront", address: str) -> None:
    """Every CO reads their pages, and one of each side takes a picture and a spreadsheet."""
    from campaign.models import Role

    war, visits = front.war, []
    stage, formations = war.stage, list(war.campaign.formations.all())
    downloaders = {formation.side: formation for formation in formations}.values()
    for formation in (*downloaders, *(each for each in formations if each not in downloaders)):
        paths = ["/", war.url("campaign:map"), war.url("orders:current"), war.url("campaign:turns")]
        if formation in downloaders:
            picture = war.url("campaign:picture", stage.pk) + "?moves&supply"
            paths = [picture, war.url("umpire:spreadsheet", "forces", "xlsx"), *paths]
        visits.append((front.cookies(front.name(Role.CO, formation.key)), paths))

    def visit(cookies: str, paths: list[str]) -> None:
        name, _, value = cookies.partition("=")
        with httpx.Client(cookies={name: value}, trust_env=False) as client:
            for path in paths:
                page = client.get(address + path, follow_redirects=True, timeout=PATIENCE)
                assert page.status_code == 200, (path, page.status_code)
                assert "sign-in" not in page.url.path

    with ThreadPoolExecutor(AT_ONCE) as visitors:
        list(visitors.map(visit, *zip(*visits, strict=True)))
