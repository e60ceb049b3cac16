"""Units and formations copy themselves field by field, and must forget none."""

from dataclasses import dataclass, fields, replace

from wargame.rulebook.forces.units import BRIGADE, Formation, Unit
from wargame.rulebook.map.places import Hex
from wargame.rulebook.sides import Side


def numbered(kind):
    return kind(*range(10, 10 + len(fields(kind))))


def test_a_unit_in_another_hex_is_otherwise_the_same():
    unit = numbered(Unit)
    assert unit.at(Hex(1, 2)) == replace(unit, hex=Hex(1, 2))


def test_a_formation_with_other_stores_is_otherwise_the_same():
    before = numbered(Formation)
    after = replace(before, assets=before.assets - 1, logistics=before.logistics + 50)
    assert before.plus(assets=-1, points=50) == after


def test_a_copy_keeps_every_field_even_one_added_later():
    @dataclass(frozen=True)
    class Veteran(Unit):
        medals: int = 0

    @dataclass(frozen=True)
    class Fleet(Formation):
        ships: int = 0

    veteran = Veteran("b1", "blue", Side.BLUE, BRIGADE, Hex(1, 1), medals=3)
    assert veteran.at(Hex(2, 1)) == replace(veteran, hex=Hex(2, 1))
    assert Fleet("blue", Side.BLUE, ships=4).plus(1, 2) == Fleet("blue", Side.BLUE, 1, 2, ships=4)
