"""A small war by the rules of The World 1941, and orders for it drawn at random.

Two coasts face each other across a sea. Each side has a beachhead on the other's.
"""

from collections import defaultdict
from copy import deepcopy

from wargame.formats.library import shipped_file
from wargame.formats.place_ranges import places_listed
from wargame.rulebook.forces.orders import Action, Disposition, Orders
from wargame.rulebook.forces.stacks import Merge, Regrouping, Split, part_id
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.options.economy.industry.option import Industry
from wargame.rulebook.options.economy.industry.records import Job, Schedule
from wargame.rulebook.planning.legal_orders import OrderChecker
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.regrouping import regrouped
from wargame.rulebook.visibility.secrets import known_to

NATIONS = {"germany": "red", "japan": "red", "britain": "blue", "ussr": "blue"}
FORCES = {
    # Columns from the rear to the sea, and then the enemy's coast.
    "front": ("army", 5, 1, {"Inf-Trained": 9, "Armor-Med": 3, "Artillery": 2, "HQ-Army": 1}),
    "flank": ("army", 5, 2, {"Inf-Trained": 8, "Armor-Hvy": 2, "Anti-Tank": 1}),
    "coast": ("army", 3, 3, {"Inf-Trained": 10, "Armor-Med": 2}),
    "guard": ("army", 3, 4, {"Inf-Conscript": 12, "Armor-Inf": 1}),
    "marines": ("army", 3, 4, {"Inf-Elite": 2}),
    "rear": ("army", 0, 4, {"Inf-Trained": 3, "Inf-Motorized": 2}),
    "fort": ("fort", 3, 3, {"Bunker": 1}),
    "fighters": ("air", 3, 3, {"Fighter": 4, "Bomber-Tac": 3}),
    "cover": ("air", 2, 2, {"Fighter": 2}),
    "bombers": ("air", 0, 2, {"Bomber-LongR": 4}),
    "dakotas": ("air", 3, 4, {"Air-Transport": 2}),
    "deck": ("air", 4, 3, {"Fighter": 2, "Bomber-Tac": 1}),
    "carriers": ("fleet", 4, 3, {"Carrier": 2, "Destroyer": 2}),
    "lift": ("fleet", 4, 4, {"Convoy": 4, "Cruiser": 1, "Battleship": 1}),
    "subs": ("fleet", 4, 5, {"Submarine": 3}),
}
COLUMNS = {"blue": "ABCDEI", "red": "LKJIHD"}
ARMS = {"army": "infantry", "fort": "artillery", "air": "aircraft", "fleet": "warship"}


def places(*ranges):
    return sorted(map(str, places_listed(HexGrid(12, 6), list(ranges))))


def stacks(**forces):
    """Each is a tuple of a nation, a kind, a place and its pieces."""
    return [
        {"id": id, "name": f"Stack {id}", "label": id[-4:], "arm": ARMS[kind], "size": "corps"}
        | {"formation": f"{nation}-forces", "kind": kind, "hex": hex, "equipment": pieces}
        for id, (nation, kind, hex, pieces) in forces.items()
    ]


