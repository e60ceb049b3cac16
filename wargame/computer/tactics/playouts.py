"""Play orders through the rulebook, in one corner of the map, and value the result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wargame.computer.picture import Piece
from wargame.computer.strategy.allocation import Allocation, arrival
from wargame.computer.strategy.outlook import Arrivals, Outlook, keeper_of
from wargame.computer.strategy.posts import Strategy
from wargame.computer.tactics.drafts import STAY, Change, Draft
from wargame.rulebook.combat.resolver import attacker_in, resolver_of
from wargame.rulebook.forces.orders import Order, Orders
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.delay import prospects
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Engagement, Moved, Result
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.logistics import keep_and_dig_works
from wargame.rulebook.turn import finish_steps, move

UNLIKELY = 0.06
"""An outcome of a battle with less chance than this is not played out."""
ASSET = 0.5
"""What a last asset is worth, as a share of the strength that its price would buy."""
BODY = 0.45
"""What a unit is worth for being one, whatever its strength, as a share of a typical unit."""

Outcomes = list[tuple[float, Result]]
"""The likeliest first."""


class Playouts:
    """It counts what it plays, so that the search can stop at its level's effort."""

    def __init__(
        self,
        outlook: Outlook,
        strategy: Strategy,
        own: Draft,
        enemies: Sequence[Draft],
        cuts: Mapping[Place, float],
    ) -> None:
        """`cuts` has the value of taking each hex that would cut the enemy's supply."""
        self.outlook, self.picture, self.strategy = outlook, outlook.picture, strategy
        self.own, self.enemies, self.cuts = own, enemies, cuts
        self.played = 0
        self.steps = tuple(finish_steps(self.picture.rules).up_to(keep_and_dig_works))
        self._battles: dict[object, tuple[Outcomes, dict[Side, float]]] = {}

    def values(self, changes: Sequence[Change]) -> list[float]:
        """Each change's mean over the enemy's drafts. They are comparable only with each other."""
        corner = _Corner(self, changes)
        return [corner.value(change) for change in changes]

    def foresee(self, position: Position, battle: Battle) -> tuple[Outcomes, dict[Side, float]]:
        """A battle's outcomes, and the share of itself that each side loses."""
        key = battle.hexes, *((f.units, f.strength, f.posture) for f in battle.forces.values())
        if key not in self._battles:
            rules, side = self.picture.rules, attacker_in(battle)
            win, draw, loss, delay = prospects(rules, position, battle, side)
            if battle.engagement is Engagement.ASSAULT:
                draw, loss = draw + loss, 0.0  # Either way, the defender stays.
            results = Result(side), Result(None), Result(side.enemy), Result(None, delayed=True)
            chances = zip((win, draw, loss, delay), results, strict=True)
            outcomes = [each for each in chances if each[0] >= UNLIKELY]
            outcomes.sort(key=lambda each: -each[0])
            self._battles[key] = outcomes, resolver_of(rules).usual_losses(rules, position, battle)
        return self._battles[key]


