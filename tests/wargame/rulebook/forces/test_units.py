"""A changed copy of a unit or a formation keeps every other field, even one added later."""

from wargame.rulebook.forces.units import Formation, Unit
from wargame.rulebook.map.places import Hex


def numbered(kind):
    return kind(*range(10, 10 + len(kind._fields)))


def test_a_unit_in_another_hex_is_otherwise_the_same():
    unit = numbered(Unit)
    assert unit.at(Hex(1, 2))._asdict() == unit._asdict() | {"hex": Hex(1, 2)}


def test_a_formation_with_other_stores_is_otherwise_the_same():
    before = numbered(Formation)
    changes = {"assets": before.assets - 1, "logistics": before.logistics + 50}
    assert before.plus(assets=-1, points=50)._asdict() == before._asdict() | changes
