"""Filling in a report from a file, on a phone."""

import pytest
from playwright.sync_api import expect

from combat.models import GameLog, Report
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.war import T80
from tests.wargame.tactical.losses.logs import debrief, event, unit

HAWK = unit(1, "M1A1", 2, "Hawk")
LOG = debrief(
    *(event("kill", HAWK, unit(id, "T-80BV")) for id in (2, 3)),
    event("kill", HAWK, unit(4, "Ural-375")),
    event("crash", unit(5, "Mi-24V")),
)


@pytest.fixture
def page(war, windows):
    war.to_battle()
    page = windows.open(war.client("co"), **PHONE)
    page.goto(war.battle_url("combat:report"))
    return page


def test_a_log_is_matched_once_and_filed_with_no_loss_typed(page):
    def looks_right():
        return not scrolls_sideways(page) and serious_findings(page) == []

    file = {"name": "debrief.log", "mimeType": "text/plain", "buffer": LOG.encode()}
    page.get_by_label("What happened").fill("A long night")
    page.get_by_role("radio", name="West won").check()
    page.get_by_label("The game’s log or table").set_input_files(file)
    page.get_by_role("button", name="Read the losses").dblclick()
    page.get_by_label("East: 2 × T-80BV").select_option(label=T80)
    assert looks_right()
    page.get_by_role("button", name="Fill in the report").click()
    expect(page.get_by_label(f"East {T80} lost")).to_have_value("2")
    page.reload()
    expect(page.get_by_text("East: 1 × Ural-375")).to_be_visible()
    expect(page.get_by_text("East: 1 × Mi-24V")).to_be_visible()
    assert looks_right()

    page.get_by_role("button", name="File the report").click()
    page.get_by_text("Each player’s kills and losses").click()
    expect(page.get_by_role("row", name="Hawk")).to_contain_text("3")
    assert looks_right()
    report = Report.objects.get()
    assert (report.narrative, report.result.winner) == ("A long night", "blue")
    assert (report.result.losses["red"], report.log) == ({T80: 2}, GameLog.objects.get())
