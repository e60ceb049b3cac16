"""The embedded server late in a year-long campaign: how soon it starts, and its memory."""

import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING

from bench.figures import Figure
from bench.rig import gauge, site
from bench.rig.installing import Installed
from bench.rig.visitor import Visitor

if TYPE_CHECKING:
    from bench.worlds.central_front import CentralFront
    from bench.worlds.club import Club

MEGABYTES, SECONDS, TURNS = 350, 5, 50
TARGET = f"{MEGABYTES} MB"


def measure() -> Iterator[Figure]:
    if not gauge.can_measure():
        yield Figure("memory", "needs Linux", TARGET)
        return
    with TemporaryDirectory(prefix="fulda-year-") as scratch:
        site.set_up(Path(scratch) / "site")
        from bench.worlds.central_front import CentralFront
        from campaign import clock

        year = {"last_turn": TURNS + 4}
        fronts = [
            CentralFront(victory=year),
            CentralFront("fog-", victory=year, rules={"options": {"fog": {}}}),
        ]
        for front in fronts:
            front.play(TURNS)
            clock.run_ahead(timedelta())
        yield from served(Path(scratch), fronts)


def served(folder: Path, fronts: list["CentralFront"]) -> Iterator[Figure]:
    from bench.worlds.club import Club, stand_ins

    with stand_ins.Discord() as discord:
        os.environ["FULDA_DISCORD_API"] = discord.api
        fulda = Installed(folder)
        starts = [_time_to_a_page(fulda) for _ in range(5)]
        measured = f"{median(starts):.1f} s ({min(starts):.1f} to {max(starts):.1f})"
        yield Figure(
            "from its start to a page", measured, f"{SECONDS} s", median(starts) <= SECONDS
        )
        with fulda.start("serve", "site") as server:
            clubs = [Club(front, server) for front in fronts]
            yield from _in_use(clubs, gauge.Gauge(server.popen.pid))
        discord.shutdown()
    assert "Traceback" not in server.output, server.output
    assert any(post.picture for post in discord.taken)
    assert any(b"image/png" in each.read_bytes() for each in folder.glob("site/mail/*.eml"))


def _in_use(clubs: list["Club"], watch: gauge.Gauge) -> Iterator[Figure]:
    from bench.worlds.club import Club

    yield Figure("memory after the start", f"{watch.megabytes():.0f} MB")
    with watch:
        for club in clubs:
            club.subscribe()
            overview = f"the first overview{' under fog' * club.war.campaign.under_fog}"
            yield Figure(overview, f"{club.seconds_for('campaign:overview'):.2f} s")
        for what, deed in (
            ("every stage's map and every turn's report", Club.read_every_turn),
            ("the other pages, the editor and the archive", Club.use_the_rest),
            ("a turn played, with its pictures", Club.play_a_turn),
            ("another", Club.play_a_turn),
        ):
            for club in clubs:
                deed(club)
            yield Figure(f"peak so far, after {what}", f"{watch.peak:.0f} MB")
    own, both = watch.own_peak(), max(watch.peak, watch.own_peak())
    yield Figure("the server's own process at its peak", f"{own:.0f} MB")
    yield Figure("with the process that draws a PNG", f"{both:.0f} MB", TARGET, both <= MEGABYTES)


def _time_to_a_page(fulda: Installed) -> float:
    began = perf_counter()
    with fulda.start("serve", "site") as server:
        visitor = Visitor(server.address)
        visitor.get("/")
        assert visitor.status == 200, server.output
        return perf_counter() - began
