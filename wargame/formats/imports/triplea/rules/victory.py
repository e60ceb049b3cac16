"""How the game is won: its victory cities, and how many of them a side needs."""

from collections.abc import Mapping

from wargame.formats.imports.triplea.files.attachments import TERRITORY
from wargame.formats.imports.triplea.files.tags import whole
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side

LAST_TURN = 20
WAYS_TO_WIN = {
    "Projection of Power": "Projection of Power VCs",
    "Honorable Surrender": "Honorable Victory VCs",
    "Total Victory": "Total Victory VCs",
}
CHIEF_TERRITORIES = 3


def objectives_of(setup: Setup, control: Mapping[str, Side]) -> list[str]:
    """With no victory cities, each side's capitals, or else its richest territories."""
    game = setup.game
    land = (n for n in game.territories if n not in game.water and n not in setup.impassable)
    marked = {name: game.options(TERRITORY, name) for name in land}
    cities = [
        name
        for name, options in marked.items()
        if options.number("victoryCity", options.flag("victoryCity"), 0, 1)
    ]
    if cities:
        return cities
    for side in Side:
        own = sorted((p for p in control if control[p] is side), key=lambda p: -setup.worth(p))
        cities += [p for p in own if marked[p].peek("capital")] or own[:CHIEF_TERRITORIES]
    game.notes.append("It has no victory cities, so the sides' chief territories stand in.")
    return cities or list(marked)[:1]


def victory_of(setup: Setup, objectives: list[str], control: Mapping[str, Side]) -> Json:
    held = sum(control.get(place) is Side.RED for place in objectives)
    needs = min(max(held, len(objectives) // 2) + 1, len(objectives))
    setup.game.notes.append(
        f"TripleA has no last turn. Here it is turn {LAST_TURN}, when "
        f"{setup.sides.names[Side.RED]} must hold {needs} of the {len(objectives)} objectives."
    )
    return {"last_turn": LAST_TURN, "objectives": setup.named(objectives), "red_needs": needs}


def victory_centers(setup: Setup, objectives: list[str], control: Mapping[str, Side]) -> Json:
    """One number serves both sides: the least that the game gives and neither begins with."""
    properties = setup.game.properties
    held = max(sum(control.get(place) is side for place in objectives) for side in Side)
    given = {
        name: number
        for way, words in WAYS_TO_WIN.items()
        if properties.flag(way)
        for alliances in setup.sides.alliances.values()
        for name in (f"{alliance} {words}" for alliance in alliances)
        if held < (number := whole(properties.peek(name)) or 0) <= len(objectives)
    }
    needed = min(given.values(), default=max(len(objectives), 1))
    properties.take(*(name for name, number in given.items() if number == needed))
    return {"needed": needed}
