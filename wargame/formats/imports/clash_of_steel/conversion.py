"""A whole scenario from the game's files, with notes on what was guessed and what was left out."""

import json
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from wargame.formats.faults import Fault, reject
from wargame.formats.fields import ranges_of
from wargame.formats.imports.clash_of_steel import archive
from wargame.formats.imports.clash_of_steel.countries import (
    SIDE_NAMES,
    SIDES,
    Country,
    countries_of,
)
from wargame.formats.imports.clash_of_steel.designs import designs_of
from wargame.formats.imports.clash_of_steel.forces import LAST_TURN, Forces
from wargame.formats.imports.clash_of_steel.ground import geography_of, map_of
from wargame.formats.imports.clash_of_steel.records import MAJOR_CITY, Service, read_records
from wargame.formats.imports.clash_of_steel.rules import rules_of, states_of
from wargame.formats.imports.clash_of_steel.survey import Survey, surveyed
from wargame.formats.json_text import Json
from wargame.formats.turn.turn_file import FORMAT
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side

MOST_NAMED = 5


def converted(files: Mapping[str, bytes]) -> tuple[Json, list[str]]:
    """The scenario, and the notes. Raises `BadFile`."""
    survey = surveyed(read_records(files))
    countries = countries_of(survey)
    forces = Forces(survey, countries)
    reject(_missing_sides(forces))
    held = _control(survey, forces)
    document = {
        "format": FORMAT,
        "id": "clash-of-steel",
        "title": "Clash of Steel",
        "credits": ["Converted from files of Clash of Steel."],
        "game": {"name": "a tabletop game of the 1940s", "group": "division"},
        "sides": {side: {"name": name} for side, name in SIDE_NAMES.items()},
        "victory": _victory(survey, forces, held),
        "map": map_of(survey) | {"sources": _sources(countries, forces)},
        "geography": geography_of(survey),
        "control": {side: ranges_of(hex for hex in held if held[hex] is side) for side in Side},
        "formations": forces.formations,
        "units": forces.units,
        "rules": rules_of(survey, countries, forces),
        "states": states_of(forces),
    }
    # Sides become plain text, as in a file that was read.
    return json.loads(json.dumps(document)), list(_notes(survey, countries, forces))


def _missing_sides(forces: Forces) -> Iterator[Fault]:
    for side, name in SIDE_NAMES.items():
        if not _fronts(forces, side):
            cause = f"no country that is at war has a land unit on the map for the {name}"
            yield Fault(archive.UNITS, cause)


def _fronts(forces: Forces, side: Side) -> list[Hex]:
    """Where a side's land units stand."""
    fielded = set(forces.records.values())
    return [
        forces.survey.hex_of(unit)
        for country in forces.countries
        if country.side is side
        for unit in country.units
        if unit in fielded and unit.has_a_counter and unit.service == Service.LAND
    ]


def _control(survey: Survey, forces: Forces) -> dict[Hex, Side]:
    """A unit's own hex is its side's, and so is all of a neutral that is bound to that side."""
    held = {hex: SIDES[cell.control] for hex, cell in survey.land.items() if cell.control in SIDES}
    held |= {hex: country.camp for hex, country in forces.closed.items() if country.camp}
    for country in forces.countries:
        stands = (survey.hex_of(unit) for unit in country.units if unit.has_a_counter)
        if country.side:
            held |= {hex: country.side for hex in stands if hex not in forces.closed}
    return held


def _sources(countries: Sequence[Country], forces: Forces) -> dict[Side, list[str]]:
    """The capitals of the countries with forces."""
    sources = {}
    for side in Side:
        armed = (
            each for each in countries if each.camp is side and each.id in forces.formations_of
        )
        capitals = [each.capital for each in armed if each.capital]
        sources[side] = list(map(str, capitals or _fronts(forces, side)[:1]))
    return sources


def _victory(survey: Survey, forces: Forces, held: Mapping[Hex, Side]) -> Json:
    """The files have no way to win, so the Axis must take a third of what the Allies hold."""
    majors = [hex for hex in survey.cities if survey.land[hex].terrain == MAJOR_CITY]
    for places in (majors, survey.cities, _fronts(forces, Side.BLUE)):
        objectives = [hex for hex in places if hex in held and hex not in forces.closed]
        if allied := sum(held[hex] is Side.BLUE for hex in objectives):
            break
    needs = len(objectives) - allied + ceil(allied / 3)
    return {"last_turn": LAST_TURN, "objectives": list(map(str, objectives)), "red_needs": needs}


def _notes(survey: Survey, countries: Sequence[Country], forces: Forces) -> Iterator[str]:
    yield (
        "No original files of the game have been tried, only ones written from a description. "
        "Compare the map with the game's."
    )
    yield f"Positions count from {survey.origin}, since that fits the cities and units best."
    if survey.added_rows:
        yield "A row of water is added in the north, since the coasts show the first row shifted."
    for side, name in (*SIDE_NAMES.items(), (None, "Neutral")):
        if members := [each.name for each in countries if each.side is side]:
            yield f"{name}: {', '.join(members)}."
    yield (
        "The files have no date, formations, HQs, capitals, income or way to win, so these are "
        "made up. Neutrals lean to neither side. You can change all this in the editor."
    )
    spare = [unit for unit in survey.records.units if not unit.in_play]
    for reason, units in {"they are unbought or eliminated": spare, **forces.left_out}.items():
        if units:
            yield f"Left out, since {reason}: {_listed([unit.name for unit in units])}."
    if any(design["most"] for _, design in designs_of(forces)):
        yield "Major nations can build as many units of each arm as they have unbought."
    seas = forces.seas
    if inland := [
        survey.names.get(hex, str(hex)) for hex in seas.harbors if hex not in seas.berths
    ]:
        yield f"Not ports, since they touch no sea zone: {_listed(inland)}."
    if forces.in_port:
        yield "A ship whose x and y are no sea or friendly port starts in its first home port."
    yield "Left out: each unit's picture, supply level and remaining action points."


def _listed(names: Sequence[str]) -> str:
    more = len(names[MOST_NAMED:])
    return ", ".join(names[:MOST_NAMED]) + f" and {more:,} more" * bool(more)
