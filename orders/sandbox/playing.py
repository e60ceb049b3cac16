"""Run a sandbox trial through the rulebook, or export it as a turn file."""

from functools import cached_property

from campaign.refusal import Refused
from campaign.storage.situations import as_opened
from orders.sandbox.starts import Start
from orders.sandbox.trials import Trial
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.results import write_results
from wargame.formats.turn.turn_file import write_turn_file
from wargame.rulebook.combat.auto_resolver import Losses
from wargame.rulebook.combat.debriefing import as_debriefed, by_name, result_of
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import TacticalForces, at_standard_scale, tactical_forces
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.delay import verdicts
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import DRAW, Battle, Result
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import rules_to_show


class Play:
    def __init__(self, start: Start, trial: Trial) -> None:
        self.start, self.trial, self.rules = start, trial, start.scenario.rules
        if start.declared:
            self.moved, self.moves = start.declared.moved, start.declared.events
        else:
            self.moved, self.moves = move(self.rules, start.position, trial.orders, trial.dice)

    @cached_property
    def results(self) -> dict[Place, Result]:
        """A battle with no entry is left to the auto-resolver."""
        return {b.hex: result for b in self.moved.battles if (result := self._result(b))}

    @property
    def uses_dice(self) -> bool:
        return len(self.results) < len(self.moved.battles)

    @property
    def after(self) -> Position:
        return self._finished[0]

    @cached_property
    def scenario(self) -> Scenario:
        """It names the units that this turn would create too."""
        return self.start.scenario.naming(self.after)

    @cached_property
    def events(self) -> Events:
        return self.moves + self._finished[1]

    def forces(self, battle: Battle) -> TacticalForces:
        players = self.start.players_in(battle)
        return tactical_forces(self.rules, self.moved.position, battle, players)

    def tactical_losses(self, battle: Battle) -> Losses:
        """What a report on the battle would say, however it is decided."""
        forces, rules = self.forces(battle), self.rules
        if pick := self.trial.picks.get(battle.hex):
            return self._within(forces, pick.losses)
        by_type: Losses
        position, dice, resolver = self.moved.position, self.trial.dice, resolver_of(rules)
        if real := self.results.get(battle.hex):
            by_type = {side: self._as_reported(forces, side, real) for side in Side}
        elif self.start.players_in(battle):
            simulated, _ = resolver.fight(rules, position, battle, dice, None)
            by_type = {side: self._as_reported(forces, side, simulated) for side in Side}
        else:
            by_type = resolver.tactical_losses(rules, position, battle, dice)
        return {side: by_name(rules, forces[side], lost) for side, lost in by_type.items()}

    @cached_property
    def has_a_turn_file(self) -> bool:
        """A turn file starts before the moves, so declared battles need orders that lead there."""
        start = self.start
        if not start.declared:
            return True
        if start.seat.campaign.keeps_secrets:
            return False
        moved, _ = move(self.rules, start.position, start.orders(), self.trial.dice)
        return moved == as_opened(start.seat, start.stage).moved

    def turn_file(self) -> Json:
        start, dice = self.start, self.trial.dice
        if not self.has_a_turn_file:
            raise Refused(
                "No turn file can show these battles, because the orders that led to them are "
                "secret. Start from this turn's orders, and give the missing ones, to download one."
            )
        orders = start.orders() if start.declared else self.trial.orders
        given = write_orders(orders) | write_results(self.results) | {"seed": dice.seed}
        if start.later_edits:
            given["edits"] = {"before_results": start.later_edits}
        return write_turn_file(rules_to_show(self.rules, start.position), start.position) | given

    @cached_property
    def _finished(self) -> tuple[Position, Events]:
        return finish(self.rules, self.moved, self.results, self.trial.dice)

    def _result(self, battle: Battle) -> Result | None:
        if battle.hex not in self.trial.picks:
            return self.start.real_result(battle)
        if pick := self.trial.picks[battle.hex]:
            forces = self.forces(battle)
            # A change of orders can take away the goal that a delay needs.
            verdict = pick.verdict if pick.verdict in verdicts(self.rules, battle) else DRAW
            played = Result.of(verdict, self._within(forces, pick.losses))
            return result_of(self.rules, forces, played)
        return None

    def _as_reported(self, forces: TacticalForces, side: Side, real: Result) -> dict[str, int]:
        """The tactical losses that come nearest to a result. The history keeps only the result."""

        def at_full_size(result: Result, item: str) -> int:
            size = 1 if result.full_size else self.rules.result_scale
            return result.losses.get(side, {}).get(item, 0) * size

        def miss(item: str, lost: int) -> int:
            counted = at_standard_scale(self.rules, forces, Result(None, {side: {item: lost}}))
            return abs(at_full_size(counted, item) - at_full_size(real, item))

        return {
            item: min((miss(item, lost), lost) for lost in range(fielded + 1))[1]
            for item, fielded in forces[side].fielded.items()
        }

    def _within(self, forces: TacticalForces, losses: Losses) -> Losses:
        """A change of orders can leave a side with less in the battle than it was to lose."""
        return {
            side: {
                name: lost
                for name, types in as_debriefed(self.rules, force).items()
                if (lost := min(sum(types.values()), losses.get(side, {}).get(name, 0)))
            }
            for side, force in forces.items()
        }
