"""What holds in a war of loose pieces under random orders, with fog and without."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from tests.wargame.ledgers import holdings_after
from tests.wargame.war_of_pieces import random_sheets, war_of_pieces
from wargame.formats.scenario.scenario_file import read_scenario
from wargame.formats.sections.orders import write_orders
from wargame.formats.sections.outcome import write_outcome
from wargame.formats.turn.record import read_record, write_record
from wargame.formats.turn.turn_file import write_turn_file
from wargame.formats.turn.verification import Verdict, verify
from wargame.rulebook.combat.tactical import tactical_forces
from wargame.rulebook.forces.orders import Orders, combined
from wargame.rulebook.forces.stacks import Regrouping, Split, part_id
from wargame.rulebook.forces.tasks import target_of
from wargame.rulebook.forces.units import Domain
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.options.economy.industry.records import Job, Schedule
from wargame.rulebook.options.fog.intelligence import Chart, Intelligence
from wargame.rulebook.options.fog.option import Fog
from wargame.rulebook.options.stacks.option import as_they_showed
from wargame.rulebook.options.theater.sea.navies import Navies
from wargame.rulebook.options.theater.sea.option import Sea
from wargame.rulebook.options.theater.sea.transport.cargo import can_carry
from wargame.rulebook.options.theater.sea.transport.decks import Decks
from wargame.rulebook.rules.stacking import broken
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.position import Position, breaches
from wargame.rulebook.state.table import Table
from wargame.rulebook.turn import finish, move
from wargame.rulebook.visibility.secrets import known_to

WARS, TURNS = 8, 4
RED, BLUE = Side.RED, Side.BLUE
UNWILLED = {"sea.halted", "sea.intercepted", "sea.flew_along", "air.evacuated", "air.diverted"}
"""CS4: what may put aircraft and ships over their limits."""


class Turn(NamedTuple):
    scenario: Scenario
    seed: str
    before: Position
    orders: Orders
    moved: Moved
    moves: Events
    after: Position
    endings: Events

    @property
    def rules(self):
        return self.scenario.rules

    @property
    def events(self):
        return self.moves + self.endings

    def again(self, orders, before=None):
        return played(self.scenario, self.seed, before or self.before, orders)

    def given_to(self, side):
        """At each deadline."""
        return (
            known_to(self.rules, side, self.moved, self.moves, turn_is_over=False),
            known_to(self.rules, side, Moved(self.after), self.endings, turn_is_over=True),
        )

    def __repr__(self):
        return f"turn {self.before.turn} of war {self.seed}"


def played(scenario, seed, before, orders):
    moved, moves = move(scenario.rules, before, orders, Dice(seed))
    return Turn(
        scenario, seed, before, orders, moved, moves, *finish(scenario.rules, moved, {}, Dice(seed))
    )


@pytest.fixture(scope="module")
def turns():
    scenarios = read_scenario(war_of_pieces()), read_scenario(war_of_pieces(fog={}))
    found = []
    for seed in range(WARS):
        scenario, random = scenarios[seed % 2], Random(seed)
        position = scenario.opening
        for _ in range(TURNS):
            orders = combined(random_sheets(scenario, position, side, random) for side in Side)
            found.append(played(scenario, str(seed), position, orders))
            position = found[-1].after
    return found


def test_the_wars_try_everything(turns):
    assert {event.cause for turn in turns for event in turn.events} >= {
        *("stacks.split", "stacks.merged", "stacks.passed", "industry.formed", "industry.joined"),
        *("sea.embarked", "sea.lowered_boats", "sea.flew_along", "sea.sunk", "air.airlifted"),
        *("air.sortie", "air.scrambled", "air.downed", "air.bombs_dropped", "dice_battle.won"),
        *("territory_income.blockaded", "territory_income.claimed"),
    }


def test_the_events_account_for_every_piece_and_pu_and_each_has_its_words(turns):
    for turn in turns:
        held, named = holdings_after(turn.before, turn.events), turn.scenario.naming(turn.after)
        for id, unit in turn.after.units.items():
            assert unit.equipment == held.pop(id, {}), (turn, id)
            assert bool(unit.equipment) == bool(unit.hex or unit.aboard), (turn, id)
        assert not any(held.values()), turn
        treasuries = Counter({id: each.logistics for id, each in turn.before.formations.items()})
        for event in turn.events:
            treasuries[event.formation] += event.points
            assert treasuries[event.formation] >= 0, (turn, event)
            assert tell(named, event), (turn, event)
        assert +treasuries == +Counter({f.id: f.logistics for f in turn.after.formations.values()})


def test_no_limit_on_land_in_a_hold_or_on_a_deck_is_broken(turns):
    for turn in turns:
        assert not list(breaches(turn.rules, turn.moved.position)), turn
        assert not list(breaches(turn.rules, turn.after)), turn
        table = Table(turn.rules, turn.after)
        navies, decks = Navies(turn.rules.option(Sea), table), Decks(table)
        for unit in turn.after.units.values():
            if unit.aboard:
                assert can_carry(navies, table.units[unit.aboard], table.cargo_of(unit.aboard)), (
                    turn
                )
            elif unit.domain is Domain.AIR and unit.hex in table.board.water:
                assert decks.have_room(unit.hex, table.craft_with(unit, unit.hex), unit), turn
            elif unit.hex and unit.domain is not Domain.SEA:
                assert table.control[unit.hex] is unit.side, (turn, unit)


def test_aircraft_and_ships_exceed_their_limits_only_against_their_will(turns):
    def crowded(turn, position):
        craft = defaultdict(list)
        for unit in (each for each in position.units.values() if each.hex and not each.on_land):
            craft[unit.side, unit.hex].append(unit)
        return {key for key, there in craft.items() if broken(turn.rules.craft_limits, there)}

    for turn in turns:
        driven = (event for event in turn.events if event.cause in UNWILLED)
        excused = {(event.side, place) for event in driven for place in (event.hex, event.to)}
        assert crowded(turn, turn.after) <= crowded(turn, turn.before) | excused, turn


def test_the_record_reads_back(turns):
    for turn in turns:
        for moved, events in ((turn.moved, turn.moves), (Moved(turn.after), turn.endings)):
            stored = json.loads(json.dumps(write_record(moved, events)))
            assert read_record(turn.before.board, stored, turn.rules) == (moved, events), turn


def test_the_published_file_verifies_with_its_sheets_in_any_order(turns):
    for turn in turns:
        orders = write_orders(as_they_showed(turn.orders, turn.endings))
        backward = {key: dict(reversed(each.items())) for key, each in orders.items()}
        file = write_turn_file(turn.rules, turn.before) | backward | {"seed": turn.seed}
        outcome = write_outcome(turn.moved, turn.moves, turn.after, turn.endings)
        file |= {"seed_hash": Dice(turn.seed).hash, "outcome": outcome}
        finding = verify(json.loads(json.dumps(file)))
        assert finding.verdict is Verdict.VERIFIED, (turn, finding)


def test_until_the_turn_ends_reds_purchases_and_marches_change_nothing_that_blue_is_given(turns):
    for turn in turns:
        red = {id for id, each in turn.before.formations.items() if each.side is RED}
        orders = replace(
            turn.orders,
            directives={id: d for id, d in turn.orders.directives.items() if id not in red},
            regroupings={
                id: replace(each, passing=()) if id in red else each
                for id, each in turn.orders.regroupings.items()
            },
        )
        other = turn.again(orders)
        for reader in (BLUE, None):
            assert repr(other.given_to(reader)[0]) == repr(turn.given_to(reader)[0]), turn


def hidden_ground(turn):
    """Red's land that no Blue unit came near or aimed at, and that was no part of a battle."""
    board, positions = turn.before.board, (turn.before, turn.moved.position, turn.after)
    posts = {u.hex for each in positions for u in each.units.values() if u.side is BLUE}
    posts |= {place for e in turn.events if e.side is BLUE for place in (e.hex, e.to)}
    seen = {near for post in posts if post for near in (post, *board.graph.within(post, 2))}
    seen |= {thrust.start for battle in turn.moved.battles for thrust in battle.thrusts.values()}
    seen |= {*(turn.before.state(Intelligence).blue or Chart()).watched}
    seen |= {target_of(order.task) for order in turn.orders.units.values()}
    return [
        place for place, side in turn.before.control.items() if side is RED and place not in seen
    ]