class _Corner:
    """The hexes that some changes concern, with each unit that is in them or ordered there."""

    def __init__(self, playouts: Playouts, changes: Sequence[Change]) -> None:
        self._playouts, self._outlook = playouts, playouts.outlook
        self._picture = picture = playouts.picture
        table, drafts = picture.table, (playouts.own, *playouts.enemies)
        hexes = {table.hex_of(id) for change in changes for id in change}
        hexes.update(hex for change in changes for step in change.values() for hex in step.hexes)
        active = {unit.id for hex in hexes for unit in table.units_in(hex) if unit.fights}
        active.update(id for d in drafts for hex in hexes for id in d.entering.get(hex, ()))
        ids = table.in_roster_order(active)
        self._own = {id: step.order for id in ids if (step := playouts.own.steps.get(id))}
        self._replies: list[dict[str, Order]] = []
        self._times: list[int] = []
        for draft in playouts.enemies:
            reply = {id: step.order for id in ids if (step := draft.steps.get(id))}
            if reply not in self._replies:
                self._replies.append(reply)
                self._times.append(0)
            self._times[self._replies.index(reply)] += 1

        touched = hexes | {table.hex_of(id) for id in ids}
        touched.update(h for d in drafts for id in ids for h in d.steps.get(id, STAY).hexes)
        ground = touched | picture.board.around(hexes)
        present = table.in_roster_order(u.id for hex in ground for u in table.units_in(hex))
        units, whole = {id: table.units[id] for id in present}, picture.position
        self._position = replace(
            whole,
            control={hex: whole.control[hex] for hex in ground if hex in whole.control},
            works={hex: whole.works[hex] for hex in touched if hex in whole.works},
            formations={
                unit.formation: whole.formations[unit.formation] for unit in units.values()
            },
            units=units,
        )
        self._pieces = [picture.piece[id] for id in ids if id in picture.piece]
        self._cuts = [(hex, playouts.cuts[hex]) for hex in sorted(hexes) if hex in playouts.cuts]
        self._settled = {picture.place_of[hex] for hex in hexes if hex in picture.place_of}
        own = playouts.strategy.own
        at_stake = {own.post(each) for each in self._pieces if each.unit.side is picture.side}
        self._others = {
            n: {side: self._without_the_pieces(side, n) for side in Side}
            for n in sorted(at_stake | self._settled)
        }
        self._posts = {
            each: picture.way(each.unit.side, self._allocation(each.unit.side).post(each))
            for each in self._pieces
        }

    def value(self, change: Change) -> float:
        orders = self._own | {id: step.order for id, step in change.items()}
        values = (self._played(orders | reply) for reply in self._replies)
        return sum(v * n for v, n in zip(values, self._times, strict=True)) / sum(self._times)

    def _played(self, orders: dict[str, Order]) -> float:
        """Each battle's other outcomes are tried with the rest at their likeliest."""
        playouts, picture = self._playouts, self._picture
        playouts.played += 1
        moved, events = move(picture.rules, self._position, Orders(orders), NO_DICE)
        left: dict[str, float] = {}
        outcomes = {}
        for battle in moved.battles:
            outcomes[battle.hex], losses = playouts.foresee(moved.position, battle)
            for side, force in battle.forces.items():
                for id in force.units:
                    left[id] = left.get(id, 1.0) * (1 - losses[side])
        likeliest = {hex: each[0][1] for hex, each in outcomes.items()}
        value = usual = self._finished(moved, likeliest, left)
        for hex, each in outcomes.items():
            for chance, result in each[1:]:
                value += chance * (self._finished(moved, likeliest | {hex: result}, left) - usual)
        purses = picture.position.formations
        spent = sum(
            event.assets / max(purses[event.formation].assets / 2, 1)
            for event in events
            if event.assets and event.formation and event.side is picture.side
        )
        return value + spent * ASSET * picture.rules.asset_price * self._outlook.material

    def _finished(
        self, moved: Moved, results: dict[Place, Result], left: dict[str, float]
    ) -> float:
        picture, outlook, side = self._picture, self._outlook, self._picture.side
        turn = Finishing(Table(picture.rules, moved.position), moved, results)
        for step in self._playouts.steps if moved.battles else self._playouts.steps[-1:]:
            step(turn)
        table, value = turn.table, 0.0
        for id, share in left.items():
            if piece := picture.piece.get(id):
                lost = piece.strength * (1 - share)
                if not (share and table.units[id].hex):
                    lost = piece.strength + BODY * outlook.typical
                value += outlook.material * (-lost if piece.unit.side is side else lost)
        survivors = [
            (piece, hex, piece.strength * left.get(piece.id, 1.0))
            for piece in self._pieces
            if (hex := table.units[piece.id].hex)
        ]
        for piece, hex, strength in survivors:
            way = self._posts[piece]
            gained = outlook.haste * strength * (way[piece.hex] - way[hex])
            value += gained if piece.unit.side is side else -gained
        value += sum(worth for hex, worth in self._cuts if table.control.get(hex) is side)
        return value + sum(self._objective(n, table, survivors) for n in self._others)

    def _objective(
        self, n: int, table: Table, survivors: Iterable[tuple[Piece, Place, float]]
    ) -> float:
        picture, outlook = self._picture, self._outlook
        prize = outlook.prizes[n]
        arrivals = {side: list(each) for side, each in self._others[n].items()}
        for piece, hex, strength in survivors:
            side = piece.unit.side
            share = self._allocation(side).shares[piece.id].get(n, 0.0)
            if hex == prize.hex and side is not picture.side:
                share = 1.0
            if share and (turn := outlook.turn_of(1 + picture.way(side, n)[hex])) is not None:
                arrivals[side][turn if hex != prize.hex or hex != piece.hex else 0] += (
                    share * strength
                )
        if settled := n in self._settled:
            keeper, works = keeper_of(table.control.get(prize.hex)), table.works.get(prize.hex, 0)
            prize = replace(prize, keeper=keeper, works=works)
        own, foe = arrivals[picture.side], arrivals[picture.side.enemy]
        return outlook.value(picture.side, prize, own, foe, now=settled)

    def _allocation(self, side: Side) -> Allocation:
        strategy = self._playouts.strategy
        return strategy.own if side is self._picture.side else strategy.enemy

    def _without_the_pieces(self, side: Side, n: int) -> Arrivals:
        allocation = self._allocation(side)
        arrivals = list(allocation.arrivals[n])
        for piece in self._pieces:
            share = allocation.shares[piece.id].get(n) if piece.unit.side is side else None
            if share and (turn := arrival(self._outlook, piece, n)) is not None:
                arrivals[turn] -= share * piece.strength
        return [each if each > 1e-6 else 0.0 for each in arrivals]
