"""Terrain, from territory effects. Each mix of effects that a territory has is one terrain."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from wargame.formats.areas.properties import terrain_in
from wargame.formats.imports.tiled.tilesets import WATER
from wargame.formats.imports.triplea.files.attachments import EFFECT, TERRITORY, Options
from wargame.formats.imports.triplea.files.game import Game
from wargame.formats.imports.triplea.files.tags import Names
from wargame.formats.imports.triplea.forces.pieces import ARMY, Pieces
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import slug
from wargame.rulebook.map.terrain import OPEN, STANDARD_TERRAIN

IMPASSABLE = "impassable"
MOST_MIXES = 80
LOOKS = {
    "desert|sand": {"color": "#e2c27d", "sign": "dunes"},
    "tundra|snow|ice|arctic|winter": {"color": "#dfe8ec", "sign": "ice"},
    "jungle": {"sign": "palms"},
}
PROHIBITIVE_CHARGE = 1_000


class Terrain(NamedTuple):
    name: str
    effects: list[Options]
    territories: list[str]


def impassable_land(game: Game) -> list[str]:
    """Land that no player owns is so too, where the game shuts it or charges too much for it."""
    charge = game.properties.peek("neutralCharge")
    dear = charge.isdecimal() and len(charge) >= len(str(PROHIBITIVE_CHARGE))
    if dear or charge == "0":
        game.properties.take("neutralCharge")
    shut = game.properties.flag("Neutrals Are Impassable") or dear
    return [
        name
        for name in game.territories
        if name not in game.water
        and (
            game.options(TERRITORY, name).flag("isImpassable") or (shut and name not in game.owners)
        )
    ]


def terrains_of(game: Game, pieces: Pieces, impassable: Collection[str]) -> dict[str, Terrain]:
    """By Fulda's word for each."""
    tags = {tag.peek("name"): tag for tag in game.root.seek("territoryEffectList/territoryEffect")}
    effects = Names("effect", (name for name in tags if _tells_on_land(game, pieces, name)))
    mixes: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in game.territories:
        options = game.options(TERRITORY, name)
        given = (part for option in options.seek("territoryEffect") for part in option.parts)
        mix = tuple(sorted(effects.among(given)))
        is_open = name not in game.water and name not in impassable
        if mix and is_open and (mix in mixes or len(mixes) < MOST_MIXES):
            options.names("territoryEffect", effects)
            mixes[mix].append(name)
    terrains = {IMPASSABLE: Terrain(IMPASSABLE, [], list(impassable))} if impassable else {}
    for mix, territories in mixes.items():
        stem = re.sub("^[^a-z]+", "", slug(" ".join(mix))).replace("-", "_")[:17] or "terrain"
        word = next(w for w in _numbered(stem) if w not in (*terrains, OPEN, WATER, IMPASSABLE))
        name = " and ".join(tags[effect].take("name") for effect in mix).replace("_", " ").lower()
        terrains[word] = Terrain(name[:60], [game.options(EFFECT, e) for e in mix], territories)
    return terrains


def _tells_on_land(game: Game, pieces: Pieces, effect: str) -> bool:
    """One that only keeps ships or aircraft out is no terrain."""
    options = game.options(EFFECT, effect)
    barred = game.pieces.among(p for each in options.seek("unitsNotAllowed") for p in each.parts)
    return options.keys() != {"unitsnotallowed"} or bool(pieces.those(barred, ARMY))


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in range(2, MOST_MIXES + 3))


def geography_of(terrains: Mapping[str, Terrain], areas: Mapping[str, str]) -> Json:
    own = {word: _looks(each.name) for word, each in terrains.items()}
    own |= {IMPASSABLE: {"color": "#9a9a94", "sign": "dots"}} if IMPASSABLE in own else {}
    return {
        "terrain_types": {
            word: looks for word, looks in own.items() if word not in STANDARD_TERRAIN
        },
        "terrain": {w: [areas[name] for name in each.territories] for w, each in terrains.items()},
    }


def _looks(name: str) -> Json:
    like = terrain_in(name)
    special = next((looks for words, looks in LOOKS.items() if re.search(words, name)), {})
    return {"like": like if like in STANDARD_TERRAIN else OPEN} | special