def war_of_pieces(**more_options):
    rules = deepcopy(shipped_file("world-1941")["rules"])
    ground = {"britain": "A1:D4", "ussr": "A5:D6", "germany": "I1:L4", "japan": "I5:L6"}
    nations = [
        {"id": id, "name": id.title(), "side": side, "ground": places(ground[id])}
        | {"government": id, "formations": [f"{id}-forces"]}
        for id, side in NATIONS.items()
    ]
    options = rules["options"]
    del options["victory_centers"]
    options["nations"] = {"takers_keep": True, "nations": nations}
    options["sea"] |= {"straits": [], "zones": [{"name": p, "station": p} for p in places("E1:H6")]}
    options["territory_income"] |= {
        "territory": dict.fromkeys(places("A1:D6", "I1:L6"), 5),
        "sea_zones": dict.fromkeys(places("E1:H6"), 1),
        "sea_owners": {"E3": "britain", "H3": "germany"},
        "resources": {},
        "depots": {"D4": 8},
    }
    options["industry"]["sites"] = dict.fromkeys(
        ("D3", "I3", "A4", "L4", "D6", "I6"), "Industry-Hvy"
    )
    options["industry"]["sites"] |= {"D4": "Base-Camp", "I4": "Base-Camp"}
    options["industry"]["designs"] = [
        {key: value for key, value in each.items() if key not in ("nations", "prices")}
        for each in options["industry"]["designs"]
    ]
    for effect in options["dice_battle"]["support"]:
        effect["nations"] = [id for id in effect.get("nations", ()) if id in NATIONS]
    options["events"] = {
        "events": [{"name": "The pact"}],
        "effects": [
            {"event": "The pact", "does": "pact", "nation": "ussr", "other": "japan"},
            {"event": "The pact", "does": "close_border", "nation": "ussr"},
        ],
    }
    del options["piece_moves"]["going"], options["dice_battle"]["terrain"]
    options |= more_options
    forces = {
        f"{nation}-{name}": (nation, kind, f"{COLUMNS[side][column]}{6 if minor else row}", pieces)
        for nation, side in NATIONS.items()
        for minor in [nation in ("ussr", "japan")]
        for name, (kind, column, row, pieces) in FORCES.items()
        if not minor or name in ("coast", "lift")
    }
    formations = [
        {"id": id + suffix, "name": (id + suffix).title(), "side": side, "logistics": treasury}
        for id, side in NATIONS.items()
        for suffix, treasury in (("", 60), ("-forces", 0))
    ]
    return {
        "format": 1,
        "id": "pieces",
        "title": "A War of Pieces",
        "sides": {"red": {"name": "East"}, "blue": {"name": "West"}},
        "victory": {"last_turn": 12, "objectives": ["A4", "L4"], "red_needs": 2},
        "map": {"columns": 12, "rows": 6, "water": ["E1:H6"]},
        "control": {
            "blue": ["A1:C6", "D3:D6", "I1:I2"],
            "red": ["J1:L6", "I3:I6", "D1:D2"],
        },
        "rules": rules,
        "formations": formations,
        "units": stacks(**forces),
    }


def random_sheets(scenario, position, side, random):
    """A side's splits, merges, marches, orders and purchases, from what it knows."""
    rules = scenario.rules
    known = known_to(rules, side, Moved(position), (), turn_is_over=True).position
    own = [id for id, each in known.formations.items() if each.side is side]
    asked = {id: each for id in own if (each := _regrouping(known, id, random))}
    parted = regrouped(rules, known, Orders(regroupings=asked))
    checker, stacks = OrderChecker(rules, parted), parted.units.values()
    orders = {u.id: o for u in stacks if u.side is side and (o := _order(checker, u, random))}
    apart = (u.id for u in parted.units.values() if u.side is side and u.hex)
    plants = sorted(rules.option(Industry).factories(rules, known))
    return Orders(
        orders,
        regroupings=asked,
        dispositions={
            id: {Disposition.WITH_OTHERS: "separate"} for id in apart if random.random() < 0.1
        },
        directives={
            id: (_purchases(rules, plants, random),) for id in own if id in rules.governments
        },
    )


def _order(checker, unit, random):
    """Each sort of order is as likely, however many targets it has. Holding is one."""
    sorts = defaultdict(list)
    for order in checker.candidates(unit):
        sorts[order.action, type(order.task)].append(order)
    sorts[Action.DIG, type(None)] = []
    chosen = random.choice(list(sorts.values()))
    return next((o for o in random.sample(chosen, len(chosen)) if checker.option(unit, o)), None)


def _regrouping(position, formation, random):
    stacks = [unit for unit in position.units_of(formation) if unit.hex]
    together = ((a, b) for a in stacks for b in stacks if a.id < b.id and a.hex == b.hex)
    merges = tuple(Merge(a.id, b.id) for a, b in together if random.random() < 0.3)
    splits = {}
    for unit in (each for each in stacks if random.random() < 0.4):
        id = part_id(formation, position.turn, splits, random.randrange(500))
        pieces = {item: random.randint(0, min(n, 2)) for item, n in unit.equipment.items()}
        splits[id] = Split.of(id, unit.id, pieces)
    passing = tuple(unit.id for unit in stacks if random.random() < 0.2)
    return Regrouping(merges, tuple(splits.values()), passing)


def _purchases(rules, plants, random):
    types = [design.name for design in rules.option(Industry).designs]
    return Schedule(
        tuple(
            Job(at, dict.fromkeys(sorted(random.sample(types, 2)), 2), repair=random.randrange(2))
            for at in random.sample(plants, len(plants))
        )
    )
