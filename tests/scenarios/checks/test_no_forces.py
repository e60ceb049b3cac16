"""A scenario with no forces starts no campaign, but one that was started from it still opens."""

import pytest

from accounts.models import User
from scenarios.library import offered_to
from tests.clients import Client
from tests.scenarios.authors import Author
from tests.war import SCENARIO, War

EMPTY = SCENARIO | {"formations": [], "units": []}


def test_it_is_not_on_offer_and_the_editor_says_why(db):
    author = Author(EMPTY)
    assert author.draft.key not in [offer.key for offer in offered_to(author.user)]
    assert "Not finished" in author.client.get("/scenarios/").text
    assert "East has no forces on the map" in author.get("review").text


@pytest.mark.parametrize("page", ["", "sandbox/"])
def test_a_campaign_that_has_it_frozen_still_opens(db, travel, page):
    war, client = War(travel, EMPTY, cast={}), Client()
    client.force_login(User.objects.get(username="webmaster"))
    assert client.get(f"/c/{war.campaign.slug}/{page}", follow=True).status_code == 200
