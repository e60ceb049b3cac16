"""The table's campaigns, made private."""

import pytest

from campaign.models import Campaign
from tests.access.answers import all_that_shows
from tests.access.cast import OUTSIDERS
from tests.access.rows import get
from tests.access.table import CAMPAIGN, TABLE
from tests.access.walking import walk


@pytest.fixture(autouse=True)
def private(world):
    Campaign.objects.update(public=False)


def test_members_keep_their_rights_and_outsiders_have_none(world):
    walk(world, [row for row in TABLE if row.campaign], shut_out=OUTSIDERS)


def test_to_an_outsider_who_is_signed_in_it_is_like_one_that_does_not_exist(world):
    for address in ("/c/ordering/", CAMPAIGN):
        call = world.call(get(address, OUTSIDERS), "stranger")
        missing = all_that_shows(world.send(call.but(url=address.replace("ordering", "nowhere"))))
        assert all_that_shows(world.send(call)) == missing.replace("nowhere", "ordering")
