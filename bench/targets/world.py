"""The main pages of a world war, beside Central Front's. It takes any scenario or TripleA file."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from django.core.wsgi import get_wsgi_application

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site, empty_caches
from bench.rig.processes import FULDA
from bench.targets import pages, routes
from bench.targets.pages import Visit
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file, shipped_ids

if TYPE_CHECKING:
    from bench.worlds.whole_war import WholeWar

TURNS_PLAYED, WARM_VISITS, COLD_VISITS = 2, 5, 3
GROWTH, LARGEST_PAGE = 12, 2_000_000
MAIN = ("map", "order sheet", "home page")


class Times(NamedTuple):
    """As multiples of the bare view's."""

    warm: float
    cold: float


def measure(file: str = "world-1941") -> Iterator[Figure]:
    scenario = _scenario_in(file)
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.whole_war import WholeWar

        front = WholeWar(shipped_file("central-front"), TURNS_PLAYED, "front-")
        world = WholeWar(scenario, TURNS_PLAYED, "world-")
        yield Figure(scenario["title"], f"{len(world.war.position.units)} units")
        yield from _stage("orders", world, front)
        for each in (front, world):
            each.war.pass_deadline()
        yield from _stage(f"{world.war.stage.battles.count()} battles", world, front)


def _scenario_in(file: str) -> Json:
    if file in shipped_ids():
        return shipped_file(file)
    command = [*FULDA, "scenario", "convert", file]
    converted = subprocess.run(command, capture_output=True, check=False)
    if converted.returncode:
        sys.exit(converted.stderr.decode())
    document: Json = json.loads(converted.stdout)
    return document


def _visits(whole: "WholeWar") -> dict[str, Visit]:
    war, application = whole.war, get_wsgi_application()
    commander, stage = Browser(application, whole.cookies(whole.largest)), war.stage
    urls = {"map": war.url("campaign:map"), "home page": "/"}
    if stage.kind != "orders":
        urls["battles"] = war.url("combat:battles")
        return {name: Visit(commander, url) for name, url in urls.items()}
    urls["order sheet"] = war.url("orders:sheet", stage.pk, whole.largest)
    urls["turn report"] = war.url("campaign:turn", TURNS_PLAYED)
    visits = {name: Visit(commander, url) for name, url in urls.items()}
    if whole.head:
        head = Browser(application, whole.cookies(whole.head))
        visits["national sheet"] = Visit(head, war.url("orders:sheet", stage.pk, whole.head))
    return visits


def _stage(stage: str, world: "WholeWar", front: "WholeWar") -> Iterator[Figure]:
    """Central Front has no national sheet, so that is set beside its order sheet."""
    usual = _visits(front)
    for name, visit in _visits(world).items():
        times, small = _times(world, visit), _times(front, usual.get(name) or usual["order sheet"])
        targets = pages if name in MAIN else routes
        limits = (targets.MOST_WARM, targets.MOST_COLD)
        for state, took, other, limit in zip(Times._fields, times, small, limits, strict=True):
            measured = f"{took:.0f}× bare, {took / other:.1f} times Central Front's"
            most = GROWTH * max(limit, other)
            yield Figure(f"{stage}: {name}, {state}", measured, f"{most:.0f}×", took <= most)
        size = len(visit.browser.get(visit.url)[1].encode())
        yield Figure(f"{stage}: {name}, size", f"{size / 1e6:.2f} MB", "2 MB", size < LARGEST_PAGE)


def _times(whole: "WholeWar", visit: Visit) -> Times:
    bare = Browser(bare_site(), visit.browser.cookies)

    def cold() -> float:
        empty_caches()
        assert whole.war.campaign.scenario
        return visit() / bare.usual()

    visit()
    warm = median(visit() / bare.usual() for _ in range(WARM_VISITS))
    return Times(warm, median(cold() for _ in range(COLD_VISITS)))
