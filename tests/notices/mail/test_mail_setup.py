import re
import socket

import pytest
from aiosmtpd.smtp import AuthResult
from django.conf import settings

from accounts.models import User
from bench.rig.processes import free_port
from notices import outbox, site
from notices.mail import sending
from notices.models import MailServer
from tests.clients import Client
from tests.notices.stand_ins import SITE, Smtp, certified

PAGE, PASSWORD = "/site/mail/", "hunter-two"
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


@pytest.fixture
def owner(db):
    client = Client()
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    return client


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """Starts a server that wants TLS and a password, and has the site trust its certificate."""
    context, file = certified(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    started = []

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    def start(security="starttls"):
        tls = {"tls_context": context, "require_starttls": True}
        if security == "tls":
            tls = {"ssl_context": context, "auth_require_tls": False}
        started.append(Smtp(authenticator=check, auth_required=True, **tls))
        started[-1].start()
        return started[-1]

    yield start
    for server in started:
        server.stop()


def save(owner, port, **changes):
    form = {"host": "127.0.0.1", "port": port, "security": "starttls", "site_address": f"{SITE}/"}
    form |= {"username": "hq", "password": PASSWORD, "sender": "hq@example.org"}
    return owner.post(PAGE, form | {"test_to": "owner@example.org"} | changes, follow=True).text


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_the_owner_sets_up_mail_and_gets_a_test_but_never_the_password(owner, secure, security):
    server = secure(security)
    page = save(owner, server.port, security=security)
    assert "The server took a test" in page
    assert PASSWORD not in page
    assert SITE in server.texts("owner")[0]
    assert (sending.is_set_up(), site.address()) == (True, SITE)


def test_the_saved_password_is_kept_for_its_own_server_alone(owner, secure):
    server = secure()
    save(owner, server.port)
    assert "The server took a test" in save(owner, server.port, password="")
    for change in ({"host": "localhost"}, {"username": "other"}, {"security": "none"}):
        assert "Give the password" in save(owner, server.port, password="", **change)
    save(owner, server.port, host="", password="")
    assert (sending.is_set_up(), MailServer.current().password) == (False, "")


def test_each_failure_says_what_to_check_and_mending_it_sends_what_waits(
    owner, secure, monkeypatch
):
    server = secure()
    outbox.send_letter("co@example.org", "Welcome", "Hello")
    assert "Nothing is listening" in save(owner, free_port())
    refused = save(owner, server.port, password="wrong")
    assert "did not accept the username" in refused
    assert "credentials invalid. Nothing is lost" in refused
    assert "does not speak TLS" in save(owner, server.port, security="tls")
    assert "takes no password here" in save(owner, server.port, security="none")
    assert "will not send from" in save(owner, server.port, username="")
    with monkeypatch.context() as patch, socket.create_server(("127.0.0.1", 0)) as silent:
        patch.delenv("SSL_CERT_FILE")
        assert "is not trusted" in save(owner, server.port)
        patch.setattr(settings, "EMAIL_TIMEOUT", 0.05)
        assert "did not answer" in save(owner, silent.getsockname()[1])
    server.refusing["owner@example.org"] = "550 Relaying denied"
    assert "550 Relaying denied" in save(owner, server.port)
    sending.send_due()
    assert len(server.mail("co")) == 1


def test_bad_settings_are_refused_and_only_the_owner_is_let_in(owner):
    bad = {
        "host": ["smtp://127.0.0.1", "127.0.0.1:25", "a..b", "\x00"],
        "port": ["0", "9" * 30],
        "sender": ["", "a@example.org\nBcc: b@example.org"],
        "site_address": ["fulda", f"{SITE}/path", "http://[", "http://a:b", "javascript:1"],
        "password": ["pässword"],
    }
    for name, values in bad.items():
        for value in values:
            assert "errorlist" in save(owner, **{"port": 25, "test_to": "", name: value}), value
    assert not MailServer.objects.exists()
    User.objects.update(is_superuser=False)
    assert (owner.get(PAGE).status_code, owner.post(PAGE).status_code) == (403, 403)


def test_a_site_address_outside_ascii_is_stored_as_browsers_spell_it(owner):
    save(owner, 25, host="", site_address="https://Straße.example:8443/")
    assert site.address() == "https://xn--strae-oqa.example:8443"


def test_a_password_typed_on_an_old_page_does_not_replace_a_newer_one_unasked(owner, secure):
    def login_shown(page):
        return re.search(r'name="login_shown" value="(\w+)"', page)[1]

    port = secure().port
    old = login_shown(save(owner, port, password="first", test_to=""))
    save(owner, port, test_to="", login_shown=old)
    assert "are saved" in save(owner, port, test_to="", login_shown=old)  # a double click
    page = save(owner, port, password="mine", test_to="", login_shown=old)
    assert ("Nothing was saved" in page, MailServer.current().password) == (True, PASSWORD)
    save(owner, port, password="mine", test_to="", login_shown=login_shown(page))
    assert MailServer.current().password == "mine"
