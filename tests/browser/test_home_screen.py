from io import BytesIO
from urllib.parse import urlsplit

from PIL import Image

from tests.browser.windows import PHONE


def test_a_phone_can_read_the_manifest_and_its_icons_and_is_given_no_worker(war, windows):
    page = windows.open(war.client("co"), **PHONE)
    page.goto(war.url("campaign:map"))
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = read["manifest"]
    assert (read["errors"], manifest["name"], manifest["display"]) == ([], "Fulda", "kStandalone")
    assert {urlsplit(manifest[key]).path for key in ("id", "startUrl", "scope")} == {"/"}
    sizes = set()
    for icon in manifest["icons"]:
        width, height = Image.open(BytesIO(page.request.get(icon["url"]).body())).size
        assert icon["sizes"] == f"{width}x{height}"
        sizes.add(width)
    assert sizes == {192, 512}
    assert page.request.get(page.get_attribute("[rel=apple-touch-icon]", "href")).ok
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
