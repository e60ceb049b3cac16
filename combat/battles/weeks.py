"""Opening a stage's battles, and the campaign's settings for them."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse

from campaign import clock, times
from campaign.approvals import acts
from campaign.models import Campaign, Decision, Stage, StageKind
from campaign.permissions import Seat, require_webmaster
from campaign.refusal import Refused
from combat.battles.announcing import announce
from combat.battles.players import follow_the_campaign
from combat.dossiers import Dossier, Fate, dossiers_of
from combat.exchanges.stops import restart_clocks
from combat.models import Battle, BattleSettings, BattleWeek, Party
from combat.scheduling.arrangements import cancel_what_cannot_fit
from combat.scheduling.clashes import tell_of_clashes
from notices.topics import Topic
from wargame.rulebook.options.konrad.correspondence import Correspondence, game_turns_of
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.tactical.games.allowed import games_named

SETTINGS = ("cap", "slot_day", "slot_time", "minutes", "players")


def settings_of(campaign: Campaign) -> BattleSettings:
    stored = BattleSettings.objects.filter(campaign=campaign).first()
    return stored or BattleSettings(campaign=campaign)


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
    game = games_named(campaign.scenario, settings.games)[0].key
    by_file = bool(campaign.scenario.rules.option(Correspondence))
    rows = Battle.objects.bulk_create(
        Battle(
            stage=stage, place=str(battle.hex), players=settings.players, game=game, by_file=by_file
        )
        for battle in moved.battles
    )
    parties = []
    for row, battle in zip(rows, moved.battles, strict=True):
        for side, force in battle.forces.items():
            formations = {moved.position.units[id].formation for id in force.units}
            gave, computer = not formations.isdisjoint(gave_orders), formations.issubset(computers)
            parties.append(Party(battle=row, side=side, gave_orders=gave, computer=computer))
    Party.objects.bulk_create(parties)
    restart_clocks(campaign)
    announce(umpire, stage)


class ChangeSettings(acts.Act):
    """They hold from now, though a cap waits a turn if this week's battles are under way."""

    name = "battle-settings"
    outlives_its_stage = True
    cap: int | None
    slot_day: int | None
    slot_time: time | None
    minutes: int
    players: int | None = None
    was: tuple[int | None, int | None, time | None, int] | None = None
    """The settings when it was asked for."""
    were_players: int | None = None

    def check(self, seat: Seat) -> None:
        now = settings_of(seat.campaign)
        if self.was and (self.was, self.were_players) != (_values(now), now.players):
            raise Refused("The settings have changed since this was asked, so nothing was done.")

    def wording(self, seat: Seat) -> str:
        wanted = BattleSettings(**self.model_dump(include=set(SETTINGS)))
        return f"have battles played as follows. {_in_words(seat, wanted)[:-1]}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return seat.campaign.current.kind == StageKind.BATTLES

    def carry_out(self, seat: Seat, reason: str) -> None:
        settings = settings_of(seat.campaign)
        new_slot = (settings.slot_day, settings.slot_time) != (self.slot_day, self.slot_time)
        were_players = settings.players
        for name in SETTINGS:
            setattr(settings, name, getattr(self, name))
        settings.save()
        seat.log(f"Battles are now played as follows. {_in_words(seat, settings)}")
        if seat.campaign.current.kind == StageKind.BATTLES:
            _apply_to_this_week(seat, settings, new_slot=new_slot)
            if settings.players != were_players:
                follow_the_campaign(seat, were_players, settings.players)


def change_settings(
    seat: Seat,
    *,
    cap: int | None,
    slot_day: int | None,
    slot_time: time | None,
    minutes: int,
    players: int | None = None,
) -> Decision | None:
    """None if they are already so."""
    with seat.locked() as seat:
        require_webmaster(seat)
        now = settings_of(seat.campaign)
        act = ChangeSettings(
            cap=cap,
            slot_day=slot_day,
            slot_time=slot_time,
            minutes=minutes,
            players=players,
            was=_values(now),
            were_players=now.players,
        )
        same = (_values(act), players) == (_values(now), now.players)
        return None if same else acts.perform(seat, act)


