"""Times `fulda scenario check` on files at the limits and past them, as a table for the docs."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from wargame.formats import limits
from wargame.formats.json_text import Json
from wargame.rulebook.map.places import Hex

CHECK = [sys.executable, "-c", "import sys; from fulda.cli import main; sys.exit(main())"]


def scenario(side: int, units: int) -> Json:
    """Red has the south half. Each formation is an HQ and nine brigades, in a hex each."""
    last, middle = Hex(side, side), side // 2

    def unit(number: int) -> Json:
        formation, is_hq = number // 10, number % 10 == 0
        row = number // side + 1 + (middle if formation % 2 else 0)
        named = {"id": f"u{number}", "name": f"Unit {number}", "label": str(number)}
        kind = {"kind": "hq"} if is_hq else {"kind": "brigade", "equipment": {"T80": 90}}
        place = {"formation": f"f{formation}", "hex": str(Hex(number % side + 1, row))}
        return named | kind | place | {"arm": "armor", "size": "brigade"}

    return {
        "format": 1,
        "id": "large",
        "title": "Large",
        "victory": {"last_turn": 9, "objectives": ["A1", str(last)], "red_needs": 2},
        "map": {"columns": side, "rows": side, "sources": {"blue": ["A1"], "red": [str(last)]}},
        "control": {"blue": [f"A1:{Hex(side, middle)}"], "red": [f"A{middle + 1}:{last}"]},
        "geography": {"terrain": {"forest": [f"A1:{last}"]}},
        "formations": [
            {"id": f"f{n}", "name": f"Formation {n}", "side": "red" if n % 2 else "blue"}
            for n in range(units // 10)
        ],
        "units": [unit(number) for number in range(units)],
    }


def files() -> Iterator[tuple[str, str]]:
    small, most = scenario(20, 20), limits.MOST_UNITS
    yield "200 × 200, 5,000 units", json.dumps(scenario(200, 5_000))
    largest = json.dumps(scenario(limits.LONGEST_SIDE, most))
    yield "500 × 500, 10,000 units", largest
    yield "the same, with a typo in every unit", largest.replace('"armor"', '"armour"')
    yield "50,000 units", json.dumps(scenario(limits.LONGEST_SIDE, 5 * most))
    yield "900,000 rectangles", json.dumps(small | {"control": {"red": ["A1:B1"] * 900_000}})
    spans = [f"A{n % 999 + 1}:{Hex(n // 999 + 1, 999)}" for n in range(limits.MOST_RANGES)]
    yield "100,000 rectangles of billions of hexes", json.dumps(small | {"control": {"red": spans}})
    yield "999,000 levels of nesting", "[" * 999_000
    yield "30 MB of empty objects", '{"units": [' + "{}," * 10**7 + "{}]}"


def main() -> None:
    print("| file | exit status | processor time |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.json")
        for name, text in files():
            path.write_text(text, encoding="utf-8")
            before = sum(os.times()[2:4])
            done = subprocess.run([*CHECK, "scenario", "check", path], capture_output=True)
            print(f"| {name} | {done.returncode} | {sum(os.times()[2:4]) - before:.1f} s |")


if __name__ == "__main__":
    main()
