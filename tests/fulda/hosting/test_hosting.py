"""What a host can get wrong, or have go wrong: addresses, folders, certificates and zones."""

import os
import socket
import sys
import threading
from contextlib import suppress
from importlib.resources import files

import pytest

from bench.rig.processes import FULDA, ROOT
from bench.rig.visitor import Visitor
from fulda import environment, folders
from tests.notices.stand_ins import certified


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://fulda.example.org/", "https://fulda.example.org"),
        ("HTTPS://Fulda.Example.org:443", "https://fulda.example.org"),
        ("https://übung.example:8443", "https://xn--bung-zra.example:8443"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_site_answers_at_its_address_as_a_browser_writes_it(
    monkeypatch, settings, rf, typed, url
):
    monkeypatch.setenv("FULDA_URL", typed)
    assert environment.site_url() == url
    settings.ALLOWED_HOSTS, host = environment.allowed_hosts(), url.partition("//")[2]
    assert rf.get("/", headers={"Host": host}).get_host() == host


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://example.org/fulda", "a host name to itself"),
        ("https://example.org/?a=b", "a host name to itself"),
        ("https://me:hunter2@example.org", "a username or a password"),
        ("https://my_club.example.org", "not an address"),
    ],
)
def test_an_address_that_could_not_work_stops_the_start(monkeypatch, typed, cause):
    monkeypatch.setenv("FULDA_URL", typed)
    with pytest.raises(environment.BadVariable, match=cause):
        environment.site_url()


def test_further_hosts_may_have_any_letters(monkeypatch):
    monkeypatch.setenv("FULDA_HOSTS", "übung.example .übung.example *")
    assert environment.allowed_hosts()[3:] == ["xn--bung-zra.example", ".xn--bung-zra.example", "*"]


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_full_folder_is_named_in_one_line_and_works_once_there_is_room(command, start, tmp_path):
    pytest.importorskip("resource")
    no_room = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (1000, 1000)); "
    arguments = [command, "--port", 0, "--data", tmp_path / "site"]
    site = start(sys.executable, "-Bc", no_room + FULDA[-1], *arguments)
    assert site.exit_status() == 2
    assert site.output.startswith(f"fulda: cannot keep data in {tmp_path / 'site'}")
    assert "Make room on its disk" in site.output
    assert site.output.count("\n") == 1
    assert "Fulda" in Visitor(start(*FULDA, *arguments).address).get("/")


def test_a_database_that_cannot_be_written_is_named(monkeypatch, tmp_path):
    (tmp_path / "fulda.sqlite3").touch()
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to anything
    with pytest.raises(folders.UnusableFolder, match=r"fulda.sqlite3 is read-only. Let this user"):
        folders.require_writable(tmp_path)


def test_manage_py_explains_a_folder_that_cannot_be_made(start, tmp_path):
    (tmp_path / "file").touch()
    data = str(tmp_path / "file" / "site")
    process = start(sys.executable, ROOT / "manage.py", "migrate", FULDA_DATA=data)
    assert process.exit_status() == 1
    assert process.output.startswith(f"fulda: cannot keep data in {data}")


@pytest.mark.parametrize(
    ("host", "trusted", "spoken_to"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("localhost", True, False)],
)
def test_only_a_redis_with_the_right_certificate_hears_the_password(
    host, trusted, spoken_to, start, tmp_path
):
    (context, certificate), heard = certified(tmp_path), []

    def listen(listener):
        with suppress(OSError), context.wrap_socket(listener.accept()[0], server_side=True) as tls:
            heard.append(tls.recv(1000))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        (server := threading.Thread(target=listen, args=[listener], daemon=True)).start()
        env = {"REDIS_URL": f"rediss://:hunter2@{host}:{listener.getsockname()[1]}"}
        env |= {"SSL_CERT_FILE": str(certificate)} if trusted else {}
        connect = "from fulda.celery import app; app.connection().ensure_connection(max_retries=0)"
        client = start(sys.executable, "-c", connect, **env)
        server.join(90)
        assert not server.is_alive(), client.output
    assert (b"hunter2" in b"".join(heard)) == spoken_to


def test_the_locked_time_zones_win_over_the_systems(start, tmp_path):
    (tmp_path / "America").mkdir()
    stale = files("tzdata.zoneinfo").joinpath("America", "Los_Angeles").read_bytes()
    (tmp_path / "America" / "Vancouver").write_bytes(stale)
    winter = (
        "import django, datetime, zoneinfo; django.setup();"
        "print(datetime.datetime(2027, 1, 6, tzinfo=zoneinfo.ZoneInfo('America/Vancouver')))"
    )
    env = {"PYTHONTZPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "fulda.settings"}
    process = start(sys.executable, "-c", winter, **env)
    assert (process.exit_status(), process.output) == (0, "2027-01-06 00:00:00-07:00\n")
