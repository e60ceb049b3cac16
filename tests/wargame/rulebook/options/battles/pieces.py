"""Pieces of all three domains on the narrow sea, for the dice battle.

On its two-sided die, a value of 2 always hits and a value of 0 never does.
"""

from tests.wargame.boards import play
from tests.wargame.narrow_sea import ships, task, turn_at_sea
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.sides import Side

SURE, HARMLESS = {"attack": 2, "defense": 2}, {"attack": 0, "defense": 0}
GUN = HARMLESS | {"never_falls": True, "anti_air": 12, "anti_air_shots": 0}
WING = {"stacking": 0, "pays_to_attack": False, "digs": False, "domain": "air"}


def army(hex=None, **pieces):
    return {"kind": "brigade", "hex": hex, "equipment": pieces}


def wing(hex, **pieces):
    return {"kind": "wing", "hex": hex, "equipment": pieces}


fleet = ships


def strike(target):
    return task("strike", target)


def with_pieces(document, types, **dice):
    """The types cost more in the order in which they are listed."""
    rules = document["rules"]
    rules["kinds"]["wing"] = WING
    rules["equipment"] |= {item: {"price": 10 + n} for n, item in enumerate(types)}
    plain = {"die": 2, "support": [], "suppression": [], "rough": [], "units": types}
    rules["options"] |= {"dice_battle": plain | dice}
    rules["options"].setdefault("air", {"strikes_at_sea": True, "evacuation_percent": 0})
    return document


def fight(types, units, orders=None, *, dice=(), **keys):
    """Red holds B3 as well, from which it can attack B4 by going southeast."""
    control = {"blue": ["A1:A7", "B4:B7", "C4:C7"], "red": ["J1:L7", "B1:C3"]}
    document = turn_at_sea(units, orders, control=control, **keys)
    return play(with_pieces(document, types, **dict(dice)))


ATTACK = {"do": "move", "path": ["SE"]}


def left(turn):
    """What each unit that is not an HQ still holds."""
    return {id: dict(u.equipment) for id, u in turn.after.units.items() if not u.is_hq}


def causes(turn, unit=None):
    return [
        e.cause.partition(".")[2]
        for e in turn.events
        if "." in str(e.cause) and unit in (None, e.unit)
    ]


def red_chances(turn):
    battle = turn.moved.battles[0]
    return resolver_of(turn.rules).chances(turn.rules, turn.moved.position, battle, Side.RED)
