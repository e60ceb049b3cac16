"""A ready-made force list, fitted to what a side holds."""

import pytest

from wargame.rulebook.combat.fitting import fit
from wargame.rulebook.combat.tactical import TacticalForce
from wargame.rulebook.rules.standard import STANDARD


@pytest.mark.parametrize(
    ("held", "listed", "force"),
    [
        pytest.param({"M1A1": 80}, {"M1A1": 4}, (20, {"M1A1": 4}), id="the scale keeps the worth"),
        pytest.param({"M1A1": 4}, {"M1A1": 14}, (1, {"M1A1": 14}), id="no scale is under 1"),
        pytest.param(
            {"M1A1": 80, "Marder": 40},
            {"M2A2 Bradley": 10},
            (22, {"Marder": 10}, {"Marder": "M2A2 Bradley"}),
            id="the nearest in price",
        ),
        pytest.param(
            {"T80": 95, "BMP2": 12},
            {"T72": 10},
            (10, {"T80": 10}, {"T80": "Leopard 2A4 (no TIS)"}),
            id="a variant of the same vehicle comes before price",
        ),
        pytest.param(
            {"M1A1": 80},
            {"M1A1": 6, "Marder": 4},
            (8, {"M1A1": 10}, {"M1A1": "M1A1 or Marder"}),
            id="two vehicles for one type",
        ),
        pytest.param(
            {"M1A1": 80}, {"M1A1": 10, "Troops": 60}, (8, {"M1A1": 10}), id="troops are no vehicles"
        ),
        pytest.param(
            {"M1A1": 80},
            {"Troops": 40},
            (2, {"M1A1": 40}, {"M1A1": "Troops"}),
            id="unless the list has nothing else",
        ),
    ],
)
def test_a_list_is_fitted_to_what_is_held(held, listed, force):
    assert fit(STANDARD, held, listed).force == TacticalForce(*force)
