"""The narrow sea's ground for a game of loose pieces, with no ports, HQs or supply.

Each hex of water is a zone, so six zones lie between Blue's column C and Red's column J.
"""

from tests.wargame.boards import play
from tests.wargame.narrow_sea import GROUND, SIDES
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.planning.forecast import Forecast

PRICES = {"Rifles": 3, "Marines": 4, "Tank": 6, "Fighter": 10, "Bomber": 12, "Dakota": 8}
PRICES |= {"Rocket": 4, "Convoy": 7, "Destroyer": 5, "Cruiser": 9, "Battleship": 20}
PRICES |= {"Submarine": 6, "Carrier": 14}
SEA = {
    "needs_ports": False,
    "sail_and_land": True,
    "repair_at": "coast",
    "landing_percent": 100,
    "ships": {
        "Convoy": {"guns": 0, "hull": 1, "speed": 2, "capacity": 7},
        "Destroyer": {"hull": 1, "speed": 3, "hunter": True},
        "Cruiser": {"guns": 2, "speed": 3, "bombard": 2, "capacity": 2, "takes": ["Marines"]},
        "Battleship": {"guns": 4, "speed": 2, "bombard": 4},
        "Submarine": {"hull": 1, "speed": 2, "raid": 1, "submarine": True},
        "Carrier": {"speed": 2, "deck": 2},
    },
    "cargo": {"Marines": 2, "Rifles": 3, "Tank": 4, "Fighter": 1},
}
AIR = {
    "aircraft": {
        "Fighter": {"move": 4},
        "Bomber": {"move": 8},
        "Dakota": {"move": 8, "capacity": 4},
        "Rocket": {"move": 3, "one_way": True},
    },
    "cargo": {"Marines": 2, "Rifles": 3},
    "strikes_at_sea": True,
    "unsupplied_percent": 100,
    "evacuation_percent": 0,
}
STACKING = {
    "pieces": dict.fromkeys(("Rifles", "Marines", "Tank"), 20),
    "craft": {"Fighter": 6, "Destroyer": 4},
    "groups": [{"name": "capital ships", "types": ["Battleship", "Carrier"], "most": 3}],
}
DICE = {
    "units": {name: {"attack": 1 + n // 6, "defense": 2} for name, n in PRICES.items()},
    "support": [],
    "suppression": [],
}
ZONES = [{"name": f"Sea {c}{r}", "station": f"{c}{r}"} for c in "DEFGHI" for r in range(1, 8)]
LAND = GROUND | {"map": GROUND["map"] | {"sources": {}}}
KINDS = {"army": "land", "wing": "air", "fleet": "sea"}


def army(hex=None, aboard=None, **pieces):
    return {"kind": "army", "hex": hex, "equipment": pieces} | (
        {"aboard": aboard} if aboard else {}
    )


def wing(hex, **pieces):
    return {"kind": "wing", "hex": hex, "equipment": pieces}


def fleet(hex, **pieces):
    return {"kind": "fleet", "hex": hex, "equipment": pieces}


def _rules(sea, options):
    free = {"stacking": 0, "pays_to_attack": False, "digs": False}
    own = {"sea": SEA | {"zones": ZONES} | (sea or {}), "air": AIR, "count_stacking": STACKING}
    return {
        "kinds": {kind: free | {"domain": domain} for kind, domain in KINDS.items()},
        "equipment": {name: {"price": price} for name, price in PRICES.items()},
        "options": own | (options or {}),
    }


def turn_on_the_open_sea(units, orders=None, *, sea=None, options=None, **keys):
    """A turn file. A unit's id begins with its side's letter."""
    own = {
        "turn": 2,
        "rules": _rules(sea, options),
        "formations": [{"id": side, "side": side} for side in SIDES.values()],
        "units": [{"id": id, "formation": SIDES[id[0]]} | each for id, each in units.items()],
        "orders": orders or {},
    }
    return LAND | own | keys


def on_the_open_sea(*given, **keys):
    return play(turn_on_the_open_sea(*given, **keys))


def open_sea(units, *, objectives=("B4", "K4"), sea=None, options=None, **keys):
    """A scenario."""
    arms = {"army": "infantry", "wing": "infantry", "fleet": "warship"}

    def looks(id, unit):
        named = {"id": id, "name": f"Unit {id}", "label": id[:6], "formation": SIDES[id[0]]}
        return named | {"arm": arms[unit["kind"]], "size": "brigade"} | unit

    own = {
        "id": "open-sea",
        "title": "The Open Sea",
        "sides": {"red": {"name": "East"}, "blue": {"name": "West"}},
        "victory": {"last_turn": 12, "objectives": list(objectives), "red_needs": len(objectives)},
        "rules": _rules(sea, options),
        "formations": [
            {"id": s, "name": f"The {s.title()} Force", "side": s} for s in SIDES.values()
        ],
        "units": [looks(*each) for each in units.items()],
    }
    return GROUND | own | keys


def warnings(units, orders, **keys):
    """What Blue's sheet says of these orders."""
    scenario = read_scenario(open_sea(units, **keys))
    given = on_the_open_sea(units, orders, **keys).orders
    cautions = Forecast(scenario, scenario.opening, given).of("blue").cautions
    return [each.text for each in cautions if each.unit]


def navies_of_both_sides():
    """Each has every type, and more troops than its transports can take at once."""
    units = {}
    for side, (inland, coast, water) in {"b": "BCD", "r": "KJI"}.items():
        units |= {
            f"{side}home": army(f"{inland}4", Rifles=2),
            f"{side}1": army(f"{coast}4", Rifles=1, Tank=1),
            f"{side}2": army(f"{coast}3", Marines=2),
            f"{side}3": army(f"{coast}5", Rifles=5, Tank=3),
            f"{side}4": army(aboard=f"{side}laden", Rifles=2, Tank=2),
            f"{side}lift": fleet(f"{water}4", Convoy=2),
            f"{side}laden": fleet(f"{water}5", Convoy=2, Destroyer=1),
            f"{side}line": fleet(f"{water}4", Battleship=1, Cruiser=2),
            f"{side}cv": fleet(f"{water}3", Carrier=2, Destroyer=2),
            f"{side}subs": fleet(f"{water}6", Submarine=2),
            f"{side}deck": wing(f"{water}3", Fighter=3),
            f"{side}air": wing(f"{coast}4", Fighter=4),
            f"{side}bomb": wing(f"{coast}5", Bomber=2),
            f"{side}dak": wing(f"{coast}3", Dakota=1),
        }
    return units
