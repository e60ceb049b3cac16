"""Prints how the auto-resolver's battles come out, as a Markdown table.

    python -m bench.auto_resolver

Red attacks a full Blue brigade with T80s and BMP2s worth an exact multiple of it.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from wargame.rulebook.combat.auto_resolver import fight
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.forces.units import BRIGADE, DIVISION, Formation, Holdings, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Direction, hex_named
from wargame.rulebook.rules.numbers import Posture
from wargame.rulebook.rules.standard import STANDARD
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.turn import move

SEEDS = 10_000
BLUE_BRIGADE = {"M1A1": 116, "M2A2 Bradley": 54}
ITS_RED_MATCH = {"T80": 143, "BMP2": 218}


class Matchup(NamedTuple):
    red: Posture
    blue: Posture
    ratio: float


MEETING = Matchup(Posture.CONTACT, Posture.CONTACT, 1)
TABLE = (
    MEETING,
    Matchup(Posture.HASTY_ATTACK, Posture.HASTY_DEFENSE, 1),
    Matchup(Posture.HASTY_ATTACK, Posture.HASTY_DEFENSE, 2),
    Matchup(Posture.HASTY_ATTACK, Posture.HASTY_DEFENSE, 3),
    Matchup(Posture.HASTY_ATTACK, Posture.DELIBERATE_DEFENSE, 3),
    Matchup(Posture.DELIBERATE_ATTACK, Posture.HASTY_DEFENSE, 2),
)


@dataclass(frozen=True)
class Tally:
    """Percentages: of the battles by winner (None for a draw), and of strategic strength lost."""

    wins: dict[Side | None, float]
    losses: dict[Side, float]


def staged(matchup: Matchup) -> tuple[Position, Battle]:
    """The battle as the rulebook declares it, so that its postures and multipliers are real."""
    red = {item: round(count * matchup.ratio) for item, count in ITS_RED_MATCH.items()}
    meeting = matchup.red is Posture.CONTACT
    west, east = hex_named("A1"), hex_named("C1" if meeting else "B1")
    dug_in = {
        west: matchup.blue is Posture.DELIBERATE_DEFENSE,
        east: matchup.red is Posture.DELIBERATE_ATTACK,
    }
    position = Position(
        turn=2,
        board=Board(HexGrid(3, 1)),
        control={west: Side.BLUE, east: Side.RED},
        works={hex: STANDARD.most_works for hex, dug in dug_in.items() if dug},
        formations={side: Formation(side, side, assets=1) for side in Side},
        units={
            "red": Unit("red", "red", Side.RED, DIVISION, east, red),
            "blue": Unit("blue", "blue", Side.BLUE, BRIGADE, west, BLUE_BRIGADE),
        },
    )
    orders = {"red": Order(Action.MOVE, (Direction.W,))}
    if meeting:
        orders["blue"] = Order(Action.MOVE, (Direction.E,))
    moved, _ = move(STANDARD, position, Orders(orders), Dice(""))
    return moved.position, moved.battles[0]


def measure(matchup: Matchup, seeds: int = SEEDS) -> Tally:
    position, battle = staged(matchup)
    wins: Counter[Side | None] = Counter()
    lost: Counter[Side] = Counter()
    for seed in range(seeds):
        result = fight(STANDARD, position, battle, Dice(str(seed))).result
        wins[result.winner] += 1
        for side, force in battle.forces.items():
            lost[side] += _cost(result.losses[side], force.multiplier, position.units[side])
    return Tally(
        {winner: 100 * wins[winner] / seeds for winner in (Side.RED, None, Side.BLUE)},
        {side: 100 * lost[side] / seeds / battle.forces[side].strength for side in Side},
    )


def _cost(losses: Holdings, multiplier: int, unit: Unit) -> int:
    return STANDARD.worth({i: min(n * multiplier, unit.equipment[i]) for i, n in losses.items()})


def markdown(tallies: dict[Matchup, Tally]) -> str:
    lines = [
        "| Red | Blue | odds | Red wins | draws | Blue wins | Red loses | Blue loses |",
        "|---|---|---|--:|--:|--:|--:|--:|",
    ]
    for (red, blue, ratio), tally in tallies.items():
        shares = (f"{share:.1f}%" for share in (*tally.wins.values(), *tally.losses.values()))
        cells = [red.replace("_", " "), blue.replace("_", " "), f"{ratio:g}:1", *shares]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(markdown({matchup: measure(matchup) for matchup in TABLE}))
