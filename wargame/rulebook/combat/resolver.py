"""The base class for resolvers, which simulate unplayed battles and say how losses count."""

from dataclasses import dataclass, replace

from wargame.rulebook.combat import auto_resolver
from wargame.rulebook.combat.auto_resolver import Chances, Losses
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.rules.calculator import Odds, multiplier_of
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.rules.rule_option import Slot
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.dice import NO_DICE, Dice
from wargame.rulebook.state.events import Event, Events, What
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position


@dataclass(frozen=True)
class Resolver(OptionHooks):
    """Its results are losses on the map, one for one. Only the standard one multiplies them."""

    slot = Slot.RESOLVER

    def fight(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None
    ) -> tuple[Result, Events]:
        """The account is kept as events, so that a change to the rules leaves a past one alone."""
        raise NotImplementedError

    def chances(self, rules: Rules, position: Position, battle: Battle, side: Side) -> Chances:
        raise NotImplementedError

    def usual_losses(self, rules: Rules, position: Position, battle: Battle) -> dict[Side, float]:
        """For planning: about what share of itself each side would lose on the map."""
        result, _ = self.fight(rules, position, battle, NO_DICE, None)
        return {
            side: rules.worth(result.losses.get(side, {}))
            / sum(rules.worth(position.units[id].equipment) for id in force.exposed(position))
            for side, force in battle.forces.items()
        }

    def even_ratio(self, rules: Rules, defense: Posture) -> float:
        """For planning: about the ratio of strengths at which an attack wins half of the time."""
        return 1.3

    def terms(self, battle: Battle, side: Side) -> str:
        """What follows a side's posture on a page, such as "at 2:1"."""
        return f"at {battle.forces[side].odds}"

    def terms_foreseen(self, rules: Rules, position: Position, battle: Battle, side: Side) -> str:
        """The same for an order sheet, which has the forces at hand."""
        return self.terms(battle, side)

    def tells(self, event: Event) -> bool:
        """Whether an event is a sentence of its own about a battle."""
        return event.what is What.OPTIONAL and event.cause in self.words

    def multiplier(self, rules: Rules, own: Posture, enemy: Posture, odds: Odds) -> int:
        return 1

    def tactical_losses(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice
    ) -> Losses:
        """What a report would say, had people played the battle as these dice fight it."""
        result, _ = self.fight(rules, position, battle, dice, None)
        return {
            side: {
                item: lost
                for item, fielded in force.fielded.items()
                if (lost := min(fielded, round(result.losses[side].get(item, 0) / force.scale)))
            }
            for side, force in tactical_forces(rules, position, battle).items()
        }


@dataclass(frozen=True)
class StandardResolver(Resolver):
    """The auto-resolver and the force-ratio calculator (W4, B6)."""

    def fight(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None
    ) -> tuple[Result, Events]:
        fought, hex = auto_resolver.fight(rules, position, battle, dice, no_show), battle.hex
        edge = round(100 * (fought.luck - 1))
        events = [Event(What.LUCK_FELL, "T1", fought.lucky if edge else None, hex=hex, number=edge)]
        before: Losses = {side: {} for side in Side}
        for n, (so_far, leader) in enumerate(zip(fought.rounds, fought.leaders, strict=True), 1):
            events += round_losses(battle, "T1", n, before, so_far)
            events.append(Event(What.ROUND_ENDED, "T1", leader, hex=hex, number=n))
            before = so_far
        if fought.overrun:
            events.append(Event(What.OVERRUN, "T1", fought.overrun, hex=hex))
        return fought.result, tuple(events)

    def usual_losses(self, rules: Rules, position: Position, battle: Battle) -> dict[Side, float]:
        return auto_resolver.usual_losses(rules, battle)

    def even_ratio(self, rules: Rules, defense: Posture) -> float:
        return auto_resolver.even_ratio(rules.auto_resolver, defense)

    def chances(self, rules: Rules, position: Position, battle: Battle, side: Side) -> Chances:
        return auto_resolver.chances(rules, battle, side)

    def multiplier(self, rules: Rules, own: Posture, enemy: Posture, odds: Odds) -> int:
        return multiplier_of(rules, own, enemy, odds)

    def tactical_losses(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice
    ) -> Losses:
        return auto_resolver.fight(rules, position, battle, dice).rounds[-1]


STANDARD_RESOLVER = StandardResolver()


def resolver_of(rules: Rules) -> Resolver:
    return rules.option(Resolver) or STANDARD_RESOLVER


def attacker_in(battle: Battle) -> Side:
    """Where both sides attack or meet, the stronger, or else the first of them in the roster."""
    thrusting = (s for id in battle.thrusts for s, f in battle.forces.items() if id in f.units)
    return max(thrusting, key=lambda side: battle.forces[side].strength)


def with_advantage(rules: Rules, battle: Battle, no_show: Side | None) -> Battle:
    """The battle with the strength that W5 gives to the side that took part."""
    if no_show is None:
        return battle
    force = battle.forces[no_show.enemy]
    stronger = replace(force, strength=force.strength * rules.auto_resolver.no_show_advantage)
    return replace(battle, forces={**battle.forces, no_show.enemy: stronger})


def round_losses(battle: Battle, rule: str, number: int, before: Losses, now: Losses) -> Events:
    """From each side's losses so far, as a round began and as it ended."""
    return tuple(
        Event(What.ROUND_LOSSES, rule, side, hex=battle.hex, number=number, tally=lost)
        for side in Side
        if (lost := _since(before[side], now[side]))
    )


def _since(before: Holdings, now: Holdings) -> Holdings:
    return {item: more for item, count in now.items() if (more := count - before.get(item, 0))}
