"""A whole campaign between two commanders, with every battle auto-resolved."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events, What
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import Known, known_to

Commander = Callable[[Scenario, Known, Collection[str], Orders, str], Orders]


@dataclass(frozen=True, slots=True)
class SimulatedGame:
    """`decided` is the turn from whose end the winner always led.

    `share_lost` is of the opening strength. Replacements can be lost too, so it may exceed 1.
    """

    winner: Side
    decided: int
    red_holds: int
    share_lost: Mapping[Side, float]
    destroyed: Mapping[Side, int]


def turns(
    scenario: Scenario,
    commanders: Mapping[Side, Commander],
    seed: str,
    start: Position | None = None,
) -> Iterator[tuple[Position, Events]]:
    """The position after each turn, and that turn's events."""
    position, dice = start or scenario.opening, Dice(seed)
    endings: Events = ()
    while not scenario.victory.winner(position):
        sheets = []
        for side, commander in commanders.items():
            known = known_to(scenario.rules, side, Moved(position), endings, turn_is_over=True)
            formations = [id for id, each in position.formations.items() if each.side is side]
            # A hash, so that no commander holds the seed of the battles' dice.
            own_seed = Dice(f"{seed}/{side}/{position.turn}").hash
            sheets.append(commander(scenario, known, formations, Orders(), own_seed))
        moved, moves = move(scenario.rules, position, combined(sheets), dice)
        position, endings = finish(scenario.rules, moved, {}, dice)
        yield position, moves + endings


def play(scenario: Scenario, commanders: Mapping[Side, Commander], seed: str) -> SimulatedGame:
    victory, worth = scenario.victory, scenario.rules.worth
    lost: Counter[Side | None] = Counter()
    destroyed: Counter[Side | None] = Counter()
    leader, decided = None, 1
    for position, events in turns(scenario, commanders, seed):
        leading = victory.winner(replace(position, turn=victory.last_turn + 1))
        if leading is not leader:
            leader, decided = leading, position.turn - 1
        for event in events:
            if event.what in (What.LOST_EQUIPMENT, What.DESTROYED):
                lost[event.side] -= worth(event.equipment)
                destroyed[event.side] += event.what is What.DESTROYED
    assert leader, "a campaign has at least one turn"
    opening: Counter[Side] = Counter()
    for unit in scenario.opening.units.values():
        opening[unit.side] += worth(unit.equipment)
    return SimulatedGame(
        leader,
        decided,
        red_holds=len(victory.held_by(Side.RED, position)),
        share_lost={side: lost[side] / max(opening[side], 1) for side in Side},
        destroyed={side: destroyed[side] for side in Side},
    )
