"""A resolver in which each piece of equipment rolls a die, round after round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from wargame.rulebook.combat.auto_resolver import Chances, Losses
from wargame.rulebook.combat.resolver import attacker_in, round_losses, with_advantage
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.options.battles.dice_battle.armies import Fire, Role
from wargame.rulebook.options.battles.dice_battle.clashes import FORECASTS, chances_in
from wargame.rulebook.options.battles.dice_battle.muster import Clash, Muster
from wargame.rulebook.options.battles.dice_battle.numbers import DiceNumbers
from wargame.rulebook.options.battles.dice_battle.rounds import Match, Phase, State
from wargame.rulebook.options.battles.dice_battle.units import LAND_UNITS, TerrainEffect
from wargame.rulebook.options.theater.nations.numbers import NationNumbers
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event, Events, What, Why
from wargame.rulebook.state.hooks import Subject
from wargame.rulebook.state.position import Position

MOST_TYPES = 400
MOST_EFFECTS = 400
CAUSES = {Fire.OPENING: Why.OPENING_FIRE, Fire.FIRST_STRIKE: Why.FIRST_STRIKE, Fire.MAIN: None}
ENDINGS = {
    "dice_battle.won": "{side} destroyed the last of the enemy in round {number}",
    "dice_battle.held": "After round {number}, only {side} had any pieces left on the ground",
    "dice_battle.annihilated": "The two sides destroyed each other in round {number}",
    "dice_battle.drawn": "Both sides still stood after round {number}, so it was a draw",
    "dice_battle.unopposed": "A side had nothing that can attack, so no dice were rolled",
}


@dataclass(frozen=True)
class DiceBattle(DiceNumbers):
    name = "dice_battle"
    title = "Dice battle"
    summary = "Each piece rolls against its attack or defense value, for a few rounds at most."
    letter = "DB"
    words = ENDINGS | FORECASTS
    warnings = odds_causes = FORECASTS
    visible_events = tuple(ENDINGS)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if len(self.units) > MOST_TYPES:
            words = "units gives values to more than {most} types"
            yield Phrase(words, "dice_too_many_types", most=MOST_TYPES)
        if len(effects := self.support + self.suppression) > MOST_EFFECTS:
            yield f"there are more than {MOST_EFFECTS} kinds of support and suppression"
        if len(self.terrain) > MOST_EFFECTS:
            yield f"there are more than {MOST_EFFECTS} effects of terrain"
        named = {item for effect in effects for item in effect.givers + effect.receivers}
        for item in sorted(named - self.units.keys() - self.plants.keys() - LAND_UNITS.keys()):
            words = "support or suppression names {item!r}, which has no values in units"
            yield Phrase(words, "dice_no_values", item=item)
        named = {item for row in self.terrain for item in row.types}
        named.update(*(each.cannot_hit + each.cannot_be_hit_by for each in self.units.values()))
        for item in sorted(named - self.units.keys()):
            yield f"an effect of terrain, or a limit on hits, names {item!r}, which has no values"
        nations = rules.option(NationNumbers)
        for id in sorted({id for effect in effects for id in effect.nations}):
            if not (nations and id in nations.by_id):
                yield f"support or suppression is for {id!r}, which is no nation's id"

    def tells(self, event: Event) -> bool:
        return event.what is What.OPTIONAL and event.cause in ENDINGS

    def chances(self, rules: Rules, position: Position, battle: Battle, side: Side) -> Chances:
        return chances_in(Muster(self, rules, position, Clash.of(position, battle)), side)

    def fight(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None
    ) -> tuple[Result, Events]:
        clash = replace(Clash.of(position, battle), battle=with_advantage(rules, battle, no_show))
        muster = Muster(self, rules, position, clash)
        match, hex, sides = Match(muster.armies, muster.rounds), battle.hex, clash.sides

        def roll(phase: Phase, army: int, die: int) -> float:
            fire = CAUSES[phase.fire] or "fire"
            return dice.roll("DB2", position.turn, str(hex), phase.round, fire, army, die)

        state, fought = match.start, 0
        lost: Losses = {side: {} for side in Side}
        events: list[Event] = []
        for fought, exchanges in groupby(match.fought(roll), lambda each: each.phase.round):
            for exchange in exchanges:
                state, cause = exchange.after, CAUSES[exchange.phase.fire]
                events += (
                    Event(What.HITS_SCORED, "DB2", side, hex=hex, cause=cause, number=hits)
                    for side, hits in zip(sides, exchange.hits, strict=True)
                    if hits is not None
                )
            before, lost = lost, _losses(muster, match, state)
            events += round_losses(battle, "DB3", fought, before, lost)
            events.append(Event(What.ROUND_ENDED, "DB2", hex=hex, number=fought))

        won, left = match.winner(state), sum(match.standing(state))
        winner = None if won is None else sides[won]
        ending = ("annihilated", "won", "held" if winner else "drawn")[left]
        why = f"{self.name}.{ending if fought else 'unopposed'}"
        events.append(Event(What.OPTIONAL, "DB2", winner, hex=hex, cause=why, number=fought))
        return Result(winner, _losses(muster, match, state)), tuple(events)

    def terms(self, battle: Battle, side: Side) -> str:
        joined_in = any(force.joined for force in battle.forces.values())
        return f"at {battle.forces[side].odds} by price" + " on the ground" * joined_in

    def terms_foreseen(self, rules: Rules, position: Position, battle: Battle, side: Side) -> str:
        dice = self._first_round(rules, position, battle)
        own, enemy = dice[side], dice[side.enemy]
        rolled = f"{len(own)} {'die' if len(own) == 1 else 'dice'} against {len(enemy)}"
        return f"with {rolled}, for {sum(own):.1f} hits against {sum(enemy):.1f} in the first round"

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.equipment.keys() & self.units.keys():
            yield from self._facts_of_unit(about)
        elif isinstance(about, Place) and position.board.is_land(about):
            land = position.board.geography
            if land.is_among(about, self.rough):
                text = f"attack values of {self.hindered_from} or more lose {self.rough_penalty}"
                yield Fact("Rough terrain", f"{text}, and cover adds {self.cover_bonus}", "DB5")
            for row in self.effects_of(land, about):
                if row.types and (changes := terrain_in_words(row)):
                    yield Fact("In battle", f"{joined(list(row.types))}: {changes}", "DB5")
        elif isinstance(about, Battle):
            for side, rolled in self._first_round(rules, position, about).items():
                text = f"{len(rolled)}, for {sum(rolled):.1f} hits on average in the first round"
                yield Fact(f"Dice of the {_role(about, side)}", text, "DB2")

    def _first_round(
        self, rules: Rules, position: Position, battle: Battle
    ) -> dict[Side, list[float]]:
        """Each die's chance of a hit."""
        muster = Muster(self, rules, position, Clash.of(position, battle))
        match = Match(muster.armies, muster.rounds)
        volleys = [match.volleys(match.start, Phase(1, fire)) for fire in Fire]
        return {
            side: [die for each in volleys for shots in each[n] for die in shots.chances]
            for n, side in enumerate(muster.clash.sides)
        }

    def _facts_of_unit(self, unit: Unit) -> Iterator[Fact]:
        listed = [(self.units[i], n) for i, n in unit.equipment.items() if i in self.units]
        attack = sum(values.attack * values.attack_dice * n for values, n in listed)
        defense = sum(values.defense * values.defense_dice * n for values, n in listed)
        hits = sum(values.hits * n for values, n in listed)
        yield Fact("Dice", f"attack {attack}, defense {defense}, hits {hits}", "DB1")
        attack = sum(values.air_attack * n for values, n in listed)
        defense = sum(values.air_defense * n for values, n in listed if values.intercepts)
        if attack or defense:
            yield Fact("In a dogfight", f"attack {attack}, defense {defense}", "DB10")


def terrain_in_words(row: TerrainEffect) -> str:
    changes = {"attack": row.attack, "defense": row.defense}
    return ", ".join(f"{name} {change:+}" for name, change in changes.items() if change)


def _losses(muster: Muster, match: Match, state: State) -> Losses:
    """DB9: the pieces that never fall are lost once their side has no others."""
    lost = {}
    for n, side in enumerate(muster.clash.sides):
        left = match.lines[n].remnant(state[n])
        pieces = zip(muster.armies[n].pieces, left.alive, strict=True)
        kept = [up and (left.stands or piece.role is not Role.FIGHTS) for piece, up in pieces]
        lost[side] = muster.lost(n, kept)
    return lost


def _role(battle: Battle, side: Side) -> str:
    met = battle.forces[side].posture is Posture.CONTACT
    roles = ("stronger side", "weaker side") if met else ("attack", "defense")
    return roles[side is not attacker_in(battle)]
