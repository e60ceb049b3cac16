import pytest

from tests.wargame.boards import go, turn_file, unit
from wargame.formats.faults import BadFile
from wargame.formats.turn.turn_file import adjudicate

UNITS = {"b1": unit("brigade", "D4"), "r1": unit("division", "E4")}
NEW = {"do": "reinforce", "unit": "r2", "formation": "red", "kind": "division", "to": "H2"}


def test_a_turn_file_applies_each_edit_in_its_half_of_the_turn():
    edits = {
        "before_orders": [NEW | {"equipment": {"T80": 5}}],
        "before_results": [{"do": "move", "unit": "r2", "to": "H6"}],
    }
    answer = adjudicate(turn_file(units=UNITS, orders={"r2": go("W")}, edits=edits))
    assert answer["after_movement"]["r2"] == "G2"
    assert answer["next"]["units"][-1]["hex"] == "H6"
    assert "edits" not in answer["next"]


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (NEW, r"edits.before_results\[0\]: reinforce takes these keys and no others: unit, "),
        ({"do": "withdraw", "unit": "b1", "level": 1}, "withdraw takes these keys"),
        ({"do": "nuke"}, r"edits.before_results\[0\].do: should be 'move'"),
        ({"do": "withdraw", "unit": "b1"}, r"edits.before_results\[0\]: .* battle in D4"),
    ],
)
def test_a_bad_edit_in_a_turn_file_is_named_with_its_cause(edit, fault):
    with pytest.raises(BadFile, match=fault):
        adjudicate(turn_file(units=UNITS, orders={"r1": go("W")}, edits={"before_results": [edit]}))
