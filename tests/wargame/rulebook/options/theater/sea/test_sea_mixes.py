"""What holds of ships and cargo under random orders, whichever other options are on."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.ledgers import holdings_after
from tests.wargame.narrow_sea import invasion, scenario_at_sea, ships, troops
from tests.wargame.rulebook.options.theater.realms import with_nations
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.position import write_position
from wargame.formats.turn.record import read_record, write_record
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.planning.forecast import Forecast
from wargame.rulebook.rules.rule_option import conflicts
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.position import breaches
from wargame.rulebook.state.supply_routes import supply_state
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

MIXES, TURNS = 24, 6
LADEN = {
    "bt": ships("H4", Transport=2, Battleship=2),
    "b8": troops(aboard="bt"),
    "b9": troops(aboard="bt"),
    "rt": ships("E4", Transport=1, Cruiser=3),
    "r9": troops(aboard="rt"),
}
COASTS = {
    f"{id}c{row}": troops(f"{at}{row}", 25) for id, at in ("bC", "rJ") for row in (1, 3, 5, 6)
}


def a_mix(seed):
    document = invasion()
    if seed % 2:
        document["units"] = [unit for unit in document["units"] if "fleet" not in unit["id"]]
        document["units"] += scenario_at_sea(LADEN | COASTS)["units"][2:]
    for attempt in range(500):
        # Each has dice of its own, so that a new option leaves the others' draws alone.
        drawn = (kind for kind in OPTIONS if Random(f"{seed} {attempt} {kind.name}").random() < 0.4)
        chosen = [kind() for kind in drawn if kind is not Sea]
        mixed = with_nations(document) if Nations in map(type, chosen) else document
        options = {each.name: {} for each in chosen} | mixed["rules"]["options"]
        mixed = mixed | {"rules": mixed["rules"] | {"options": options}}
        if not any(conflicts(chosen)) and all(problem.warning for problem in check(mixed)):
            return read_scenario(mixed)
    raise AssertionError("no mix of options suits this scenario")


def turns_of(seed):
    scenario = a_mix(seed)
    rules, position, dice = scenario.rules, scenario.opening, Dice(str(seed))
    for turn in range(TURNS):
        sheets = []
        for side in Side:
            known = known_to(rules, side, Moved(position), (), turn_is_over=True)
            commander = joint_orders if Random(f"{seed}{side}").random() < 0.4 else random_orders
            sheets.append(commander(scenario, known, [str(side)], Orders(), f"{seed} {turn}"))
            Forecast(scenario, known.position, sheets[-1]).of(side)
        orders = combined(sheets)
        moved, moves = move(rules, position, orders, dice)
        after, endings = finish(rules, moved, {}, dice)
        yield scenario, seed, position, orders, moved, moves + endings, after
        position = after


@pytest.fixture(scope="module")
def turns():
    return [turn for seed in range(MIXES) for turn in turns_of(seed)]


def test_the_mixes_have_sea_battles_raids_and_landings_that_win_and_fail(turns):
    causes = {event.cause for *_, events, _ in turns for event in events}
    assert causes >= {
        f"sea.{each}" for each in ("won", "raided", "landed", "reembarked", "drowned")
    }
    assert any(u.is_landing for *_, moved, _, _ in turns for u in moved.position.units.values())


def test_every_ship_and_all_cargo_is_somewhere_or_was_lost_in_an_event(turns):
    for scenario, seed, before, _, moved, events, after in turns:
        navies = Navies(scenario.rules.option(Sea), Table(scenario.rules, after))
        assert [*breaches(scenario.rules, moved.position), *breaches(scenario.rules, after)] == []
        assert all(can_carry(navies, s, navies.table.cargo_of(s.id)) for s in navies.ships()), seed
        held = holdings_after(before, events)
        for id, unit in after.units.items():
            assert unit.equipment == held[id], seed
            assert unit.is_hq or bool(unit.equipment) == bool(unit.hex or unit.aboard), seed
            assert not unit.aboard or (after.units[unit.aboard].hex and not unit.hex), seed


def test_a_turn_is_the_same_from_a_file_with_its_orders_reversed_and_its_record_reads_back(turns):
    for scenario, seed, before, orders, moved, events, after in turns:
        backward = replace(orders, units=dict(reversed(orders.units.items())))
        given = write_turn_file(scenario.rules, before) | write_orders(backward)
        answer = adjudicate(json.loads(json.dumps(given | {"seed": str(seed)})))["next"]
        assert answer == answer | write_position(after), seed
        stored = json.loads(json.dumps(write_record(moved, events)))
        assert read_record(before.board, stored, scenario.rules) == (moved, events), seed


def test_each_reader_can_be_told_of_every_event_unit_and_battle(turns):
    for scenario, _, _, _, moved, events, _ in turns[::2]:
        for side in (*Side, None):
            known = known_to(scenario.rules, side, moved, events, turn_is_over=False)
            assert all(tell(scenario, event)[-1] != " " for event in known.events)
            position = known.position
            supply_state(position, scenario.rules)
            for about in (*position.units.values(), *position.stacks(), *moved.battles):
                assert all(all(fact) for fact in facts_about(scenario.rules, position, about))
