from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from scenarios.models import Draft
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from tests.wargame.formats.imports.clash_of_steel.game_files import FILES, patched, zipped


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
