"""The wizard's choice of players a side, and of what plays each vehicle."""

from urllib.parse import urlencode

import pytest

from accounts.models import User
from campaign.models import Campaign

NEW = "/campaigns/new/"


@pytest.fixture
def found(db, travel, client):
    client.force_login(User.objects.create(username="owner", is_superuser=True))

    def found(**answers):
        address = f"{NEW}?{urlencode(answers | {'step': 'name'})}"
        return client.post(address, {"title": "T", "public": "no", "go": "found"}, follow=True)

    return found


def stand_ins():
    equipment = Campaign.objects.get().scenario.rules.equipment
    return {item: each.stand_in for item, each in equipment.items() if each.stand_in}


def test_a_new_campaign_fields_each_vehicle_as_itself_for_four_players_a_side(found):
    found()
    assert stand_ins() == {}
    assert Campaign.objects.get().battle_settings.players == 4


def test_the_original_stand_ins_and_the_fixed_scale_can_be_had_with_single_changes(found):
    found(vehicles="original", players="", **{"stand-in-T80": "T80", "stand-in-BMP2": " BMP  3 "})
    assert "T80" not in stand_ins()
    assert (stand_ins()["BMP2"], stand_ins()["M60"]) == ("BMP 3", "Leopard 2A4 (no TIS)")
    assert Campaign.objects.get().battle_settings.players is None


def test_one_type_can_have_a_stand_in_while_the_rest_are_themselves(found):
    found(**{"stand-in-T80": "T-72B"})
    assert stand_ins() == {"T80": "T-72B"}


@pytest.mark.parametrize(
    ("answer", "fault"),
    [({"stand-in-T80": "a\x07"}, "control code"), ({"players": "0"}, "from 1 to 50")],
)
def test_a_bad_answer_is_shown_on_its_step(found, answer, fault):
    assert fault in found(**answer).text
    assert not Campaign.objects.exists()
