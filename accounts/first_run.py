"""The link that creates a new site's owner. It works for a day, until the site has one."""

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from accounts.models import User
from accounts.tickets import LIFE


def setup_token() -> str | None:
    return None if _has_an_owner() else _token(int(timezone.now().timestamp()))


def owners_link() -> str | None:
    """In a sentence for the host's terminal."""
    if not (token := setup_token()):
        return None
    address = settings.SITE_URL or settings.LOCAL_URL
    return f"Create the owner's account at {address}{reverse('accounts:first-run', args=[token])}"


def opens_setup(token: str) -> bool:
    """In a transaction, which then keeps others waiting, so that two clicks make one owner."""
    try:
        made = base36_to_int(token.partition("_")[0])
    except ValueError:
        return False
    is_fresh = made > (timezone.now() - LIFE).timestamp()
    if not (is_fresh and constant_time_compare(token, _token(made))):
        return False
    # A new site has no row of its own to lock.
    ContentType.objects.select_for_update().order_by("pk").first()
    return not _has_an_owner()


def _has_an_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _token(made: int) -> str:
    proof = salted_hmac("accounts.first_run", str(made), algorithm="sha256").hexdigest()[:32]
    return f"{int_to_base36(made)}_{proof}"
