"""What each major nation can build, from its units that the game offers for sale."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from wargame.formats.imports.clash_of_steel.counters import (
    counter_of,
    full_strength_of,
    strength_of,
)
from wargame.formats.imports.clash_of_steel.forces import TURNS_TO_A_GAME_TURN, Forces
from wargame.formats.imports.clash_of_steel.records import COUNTRIES, Service, UnitRecord
from wargame.formats.json_text import Json
from wargame.formats.spreadsheets.naming import slug
from wargame.rulebook.options.theater.purchases import NUMBERS

ADJECTIVES = {
    "germany": "German",
    "italy": "Italian",
    "england": "British",
    "russia": "Soviet",
    "usa": "US",
}
NOUNS = {
    "infantry": "Corps",
    "armor": "Tank Corps",
    "aircraft": "Air Fleet",
    "warship": "Battleship",
}


def designs_of(forces: Forces) -> Iterator[tuple[UnitRecord, Json]]:
    """One for each nation and arm, with the record that it copies: the commonest for sale.

    An arm with none for sale has a design too, since lost units are rebuilt on its terms.
    """
    alike: dict[tuple[str, str], list[UnitRecord]] = defaultdict(list)
    for unit in forces.survey.records.units:
        if _is_buildable(unit, forces):
            alike[slug(COUNTRIES[unit.country]), counter_of(unit)["arm"]].append(unit)
    for (nation, arm), units in alike.items():
        for_sale = [unit for unit in units if unit.for_sale]
        times = Counter((unit.cost, strength_of(unit)) for unit in for_sale or units)
        model = max(for_sale or units, key=lambda unit: times[unit.cost, strength_of(unit)])
        design = {
            "name": f"{ADJECTIVES[nation]} {NOUNS.get(arm, arm.title())}",
            "nations": [nation],
            "price": max(model.cost, 1),
            "delay": TURNS_TO_A_GAME_TURN,
            "most": min(len(for_sale), NUMBERS),
            "kind": counter_of(model)["kind"],
            "arm": arm,
            "equipment": full_strength_of(model),
        }
        yield model, design


def _is_buildable(unit: UnitRecord, forces: Forces) -> bool:
    can_serve = unit.service != Service.SEA or bool(forces.seas.berths)
    return (
        slug(COUNTRIES[unit.country]) in forces.governments and can_serve and strength_of(unit) > 0
    )
