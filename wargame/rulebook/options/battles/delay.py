"""Delaying actions (DL): a badly outnumbered defender has a goal that it can reach."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import ClassVar, NamedTuple

from wargame.rulebook.combat.auto_resolver import Chances
from wargame.rulebook.combat.postures import DEFENSES
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import DELAY, DRAW, Battle, Result, Unplayed
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps import losses

GAINED_TIME, SPARED = "delay.gained_time", "delay.spared"


@dataclass(frozen=True, slots=True)
class DelayingGoal:
    """What `side` must do: keep the attacker from taking the objective for `share` of the time."""

    side: Side
    share: float
    chance: float
    """That an auto-resolved battle which the attacker would win is a delay instead."""
    loss_percent: int

    def until(self, length: int) -> int:
        """The time after the start at which it is reached, in the unit of `length`."""
        return max(1, round(length * self.share))

    def lightened(self, result: Result) -> Result:
        """DL2: the defender's losses in a delay, rounded up."""
        lost = result.losses.get(self.side, {})
        kept = {item: n for item in lost if (n := ceil(lost[item] * self.loss_percent / 100))}
        return replace(result, losses={**result.losses, self.side: kept})


class Prospects(NamedTuple):
    """A side's chances of each outcome, if a battle is auto-resolved."""

    win: float
    draw: float
    loss: float
    delay: float = 0


@dataclass(frozen=True)
class Delay(OptionHooks):
    name = "delay"
    title = "Delaying actions"
    summary = (
        "A badly outnumbered defender fights for time. If it holds out long enough, it falls back "
        "with lighter losses and the attacker does not advance."
    )
    letter = "DL"
    words: ClassVar[Mapping[str, str]] = {
        GAINED_TIME: "{side} could not hold {hex}, but reached its delaying goal",
        SPARED: "{side} broke off in good order, so its losses ({tally}) counted at {number}%",
    }
    visible_events = (GAINED_TIME, SPARED)

    odds: int = setting(3, "A defender at 1 to this, or worse, has the goal.", least=2, most=1000)
    time_percent: int = setting(
        60, "How much of the battle it must hold out for at those odds.", least=1, most=100
    )
    loss_percent: int = setting(50, "How much of its losses count if it does.", most=100)
    chance_percent: int = setting(
        50, "How often it does so at those odds, in an auto-resolved defeat.", most=100
    )

    def goal(self, rules: Rules, battle: Battle) -> DelayingGoal | None:
        """DL1. The worse the odds, the less time is asked."""
        side = next((s for s, force in battle.forces.items() if force.posture in DEFENSES), None)
        if not side or battle.ratio(side.enemy) < self.odds or is_walkover(rules, battle):
            return None
        ease = self.odds / battle.ratio(side.enemy)
        share, chance = self.time_percent / 100 * sqrt(ease), self.chance_percent / 100 * ease
        return DelayingGoal(side, share, chance, self.loss_percent)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(losses.simulate_unplayed_battles, self.roll_for_delays)
        steps.before(losses.share_losses, self.lighten_losses)

    def roll_for_delays(self, turn: Finishing) -> None:
        """DL3. A defender that did not take part gains no time."""
        table = turn.table
        for battle in turn.moved.battles:
            given, result = turn.given.get(battle.hex, Unplayed()), turn.results[battle.hex]
            goal = self.goal(table.rules, battle)
            if not (goal and isinstance(given, Unplayed) and result.winner is goal.side.enemy):
                continue
            roll = table.dice.roll("DL3", table.start.turn, str(battle.hex))
            if given.no_show is not goal.side and roll < goal.chance:
                turn.results[battle.hex] = replace(result, winner=None, delayed=True)
                told = Event(What.OPTIONAL, "DL3", goal.side, hex=battle.hex, cause=GAINED_TIME)
                table.events.append(told)

    def lighten_losses(self, turn: Finishing) -> None:
        """DL2."""
        for battle in turn.moved.battles:
            result = turn.results[battle.hex]
            if result.delayed and (goal := self.goal(turn.table.rules, battle)):
                turn.results[battle.hex] = goal.lightened(result)
                told = Event(What.OPTIONAL, "DL2", goal.side, hex=battle.hex, cause=SPARED)
                lost = dict(sorted(result.losses.get(goal.side, {}).items()))
                turn.table.events.append(told._replace(number=self.loss_percent, tally=lost))

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Battle) and (goal := self.goal(rules, about)):
            text = f"the defender must hold out for {goal.share:.0%} of the battle"
            yield Fact("Delaying goal", text, "DL1")


def delaying_goal(rules: Rules, battle: Battle) -> DelayingGoal | None:
    """None if the option is off, or no one in this battle has the goal."""
    option = rules.option(Delay)
    return option.goal(rules, battle) if option else None


def verdicts(rules: Rules, battle: Battle) -> tuple[str, ...]:
    """The ways in which a battle can end."""
    return (*Side, DRAW, DELAY) if delaying_goal(rules, battle) else (*Side, DRAW)


def prospects(rules: Rules, position: Position, battle: Battle, side: Side) -> Prospects:
    chances = resolver_of(rules).chances(rules, position, battle, side)
    return with_delays(rules, battle, side, chances)


def with_delays(rules: Rules, battle: Battle, side: Side, chances: Chances) -> Prospects:
    """DL3: a resolver's chances, with some of the attacker's wins turned into delays."""
    if not (goal := delaying_goal(rules, battle)):
        return Prospects(*chances)
    win, draw, loss = chances
    if side is goal.side:
        return Prospects(win, draw, loss * (1 - goal.chance), loss * goal.chance)
    return Prospects(win * (1 - goal.chance), draw, loss, win * goal.chance)
