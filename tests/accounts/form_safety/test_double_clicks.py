"""What a repeated post must not do. tests/browser/accounts/ has the real double clicks."""

from copy import deepcopy

import pytest

from accounts.form_safety import double_clicks
from accounts.models import Submission, User
from tests.clients import Client
from tests.forms import fields_of
from tests.recruiting.staff import PASSWORD
from tests.war import MONDAY

SIGN_UP = "/accounts/sign-up/"


def is_signed_in(browser):
    return browser.get("/inbox/").status_code == 200


@pytest.fixture
def repeat(db, travel):
    """After a sign-up, posts it again, from that browser as it was before unless given another."""
    first, before = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    typed = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}
    form = fields_of(first.get(SIGN_UP).text) | typed
    before.cookies = deepcopy(first.cookies)
    first.post(SIGN_UP, form)

    def repeat(browser=before, **changes):
        browser.post(SIGN_UP, form | changes)
        return is_signed_in(browser)

    return repeat


def test_the_same_post_signs_in_and_makes_no_second_account(repeat):
    assert (repeat(), User.objects.count()) == (True, 1)


def test_another_password_signs_no_one_in(repeat):
    assert not repeat(password1="some other phrase", password2="some other phrase")
    assert Submission.objects.count() == 1


def test_a_browser_that_another_site_made_post_it_is_not_signed_in(repeat):
    victim = Client(enforce_csrf_checks=True)
    victim.get(SIGN_UP)
    assert not repeat(victim)


def test_it_signs_no_one_in_later(repeat, travel):
    travel(MONDAY + double_clicks.LIFE)
    assert not repeat()


@pytest.mark.parametrize("change", [{"password": "!reset"}, {"is_active": False}])
def test_it_does_not_outlive_a_reset_or_a_deactivation(repeat, change):
    User.objects.update(**change)
    assert not repeat()
