"""Writing a DCS mission for each battle of a turn on Central Front, beside a bare view."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site

MOST, TURNS_BEFORE, BARE_VISITS = 1000, 3, 21


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from bench.worlds.central_front import CentralFront
        from combat.games import allowed_games, generating

        front = CentralFront()
        war, bare = front.war, Browser(bare_site(), front.cookies("umpire"))
        front.play(TURNS_BEFORE)
        allowed_games.allow(war.seat("webmaster"), ["dcs"])
        front.give_orders()
        war.pass_deadline()

        def timed(battle_id: int) -> tuple[float, float]:
            seconds = _cpu_seconds(lambda: generating.generate(battle_id))
            views = [_cpu_seconds(lambda: bare.open("/")) for _ in range(BARE_VISITS)]
            return seconds / median(views), seconds

        battles = list(generating.battles_to_write())
        first, *rest = (timed(battle.pk) for battle in battles)
        written = war.stage.battles.filter(attachment__isnull=False).count()
        assert written == len(battles), "A mission could not be written."

    timings = {
        "a process's first, which loads pydcs": first,
        f"the median of {len(rest)} more": sorted(rest)[len(rest) // 2],
        "the slowest of those": max(rest),
    }
    for what, (ratio, seconds) in timings.items():
        measured = f"{ratio:,.0f}× a bare view, or {seconds:.2f} s of CPU"
        yield Figure(
            f"writing and attaching a mission: {what}", measured, f"{MOST:,}×", ratio < MOST
        )


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began
