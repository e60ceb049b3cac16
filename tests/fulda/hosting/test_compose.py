"""docker-compose.yml: its shape, and its commands and health checks run as plain processes."""

import os
import re
import time

import httpx
import pytest
import yaml
from django.templatetags.static import static

from bench.rig.compose import command_of, health_check_of, services
from bench.rig.processes import ROOT, answers, free_port, wait_for
from bench.rig.site import url_of_database
from campaign.models import Situation
from notices import outbox

SITE = "https://fulda.example.org"


@pytest.fixture
def run(start, redis_url, tmp_path):
    """Runs a command in a service's environment, with this test's addresses and folders in it."""

    def run(service, command):
        env = {
            "SECRET_KEY": "0123456789" * 5,
            "DATABASE_URL": url_of_database(),
            "REDIS_URL": redis_url,
            "FULDA_URL": SITE,
            "FULDA_HOSTS": "",
            "FULDA_PULSE": str(tmp_path / f"{service}.pulse"),
        }
        given = services()[service]["environment"]
        assert env.keys() == {name for name, value in given.items() if value is not None}
        return start(*command, FULDA_DATA=str(tmp_path / "data"), **env)

    return run


def test_every_service_is_checked_restarts_and_keeps_its_log_short():
    for name, service in services().items():
        assert service["logging"]["options"]["max-size"]
        if name != "migrate":
            assert service["healthcheck"]["test"][0] == "CMD"
            assert service["restart"] == "unless-stopped"


def test_our_services_wait_for_the_migrations_share_a_volume_and_are_not_root():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.findall(r"^USER (\w+)", last_stage, re.MULTILINE) == ["fulda"]
    folder = re.search(r"FULDA_DATA=(\S+)", last_stage)[1]
    for service in map(services().get, ("web", "worker", "notices", "beat")):
        assert service["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}
        assert service["volumes"][0] == f"data:{folder}"
        assert "user" not in service


def test_every_variable_in_the_manual_reaches_the_containers():
    manual = (ROOT / "docs" / "hosting.md").read_text().partition("## Variables")[2]
    named = set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE))
    web = services()["web"]
    assert named - web["environment"].keys() == {"FULDA_DATA", "FULDA_DEBUG"}
    assert any(re.fullmatch(r"(\$\{SSL_CERT_FILE:-[^}]+\}:){2}ro", v) for v in web["volumes"])


def test_the_network_has_ipv6_so_that_the_proxy_sees_each_visitors_own_address():
    network = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["networks"]["default"]
    assert network["enable_ipv6"] == "${FULDA_IPV6:-true}"


def test_no_secret_has_a_default_and_only_the_proxy_faces_the_world():
    text = (ROOT / "docker-compose.yml").read_text()
    uses = re.findall(r"^ +(?:SECRET_KEY|POSTGRES_PASSWORD|DATABASE_URL): (.*)", text, re.MULTILINE)
    assert [bool(re.search(r"\$\{\w+:\?", use)) for use in uses] == [True] * 3
    ports = {name: each["ports"] for name, each in services().items() if "ports" in each}
    assert ports == {"web": ["127.0.0.1:8000:8000"], "proxy": ["80:80", "443:443"]}


def test_the_web_service_is_healthy_alone_and_is_safe_behind_any_proxy(overdue, run):
    port = free_port()
    web = run("web", command_of("web", port))
    check = run("web", [*command_of("migrate")[:2], "check", "--deploy", "--fail-level=WARNING"])
    wait_for(lambda: answers(port), web)

    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90) as proxy:
        assert proxy.get("/healthz").status_code == 503
        assert run("web", health_check_of("web", port)).exit_status() == 0
        assert "Sign in" in proxy.get(overdue.url("campaign:map"), follow_redirects=True).text
        assert "htmx" in proxy.get(static("django_htmx/htmx-2.min.js")).text
        too_large = proxy.post("/accounts/sign-in/", content=b"x" * 20_000_000)
        assert (too_large.status_code, "at most 2.5 MB" in too_large.text) == (413, True)

        for said in ({"X-Forwarded-Proto": "https"}, {}):
            page = proxy.get("/accounts/sign-in/", headers={"Host": "fulda.example.org"} | said)
            assert page.status_code == 200
            assert page.headers["Strict-Transport-Security"] == "max-age=2592000"
            assert "Secure" in page.headers["Set-Cookie"]
        plain = proxy.get("/c/?a=b", headers={"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == f"{SITE}/c/?a=b"
        checked = proxy.get("/healthz?only=database", headers={"X-Forwarded-Proto": "http"})
        assert checked.status_code == 200

    assert check.exit_status() == 0, check.output
    assert web.stop() == 0
    assert run("web", health_check_of("web", port)).exit_status() != 0


def test_the_workers_resolve_a_deadline_once_though_two_beats_run(overdue, run, tmp_path):
    def is_healthy(service):
        return run(service, health_check_of(service)).exit_status() == 0

    def sweeps():
        return len(re.findall(r"tasks\.sweep\[\S+ succeeded", worker.output))

    names = ("worker", "notices", "beat")
    assert not any(map(is_healthy, names))
    outbox.send_letter("co@example.org", "An invitation", "Join us.")
    migrate = run("migrate", command_of("migrate"))
    assert migrate.exit_status() == 0, migrate.output
    worker = run("worker", [*command_of("worker"), "--loglevel", "info"])
    others = [run(name, command_of(name)) for name in ("notices", "beat", "beat")]
    wait_for(lambda: overdue.stage.kind == "battles", worker, *others)
    so_far = sweeps()
    wait_for(lambda: sweeps() > so_far and list(tmp_path.glob("data/mail/*.eml")), worker, *others)
    assert all(map(is_healthy, names))
    for process in (worker, *others):
        process.popen.terminate()
    assert [process.exit_status() for process in (worker, *others)] == [0] * 4

    assert worker.output.count("Resolved a stage") == 1
    assert not list(tmp_path.glob("celerybeat*"))
    assert Situation.objects.count() == 2
    assert overdue.stage.battles.count() == 1
    assert overdue.position.formations["guards"].assets == 1
    for pulse in tmp_path.glob("*.pulse"):
        os.utime(pulse, (time.time() - 200,) * 2)
    assert not any(map(is_healthy, names))
