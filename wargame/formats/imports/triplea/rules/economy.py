"""The options `territory_income`, `industry` and `upkeep`."""

from collections import Counter
from collections.abc import Iterator, Mapping

from wargame.formats.imports.triplea.files.attachments import TERRITORY
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.formations import SIZES
from wargame.formats.imports.triplea.forces.pieces import (
    ARMY,
    FIXTURE,
    FLEET,
    FORT,
    KINDS,
    PLANT,
    Piece,
)
from wargame.formats.imports.triplea.forces.stacks import Stack, leave_out
from wargame.formats.imports.triplea.rules.battles import in_twelfths
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.planning.routes import LONGEST

MOST = 100
"""Of the PU that one thing earns, and of most other numbers here."""
WORKSHOP = "Workshop"


def economy_options(setup: Setup, prices: Mapping[str, int]) -> Json:
    options = {"territory_income": _income(setup), "industry": _industry(setup, prices)}
    costs = {piece.name: -_yield(setup, piece, -1) for piece in setup.pieces.of(*KINDS)}
    if costs := {name: cost * setup.multiplier for name, cost in costs.items() if cost}:
        options["upkeep"] = {"points_per_unit": 0, "by_type": costs}
    return options


def _yield(setup: Setup, piece: Piece, sign: int = 1) -> int:
    """What it earns in a turn, or with a sign of -1 what it costs."""
    total = 0
    for option in piece.options.seek("createsResourcesList"):
        amount, resources = option.counted()
        if any(map(setup.game.is_money, resources)) and 0 <= amount * sign <= MOST - abs(total):
            total, option.taken = total + amount, True
    return total


def _value(setup: Setup, territory: str) -> int:
    options = setup.game.options(TERRITORY, territory)
    value = options.number("productionOnly", options.number("production", 0, 0, MOST), 0, MOST)
    if whole(options.peek("unitProduction")) == value:
        options.take("unitProduction")
    return value


def _income(setup: Setup) -> Json:
    game, fleets = setup.game, setup.pieces.of(FLEET)
    land = [name for name in game.territories if name not in game.water]
    fields, idle = Counter[str](), []
    for territory, owner, name, count in game.placements:
        if (piece := setup.pieces[name]).kind == FIXTURE:
            if territory not in game.water and (amount := _yield(setup, piece)):
                fields[setup.areas[territory]] += amount * count
            else:
                idle.append(Stack(territory, owner, FIXTURE, Counter({name: count})))
    leave_out(setup, idle, "That neither fight, build nor earn")
    income: Json = {
        "points_per_pu": setup.multiplier,
        "towns": {"village": 0, "town": 0, "city": 0},
        "territory": {setup.areas[name]: _value(setup, name) for name in land},
        "resources": {area: min(amount, MOST) for area, amount in fields.items()},
    }
    water = [name for name in game.territories if name in game.water and fleets]
    zones = {name: value for name in water if (value := _value(setup, name))}
    owned = {name: game.owners[name] for name in zones if game.owners.get(name) in setup.ids}
    income["sea_zones"] = {setup.areas[name]: value for name, value in zones.items()}
    income["sea_owners"] = {setup.areas[name]: setup.ids[owner] for name, owner in owned.items()}
    if idle_seas := [name for name in game.owners if name in game.water and name not in owned]:
        line = f"The owners of sea zones that earn no nation anything: {', '.join(idle_seas)}"
        game.left["Options of territories"].append(line)
    marked = [game.options(TERRITORY, name) for name in water]
    if any(options.says("blockadeZone") for options in marked):
        takes = {ship.name: ship.options.number("blockade", 0, 0, MOST) for ship in fleets}
        income["blockade"] = {name: amount for name, amount in takes.items() if amount}
        game.notes.append(
            "Ships can blockade from any sea zone, not only from those marked for it."
        )
    return income


def _industry(setup: Setup, prices: Mapping[str, int]) -> Json:
    game = setup.game
    sold = [piece for piece in setup.pieces.of(*KINDS) if piece.name in setup.market.sold]
    sold = [piece for piece in sold if piece.kind != FLEET or game.water]
    makers = {piece.name: _makers(setup, piece) for piece in sold}
    types = [_plant(setup, plant, prices, makers) for plant in setup.pieces.of(PLANT)]
    sites = _sites(setup, prices)
    if not sites:
        chief = {
            owner: place
            for place, owner in sorted(setup.owners.items(), key=lambda each: setup.worth(each[0]))
        }
        sites = {setup.areas[chief[player]]: WORKSHOP for player in setup.ids if player in chief}
        types = [*(each for each in types if each["name"] != WORKSHOP), {"name": WORKSHOP}]
        game.notes.append("No factory is placed, so each nation has one in its chief territory.")
    return {
        "types": types,
        "sites": sites,
        "designs": [_design(setup, piece, prices[piece.name]) for piece in sold],
        "hostile_seas": game.properties.flag("Unit Placement In Enemy Seas"),
    }


