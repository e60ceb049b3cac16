"""The pages of a battle that wings joined, from bases that the reader may not know."""

import pytest

from tests.war import War, one_co_each
from tests.wargame.war_of_pieces import stacks, war_of_pieces

FOOT = {"Inf-Trained": 4}
UNITS = stacks(
    a=("germany", "army", "J2", FOOT),
    raid=("germany", "air", "L5", {"Bomber-LongR": 3}),
    guard=("germany", "army", "L5", FOOT),
    d=("britain", "army", "I2", FOOT),
    wing=("britain", "air", "I1", {"Fighter": 1, "Bomber-Tac": 1}),
)
RED, BLUE = "co-germany-forces", "co-britain-forces"


@pytest.mark.parametrize("options", [{}, {"fog": {}}])
def test_the_sheet_foresees_a_scramble_and_under_fog_the_briefing_hides_the_raiders_base(
    db, travel, options
):
    scenario = war_of_pieces(**options) | {"units": UNITS}
    war = War(travel, scenario, public=True, cast=one_co_each(scenario))
    war.draft("germany-forces", who=RED, a="move-W", raid="task-strike-I2")
    assert "dogfight over" in war.text(RED, "orders:review", war.stage.pk, "germany-forces")
    assert "Attack W" in war.text(RED, "orders:sheet", war.stage.pk, "germany-forces")
    war.submit("germany-forces", who=RED)
    war.pass_deadline()
    briefing = war.client(BLUE).get(war.battle_url("combat:briefing", place="I2")).text
    assert "Bomber-LongR" in briefing
    assert ("L5" in briefing) == (not options)

    war.pass_deadline()
    assert "Stack raid" in war.text(BLUE, "campaign:turn", 1)
