"""The host's way into an account that no one on the site may reset."""

import re
import sys

import pytest
from django.test import Client

from accounts.models import User
from bench.rig.processes import FULDA, ROOT
from bench.rig.services import Missing, Postgres
from campaign.models import LogEntry, Role
from campaign.roster import appointments
from recruiting import resets
from tests.recruiting.staff import NEW_PASSWORD, link_in, make_webmaster, user

MANAGE = sys.executable, ROOT / "manage.py"
A_USER = "from accounts.models import User; User.objects.create_superuser('Kim')"
USE_IT = """
from django.test import Client
browser = Client(headers={{"Host": "localhost"}})
browser.post("{}", {})
print("signed in as", browser.get("/accounts/profile/").wsgi_request.user)
"""


@pytest.fixture(params=["embedded", "as in Compose"])
def site(request, tmp_path):
    env = {"FULDA_DATA": str(tmp_path / "site"), "DJANGO_SETTINGS_MODULE": "fulda.settings"}
    if request.param == "embedded":
        yield env
        return
    try:
        with Postgres() as server:
            yield env | {"DATABASE_URL": server.url, "SECRET_KEY": "0123456789" * 5}
    except Missing as missing:
        pytest.skip(str(missing))


def test_the_command_prints_a_link_that_lets_even_the_owner_back_in(start, site):
    def run(*command, status=0):
        process = start(*command, **site)
        assert process.exit_status() == status, process.output
        return process.output

    run(*MANAGE, "migrate")
    run(*MANAGE, "shell", "-c", A_USER)
    assert "no one who can sign in" in run(*FULDA, "reset-link", "lee", status=2)
    link = link_in(run(*FULDA, "reset-link", "kim"))
    assert "signed in as Kim" in run(*MANAGE, "shell", "-c", USE_IT.format(link, NEW_PASSWORD))


def test_the_command_makes_no_site_in_the_wrong_folder(start, tmp_path):
    process = start(*FULDA, "reset-link", "kim", "--data", tmp_path / "typo")
    assert (process.exit_status(), (tmp_path / "typo").exists()) == (2, False)
    assert "there is no site in" in process.output


def test_the_hosts_link_works_once_ends_the_last_and_is_logged(war):
    first, second = resets.make_hosts_link("enemy"), resets.make_hosts_link("enemy")
    codes = [Client().post(link, NEW_PASSWORD).status_code for link in (first, second, second)]
    assert codes == [404, 302, 404]
    assert LogEntry.objects.first().text == "The password of enemy was reset by the host’s link."


def test_the_reset_page_names_who_may_help_or_else_the_hosts_command(war):
    def page():
        return war.client("webmaster").get(f"/site/people/{user('enemy').pk}/reset-link/").text

    appointments.appoint(war.seat("webmaster"), user("webmaster"), Role.PLAYER, side="red")
    assert "<code>fulda reset-link enemy</code>" in page()
    make_webmaster(war, "stranger")
    assert re.findall("Ask .* to make it|fulda reset-link", page()) == ["Ask stranger to make it"]


def test_the_page_for_a_forgotten_password_names_the_command_and_no_account(client, db):
    User.objects.create_superuser("kim")
    assert "<code>fulda reset-link USERNAME</code>" in client.get("/accounts/reset/").text
