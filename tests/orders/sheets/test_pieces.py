"""Order sheets in a war of loose pieces, which players give in moves and dice."""

import re

from campaign.models import Role
from tests.war import War
from tests.wargame.war_of_pieces import stacks, war_of_pieces


def test_an_attack_is_foreseen_with_the_dice_of_fighters_that_would_leave_a_mixed_wing(db, travel):
    units = stacks(
        a=("germany", "army", "D2", {"Inf-Trained": 9}),
        d=("britain", "army", "C2", {"Inf-Trained": 3}),
        wing=("britain", "air", "B2", {"Fighter": 2, "Bomber-Tac": 3}),
    )
    war = War(travel, war_of_pieces() | {"units": units}, cast={"co": (Role.CO, "germany-forces")})
    sheet = war.text("co", "orders:sheet", war.stage.pk, "germany-forces")
    assert "Moves: 1" in sheet
    assert "action points" not in sheet.lower()
    assert 'class="purchases"' not in sheet

    code = re.search(r'value="([^"]+)" data-maneuver="attack" data-to="C2"', sheet)[1]
    war.draft("germany-forces", who="co", a=code)
    sheet = war.text("co", "orders:sheet", war.stage.pk, "germany-forces")
    assert re.search(r"with \d+ dice against 5,", sheet)  # three of infantry, and two of fighters
