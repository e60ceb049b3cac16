"""CPU time to take a 1 MB log, read it and show the filled form, against a bare view."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bench.figures import Figure
from bench.rig import site
from bench.rig.in_process import Browser, bare_site

SIZE, TIMES, MOST = 2**20, 5, 1000
EVENTS_A_LOSS, BARE_VISITS = 10, 20


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        site.set_up(Path(folder))
        from campaign import clock

        war = site.wars().War(lambda moment: clock.run_ahead(moment - timezone.now()))
        war.to_battle()
        client, url = war.client("co"), war.battle_url("combat:report")
        bare = Browser(bare_site(), client.cookies.output(attrs=[], header="", sep=";"))
        for kind, text in _logs().items():
            uploads, bares = [], []
            for number in range(TIMES):
                # Another ending each time, or the site would know the file already.
                file = SimpleUploadedFile("log", (text + "\n" * number).encode())
                began = process_time()
                page = client.post(url, {"file": file}, follow=True, SERVER_NAME="localhost")
                uploads.append(process_time() - began)
                assert "are filled in from" in page.text, page.text
                bare.open("/")
                began = process_time()
                for _ in range(BARE_VISITS):
                    bare.open("/")
                bares.append((process_time() - began) / BARE_VISITS)
            ratio = median(each / yardstick for each, yardstick in zip(uploads, bares, strict=True))
            times = f"{median(uploads) * 1000:.0f} ms, bare {median(bares) * 1000:.2f} ms"
            what = f"{kind} of {len(text) / SIZE:.1f} MB"
            yield Figure(what, f"{ratio:.0f}× ({times})", f"{MOST:,}×", ratio < MOST)


def _logs() -> dict[str, str]:
    logs = import_module("tests.wargame.tactical.losses.logs")  # It has no annotations.

    def dcs(number: int) -> object:
        shooter = logs.unit(1, "M1A1", 2, f"Player {number % 14}")
        victim = logs.unit(2 + number // EVENTS_A_LOSS, "T-80")
        return logs.event("hit" if number % EVENTS_A_LOSS else "kill", shooter, victim)

    def tacview(number: int) -> object:
        shooter = logs.thing(1, "M1A1", "Enemies", pilot=f"Player {number % 14}")
        victim = logs.thing(2 + number // EVENTS_A_LOSS, "T-80")
        action = "HasBeenHitBy" if number % EVENTS_A_LOSS else "HasBeenDestroyed"
        return logs.happened(victim, action, shooter)

    return {
        "a DCS debrief.log": _grown(logs.debrief, dcs),
        "a Tacview debriefing": _grown(logs.tacview, tacview),
    }


def _grown(write: Callable[..., str], event: Callable[[int], object]) -> str:
    texts = (write(*map(event, range(events))) for events in count(1000, 250))
    return next(text for text in texts if len(text) >= SIZE)
