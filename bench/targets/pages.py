"""Server time of the map, the order sheet and the home page, against a bare signed-in view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from django.core.wsgi import get_wsgi_application

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site, empty_caches
from wargame.rulebook.sides import Side

if TYPE_CHECKING:
    from bench.worlds.central_front import CentralFront

TURNS_PLAYED = 3
FORMATION = "2gta"
"""The commander's: the one with the most units."""
MARSHAL = "marshal"
"""Commands all of the larger side's formations."""
WARM_VISITS, COLD_VISITS = 11, 5
MOST_WARM, MOST_COLD = 25, 75


@dataclass(frozen=True)
class Visit:
    browser: Browser
    url: str

    def __call__(self) -> float:
        return self.browser.open(self.url)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.central_front import CentralFront

        # This one shows a process the scenario, and nothing of the campaign that is measured.
        other = CentralFront(prefix="other-", seed=1)
        other.play(1)
        other.give_orders(FORMATION, *other.deputize(MARSHAL, Side.BLUE))
        front = CentralFront()
        front.play(TURNS_PLAYED)
        whole_side = front.deputize(MARSHAL, Side.BLUE)
        front.give_orders(FORMATION, *whole_side)
        yield from _stage("orders", front, other)
        for key in (FORMATION, *whole_side):
            front.war.submit(key, who=f"co-{key}")
        other.war.pass_deadline()
        front.war.pass_deadline()
        yield from _stage(f"{front.prepare_battles()} battles", front, other)


def visits_to(front: "CentralFront") -> dict[str, Visit]:
    war, application = front.war, get_wsgi_application()
    commander = Browser(application, front.cookies(f"co-{FORMATION}"))
    webmaster = Browser(application, front.cookies("umpire"))
    strategic_map, orders = war.url("campaign:map"), war.campaign.stages.filter(kind="orders")
    sheet = war.url("orders:sheet", orders.last().pk, FORMATION)
    return {
        "commander's map": Visit(commander, strategic_map),
        "commander's map with overlays": Visit(commander, f"{strategic_map}?moves=on&supply=on"),
        "commander's order sheet": Visit(commander, sheet),
        "commander's home page": Visit(commander, "/"),
        "a whole side's map": Visit(Browser(application, front.cookies(MARSHAL)), strategic_map),
        "webmaster's map": Visit(webmaster, strategic_map),
        "webmaster's home page": Visit(webmaster, "/"),
    }


def _stage(stage: str, front: "CentralFront", other: "CentralFront") -> Iterator[Figure]:
    bare = Browser(bare_site(), front.cookies("umpire"))
    elsewhere = visits_to(other)
    for name, visit in visits_to(front).items():
        what, rehearsal = f"{stage}: {name}", elsewhere[name]

        def cool(rehearsal: Visit = rehearsal) -> None:
            empty_caches()
            rehearsal()

        visit()
        yield _timed(f"{what}, warm", visit, bare, WARM_VISITS, MOST_WARM)
        yield _timed(f"{what}, cold", visit, bare, COLD_VISITS, MOST_COLD, before=cool)


def _timed(
    what: str,
    visit: Visit,
    bare: Browser,
    times: int,
    most: int,
    before: Callable[[], None] = lambda: None,
) -> Figure:
    """The bare view goes in between, and is always warm."""
    pages, bares = [], []
    for _ in range(times):
        before()
        pages.append(visit())
        bares.append(bare.usual())
    # Each page against its own neighbors, since a shared machine's speed drifts.
    ratio = median(page / yardstick for page, yardstick in zip(pages, bares, strict=True))
    measured = f"{ratio:.1f}× ({median(pages) * 1000:.1f} ms, bare {median(bares) * 1000:.2f} ms)"
    return Figure(what, measured, f"{most}×", ratio <= most)
