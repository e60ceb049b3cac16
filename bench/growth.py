"""What ten times the hexes and units cost: Central Front, and ten of it on one map."""

import gc
import json
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import ceil
from statistics import median
from time import process_time

from bench.figures import Figure
from bench.rig.tenfold import COPIES, tenfold_file, tenfold_orders, tenfold_results
from bench.rig.turns import played
from wargame.cartography.maps import draw_ground, draw_map
from wargame.computer.commander import joint_orders
from wargame.computer.random_orders import random_orders
from wargame.formats.json_text import Json
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.turn.record import read_record, write_record
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.planning.legal_orders import options_for
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Results
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

MOST = 13
TURN = 7
FEWEST_ROUNDS, BUDGET = 7, 8.0
"""A job has as many rounds as fit in so many seconds, since a machine's speed wanders."""
SHORTEST = 0.05
"""Seconds. A job that is quicker is repeated, since one run would mostly time cold caches."""
DICE = Dice("")
ECONOMY = ("supply_value", "condition", "territory_income", "upkeep")

Job = Callable[[], object]
Script = list[tuple[Orders, Results]]


class Front:
    """A scenario played by a script, as far as the script's last turn."""

    def __init__(self, document: Json, script: Script) -> None:
        self.document, self.scenario = document, read_scenario(document)
        self.rules, self.position = self.scenario.rules, self.scenario.opening
        for orders, results in script[:-1]:
            self.position = self._after(orders, results)
        self.orders, self.results = script[-1]
        self.moved, self.events = move(self.rules, self.position, self.orders, DICE)

    def __str__(self) -> str:
        position = self.moved.position
        counts = {
            "hexes": position.board.columns * position.board.rows,
            "units": sum(bool(unit.hex) for unit in position.units.values()),
            "battles": len(self.moved.battles),
            "hexes in pockets": len(supply_state(position).pockets),
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items())

    def turn(self) -> Position:
        return self._after(self.orders, self.results)

    def read(self) -> object:
        return read_scenario(self.document)

    def store(self) -> object:
        text = json.dumps(write_record(self.moved, self.events))
        return read_record(self.position.board, json.loads(text))

    def know(self) -> object:
        return [
            known_to(self.rules, reader, self.moved, self.events, turn_is_over=False)
            for reader in (*Side, None)
        ]

    def offer(self) -> object:
        return options_for(self.rules, self.position, self.position.units.values())

    def draw(self) -> object:
        return draw_map(self.scenario, self.moved, ground_url="", trails=self.events, supply=True)

    def draw_ground(self) -> object:
        return draw_ground(self.scenario)

    def _after(self, orders: Orders, results: Results) -> Position:
        moved, _ = move(self.rules, self.position, orders, DICE)
        return finish(self.rules, moved, results, DICE)[0]


def measure() -> Iterator[Figure]:
    clear, foggy, supplied = fronts(), fronts("fog"), fronts(*ECONOMY)
    gc.freeze()  # or a job would pay the collector for walking all six fronts
    yield Figure(f"Central Front, turn {TURN}", str(clear[0]))
    yield Figure("ten times over", str(clear[1]))
    for what, job, (small, large) in (
        ("a full turn", Front.turn, clear),
        ("a full turn under fog", Front.turn, foggy),
        ("a full turn with supply, morale, territory and upkeep", Front.turn, supplied),
        ("reading the scenario", Front.read, clear),
        ("writing and reading the stored record", Front.store, clear),
        ("what each side and a spectator know", Front.know, clear),
        ("the same under fog", Front.know, foggy),
        ("the orders offered to every unit", Front.offer, clear),
        ("drawing the map, with moves and supply", Front.draw, clear),
        ("drawing the ground", Front.draw_ground, clear),
    ):
        yield compared(what, partial(job, small), partial(job, large))


def fronts(*options: str) -> tuple[Front, Front]:
    """The computer attacks random orders, which makes for battles and pockets."""
    rules: Json = {"options": {name: {} for name in options}}
    document = shipped_file("central-front") | {"rules": rules}
    commanders = {Side.RED: joint_orders, Side.BLUE: random_orders}
    turns = islice(played(read_scenario(document), commanders, "growth"), TURN)
    script = [(turn.orders, turn.results) for turn in turns]
    columns = document["map"]["columns"]
    tenfold = [(tenfold_orders(o), tenfold_results(results, columns)) for o, results in script]
    return Front(document, script), Front(tenfold_file(document), tenfold)


def compared(what: str, small: Job, large: Job) -> Figure:
    # The small job runs ten times for each large one, so that both meet as much noise.
    once = seconds(large, 1)
    times = ceil(SHORTEST / once)
    count = max(FEWEST_ROUNDS, int(BUDGET / (2 * times * once)))
    rounds = [(seconds(small, len(COPIES) * times), seconds(large, times)) for _ in range(count)]
    time, memory = median(big / little for little, big in rounds), peak(large) / peak(small)
    before, after = (1000 * median(each) for each in zip(*rounds, strict=True))
    measured = f"{time:.1f} × the time ({before:.2f} to {after:,.1f} ms), {memory:.1f} × the memory"
    return Figure(what, measured, f"{MOST} ×", max(time, memory) <= MOST)


def seconds(job: Job, times: int) -> float:
    gc.collect()
    start = process_time()
    for _ in range(times):
        job()
    return (process_time() - start) / times


def peak(job: Job) -> int:
    """The most bytes that the job holds at once."""
    gc.collect()
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
