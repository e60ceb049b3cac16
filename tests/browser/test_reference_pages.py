from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways


def test_the_calculator_answers_as_you_type_and_keeps_a_link_to_the_answer(war, windows):
    page = windows.open(war.client("co"), **PHONE)
    page.goto(war.url("campaign:calculator"))
    strength, answer = page.get_by_label("Your strength"), page.get_by_role("status")

    strength.fill("many")
    expect(answer).to_contain_text("Your strength must be a number")
    strength.fill("15000")
    expect(answer).to_contain_text("3:1")
    expect(page.locator("#multipliers .own")).to_have_text("3 You")
    expect(strength).to_be_focused()

    page.reload()
    expect(answer).to_contain_text("3:1")
    assert not scrolls_sideways(page)


def test_a_link_to_a_rule_lands_on_it_on_a_phone(war, windows):
    page = windows.open(war.client("co"), **PHONE)
    page.goto(war.url("campaign:rules") + "#R3")
    expect(page.get_by_role("heading", name="Where a unit retreats")).to_be_in_viewport()
    assert not scrolls_sideways(page)
