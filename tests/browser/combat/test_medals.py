"""From a battle's roll to a medal on a record, on a phone with no JavaScript."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.personnel.serving import DEED, fight, record_url


def test_a_leader_corrects_the_roll_and_recommends_a_medal_which_a_webmaster_awards(windows, war):
    fight(war, "red", player=10)
    plain = PHONE | {"java_script_enabled": False}
    page = windows.open(war.client("co"), **plain)
    page.goto(war.dossier().url)
    page.get_by_text("Correct the roll").click()
    page.get_by_label("xo", exact=True).check()
    page.get_by_role("button", name="Save the roll").click()
    expect(page.locator("#roll").get_by_role("link", name="xo")).to_be_visible()
    page.get_by_role("link", name="Recommend someone for a medal").click()
    page.get_by_label("Who").select_option(label="player")
    page.get_by_label("Medal of Valor").check()
    page.get_by_label("Citation").fill(DEED)
    page.get_by_role("button", name="Recommend").click()

    page = windows.open(war.client("webmaster"), **plain)
    page.goto(war.url("umpire:desk"))
    page.get_by_role("link", name="Answer: the Medal of Valor for player").click()
    page.get_by_role("button", name="Award it").click()
    page.locator(".citations").get_by_role("link", name="player").click()
    expect(page.get_by_role("list", name="Ribbons").get_by_role("listitem")).to_have_text(
        ["Medal of Valor", "Ace’s Star", "Combat Medal"]
    )

    page = windows.open(war.client("enemy"), **PHONE)
    page.goto(record_url("player"))
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
