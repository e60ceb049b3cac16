"""Guessing is cut off, and cutting it off keeps no commander from their orders."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import limits, tickets
from accounts.limits import client_of
from accounts.models import Attempt, Purpose, User
from tests.accounts.test_accounts import FORM, PASSWORD, sign_in
from tests.clients import Client
from tests.recruiting.staff import NEW_PASSWORD, set_up_mail
from umpire.tasks import tidy

pytestmark = pytest.mark.django_db


def kim():
    """Whom the guesses at that name are counted against."""
    return "kim", User.objects.get(folded="kim").password


def use_up(limit, *who, but=0):
    for _ in range(limit.most - but):
        assert limit.allows(*who)


def test_ten_wrong_passwords_shut_out_that_client_for_a_quarter_of_an_hour(travel):
    User.objects.create_user("kim", password=PASSWORD)
    assert {sign_in(Client(), PASSWORD).status_code for _ in range(11)} == {302}
    for _ in range(10):
        assert "enter a correct" in sign_in(Client(), "guess", "KIM").text
    assert "too many wrong passwords" in sign_in(Client(), PASSWORD).text
    assert sign_in(Client(), PASSWORD, headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 302
    travel(timezone.now() + timedelta(minutes=15))
    assert sign_in(Client(), PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "made up, 192.0.2.7", "192.0.2.7"),
        ("10.0.0.1", "junk", "10.0.0.1"),
        ("100.200.0.1", "192.0.2.7", "100.200.0.1"),
        ("::ffff:100.200.0.1", "192.0.2.7", "100.200.0.1"),
        ("::1", "::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_only_a_proxy_on_a_private_network_names_the_client(rf, peer, forwarded, client):
    assert client_of(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


@pytest.mark.parametrize(
    ("limit", "who", "guess"),
    [
        (limits.PASSWORDS_FOR, kim, {"REMOTE_ADDR": "127.0.0.2"}),
        (limits.PASSWORDS_FROM, lambda: "127.0.0.1", {"username": "someone"}),
    ],
    ids=["at one name from many clients", "at many names from one client"],
)
def test_others_guesses_shut_out_new_browsers_but_not_a_commanders_own(travel, limit, who, guess):
    own, others = Client(), Client()
    own.post("/accounts/sign-up/", FORM)
    others.post("/accounts/sign-up/", FORM | {"username": "lee"})
    own.post("/accounts/sign-out/")
    use_up(limit, who(), but=1)
    assert "enter a correct" in sign_in(others, "guess", **guess).text

    for _ in range(limits.PASSWORDS.most):
        assert "too many wrong passwords" in sign_in(others, PASSWORD).text
    assert "enter a correct" in sign_in(own, "a slip").text
    assert sign_in(own, PASSWORD).status_code == 302
    assert not limits.PASSWORDS.is_reached(kim(), "127.0.0.1"), "refused tries must not count"
    travel(timezone.now() + limit.within)
    assert sign_in(others, PASSWORD).status_code == 302


def test_a_reset_clears_every_count_of_wrong_passwords_for_the_account(client):
    user = User.objects.create_user("kim", password="forgotten")
    sign_in(client, "forgotten")
    phone, with_address = Client(), {"address": "kim@example.org", "password": PASSWORD}
    for _ in range(10):
        sign_in(client, "guess")
        sign_in(phone, "guess")
        client.post("/accounts/password/", {"old_password": "guess"})
    use_up(limits.PASSWORDS_FOR, kim(), but=10)
    assert all("too many" in sign_in(each, "forgotten").text for each in (client, phone))

    client.post(f"/accounts/reset/{tickets.issue(user, Purpose.PASSWORD)}/", NEW_PASSWORD)
    set_up_mail()
    assert client.post("/accounts/address/", with_address).status_code == 302
    assert [sign_in(each, PASSWORD).status_code for each in (client, phone)] == [302, 302]


def test_a_known_browser_has_ten_guesses_too_and_is_forgotten_with_the_old_password(client):
    User.objects.create_user("kim", password="old")
    thief = Client()
    for browser in (client, thief):
        sign_in(browser, "old")
    client.post("/accounts/password/", NEW_PASSWORD | {"old_password": "old"})
    use_up(limits.PASSWORDS_FOR, kim())
    assert "too many" in sign_in(thief, "guess").text
    answers = [sign_in(client, "guess").text for _ in range(11)]
    assert ["too many" in answer for answer in answers] == [False] * 10 + [True]


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("/accounts/password/", "old_password"),
        ("/accounts/address/", "password"),
        ("/site/backup/", "password"),
    ],
)
def test_a_borrowed_browser_has_ten_guesses_and_locks_no_one_out(client, address, field):
    set_up_mail()
    client.force_login(User.objects.create_superuser("kim", password=PASSWORD))
    guesses = ["guess"] * 10 + [PASSWORD]
    forms = [client.post(address, {field: each}).context["form"] for each in guesses]
    assert ["too many" in form.errors[field][0] for form in forms] == [False] * 10 + [True]
    assert sign_in(Client(), PASSWORD).status_code == 302


def test_one_client_makes_only_so_many_accounts_and_a_mistake_does_not_count(travel):
    def sign_up(name, **how):
        return Client().post("/accounts/sign-up/", FORM | {"username": name}, **how)

    use_up(limits.SIGN_UPS, "127.0.0.1", but=1)
    assert [sign_up(name).status_code for name in ("no spaces", "kim")] == [200, 302]
    assert "Too many accounts" in sign_up("lee").text
    assert sign_up("lee", REMOTE_ADDR="127.0.0.2").status_code == 302


@pytest.mark.parametrize("link", ["/join/", "/accounts/reset/", "/accounts/address/"])
def test_every_kind_of_dead_link_counts(client, link):
    use_up(limits.DEAD_LINKS, "127.0.0.1", but=1)
    assert [client.get(f"{link}guess/").status_code for _ in range(2)] == [404, 429]


def test_the_hourly_tidying_forgets_attempts_that_no_longer_count(travel):
    limits.PASSWORDS.allows("kim")
    limits.PASSWORDS_FOR.allows("kim")
    travel(timezone.now() + limits.PASSWORDS.within)
    tidy()
    assert Attempt.objects.count() == 1
