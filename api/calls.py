"""Find an API call's user, their permissions in the campaign, and the stage that it names."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja import P, PathEx
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from accounts.models import User
from api import limits, tokens
from api.errors import NO_TOKEN, Invalid
from campaign.models import Stage
from campaign.pages import CAMPAIGNS, stage_of
from campaign.permissions import Seat, seat_at_a_glance
from wargame.formats.faults import Fault

CURRENT = "current"

Slug = PathEx[str, P(description="The campaign’s `slug`.", example="fulda-gap")]
StageId = PathEx[str, P(description="A stage’s `id`. To read, `current` will do.", example="7")]


@dataclass(frozen=True)
class Caller:
    """`user` is None for a spectator."""

    user: User | None


class PersonalToken(HttpBearer):
    """Cookies count for nothing, so no other site's page can make a call in a user's name."""

    def __call__(self, request: HttpRequest) -> Caller:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if not scheme and request.method == "GET":
            limits.count_call(request, None)
            return Caller(None)
        if scheme.lower() != "bearer":
            raise AuthenticationError(message=NO_TOKEN)
        return self.authenticate(request, secret.strip())

    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        found = tokens.use(token)
        limits.count_call(request, found)
        if found is None:
            raise AuthenticationError(
                message="That token is unknown or revoked. Make a new one from your profile page."
            )
        if found.read_only and request.method != "GET":
            raise PermissionDenied("That token is read-only. Make one that may also write.")
        return Caller(found.user)


def user_of(request: HttpRequest) -> User | None:
    caller: Caller = request.auth  # type: ignore[attr-defined]
    return caller.user


def seat_in(request: HttpRequest, slug: str) -> Seat:
    """A private campaign is not there to others."""
    user = user_of(request)
    campaign = CAMPAIGNS.filter(slug=slug).first()
    if campaign is None or not (seat := seat_at_a_glance(user, campaign)).may_view():
        advice = "GET /api/v1/campaigns lists yours." if user else "A private one needs a token."
        raise Http404(f"There is no campaign {slug!r} that you may see. {advice}")
    timezone.activate((user and user.time_zone) or campaign.scenario.week.zone)
    return seat


def stage_in(request: HttpRequest, slug: str, stage: str) -> tuple[Seat, Stage]:
    seat = seat_in(request, slug)
    if stage == CURRENT:
        if request.method != "GET":
            cause = "give the stage’s id, so that nothing meant for one turn lands in the next"
            raise Invalid(Fault("stage", cause))
        return seat, seat.campaign.current
    try:
        return seat, stage_of(seat, int(stage))
    except (Http404, ValueError):
        raise Http404(
            f"This campaign has no such stage. GET /api/v1/campaigns/{slug}/stages lists them."
        ) from None