def with_more_red_secrets(turn, hidden):
    """In each hidden place a fort of two pieces, which splits, and to which one is added."""
    asked, units = turn.orders.regroupings.get("germany-forces", Regrouping()), {}
    splits = {each.id: each for each in asked.splits}
    for n, place in enumerate(hidden):
        there = [
            u
            for each in (turn.before, turn.moved.position, turn.after)
            for u in each.units.values()
            if u.hex == place and u.on_land
        ]
        if sum(sum(u.equipment.values()) for u in there) < 18:
            held = {"Inf-Conscript": 2}
            like = turn.scenario.opening.units["germany-fort"]
            units[f"secret-{n}"] = like._replace(
                id=f"secret-{n}", hex=place, equipment=held, authorized=held
            )
            id = part_id("germany-forces", turn.before.turn, splits, n)
            splits[id] = Split.of(id, f"secret-{n}", {"Inf-Conscript": 1})
    (schedule,) = turn.orders.directives["germany"]
    more = tuple(Job(place, {"Bunker": 1}, "germany-forces") for place in hidden)
    orders = replace(
        turn.orders,
        regroupings={
            **turn.orders.regroupings,
            "germany-forces": replace(asked, splits=tuple(splits.values())),
        },
        directives={**turn.orders.directives, "germany": (Schedule(schedule.jobs + more),)},
    )
    return turn.again(orders, replace(turn.before, units={**turn.before.units, **units}))


def test_under_fog_reds_hidden_stacks_splits_and_purchases_change_nothing_that_blue_is_given(turns):
    bases = 0
    for turn in (each for each in turns if each.rules.option(Fog)):
        hidden = hidden_ground(turn)
        other = with_more_red_secrets(turn, hidden)
        for reader in (BLUE, None):
            assert repr(other.given_to(reader)) == repr(turn.given_to(reader)), turn
        joined = (id for battle in turn.moved.battles for id in battle.forces[RED].joined)
        bases += sum(turn.moved.position.units[id].hex in hidden for id in joined)
    assert bases, "no wing flew to a battle from hidden ground"


def test_both_sides_and_spectators_know_the_same_of_each_battle(turns):
    for turn in turns:
        truth = turn.moved.position
        for known in (turn.given_to(reader)[0].position for reader in (*Side, None)):
            for battle in turn.moved.battles:
                asked = (turn.rules, truth, battle), (turn.rules, known, battle)
                assert tactical_forces(*asked[0]) == tactical_forces(*asked[1]), turn
