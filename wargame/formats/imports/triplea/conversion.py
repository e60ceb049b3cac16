"""A whole scenario from a game, with notes on what was changed and a list of what was not taken."""

import json
from typing import NamedTuple

from wargame.formats.faults import BadFile, Fault, reject
from wargame.formats.imports.triplea.files.archive import PROPERTIES, GameFiles
from wargame.formats.imports.triplea.files.drawings import Drawing, drawing_of
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.forces.first_income import pay_first_income
from wargame.formats.imports.triplea.forces.formations import Forces
from wargame.formats.imports.triplea.forces.nations import Nations
from wargame.formats.imports.triplea.forces.pieces import KINDS
from wargame.formats.imports.triplea.forces.sides import sides_of
from wargame.formats.imports.triplea.forces.stacks import deployed, stacks_in
from wargame.formats.imports.triplea.ground.terrain import geography_of
from wargame.formats.imports.triplea.leftovers import leftovers
from wargame.formats.imports.triplea.rules import victory
from wargame.formats.imports.triplea.rules.battles import dice_battle
from wargame.formats.imports.triplea.rules.conditions import hand_over_at_the_start
from wargame.formats.imports.triplea.rules.economy import economy_options
from wargame.formats.imports.triplea.rules.effects import Effects
from wargame.formats.imports.triplea.rules.events import Script
from wargame.formats.imports.triplea.rules.movement import movement_options
from wargame.formats.imports.triplea.rules.stacking import count_stacking
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.formats.limits import MOST_LINKS, oversteps
from wargame.formats.spreadsheets.findings import Inquiry
from wargame.formats.spreadsheets.naming import slug
from wargame.formats.spreadsheets.sheets import tidy
from wargame.formats.turn.turn_file import FORMAT
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.sides import Side

HOW_IT_DIFFERS = (
    "All nations move at once. A nation whose capitals have all fallen surrenders. "
    "Formations are proposed by region, and you can change them in the editor."
)


class Conversion(NamedTuple):
    """`title` is empty for a game that has none."""

    document: Json
    title: str
    notes: list[str]
    not_taken: dict[str, list[str]]


def converted(files: GameFiles, inquiry: Inquiry) -> Conversion:
    """Raises `BadFile`."""
    game = Game(files.root)
    info = [(tag.take("name"), tag.take("version")) for tag in game.root.all("info")]
    own_title, version = (tidy(each)[:100] for each in next(iter(info), ("", "")))
    title = files.title if files.others else own_title or files.title
    if files.others:
        game.notes.append(f"Took the game {title}. The zip also has {', '.join(files.others)}.")
    game.notes += [_counts(game), HOW_IT_DIFFERS]
    drawing = drawing_of(game, files.beside)
    if PROPERTIES in files.beside:
        line = f"{PROPERTIES}, but for the map's width, its wrap from east to west, and colors"
        game.left["The map's files"].append(line)
    setup = Setup(game, sides_of(game, inquiry))
    document = {
        "format": FORMAT,
        "id": slug(title)[:40].strip("-") or "triplea",
        "title": title or "TripleA game",
        "credits": [f"Converted from the TripleA game {title} {version}".strip() + "."],
        "game": {"name": "a tabletop game", "group": "division"},
        "sides": {side: {"name": name} for side, name in setup.sides.names.items()},
        **_war(setup, drawing),
    }
    # Sides become plain text, as in a file that was read.
    document = json.loads(json.dumps(document))
    reject(oversteps(document))
    pay_first_income(setup, document)
    return Conversion(document, title, game.notes, leftovers(game))


def _counts(game: Game) -> str:
    land, links = len(game.territories) - len(game.water), sum(map(len, game.links.values())) // 2
    given = len(game.root.seek("map/connection")) + sum(len(grid.links) for grid in game.grids)
    distinct = f" ({links:,} different ones)" * (links < given)
    return (
        f"Read {land:,} land and {len(game.water):,} sea territories, "
        f"{counted(given, 'connection')}{distinct}, {counted(len(game.players), 'player')} "
        f"and {counted(len(game.pieces), 'unit type')}."
    )


def _war(setup: Setup, drawing: Drawing) -> Json:
    hand_over_at_the_start(setup)
    placed = stacks_in(setup, setup.game.placements)
    stacks, control = deployed(setup, placed)
    forces = Forces(setup, stacks)
    nations = Nations(setup, forces, placed, drawing.settings)
    # Events add to what nations can buy, and so come before the economy.
    script = Script(setup, Effects(setup, forces, nations))
    prices = setup.market.price_list()
    objectives = victory.objectives_of(setup, control)
    options = {
        "stacks": {},
        **movement_options(setup),
        **count_stacking(setup, stacks),
        "dice_battle": dice_battle(setup),
        **nations.options(),
        **economy_options(setup, prices),
        "victory_centers": victory.victory_centers(setup, objectives, control),
    }
    if script.events:
        options["events"] = {"events": script.events, "effects": script.effects}
    return {
        "names": {"terrain": {word: terrain.name for word, terrain in setup.terrains.items()}},
        "victory": victory.victory_of(setup, objectives, control),
        "map": _map(setup, drawing),
        "geography": geography_of(setup.terrains, setup.areas),
        "control": {side: setup.named(p for p in control if control[p] is side) for side in Side},
        "formations": forces.formations,
        "units": forces.units,
        "rules": {
            "standard_equipment": False,
            "equipment": {name: {"price": price} for name, price in prices.items()},
            "kinds": KINDS,
            "assets_per_turn": 0,
            "tactical": {"scale": 1},
            "options": options,
        },
        "states": {"nations": nations.state(control)},
    }


def _map(setup: Setup, drawing: Drawing) -> Json:
    game, links = setup.game, setup.game.links
    # A link holds if either end lists it, so a crowded territory's are left to its neighbors.
    crowded = {name for name in links if len(links[name]) > MOST_LINKS}
    listed = {a: [b for b in links[a] if a not in crowded or b in crowded] for a in links}
    for name in (name for name in links if len(listed[name]) > MOST_LINKS):
        cause = f"has more than the limit of {MOST_LINKS} connections"
        raise BadFile(Fault(f"territory {tidy(name)}", cause))

    # Imported late, so that a bad file is refused without numpy.
    from wargame.formats.imports.triplea.ground.shapes import shapes_of

    shapes = shapes_of(game, drawing)
    areas = [
        shapes.areas[name] | {"name": area, "links": setup.named(listed[name])}
        for name, area in setup.areas.items()
    ]
    water = setup.named(name for name in game.territories if name in game.water)
    return ({"wraps_at": shapes.width} if shapes.width else {}) | {"areas": areas, "water": water}
