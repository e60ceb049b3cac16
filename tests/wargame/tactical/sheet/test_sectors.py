"""Battlefields in sectors, whose neighbors are many and lie in any direction."""

from dataclasses import replace

import pytest

from wargame.formats.library import shipped_scenario
from wargame.rulebook.forces.orders import Action, Order, Orders
from wargame.rulebook.map.graph import swing
from wargame.rulebook.map.places import area_named
from wargame.rulebook.sides import Side
from wargame.rulebook.state.dice import NO_DICE
from wargame.rulebook.turn import move
from wargame.tactical.sheet.battlefield import CENTER, Battlefield

SCENARIO = shipped_scenario("operation-konrad")
GRAPH, TARGET = SCENARIO.opening.board.graph, area_named("Zsámbék")
AROUND = GRAPH.adjacent(TARGET)


def attacked_from(origins):
    opening = SCENARIO.opening
    model, defender = opening.units["3-panzer"], opening.units["sappers"]
    attackers = {f"a{n}": model._replace(id=f"a{n}", hex=each) for n, each in enumerate(origins)}
    position = replace(opening, units=attackers | {defender.id: defender})
    orders = Orders(dict.fromkeys(attackers, Order(Action.MOVE, (TARGET,))))
    moved, _ = move(SCENARIO.rules, position, orders, NO_DICE)
    return Battlefield(SCENARIO, moved.position, moved.battles[0])


@pytest.mark.parametrize("origin", AROUND)
def test_no_mans_land_faces_the_sector_that_the_attack_comes_from(origin):
    field, true = attacked_from([origin]), GRAPH.bearing(TARGET, origin)
    assert abs(swing(true, field.approaches[Side.BLUE][origin].bearing)) <= 3
    for side, way in ((Side.BLUE, true), (Side.RED, true + 180)):
        front, back = sorted(field.zones[side], key=lambda zone: zone.rear)
        depths = [CENTER.toward(way, share * field.half) for share in (0.08, 0.12, 0.38, 0.42)]
        assert list(map(front.holds, depths)) == [False, True, True, False]
        assert list(map(back.holds, depths)) == [False, False, False, True]


def test_each_of_more_than_six_neighbors_has_its_own_way_in_and_the_defender_the_middle():
    assert len(AROUND) > 6
    field = attacked_from(AROUND)
    approaches = field.approaches[Side.BLUE].values()
    assert len({each.bearing for each in approaches}) == len(AROUND)
    assert {zone.rear for zone in field.zones[Side.RED]} == {False, True}
    for each in approaches:
        assert any(zone.holds(each.head) for zone in field.zones[Side.BLUE])
        assert not any(zone.holds(each.head) for zone in field.zones[Side.RED])
    assert not any(zone.holds(CENTER) for zone in field.zones[Side.BLUE])
