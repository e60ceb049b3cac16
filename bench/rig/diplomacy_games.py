"""A script for `yardstick` to run. For each seed that it reads, it plays a game of `diplomacy`.

It answers with the CPU seconds spent setting and processing orders, and how many orders they were.
"""

import sys
from importlib import import_module
from random import Random
from time import process_time

PHASES = 24


def play(seed: str) -> tuple[float, int]:
    """Only movement phases count: the others have few orders, and so cost more for each."""
    game, random = import_module("diplomacy").Game(), Random(seed)
    seconds, count = 0.0, 0
    for _ in range(PHASES):
        legal, moving = game.get_all_possible_orders(), game.phase_type == "M"
        sheets = {
            power: [random.choice(sorted(legal[place])) for place in places if legal[place]]
            for power, places in game.get_orderable_locations().items()
        }
        start = process_time()
        for power, orders in sheets.items():
            game.set_orders(power, orders)
        game.process()
        if moving:
            seconds += process_time() - start
            count += sum(map(len, sheets.values()))
    return seconds, count


if __name__ == "__main__":
    for line in sys.stdin:
        print(*play(line.strip()), flush=True)
