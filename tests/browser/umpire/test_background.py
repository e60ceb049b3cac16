from threading import Event

from playwright.sync_api import expect

from campaign.progress import counting
from fulda.middleware import background
from tests.browser.windows import PHONE, scrolls_sideways, serious_findings
from umpire.archives import exporting


def test_a_slow_archive_shows_its_progress_and_then_downloads_by_itself(
    war, windows, monkeypatch, settings, tmp_path
):
    def slowly(*arguments):
        for number in counting(range(3), "Packing"):
            assert not number or steps[number].wait(60)
        export(*arguments)

    settings.PREVIEWS, steps, export = tmp_path, [Event() for _ in range(3)], exporting.export
    monkeypatch.setattr(exporting, "export", slowly)
    monkeypatch.setattr(background, "PATIENCE", 0)
    page = windows.open(war.client("webmaster"), **PHONE)
    page.goto(war.url("umpire:archive"))
    page.locator("main form button").click()
    expect(page.get_by_label("Packing: 1 of 3")).to_be_visible(timeout=20_000)
    page.reload()
    steps[1].set()
    expect(page.get_by_label("Packing: 2 of 3")).to_be_visible(timeout=20_000)
    assert not serious_findings(page)
    assert not scrolls_sideways(page)
    with page.expect_download() as download:
        steps[2].set()
    assert download.value.path().read_bytes().startswith(b"PK")
    expect(page.get_by_role("heading", name="Your file is ready")).to_be_visible()
