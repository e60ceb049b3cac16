"""The fights that `sea` and `air` hand to the dice battle: their odds, and what they cost."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from wargame.rulebook.combat.auto_resolver import Chances
from wargame.rulebook.forces.units import Domain, Holdings, apportion
from wargame.rulebook.options.battles.dice_battle import rounds
from wargame.rulebook.options.battles.dice_battle.armies import Role
from wargame.rulebook.options.battles.dice_battle.muster import Clash, Muster
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.state.events import What
from wargame.rulebook.state.table import Table

RULES = {Domain.AIR: "DB10", Domain.SEA: "DB11", Domain.LAND: "DB13"}
ODDS = {domain: f"dice_battle.odds_{domain}" for domain in Domain}
FORECASTS = {
    ODDS[Domain.AIR]: "{unit} will be in a dogfight over {to} if the enemy stays: {number}% to win",
    ODDS[Domain.SEA]: "{unit} will be in a sea battle in {to} if the enemy stays: {number}% to win",
    ODDS[Domain.LAND]: "{unit} will strike {to} with no attack by land: {number}% to clear it",
}


class Outcome(NamedTuple):
    """No losses have been taken yet."""

    winner: Side | None
    losses: Mapping[str, Holdings]
    """By unit."""
    destroyed: Mapping[Side, Holdings]
    """What each side destroyed of the other."""


def chances_in(muster: Muster, side: Side) -> Chances:
    odds = rounds.chances(muster.armies, muster.rounds)
    return odds if side is muster.clash.sides[0] else Chances(odds.loss, odds.draw, odds.win)


def is_a_fight(numbers: DiceNumbers, table: Table, clash: Clash) -> bool:
    """Whether both sides have pieces in it, and either can hurt the other."""
    match = rounds.Match(Muster(numbers, table.rules, table, clash).armies, 0)
    return match.goes_on(match.start, match.phases[0])


def settle(numbers: DiceNumbers, table: Table, clash: Clash) -> Outcome | None:
    """A forecast has no dice. It gets None, and each formation is told its odds."""
    muster, rule = Muster(numbers, table.rules, table, clash), RULES[clash.domain]
    fighting = [unit for unit in clash.units if clash.role_of(unit) is Role.FIGHTS]
    if table.dice is NO_DICE:
        for unit in {unit.formation: unit for unit in reversed(fighting)}.values():
            if clash.domain is not Domain.LAND or unit.side in clash.attackers:
                chance = round(100 * chances_in(muster, unit.side).win)
                details = {"to": clash.place, "cause": ODDS[clash.domain], "number": chance}
                table.note(What.OPTIONAL, rule, unit, **details)
        return None

    def roll(phase: rounds.Phase, army: int, die: int) -> float:
        subject = table.start.turn, clash.place, clash.bombing, fighting[0].id
        return table.dice.roll(rule, *subject, phase.round, phase.fire.name, army, die)

    match = rounds.Match(muster.armies, muster.rounds)
    state = [match.start, *(exchange.after for exchange in match.fought(roll))][-1]
    losses: dict[str, dict[str, int]] = defaultdict(dict)
    destroyed = {}
    for n, side in enumerate(clash.sides):
        destroyed[side.enemy] = muster.lost(n, match.lines[n].remnant(state[n]).alive)
        for item, loss in destroyed[side.enemy].items():
            held = {unit.id: unit.equipment.get(item, 0) for unit in fighting if unit.side is side}
            for id, share in apportion(loss, held).items():
                if share:
                    losses[id][item] = share
    winner = match.winner(state)
    return Outcome(None if winner is None else clash.sides[winner], dict(losses), destroyed)
