"""The table's campaigns, made private."""

import pytest
from django.template.backends.django import Template

from campaign.models import Campaign
from tests.access.answers import all_that_shows
from tests.access.cast import OUTSIDERS
from tests.access.table import PARTS
from tests.access.walking import walk

ROWS = {name: [row for row in rows if row.campaign] for name, rows in PARTS.items()}


@pytest.fixture(autouse=True)
def private(world):
    Campaign.objects.update(public=False)


@pytest.mark.parametrize("part", [name for name, rows in ROWS.items() if rows])
def test_members_keep_their_rights_and_outsiders_have_none(world, part, monkeypatch):
    # The public walk has drawn these very pages, and drawing is half of the time.
    monkeypatch.setattr(Template, "render", lambda *_, **__: "")
    walk(world, ROWS[part], shut_out=OUTSIDERS)


@pytest.mark.parametrize("part", ["records", "api"])
def test_to_someone_signed_in_it_is_like_one_that_does_not_exist(world, part):
    call = world.call(ROWS[part][0], "stranger")
    missing = world.send(call.but(url=call.url.replace("ordering", "nowhere")))
    assert all_that_shows(world.send(call)) == all_that_shows(missing).replace(
        "nowhere", "ordering"
    )
