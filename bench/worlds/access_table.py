"""The access table's world at full size. Import it after `site.set_up`.

Each campaign has the tests' small war in the corner of its map, and Central Front beside it. So
every row of the table works as it is written, on a large map with a long history.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from importlib import import_module
from typing import Any
from unittest.mock import patch

from bench.rig import site
from bench.worlds.central_front import CentralFront
from bench.worlds.tiling import tiled
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file

LONG = ("Ordering", "Reported")
"""The campaigns that most rows are about. The others stay in their first turn."""
CORNER = 10
"""Columns: the small war's nine, and one of water."""


@dataclass(frozen=True)
class Size:
    turns: int = 5
    fronts: int = 1
    more_campaigns: int = 0


def furnished(size: Size, travel: Callable[[datetime], None]) -> Any:
    furnishing, wars = import_module("tests.access.furnishing"), site.wars()

    def large_war(travel: Any, scenario: Json, **options: Any) -> Any:
        war = wars.War(travel, beside_central_front(scenario, size), **options)
        if scenario["title"] in LONG:
            _play(war, size.turns - 1)
        return war

    author = partial(furnishing.Author, beside_central_front(wars.SCENARIO, size))
    with patch.multiple(furnishing, War=large_war, Author=author):
        names = furnishing.furnish(travel)
    owner = furnishing.User.objects.filter(username="webmaster")
    owner.update(is_superuser=True)
    for _ in range(size.more_campaigns):
        wars.War(travel, public=True).submit("guards", g1="move-W")
    owner.update(is_superuser=False)
    return import_module("tests.access.world").World(names)


def calls_in(world: Any, size: Size) -> Iterator[tuple[str, Any]]:
    """Each with a name. A page of the first turn or a small formation has its large twin too."""
    for call in world.calls():
        yield call.route, call
        url = re.sub(r"/turns/1\b(.*?)(\?undone.*)?$", rf"/turns/{size.turns - 1}\1", call.url)
        url = re.sub(r"/formations/guards/$", "/formations/2gta-0/", url)
        if call.method == "GET" and call.row.campaign in map(str.lower, LONG) and url != call.url:
            yield f"{call.route} at its largest", call.but(url=url)


def beside_central_front(small: Json, size: Size) -> Json:
    front = shipped_file("central-front")
    columns, rows = front["map"]["columns"], front["map"]["rows"]
    large = tiled(front, [(CORNER + copy * columns, 0) for copy in range(size.fronts)])
    water = [f"J1:J{rows}", f"A{small['map']['rows'] + 1}:I{rows}"]
    parts = ("victory", "map", "geography", "control", "formations", "units")
    whole = small | {part: _joined(small[part], large[part]) for part in parts}
    whole["map"] |= {"columns": CORNER + size.fronts * columns, "rows": rows}
    whole["map"]["water"] += water
    whole["victory"]["last_turn"] = size.turns + 5
    return whole


def _joined(small: Any, large: Any) -> Any:
    if isinstance(small, dict):
        both = {key: _joined(small[key], large[key]) for key in small if key in large}
        return large | small | both
    return small + large if isinstance(small, list) else large


def _play(war: Any, turns: int) -> None:
    """The clock stands still, as the table's dates require, so a webmaster resolves each stage."""
    front = CentralFront(war=war)
    for _ in range(turns):
        front.store_orders()
        for _ in ("orders", "battles"):
            import_module("tests.access.furnishing").resolve(war)
    front.store_orders()
