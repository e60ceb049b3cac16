"""A whole campaign between two commanders, with every battle auto-resolved."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known, known_to

Commander = Callable[[Scenario, Known, Collection[str], Orders, str], Orders]

LOPSIDED = 3
"""A battle is lopsided if one side has this many times the other's strength, or more."""


class PlayedTurn(NamedTuple):
    """`position` is that after the turn. It has a `winner` if it ended the campaign."""

    position: Position
    events: Events
    battles: tuple[Battle, ...]
    winner: Side | None


@dataclass
class GameRecord:
    """What is kept of a game, in values that JSON can hold. Sides and hexes are by name."""

    winner: str = ""
    """Empty until it is over."""
    leaders: list[str] = field(default_factory=list)
    """Who led at the start, and after each turn."""
    red_holds: list[str] = field(default_factory=list)
    lost: dict[str, int] = field(default_factory=dict)
    """By side, at list price."""
    destroyed: dict[str, int] = field(default_factory=dict)
    points_spent: int = 0
    points_left: int = 0
    battles: dict[str, int] = field(default_factory=dict)
    """How many were fought in each hex."""
    lopsided: int = 0
    engaged: list[str] = field(default_factory=list)
    """The formations that had a battle that could be played."""

    def note(self, scenario: Scenario, turn: PlayedTurn) -> None:
        rules, victory, position = scenario.rules, scenario.victory, turn.position
        self.leaders = self.leaders or [victory.leader(victory.progress(scenario.opening))]
        self.leaders.append(turn.winner or victory.leader(victory.progress(position)))
        self.winner = turn.winner or ""
        self.red_holds = [str(hex) for hex in victory.held_by(Side.RED, position)]
        self.points_left = sum(each.logistics for each in position.formations.values())
        lost, destroyed, battles = map(Counter, (self.lost, self.destroyed, self.battles))
        for event in turn.events:
            self.points_spent -= min(event.points, 0)
            if event.side and event.what in (What.LOST_EQUIPMENT, What.DESTROYED):
                lost[event.side] -= rules.worth(event.equipment)
                destroyed[event.side] += event.what is What.DESTROYED
        engaged = set(self.engaged)
        for battle in turn.battles:
            battles[str(battle.hex)] += 1
            self.lopsided += max(map(battle.ratio, Side)) >= LOPSIDED
            for force in () if is_walkover(rules, battle) else battle.forces.values():
                engaged.update(position.units[id].formation for id in force.units)
        self.lost, self.destroyed, self.battles = dict(lost), dict(destroyed), dict(battles)
        self.engaged = sorted(engaged)


def turns(
    scenario: Scenario,
    commanders: Mapping[Side, Commander],
    seed: str,
    start: Position | None = None,
) -> Iterator[PlayedTurn]:
    """From the opening, or from a `start` in which the campaign is not over."""
    position, dice, winner = start or scenario.opening, Dice(seed), None
    while not winner:
        sheets = []
        for side, commander in commanders.items():
            known = known_to(scenario.rules, side, Moved(position), (), turn_is_over=True)
            formations = [id for id, each in position.formations.items() if each.side is side]
            # A hash, so that no commander holds the seed of the battles' dice.
            own_seed = Dice(f"{seed}/{side}/{position.turn}").hash
            sheets.append(commander(scenario, known, formations, Orders(), own_seed))
        moved, moves = move(scenario.rules, position, combined(sheets), dice)
        position, endings = finish(scenario.rules, moved, {}, dice)
        winner = scenario.victory.winner(position, dice)
        yield PlayedTurn(position, moves + endings, moved.battles, winner)


def play(scenario: Scenario, commanders: Mapping[Side, Commander], seed: str) -> GameRecord:
    record = GameRecord()
    for turn in turns(scenario, commanders, seed):
        record.note(scenario, turn)
    return record
