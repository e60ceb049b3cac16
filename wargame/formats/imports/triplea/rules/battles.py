"""The option `dice_battle`: each piece's values, the rounds, and what terrain does in a fight."""

from collections import Counter, defaultdict
from itertools import product
from math import ceil

from wargame.formats.imports import bounds
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, FORT, KINDS, Piece
from wargame.formats.imports.triplea.rules.supports import supports_of
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.options.battles.dice_battle.option import MOST_EFFECTS, MOST_TYPES
from wargame.rulebook.options.battles.dice_battle.units import ANTI_AIR_DIE, Values

HIGHEST = 20
"""Of a die's sides, and of most values. A game with a larger die has its values scaled down."""
ROLES = {"attack": "combatOffenseEffect", "defense": "combatDefenseEffect"}
ROUNDS = {
    "rounds": ("Land Battle Rounds", 0),
    "sea_rounds": ("Sea Battle Rounds", 0),
    "air_rounds": ("Air Battle Rounds", 1),
}


def dice_battle(setup: Setup) -> Json:
    bounds.within(len(setup.pieces.of(*KINDS)), MOST_TYPES, "types of unit that fight")
    properties = setup.game.properties
    if setup.die > HIGHEST:
        setup.game.notes.append(
            f"Its die has {setup.die} sides and Fulda's at most {HIGHEST}, so values are scaled."
        )
    rounds = {key: max(properties.number(*given, -1, 100), 0) for key, given in ROUNDS.items()}
    return rounds | {
        "die": min(setup.die, HIGHEST),
        "units": {piece.name: _unusual(_values(setup, piece)) for piece in setup.pieces.of(*KINDS)},
        **supports_of(setup, scaled=lambda value: _scaled(setup, value)),
        "rough": [],
        "terrain": _terrain(setup),
        "intercept_strikes": properties.flag("Battles May Be Preceeded By Air Battles"),
        "intercept_bombing": properties.flag("Raids May Be Preceeded By Air Battles"),
        "scramble_to_land": not properties.flag("Scramble To Sea Only"),
    }


def _scaled(setup: Setup, value: int) -> int:
    size = min(ceil(abs(value) * min(HIGHEST / setup.die, 1)), HIGHEST)
    return size if value > 0 else -size


def in_twelfths(setup: Setup, piece: Piece, option: str, usual: int) -> int:
    """A chance of anti-aircraft fire."""
    value = piece.options.number(option, usual, 0, 1000)
    sides = piece.options.number(f"{option}maxDieSides", setup.die, -1, 1000)
    chance = value * ANTI_AIR_DIE / (sides if sides > 0 else setup.die)
    return min(max(round(chance), value > 0), ANTI_AIR_DIE)


def _unusual(values: Json) -> Json:
    usual = Values()
    kept = ("attack", "defense")
    return {
        key: value
        for key, value in values.items()
        if key in kept or (value or 0) != (getattr(usual, key) or 0)
    }


def _values(setup: Setup, piece: Piece) -> Json:
    options, properties = piece.options, setup.game.properties

    def strength(name: str, usual: int = 0) -> int:
        return _scaled(setup, options.number(name, usual, 0, max(setup.die, HIGHEST)))

    two_hits = options.flag("isTwoHit")
    if key_of(piece.name) == "battleship" and not options.seek("hitPoints"):
        two_hits |= properties.flag("Two hit battleship")
    values: Json = {
        "attack": strength("attack"),
        "defense": strength("defense"),
        "hits": options.number("hitPoints", 1 + two_hits, 1, 10),
        "attack_dice": options.number("attackRolls", 1, 1, HIGHEST),
        "defense_dice": options.number("defenseRolls", 1, 1, HIGHEST),
        "first_strike": options.flag("isFirstStrike", options.flag("isSub")),
        "evades": options.flag("canEvade", options.flag("isSub")),
        "anti_submarine": options.flag("isDestroyer"),
        "suicide": options.flag("isSuicideOnAttack", options.flag("isSuicide")),
    }
    if piece.kind in (ARMY, FORT):
        marine = options.number("isMarine", options.flag("isMarine"), -HIGHEST, HIGHEST)
        values["landing"] = _scaled(setup, marine)
        values["never_falls"] = options.flag("isInfrastructure", options.flag("isAA"))
    elif piece.kind == FLEET:
        if options.flag("canBombard"):
            values["bombard"] = strength("bombard", piece.value("attack"))
        if piece.value("transportCapacity") > 0 and not options.flag("isCombatTransport"):
            values["falls_last"] = properties.flag("Transport Casualties Restricted")
    else:
        values |= {"air_attack": strength("airAttack"), "air_defense": strength("airDefense")}
        values |= _in_the_air(setup, piece)
    return values | _targets(setup, piece) | _anti_air(setup, piece)


