from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from scenarios.models import Draft
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.wargame.formats.imports.clash_of_steel.game_files import FILES, patched, zipped
from tests.wargame.formats.imports.triplea.games import THIRD, game, setting


def test_an_author_on_a_phone_imports_a_zip_of_cos_files_at_the_second_try(client, windows):
    client.force_login(User.objects.create(username="author", is_superuser=True))
    page = windows.open(client, **PHONE)

    def choose(files):
        file = {"name": "Two_fronts.zip", "mimeType": "application/zip", "buffer": zipped(files)}
        page.locator("[type=file]").first.set_input_files(file)
        page.get_by_role("button", name="Preview").click()

    page.goto(reverse("scenarios:import"))
    choose(patched("obn.cos", 44, 20))
    expect(page.get_by_text("obn.cos, record 2, offset 44: Kluge")).to_be_visible()
    choose(FILES)
    expect(page.get_by_role("heading", name="Preview of Two_fronts.zip")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Neutral: Switzerland.")).to_be_visible()
    assert not scrolls_sideways(page)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Import", exact=True).dblclick()
    expect(page.get_by_text("Imported Two_fronts.zip.")).to_be_visible()
    assert Draft.objects.get().title == "Two fronts"


def test_an_author_on_a_phone_pairs_a_triplea_games_alliances_and_reads_what_is_left(
    client, windows
):
    client.force_login(User.objects.create(username="author", is_superuser=True))
    page = windows.open(client, **PHONE)
    xml = game(**THIRD, propertyList=[setting("Low Luck")]).encode()
    page.goto(reverse("scenarios:import"))
    file = {"name": "crowns.xml", "mimeType": "text/xml", "buffer": xml}
    page.locator("[type=file]").first.set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Which side is Guild (Vale) on?").select_option("Red")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The preview has changed.")).to_be_visible()
    expect(page.get_by_text("Red (League and Guild): Marl, Vale.")).to_be_visible()
    page.get_by_text("Properties (1)").click()
    expect(page.get_by_text("Low Luck = true")).to_be_visible()
    assert not scrolls_sideways(page)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Import", exact=True).dblclick()
    expect(page.get_by_text("Imported crowns.xml.")).to_be_visible()
    assert Draft.objects.get().title == "Two Crowns"
