from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from bench.rig.processes import FULDA
from fulda import environment


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("FULDA_URL", "fulda.example.org", environment.site_url),
        ("FULDA_URL", "https://fulda.example.org:port", environment.site_url),
        ("FULDA_URL", "https://[", environment.site_url),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
        ("REDIS_URL", "redis://:hunter2/x@host", environment.redis_url),
        ("DATABASE_URL", "fulda", environment.database),
        ("DATABASE_URL", "mysql://me:hunter2@host/fulda", environment.database),
        ("DATABASE_URL", "postgres://me:hunter2/x@host/fulda", environment.database),
    ],
)
def test_a_bad_variable_is_named_and_no_password_is_quoted(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.BadVariable, match=name) as raised:
        read()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("key", "is_weak"),
    [("50-or-more-random-characters", True), ("ab" * 40, True), ("0123456789" * 5, False)],
)
def test_a_weak_key_gets_a_warning_and_stops_no_site(monkeypatch, caplog, key, is_weak):
    monkeypatch.setenv("SECRET_KEY", key)
    assert environment.secret_key() == key
    assert ("Set SECRET_KEY to 50 or more" in caplog.text) == is_weak
    assert key not in caplog.text


def test_an_emptied_key_file_is_not_taken_for_a_key(monkeypatch, tmp_path):
    monkeypatch.setenv("FULDA_DATA", str(tmp_path))
    (tmp_path / "secret-key").touch()
    with pytest.raises(environment.BadVariable, match=r"Delete .*secret-key"):
        environment.secret_key()


def test_postgresql_is_not_waited_for_unless_the_host_says_so(monkeypatch):
    for query, seconds in (("", 5), ("?connect_timeout=30", 30)):
        monkeypatch.setenv("DATABASE_URL", f"postgres://host/fulda{query}")
        assert environment.database()["OPTIONS"]["connect_timeout"] == seconds


def test_the_server_explains_a_bad_variable_in_one_line(start, tmp_path):
    site = start(*FULDA, "serve", "--port", 0, "--data", tmp_path, REDIS_URL="localhost")
    assert site.exit_status() == 2
    assert site.output.startswith("fulda: REDIS_URL is not an address")
    assert site.output.count("\n") == 1


def test_a_host_without_the_embedded_server_gets_the_owners_link_once(db, client, settings):
    settings.SITE_URL = "https://fulda.example.org"
    call_command("ownerlink", stdout=(said := StringIO()))
    assert client.get(said.getvalue().strip().partition(settings.SITE_URL)[2]).status_code == 200
    User.objects.create_superuser("owner")
    with pytest.raises(CommandError, match="has an owner"):
        call_command("ownerlink")
