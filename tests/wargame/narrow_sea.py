"""A small scenario with a sea in the middle, and short ways to play a turn of it.

A B C | D E F | G H I | J K L     Blue has columns A to C, and the port of Dover (C4).
Blue  | West  | East  | Red       Red has J to L, and the ports of Calais (J4) and Brest (J7).
                                  The stations are E4 and H4.
"""

from tests.wargame.boards import play

SHIPS = {"Battleship": 4000, "Carrier": 5000, "Cruiser": 1500, "Destroyer": 500}
SHIPS |= {"Submarine": 600, "Transport": 400, "Artificial harbor": 800}
ZONES = [{"name": "West Sea", "station": "E4"}, {"name": "East Sea", "station": "H4"}]
GROUND = {
    "format": 1,
    "map": {
        "columns": 12,
        "rows": 7,
        "water": ["D1:I7"],
        "sources": {"blue": ["A4"], "red": ["L4"]},
    },
    "geography": {
        "towns": [
            {"name": "Dover", "hex": "C4"},
            {"name": "Calais", "hex": "J4"},
            {"name": "Brest", "hex": "J7"},
        ]
    },
    "control": {"blue": ["A1:C7"], "red": ["J1:L7"]},
}
SIDES = {"b": "blue", "r": "red"}


def rules(sea=None, **options):
    return {
        "kinds": {
            "fleet": {"stacking": 0, "pays_to_attack": False, "digs": False, "domain": "sea"}
        },
        "equipment": {name: {"price": price} for name, price in SHIPS.items()},
        "options": {"sea": {"zones": ZONES} | (sea or {})} | options,
    }


def ships(hex, **counts):
    equipment = {name.replace("_", " "): count for name, count in counts.items()}
    return {"kind": "fleet", "hex": hex, "equipment": equipment}


def troops(hex=None, tanks=100, **more):
    return {"kind": "brigade", "hex": hex, "equipment": {"M1A1": tanks}} | more


def hq(hex=None, **more):
    return {"kind": "hq", "hex": hex} | more


def task(key, aim):
    return {"do": "task", "task": {key: {"unit" if key == "embark" else "target": aim}}}


def turn_at_sea(units, orders=None, *, sea=None, options=None, state=None, assets=5, **keys):
    """A turn file. A unit's id begins with its side's letter, and each side has an HQ."""
    units = {"bhq": hq("A4"), "rhq": hq("L4")} | units
    states = keys.pop("states", {}) | ({"sea": state} if state else {})
    return (
        GROUND
        | {
            "turn": 2,
            "rules": rules(sea, **(options or {})),
            "formations": [{"id": side, "side": side, "assets": assets} for side in SIDES.values()],
            "units": [{"id": id, "formation": SIDES[id[0]]} | each for id, each in units.items()],
            "orders": orders or {},
            "states": states,
        }
        | keys
    )


def at_sea(*given, **keys):
    return play(turn_at_sea(*given, **keys))


def news(turn, unit=None):
    """The causes of the sea's events, about one unit or all."""
    causes = (e.cause for e in turn.events if unit in (None, e.unit))
    return [cause.removeprefix("sea.") for cause in causes if str(cause).startswith("sea.")]


def scenario_at_sea(units, *, objectives=("K4",), sea=None, options=None, turns=12, **keys):
    """Red's objectives are Blue's to deny."""
    arms = {"hq": "headquarters", "brigade": "armor"}

    def looks(id, unit):
        afloat = {"Transport": "transport", "Submarine": "submarine"}
        arm = arms.get(unit["kind"]) or afloat.get(next(iter(unit["equipment"])), "warship")
        named = {"id": id, "name": f"Unit {id}", "label": id, "formation": SIDES[id[0]]}
        return named | {"arm": arm, "size": "brigade"} | unit

    stores = {"assets": 5, "logistics": 1000, "income": 200}
    return (
        GROUND
        | {
            "id": "narrow-sea",
            "title": "The Narrow Sea",
            "sides": {"red": {"name": "East"}, "blue": {"name": "West"}},
            "victory": {"last_turn": turns, "objectives": list(objectives), "red_needs": 1},
            "rules": rules(sea, **(options or {})),
            "formations": [
                {"id": side, "name": f"The {side.title()} Force", "side": side} | stores
                for side in SIDES.values()
            ],
            "units": [
                looks(*each) for each in ({"bhq": hq("A4"), "rhq": hq("L4")} | units).items()
            ],
        }
        | keys
    )


def invasion(**keys):
    """Red must cross the sea, and both sides have ships of every sort."""
    units = {
        "b1": troops("C4", 30),
        "b2": troops("A2", 40),
        "b3": troops("B6", 40),
        "bfleet": ships("D4", Battleship=1, Destroyer=2),
        "bsubs": ships("E4", Submarine=3),
        "blift": ships("D4", Transport=2),
        "r1": troops("J4", 200),
        "r2": troops("K3", 200),
        "r3": troops("L6", 150),
        "rfleet": ships("I4", Battleship=2, Carrier=1, Destroyer=3),
        "rscreen": ships("H4", Cruiser=2),
        "rlift": ships("I4", Transport=2),
        "rtow": ships("H4", Artificial_harbor=1),
    }
    convoys = [
        {"formation": "red", "port": "J7", "route": ["H4"], "points": 4},
        {"formation": "blue", "port": "C4", "points": 3},
    ]
    return scenario_at_sea(units, objectives=("B4",), sea={"convoys": convoys}, **keys)