def _blast(setup: Setup, piece: Piece) -> Json:
    """Several opening shots at the surface, each as good as its attack, become its dice."""
    shots, sides = piece.value("maxAAattacks"), piece.value("offensiveAttackAAmaxDieSides")
    alike = piece.value("offensiveAttackAA") == piece.value("attack") > 0
    if not alike or sides not in (-1, 0, setup.die) or shots <= max(piece.value("attackRolls"), 1):
        return {}
    piece.options.take("isAAforCombatOnly", "offensiveAttackAA", "typeAA", "mayOverStackAA")
    dice = piece.options.number("maxAAattacks", 1, 1, HIGHEST)
    setup.game.notes.append(f"{piece.name} has its {dice} opening shots in each round of attack.")
    return {"attack_dice": dice}


def _in_the_air(setup: Setup, piece: Piece) -> Json:
    options, properties = piece.options, setup.game.properties
    values: Json = {
        "intercepts": options.flag("canIntercept"),
        "escorts": options.flag("canEscort"),
        "outruns": not options.flag("canAirBattle", True),
    }
    if properties.flag("Scramble Rules In Effect") and options.flag("canScramble"):
        values["scramble"] = options.number("maxScrambleDistance", 0, 0, HIGHEST)
    if options.flag("isStrategicBomber"):
        values["bombing_die"] = min(setup.die, 100)
        if properties.flag("Use Bombing Max Dice Sides And Bonus"):
            values["bombing_die"] = options.number(
                "bombingMaxDieSides", min(setup.die, 100), 1, 100
            )
            values["bombing_bonus"] = options.number("bombingBonus", 0, -100, 100)
    return values


def _targets(setup: Setup, piece: Piece) -> Json:
    options, pieces, game = piece.options, setup.pieces, setup.game
    aircraft = [each.name for each in pieces.of(AIR)]
    spared = pieces.those(options.names("canNotTarget", game.pieces))
    unseen_by = pieces.those(options.names("canNotBeTargetedBy", game.pieces))
    if options.says("isSub"):
        spared = spared or aircraft
        if game.properties.flag("Air Attack Sub Restricted"):
            unseen_by = unseen_by or aircraft
    hits_aircraft = not (aircraft and set(spared).issuperset(aircraft))
    return {
        "hits_aircraft": hits_aircraft,
        "cannot_hit": [each for each in spared if hits_aircraft or pieces[each].kind != AIR],
        "cannot_be_hit_by": unseen_by,
    }


def _anti_air(setup: Setup, piece: Piece) -> Json:
    """TripleA uses such fire for anything that shoots first, and not only at aircraft."""
    options = piece.options
    named = (part for option in options.seek("targetsAA") for part in option.parts)
    targets = setup.game.pieces.among(named)
    if not piece.is_a_gun:
        return {}
    if targets and not setup.pieces.those(targets, AIR):
        return _blast(setup, piece)
    options.take("isAA", "isAAforCombatOnly", "typeAA")
    if set(targets) == {each.name for each in setup.pieces.of(AIR)}:
        options.take("targetsAA")
    shots = options.number("maxAAattacks", -1, -1, HIGHEST)
    if options.says("mayOverStackAA") == (shots > 0):
        options.take("mayOverStackAA")
    return {
        "anti_air": in_twelfths(setup, piece, "attackAA", 1) * bool(shots),
        "anti_air_attack": in_twelfths(setup, piece, "offensiveAttackAA", 0) * bool(shots),
        "anti_air_shots": max(shots, 0),
        "anti_air_rounds": max(options.number("maxRoundsAA", 1, -1, 100), 0),
    }


def _terrain(setup: Setup) -> list[Json]:
    """A row for each terrain, role and amount."""
    rows: dict[tuple[str, str, int], list[str]] = defaultdict(list)
    pieces = setup.game.pieces
    for (word, terrain), (role, name) in product(setup.terrains.items(), ROLES.items()):
        changes = Counter[str]()
        for option in (option for effect in terrain.effects for option in effect.seek(name)):
            if (parts := option.parts) and (amount := whole(parts[0])) is not None:
                option.taken = all(map(pieces.find, parts[1:]))
                changes.update(dict.fromkeys(pieces.among(parts[1:]), amount))
        for piece in (each for each in setup.pieces.those(changes) if changes[each]):
            rows[word, role, _scaled(setup, changes[piece])].append(piece)
    for word, role, amount in list(rows)[MOST_EFFECTS:]:
        line = f"{amount:+} {role} in {word} for {', '.join(rows.pop((word, role, amount)))}"
        setup.game.left[f"Effects of terrain past the limit of {MOST_EFFECTS}"].append(line)
    return [{"terrain": w, "types": types, role: n} for (w, role, n), types in rows.items()]
