"""The option `count_stacking`, from the limits on players and on units."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wargame.formats.imports.triplea.files.attachments import PLAYER, Option
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, FORT, KINDS
from wargame.formats.imports.triplea.forces.stacks import Stack
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json
from wargame.rulebook.options.movement.count_stacking import UNLIMITED

NO_LIMIT = 1_000
MOST_GROUPS, MOST_READ = 40, 10_000
LIMITS = ("movementLimit", "attackingLimit", "placementLimit")
DOMAINS = {"land units": (ARMY, FORT), "aircraft": (AIR,), "ships": (FLEET,)}

Types = tuple[str, ...]


class Limit(NamedTuple):
    """`player` is empty for a limit that is the piece's own."""

    types: Types
    most: int
    player: str
    option: Option


def count_stacking(setup: Setup, stacks: Sequence[Stack]) -> Json:
    """Fulda's limits are a side's, so of each player's tightest the loosest holds.

    None is tighter than the start.
    """
    given: dict[Types, list[Limit]] = defaultdict(list)
    for each in islice(_limits(setup), MOST_READ):
        for kinds in DOMAINS.values():
            if types := tuple(setup.pieces.those(each.types, *kinds)):
                given[types].append(each)
    there: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for stack in (stack for stack in stacks if not stack.aboard):
        there[stack.territory, setup.sides.of[stack.owner]].update(stack.pieces)
    land = [piece.name for piece in setup.pieces.of(ARMY, FORT)]
    alone: dict[str, int] = {}
    groups: list[Json] = []
    overall = None
    for types, limits in given.items():
        domain = next(d for d, kinds in DOMAINS.items() if setup.pieces[types[0]].kind in kinds)
        if len(types) > 1 and len(groups) == MOST_GROUPS:
            continue
        tightest = {each.player: each.most for each in sorted(limits, key=lambda e: -e.most)}
        at_first = (sum(n for p, n in each.items() if p in types) for each in there.values())
        most = max(*tightest.values(), *at_first, 1)
        for each in limits:
            each.option.taken = each.most == most and each.types == types
        if len(types) == 1:
            alone[types[0]] = most
        elif set(types) == set(land):
            overall = most
        else:
            name = " or ".join(types) if len(types) < 4 else f"{domain} such as {types[0]}"
            groups.append({"name": name[:100], "types": types, "most": most})
    if not (alone or groups or overall):
        return {}
    return {
        "count_stacking": {
            "most": overall or UNLIMITED,
            "pieces": {name: alone.get(name, overall or UNLIMITED) for name in land},
            "craft": {name: limit for name, limit in alone.items() if name not in land},
            "groups": groups,
            "two_hit": [],
            "fixed": [],
            "limits_attacks": any(
                option.taken
                for player in setup.sides.of
                for option in setup.game.options(PLAYER, player).seek("attackingLimit")
            ),
        }
    }


def _limits(setup: Setup) -> Iterator[Limit]:
    """Each is written as a number, whose units count, and for a player the types."""
    game = setup.game
    for player in setup.sides.of:
        options = game.options(PLAYER, player)
        moving = {option.value for option in options.seek("movementLimit")}
        for option in (option for name in LIMITS for option in options.seek(name)):
            most, parts = option.counted(0)
            named = game.pieces if "all" in map(key_of, parts) else game.pieces.among(parts[1:])
            types = tuple(sorted(setup.pieces.those(named)))
            # One on attacks or on placing alone is no limit on how many may stand in a place.
            binds = option.value in moving or setup.pieces.those(types, FORT) == [*types]
            if types and binds and 0 < most < NO_LIMIT:
                yield Limit(types, most, player, option)
    for piece in setup.pieces.of(*KINDS):
        names = ["movementLimit"] + ["maxConstructionsPerTypePerTerr"] * (piece.kind == FORT)
        for option in (option for name in names for option in piece.options.seek(name)):
            if 0 < (most := whole(option.value.partition(":")[0]) or 0) < NO_LIMIT:
                yield Limit((piece.name,), most, "", option)
