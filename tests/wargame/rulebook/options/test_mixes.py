"""What holds in simulated campaigns, whichever optional rules are on."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.wargame.area_maps import on_areas
from tests.wargame.ledgers import holdings_after
from tests.wargame.open_sea import DICE, navies_of_both_sides, open_sea
from tests.wargame.rulebook.options.economy.plants import with_plants
from tests.wargame.rulebook.options.theater.air_forces import with_wings
from tests.wargame.rulebook.options.theater.realms import with_nations
from tests.wargame.rulebook.options.theater.special_rules import with_events
from tests.wargame.rulebook.options.theater.war_economy import with_designs
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.random_orders import random_orders
from wargame.formats.library import shipped_file, shipped_ids
from wargame.formats.scenario.checking import check
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.position import write_position
from wargame.formats.turn.record import read_record, write_record
from wargame.formats.turn.turn_file import adjudicate, write_turn_file
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.catalog import OPTIONS
from wargame.rulebook.options.theater.production.records import Budget, Economy
from wargame.rulebook.options.theater.research.records import Discoveries, Program
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.transport.decks import Decks
from wargame.rulebook.rules.rule_option import conflicts
from wargame.rulebook.sides import Side
from wargame.rulebook.state import edits
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.editing import apply
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import breaches
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.facts import facts_about
from wargame.rulebook.visibility.secrets import known_to

MIXES, NAVAL_MIXES, TURNS = 24, 6, 4
GROUNDS = [id for id in shipped_ids() if id not in ("central-front", "europe-1941", "world-1941")]


def with_options(document, names):
    document = with_nations(document) if "nations" in names else document
    document = with_events(document) if "events" in names else document
    lacks_wings = "air" in names and "air" not in document.get("rules", {}).get("options", {})
    document = with_wings(document) if lacks_wings else document
    document = with_designs(document) if {"production", "research"} & {*names} else document
    document = with_plants(document) if "industry" in names else document
    own = document.get("rules", {})
    options = {name: own.get("options", {}).get(name, {}) for name in names}
    states = {name: state for name, state in document.get("states", {}).items() if name in names}
    return document | {"rules": own | {"options": options}, "states": states}


def naval_ground(seed):
    """Loose pieces with carriers and transports, on hexes or on areas."""
    if seed % 2:
        return open_sea(navies_of_both_sides(), options={"dice_battle": DICE})
    return on_areas(open_sea(navies_of_both_sides(), sea={"zones": []}))


def a_valid_mix(seed):
    random, is_naval = Random(seed), seed >= MIXES
    document = naval_ground(seed) if is_naval else shipped_file(GROUNDS[seed % len(GROUNDS)])
    always = document["rules"]["options"] if is_naval else ()
    for _ in range(500):
        chosen = [kind() for kind in OPTIONS if random.random() < 0.6 or kind.name in always]
        if not any(conflicts(chosen)):
            mixed = with_options(document, [option.name for option in chosen])
            if all(problem.warning for problem in check(mixed)):
                return read_scenario(mixed)
    raise AssertionError("no mix of options suits this scenario")


def halves_of(scenario, seed):
    """The computer against random orders, on either side."""
    commanders = dict(
        zip(Random(seed).sample(list(Side), 2), (joint_orders, random_orders), strict=True)
    )
    position, dice = scenario.opening, Dice(str(seed))
    while position.turn <= TURNS and not scenario.victory.winner(position):
        sheets = []
        for side, commander in commanders.items():
            known = known_to(scenario.rules, side, Moved(position), (), turn_is_over=True)
            own = [id for id, each in position.formations.items() if each.side is side]
            sheets.append(commander(scenario, known, own, Orders(), str(seed)))
        orders = combined(sheets)
        moved, moves = move(scenario.rules, position, orders, dice)
        after, endings = finish(scenario.rules, moved, {}, dice)
        yield position, orders, moved, moves + endings, after
        position = after


@pytest.fixture(scope="module")
def turns():
    scenarios = {seed: a_valid_mix(seed) for seed in range(MIXES + NAVAL_MIXES)}
    return [(s, seed, *turn) for seed, s in scenarios.items() for turn in halves_of(s, seed)]


def named(scenario, seed):
    return f"seed {seed}: {scenario.id} with {[option.name for option in scenario.rules.options]}"


def test_the_mixes_try_every_option_in_battle(turns):
    fought = (scenario for scenario, _, _, _, moved, _, _ in turns if moved.battles)
    assert {type(option) for each in fought for option in each.rules.options} == set(OPTIONS)


def test_the_mixes_build_units_and_make_discoveries(turns):
    causes = {event.cause for *_, events, _ in turns for event in events}
    assert {"purchases.placed", "industry.formed", "research.advanced"} <= causes


def test_the_naval_mixes_carry_troops_and_wings_and_none_is_left_without_room(turns):
    naval = [turn for turn in turns if turn[1] >= MIXES]
    causes = {event.cause for *_, events, _ in naval for event in events}
    assert {"sea.embarked", "sea.landed", "sea.halted", "sea.flew_along"} <= causes
    for scenario, seed, *_, after in naval:
        table = Table(scenario.rules, after)
        navies, decks = Navies(scenario.rules.option(Sea), table), Decks(table)
        for unit in after.units.values():
            if unit.aboard:
                ship = after.units[unit.aboard]
                assert not unit.hex, named(scenario, seed)
                assert can_carry(navies, ship, table.cargo_of(ship.id)), named(scenario, seed)
            elif unit.domain is Domain.AIR and unit.hex in after.board.water:
                others = table.craft_with(unit, unit.hex)
                assert decks.have_room(unit.hex, others, unit), named(scenario, seed)


def test_no_unit_stands_where_it_may_not_or_on_enemy_ground(turns):
    for scenario, seed, _, _, moved, _, after in turns:
        for position in (moved.position, after):
            assert list(breaches(scenario.rules, position)) == [], named(scenario, seed)
            for hex, stack in position.stacks(Domain.LAND).items():
                holds = stack[0].is_landing or position.control[hex] is stack[0].side
                assert holds, named(scenario, seed)


def test_the_events_account_for_every_vehicle_asset_and_point_and_none_is_owed(turns):
    for scenario, seed, before, _, _, events, after in turns:
        held = holdings_after(before, events)
        books = {
            id: Counter(assets=f.assets, points=f.logistics) for id, f in before.formations.items()
        }
        for event in events:
            if event.assets or event.points:
                books[event.formation].update(assets=event.assets, points=event.points)
                assert min(books[event.formation].values()) >= 0, named(scenario, seed)
        for id, unit in after.units.items():
            assert unit.equipment == held[id], named(scenario, seed)
            somewhere = unit.hex or unit.arrival or unit.aboard
            assert bool(unit.equipment) == (not unit.is_hq and bool(somewhere))
        for id, formation in after.formations.items():
            assert books[id] == Counter(assets=formation.assets, points=formation.logistics)


def test_a_stored_record_reads_back_as_it_was(turns):
    for scenario, seed, before, _, moved, events, _ in turns:
        stored = json.loads(json.dumps(write_record(moved, events)))
        assert read_record(before.board, stored, scenario.rules) == (moved, events), named(
            scenario, seed
        )


def test_a_turn_file_with_its_orders_in_any_order_gives_the_same_turn(turns):
    for scenario, seed, before, orders, _, _, after in turns:
        backward = replace(orders, units=dict(reversed(orders.units.items())))
        backward = replace(backward, directives=dict(reversed(orders.directives.items())))
        given = write_turn_file(scenario.rules, before) | write_orders(backward)
        answer = adjudicate(json.loads(json.dumps(given | {"seed": str(seed)})))["next"]
        assert answer == answer | write_position(after), named(scenario, seed)


def test_a_turn_goes_on_from_a_unit_withdrawn_and_a_new_one_put_beside_the_enemy(turns):
    unfinished = [turn for turn in turns if not turn[0].victory.winner(turn[-1])]
    for scenario, seed, _, _, _, _, after in unfinished[1 :: TURNS + 1]:
        rules, moved = scenario.rules, Moved(after)
        fighters = [unit for unit in after.units.values() if unit.hex and unit.fights]
        old, enemy = fighters[0], next(u for u in fighters if u.side is not fighters[0].side)
        empty = [hex for hex in after.control if hex not in {*after.stacks(), *after.board.closed}]
        near = min(empty, key=lambda hex: after.board.distance(hex, enemy.hex))
        new = edits.Reinforce("new", old.formation, old.kind, near, old.equipment)
        for edit in (edits.Withdraw(old.id), new):
            moved, events = apply(rules, moved, edit)
        seen = known_to(rules, enemy.side, moved, events, turn_is_over=True).position
        assert seen.units["new"].hex == near, named(scenario, seed)
        given = write_turn_file(rules, moved.position) | {"seed": str(seed)}
        assert adjudicate(json.loads(json.dumps(given)))["next"]["turn"] == after.turn + 1


def test_no_secret_of_a_national_sheet_reaches_the_enemy(turns):
    tried = 0
    for scenario, seed, position, orders, _, events, after in turns:
        rules = scenario.rules
        for id, sheet in orders.directives.items():
            public = tuple(each for each in sheet if not isinstance(each, Budget | Program))
            if public == sheet or position.turn % 2:
                continue
            tried, enemy, dice = tried + 1, position.formations[id].side.enemy, Dice(str(seed))
            other = replace(orders, directives={**orders.directives, id: public})
            seen = (
                known_to(rules, enemy, *move(rules, position, each, dice), turn_is_over=False)
                for each in (orders, other)
            )
            assert next(seen) == next(seen), named(scenario, seed)
            known = known_to(rules, enemy, Moved(after), events, turn_is_over=True)
            assert known.position.formations[id].secret, named(scenario, seed)
            assert id not in known.position.state(Economy).accounts, named(scenario, seed)
            assert id not in known.position.state(Discoveries).programs, named(scenario, seed)
            assert not any(event.points for event in known.events if event.formation == id)
    assert tried >= 10


def test_every_event_has_its_words_and_its_rule(turns):
    for opening, seed, _, _, _, events, after in turns:
        scenario = opening.naming(after)
        letters = tuple(option.letter for option in scenario.rules.options)
        for event in events:
            sentence = tell(scenario, event)
            assert sentence, (event, named(scenario, seed))
            assert not sentence.endswith(": "), (event, named(scenario, seed))
            assert event.what is not What.OPTIONAL or event.rule.startswith(letters)


def test_every_fact_has_its_words_and_its_rule(turns):
    for scenario, _, _, _, moved, _, after in turns[2 :: 2 * TURNS + 1]:
        subjects = (None, *after.units.values(), *after.formations.values(), *after.stacks())
        facts = [fact for each in subjects for fact in facts_about(scenario.rules, after, each)]
        for battle in moved.battles:
            facts += facts_about(scenario.rules, moved.position, battle)
        assert all(fact.label and fact.text and fact.rule for fact in facts)
