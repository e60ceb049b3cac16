"""`fulda scenario generate`."""

import argparse
import sys

from fulda.commands.console import BAD_INPUT, Commands, printable, show

ERAS = ("1944", "1988", "today")
SLIDERS = {
    "towns": "how many towns",
    "roads": "how many roads",
    "hills": "how much counts as hills",
}


def add_to(commands: Commands) -> None:
    """`commands` are those of `fulda scenario`."""
    generate = commands.add_parser(
        "generate",
        help="print a playable scenario for any place on Earth",
        epilog=f"exit status: 0 printed, {BAD_INPUT} bad input",
    )
    add = generate.add_argument
    add("place", metavar="PLACE", help='a town, such as Fulda or "Paris, FR", or LAT,LON')
    add("--km", type=float, default=10, help="across a hex, from 5 to 100 (default: 10)")
    add("--columns", type=int, default=30, metavar="N", help="(default: 30)")
    add("--rows", type=int, default=24, metavar="N", help="(default: 24)")
    for side, example in (("red", "RU,BY"), ("blue", "PL,LT")):
        add(f"--{side}", type=_codes, default=(), metavar="CODES", help=f"countries, as {example}")
    shape = generate.add_mutually_exclusive_group()
    for name, words in (("areas", "areas grown from towns"), ("flat", "flat-topped hexes")):
        shape.add_argument(f"--{name}", dest="shape", action="store_const", const=name, help=words)
    for name, words in SLIDERS.items():
        add(f"--{name}", type=int, default=50, metavar="0-100", help=f"{words} (default: 50)")
    add("--era", choices=ERAS, default="today", help="of the forces (default: today)")
    generate.set_defaults(run=_generate, shape="pointy")


def _codes(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _generate(arguments: argparse.Namespace) -> int:
    from wargame.atlas.generation import generate
    from wargame.atlas.request import AtlasError, MapRequest, Shape
    from wargame.atlas.search import find_place
    from wargame.catalogs.proposals import propose
    from wargame.catalogs.theater import CannotPropose
    from wargame.formats.scenario.writing import write_scenario

    alike = ("km", "columns", "rows", "red", "blue", *SLIDERS)
    settings = {name: getattr(arguments, name) for name in alike}
    try:
        center = find_place(arguments.place)
        made = generate(MapRequest(center, shape=Shape(arguments.shape), **settings))
        document = propose(made.document, arguments.era, made.armies)
    except (AtlasError, CannotPropose) as error:
        print(printable(error), file=sys.stderr)
        choices = error.choices if isinstance(error, AtlasError) else ()
        show("  ", [choice.label for choice in choices], sys.stderr)
        return BAD_INPUT
    # A scenario file is UTF-8, whatever the console's encoding.
    sys.stdout.buffer.write(write_scenario(document).encode())
    return 0
