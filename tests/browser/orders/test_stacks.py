"""Ordering part of a stack, on a phone."""

from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.orders.stacks.splitting import parts, with_stacks
from tests.war import War


def test_on_a_phone_a_stack_is_split_and_its_parts_go_two_ways(windows, travel):
    war = War(travel, with_stacks())
    page = windows.open(war.client("co"), **PHONE, has_touch=True)
    page.goto(war.url("orders:sheet", war.stage.pk, "guards"))
    page.locator('.stack [data-unit="g3"] .card').tap(force=True)
    row = page.locator("#row-g3")
    row.get_by_text("Split…").tap()
    row.get_by_label("T80 of 200").fill("60")
    assert (serious_findings(page), scrolls_sideways(page)) == ([], False)
    row.get_by_role("button", name="Split these off").tap()

    expect(page.get_by_text("60 T80, split from Unit G3")).to_be_visible()
    (part,) = parts(war)
    page.locator('[data-mark="G4"]').first.tap(force=True)
    expect(page.locator(f"#given-{part}")).to_contain_text("G4")
    row.locator("summary").tap()
    page.locator('[data-mark="F3"]').first.tap(force=True)
    expect(page.locator("#given-g3")).to_contain_text("F3")
    page.get_by_role("button", name="Review and submit").tap()
    expect(page.get_by_role("heading", name="Check the orders")).to_be_visible()
    page.get_by_role("button", name="Submit these orders").tap()
    page.wait_for_url(lambda url: "received" in url)

    war.pass_deadline()
    page.goto(war.url("campaign:map"))
    for id, words in ((part, "G4, 60 pieces"), ("g3", "F3, 140 pieces")):
        expect(page.locator(f'.stack [data-unit="{id}"] > title')).to_contain_text(words)
    assert windows.errors == []
