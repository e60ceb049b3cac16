"""The hard level against the scripted rivals and the released computer, on every core.

`python -m bench.good_game fulda-gap recommended 40` plays 40 games of each pairing.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial

from bench.rig.released_computer import released_computer
from bench.rivals import RIVALS
from wargame.computer.commander import joint_orders
from wargame.computer.levels import Level
from wargame.computer.simulation.games import Commander, play
from wargame.formats.library import file_named
from wargame.formats.scenario.presets import Preset, with_preset
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.sides import Side

RELEASED = "released"


def wins_of(scenario_name: str, preset: Preset, games: int, rival: str, side: Side) -> int:
    document = with_preset(file_named(scenario_name), preset)
    scenario = read_scenario(document)
    with ExitStack() as stack:
        player: Commander = RIVALS.get(rival) or stack.enter_context(released_computer(document))
        computer: Commander = partial(joint_orders, level=Level.HARD)
        commanders = {side: player, side.enemy: computer}
        return sum(play(scenario, commanders, f"rival/{n}").winner == side for n in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.good_game", description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("rules", type=Preset, choices=list(Preset))
    parser.add_argument("games", type=int)
    given = parser.parse_args()
    rivals = [*RIVALS, RELEASED] if given.rules is Preset.ORIGINAL else list(RIVALS)
    count = partial(wins_of, given.scenario, given.rules, given.games)
    with ProcessPoolExecutor() as pool:
        wins = {rival: [pool.submit(count, rival, side) for side in Side] for rival in rivals}
        print(f"| rival | its wins in {given.games} as Red | as Blue |\n|---|--:|--:|")
        for rival, (red, blue) in wins.items():
            print(f"| {rival} | {red.result()} | {blue.result()} |", flush=True)


if __name__ == "__main__":
    main()
