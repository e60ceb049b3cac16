from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from accounts.models import User
from tests.clients import Client


def test_a_session_stored_by_an_earlier_release_is_still_signed_in(db):
    user = User.objects.create_user("kim", password="a long passphrase")
    held = {
        "_auth_user_id": str(user.pk),
        "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
        "_auth_user_hash": user.get_session_auth_hash(),
    }
    # Django's salt ends in the name of the store's class, which was Fulda's own.
    data = signing.dumps(held, salt="django.contrib.sessions.SessionStore", compress=True)
    Session.objects.create(
        pk="k" * 32, session_data=data, expire_date=timezone.now() + timedelta(1)
    )
    client = Client()
    client.cookies["sessionid"] = "k" * 32
    assert client.get("/accounts/profile/").context["user"] == user
