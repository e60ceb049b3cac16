import re

from fulda.web.static_files import stamp


def test_a_browser_keeps_a_pages_styles_and_scripts_until_their_address_changes(war):
    page, client = war.text("co", "campaign:map"), war.client(None)
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert len(files) > 5
    for file in files:
        assert file.startswith(f"/static/{stamp()}/")
        response = client.head(file)
        assert (response.status_code, "immutable" in response["Cache-Control"]) == (200, True)


def test_the_stamp_changes_with_a_files_content_or_name(tmp_path):
    (tmp_path / "site").mkdir()
    file, stamps = tmp_path / "site" / "base.css", []
    for content in ("one", "two", "one"):
        file.write_text(content)
        stamps.append(stamp((tmp_path,)))
    file.rename(tmp_path / "base.css")
    assert stamps[0] == stamps[2]
    assert len({*stamps, stamp((tmp_path,))}) == 3
