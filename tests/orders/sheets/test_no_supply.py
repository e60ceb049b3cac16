"""A war whose nations buy all the pieces says nothing of supply, assets or replacements."""

import pytest

from campaign.models import Role
from tests.war import War
from tests.wargame.rulebook.options.economy.plants import war_of_pieces

OF_SUPPLY = ("Buy assets", "Assets left", "no HQ", "Cut off", "eplacements", 'name="supply"')


@pytest.mark.parametrize("has_supply", [True, False])
def test_a_formation_with_no_hq_is_told_of_it_only_where_there_is_supply(db, travel, has_supply):
    document = war_of_pieces()
    document["units"] = [unit for unit in document["units"] if unit["kind"] != "hq"]
    if not has_supply:
        document["map"] = document["map"] | {"sources": {}}
        document["rules"] = document["rules"] | {"assets_per_turn": 0}
    war = War(travel, document, cast={"co": (Role.CO, "guards")})
    war.submit("guards")
    war.pass_deadline()
    war.pass_deadline()
    urls = (
        war.url("orders:sheet", war.stage.pk, "guards") + "?unit=g1",
        war.url("campaign:formation", "guards"),
        war.url("campaign:turn", 1),
    )
    pages = "".join(war.client("co").get(url).text for url in urls)
    assert [words in pages for words in OF_SUPPLY] == [has_supply] * len(OF_SUPPLY)
