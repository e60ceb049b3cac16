"""The game's rules, as options with the files' data for their settings."""

from collections import defaultdict
from collections.abc import Sequence

from wargame.formats.imports.clash_of_steel.counters import (
    ARMOR,
    INFANTRY,
    KINDS,
    STRENGTH_POINT,
    price_list,
    ship_classes,
)
from wargame.formats.imports.clash_of_steel.countries import Country
from wargame.formats.imports.clash_of_steel.designs import designs_of
from wargame.formats.imports.clash_of_steel.forces import TURNS_TO_A_GAME_TURN, Forces
from wargame.formats.imports.clash_of_steel.records import CLIMATES, MAJOR_CITY, RESOURCE, Service
from wargame.formats.imports.clash_of_steel.survey import Survey
from wargame.formats.json_text import Json
from wargame.rulebook.planning.routes import LONGEST

POINTS = {INFANTRY: 3, ARMOR: 7}
"""The action points of the units that neutrals raise."""
DAYS_PER_TURN = 60 // TURNS_TO_A_GAME_TURN


def rules_of(survey: Survey, countries: Sequence[Country], forces: Forces) -> Json:
    army, designs = forces.serving(Service.LAND), dict(designs_of(forces))
    ships = [unit for unit in (*forces.records.values(), *designs) if unit.service == Service.SEA]
    points = {id: min(unit.most_points, LONGEST) for id, unit in army.items()}
    homes = {str(hex): each.camp for each in countries if each.camp for hex in each.cities}
    sea: Json = {"zones": forces.seas.zones(), "ports": list(map(str, forces.seas.berths))}
    sea["ships"] = ship_classes(ships)
    return {
        "standard_equipment": False,
        "equipment": price_list(ships),
        "kinds": KINDS,
        "stacking_limit": 1,
        "assets_per_turn": 0,
        "tactical": {"scale": 2},
        "options": {
            "action_points": {"kinds": POINTS, "units": points},
            "terrain_costs": {},
            "zones_of_control": {},
            "overrun": {},
            "redeployment": {},
            "contested_ground": {},
            "terrain_defense": {"strength_point": STRENGTH_POINT},
            "supply_value": {"homes": homes},
            "condition": {},
            "odds_table": {"strength_point": STRENGTH_POINT},
            "air": {},
            "weather": {"zones": _climates(survey), "days_per_turn": DAYS_PER_TURN},
            "nations": {
                "nations": [_nation(survey, each, forces) for each in countries],
                "armies": forces.levies,
            },
            "politics": {},
            "production": {
                "every": TURNS_TO_A_GAME_TURN,
                "cities": list(map(str, survey.cities)),
                "resources": [
                    str(hex) for hex, at in survey.land.items() if at.terrain == RESOURCE
                ],
                "designs": list(designs.values()),
            },
            "research": {},
        }
        | ({"sea": sea} if sea["zones"] else {}),
    }


def states_of(forces: Forces) -> Json:
    """A unit that is not on the map yet may have 0 for both, and then gets the usual values."""
    units = (forces.serving(Service.LAND) | forces.serving(Service.AIR)).items()
    efficiency = {id: min(unit.efficiency, 100) for id, unit in units if unit.efficiency}
    morale = {id: min(max(unit.morale, 1), 100) for id, unit in units if unit.has_a_counter}
    states: Json = {"condition": {"efficiency": efficiency, "morale": morale}}
    return states | ({"sea": {"in_port": forces.in_port}} if forces.in_port else {})


def _climates(survey: Survey) -> dict[str, list[str]]:
    """The option takes the rest to be temperate."""
    zones = defaultdict(list)
    for hex, cell in survey.cells.items():
        if (climate := CLIMATES[cell.climate]) != CLIMATES[0]:
            zones[climate].append(str(hex))
    return zones


def _nation(survey: Survey, country: Country, forces: Forces) -> Json:
    formations = forces.formations_of.get(country.id, [])
    # One that is at war with no army has been conquered already.
    cities = country.cities if formations or not country.side else []
    nation = {
        "id": country.id,
        "name": country.name,
        "side": country.side,
        "government": forces.governments.get(country.id),
        "formations": formations,
        "capital": str(cities[0]) if cities else None,
        "strongholds": [str(hex) for hex in cities[1:] if survey.land[hex].terrain == MAJOR_CITY],
        "ground": list(map(str, country.ground)),
    }
    return {key: value for key, value in nation.items() if value}
