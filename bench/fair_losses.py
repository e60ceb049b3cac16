"""Prints the mean loss on the map at 2 to 12 players a side, as a Markdown table.

    python -m bench.fair_losses

The battles are those of computer-played campaigns. In each trial a side takes a pounding of 10% to
60%, which is the chance that each thing it fields is lost. The rulebook then turns that report into
losses on the map. The yardstick is the same pounding with no scaling or rounding at all.
Trials alternate between odd and even turns, which round halves in opposite ways.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from statistics import mean

from wargame.computer.commander import joint_orders
from wargame.formats.library import shipped_scenario
from wargame.rulebook.combat.fitting import held_in
from wargame.rulebook.combat.tactical import (
    at_standard_scale,
    is_walkover,
    size_of,
    tactical_forces,
)
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.planning.forecast import events_until
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Moved, Result
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps.losses import take_losses
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

SCENARIOS = ("fulda-gap", "central-front")
TURNS, TRIALS = 6, 500
PLAYERS = range(2, 13)
LIGHTEST, HEAVIEST = 0.1, 0.6

Fight = tuple[Rules, Position, Battle]


def battles_of(scenario: Scenario, turns: int) -> Iterator[Fight]:
    """Those that people could play, in a campaign's first turns."""
    rules, position, dice = scenario.rules, scenario.opening, Dice("fair losses")
    for _ in range(turns):
        sheets = []
        for side in Side:
            known = known_to(rules, side, Moved(position), (), turn_is_over=True)
            own = [id for id, each in position.formations.items() if each.side is side]
            sheets.append(joint_orders(scenario, known, own, Orders(), side))
        moved, _ = move(rules, position, combined(sheets), dice)
        yield from ((rules, moved.position, b) for b in moved.battles if not is_walkover(rules, b))
        position, _ = finish(rules, moved, {}, dice)


def mean_loss(fight: Fight, side: Side, players: int | None, trials: int) -> float:
    """A side's mean loss on the map, over the yardstick's."""
    rules, position, battle = fight
    forces, held = (
        tactical_forces(rules, position, battle, players),
        held_in(position, battle, side),
    )
    times, random = battle.forces[side].multiplier, Random(1)
    turns = [Moved(replace(position, turn=turn), (battle,)) for turn in (1, 2)]
    counted = exact = 0.0
    for trial in range(trials):
        pounding = LIGHTEST + (HEAVIEST - LIGHTEST) * (trial + 0.5) / trials
        lost = {
            item: sum(random.random() < pounding for _ in range(count))
            for item, count in forces[side].fielded.items()
        }
        result = at_standard_scale(rules, forces, Result(None, {side: lost}))
        events = events_until(take_losses, rules, turns[trial % 2], {battle.hex: result})
        counted -= sum(rules.worth(event.equipment) for event in events)
        exact += rules.worth(held) * min(pounding * times / rules.result_scale, 1)
    return counted / exact


def skew(fight: Fight, players: int | None) -> float:
    """How far the ratio of the fielded forces' worth is from that of the real ones."""
    rules, position, battle = fight
    forces = tactical_forces(rules, position, battle, players)
    red, blue = (
        rules.worth(forces[side].fielded) / rules.worth(held_in(position, battle, side))
        for side in Side
    )
    return max(red / blue, blue / red) - 1


def row(fights: list[Fight], players: int | None) -> str:
    losses = [mean_loss(fight, side, players, TRIALS) for fight in fights for side in Side]
    skews = [skew(fight, players) for fight in fights]
    sizes = [
        sorted(size_of(fight[0], f.fielded) for f in tactical_forces(*fight, players).values())
        for fight in fights
    ]
    cells = [
        players or "fixed scale",
        " against ".join(f"{mean(each):.0f}" for each in zip(*sizes, strict=True)),
        *(f"{each:.1%}" for each in (mean(losses), min(losses), max(losses))),
        *(f"{each:.1%}" for each in (mean(skews), max(skews))),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    fights = [fight for name in SCENARIOS for fight in battles_of(shipped_scenario(name), TURNS)]
    print(f"{len(fights)} battles, {TRIALS} trials of each side\n")
    print("| players a side | vehicles | mean loss | lowest | highest | ratio off by | at worst |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for players in (*PLAYERS, None):
        print(row(fights, players), flush=True)


if __name__ == "__main__":
    main()
