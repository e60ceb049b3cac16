"""Finding a town, a unit or a hex by name, among what the reader knows."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, normalize

from campaign.cache import memoized
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.area_map import AreaMap
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.position import Position

LONGEST = 100
"""Characters in a search."""

# Letters that Unicode does not take apart into a plain one and an accent.
PLAIN = str.maketrans(dict(zip("øłđðħ\N{LATIN SMALL LETTER DOTLESS I}", "olddhi", strict=True)))
LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Match(NamedTuple):
    """A unit that is out of sight has the hex where it was last seen."""

    name: str
    hex: Place
    kind: str
    unit: Unit | None = None


class _Entry(NamedTuple):
    """Something with a name. A unit's entry has its id, since its place changes."""

    subject: Match | str
    names: tuple[str, ...]
    """Each way to spell it, with no spaces."""
    words: str
    """Those of its names, and of a unit's formation, each after a space."""


def search(scenario: Scenario, known: Position, text: str) -> list[Match]:
    """The best first. Case, accents and punctuation make no difference."""
    words = _words(text)
    if not words:
        return []
    whole, starts = "".join(words), [f" {word}" for word in words]
    ranked = []
    parts = (
        id for id in known.units if id not in scenario.opening.units and id in scenario.insignia
    )
    for entry in (*_index(scenario), *(_entry(id, scenario.insignia[id].name) for id in parts)):
        rank = _rank(entry, whole, starts)
        if rank is not None and (match := _match(scenario, known, entry.subject)):
            ranked.append((rank, match))
    ranked.sort(key=lambda pair: pair[0])
    return [*_hexes(scenario, known, whole), *(match for _, match in ranked)]


def _rank(entry: _Entry, whole: str, starts: list[str]) -> int | None:
    if whole in entry.names:
        return 0
    if any(name.startswith(whole) for name in entry.names):
        return 1
    if all(start in entry.words for start in starts):
        return 2
    return 3 if any(whole in name for name in entry.names) else None


def _match(scenario: Scenario, known: Position, subject: Match | str) -> Match | None:
    if isinstance(subject, Match):
        return subject
    unit = known.units.get(subject)
    hex = unit and (unit.hex or (unit.last_seen and unit.last_seen.hex))
    return Match(scenario.insignia[subject].name, hex, "unit", unit) if hex else None


def _hexes(scenario: Scenario, known: Position, name: str) -> Iterator[Match]:
    if isinstance(hex := known.board.graph.find(name), Hex):
        yield Match(scenario.place(hex), hex, "hex")


@memoized(lambda entries: 500 * len(entries))
def _index(scenario: Scenario) -> list[_Entry]:
    land = scenario.geography
    places = [Match(town.name, town.hex, town.size) for town in land.towns]
    places += [Match(region.name, region.hex, "region") for region in land.regions]
    if isinstance(areas := scenario.opening.board.graph, AreaMap):
        named = {place.name for place in places}
        places += [Match(str(area), area, "area") for area in areas if str(area) not in named]
    entries = [_entry(place, place.name) for place in sorted(places)]
    for id, unit in scenario.opening.units.items():
        insignia, formation = scenario.insignia[id], scenario.formation_names[unit.formation]
        entries.append(_entry(id, insignia.name, insignia.label, within=formation))
    return entries


def _entry(subject: Match | str, *names: str, within: str = "") -> _Entry:
    spelled_out = (normalize("NFC", name).casefold().translate(UMLAUTS) for name in names)
    spellings = [_words(name) for name in (*names, *spelled_out)]
    words = dict.fromkeys(word for each in (*spellings, _words(within)) for word in each)
    return _Entry(subject, tuple(set(map("".join, spellings))), " " + " ".join(words))


def _words(text: str) -> list[str]:
    letters = normalize("NFKD", text).casefold().translate(PLAIN).translate(LIGATURES)
    return re.findall(r"[^\W_]+", "".join(each for each in letters if not combining(each)))
