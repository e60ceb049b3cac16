"""Units and formations copy themselves field by field, and must forget none."""

from dataclasses import fields, replace

from wargame.rulebook.forces import Formation, Unit
from wargame.rulebook.hexes import Hex


def numbered(kind):
    return kind(*range(10, 10 + len(fields(kind))))


def test_a_unit_in_another_hex_is_otherwise_the_same():
    unit = numbered(Unit)
    assert unit.at(Hex(1, 2)) == replace(unit, hex=Hex(1, 2))


def test_a_formation_with_other_stores_is_otherwise_the_same():
    before = numbered(Formation)
    after = replace(before, assets=before.assets - 1, logistics=before.logistics + 50)
    assert before.plus(assets=-1, points=50) == after
