"""Gives the land to the two sides."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from wargame.atlas import world
from wargame.atlas.mapping.cells import Cells
from wargame.atlas.mapping.rivers import cross
from wargame.atlas.mapping.sheet import PIXELS
from wargame.atlas.request import AtlasError, Country, Front
from wargame.atlas.world import Array
from wargame.rulebook.sides import Side

FEWEST_CELLS = 4
ROOMY_ISLAND = 15
"""In hexes. The war is on the land nearest the center if it has so many, or else the largest."""
FAIR_SHARE = 0.1
"""Of the land, for a side that the user did not choose."""
MOSTLY = 0.6
USUAL_SIDES = {
    Side.RED: "BY CN CU IR KP RU SY",
    Side.BLUE: "AL BE BG CA CZ DE DK EE ES FI FR GB GE GR HR HU IL IN IS IT JP KR LT LU LV ME MK NL"
    " NO PH PL PT RO SE SI SK TR TW UA US",
}
"""As wargames usually cast them. They are only a first suggestion."""
HALVES = ("Eastern", "Southern", "Western", "Northern")
LONGEST_NAME = 40

Codes = dict[Side, tuple[str, ...]]


@dataclass(frozen=True)
class Division:
    ground: dict[Side, list[int]]
    armies: Codes
    names: dict[Side, str]


def countries_of(cells: Cells) -> tuple[Country, ...]:
    if not cells.ashore:
        raise AtlasError("There is only open sea there. Choose a town, or check the coordinates.")
    counts, known = Counter(cells.countries[cells.land].tolist()), world.index()["countries"]
    return tuple(
        Country(known[number][0], known[number][1], count / len(cells.ashore))
        for number, count in counts.most_common()
    )


def divide(cells: Cells, countries: tuple[Country, ...]) -> Division:
    request, known = cells.sheet.request, world.index()["countries"]
    codes = np.array([each[0] for each in known])[cells.countries]
    typed = {Side.RED: request.red, Side.BLUE: request.blue}
    armies = {side: _checked(typed[side], countries, bool(request.front)) for side in Side}
    lands = cells.mesh.groups(cells.ashore)
    if len(lands[0]) < FEWEST_CELLS:
        raise AtlasError(
            "There is too little land there to fight over. Choose a town, or a finer scale."
        )
    nearest = min(lands, key=lambda land: abs(cells.centers[land] - cells.sheet.origin).min())
    roomy = np.isin(cells.mesh.labels, nearest).sum() >= ROOMY_ISLAND * PIXELS**2
    theater = nearest if roomy and len(nearest) >= FEWEST_CELLS else lands[0]
    if request.front:
        red = _is_left_of(cells, request.front) == request.front.red_on_left
        held = {Side.RED: cells.land & red, Side.BLUE: cells.land & ~red}
        armies = {side: armies[side] or _commonest(codes[held[side]])[:1] for side in Side}
    else:
        armies = _completed(cells, codes, theater, armies)
        held = _split(
            cells, {side: np.isin(codes, armies[side]) for side in Side}, [theater, *lands]
        )
    if not any(all(held[side][land].any() for side in Side) for land in lands):
        if request.front:
            raise AtlasError("The front must cross the land, and leave some to each side.")
        raise AtlasError(
            f"{' and '.join(_name(armies[side]) for side in Side)} do not meet by land on this map,"
            " and no unit can cross the sea. Choose other countries, or draw a front."
        )
    names = {side: _name(armies[side]) for side in Side}
    if set(armies[Side.RED]) == set(armies[Side.BLUE]) or len(set(names.values())) == 1:
        way = cells.centers[held[Side.RED]].mean() - cells.centers[held[Side.BLUE]].mean()
        quarter, whole = round(np.angle(way) / (np.pi / 2)), names[Side.RED]
        names = {
            side: f"{HALVES[(quarter + 2 * (side is Side.BLUE)) % 4]} {whole}" for side in Side
        }
    return Division({side: np.flatnonzero(held[side]).tolist() for side in Side}, armies, names)


def _checked(
    typed: Iterable[str], countries: tuple[Country, ...], anywhere: bool
) -> tuple[str, ...]:
    """A country's name or three-letter code will do as well. A drawn front lets any army fight."""
    known = world.index()["countries"][world.FIRST_COUNTRY :]
    meant = {word.casefold(): each for each in known for word in each}
    meant["uk"] = meant["gb"]
    there = ", ".join(f"{country.code} ({country.name})" for country in countries)
    codes = []
    for word in typed:
        if not (country := meant.get(word.strip().casefold())):
            raise AtlasError(f"{word[:40]} is not a country's code. This map has {there}.")
        if not anywhere and country[0] not in [each.code for each in countries]:
            raise AtlasError(f"{country[1]} ({country[0]}) is not on this map, which has {there}.")
        codes.append(country[0])
    return tuple(dict.fromkeys(codes))


