"""What the properties of GeoJSON features say: their names, sides and terrain."""

import re
from collections import Counter, defaultdict
from itertools import islice

from wargame.formats.areas.geojson import Feature
from wargame.formats.imports.tiled.tilesets import WATER, WORDS
from wargame.formats.spreadsheets.findings import Question, Subject, Topic
from wargame.formats.spreadsheets.known import Known
from wargame.formats.spreadsheets.sheets import folded, quoted, tidy
from wargame.formats.vocabulary import TERRAIN
from wargame.rulebook.map.places import as_area_name
from wargame.rulebook.map.terrain import OPEN
from wargame.rulebook.sides import Side

NAME_LIKE = re.compile(r"name|^nom|title|label|^gen$|^nam$|^nazwa|^n[eé]v$", re.IGNORECASE)
SIDE_KEYS = ("side", "control", "controller", "owner", "faction")
TERRAIN_KEYS = ("terrain", "terraintype", "landcover", "ground", "biome")
WATER_KEYS = ("water", "iswater", "sea", "issea")
CLASS_KEYS = ("type", "kind", "class", "featurecla", "natural")
SEAS = re.compile(r"water|sea|sea zone|ocean|lake|bay|gulf|strait", re.IGNORECASE)
YES = ("1", "true", "yes", "y")
NUMBERED = "(numbers)"
MOST_OFFERED = 60


def name_question(features: list[Feature]) -> Question:
    """The likeliest is called something like name, and tells the most areas apart."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for feature in features:
        for key, value in feature.properties.items():
            if key and key == tidy(key) and (text := _text(value)):
                values[key][text] = None

    def merit(key: str) -> tuple[bool, bool, bool, bool, int]:
        texts = values[key]
        wordy = any(map(str.isalpha, next(iter(texts))))
        named = bool(NAME_LIKE.search(key)) and wordy
        plain = folded(key) == "name"
        return named and 2 * len(texts) > len(features), wordy, plain, named, len(texts)

    said = {*SIDE_KEYS, *TERRAIN_KEYS, *WATER_KEYS}
    keys = sorted((key for key in values if folded(key) not in said), key=merit, reverse=True)
    choices = {
        key: f"{key}: {', '.join(islice(values[key], 2))}"[:60] for key in keys[:MOST_OFFERED]
    }
    choices[NUMBERED] = "None: number the areas"
    words = "Which property names the areas?"
    return Question(Subject(Topic.NAMES), words, choices, next(iter(choices)))


def names_of(features: list[Feature], key: str, notes: list[str]) -> list[str]:
    given = [_text(feature.properties.get(key)) for feature in features]
    names = legal_names(given, notes)
    if key != NUMBERED and (blank := [n for n, text in zip(names, given, strict=True) if not text]):
        notes.append(f"numbered the areas that have no {key}: {some(blank)}")
    return names


def legal_names(given: list[str], notes: list[str]) -> list[str]:
    """Each differs from the others in more than case."""
    wanted = [
        str(as_area_name(text if any(map(str.isalpha, text)) else f"Area {text or number}"))
        for number, text in enumerate(given, 1)
    ]
    taken, seen, names = {name.casefold() for name in wanted}, Counter[str](), []
    for name in wanted:
        seen[stem := name.casefold()] += 1
        if seen[stem] > 1:
            while (numbered := f"{name[:43].rstrip()} ({seen[stem]})").casefold() in taken:
                seen[stem] += 1
            taken.add((name := numbered).casefold())
        names.append(name)
    pairs = zip(given, names, strict=True)
    if changed := [f"{quoted(old)} to {new}" for old, new in pairs if old and old != new]:
        notes.append(f"changed names that an area may not have, or that two had: {some(changed)}")
    return names


def sides_of(features: list[Feature], known: Known, notes: list[str]) -> list[Side | None]:
    said = [_first(feature, SIDE_KEYS) for feature in features]
    if unknown := [quoted(t) for t in dict.fromkeys(said) if t and folded(t) not in known.sides]:
        notes.append(
            f"passed over owners that are neither side: {some(unknown)}; write red or blue"
        )
    return [known.sides.get(folded(text)) for text in said]


def grounds_of(features: list[Feature], known: Known, notes: list[str]) -> list[str]:
    """A terrain for each, or water."""
    own = {folded(word): word for word in known.words.tables[TERRAIN]}
    said = [_first(feature, TERRAIN_KEYS) for feature in features]
    meant = {text: own.get(folded(text)) or terrain_in(text) for text in dict.fromkeys(said)}
    if unknown := [quoted(text) for text, terrain in meant.items() if text and not terrain]:
        notes.append(f"took terrain that the scenario does not have as open: {some(unknown)}")
    return [
        WATER if _is_water(feature) else meant[text] or OPEN
        for feature, text in zip(features, said, strict=True)
    ]


def some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")


def terrain_in(text: str) -> str | None:
    found = (each for each, words in WORDS.items() if re.search(rf"\b({words})s?\b", text.lower()))
    return next(found, None)


def _is_water(feature: Feature) -> bool:
    flagged = _first(feature, WATER_KEYS).casefold() in YES
    return flagged or bool(SEAS.fullmatch(_first(feature, CLASS_KEYS)))


def _first(feature: Feature, keys: tuple[str, ...]) -> str:
    found = {folded(key): value for key, value in feature.properties.items() if len(key) < 20}
    return next(filter(None, (_text(found.get(key)) for key in keys)), "")


def _text(value: object) -> str:
    return tidy(str(value)) if isinstance(value, str | int | float) else ""
