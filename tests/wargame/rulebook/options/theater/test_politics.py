"""Alliance levels, pressure, pacts, minor conflicts and declarations of war (PO)."""

from dataclasses import dataclass, replace

import pytest

from tests.wargame.rulebook.options.theater.realms import three_nations
from wargame.computer.commander import joint_orders
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.places import Place
from wargame.rulebook.map.places import place_named as at
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.theater.nations.records import Standings
from wargame.rulebook.options.theater.politics.chancellery import SWAYED
from wargame.rulebook.options.theater.politics.option import Politics
from wargame.rulebook.options.theater.politics.records import Diplomacy, Policy
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

PACT = [{"first": "redland", "second": "blueland"}]


def document_with(midland=None, more=None, **numbers):
    """Farland is a second neutral."""
    attitudes = [{"nation": "midland"} | (midland or {})]
    document = three_nations(politics={"attitudes": attitudes} | numbers, **more or {})
    _, blue, _ = nations = document["rules"]["options"]["nations"]["nations"]
    blue["ground"].remove("B2")
    nations.append({"id": "farland", "name": "Farland", "ground": ["B2"]})
    return document


class Game:
    def __init__(self, *given, **numbers):
        self.scenario = read_scenario(document_with(*given, **numbers))
        self.rules, self.position = self.scenario.rules, self.scenario.opening
        self.politics = self.rules.option(Politics)

    def play(self, red=None, blue=None, seed="", **paths):
        given = {"gov-red": red, "gov-blue": blue}
        units = {id: Order(Action.MOVE, tuple(map(at, way.split()))) for id, way in paths.items()}
        orders = Orders(units, directives={id: (each,) for id, each in given.items() if each})
        self.moved, moves = move(self.rules, self.position, orders, Dice(seed))
        self.position, endings = finish(self.rules, self.moved, {}, Dice(seed))
        self.events = moves + endings
        political = (event for event in self.events if event.rule.startswith(("PO", "NA8")))
        return [tell(self.scenario, event) for event in political]

    def level(self, nation="midland"):
        return self.politics.level(self.position, nation, Side.RED)

    def points(self, side):
        return self.politics.points_of(self.position, side)

    @property
    def joined(self):
        return self.position.state(Standings).joined


@pytest.mark.parametrize(("break_value", "level"), [(0, 25), (100, -5)])
def test_pressure_costs_points_and_moves_a_level_either_way(break_value, level):
    game = Game({"break_value": break_value})
    game.play(Policy("midland"))
    assert (game.level(), game.points(Side.RED), game.points(Side.BLUE)) == (level, 6, 11)


def test_pressure_succeeds_as_often_as_the_break_value_and_the_pact_of_30_allow():
    game = Game({"break_value": 40, "pact": "member"})
    orders = Orders(directives={"gov-red": (Policy("midland"),)})
    tries = [move(game.rules, game.position, orders, Dice(str(n)))[1][0] for n in range(500)]
    assert game.politics.chance(game.position, "midland") == 30
    assert sum(each.cause == SWAYED for each in tries) == pytest.approx(150, abs=30)


@pytest.mark.parametrize(("level", "joined"), [(74, {}), (75, {"midland": Side.RED})])
def test_a_neutral_joins_at_100_and_no_sooner(level, joined):
    game = Game({"break_value": 0, "leans": "red", "level": level})
    game.play(Policy("midland"))
    assert game.moved.position.board.closed_between(at("O8"), at("O7"))
    assert game.joined == joined


def test_both_sides_pressure_is_added_up_before_anyone_joins():
    game = Game({"break_value": 0, "leans": "red", "level": 90})
    game.play(Policy("midland"), Policy("midland"))
    assert (game.level(), game.joined) == (90, {})


def test_a_side_that_cannot_pay_presses_no_one_and_only_it_is_told():
    game = Game({"break_value": 0}, points={"red": 4})
    assert game.play(Policy("midland")) == [
        "Redland did nothing about Midland: it was no longer able to"
    ]
    seen = known_to(game.rules, Side.BLUE, game.moved, game.events, turn_is_over=True)
    assert (game.level(), [e for e in seen.events if e.rule == "PO2"]) == (0, [])


def test_a_candidate_joins_the_pact_when_pressure_fails_and_pressing_a_member_raises_it():
    game = Game({"break_value": 100, "pact": "candidate"})
    assert game.play(Policy("midland"))[-1] == "Midland joined the neutrals' pact"
    assert game.politics.value_of_pact(game.position) == 30
    game.play(Policy("midland"))
    assert game.politics.value_of_pact(game.position) == 32


def test_the_pact_falls_by_a_larger_random_amount_when_a_member_takes_a_side():
    game, values = Game({"pact": "member"}), set()
    for seed in range(60):
        game.position = game.scenario.opening
        game.play(Policy(declare_war="midland"), seed=str(seed))
        values.add(game.politics.value_of_pact(game.position))
    assert values == set(range(10, 21))


def test_backing_one_nation_turns_its_rival_toward_the_enemy_once():
    game = Game(conflicts=[{"first": "midland", "second": "farland"}])
    for _ in range(2):
        game.play(Policy(take_sides={"farland/midland": "midland"}))
        assert (game.level(), game.level("farland")) == (10, -10)


def test_a_neutral_on_which_war_is_declared_joins_the_enemy_and_alarms_the_rest():
    game = Game({"leans": "red", "level": 99})
    assert game.play(Policy(declare_war="midland")) == ["Redland declared war on Midland"]
    assert (game.joined, game.level("farland")) == ({"midland": Side.BLUE}, -5)
    assert game.position.units["midland-1"].side is Side.BLUE


