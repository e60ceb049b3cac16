"""Plain orders for either side: attack what is in the way at good odds, march, and dig in.

They are the computer's own first candidate, and its idea of what the enemy may do.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wargame.computer.picture import Piece
from wargame.computer.tactics.drafts import DIG, STAY, Change, Draft, Step
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.forts import Forts

AMPLE = 1.9
"""An attack takes no more units once it has this many times the strength for an even chance."""
ANYWAY = 0.4
"""The share of its usual odds at which it attacks on the last turn, or beside a friend."""
CAUGHT_IN_COLUMN = 0.5
"""In turns of marching: the price of ending a road move next to the enemy."""
SHORT_OF_SUPPLY = 0.5
"""The same for ending a move where a unit would be slowed."""
SIDESTEP = 0.1
COVER = 0.5
"""In turns of marching: the worth, near the enemy, of ground that doubles a unit's strength."""


class Temper(NamedTuple):
    """`odds` is how many times the strength for an even chance it wants for an attack."""

    odds: float
    sallies: bool = False
    """It attacks what is not in its way, too."""
    leaves_works: bool = True


class FirstDraft:
    def __init__(
        self, draft: Draft, posts: Mapping[Piece, int], lures: Mapping[Place, float] | None = None
    ) -> None:
        """`lures` are hexes that are worth so many turns of marching."""
        self.draft, self.picture, self.maneuvers = draft, draft.picture, draft.maneuvers
        self.posts, self.lures = posts, lures or {}
        self.ways = {piece: self.picture.way(draft.side, post) for piece, post in posts.items()}
        self.approaches: dict[Place, dict[Piece, tuple[Place, ...]]] = defaultdict(dict)
        """For each enemy stack, those that could attack it, strongest first."""
        for piece in sorted(posts, key=lambda piece: -piece.strength):
            for target, path in self.maneuvers.approaches(piece).items():
                self.approaches[target][piece] = path

    def write(self, temper: Temper) -> None:
        draft, objectives = self.draft, self.picture.place_of
        for target in sorted(self.approaches, key=lambda hex: hex not in objectives):
            able = (piece for piece in self.approaches[target] if piece.id not in draft.steps)
            joins = bool(self.friends_against(target))
            willing = [p for p in able if joins or temper.sallies or self.is_in_the_way(p, target)]
            attack, odds = self.attack(target, willing, AMPLE)
            last_chance = self.picture.turns_left == 1 and target in objectives
            if odds >= temper.odds * (ANYWAY if last_chance or joins else 1):
                draft.give(attack)
        # Those nearest their posts go first, and make room for those behind. Guns follow the rest.
        for piece in sorted(self.posts, key=lambda p: (not self.assaults(p), self.ways[p][p.hex])):
            stays = not temper.leaves_works and self.picture.position.works.get(piece.hex)
            if piece.id not in draft.steps and not stays and not self._makes_room(piece):
                self.march(piece)
        self.dig(self.posts)

    def assaults(self, piece: Piece) -> bool:
        return self.picture.rules.kinds[piece.unit.kind].assaults

    def is_exposed(self, piece: Piece, hex: Place) -> bool:
        """Whether guns would be alone there, with the enemy next to them."""
        if self.assaults(piece) or hex not in self.picture.pressure[self.draft.side]:
            return False
        stack, pieces = self.picture.stacks[self.draft.side].get(hex, ()), self.picture.piece
        coming = (pieces[id] for id in self.draft.entering.get(hex, ()) if id in pieces)
        there = (each for each in (*stack, *coming) if self.draft.end_of(each.id) == hex)
        return not any(map(self.assaults, there))

    def is_in_the_way(self, piece: Piece, target: Place) -> bool:
        way = self.ways[piece]
        return way[target] < way[piece.hex]

    def friends_against(self, target: Place) -> list[Piece]:
        """Those whose commanders have already ordered them to attack it."""
        attackers = map(self.picture.piece.get, self.draft.entering.get(target, ()))
        return [piece for piece in attackers if piece and piece not in self.posts]

    def attack(self, target: Place, pieces: Iterable[Piece], enough: float) -> tuple[Change, float]:
        """By those that can pay, and its strength with friends' over that for an even chance."""
        picture = self.picture
        change: dict[str, Step] = {}
        assets: dict[str, int] = {}
        resistance = picture.resistance(self.draft.side.enemy, target)
        odds = sum(piece.strength for piece in self.friends_against(target)) / resistance
        for piece in pieces:
            unit, path = piece.unit, self.approaches[target][piece]
            paid = bool(self.draft.steps.get(piece.id, STAY).target)
            left = assets.get(unit.formation, self.draft.assets[unit.formation])
            if (left := left - picture.rules.attack_cost(unit) * (not paid)) < 0:
                continue
            # One that stays put supports, so as to keep its post.
            advance = self.ways[piece][target] <= self.ways[piece][piece.hex]
            step = self.maneuvers.attack(unit, path, target, advance=advance)
            if picture.rules.options and not self.draft.would_take({**change, piece.id: step}):
                continue
            change[piece.id], assets[unit.formation] = step, left
            odds += picture.in_attack(piece, path[-1] if path else piece.hex, target) / resistance
            if odds >= enough:
                break
        return change, odds

    def march(self, piece: Piece) -> None:
        """With its way barred, a unit works around the flank."""
        way, enemy = self.ways[piece], self.picture.stacks[self.draft.side.enemy]
        post = self.picture.objectives[self.posts[piece]]
        if post == piece.hex or (post in enemy and post in self.picture.board.neighbors(piece.hex)):
            return
        limit = way[piece.hex] + SIDESTEP
        onward = [path for path in self.maneuvers.paths(piece.unit) if way[path[-1]] < limit]
        onward = [path for path in onward if not self.is_exposed(piece, path[-1])]
        for path in sorted(onward, key=lambda path: self.drawback(piece, path)):
            if self.draft.give({piece.id: self.maneuvers.march(piece.unit, path)}):
                return

    def _makes_room(self, piece: Piece) -> bool:
        """With no room next to the enemy in its objective, it has one that is there edge around."""
        picture, draft, board = self.picture, self.draft, self.picture.board
        post, foe = picture.objectives[self.posts[piece]], picture.stacks[draft.side.enemy]
        if post not in foe or board.distance(piece.hex, post) != 2 or not self.assaults(piece):
            return False
        ring, march = board.neighbors(post), self.maneuvers.march
        ways_in = [(hex,) for hex in board.neighbors(piece.hex) if hex in ring and hex not in foe]
        if any(draft.would_take({piece.id: march(piece.unit, path)}) for path in ways_in):
            return False
        for (hex,) in ways_in:
            for other in picture.stacks[draft.side].get(hex, ()):
                if other.id in draft.steps or self.posts.get(other) != self.posts[piece]:
                    continue
                for aside in (h for h in board.neighbors(hex) if h in ring and h not in foe):
                    change = {
                        other.id: march(other.unit, (aside,)),
                        piece.id: march(piece.unit, (hex,)),
                    }
                    if draft.give(change):
                        return True
        return False

    def drawback(self, piece: Piece, path: tuple[Place, ...]) -> float:
        """In turns of marching."""
        picture, end = self.picture, path[-1]
        post, drawback = picture.objectives[self.posts[piece]], self.ways[piece][end]
        if pressure := picture.pressure[self.draft.side].get(end):
            if len(path) > 1 and not self.maneuvers.movement:
                drawback += CAUGHT_IN_COLUMN * min(pressure / piece.strength, 1)
            if picture.rules.options and end != post:
                might = picture.in_defense(piece, end)
                if post in picture.board.neighbors(end):
                    might = picture.in_attack(piece, end, post)
                drawback -= COVER * (might / piece.strength - 1)
        if picture.supply_ahead and self.draft.side is picture.side:
            drawback += SHORT_OF_SUPPLY * (not picture.supply_ahead.is_ample(end))
        # Of equally short ways, the straightest leaves the most ways open next turn.
        aside = picture.board.graph.zigzag(end, post)
        return drawback + SIDESTEP * aside / (aside + 10) - self.lures.get(end, 0)

    def dig(self, pieces: Iterable[Piece]) -> None:
        """One digger to a hex is enough, unless another would build a fort."""
        picture, steps = self.picture, self.draft.steps
        forts, rules = picture.rules.option(Forts), picture.rules
        for piece in pieces:
            if piece.id in steps or not rules.kinds[piece.unit.kind].digs:
                continue
            stack = picture.stacks[self.draft.side][piece.hex]
            wanted = picture.position.works.get(piece.hex, 0) < rules.most_works and not any(
                steps.get(other.id, STAY).order == DIG for other in stack
            )
            if wanted or (forts and forts.would_build(picture.table, piece.unit)):
                self.draft.impose({piece.id: Step(DIG)})
