"""Part of .ci/wheel, run by the installed Python: is everything there, and is it served?"""

import re
import subprocess
import sys
import tomllib
from io import BytesIO
from pathlib import Path

import httpx
from PIL import Image

import fulda

address, checkout = sys.argv[1], Path(sys.argv[2])
installed = Path(fulda.__file__).parent.parent
assert installed != checkout

project = tomllib.loads((checkout / "pyproject.toml").read_text())
folders = [*project["tool"]["importlinter"]["root_packages"], "templates", "static"]
tracked = subprocess.check_output(["git", "ls-files", *folders], cwd=checkout, text=True)
for name in tracked.splitlines():
    assert (installed / name).exists() or (installed / "fulda" / name).exists(), f"lacks {name}"

with httpx.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=90) as client:

    def get(path: str) -> httpx.Response:
        return client.get(path).raise_for_status()

    get("/")
    form = {"username": "webmaster", "csrfmiddlewaretoken": client.cookies["demo_csrf"]}
    client.post("/demo/sign-in/", data=form).raise_for_status()
    assert "Central Front" in get("/scenarios/").text
    page = get("/c/fulda-gap-under-way/").text
    fonts = [
        get(httpx.URL(path).join(font).path).content
        for path in set(re.findall(r'="(/static/[^"]+)"', page))
        for font in re.findall(r'url\("?([^")]+\.woff2)', get(path).text)
    ]
    assert {font[:4] for font in fonts} == {b"wOF2"}
    picture = re.search(r'"(/[^"]+/map\.png)', page)
    assert picture, "the map page offers no picture"
    with Image.open(BytesIO(get(picture[1]).content)) as image:
        # Without its fonts the renderer drops all text, and the caption's strip is blank.
        caption = image.crop((0, 0, image.width, image.height // 50)).convert("L")
        assert len(set(caption.tobytes())) > 2, "the picture has no caption"
    get("/healthz")
