"""One plan: what the computer knows, whose orders are its to give, and those given so far."""

from collections.abc import Sequence
from random import Random

from wargame.computer.levels import Effort
from wargame.computer.picture import Picture, Piece
from wargame.computer.strategy.outlook import Outlook
from wargame.computer.strategy.posts import Strategy, strategy_for
from wargame.computer.tactics.drafts import STAY, Draft, Maneuvers, Step
from wargame.rulebook.forces.orders import Action, Allotment, Dispositions, Order, Orders
from wargame.rulebook.forces.units import Domain, Unit
from wargame.rulebook.narration.trails import marches
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move


class Plan:
    """Lives for one call. It expects friends with no orders to hold."""

    def __init__(
        self,
        picture: Picture,
        friends: Orders,
        effort: Effort,
        random: Random,
        foreseen: Sequence["Plan"] = (),
    ) -> None:
        """`foreseen` are plans that it has made for the enemy, from what its own side knows."""
        self.picture, self.effort, position = picture, effort, picture.position
        fielded = [u for u in position.units.values() if u.hex and u.side is picture.side]
        self.own = [unit for unit in fielded if unit.on_land]
        self.tasks: dict[str, Order] = {}
        """What options' steps have ordered, in place of anything that the land plan has."""
        self.given = friends.only({unit.id for unit in fielded}, picture.formations)
        """What is decided already. The plan leaves it alone, even in its own formations."""
        self.maneuvers = Maneuvers(picture)
        self.draft = Draft(picture, self.maneuvers, picture.side, self.own)
        self.points = {id: position.formations[id].logistics for id in picture.formations}
        """What each commanded formation has left to spend."""
        self.buy_assets: dict[str, int] = {}
        self.allotments: dict[str, Allotment] = {}
        self.dispositions: dict[str, Dispositions] = {}
        self.enemies: list[Draft] = [each.draft for each in foreseen]
        """What the enemy may order."""
        if self.given != Orders():
            self._fit_in_with(self.given)

        free = [piece for piece in picture.pieces[picture.side] if self.is_free(piece.unit)]
        self.outlook = Outlook(picture, random)
        self.strategy: Strategy = strategy_for(
            self.outlook, free, effort.replies, [each.strategy.own for each in foreseen]
        )
        self.posts: dict[Piece, int] = {piece: self.strategy.own.post(piece) for piece in free}
        """The objective of each combat unit whose orders are the plan's to give."""

    def is_free(self, unit: Unit) -> bool:
        return bool(unit.hex) and self.picture.commands(unit) and unit.id not in self.given.units

    def free(self, domain: Domain) -> list[Unit]:
        """A domain's units that are the plan's to order, and have no task yet."""
        units = self.picture.table.afield(domain)
        return [unit for unit in units if self.is_free(unit) and unit.id not in self.tasks]

    def assign(self, unit: Unit, task: object) -> None:
        self.tasks[unit.id] = Order(Action.TASK, task=task)

    def step_of(self, piece: Piece) -> Step:
        return self.draft.steps.get(piece.id, STAY)

    def orders(self) -> Orders:
        steps = [(u.id, self.draft.steps.get(u.id)) for u in filter(self.is_free, self.own)]
        steps += [(id, Step(order, (), None)) for id, order in self.tasks.items()]
        units = {id: step.order for id, step in steps if step}
        return Orders(units, self.buy_assets, self.allotments, self.dispositions)

    def _fit_in_with(self, given: Orders) -> None:
        picture, rules = self.picture, self.picture.scenario.rules
        moved, moves = move(rules, picture.position, given, NO_DICE)
        targets = {id: each.target for b in moved.battles for id, each in b.thrusts.items()}
        ways = {first.unit: way for first, way in marches(moves)}
        for id, order in given.units.items():
            unit, end = picture.position.units[id], moved.position.units[id].hex
            if not unit.on_land:
                continue
            path = (end,) if end and end != unit.hex else ()
            self.draft.impose({id: Step(order, path, targets.get(id))})
            if self.maneuvers.movement and end:
                # Events do not say when a friend passes through a hex, so it has the whole turn.
                self.draft.block(unit, {*ways.get(id, ()), end})
        buyers = (picture.position.units[id].formation for id in (*given.units, *given.allotments))
        if own := self.points.keys() & {*buyers, *given.buy_assets}:
            forecast = Forecast(picture.scenario, picture.position, given)
            for id in own:
                self.points[id] -= forecast.of(id).points_spent