def _sites(setup: Setup, prices: Mapping[str, int]) -> dict[str, str]:
    sites, spare = dict[str, str](), []
    placed = (each for each in setup.game.placements if setup.pieces[each.piece].kind == PLANT)
    for territory, owner, name, count in sorted(placed, key=lambda each: -prices[each.piece]):
        if territory not in setup.game.water and setup.areas[territory] not in sites:
            sites[setup.areas[territory]], count = name, count - 1
        spare.append(Stack(territory, owner, PLANT, +Counter({name: count})))
    leave_out(setup, spare, "Factories at sea, or beyond one to a territory")
    return sites


def _makers(setup: Setup, piece: Piece) -> list[str]:
    """The plants that build it. With none, all do."""
    makers = []
    for option in piece.options.seek("requiresUnits"):
        needed = setup.game.pieces.among(option.parts)
        makers += (plants := setup.pieces.those(needed, PLANT))
        option.taken = len(plants) == len(option.parts) == 1
    return makers


def _design(setup: Setup, piece: Piece, price: int) -> Json:
    options, buyers = piece.options, setup.market.sold[piece.name]
    design: Json = {"name": piece.name, "price": price, "kind": piece.kind, "arm": piece.arm}
    design["size"] = SIZES[piece.kind]
    if len(buyers) < len(setup.ids):
        design["nations"] = [setup.ids[player] for player in buyers]
    if others := {setup.ids[player]: own for player, own in buyers.items() if own != price}:
        design["prices"] = others
    if (most := options.number("maxBuiltPerPlayer", -1, -1, 1000)) >= 0:
        design["at_once"] = most
    if piece.kind in (ARMY, FORT) and options.flag("isConstruction"):
        options.take("constructionType")
        design["on_site"] = options.number("constructionsPerTerrPerTypePerTurn", 1, 1, MOST)
        design["least_value"] = _least_value(piece)
    return design


def _least_value(piece: Piece) -> int:
    return max(piece.options.number("canOnlyBePlacedInTerritoryValuedAtX", 0, -1, MOST), 0)


def _plant(
    setup: Setup, plant: Piece, prices: Mapping[str, int], makers: Mapping[str, list[str]]
) -> Json:
    options = plant.options
    options.take("isConstruction", "constructionType")
    options.number("maxConstructionsPerTypePerTerr", 1, 1, 1)
    options.number("constructionsPerTerrPerTypePerTurn", 1, 1, 1)
    row: Json = {"name": plant.name, "output": _yield(setup, plant)}
    row["least_value"] = _least_value(plant)
    if buyers := setup.market.sold.get(plant.name):
        row["price"] = price = prices[plant.name]
        if others := [player for player in setup.ids if buyers.get(player) != price]:
            line = f"{plant.name} is for sale at {price} to all, and so to {', '.join(others)} too"
            setup.game.left["Who can buy a factory, and for how much"].append(line)
    if (pieces := options.number("canProduceXUnits", -1, -1, MOST)) >= 0:
        row["pieces"] = pieces
    builds = [name for name, plants in makers.items() if not plants or plant.name in plants]
    if len(builds) < len(makers):
        row |= {"builds": builds} if builds else {"pieces": 0}
    if options.flag("isAAforBombingThisUnitOnly", options.flag("isAA")):
        options.take("typeAA")
        row["anti_air"] = in_twelfths(setup, plant, "attackAA", 1)
    if options.says("canBeDamaged"):
        options.take("canBeDamaged")
    if (most := options.number("maxOperationalDamage", -1, -1, MOST)) >= 0:
        row["stops_at"] = most + 1
    if options.flag("canDieFromReachingMaxDamage"):
        row["destroyed_at"] = options.number("maxDamage", 2, 1, MOST)
    row["capture_damage"] = options.number("whenCapturedSustainsDamage", 0, 0, MOST)
    for option in options.seek("destroyedWhenCapturedBy"):
        if set(map(key_of, option.parts)).issuperset(map(key_of, setup.ids)):
            row["survives_capture"], option.taken = False, True
    row["rail"] = max(_rail(setup, plant), default=0)
    return row | _repair(setup, plant)


def _rail(setup: Setup, plant: Piece) -> Iterator[int]:
    if setup.game.properties.flag("Units May Give Bonus Movement"):
        for option in plant.options.seek("givesMovement"):
            bonus, named = option.counted()
            riders = setup.pieces.those(setup.game.pieces.among(named), ARMY)
            option.taken = bonus > 0 and len(riders) == len(named)
            steps = (setup.pieces[name].value("movement") + bonus for name in riders if bonus > 0)
            yield from (min(each, LONGEST) for each in steps)


def _repair(setup: Setup, plant: Piece) -> Json:
    for rule in setup.game.root.seek("production/repairRule"):
        results, costs = rule.seek("result"), rule.seek("cost")
        mends = [key_of(each.peek("resourceOrUnit")) for each in results] == [key_of(plant.name)]
        if mends and len(costs) == 1 and setup.game.is_money(costs[0].peek("resource")):
            price, points = (whole(each[0].peek("quantity")) or 1 for each in (costs, results))
            rule.take_whole()
            return {"repair_price": min(max(price // max(points, 1), 1), 1000)}
    return {}