def cap_waits(campaign: Campaign) -> bool:
    """Whether this week's battles keep an older cap."""
    weeks = BattleWeek.objects.filter(stage__current_of=campaign)
    return any(week.cap != settings_of(campaign).cap for week in weeks)


def move_the_slot(seat: Seat) -> None:
    """Fit this week's standing slot to the settings and the deadline. Hold the lock."""
    stage = seat.campaign.current
    settings, now, old = settings_of(seat.campaign), clock.now(), stage.week.slot
    slot = _slot(settings, stage, now, known=old)
    if slot == old:
        return
    stage.week.slot = slot
    stage.week.save(update_fields=["slot"])
    meetings = (each for each in dossiers_of(seat, stage) if each.live and not each.row.by_file)
    in_the_slot = [each for each in meetings if not each.row.agreed_at]
    if slot or (old and old > now):
        for each in in_the_slot:
            each.row.time_canceled_at = None if slot else now
        Battle.objects.bulk_update([each.row for each in in_the_slot], ["time_canceled_at"])
    _tell_of_the_slot(in_the_slot, slot)


def cancel_times_that_cannot_fit(seat: Seat) -> None:
    """After the deadline or the time limit has changed. Hold the lock."""
    for dossier in dossiers_of(seat, seat.campaign.current):
        cancel_what_cannot_fit(dossier)


def _values(of: BattleSettings | ChangeSettings) -> tuple[int | None, int | None, time | None, int]:
    return of.cap, of.slot_day, of.slot_time, of.minutes


def _apply_to_this_week(seat: Seat, settings: BattleSettings, *, new_slot: bool) -> None:
    stage, now = seat.campaign.current, clock.now()
    week, dossiers = stage.week, dossiers_of(seat, stage)
    longer, week.minutes = settings.minutes > week.minutes, settings.minutes
    new_cap = week.cap != settings.cap and not any(map(_under_way, dossiers))
    if new_cap:
        week.cap, week.picks_from = settings.cap, now
        settled = [each.row.pk for each in dossiers if each.ruling or each.fate is Fate.WAIVED]
        Battle.objects.filter(pk__in=settled).update(out_of_picks=True)
    week.save()
    if new_cap:
        announce(seat, stage)
    if (new_slot or longer) and not (week.slot and week.slot <= now):
        move_the_slot(seat)
    if longer:
        cancel_times_that_cannot_fit(seat)


def _under_way(dossier: Dossier) -> bool:
    row, teams = dossier.row, dossier.teams.values()
    proposed = any(party.proposed or party.claim for party in dossier.parties.values())
    readied = dossier.hand_built or row.builder or any(team.sign_ups for team in teams)
    taken_up = readied or any(team.volunteer for team in teams)
    fought = dossier.reports or dossier.turn_files or row.ended_at
    return bool(row.picked_at or row.agreed_at or fought or proposed or taken_up)


def _tell_of_the_slot(in_the_slot: list[Dossier], slot: datetime | None) -> None:
    def news() -> str:
        return (
            f"The standing slot is now {times.moment(slot)}." if slot else "There is now no slot."
        )

    for each in in_the_slot:
        each.seat.tell(each.everyone(), news, each.url, Topic.SCHEDULING)
        tell_of_clashes(each)
    if in_the_slot:
        seat = in_the_slot[0].seat
        battles = reverse("combat:battles", args=[seat.campaign.slug])
        seat.tell([], news, battles, Topic.SCHEDULING, discord=Side)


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
    notice = timedelta() if slot == known else stage.periods.slot_hours * HOUR
    return slot if slot > after + notice else None


def _in_words(seat: Seat, settings: BattleSettings) -> str:
    cap = "no cap" if settings.cap is None else settings.cap
    slot = "none"
    if settings.slot_time:
        slot = f"{settings.get_slot_day_display()} at {settings.slot_time:%H:%M}"
    time = "Time set aside" if game_turns_of(seat.campaign.scenario.rules) else "Time limit"
    players = f" Players a side: {settings.players}." if settings.players else ""
    limit = f"{time}: {settings.minutes} minutes"
    return f"Live battles: {cap}. Standing slot: {slot}. {limit}.{players}"
