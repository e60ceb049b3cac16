"""A landing, from the quay to the battle's report."""

from playwright.sync_api import expect

from campaign.models import Role
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.war import War
from tests.wargame.narrow_sea import scenario_at_sea, ships, troops

UNITS = {
    "b1": troops("C4", 160),
    "blift": ships("D4", Transport=1),
    "bfleet": ships("H4", Battleship=2, Carrier=1),
    "r1": troops("J4", 60),
    "r2": troops("L1", 60),
}
SEA = {"zones": [{"name": "The Channel", "station": "H4"}]}
CAST = {"admiral": (Role.CO, "blue"), "enemy": (Role.CO, "red")}


def give_orders(page, war, **choices):
    page.goto(war.url("orders:sheet", war.stage.pk, "blue"))
    for unit, (choice, words) in choices.items():
        row = page.locator(f"#row-{unit}")
        row.locator("summary").first.click()
        expect(row.get_by_role("group").first).to_be_visible()
        if row.get_by_role("combobox").count():
            row.get_by_role("combobox").select_option(choice)
        else:
            row.locator(f'[value="{choice}"]').check()
        expect(row.locator("summary").first).to_contain_text(words)


def submit(page, war):
    page.get_by_role("button", name="Review and submit").click()
    page.get_by_role("button", name="Submit these orders").click()
    expect(page.get_by_text("Orders received")).to_be_visible()
    war.pass_deadline()


def test_troops_embark_cross_and_storm_a_port_and_both_sides_report_the_battle(
    transactional_db, travel, windows
):
    scenario = scenario_at_sea(UNITS, objectives=("K4", "B4"), sea=SEA, options={"fog": {}})
    war = War(travel, scenario, cast=CAST)
    blue, red = windows.open(war.client("admiral")), windows.open(war.client("enemy"), **PHONE)

    give_orders(
        blue,
        war,
        b1=("task-embark-blift", "Embark: Unit blift"),
        blift=("task-sail-H4", "The Channel"),
    )
    expect(blue.locator("#map .sea-chart")).to_contain_text("The Channel")
    submit(blue, war)
    war.pass_deadline()

    give_orders(blue, war, blift=("task-land-J4", "Calais"), bfleet=("task-bombard-J4", "Calais"))
    expect(blue.locator("#map")).to_contain_text("1 aboard")
    expect(blue.locator("#row-blift")).to_contain_text("hasty attack on a hasty defense")
    assert serious_findings(blue) == []
    submit(blue, war)

    red.goto(war.battle_url("combat:briefing", place="J4"))
    expect(red.get_by_text("Lands at J4 from the sea")).to_be_visible()
    expect(red.get_by_text("Unit b1 goes back aboard its transport").first).to_be_attached()
    expect(red.get_by_text("Shore bombardment: the defense loses")).to_be_visible()
    assert not scrolls_sideways(red)
    blue.goto(war.battle_url("combat:briefing", place="J4"))
    expect(blue.get_by_text("the landing force starts on the beach").first).to_be_visible()

    blue.goto(war.battle_url("combat:report", place="J4"))
    blue.get_by_role("radio", name="West won").check()
    blue.get_by_label("West M1A1 lost").fill("1")
    blue.get_by_role("button", name="File the report").click()
    expect(blue.get_by_text("One report in")).to_be_visible()
    red.goto(war.battle_url("combat:battle", place="J4"))
    red.get_by_role("button", name="Confirm their report").click()
    expect(red.get_by_text("Reports agree", exact=True)).to_be_visible()
    war.pass_deadline()

    blue.goto("/")
    blue.get_by_role("link", name="Latest turn report").click()
    blue.get_by_text("Every event and rule", exact=True).click()
    expect(blue.get_by_text("advanced into J4 (Calais)")).to_be_visible()
    assert war.where("b1") == "J4"
