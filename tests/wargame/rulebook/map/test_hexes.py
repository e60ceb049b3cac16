import pytest

from wargame.rulebook.map.places import Hex, hex_named


@pytest.mark.parametrize(
    ("name", "column", "row"),
    [
        ("A1", 1, 1),
        ("Z9", 26, 9),
        ("AB12", 28, 12),
        ("AZ3", 52, 3),
        ("ZZ1", 702, 1),
        ("AAA100", 703, 100),
    ],
)
def test_a_hex_is_named_by_column_letters_and_row_number(name, column, row):
    assert hex_named(name) == Hex(column, row)
    assert str(Hex(column, row)) == name


@pytest.mark.parametrize("name", ["", "C", "4", "4C", "C0", "C-4", "C4D", "Ä4"])
def test_anything_else_is_not_a_hex_name(name):
    with pytest.raises(ValueError, match="is not a hex name such as C4"):
        hex_named(name)
