import pytest

from orders.sheets.wording import from_code
from tests.forms import inputs_of
from tests.war import War, one_co_each
from wargame.formats.library import shipped_file
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.planning.standing_orders import Aim
from wargame.rulebook.state.dice import Dice
from wargame.rulebook.state.events import What
from wargame.rulebook.turn import move


@pytest.mark.parametrize("turns_played", [0, 3])
def test_everything_that_the_worksheet_offers_is_accepted_by_the_rulebook(db, travel, turns_played):
    scenario = shipped_file("fulda-gap")
    war = War(travel, scenario, cast=one_co_each(scenario))
    war.play_at_random(turns_played)
    position, rules, maneuvers = war.position, war.campaign.scenario.rules, set()
    for key in position.formations:
        for radio in inputs_of(war.text(f"co-{key}", "orders:sheet", war.stage.pk, key)):
            if "data-maneuver" in radio and radio["value"] not in list(Aim):
                id, order = radio["name"][2:].removesuffix("-order"), from_code(radio["value"])
                _, events = move(rules, position, Orders({id: order}), Dice(""))
                assert not [e for e in events if e.what in (What.ORDER_REFUSED, What.ROAD_MOVE_CUT)]
                attacks = any(event.what is What.ATTACKED for event in events)
                assert attacks is (radio["data-maneuver"] == "attack")
                maneuvers.add(radio["data-maneuver"])
    assert maneuvers == {"hold", "dig", "replace", "move", "road", "attack", "support"}


def test_a_formation_with_no_asset_is_offered_no_attack_and_told_why(war):
    page = war.text("enemy-ally", "orders:sheet", war.stage.pk, "panzer")
    assert 'data-maneuver="attack"' not in page
    assert "its formation has no asset" in page
