"""The link that creates a new site's owner. It works until the site has one."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def setup_token() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("accounts.first_run", "owner", algorithm="sha256").hexdigest()[:32]


def opens_setup(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)
