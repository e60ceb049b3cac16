"""Writing a live battle's mission and attaching it, where its game has a writer."""

import logging
from dataclasses import replace

from django.db.models import F, QuerySet
from django.utils.text import slugify

from campaign import clock
from campaign.approvals import acts
from campaign.models import Decision
from campaign.permissions import Seat, require_webmaster, seat_of
from campaign.refusal import Refused
from combat.battles import editions
from combat.battles.acting import BattleAct, locked, require_open, why_closed
from combat.dossiers import Dossier, dossier_of
from combat.exchanges.telling import call_for_the_next_step
from combat.missions.mission_changes import CHANGED_MEANWHILE, state_of
from combat.missions.set_ups import handover_of
from combat.missions.sheets import sheet_of
from combat.models import Battle
from combat.uploads import Sent
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.sides import Side
from wargame.tactical.games import GAMES
from wargame.tactical.games.game import MissionRequest, WrittenMission
from wargame.tactical.games.unit_types import match_types

logger = logging.getLogger(__name__)


def battles_to_write() -> QuerySet[Battle]:
    """Those that may need it, in one query. `is_being_written` decides."""
    writers = [key for key, game in GAMES.items() if game.writer and game.writer.installed]
    unbuilt = Battle.objects.filter(
        stage__closed_at=None,
        stage__current_of__isnull=False,
        game__in=writers,
        announced=True,
        ruling=None,
        attachment__attached_by=None,
        set_up_files=None,
    )
    unreported = unbuilt.exclude(parties__report__isnull=False)
    return unreported.exclude(
        written_edition=F("edition"), written_minutes=F("stage__week__minutes")
    )


def can_be_written(dossier: Dossier) -> bool:
    """A defender who sets up its own forces has the mission finished from its file (SU3)."""
    writer = dossier.game.writer
    if not (dossier.row.game and writer and writer.installed) or why_closed(dossier, clock.now()):
        return False
    handover = handover_of(dossier)
    return not (handover and (handover.awaited or handover.sent))


def is_being_written(dossier: Dossier) -> bool:
    return can_be_written(dossier) and not (
        dossier.hand_built or dossier.reports or _is_up_to_date(dossier)
    )


def is_outdated(dossier: Dossier) -> bool:
    """Whether its generated mission is for other forces, or another map."""
    row = dossier.row
    return bool(row.attachment and not dossier.hand_built and row.written_edition != row.edition)


def write_mission(dossier: Dossier) -> WrittenMission:
    """Both sides get the file, so `dossier` must be that of a reader with no side."""
    game, names = dossier.game, dossier.campaign.scenario.side_names
    assert game.writer
    assert not dossier.seat.side
    types = {
        side: match_types(game.unit_types, dossier.rules, force)
        for side, force in dossier.forces.items()
    }
    written = game.writer.write(MissionRequest(sheet_of(dossier), types, dossier.row.game_map))
    stand_ins = (
        f"{names[side]}: {game.name} has no {name}, so the {match.type.label} stands in."
        for side, matches in types.items()
        for name, match in matches.items()
        if match.stand_in
    )
    return replace(written, notes=(*stand_ins, *written.notes))


def generate(battle_id: int) -> None:
    """It is written outside the lock, and thrown away if the battle has changed meanwhile."""
    row = battles_to_write().select_related("stage__campaign").filter(pk=battle_id).first()
    if not row:
        return
    before = dossier_of(seat_of(None, row.stage.campaign), row.stage, row.place)
    if not is_being_written(before):
        return
    try:
        written = write_mission(before)
    except Exception:
        # Or every sweep would try again, and no one would be told to build it.
        logger.exception("Could not write the mission of battle %s", battle_id)
        written = None
    with locked(before) as dossier:
        if is_being_written(dossier) and _version(dossier) == _version(before):
            dossier.row.written_edition, dossier.row.written_minutes = _version(dossier)
            if written:
                _attach(dossier, written)
            else:
                _give_up(dossier)
            dossier.row.save(update_fields=["attachment", "written_edition", "written_minutes"])
            if written and not dossier.under_way:
                call_for_the_next_step(dossier)


class GenerateAgain(BattleAct):
    """In place of a file that someone attached, or after a failure."""

    name = "generate-mission"
    seen: str

    def check(self, seat: Seat) -> None:
        dossier = self.dossier(seat)
        require_open(dossier)
        if self.seen != state_of(dossier):
            raise Refused(CHANGED_MEANWHILE)
        if not may_generate_again(dossier):
            raise Refused("Nothing was changed: no mission can be generated for it now.")

    def wording(self, seat: Seat) -> str:
        return f"have the mission of the {self.dossier(seat)} generated"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return self.dossier(seat).hand_built

    def carry_out(self, seat: Seat, reason: str) -> None:
        dossier = self.dossier(seat)
        dossier.row.attachment = None
        dossier.row.save(update_fields=["attachment"])
        editions.new_edition(dossier, "a webmaster has asked for its mission to be generated.")


def may_generate_again(dossier: Dossier) -> bool:
    return (
        can_be_written(dossier)
        and not dossier.reports
        and (dossier.hand_built or has_failed(dossier))
    )


def has_failed(dossier: Dossier) -> bool:
    return not dossier.row.attachment and _is_up_to_date(dossier)


def generate_again(dossier: Dossier, *, seen: str) -> Decision:
    require_webmaster(dossier.seat)
    act = GenerateAgain(stage_id=dossier.stage.pk, place=dossier.row.place, seen=seen)
    return acts.perform(dossier.seat, act)


def _version(dossier: Dossier) -> tuple[int, int]:
    return dossier.row.edition, dossier.week.minutes


def _is_up_to_date(dossier: Dossier) -> bool:
    """A new time limit does not replace a mission that is being played."""
    edition, minutes = _version(dossier)
    return dossier.row.written_edition == edition and (
        dossier.under_way or dossier.row.written_minutes == minutes
    )


def _attach(dossier: Dossier, written: WrittenMission) -> None:
    row, game = dossier.row, dossier.game
    stem = slugify(f"{dossier.campaign.slug}-turn-{dossier.stage.turn}-{row.place}")[:90]
    again, copy = row.attachment or row.attachments.exists(), row.attachments.count() + 1
    file = Sent(f"{stem}{f'-v{copy}' if again else ''}{game.mission_extension}", written.content)
    if row.attachment and row.attachment.upload_id == file.digest:
        return
    row.attachment = row.attachments.create(
        upload=file.store(),
        filename=file.name,
        reason="It was generated again for the battle as it now stands." if again else "",
        notes=[written.place, *written.notes],
    )
    state = "was generated again, so download it anew" if again else "is ready"
    news = f"{dossier}: the {game.name} mission {state}. {written.place}"
    dossier.seat.log(news)
    url = dossier.url_of("combat:mission")
    dossier.seat.tell(dossier.everyone(), news, url, Topic.BATTLES, discord=Side)


def _give_up(dossier: Dossier) -> None:
    seat, dossier.row.attachment = dossier.seat, None
    seat.tell(
        seat.webmasters(),
        f"{dossier}: its mission could not be generated, so it needs one built.",
        dossier.url_of("combat:mission"),
        Topic.DESK,
        premise=Premise.MISSION.of(dossier.row.pk, "desk"),
    )
