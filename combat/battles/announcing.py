"""Telling people which battles are on, which are called off, and whose pick it is."""

from functools import partial

from django.urls import reverse

from campaign import clock, times
from campaign.models import Stage, StageKind
from campaign.permissions import Seat, seat_of
from campaign.storage import lock
from combat.battles.acting import NOT_PLAYED
from combat.battles.comparing import warnings_of
from combat.dossiers import Dossier, Fate, dossiers_of
from combat.exchanges.telling import call_for_the_next_step
from combat.missions.set_ups import handover_of
from combat.models import Battle, BattleWeek
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.sides import Side


def announce(seat: Seat, stage: Stage, why: str = "") -> None:
    """Tell of each battle that is now on or off, and of whose pick it is. Hold the lock."""
    if not (dossiers := dossiers_of(seat, stage)):
        return
    _announce_changes(dossiers, why)
    side, due = dossiers[0].picks.side, dossiers[0].picks.due
    if dossiers[0].week.pick_due != due:
        BattleWeek.objects.filter(stage=stage).update(pick_due=due)
    if side and due:
        paused, news = (
            dossiers[0].stage.paused_at,
            "It is your side's turn to pick a battle to play",
        )
        seat.tell(
            (user for dossier in dossiers for user in dossier.teams[side].commanders),
            lambda: f"{news}." if paused else f"{news}, by {times.moment(due)}.",
            reverse("combat:battles", args=[seat.campaign.slug]),
            Topic.BATTLES,
            discord=[side],
            until=None if paused else due,
            premise=Premise.PICK.of(stage.pk, side),
        )


def call_off(dossier: Dossier, news: str) -> None:
    """Tell all who were making ready for a battle that it is not played. Hold the lock."""
    Battle.objects.filter(pk=dossier.row.pk).update(announced=False)
    told = [*dossier.everyone(), *filter(None, [dossier.builder])]
    dossier.seat.tell(told, f"{dossier}: {news}.", dossier.url, Topic.BATTLES, discord=Side)


def announce_roster_change(campaign_id: int) -> None:
    """A battle may have fallen to the computer, come back from it, or lost its builder."""
    if not Stage.objects.filter(current_of=campaign_id, kind=StageKind.BATTLES).exists():
        return
    with lock.locked(campaign_id) as campaign:
        if campaign.current.kind != StageKind.BATTLES:
            return
        dossiers = dossiers_of(seat_of(None, campaign), campaign.current)
        _announce_changes(dossiers)
        for dossier in dossiers:
            if dossier.row.builder and not dossier.builder:
                _release_builder(dossier)


def _announce_changes(dossiers: list[Dossier], why: str = "") -> None:
    undecided = [each for each in dossiers if not each.ruling and each.fate is not Fate.WAIVED]
    for dossier in undecided:
        if dossier.row.announced and not dossier.live:
            reason = NOT_PLAYED.get(dossier.fate, "the odds are too uneven")
            call_off(dossier, f"it is called off, because {reason}")
    called = [each for each in undecided if each.live and not each.row.announced]
    if exchanges := [each.row for each in called if each.row.by_file]:
        for row in exchanges:
            row.called_at = clock.now()
        Battle.objects.bulk_update(exchanges, ["called_at"])
    for dossier in called:
        call = partial(_call_to_battle, dossier, why)
        dossier.seat.tell(
            dossier.everyone(),
            call,
            dossier.url,
            Topic.BATTLES,
            discord=Side,
            premise=Premise.FIGHT.of(dossier.row.pk),
        )
        if handover := handover_of(dossier):
            handover.ask_for_it()
        call_for_the_next_step(dossier)
    if called:
        Battle.objects.filter(pk__in=[each.row.pk for each in called]).update(announced=True)


def _call_to_battle(dossier: Dossier, why: str) -> str:
    time = dossier.time
    if time and dossier.row.agreed_at:
        return f"{dossier}: it is on again, at the agreed time, {times.moment(time)}."
    otherwise = f", or play in the standing slot, {times.moment(time)}" if time else ""
    warnings = "".join(f" {each}." for each in warnings_of(dossier))
    how = f"find a time to fight it{otherwise}"
    if dossier.exchange:
        first = dossier.campaign.scenario.side_names[dossier.exchange.first]
        how = f"fight it by turn file, in {dossier.length}. {first} moves first"
    return f"{dossier}: {why and f'{why}, so '}{how}.{warnings}"


def _release_builder(dossier: Dossier) -> None:
    row, seat = dossier.row, dossier.seat
    news = f"{dossier}: {row.builder} has left, so no one is assigned to build the mission."
    row.builder = None
    row.save(update_fields=["builder"])
    if dossier.live and not (row.attachment or dossier.reports or dossier.ruling):
        seat.tell(
            seat.webmasters(),
            news,
            dossier.url_of("combat:mission"),
            Topic.DESK,
            premise=Premise.MISSION.of(row.pk, "desk"),
        )
