"""A resolver in which each piece of equipment rolls a die, round after round."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from wargame.rulebook.combat.auto_resolver import Chances, Losses
from wargame.rulebook.combat.resolver import Resolver, attacker_in, round_losses, with_advantage
from wargame.rulebook.forces.units import Holdings, Unit, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.terrain import CITY, FOREST, FORESTED_HILLS, MOUNTAINS, Terrain
from wargame.rulebook.options.battles.dice_battle import rounds as dice_rounds
from wargame.rulebook.options.battles.dice_battle.rounds import Army, Piece, standing, volleys
from wargame.rulebook.options.battles.dice_battle.units import (
    LAND_UNITS,
    SUPPORT,
    SUPPRESSION,
    Effect,
    TerrainEffect,
    Values,
)
from wargame.rulebook.rules.numbers import Posture, Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Event, Events, What, Why
from wargame.rulebook.state.hooks import Subject
from wargame.rulebook.state.position import Position

MOST_PIECES = 120
"""Six full hexes. Beyond it a piece stands for several, which bounds the work."""
MOST_TYPES = 400
MOST_EFFECTS = 400
OTHER = ""
"""The type of a piece made of equipment that has no values."""


class Stack(NamedTuple):
    """So many like pieces, and the equipment that they stand for."""

    piece: Piece
    number: int
    holdings: Holdings


@dataclass(frozen=True)
class DiceBattle(Resolver):
    name = "dice_battle"
    title = "Dice battle"
    summary = "Each piece rolls against its attack or defense value, for a few rounds at most."
    letter = "DB"
    words = {
        "dice_battle.won": "{side} destroyed the last of the enemy in round {number}",
        "dice_battle.annihilated": "The two sides destroyed each other in round {number}",
        "dice_battle.drawn": "Both sides still stood after round {number}, so it was a draw",
        "dice_battle.unopposed": "A side had nothing that can attack, so no dice were rolled",
    }
    visible_events = tuple(words)

    rounds: int = setting(7, "The most rounds of a land battle, or 0 for no limit.", most=100)
    sea_rounds: int = setting(5, "The most rounds of a sea battle, or 0 for no limit.", most=100)
    air_rounds: int = setting(3, "The most rounds of a dogfight, or 0 for no limit.", most=100)
    die: int = setting(6, "The sides of a die.", least=2, most=20)
    units: Mapping[str, Values] = setting(LAND_UNITS, "The values of each type of equipment.")
    support: tuple[Effect, ...] = setting(SUPPORT, "What raises the values of friends.")
    suppression: tuple[Effect, ...] = setting(SUPPRESSION, "What lowers the enemy's values.")
    terrain: tuple[TerrainEffect, ...] = setting((), "What terrain does to types, besides `rough`.")
    rough: tuple[Terrain, ...] = setting(
        (FOREST, FORESTED_HILLS, MOUNTAINS, CITY),
        "The terrain that hinders attackers and gives cover.",
    )
    hindered_from: int = setting(2, "The least attack value that the ground hinders.", most=20)
    rough_penalty: int = setting(1, "What rough terrain takes from such a value.", most=20)
    river_penalty: int = setting(1, "What a river takes from such a value.", most=20)
    marine_bonus: int = setting(1, "What marines add to an attack across a river.", most=20)
    cover_bonus: int = setting(1, "What cover adds to the defense of those who take it.", most=20)
    other: Values = setting(Values(), "The values of unlisted equipment.")
    other_worth: int = setting(1000, "The list price that makes one such piece.", least=1)
    keep_a_land_piece: bool = setting(
        True, "Whether an attack loses its aircraft before its last land piece."
    )
    intercept_strikes: bool = setting(True, "Whether a dogfight comes before a strike or a battle.")
    intercept_bombing: bool = setting(True, "Whether a dogfight comes before a bombing raid.")
    scramble_to_land: bool = setting(True, "Whether aircraft scramble to land as well as to sea.")

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if len(self.units) > MOST_TYPES:
            words = "units gives values to more than {most} types"
            yield Phrase(words, "dice_too_many_types", most=MOST_TYPES)
        if len(effects := self.support + self.suppression) > MOST_EFFECTS:
            yield f"there are more than {MOST_EFFECTS} kinds of support and suppression"
        named = {item for effect in effects for item in effect.givers + effect.receivers}
        for item in sorted(named - self.units.keys() - LAND_UNITS.keys()):
            words = "support or suppression names {item!r}, which has no values in units"
            yield Phrase(words, "dice_no_values", item=item)

    def chances(self, rules: Rules, position: Position, battle: Battle, side: Side) -> Chances:
        sides, stacks = self._muster(rules, position, battle)
        odds = dice_rounds.chances(self._armies(rules, position, battle, stacks), self.rounds)
        return odds if side is sides[0] else Chances(odds.loss, odds.draw, odds.win)

    def fight(
        self, rules: Rules, position: Position, battle: Battle, dice: Dice, no_show: Side | None
    ) -> tuple[Result, Events]:
        sides, stacks = self._muster(rules, position, battle)
        armies = self._armies(rules, position, with_advantage(rules, battle, no_show), stacks)
        hex, taken, fought = battle.hex, (0, 0), 0
        lost: Losses = {side: {} for side in Side}
        events: list[Event] = []
        while fought < self.rounds and all(standing(armies, taken)):
            fought += 1
            for cause in (Why.FIRST_STRIKE, None):
                if not all(standing(armies, taken)):
                    break
                hits = []
                for place, volley in enumerate(volleys(armies, taken, first=bool(cause))):
                    subject = position.turn, str(hex), fought, cause or "fire", place
                    rolls = (dice.roll("DB2", *subject, n) < hit for n, hit in enumerate(volley))
                    hits.append(scored := sum(rolls))
                    if volley:
                        by = sides[place]
                        events.append(
                            Event(What.HITS_SCORED, "DB2", by, hex=hex, cause=cause, number=scored)
                        )
                taken = taken[0] + hits[1], taken[1] + hits[0]
            before = lost
            lost = {s: _fallen(stacks[s], armies[n].fallen(taken[n])) for n, s in enumerate(sides)}
            events += round_losses(battle, "DB3", fought, before, lost)
            events.append(Event(What.ROUND_ENDED, "DB2", hex=hex, number=fought))

        left = [side for side, up in zip(sides, standing(armies, taken), strict=True) if up]
        winner = left[0] if len(left) == 1 else None
        ending = ("annihilated", "won", "drawn")[len(left)] if fought else "unopposed"
        why = f"{self.name}.{ending}"
        events.append(Event(What.OPTIONAL, "DB2", winner, hex=hex, cause=why, number=fought))
        return Result(winner, lost), tuple(events)

    def terms(self, battle: Battle, side: Side) -> str:
        return f"at {battle.forces[side].odds} by price"

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.equipment.keys() & self.units.keys():
            listed = [(self.units[i], n) for i, n in about.equipment.items() if i in self.units]
            attack = sum(values.attack * n for values, n in listed)
            defense = sum(values.defense * n for values, n in listed)
            hits = sum(values.hits * n for values, n in listed)
            yield Fact("Dice", f"attack {attack}, defense {defense}, hits {hits}", "DB1")
        elif isinstance(about, Place) and position.board.geography.is_among(about, self.rough):
            text = f"attack values of {self.hindered_from} or more lose {self.rough_penalty}"
            yield Fact("Rough terrain", f"{text}, and cover adds {self.cover_bonus}", "DB5")
        elif isinstance(about, Battle):
            sides, stacks = self._muster(rules, position, about)
            armies = self._armies(rules, position, about, stacks)
            early, late = (volleys(armies, (0, 0), first=first) for first in (True, False))
            for n, side in enumerate(sides):
                rolled = early[n] + late[n]
                text = f"{len(rolled)}, for {sum(rolled):.1f} hits on average in the first round"
                yield Fact(f"Dice of the {_role(about, side)}", text, "DB2")

    def _muster(
        self, rules: Rules, position: Position, battle: Battle
    ) -> tuple[tuple[Side, ...], dict[Side, list[Stack]]]:
        """The attacker comes first, so that the dice know nothing of colors."""
        sides = attacker_in(battle), attacker_in(battle).enemy
        stacks = {side: self._stacks(rules, position, battle, side) for side in sides}
        most = max(sum(stack.number for stack in each) for each in stacks.values())
        scale = max(ceil(most / MOST_PIECES), 1)
        return sides, {
            side: [stack._replace(number=ceil(stack.number / scale)) for stack in each]
            for side, each in stacks.items()
        }

    def _stacks(self, rules: Rules, position: Position, battle: Battle, side: Side) -> list[Stack]:
        """In the order of casualties (DB3)."""
        held: dict[Piece, Counter[str]] = defaultdict(Counter)
        for id in battle.forces[side].units:
            for item, count in position.units[id].equipment.items():
                kind = item if item in self.units else OTHER
                if count and (piece := self._piece(position, battle, side, id, kind)):
                    held[piece][item] += count

        def number(piece: Piece) -> int:
            if piece.item != OTHER:
                return held[piece].total()
            return max(round(rules.worth(held[piece]) / self.other_worth), 1)

        def price(piece: Piece) -> int:
            return 0 if piece.item == OTHER else rules.equipment[piece.item].price

        order = sorted(held, key=lambda piece: (price(piece), piece.item, piece.value))
        return [Stack(piece, number(piece), held[piece]) for piece in order]

    def _piece(
        self, position: Position, battle: Battle, side: Side, id: str, item: str
    ) -> Piece | None:
        """None for one that has no attack value, in a unit that attacks (DB1, DB5)."""
        values, thrust = self.units.get(item, self.other), battle.thrusts.get(id)
        board = position.board
        if thrust is None:
            dug_in = battle.forces[side].posture is Posture.DELIBERATE_DEFENSE
            covered = dug_in or board.geography.is_among(
                position.units[id].hex or battle.hex, self.rough
            )
            value = values.defense + self.cover_bonus * (covered and values.takes_cover)
        elif values.attack:
            river = board.river_between(*thrust.last_step)
            rough = board.geography.is_among(thrust.target, self.rough)
            value = values.attack
            if value >= self.hindered_from:
                value = max(value - self.rough_penalty * rough - self.river_penalty * river, 1)
            value += self.marine_bonus * (river and values.marine)
        else:
            return None
        return Piece(item, thrust is not None, value, values.hits, values.first_strike)

    def _armies(
        self, rules: Rules, position: Position, battle: Battle, stacks: dict[Side, list[Stack]]
    ) -> tuple[Army, Army]:
        def army(side: Side) -> Army:
            force = battle.forces[side]
            worth = sum(rules.worth(position.units[id].equipment) for id in force.units)
            return Army(
                tuple(stack.piece for stack in stacks[side] for _ in range(stack.number)),
                tuple(effect for effect in self.support if side in effect.sides),
                tuple(effect for effect in self.suppression if side in effect.sides),
                force.strength / worth if worth else 1.0,  # DB6
                self.die,
            )

        first, second = stacks
        return army(first), army(second)


def _fallen(stacks: list[Stack], pieces: int) -> Holdings:
    """The equipment that the first so many pieces stand for."""
    lost = []
    for stack in stacks:
        pieces -= (gone := min(pieces, stack.number))
        lost.append({item: n * gone // stack.number for item, n in stack.holdings.items()})
    return {item: count for item, count in pooled(lost).items() if count}


def _role(battle: Battle, side: Side) -> str:
    met = battle.forces[side].posture is Posture.CONTACT
    roles = ("stronger side", "weaker side") if met else ("attack", "defense")
    return roles[side is not attacker_in(battle)]
