"""The demo's campaign, and an account for each post in it. No account has a password."""

from calendar import SATURDAY
from datetime import time
from secrets import token_hex

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from campaign import clock
from campaign.models import Formation, Role
from campaign.permissions import Seat, seat_of
from campaign.roster import appointments
from combat.battles.weeks import change_settings
from fulda.demo import mark, under_way
from umpire.models import SoloPlayers, SoloSettings
from umpire.setup.forms import USUAL_PLAYERS
from umpire.setup.founding import start_campaign
from umpire.setup.stand_ins import without_stand_ins
from wargame.formats.library import shipped_file, shipped_scenario
from wargame.rulebook.sides import Side

SCENARIO = "fulda-gap"
GUEST = "solo-"


def prepare() -> None:
    """Set the clock, and start whichever campaigns the folder lacks."""
    clock.run_ahead(mark.stored_offset())
    if not User.objects.exists():
        _start()
    if not under_way.exists():
        under_way.start(User.objects.filter(is_superuser=True).earliest("pk"))
    generous = {"players": SoloPlayers.ANYONE, "most_each": 20, "most_in_all": 1000}
    SoloSettings.objects.get_or_create(pk=1, defaults=generous)


def guests() -> QuerySet[User]:
    """The accounts made for visitors who played alone."""
    return User.objects.filter(username__startswith=GUEST).order_by("pk")


def new_guest() -> User:
    return User.objects.create_user(GUEST + token_hex(4), name=f"Guest {guests().count() + 1}")


@transaction.atomic
def _start() -> None:
    scenario = shipped_scenario(SCENARIO)
    owner = User.objects.create_superuser("webmaster", name="Webmaster")
    campaign = start_campaign(
        owner,
        without_stand_ins(shipped_file(SCENARIO)),
        title=scenario.title,
        week=scenario.week,
        public=True,
    )
    seat = seat_of(owner, campaign)
    change_settings(
        seat, cap=None, slot_day=SATURDAY, slot_time=time(13), minutes=90, players=USUAL_PLAYERS
    )
    formations = list(campaign.formations.all())
    for formation in formations:
        _enlist(seat, Role.CO, formation, f"CO, {formation.name}")
    for side in Side:
        first = next(formation for formation in formations if formation.side == side)
        _enlist(seat, Role.XO, first, f"XO, {first.name}")
        _enlist(seat, Role.DEPUTY, first, f"Deputy, {first.name}")
        _enlist(seat, Role.PLAYER, first, f"Player, {first.name}")


def _enlist(seat: Seat, role: Role, formation: Formation, name: str) -> None:
    user = User.objects.create_user(f"{role}-{formation.key}", name=name)
    appointments.appoint(seat, user, role, formation=formation)
