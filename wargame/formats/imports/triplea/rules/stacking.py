"""The option `count_stacking`, from the limits on players and on units."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from wargame.formats.imports.triplea.files.attachments import PLAYER, Option
from wargame.formats.imports.triplea.files.tags import key_of, whole
from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, FORT, KINDS
from wargame.formats.imports.triplea.forces.stacks import Stack
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.json_text import Json

NO_LIMIT = 1_000
MOST_GROUPS, MOST_READ = 40, 10_000
LIMITS = ("movementLimit", "attackingLimit", "placementLimit")
DOMAINS = {"land units": (ARMY, FORT), "aircraft": (AIR,), "ships": (FLEET,)}

Types = tuple[str, ...]


def count_stacking(setup: Setup, stacks: Sequence[Stack]) -> Json:
    """Fulda has one limit for a side, so the loosest holds, and none that the start breaks."""
    given: dict[Types, list[tuple[int, Option]]] = defaultdict(list)
    for types, most, option in islice(_limits(setup), MOST_READ):
        given[types].append((most, option))
    there: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for stack in (stack for stack in stacks if not stack.aboard):
        there[stack.territory, setup.sides.of[stack.owner]].update(stack.pieces)
    land = [piece.name for piece in setup.pieces.of(ARMY, FORT)]
    alone: dict[str, int] = {}
    groups: list[Json] = []
    overall = None
    for types, limits in given.items():
        domain = next(
            (d for d, k in DOMAINS.items() if setup.pieces.those(types, *k) == [*types]), ""
        )
        if not domain or (len(types) > 1 and len(groups) == MOST_GROUPS):
            continue
        at_first = (sum(n for p, n in each.items() if p in types) for each in there.values())
        most = max(*(limit for limit, _ in limits), *at_first, 1)
        for limit, option in limits:
            option.taken = limit == most
        if len(types) == 1:
            alone[types[0]] = most
        elif set(types) == set(land):
            overall = most
        else:
            name = " or ".join(types) if len(types) < 4 else f"{domain} such as {types[0]}"
            groups.append({"name": name[:100], "types": types, "most": most})
    if not (alone or groups or overall):
        return {}
    fullest = (sum(each[name] for name in land) for each in there.values())
    most = overall or max(NO_LIMIT, *fullest, 0)
    return {
        "count_stacking": {
            "most": most,
            "pieces": {name: alone.get(name, most) for name in land},
            "craft": {name: limit for name, limit in alone.items() if name not in land},
            "groups": groups,
            "two_hit": [],
            "fixed": [],
        }
    }


def _limits(setup: Setup) -> Iterator[tuple[Types, int, Option]]:
    """Each is written as a number, whose units count, and for a player the types."""
    game = setup.game
    for options in (game.options(PLAYER, player) for player in setup.sides.of):
        moving = {option.value for option in options.seek("movementLimit")}
        for option in (option for name in LIMITS for option in options.seek(name)):
            most, parts = option.counted(0)
            named = game.pieces if "all" in map(key_of, parts) else game.pieces.among(parts[1:])
            types = tuple(sorted(setup.pieces.those(named)))
            # One on attacks or on placing alone is no limit on how many may stand in a place.
            binds = option.value in moving or setup.pieces.those(types, FORT) == [*types]
            if types and binds and 0 < most < NO_LIMIT:
                yield types, most, option
    for piece in setup.pieces.of(*KINDS):
        names = ["movementLimit"] + ["maxConstructionsPerTypePerTerr"] * (piece.kind == FORT)
        for option in (option for name in names for option in piece.options.seek(name)):
            if 0 < (most := whole(option.value.partition(":")[0]) or 0) < NO_LIMIT:
                yield (piece.name,), most, option
