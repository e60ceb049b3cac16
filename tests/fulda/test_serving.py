"""Real sites: embedded, and as separate processes with Redis between them."""

import re
import sys
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from bench.rig.compose import command_of
from bench.rig.processes import FULDA, answers, free_port, wait_for
from bench.rig.site import url_of_database
from bench.rig.visitor import Visitor
from campaign.models import Situation
from tests.war import War

PASSWORD = "a long passphrase"


@pytest.fixture
def overdue(transactional_db):
    """A campaign whose orders, an attack among them, fell due by the real clock."""
    with time_machine.travel(timezone.now() - timedelta(days=9)):
        war = War(None)
        war.submit("guards", g1="move-W")
    return war


def test_a_new_site_gets_an_owner_who_starts_a_campaign_and_has_no_demo_pages(start, tmp_path):
    serve = [*FULDA, "serve", "--port", 0, "--data", tmp_path / "site"]
    site = start(*serve)
    link, visitor = site.says(r"/accounts/first-run/\w+/"), Visitor(site.address)
    assert "demo" not in visitor.get("/").lower()
    visitor.get(link)
    visitor.post(link, username="owner", password1=PASSWORD, password2=PASSWORD)
    visitor.get("/campaigns/new/")
    last_step = "/campaigns/new/?step=name"
    assert "is recruiting" in visitor.post(last_step, title="Ours", public="no", go="found")
    assert "has begun" in visitor.post("/c/ours/begin/")

    for gone in (link, "/demo/sign-in/", "/demo/jump/"):
        assert "There is no such page" in visitor.get(gone)
    assert "--paper" in visitor.get("/static/site/base.css")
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


def test_real_workers_on_redis_resolve_a_deadline_once_though_two_beats_run(
    overdue, redis_url, start, tmp_path
):
    env = {"DATABASE_URL": url_of_database(), "REDIS_URL": redis_url, "SECRET_KEY": "k" * 50}
    worker = start(*command_of("worker"), "--loglevel", "info", **env)
    beats = [start(*command_of("beat"), **env) for _ in range(2)]
    wait_for(lambda: overdue.stage.kind == "battles", worker, *beats)
    sweeps = len(re.findall(r"sweep\S+ succeeded", worker.output))
    wait_for(lambda: len(re.findall(r"sweep\S+ succeeded", worker.output)) > sweeps, worker)
    worker.stop()

    assert worker.output.count("Resolved a stage") == 1
    assert not list(tmp_path.glob("celerybeat*"))
    assert Situation.objects.count() == 2
    assert overdue.stage.battles.count() == 1
    assert overdue.position.formations["guards"].assets == 1


def test_the_web_service_serves_pages_and_static_files_with_no_broker(overdue, start):
    port = free_port()
    web = start(*command_of("web", port), DATABASE_URL=url_of_database(), SECRET_KEY="k" * 50)
    wait_for(lambda: answers(port), web)
    visitor = Visitor(f"http://127.0.0.1:{port}")
    assert "Sign in" in visitor.get(overdue.url("campaign:map"))
    assert "htmx" in visitor.get("/static/django_htmx/htmx-2.min.js")
    assert visitor.status == 200
