"""The small war with pieces and plants. Rows 1 and 7 are water, each hex a sea zone of its own.

Redland has works in H2 and a camp in E6. Blueland has works in B2 and D6.
"""

from copy import deepcopy

from tests.wargame.rulebook.options.theater.war_economy import economy
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.map.places import place_named
from wargame.rulebook.options.economy.industry.records import Job, Schedule

PRICES = {"Rifles": 3, "Tank": 6, "Staff": 10, "Bunker": 5, "Plane": 8, "Escort": 5, "Ferry": 7}
KINDS = {"Plane": "wing", "Escort": "fleet", "Ferry": "fleet", "Bunker": "fort"}
TERMS = {
    "Staff": {"at_once": 1, "nations": ["redland"]},
    "Bunker": {"on_site": 2, "least_value": 1},
    "Tank": {"prices": {"blueland": 7}},
}
CAMP = {"name": "Camp", "price": 9, "pieces": 1, "builds": ["Rifles"], "survives_capture": False}
WORKS = {"name": "Works", "price": 20, "output": 7, "pieces": 4, "least_value": 5, "rail": 3}
WORKS |= {"stops_at": 3, "destroyed_at": 6, "capture_damage": 2, "repair_price": 2, "anti_air": 2}
VALUES = {"H2": 5, "G2": 2, "H5": 6, "E6": 5, "F3": 1, "B2": 5, "D6": 5, "C2": 3}


def war_of_pieces(*, treasury=100, income=(), industry=(), ships=(), **options):
    """`ships` are tuples of a formation, a place and what it holds."""
    designs = [
        {"name": name, "price": price, "kind": KINDS.get(name, "brigade")} | TERMS.get(name, {})
        for name, price in PRICES.items()
    ]
    sites = {"H2": "Works", "E6": "Camp", "B2": "Works", "D6": "Works"}
    if industry is not None:
        options["industry"] = {"types": [CAMP, WORKS], "sites": sites, "designs": designs}
        options["industry"] |= dict(industry)
    options["territory_income"] = {"points_per_pu": 1, "territory": VALUES} | dict(income)
    document = economy(treasury=treasury, production=None, **options)
    water = [f"{column}{row}" for column in "ABCDEFGHI" for row in (1, 7)]
    document["map"]["water"] = water
    document["geography"]["towns"] = [
        t for t in document["geography"]["towns"] if t["hex"] not in water
    ]
    for nation in document["rules"]["options"]["nations"]["nations"]:
        nation["ground"] = [place for place in nation["ground"] if place not in water]
    rules = document["rules"]
    rules["equipment"] = {name: {"price": price} for name, price in PRICES.items()}
    rules["standard_equipment"] = True
    rules["kinds"]["fort"] = {"stacking": 0, "pays_to_attack": False, "digs": False, "moves": False}
    document["units"] += [
        {"id": f"ship{n}", "name": f"Ship {n}", "label": "S", "arm": "warship", "size": "brigade"}
        | {"formation": formation, "kind": "fleet", "hex": hex, "equipment": held}
        for n, (formation, hex, held) in enumerate(ships)
    ]
    return deepcopy(document)


def with_plants(document):
    """Any scenario with nations, where they can buy its equipment at their supply sources."""
    document, opening = deepcopy(document), read_scenario(document).opening
    kinds = {item: unit.kind for unit in opening.units.values() for item in unit.equipment}
    document["rules"]["options"]["industry"] = {
        "types": [WORKS | {"least_value": 1}],
        "sites": {str(at): "Works" for places in opening.board.sources.values() for at in places},
        "designs": [{"name": item, "price": 9, "kind": kind} for item, kind in kinds.items()],
    }
    return document


def job(at, formation=None, zone=None, repair=0, plant=None, **pieces):
    return Job(place_named(at), pieces, formation, zone and place_named(zone), repair, plant)


def jobs(*each):
    return Schedule(each)
