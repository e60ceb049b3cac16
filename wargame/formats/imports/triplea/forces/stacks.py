"""The placements as stacks: one of each kind for each player in each territory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from wargame.formats.areas.properties import some
from wargame.formats.imports import bounds
from wargame.formats.imports.triplea.files.game import Placement
from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, KINDS
from wargame.formats.imports.triplea.ground.steps import steps_from
from wargame.formats.imports.triplea.setup import Setup
from wargame.formats.limits import MOST_UNITS
from wargame.rulebook.options.theater.holds import Holds, stowed
from wargame.rulebook.sides import Side

LEFT_OUT = "Units at the start"
MOST_ROOM = 100


@dataclass(eq=False)
class Stack:
    territory: str
    owner: str
    kind: str
    pieces: Counter[str] = field(default_factory=Counter)
    aboard: "Stack | None" = None
    arrives: int | None = None
    id: str = ""


def stacks_in(setup: Setup, placements: Iterable[Placement]) -> list[Stack]:
    stacks: dict[tuple[str, str, str], Stack] = {}
    for territory, owner, piece, count in placements:
        if (kind := setup.pieces[piece].kind) in KINDS:
            stack = stacks.setdefault((territory, owner, kind), Stack(territory, owner, kind))
            stack.pieces[piece] += count
    bounds.within(len(stacks), MOST_UNITS, "stacks")
    return list(stacks.values())


def leave_out(setup: Setup, stacks: Iterable[Stack], reason: str) -> None:
    if listed := "; ".join(_in_words(stack) for stack in stacks if stack.pieces):
        setup.game.left[LEFT_OUT].append(f"{reason}: {listed}")


def _in_words(stack: Stack) -> str:
    pieces = ", ".join(f"{count:,} {piece}" for piece, count in stack.pieces.items())
    return f"{pieces} of {stack.owner or 'no player'} in {stack.territory}"


def deployed(setup: Setup, stacks: Iterable[Stack]) -> tuple[list[Stack], dict[str, Side]]:
    """Those of the two sides where Fulda lets them stand, and who then holds each territory."""
    game, side_of = setup.game, setup.sides.of
    control = {place: side_of[owner] for place, owner in setup.holders.items() if owner in side_of}
    ashore: dict[str, list[Stack]] = defaultdict(list)
    afloat: dict[str, list[Stack]] = defaultdict(list)
    for stack in stacks:
        if stack.owner in side_of:
            (afloat if stack.territory in game.water else ashore)[stack.territory].append(stack)
    held = {p.territory for p in game.placements if p.owner not in side_of and _fights(setup, p)}
    for place, there in ashore.items():
        present = {side_of[stack.owner] for stack in there if stack.kind != FLEET}
        is_neutral = place not in control and (place in setup.owners or place in held)
        is_open = not is_neutral and place not in setup.impassable
        if is_open and present and control.get(place) not in present:
            control[place] = side_of[there[0].owner] if len(present) > 1 else present.pop()
    at_sea, adrift = _embarked(setup, afloat.values())
    standing: dict[tuple[str, str, str], Stack] = {}
    friendly, moved, lost = {side: _nearest(setup, control, side) for side in Side}, [], []
    for stack in (*(stack for there in ashore.values() for stack in there), *adrift):
        home = friendly[side_of[stack.owner]].get(stack.territory)
        if stack.kind == FLEET or not home:
            lost.append(stack)
            continue
        if home != stack.territory:
            moved.append(f"{_in_words(stack)} to {home}")
        key = (home, stack.owner, stack.kind)
        standing.setdefault(key, Stack(*key)).pieces.update(stack.pieces)
    leave_out(setup, lost, "With nowhere to stand")
    if moved:
        reason = "being on ground that is not their side's, or at sea with no room aboard"
        game.notes.append(f"Moved, {reason}: {some(moved)}.")
    return [*standing.values(), *at_sea], control


def _fights(setup: Setup, placement: Placement) -> bool:
    return setup.pieces[placement.piece].kind in KINDS


def _nearest(setup: Setup, control: Mapping[str, Side], side: Side) -> dict[str, str]:
    """For each territory, the side's own that is the fewest steps away."""
    nearest = {place: place for place, holder in control.items() if holder is side}
    for place in steps_from(setup.game.links, list(nearest)):
        for near in setup.game.links[place]:
            nearest.setdefault(near, nearest[place])
    return nearest


def room(setup: Setup, option: str, kind: str) -> dict[str, int]:
    """By type, one of the capacities or of the costs as cargo."""
    sizes = {each.name: each.value(option) for each in setup.pieces.of(kind)}
    return {name: min(size, MOST_ROOM) for name, size in sizes.items() if size > 0}


def _embarked(setup: Setup, zones: Iterable[list[Stack]]) -> tuple[list[Stack], list[Stack]]:
    """Troops go into their side's holds, and aircraft onto its decks. Also what does not fit."""
    rooms = {
        ARMY: (room(setup, "transportCapacity", FLEET), room(setup, "transportCost", ARMY)),
        AIR: (room(setup, "carrierCapacity", FLEET), room(setup, "carrierCost", AIR)),
    }
    kept, adrift = [], []
    for there in zones:
        kept += (fleets := [stack for stack in there if stack.kind == FLEET])
        free = {(fleet, kind) for fleet in fleets for kind in rooms}
        for stack in (stack for stack in there if stack.kind != FLEET):
            for fleet in sorted(fleets, key=lambda fleet: fleet.owner != stack.owner):
                allied = setup.sides.of[fleet.owner] is setup.sides.of[stack.owner]
                if not (allied and (fleet, stack.kind) in free):
                    continue
                sizes, costs = rooms[stack.kind]
                holds = [Holds(n, sizes[ship]) for ship, n in fleet.pieces.items() if ship in sizes]
                if load := Counter(stowed(holds, costs, stack.pieces)):
                    carrier = fleet if stack.kind == ARMY else None
                    kept.append(Stack(stack.territory, stack.owner, stack.kind, load, carrier))
                    free.remove((fleet, stack.kind))
                    stack.pieces -= load
            adrift += [stack] * bool(stack.pieces)
    return kept, adrift
