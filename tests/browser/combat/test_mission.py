from playwright.sync_api import expect

from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.combat.mission_files import attach


def test_a_player_checks_a_copy_of_the_mission_or_is_told_how_to(war, windows):
    war.to_battle()
    attach(war, b"old")
    attach(war, b"new", reason="No bridge")
    page = windows.open(war.client("co"), **PHONE)
    page.goto(war.battle_url("combat:mission"))
    verdicts = {b"old": "has been replaced", b"odd": "is not the same", b"new": "is the right file"}
    for content, verdict in verdicts.items():
        copy = {"name": "mine.sce", "mimeType": "application/octet-stream", "buffer": content}
        page.get_by_label("The file on your computer").set_input_files(copy)
        expect(page.get_by_role("status")).to_contain_text(verdict)
    assert not scrolls_sideways(page)
    assert serious_findings(page) == []

    page.add_init_script("delete Crypto.prototype.subtle")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("HTTPS")
    expect(page.get_by_text("sha256sum FILE")).to_be_visible()
