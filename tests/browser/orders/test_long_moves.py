"""An operational move, an overrun and a scenario's events, from the sheet to the turn report."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.war import SCENARIO, War
from tests.wargame.rulebook.options.theater.special_rules import with_events

OPTIONS = {name: {} for name in ("action_points", "overrun", "redeployment", "contested_ground")}
LONG_MOVES = with_events(SCENARIO | {"rules": {"options": OPTIONS}})


def test_a_commander_redeploys_one_unit_and_overruns_with_another(windows, travel):
    war = War(travel, LONG_MOVES)
    page = windows.open(war.client("co"), **PHONE, has_touch=True)
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    page.locator('.stack [data-unit="g2"] .card').tap(force=True)
    page.locator("#row-g2 select").first.select_option("task-overrun-C2-a2")
    expect(page.locator("#row-g2")).to_contain_text("Overrun: Unit A2 to C2")
    expect(page.locator("#row-g2")).to_contain_text("33% chance of being told to stand fast")
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)

    page = windows.open(war.client("co"))
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    page.locator('.stack [data-unit="g1"] .card').click(force=True)
    page.locator('.stack [data-unit="ghq"] .card').click(force=True)
    expect(page.locator("#row-ghq details").first).to_have_attribute("open", "")
    page.reload()
    page.locator('.stack [data-unit="g3"] .card').click(force=True)
    expect(page.locator('[data-mark="I1"]').first).to_be_attached()
    page.locator('[data-mark="I1"]').first.click(force=True)
    expect(page.locator("#row-g3")).to_contain_text("Operational move: I1")

    war.submit("guards")
    war.pass_deadline()
    war.pass_deadline()
    page.goto(war.url("campaign:turn", 1))
    expect(page.get_by_text("“Winter”").first).to_be_visible()
    assert str(war.where("g3")) == "I1"
    page.goto(war.url("campaign:rules"))
    expect(page.locator("main")).to_contain_text("Each unit of East attacks at 50% of its strength")
