"""The embedded server late in a year-long campaign: its memory, and the pages that tell it all."""

import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from bench.figures import Figure
from bench.rig import gauge, site
from bench.rig.installing import Installed

if TYPE_CHECKING:
    from bench.rig.central_front import CentralFront
    from bench.rig.club import Club

MEGABYTES, TURNS = 200, 50
TARGET = f"under {MEGABYTES} MB"


def measure() -> Iterator[Figure]:
    if not gauge.can_measure():
        yield Figure("memory", "needs Linux", TARGET)
        return
    with TemporaryDirectory(prefix="fulda-year-") as scratch:
        site.set_up(Path(scratch) / "site")
        from bench.rig.central_front import CentralFront
        from campaign import clock

        year = {"last_turn": TURNS + 4}
        fronts = {
            "": CentralFront(victory=year),
            ", under fog": CentralFront("fog-", victory=year, rules={"options": {"fog": {}}}),
        }
        for front in fronts.values():
            front.play(TURNS)
            clock.run_ahead(timedelta())
        yield from served(Path(scratch), fronts)


def served(folder: Path, fronts: dict[str, "CentralFront"]) -> Iterator[Figure]:
    from bench.rig.club import Club, stand_ins

    with stand_ins.Discord() as discord:
        os.environ["FULDA_DISCORD_API"] = discord.api
        with Installed(folder).start("serve", "site") as server:
            clubs = {name: Club(front, server) for name, front in fronts.items()}
            yield from _in_use(clubs, gauge.Gauge(server.popen.pid))
        discord.shutdown()
    assert "Traceback" not in server.output, server.output
    assert any(post.picture for post in discord.taken)
    assert any(b"image/png" in each.read_bytes() for each in folder.glob("site/mail/*.eml"))


def _in_use(clubs: dict[str, "Club"], watch: gauge.Gauge) -> Iterator[Figure]:
    from bench.rig.club import Club

    yield Figure("memory after the start", f"{watch.megabytes():.0f} MB")
    with watch:
        for name, club in clubs.items():
            club.subscribe()
            yield from _history(name, club)
        for what, deed in (
            ("every stage's map and every turn's report", Club.read_every_turn),
            ("the other pages, the editor and the archive", Club.use_the_rest),
            ("a turn played, with its pictures", Club.play_a_turn),
            ("another", Club.play_a_turn),
        ):
            for club in clubs.values():
                deed(club)
            yield Figure(f"peak so far, after {what}", f"{watch.peak:.0f} MB")
    own, both = watch.own_peak(), max(watch.peak, watch.own_peak())
    yield Figure("the server's own process at its peak", f"{own:.0f} MB")
    yield Figure("with the process that draws a PNG", f"{both:.0f} MB", TARGET, both < MEGABYTES)


def _history(name: str, club: "Club") -> Iterator[Figure]:
    pages = club.histories()
    first = club.seconds_for(pages["a turn's report"])
    yield Figure(f"the first page that reads all {TURNS} turns{name}", f"{first:.2f} s")
    for page, path in pages.items():
        seconds = median(club.seconds_for(path) for _ in range(5))
        yield Figure(f"then {page}{name}", f"{seconds * 1000:.0f} ms")
