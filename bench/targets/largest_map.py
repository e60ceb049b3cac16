"""Playing on the largest map with the embedded server: its memory, and the size of its pages."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from django.utils import timezone

from bench.figures import Figure
from bench.rig import site
from bench.rig.gauge import Gauge
from bench.rig.processes import FULDA, Process, wait_for
from bench.worlds import large_maps
from wargame.formats.json_text import Json

MOST_MEMORY, LARGEST_PAGE = 500, 2


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        env = site.set_up(Path(scratch))
        for name, document in large_maps.each():
            if document["map"]["columns"] == large_maps.SIDE:
                yield from _played(name, document, Path(scratch), env)


def _played(name: str, document: Json, folder: Path, env: dict[str, str]) -> Iterator[Figure]:
    from bench.worlds import largest

    war = site.wars().War(None, document | {"title": name}, cast={})
    who = largest.staff(war.campaign)[1].username
    largest.submit_orders(war.campaign)
    cookies = {"sessionid": war.client(who).cookies["sessionid"].value}
    pages: list[tuple[float, float, str]] = []
    with (
        Process([*FULDA, "serve", "--port", 0], folder, env) as server,
        httpx.Client(
            base_url=server.address, cookies=cookies, timeout=None, trust_env=False
        ) as browser,
        Gauge(server.popen.pid) as gauge,
    ):
        for _ in ("orders", "battles", "the next orders"):
            stage = war.stage
            paths = ["/", *map(war.url, ("campaign:map", "orders:current", "campaign:turns"))]
            paths += [war.url("campaign:map") + "?moves&supply", war.url("combat:battles")]
            for path in paths:
                began = perf_counter()
                page = browser.get(path, follow_redirects=True).raise_for_status()
                pages.append((len(page.content) / 1e6, perf_counter() - began, page.url.path))
            browser.get(war.url("campaign:picture", stage.pk)).raise_for_status()
            if stage.turn == 1:
                stage.deadline = timezone.now() - timedelta(minutes=1)
                stage.save(update_fields=["deadline"])
                wait_for(lambda stage=stage: war.stage != stage, server)  # type: ignore[misc]
        memory = max(gauge.peak, gauge.own_peak())
    yield Figure(f"{name}: memory", f"{memory:.0f} MB", f"{MOST_MEMORY} MB", memory <= MOST_MEMORY)
    size, _, path = max(pages)
    measured = f"{size:.2f} MB, for `{path}`"
    yield Figure(f"{name}: largest page", measured, f"{LARGEST_PAGE} MB", size <= LARGEST_PAGE)
    _, seconds, path = max(pages, key=lambda page: page[1])
    yield Figure(f"{name}: slowest page", f"{seconds:.1f} s, for `{path}`")
