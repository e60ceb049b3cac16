"""Finds a town by its name, or reads coordinates."""

import re
from collections.abc import Iterator

from anyascii import anyascii

from wargame.atlas.request import AtlasError, Location

LONGEST_TEXT = 200
DWARFS = 8
"""A town with so many times the people of any namesake is taken without asking."""
ALIAS_OUTWEIGHS = 4
"""A town that is only also known by a name counts if it has so many times a namesake's people."""
MOST_CHOICES = 12
DEGREES = r"([-+]?\d{1,3}(?:\.\d+)?)\s*°?\s*"
COORDINATES = re.compile(rf"{DEGREES}([NS]?)[\s,;]+{DEGREES}([EW]?)", re.IGNORECASE | re.ASCII)
SHORT_FORMS = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}
COUNTRY_ALIASES = {"uk": "gb", "britain": "gb", "england": "gb", "scotland": "gb", "wales": "gb"}


def folded(name: str) -> str:
    """In lower-case ASCII words, so that "St. Pölten" and "saint polten" are the same."""
    words = re.findall("[a-z0-9]+", re.sub("['`]", "", anyascii(name).lower()))
    return " ".join(SHORT_FORMS.get(word, word) for word in words)


def find_place(text: str) -> Location:
    """The place meant by "Köln", "cologne", "Paris, FR", "Springfield, Illinois" or "50.5,9.7".

    Raises `AtlasError`, whose `choices` are the namesakes or the near spellings.
    """
    text = " ".join(text.replace("−", "-").split())
    if len(text) > LONGEST_TEXT or not folded(text):
        raise AtlasError("Give a town, such as Fulda, or coordinates, such as 50.55,9.68.")
    if point := _coordinates(text):
        return point
    from wargame.atlas.gazetteer import gazetteer

    # A label ends in coordinates where a province has two towns of one name.
    head, _, tail = text.removesuffix(")").rpartition(" (")
    point = _coordinates(tail) if head else None
    text = head if point else text
    towns = gazetteer()
    for name, within in _readings(text):
        if namesakes := towns.named(name):
            found = [t for t in namesakes if within <= set(map(folded, towns.whereabouts(t)))]
            if found or "," in text:
                break
    else:
        name = text.partition(",")[0]
        near = [towns.location(town) for town in towns.spelled_like(folded(name))]
        advice = "Did you mean one of these?" if near else "Try a larger town, or LAT,LON."
        raise AtlasError(f"The atlas has no town called {name}. {advice}", near)

    people = {town: max(towns.population[town], 100) for town in found}
    own = [town for town in found if folded(towns.name(town)) == name]
    if point and own:
        return towns.location(min(own, key=lambda town: towns.km_from(town, point)))
    found = [
        t for t in found if t in own or not own or people[t] >= ALIAS_OUTWEIGHS * people[own[0]]
    ]
    if len(found) == 1 or (found and people[found[0]] >= DWARFS * people[found[1]]):
        return towns.location(found[0])
    choices = [towns.location(town) for town in (found or namesakes)[:MOST_CHOICES]]
    if not found:
        raise AtlasError(f"The atlas has no {text}. Did you mean one of these?", choices)
    which = "Choose one" if len(found) == len(choices) else "Choose one of the largest"
    message = f"{len(found)} towns are called {text}. {which}, or add its province or country."
    raise AtlasError(message, choices)


def _readings(text: str) -> Iterator[tuple[str, set[str]]]:
    """Each way to part the text into a name and its province or country, the longest name first."""
    parts = text.split("," if "," in text else " ")
    for count in range(len(parts), 0, -1):
        rest = parts[count:] if "," in text else [" ".join(parts[count:])]
        within = {COUNTRY_ALIASES.get(word, word) for word in map(folded, rest) if word}
        yield folded(" ".join(parts[:count])), within


def _coordinates(text: str) -> Location | None:
    if not (match := COORDINATES.fullmatch(text)):
        return None
    latitude = -abs(float(match[1])) if match[2].upper() == "S" else float(match[1])
    longitude = -abs(float(match[3])) if match[4].upper() == "W" else float(match[3])
    if abs(latitude) > 90 or abs(longitude) > 180:
        raise AtlasError("Give the latitude, from -90 to 90, then the longitude, from -180 to 180.")
    return Location(latitude, longitude, label=f"{latitude},{longitude}")
