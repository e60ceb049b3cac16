"""Who may open each page of a campaign, and who may post to it."""

import pytest
from django.db import transaction

from campaign import roster
from campaign.models import Role
from tests.access import READERS, WRITERS
from tests.access.people import ANYONE
from tests.admission import admitted
from tests.routes import addresses, campaign_routes, furnish
from tests.war import War


def at_its_second_battle(war):
    war.to_battle()
    war.report("co", None)
    war.pass_deadline()
    war.to_battle()
    furnish(war)
    return war


def test_the_tables_lack_no_route():
    assert {name for name, _ in campaign_routes()} == READERS.keys() | WRITERS.keys()


@pytest.mark.parametrize("public", [True, False])
def test_each_page_opens_to_those_in_the_table_and_to_no_one_else(db, travel, public):
    war = at_its_second_battle(War(travel, public=public))
    urls, clients = addresses(war), {who: war.client(who) for who in ANYONE}
    outsiders = set() if public else {"stranger", None}
    found = {n: {who for who in ANYONE if admitted(clients[who].get(urls[n]))} for n in READERS}
    assert found == {name: readers - outsiders for name, readers in READERS.items()}


def test_each_form_is_taken_from_those_in_the_table_and_from_no_one_else(db, travel):
    war = at_its_second_battle(War(travel, public=True))
    urls, found = addresses(war), {name: set() for name in WRITERS}
    for who in ANYONE:
        client = war.client(who)
        for name in WRITERS:
            with transaction.atomic():
                if admitted(
                    client.post(urls[name], {"text": "Hello", "revision": 0, "do": "claim"})
                ):
                    found[name].add(who)
                transaction.set_rollback(True)
    assert found == WRITERS


def test_the_ids_of_another_campaign_get_nothing(war, travel):
    theirs, client = addresses(at_its_second_battle(War(travel))), war.client("webmaster")
    roster.appoint(
        war.seat("webmaster"),
        war.seat("webmaster").user,
        Role.CO,
        formation=war.formation("guards"),
    )
    for name, parameters in campaign_routes():
        if "stage_id" in parameters or name in ("combat:library-edit", "combat:library-file"):
            ask = client.get if name in READERS else client.post
            assert ask(theirs[name].replace("a-small-war-2", "a-small-war")).status_code == 404, (
                name
            )


@pytest.mark.parametrize("junk", ["", "\x00", "9" * 30, "-1", "<script>" * 999, "²"])
def test_junk_in_every_field_gets_an_answer_and_no_crash(war, junk):
    urls = addresses(at_its_second_battle(war))
    names = "username role formation absent text revision winner red0 narrative player stage reason"
    names += " fill insist u.g1-order u.g1-was assets-count assets-was hex unit page"
    names += " do report edition replaces left_early remove waives builder cap minutes slot_time"
    form = dict.fromkeys(names.split(), junk)
    for who in ("co", "webmaster"):
        client = war.client(who)
        assert all(client.post(urls[name], form).status_code < 500 for name in WRITERS)
        assert all(client.get(urls[name], form).status_code < 500 for name in READERS)
