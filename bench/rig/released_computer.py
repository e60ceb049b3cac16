"""The released version's computer commander, in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.rig.released import unpack_released
from wargame.formats.json_text import Json
from wargame.formats.sections.orders import read_orders
from wargame.formats.turn.record import write_record
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.visibility.secrets import Known

SERVE = """
import json, sys, time
from wargame.computer.commander import joint_orders
from wargame.formats.orders_section import write_orders
from wargame.formats.record import read_record
from wargame.formats.scenario_file import read_scenario
from wargame.rulebook.orders import Orders
from wargame.rulebook.secrets import Known

scenario = read_scenario(json.loads(input()))
for line in sys.stdin:
    record, formations, seed = json.loads(line)
    known = Known(*read_record(scenario.opening.board, record))
    began = time.process_time()
    orders = joint_orders(scenario, known, formations, Orders(), seed)
    print(json.dumps([write_orders(orders), time.process_time() - began]), flush=True)
"""
KEYS = ("format", "id", "title", "surprised", "map", "control", "formations", "units")


class ReleasedComputer:
    """It plays by the standard rules alone, and keeps the CPU time of each of its plans."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.seconds: list[float] = []

    def __call__(
        self,
        scenario: Scenario,
        known: Known,
        formations: Collection[str],
        friends: Orders,
        seed: str,
    ) -> Orders:
        assert self.process.stdout
        self.send([write_record(known.moved, ()), list(formations), seed])
        orders, seconds = json.loads(self.process.stdout.readline())
        self.seconds.append(seconds)
        return read_orders(orders)

    def send(self, value: object) -> None:
        print(json.dumps(value), file=self.process.stdin, flush=True)


@contextmanager
def released_computer(document: Json) -> Iterator[ReleasedComputer]:
    victory = {key: each for key, each in document["victory"].items() if key != "allowance"}
    with TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPATH": str(unpack_released(Path(folder)))}
        command, pipe = [sys.executable, "-P", "-c", SERVE], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) as process:
            computer = ReleasedComputer(process)
            computer.send({key: document[key] for key in KEYS} | {"victory": victory})
            yield computer
