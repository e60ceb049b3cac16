"""`fulda serve`, as a process."""

import sys

import pytest
from django.templatetags.static import static

from bench.rig.processes import FULDA, wait_for
from bench.rig.site import url_of_database
from bench.rig.visitor import Visitor

PASSWORD = "a long passphrase"


def test_a_new_site_gets_an_owner_who_starts_a_campaign_and_has_no_demo_pages(start, tmp_path):
    serve = [*FULDA, "serve", "--port", 0, "--data", tmp_path / "site"]
    site = start(*serve)
    link, visitor = site.says(r"/accounts/first-run/\w+/"), Visitor(site.address)
    assert '"clock": {"ok": true' in visitor.get("/healthz")
    assert "demo" not in visitor.get("/").lower()
    visitor.get(link)
    visitor.post(link, username="owner", password1=PASSWORD, password2=PASSWORD)
    visitor.get("/campaigns/new/")
    last_step = "/campaigns/new/?step=name"
    assert "is recruiting" in visitor.post(last_step, title="Ours", public="no", go="found")
    assert "has begun" in visitor.post("/c/ours/begin/")

    assert "This link does not work" in visitor.get(link)
    assert visitor.status == 404
    for gone in ("/demo/sign-in/", "/demo/jump/"):
        assert "There is no such page" in visitor.get(gone)
    assert "at most 2.5 MB" in visitor.get("/accounts/sign-in/", b"x" * 20_000_000)
    assert "--paper" in visitor.get(static("styles/base.css"))
    key = tmp_path / "site" / "secret-key"
    assert len(key.read_text()) >= 50
    assert sys.platform == "win32" or key.stat().st_mode & 0o077 == 0
    assert site.stop() == 0

    again = start(*serve)
    visitor.address = again.address
    assert "You are webmaster" in visitor.get("/")
    assert "first-run" not in again.output

    demo = start(*FULDA, "demo", "--port", 0, "--data", tmp_path / "site")
    assert demo.exit_status() == 2


@pytest.mark.parametrize("broker", ["memory", "redis"])
def test_the_embedded_worker_resolves_a_deadline(overdue, request, broker, start, tmp_path):
    env = {"DATABASE_URL": url_of_database()}
    if broker == "redis":
        env["REDIS_URL"] = request.getfixturevalue("redis_url")
    site = start(*FULDA, "serve", "--port", 0, "--data", tmp_path, **env)
    wait_for(lambda: overdue.stage.kind == "battles", site)
    assert overdue.stage.battles.count() == 1
    assert site.stop() == 0
    assert "Traceback" not in site.output
