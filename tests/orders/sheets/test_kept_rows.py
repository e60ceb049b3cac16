"""A sheet's rows are drawn once, and must follow all that they depend on."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.umpire.correcting import edit
from tests.war import SCENARIO, War
from wargame.rulebook.state.edits import SetStores


def sheet(war, who="co", key="guards", query=""):
    return war.client(who).get(war.url("orders:sheet", war.stage.pk, key) + query).text


def test_the_rows_follow_the_draft_a_comrades_orders_and_an_edit(war):
    assert 'value="move-SW" data-maneuver="move" data-to="E5" checked' not in sheet(war)
    war.draft("guards", who="xo", g3="move-SW", g1="move-SE")
    assert 'value="move-SE" data-maneuver="move" data-to="F5" checked' in sheet(war)

    before = sheet(war).count("notice warning")
    war.submit("tanks", t1="move-E")
    assert sheet(war).count("notice warning") > before

    assert 'data-maneuver="attack"' in sheet(war)
    edit(war, SetStores("guards", assets=0, logistics=0))
    assert 'data-maneuver="attack"' not in sheet(war)


def test_the_row_that_one_reader_opens_is_not_open_for_the_next(war):
    def opened(query):
        return re.findall(r'data-unit="(\w+)"[^>]*>\s*<details open', sheet(war, query=query))

    asked = ("?unit=g2", "", "?unit=g3", "?unit=a1")
    assert list(map(opened, asked)) == [["g2"], [], ["g3"], []]


def test_two_campaigns_in_the_same_position_each_link_to_their_own_rules(war, travel):
    for each in (war, War(travel)):
        assert set(re.findall(r'href="/c/([^/]+)/', sheet(each))) == {each.campaign.slug}


def test_a_towns_name_and_what_was_typed_stay_text_in_the_inputs(db, travel):
    war = War(travel, SCENARIO | {"geography": {"towns": [{"name": '<i>"Alt', "hex": "D4"}]}})
    typed = {"u.g3-order": "replace", "u.g3-was": '"><i>', "u.g3-buy.T80": '"><i>'}
    page = war.client("co").post(war.url("orders:sheet", war.stage.pk, "guards"), typed).text
    assert "D4 &lt;i&gt;&quot;Alt</label>" in page
    assert page.count('value="&quot;&gt;&lt;i&gt;"') == 2
    assert "<i>" not in page


def test_a_submission_holds_the_lock_for_five_queries(war):
    war.draft("guards", g1="move-W")
    client, url = war.client("co"), war.url("orders:review", war.stage.pk, "guards")
    with CaptureQueriesContext(connection) as made:
        assert client.post(url, {"revision": 1}).status_code == 302
    began, ended = (n for n, query in enumerate(made) if "SAVEPOINT" in query["sql"])
    assert ended - began - 1 == 5
