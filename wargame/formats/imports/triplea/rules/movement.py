"""How pieces move and are carried: the options `piece_moves`, `air` and `sea`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from wargame.formats.imports.triplea.files.attachments import CANAL, Attachment
from wargame.formats.imports.triplea.files.tags import whole
from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, FORT, Piece
from wargame.formats.imports.triplea.forces.stacks import MOST_ROOM
from wargame.formats.imports.triplea.ground.terrain import IMPASSABLE
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.planning.routes import LONGEST

NOT_IN_TRIPLEA = ("evacuation_percent", "drop_loss_percent", "terrain_chance", "disruption_chance")
REPAIRS = (
    "Units Repair Hits End Turn",
    "Units Repair Hits Start Turn",
    "Battleships repair at end of round",
    "Battleships repair at beginning of round",
    "Units repair at end of round",
    "Units repair at beginning of round",
)


def movement_options(setup: Setup) -> Json:
    movers = {piece.name: _mover(setup, piece) for piece in setup.pieces.of(ARMY, FORT)}
    options: Json = {
        "action_points": {"attack": 0},
        "piece_moves": {"pieces": movers, "going": list(_going(setup))},
    }
    if setup.pieces.of(AIR):
        options["air"] = _air(setup)
    if setup.game.water and setup.pieces.of(FLEET):
        options["sea"] = _sea(setup)
    return options


def _given(row: Json) -> Json:
    return {key: value for key, value in row.items() if value}


def _is_known(setup: Setup, technology: str) -> bool:
    """Fulda has no such technology, so what one nation starts with, all have."""
    known = [setup.game.options("tech", player) for player in setup.sides.of]
    if everyone := all(each.says(technology) for each in known):
        for each in known:
            each.take(technology)
    return everyone or any(each.says(technology) for each in known)


def _mover(setup: Setup, piece: Piece) -> Json:
    options = piece.options
    traits = {"blitzes": options.flag("canBlitz")}
    if _is_known(setup, "mechanizedInfantry"):
        traits["carries"] = options.flag("isLandTransport")
        traits["rides"] = options.flag("isLandTransportable")
    return {"move": options.number("movement", 0, 0, LONGEST)} | _given(traits)


def _going(setup: Setup) -> Iterator[Json]:
    game, movers = setup.game, [piece.name for piece in setup.pieces.of(ARMY)]
    for word, terrain in setup.terrains.items():
        if word == IMPASSABLE:
            yield {"terrain": word, "barred": True}
        costs, halted, barred = Counter[str](), set(), set()
        for effect in terrain.effects:
            halted.update(effect.names("noBlitz", game.pieces))
            barred.update(named := effect.names("unitsNotAllowed", game.pieces))
            for option in effect.seek("unitsNotAllowed"):
                option.taken &= not setup.pieces.those(named, AIR, FLEET)
            for option in effect.seek("movementCostModifier"):
                cost, types = whole(option.value.partition(":")[0]), option.parts[1:]
                if cost and cost > 0 and (slowed := game.pieces.among(types)):
                    costs.update(dict.fromkeys(slowed, cost))
                    option.taken = not setup.pieces.those(slowed, AIR, FLEET)
        rows = defaultdict(list)
        for name in movers:
            rows[min(costs[name], LONGEST), name in halted, name in barred].append(name)
        for row, types in rows.items():
            if does := _given(dict(zip(("extra_cost", "stops_blitz", "barred"), row, strict=True))):
                yield {"terrain": word, "types": types} | does


def _room(piece: Piece, option: str) -> int:
    return max(piece.options.number(option, 0, -1, MOST_ROOM), 0)


def _air(setup: Setup) -> Json:
    drops = _is_known(setup, "paratroopers")
    aircraft = {}
    for piece in setup.pieces.of(AIR):
        options = piece.options
        hauls = drops and options.flag("isAirTransport")
        capacity = _room(piece, "transportCapacity") if hauls else 0
        traits = {"one_way": options.flag("isKamikaze"), "capacity": capacity}
        aircraft[piece.name] = {"move": options.number("movement", 1, 1, 30)} | _given(traits)
    flown = (p for p in setup.pieces.of(ARMY) if drops and p.options.flag("isAirTransportable"))
    cargo = _given({piece.name: _room(piece, "transportCost") for piece in flown})
    unharmed = dict.fromkeys(NOT_IN_TRIPLEA, 0)
    return {"aircraft": aircraft, "cargo": cargo, "strikes_at_sea": True, "cover": {}} | unharmed


def _sea(setup: Setup) -> Json:
    cargo = {piece.name: _room(piece, "transportCost") for piece in setup.pieces.of(ARMY)}
    cargo |= {piece.name: _room(piece, "carrierCost") for piece in setup.pieces.of(AIR)}
    properties = setup.game.properties
    repairs = sum(map(properties.flag, REPAIRS))
    in_yards = properties.flag("Two HitPoint Units Require Repair Facilities")
    return {
        "needs_ports": False,
        "sail_and_land": True,
        "landing_percent": 100,
        "ships": {piece.name: _ship(piece) for piece in setup.pieces.of(FLEET)},
        "cargo": _given(cargo),
        "straits": list(_straits(setup)),
        "repair": 20 if repairs else 0,
        "repair_at": "coast" if in_yards else "anywhere",
    }


def _ship(piece: Piece) -> Json:
    """The dice battle fights with its own values. Here, guns only say that it is a warship."""
    options = piece.options
    traits = {
        "capacity": _room(piece, "transportCapacity"),
        "deck": _room(piece, "carrierCapacity"),
        "bombard": int(options.says("canBombard")),
        "submarine": options.flag("canMoveThroughEnemies", options.says("isSub")),
        "hunter": options.says("isDestroyer"),
    }
    if options.says("canBeMovedThroughByEnemies") == traits["submarine"]:
        options.take("canBeMovedThroughByEnemies")
    return {
        "guns": int(piece.value("attack") > 0),
        "hull": min(max(piece.value("hitPoints"), 1 + options.says("isTwoHit")), 10),
        "speed": options.number("movement", 1, 1, 20),
    } | _given(traits)


def _straits(setup: Setup) -> Iterator[Json]:
    """A canal is attached to each of the zones that it joins."""
    game = setup.game
    canals: dict[str, dict[str, Attachment]] = defaultdict(dict)
    for each in game.of_kind(CANAL):
        each.why_not = "a canal must join two sea zones that are connected"
        if (zone := game.territories.find(each.target)) and zone in game.water:
            canals[each.options.peek("canalName")[:100] or "Canal"][zone] = each
    for name, ends in canals.items():
        pairs = [(a, b) for a in ends for b in game.links[a] if b in ends and a < b]
        for number, pair in enumerate(pairs, 1):
            held, open_to = list[str](), list[str]()
            for end in (ends[zone] for zone in pair):
                end.why_not = ""
                end.options.take("canalName")
                held += end.options.names("landTerritories", game.territories)
                open_to += end.options.names("excludedUnits", game.pieces)
            yield {
                "name": name.replace("_", " ") + f" ({number})" * (len(pairs) > 1),
                "between": setup.named(pair),
                "held": setup.named(each for each in dict.fromkeys(held) if each not in game.water),
                "open_to": setup.pieces.those(dict.fromkeys(open_to), FLEET),
            }
