"""Opening a stage's battles, and the campaign's settings for them."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from accounts.prepared import Blank, prepared
from campaign import acts, clock, times
from campaign.models import Campaign, Decision, Stage, StageKind
from campaign.seats import Seat, require_webmaster
from combat.dossiers import Dossier, dossiers_of
from combat.models import Battle, BattleSettings, BattleWeek, Party
from combat.picking import announce
from notices.topics import Topic
from wargame.rulebook.battle import Moved
from wargame.rulebook.forces import Side
from wargame.rulebook.optional.set_up import SetUp
from wargame.rulebook.periods import HOUR


def settings_of(campaign: Campaign) -> BattleSettings:
    found = _settings(campaign.pk)
    return found[0] if found else BattleSettings(campaign=campaign)


def open_week(
    umpire: Seat, moved: Moved, gave_orders: Collection[str], computers: Collection[str] = ()
) -> None:
    """Make the rows for the battles stage just opened, and tell the commanders."""
    campaign, stage = umpire.campaign, umpire.campaign.current
    settings = settings_of(campaign)
    BattleWeek.objects.create(
        stage=stage,
        cap=settings.cap,
        picks_from=stage.opened_at,
        slot=_slot(settings, stage, stage.opened_at),
        minutes=settings.minutes,
    )
    rows = Battle.objects.bulk_create(
        Battle(stage=stage, place=str(battle.hex)) for battle in moved.battles
    )
    parties = []
    for row, battle in zip(rows, moved.battles, strict=True):
        for side, force in battle.forces.items():
            formations = {moved.position.units[id].formation for id in force.units}
            gave, computer = not formations.isdisjoint(gave_orders), formations.issubset(computers)
            parties.append(Party(battle=row, side=side, gave_orders=gave, computer=computer))
    Party.objects.bulk_create(parties)
    announce(umpire, stage)


@prepared
def _settings(campaign: Blank) -> QuerySet[BattleSettings]:
    return BattleSettings.objects.filter(campaign=campaign)


class ChangeSettings(acts.Act):
    """They hold from now, though a cap waits a turn if this week's battles are under way."""

    name = "battle-settings"
    outlives_its_stage = True
    cap: int | None
    slot_day: int | None
    slot_time: time | None
    minutes: int

    def wording(self, seat: Seat) -> str:
        return (
            f"have battles played as follows. {_in_words(seat, BattleSettings(**dict(self)))[:-1]}"
        )

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return seat.campaign.current.kind == StageKind.BATTLES

    def carry_out(self, seat: Seat, reason: str) -> None:
        settings = settings_of(seat.campaign)
        new_slot = (settings.slot_day, settings.slot_time) != (self.slot_day, self.slot_time)
        for name, value in self:
            setattr(settings, name, value)
        settings.save()
        seat.log(f"Battles are now played as follows. {_in_words(seat, settings)}")
        if seat.campaign.current.kind == StageKind.BATTLES:
            _apply_to_this_week(seat, settings, new_slot=new_slot)


def change_settings(
    seat: Seat, *, cap: int | None, slot_day: int | None, slot_time: time | None, minutes: int
) -> Decision | None:
    """None if they are already so."""
    act = ChangeSettings(cap=cap, slot_day=slot_day, slot_time=slot_time, minutes=minutes)
    with seat.locked() as seat:
        require_webmaster(seat)
        settings = settings_of(seat.campaign)
        changes = any(getattr(settings, name) != value for name, value in act)
        return acts.perform(seat, act) if changes else None


def cap_waits(campaign: Campaign) -> bool:
    """Whether this week's battles keep an older cap."""
    weeks = BattleWeek.objects.filter(stage__current_of=campaign)
    return any(week.cap != settings_of(campaign).cap for week in weeks)


def move_the_slot(seat: Seat) -> None:
    """Fit this week's standing slot to the settings and the deadline. Hold the lock."""
    stage = seat.campaign.current
    slot = _slot(settings_of(seat.campaign), stage, clock.now(), known=stage.week.slot)
    if slot != stage.week.slot:
        stage.week.slot = slot
        stage.week.save(update_fields=["slot"])
        _tell_of_the_slot(dossiers_of(seat, stage), slot)


def _apply_to_this_week(seat: Seat, settings: BattleSettings, *, new_slot: bool) -> None:
    stage, now = seat.campaign.current, clock.now()
    week = stage.week
    week.minutes = settings.minutes
    new_cap = week.cap != settings.cap and not any(map(_under_way, dossiers_of(seat, stage)))
    if new_cap:
        week.cap, week.picks_from = settings.cap, now
    week.save()
    if new_cap:
        announce(seat, stage)
    if new_slot and not (week.slot and week.slot <= now):
        move_the_slot(seat)


def _under_way(dossier: Dossier) -> bool:
    row = dossier.row
    proposed = any(party.proposed or party.claim for party in dossier.parties.values())
    readied = row.attachment or row.builder or dossier.every_sign_up
    taken_up = readied or any(map(dossier.volunteer, Side))
    return bool(row.picked_at or row.agreed_at or dossier.reports or proposed or taken_up)


def _tell_of_the_slot(dossiers: list[Dossier], slot: datetime | None) -> None:
    def news() -> str:
        return (
            f"The standing slot is now {times.moment(slot)}." if slot else "There is now no slot."
        )

    in_the_slot = [each for each in dossiers if each.live and not each.row.agreed_at]
    for each in in_the_slot:
        channels = Side if each is in_the_slot[0] else ()
        each.seat.tell(each.everyone(), news, each.url, Topic.SCHEDULING, discord=channels)


def _slot(
    settings: BattleSettings, stage: Stage, after: datetime, known: datetime | None = None
) -> datetime | None:
    """The last standing slot whose battle would end by the deadline, if it is still to come.

    One that is `known` already needs no fresh notice.
    """
    if settings.slot_day is None or settings.slot_time is None:
        return None
    assert stage.deadline
    zone = ZoneInfo(stage.campaign.scenario.week.zone)
    latest = (stage.deadline - timedelta(minutes=settings.minutes)).astimezone(zone)
    day = latest.date() - timedelta(days=(latest.weekday() - settings.slot_day) % 7)
    slot = datetime.combine(day, settings.slot_time, zone)
    if slot > latest:
        slot -= timedelta(days=7)
    notice = timedelta() if slot == known else stage.campaign.scenario.periods.slot_hours * HOUR
    return slot if slot > after + notice else None


def _in_words(seat: Seat, settings: BattleSettings) -> str:
    cap = "no cap" if settings.cap is None else settings.cap
    slot = "none"
    if settings.slot_time:
        slot = f"{settings.get_slot_day_display()} at {settings.slot_time:%H:%M}"
    time = "Time set aside" if seat.campaign.scenario.rules.option(SetUp) else "Time limit"
    return f"Live battles: {cap}. Standing slot: {slot}. {time}: {settings.minutes} minutes."
