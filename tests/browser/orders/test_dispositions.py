"""A day of Operation Konrad, on a phone."""

from playwright.sync_api import expect

from orders.models import OrderSheet
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.war import War, one_co_each
from wargame.formats.library import shipped_file


def test_a_commander_attacks_with_one_unit_in_the_rear_and_the_briefing_has_it(windows, travel):
    scenario = shipped_file("operation-konrad")
    war = War(travel, scenario, cast=one_co_each(scenario))
    page = windows.open(war.client("co-gille"), **PHONE)
    page.goto(war.url("orders:sheet", war.stage.pk, "gille"))
    page.get_by_text("Dispositions").click()
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("Place: IV SS Corps Artillery").select_option("rear")
    page.reload()
    expect(page.get_by_label("Place: IV SS Corps Artillery")).to_have_value("rear")
    assert OrderSheet.objects.get().orders.dispositions == {"corps-guns": {"place": "rear"}}
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)

    war.submit("gille", who="co-gille", **{"5-panzer": "move-Tata", "corps-guns": "support-Tata"})
    war.pass_deadline()
    page.goto(war.battle_url("combat:briefing", place="Tata"))
    expect(page.locator("#set-up")).to_contain_text("IV SS Corps Artillery: as ordered")
    assert not scrolls_sideways(page)
