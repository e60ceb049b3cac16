"""Formations, proposed by nation and region, and the units that their stacks become."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from wargame.formats.imports.triplea.forces.pieces import AIR, ARMY, FLEET, FORT
from wargame.formats.imports.triplea.forces.stacks import Stack
from wargame.formats.imports.triplea.ground.steps import steps_from
from wargame.formats.imports.triplea.setup import Setup, title_of
from wargame.formats.json_text import Json

MOST_STACKS = 16
"""The mobile stacks in one formation. A fort takes no orders, and counts for a quarter."""
MOST_TO_A_NATION = 16
FAR_APART = 9
"""In steps. A formation that spans more is parted, if it has stacks enough."""
CALLED = {ARMY: "Corps", FORT: "Defenses", AIR: "Wing", FLEET: "Squadron"}
LETTERS = {ARMY: "", FORT: "D", AIR: "W", FLEET: "S"}
SIZES = {ARMY: "corps", FORT: "brigade", AIR: "regiment", FLEET: "division"}
ROSTER = (ARMY, AIR, FLEET, FORT)
RICHEST = 1_000_000


class Forces:
    """`commands` has the ids of each player's formations, those on land first."""

    def __init__(self, setup: Setup, stacks: Sequence[Stack]) -> None:
        self.setup = setup
        self.formations: list[Json] = []
        self.units: list[Json] = []
        self.governments: dict[str, str] = {}
        self.commands: dict[str, list[str]] = defaultdict(list)
        self._seats: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        self._numbers: dict[tuple[str, str], Iterator[int]] = defaultdict(lambda: count(1))
        self._prices = setup.market.price_list()
        treasuries = self._treasuries()
        for player in setup.sides.of:
            title = title_of(player)
            self.governments[player] = self._form(player, f"{title}: Government")
            self.formations[-1]["logistics"] = min(treasuries[player], RICHEST)
            own = [stack for stack in stacks if stack.owner == player]
            for at_sea in (False, True):
                self._raise(player, [s for s in own if (s.kind == FLEET) == at_sea], at_sea)
        for stack in sorted(stacks, key=lambda stack: bool(stack.aboard)):
            self.enroll(stack)
        order = {formation["id"]: at for at, formation in enumerate(self.formations)}
        self.units.sort(key=lambda unit: (order[unit["formation"]], ROSTER.index(unit["kind"])))

    def _treasuries(self) -> Counter[str]:
        game, treasuries = self.setup.game, Counter[str]()
        for tag in game.root.seek("initialize/resourceInitialize/resourceGiven"):
            player = game.players.find(tag.peek("player"))
            if player and player in self.setup.sides.of and game.is_money(tag.peek("resource")):
                treasuries[player] += tag.number("quantity")
                tag.take_whole()
        return treasuries

    def _form(self, player: str, name: str) -> str:
        id = self.setup.new_id(name, 40)
        self.formations.append({"id": id, "name": name, "side": self.setup.sides.of[player]})
        return id

    def _raise(self, player: str, stacks: Sequence[Stack], at_sea: bool) -> None:
        loads: dict[str, float] = defaultdict(float)
        for stack in stacks:
            loads[stack.territory] += 0.25 if stack.kind == FORT else 1
        most = max(MOST_STACKS, 2 * sum(loads.values()) / MOST_TO_A_NATION)
        regions = list(self._regions(loads, most)) if loads or not at_sea else []
        regions.sort(key=lambda region: -max(map(self.setup.worth, region), default=0))
        names = Counter[str]()
        for region in regions:
            name = "Navy" if at_sea else "Army"
            if len(regions) > 1:
                name = f"{self._seat(player, region)} {'Fleet' if at_sea else 'Command'}"
            names[name] += 1
            name += f" {names[name]}" * (names[name] > 1)
            self.commands[player].append(id := self._form(player, f"{title_of(player)}: {name}"))
            self._seats[player, at_sea] |= dict.fromkeys(region, id)

    def _regions(self, loads: Mapping[str, float], most: float) -> Iterator[list[str]]:
        """Halved between its two farthest ends, at the widest gap near the middle."""
        total = sum(loads.values())
        if len(loads) < 2:
            yield list(loads)
            return
        links, far = self.setup.game.links, len(self.setup.areas)
        steps = steps_from(links, [next(iter(loads))])
        ends = []
        for _ in range(2):
            steps = steps_from(links, [max(loads, key=lambda each: steps.get(each, far))])
            ends.append(steps)
        span = max(steps.get(each, far) for each in loads)
        if total <= most and (span <= FAR_APART or total <= most / 2):
            yield list(loads)
            return
        along = {each: ends[0].get(each, far) - ends[1].get(each, far) for each in loads}
        line, before, merits = sorted(loads, key=along.__getitem__), 0.0, {}
        for at in range(1, len(line)):
            before += loads[line[at - 1]]
            gap = min(along[line[at]] - along[line[at - 1]], FAR_APART)
            merits[at] = (1 + gap) * min(before, total - before) ** 1.5
        cut = max(merits, key=merits.__getitem__)
        for half in (line[:cut], line[cut:]):
            yield from self._regions({each: loads[each] for each in half}, most)

    def _seat(self, player: str, region: Sequence[str]) -> str:
        """The chief territory of a region, or of its coasts."""
        setup, game = self.setup, self.setup.game
        coasts = [near for each in region if each in game.water for near in game.links[each]]
        land = [each for each in (*region, *coasts) if each not in game.water] or region
        seat = max(land, key=lambda each: (setup.owners.get(each) == player, setup.worth(each)))
        return setup.areas[seat]

    def enroll(self, stack: Stack) -> None:
        """In the nearest of its owner's formations."""
        setup, title = self.setup, title_of(stack.owner)
        seats = self._seats[stack.owner, stack.kind == FLEET]
        formation = seats.get(stack.territory)
        if not formation:
            near = (seats[p] for p in steps_from(setup.game.links, [stack.territory]) if p in seats)
            formation = next(near, self.commands[stack.owner][0])
        number = next(self._numbers[stack.owner, stack.kind])
        name = f"{title} {CALLED[stack.kind]} {number}"
        stack.id = setup.new_id(f"{setup.ids[stack.owner]} {CALLED[stack.kind]} {number}", 40)
        unit: Json = {
            "id": stack.id,
            "name": f"{setup.areas[stack.territory]} Defenses" if stack.kind == FORT else name,
            "label": f"{initials_of(title)} {LETTERS[stack.kind]}{number}"[:8].strip(),
            "formation": formation,
            "hex": None if stack.aboard else setup.areas[stack.territory],
        }
        unit |= {"aboard": stack.aboard.id} if stack.aboard else {}
        unit |= {"arrives": stack.arrives} if stack.arrives else {}
        self.units.append(unit | counter_of(setup, stack, self._prices))


def initials_of(title: str) -> str:
    return title if len(title) <= 4 and title.isupper() else title[:3]


def counter_of(setup: Setup, stack: Stack, prices: Mapping[str, int]) -> Json:
    """Its arm is the one that most of its worth has."""
    arms = Counter[str]()
    for piece, number in stack.pieces.items():
        arms[setup.pieces[piece].arm] += number * prices[piece]
    arm = arms.most_common(1)[0][0]
    return {"kind": stack.kind, "arm": arm, "size": SIZES[stack.kind], "equipment": stack.pieces}
