"""Making a campaign, and filling its roster."""

from campaign.models import Role
from recruiting.invitations import LIFE
from tests.access.people import ANYONE, WEBMASTER
from tests.war import CAST

SIGNED_IN = ANYONE - {None}
READERS = {
    "campaign:post": WEBMASTER,
    "recruiting:applications": WEBMASTER,
    "recruiting:apply": SIGNED_IN,
    "recruiting:invitations": WEBMASTER,
    "recruiting:take-over": {"xo"},
    "umpire:catch-up": set(CAST),
}
WRITERS = {
    "campaign:swap": WEBMASTER,
    "recruiting:accept": WEBMASTER,
    "recruiting:apply": SIGNED_IN,
    "recruiting:decline": WEBMASTER,
    "recruiting:invitations": WEBMASTER,
    "recruiting:revoke": WEBMASTER,
    "recruiting:take-over": {"xo"},
    "umpire:begin": WEBMASTER,
}
SITE_PAGES = ["/campaigns/new/?step=name", "/accounts/address/", "/site/people/"]


def parameters(war):
    """Fixed ids and a fixed token, since the secrecy test compares pages across rollbacks."""
    campaign, place = war.campaign, {"role": Role.PLAYER, "side": "blue"}
    link = {"token": f"link-{campaign.pk}", "expires_at": campaign.began_at + 9 * LIFE}
    invitation, _ = campaign.invitations.get_or_create(
        pk=9000 + campaign.pk, maker=war.seat("webmaster").user, **place, **link
    )
    application, _ = campaign.applications.get_or_create(
        pk=9000 + campaign.pk, user=war.seat("stranger").user, at=campaign.began_at, **place
    )
    return {"invitation_id": invitation.pk, "application_id": application.pk}
