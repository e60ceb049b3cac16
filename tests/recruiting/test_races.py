"""Requests that arrive together get no further than they would one by one."""

from functools import partial

import pytest

from accounts import limits, tickets
from accounts.first_run import setup_token
from accounts.models import Purpose, User
from recruiting.models import Invitation
from tests.clients import Client
from tests.recruiting.staff import NEW_PASSWORD, PASSWORD, user
from tests.recruiting.test_invitations import NEWCOMER, invite
from tests.umpire.clock.test_races import race
from tests.war import War

pytestmark = pytest.mark.usefixtures("transactional_db")


def together(address, *forms):
    return race(*(partial(Client().post, address, form) for form in forms))


def newcomers(many):
    return [NEWCOMER | {"username": f"kim{number}"} for number in range(many)]


def test_guesses_sent_at_once_do_not_pass_the_limit():
    kim = User.objects.create_user("kim", password=PASSWORD)
    for _ in range(limits.PASSWORDS.most - 2):
        limits.PASSWORDS.allows(("kim", kim.password), "127.0.0.1")
    answers = together("/accounts/sign-in/", *[{"username": "kim", "password": "guess"}] * 6)
    assert sum("too many" in answer.text for answer in answers) >= 4


def test_a_reset_link_used_four_times_at_once_works_once():
    link = f"/accounts/reset/{tickets.issue(user('kim'), Purpose.PASSWORD)}/"
    assert [each.status_code for each in together(link, *[NEW_PASSWORD] * 4)].count(302) == 1


def test_the_first_run_link_used_four_times_at_once_makes_one_owner():
    together(f"/accounts/first-run/{setup_token()}/", *newcomers(4))
    assert User.objects.get().is_superuser


def test_an_invitation_used_four_times_at_once_gives_one_post(travel):
    war = War(travel, cast={})
    invite(war, "player", "guards")
    together(Invitation.objects.get().get_absolute_url(), *newcomers(4))
    assert war.campaign.posts.filter(role="player").count() == 1
