"""The small war, between nations with cities, and short ways to play its turns.

Redland has the cities G4 and H2 and a resource center in H6. Blueland has B4, and the port B1.
"""

from copy import deepcopy
from dataclasses import replace

from tests.war import SCENARIO
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import place_named
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

TANKS = {"name": "Tank Corps", "price": 10, "equipment": {"T80": 100}, "arm": "mechanized"}
RIFLES = {"name": "Rifle Corps", "price": 4, "delay": 2, "kind": "brigade", "most": 2}
FLEET = {"name": "Fleet", "price": 12, "kind": "fleet", "equipment": {"BRDM2": 9}, "arm": "warship"}
WING = {"name": "Wing", "price": 8, "kind": "wing", "equipment": {"BRDM2": 9}, "arm": "aircraft"}
DESIGNS = [TANKS, RIFLES | {"equipment": {"Troops": 500}, "arm": "mountain"}, FLEET, WING]


def nation(side, ground, capital, formations):
    looks = {"id": f"{side}land", "name": f"{side.title()}land", "side": side}
    ground = [f"{column}{row}" for column in ground for row in range(1, 8)]
    own = {"ground": [each for each in ground if each != "A1"], "capital": capital}
    return looks | own | {"government": f"gov-{side}", "formations": formations}


def economy(*, treasury=100, production=(), research=None, **options):
    document = deepcopy(SCENARIO)
    document["victory"]["last_turn"] = 40
    document["map"]["water"] = ["A1"]
    cities = ["G4", "H2", "B4", "B1"]
    document["geography"]["towns"] += [
        {"name": f"{h}ton", "hex": h, "size": "city"} for h in cities
    ]
    document["formations"] += [
        {"id": f"gov-{side}", "name": f"{side.title()}land", "side": side, "logistics": points}
        for side, points in (("red", treasury), ("blue", 100))
    ]
    nations = [
        nation("red", "EFGHI", "I4", ["guards", "tanks"]),
        nation("blue", "ABCD", "A4", ["armor", "panzer"]),
    ]
    options["nations"] = {"nations": nations}
    if production is not None:
        options["production"] = {"designs": DESIGNS, "resources": ["H6"]} | dict(production)
    if research is not None:
        options["research"] = research
    row = {"stacking": 0, "pays_to_attack": False, "digs": False}
    kinds = {"fleet": row | {"domain": "sea"}, "wing": row | {"domain": "air"}}
    return deepcopy(document | {"rules": {"options": options, "kinds": kinds}})


def with_designs(document):
    """Any scenario with nations, where they can build the likes of its units every turn."""
    document, opening = deepcopy(document), read_scenario(document).opening
    models = {unit.kind: unit for unit in opening.units.values() if unit.equipment}
    designs = [
        {"name": f"New {kind}", "price": 90, "delay": n % 2, "kind": kind}
        | {"equipment": dict(unit.equipment)}
        for n, (kind, unit) in enumerate(models.items())
    ]
    cities = [str(place) for places in opening.board.sources.values() for place in places]
    options = document["rules"]["options"]
    options["production"] = {"designs": designs, "cities": cities, "every": 2}
    options["research"] = {"every": 1, "chances": [{"points": 1, "percent": 80}]}
    return document


class Game:
    def __init__(self, document=None, seed="dice", **keys):
        self.scenario, self.dice = read_scenario(document or economy(**keys)), Dice(seed)
        self.rules, self.position, self.events = self.scenario.rules, self.scenario.opening, ()

    def orders(self, red=None, blue=None, **moves):
        sheets = {id: (each,) for id, each in (("gov-red", red), ("gov-blue", blue)) if each}
        units = {id: Order(Action.MOVE, (place_named(to),)) for id, to in moves.items()}
        return Orders(units, directives=sheets)

    def play(self, red=None, blue=None, results=None, **moves):
        orders = self.orders(red, blue, **moves)
        self.moved, moves = move(self.rules, self.position, orders, self.dice)
        self.position, endings = finish(self.rules, self.moved, results or {}, self.dice)
        self.events = moves + endings
        return self

    def wait(self, turns):
        for _ in range(turns):
            self.play()
        return self

    def warnings(self, red):
        foreseen = Forecast(self.scenario, self.known(Side.RED), self.orders(red)).of("gov-red")
        return [caution.text for caution in foreseen.cautions]

    def known(self, side):
        return known_to(self.rules, side, Moved(self.position), (), turn_is_over=True).position

    def told(self, formation="gov-red"):
        scenario = self.scenario.naming(self.position)
        return [tell(scenario, event) for event in self.events if event.formation == formation]

    def points(self, side="red"):
        return self.position.formations[f"gov-{side}"].logistics

    def keep(self, state):
        self.position = replace(self.position, states={**self.position.states, type(state): state})
        return self

    def give(self, side, *places):
        control = {**self.position.control, **dict.fromkeys(map(place_named, places), side)}
        self.position = replace(self.position, control=control)
        return self

    @property
    def new(self):
        return [unit for unit in self.position.units.values() if unit.insignia]
