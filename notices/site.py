"""The site's public address, for links in mail and on Discord."""

from django.conf import settings

from notices.models import MailServer


def address() -> str:
    """With no slash at its end. Never a request's Host header, which its sender chooses."""
    return str(settings.SITE_URL or MailServer.current().site_address or settings.LOCAL_URL)