def _commonest(codes: Array) -> tuple[str, ...]:
    return tuple(code for code, _ in Counter(codes.tolist()).most_common())


def _completed(cells: Cells, codes: Array, theater: list[int], armies: Codes) -> Codes:
    """Fills in the sides that the user left out."""
    present = _commonest(codes[theater])
    if all(armies.values()):
        return armies
    if given := armies[Side.RED] or armies[Side.BLUE]:
        others = tuple(code for code in present if code not in given)
        return {side: armies[side] or others or given for side in Side}

    inside = set(theater)

    def is_fair(army: Iterable[str]) -> bool:
        return bool(np.isin(codes[theater], list(army)).mean() >= FAIR_SHARE)

    borders = {frozenset(codes[[a, b]].tolist()) for a, b in cells.land_links if a in inside}
    usual = {
        side: tuple(code for code in present if code in USUAL_SIDES[side].split()) for side in Side
    }
    facing = any(frozenset(pair) in borders for pair in product(*usual.values()))
    if facing and all(map(is_fair, usual.values())):
        return usual
    by_nearness = np.argsort(abs(cells.centers[theater] - cells.sheet.origin), kind="stable")
    home, *abroad = dict.fromkeys(codes[theater][by_nearness].tolist())
    middles = {code: cells.centers[theater][codes[theater] == code].mean() for code in present}
    for other in (code for code in abroad if frozenset((home, code)) in borders):
        blue, red = sorted(
            (home, other), key=lambda code: (code in usual[Side.RED], middles[code].real)
        )
        chosen: Codes = {Side.RED: (red,), Side.BLUE: (blue,)}
        if np.isin(codes[theater], [red, blue]).mean() < MOSTLY:
            # Two countries alone would fight in a corner, so the others join the nearer.
            for code in (code for code in present if code not in (red, blue)):
                side = min(Side, key=lambda side: abs(middles[code] - middles[chosen[side][0]]))
                chosen[side] += (code,)
        if all(map(is_fair, chosen.values())):
            return chosen
    return dict.fromkeys(Side, (home,) if is_fair([home]) else present[:1])


def _split(cells: Cells, held: dict[Side, Array], lands: list[list[int]]) -> dict[Side, Array]:
    """Halves the ground that both claim. Red has the half nearer its own, or the east or north."""
    shared = held[Side.RED] & held[Side.BLUE]
    if not shared.any():
        return held
    land = (
        lands[0] if shared[lands[0]].sum() > 1 else max(lands, key=lambda land: shared[land].sum())
    )
    points = cells.centers[land][shared[land]]
    way = sum(
        sign * (cells.centers[own].mean() - points.mean())
        for side, sign in ((Side.RED, 1), (Side.BLUE, -1))
        if (own := held[side] & ~shared).any()
    ) or (1 if points.real.std() >= points.imag.std() else -1j)
    # A slight slant keeps a whole column of hexes from tying for the middle.
    way = np.conj(way * (1 + 0.02j))
    red = (cells.centers * way).real > np.median((points * way).real)
    return {
        Side.RED: held[Side.RED] & (red | ~shared),
        Side.BLUE: held[Side.BLUE] & ~(red & shared),
    }


def _is_left_of(cells: Cells, front: Front) -> Array:
    """By how often the way to each cell crosses the line, from a point just to its left."""
    sheet = cells.sheet
    points = [complex(east * sheet.width, south * sheet.height) for east, south in front.points]
    legs = [(start, end) for start, end in pairwise(points) if start != end]
    start, end = max(legs, key=lambda leg: abs(leg[1] - leg[0]))
    left = np.array(start + (end - start) * (0.4321 - 1e-6j))
    for inner, outer in (legs[0][::-1], legs[-1]):
        legs.append(
            (outer, outer + (outer - inner) / abs(outer - inner) * (sheet.width + sheet.height))
        )
    crossings = sum(cross(left, cells.centers, *map(np.array, leg)).astype(int) for leg in legs)
    return np.asarray(crossings % 2 == 0)


def _name(army: tuple[str, ...]) -> str:
    known = {each[0]: each[1] for each in world.index()["countries"]}
    names = [known[code] for code in army]
    both = " and ".join(names)
    return (
        both
        if len(names) == 1 or (len(names) == 2 and len(both) <= LONGEST_NAME)
        else f"{names[0]} and allies"
    )
