import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from accounts.first_run import setup_token
from accounts.models import User
from accounts.tickets import LIFE
from tests.forms import fields_of

pytestmark = pytest.mark.django_db

PASSWORD = "a long passphrase"
FORM = {"username": "Kim", "password1": PASSWORD, "password2": PASSWORD, "time_zone": "Asia/Seoul"}


def test_someone_signs_up_with_their_zone_and_is_told_what_to_do_next(client):
    home = client.post(reverse("accounts:sign-up"), FORM | {"is_superuser": "on"}, follow=True)
    user = User.objects.get()
    assert (user.time_zone, user.is_superuser) == ("Asia/Seoul", False)
    assert "Apply to a campaign" in home.text


def test_a_username_is_the_same_in_any_case(client):
    User.objects.create_user("kim", password=PASSWORD)
    assert "already exists" in client.post(reverse("accounts:sign-up"), FORM).text
    answer = client.post(reverse("accounts:sign-in"), {"username": "KIM", "password": PASSWORD})
    assert answer.status_code == 302


def test_a_username_beyond_ascii_is_the_same_in_any_case_too(client):
    User.objects.create_user("Ömer")
    form = FORM | {"username": "ömer"}
    assert "already exists" in client.post(reverse("accounts:sign-up"), form).text


def test_the_first_run_link_makes_one_owner_and_then_stops_working(client):
    assert client.post(reverse("accounts:first-run", args=["guess"]), FORM).status_code == 404
    link = reverse("accounts:first-run", args=[setup_token()])
    client.post(link, FORM)
    assert User.objects.get().is_superuser
    assert client.post(link, FORM | {"username": "second"}).status_code == 404


def test_the_first_run_link_expires_and_its_date_cannot_be_changed(client, travel):
    old = setup_token()
    travel(timezone.now() + LIFE)
    forged = f"{setup_token().partition('_')[0]}_{old.partition('_')[2]}"
    links = (reverse("accounts:first-run", args=[each]) for each in (old, forged, setup_token()))
    assert [client.get(link).status_code for link in links] == [404, 404, 200]


def test_a_profile_takes_a_known_zone_and_no_other(client):
    client.force_login(User.objects.create_user("kim"))
    client.post(reverse("accounts:profile"), {"name": "Hawk", "time_zone": "Europe/Berlin"})
    assert "valid choice" in client.post(reverse("accounts:profile"), {"time_zone": "Mars"}).text
    user = User.objects.get()
    assert (str(user), user.time_zone) == ("Hawk", "Europe/Berlin")


def test_a_user_changes_their_password_and_stays_signed_in(client):
    client.force_login(User.objects.create_user("kim", password="old"))
    form = {"old_password": "old", "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert "is changed" in client.post(reverse("accounts:password"), form, follow=True).text
    assert User.objects.get().check_password(PASSWORD)


def test_createsuperuser_works_as_usual():
    call_command(
        "createsuperuser", "--noinput", username="boss", email="a@example.org", verbosity=0
    )
    assert setup_token() is None


@pytest.mark.parametrize(("wanted", "reached"), [("/inbox/", "/inbox/"), ("//example.org/", "/")])
def test_signing_up_leads_on_to_where_one_was_going_if_it_is_on_this_site(client, wanted, reached):
    assert "sign-up/?next=/inbox/" in client.get("/inbox/", follow=True).text
    form = fields_of(client.get(reverse("accounts:sign-up"), {"next": wanted}).text)
    assert client.post(reverse("accounts:sign-up"), form | FORM).url == reached


def sign_in(client, password, username="kim", **how):
    form = {"username": username, "password": password}
    return client.post(reverse("accounts:sign-in"), form, **how)


def test_no_one_signs_in_as_a_name_from_an_archive(client):
    User.objects.create_user("kim", password=PASSWORD, unclaimed=True)
    assert "enter a correct username" in sign_in(client, PASSWORD).text


def test_a_username_is_checked_in_the_form_in_which_it_is_stored(db, client):
    form = {"username": "\N{LATIN SMALL LIGATURE FFI}" * 60}
    form |= dict.fromkeys(("password1", "password2"), "a long passphrase")
    assert "at most 150 characters (it has 180)" in client.post("/accounts/sign-up/", form).text