def test_a_neutral_that_both_sides_attack_joins_the_one_that_it_leans_to():
    game = Game({"leans": "red", "level": 30})
    game.play(Policy(declare_war="midland"), Policy(declare_war="midland"))
    assert game.joined == {"midland": Side.RED}


def test_a_conquest_pays_its_political_value_once():
    game = Game({"political_value": 7}, points_per_turn=0)
    game.play(Policy(declare_war="midland"))
    units = {id: unit for id, unit in game.position.units.items() if id != "midland-1"}
    control = {**game.position.control, at("N7"): Side.RED}
    game.position = replace(game.position, units=units, control=control)
    for _ in range(2):
        game.play()
        assert game.points(Side.RED) == 17


def test_a_nation_that_fell_before_the_campaign_began_pays_nothing():
    game = Game({"political_value": 7}, points_per_turn=0)
    fallen = Standings(joined={"midland": Side.BLUE}, conquered=("midland",))
    game.position = replace(game.position, states={**game.position.states, Standings: fallen})
    assert (game.play(), game.points(Side.RED)) == ([], 10)


@pytest.mark.parametrize("more", [{}, {"action_points": {}}])
def test_a_pact_forbids_attacks_until_the_turn_after_war_is_declared(more):
    game, attack = Game(None, more, pacts=PACT), {"57gmrd": "O8"}
    told = game.play(Policy(declare_war="blueland"), **attack)
    assert told[0] == "Redland declared war on Blueland, which ends their pact"
    assert told[1].endswith("a pact with the nation in its way")
    assert not game.moved.battles
    game.play(**attack)
    assert game.moved.battles


def test_units_with_a_pact_that_make_for_one_place_both_stop_short():
    game = Game(pacts=PACT)
    control = {place: by for place, by in game.position.control.items() if place != at("Q12")}
    units = dict(game.position.units)
    units["pzaufkl-12"] = units["pzaufkl-12"].at(at("P12"))
    game.position = replace(game.position, control=control, units=units)
    assert len(game.play(**{"pzaufkl-12": "Q12", "20gmrd": "Q12"})) == 2
    assert not game.moved.battles


def test_a_pact_is_signed_only_when_both_offer_it():
    game = Game()
    game.play(Policy(offer_a_pact="blueland"))
    assert game.politics.partners(game.position, "redland") == ()
    game.play(Policy(offer_a_pact="blueland"), Policy(offer_a_pact="redland"))
    assert game.politics.partners(game.position, "blueland") == ("redland",)


def test_what_is_announced_is_known_under_fog_too():
    game = Game({"break_value": 0}, {"fog": {}})
    game.play(Policy("midland"))
    seen = known_to(game.rules, None, Moved(game.position), game.events, turn_is_over=True)
    assert [event.cause for event in seen.events if event.rule == "PO2"] == [SWAYED]
    assert seen.position.state(Diplomacy) == game.position.state(Diplomacy)


def test_the_computer_presses_the_neutral_that_it_can_win():
    game = Game({"break_value": 10, "leans": "red", "level": 60})
    known = known_to(game.rules, Side.RED, Moved(game.position), (), turn_is_over=True)
    orders = joint_orders(game.scenario, known, ["gov-red"], Orders(), "")
    assert orders.directives == {"gov-red": (Policy("midland"),)}


@pytest.mark.parametrize(("tanks", "target"), [(1, "midland"), (50_000, None)])
def test_the_computer_declares_war_for_an_objective_only_if_it_is_much_the_stronger(tanks, target):
    document = document_with()
    document["victory"]["objectives"].append("O7")
    document["rules"]["options"]["nations"]["armies"][0]["equipment"] = {"M1A1": tanks}
    scenario = read_scenario(document)
    units = {id: u for id, u in scenario.opening.units.items() if u.side is Side.RED}
    position = replace(scenario.opening, units=units, control={at("P7"): Side.RED})
    policy = scenario.rules.option(Politics).govern(scenario.rules, position, "gov-red", 30)
    assert policy.declare_war == target


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ({"conflicts": [{"first": "midland", "second": "x"}]}, "'x', which is no nation's id"),
        ({"pacts": [{"first": "midland", "second": "redland"}]}, "major nations of opposite"),
    ],
)
def test_politics_that_do_not_fit_the_nations_are_refused(numbers, cause):
    assert any(cause in problem.cause for problem in check(document_with(**numbers)))


def test_a_pact_forbids_a_task_aimed_at_the_other_nation():
    @dataclass(frozen=True)
    class Raid:
        target: Place

    game = Game(pacts=PACT)
    orders = Orders({"57gmrd": Order(Action.TASK, task=Raid(at("O8")))})
    _, events = move(game.rules, game.position, orders, Dice(""))
    assert [(event.unit, event.cause) for event in events] == [("57gmrd", "nations.pact")]


@pytest.mark.parametrize(
    ("policy", "pacts", "warning"),
    [
        (Policy(declare_war="midland"), [], "Midland will join the enemy"),
        (Policy(declare_war="blueland"), PACT, "The pact with Blueland will hold for this turn"),
        (Policy(offer_a_pact="blueland"), [], "will be signed only if it offers one"),
    ],
)
def test_the_sheet_says_what_a_declaration_or_an_offer_will_bring(policy, pacts, warning):
    game = Game(pacts=pacts)
    forecast = Forecast(game.scenario, game.position, Orders(directives={"gov-red": (policy,)}))
    (caution,) = forecast.of("gov-red").cautions
    assert warning in caution.text
