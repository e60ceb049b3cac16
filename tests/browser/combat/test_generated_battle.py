"""A battle from its declaration to a confirmed report, with no builder and no counting."""

from playwright.sync_api import expect

from fulda.celery import app
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.combat.games.generated import allow, units_in
from tests.combat.games.test_generating import ON_THE_GLOBE
from tests.war import War
from tests.wargame.tactical.losses.logs import debrief, event, unit
from wargame.rulebook.sides import Side


def beat(settings, monkeypatch):
    """Run the task that beat queues, and those that it queues in turn."""
    app.loader.import_default_modules()
    monkeypatch.setitem(app.conf, "CELERY_TASK_ALWAYS_EAGER", True)
    app.tasks[settings.CELERY_BEAT_SCHEDULE["missions"]["task"]]()


def log_of(mission, name):
    """What DCS would write if the mission's first 2 red and 3 blue units were killed."""
    red, blue = (
        [unit(each["unitId"], each["type"], coalition) for each in units_in(mission, side)]
        for coalition, side in enumerate(("red", "blue"), 1)
    )
    kills = [(blue[5], each) for each in (*red[:2], red[-1])] + [(red[5], u) for u in blue[:3]]
    return debrief(*(event("kill", *each) for each in kills), mission=name).encode()


def test_a_battle_is_played_with_no_act_by_the_webmaster_and_no_loss_typed(
    transactional_db, travel, windows, settings, monkeypatch
):
    war = War(travel, ON_THE_GLOBE)
    allow(war, "steel-beasts", "dcs")
    acts_so_far = war.campaign.stages.filter(decisions__isnull=False).count()
    war.to_battle()
    red, blue = windows.open(war.client("co")), windows.open(war.client("enemy"), **PHONE)

    red.goto(war.battle_url("combat:mission"))
    red.get_by_label("Propose another game or map").select_option(label="DCS World")
    red.get_by_role("button", name="Propose").click()
    expect(red.get_by_text("East proposes DCS World.")).to_be_visible()
    blue.goto(war.battle_url("combat:mission"))
    blue.get_by_role("button", name="Agree").click()
    expect(blue.get_by_text("The DCS World mission is being generated")).to_be_visible()
    beat(settings, monkeypatch)
    with blue.expect_download() as download:
        blue.get_by_role("link", name="Download the mission").click()
    expect(blue.get_by_text("at the real place, on the Germany map")).to_be_visible()
    assert not scrolls_sideways(blue)
    assert serious_findings(blue) == []

    log = log_of(download.value.path().read_bytes(), download.value.suggested_filename)
    red.get_by_role("link", name="Report", exact=True).click()
    file = {"name": "debrief.log", "mimeType": "text/plain", "buffer": log}
    red.get_by_label("The game’s log or table").set_input_files(file)
    red.get_by_role("button", name="Read the losses").click()
    expect(red.get_by_text("The losses below are filled in from")).to_be_visible()
    red.get_by_role("radio", name="East won").check()
    red.get_by_role("button", name="File the report").click()
    expect(red.get_by_text("One report in")).to_be_visible()
    blue.goto(war.dossier().url)
    blue.get_by_role("button", name="Confirm their report").click()
    expect(blue.get_by_text("Reports agree", exact=True)).to_be_visible()

    # Red's third loss was a gun of its artillery, which is no part of its force.
    losses = war.dossier().settlement.result.losses
    assert losses == {Side.RED: {"Leopard 2A4": 2}, Side.BLUE: {"M1A1": 3}}
    assert war.campaign.stages.filter(decisions__isnull=False).count() == acts_so_far
