from playwright.sync_api import expect

from tests.browser.windows import serious_findings


def test_a_webmaster_moves_a_unit_on_the_map_and_then_undoes_that(windows, war):
    page = windows.open(war.client("webmaster"))
    page.goto(war.url("umpire:edit"))
    page.locator("#map [data-unit=a2]").click()
    page.locator("#map [data-unit=a3]").click()
    expect(page.get_by_label("To", exact=True)).to_have_value("C4")
    page.get_by_label("Reason").fill("It was set up in the wrong hex.")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview")).to_contain_text("Unit A2 was moved by a webmaster from D2")
    assert (serious_findings(page), war.where("a2")) == ([], "D2")
    page.get_by_role("button", name="Make this edit").click()
    expect(page.get_by_role("heading", name="Edits this turn")).to_be_visible()
    assert war.where("a2") == "C4"

    page.goto(war.url("umpire:rollback"))
    page.get_by_role("link", name="Start again").click()
    assert serious_findings(page) == []
    page.get_by_role("radio", name="Keep the orders").check()
    page.get_by_label("Also undo the 1 edit").check()
    page.get_by_label("Reason").fill("It was right after all.")
    page.get_by_role("button", name="Roll back").click()
    expect(page.get_by_text("The campaign is rolled back")).to_be_visible()
    assert war.where("a2") == "D2"
