from playwright.sync_api import expect

from combat.models import TurnFile
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.combat.exchanges.playing import by_file


def send(page, content, button="Send your move"):
    name = "Tatabánya_the_relief_of_Budapest_game_turn_one.bte"
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Turn file").set_input_files(file)
    page.get_by_role("button", name=button).dblclick()


def test_two_commanders_play_a_battle_by_turn_file(transactional_db, travel, windows):
    war = by_file(travel, game_turns=1)
    red, blue = windows.open(war.client("co")), windows.open(war.client("enemy"), **PHONE)
    red.goto("/")
    red.get_by_role("link", name="Send it").click()
    send(red, b"the wrong one")
    red.get_by_text("It was the wrong file").click()
    red.get_by_label("A note to the other side").fill("Good luck")
    send(red, b"red 1", "Replace the file")
    expect(red.get_by_text("The file is replaced").first).to_be_visible()

    blue.goto("/")
    blue.get_by_role("link", name="Send it").click()
    expect(blue.get_by_text("Your side’s move in game turn 1 of 1")).to_be_visible()
    with blue.expect_download() as download:
        blue.get_by_role("link", name="Download their move").click()
    assert download.value.path().read_bytes() == b"red 1"
    assert not scrolls_sideways(blue)
    assert serious_findings(blue) == []
    send(blue, b"blue 1")
    blue.get_by_role("link", name="File your report").click()
    expect(blue).to_have_url(f"{windows.address}{war.battle_url('combat:report')}")
    assert TurnFile.objects.count() == 3
