"""Whether a message that has waited in the outbox is still true."""

from functools import partial

from django.utils import timezone

from accounts import tickets
from accounts.models import Purpose
from campaign.approvals import acts
from campaign.models import Decision, Stage
from campaign.permissions import seat_of
from combat.dossiers import Dossier, dossiers_of
from combat.exchanges.telling import awaited
from combat.missions.set_ups import handover_of
from combat.models import Battle
from notices.discord import timestamps
from notices.models import Message
from notices.premises import Premise
from recruiting import invitations
from recruiting.models import Application, Invitation
from umpire.notifications.reminders import reminders_due
from wargame.rulebook.sides import Side


def brought_up_to_date(message: Message) -> bool:
    """False if its premise no longer holds. A reminder is reworded to what is still owed."""
    name, key, *rest = message.premise.split(":")
    match premise := Premise(name):
        case Premise.LINK:
            return bool(tickets.find(rest[0], Purpose(key)))
        case Premise.INVITATION:
            return any(map(invitations.is_open, Invitation.objects.filter(pk=int(key))))
        case Premise.APPLICATION:
            pending = Application.objects.pending()
            return pending.filter(campaign=int(key), user=int(rest[0])).exists()
        case Premise.REQUEST:
            requests = Decision.objects.filter(pk=int(key))
            return any(each in acts.waiting(each.stage.campaign) for each in requests)
        case Premise.REPORT:
            return Stage.objects.filter(pk=int(key), undone=False).exists()
        case Premise.REMINDER | Premise.RULINGS | Premise.PICK:
            stage = Stage.objects.filter(pk=int(key), closed_at=None).first()
            return bool(stage and _holds_of_stage(premise, stage, rest[0], message))
        case _:
            battle = Battle.objects.filter(pk=int(key)).first()
            dossiers = _open_battles(battle.stage) if battle else []
            return any(_holds_of_battle(premise, d, *rest) for d in dossiers if d.row == battle)


def _open_battles(stage: Stage) -> list[Dossier]:
    return dossiers_of(seat_of(None, stage.campaign), stage.campaign.current)


def _holds_of_stage(premise: Premise, stage: Stage, whose: str, message: Message) -> bool:
    dossiers = _open_battles(stage)
    if premise is Premise.PICK:
        return any(each.picks.side == whose for each in dossiers)
    if premise is Premise.RULINGS:
        return any(each.settlement.disputed for each in dossiers)
    for reminder in reminders_due(seat_of(None, stage.campaign), dossiers):
        if reminder.premise(stage) == message.premise and stage.deadline:
            message.url, message.mentions = reminder.url, [user.pk for user in reminder.owing]
            if message.user:
                with timezone.override(message.user.time_zone or stage.campaign.scenario.week.zone):
                    message.text = reminder.words(stage)
            else:
                message.text = timestamps.written(partial(reminder.words, stage))
            return True
    return False


def _holds_of_battle(premise: Premise, dossier: Dossier, whose: str = "") -> bool:
    if dossier.ruling:
        return False
    to_be_played = dossier.live and not dossier.reports
    match premise:
        case Premise.TIME:
            return to_be_played and bool(dossier.time)
        case Premise.PROPOSAL:
            return to_be_played and bool(dossier.parties[Side(whose)].proposed)
        case Premise.WAIVER:
            return dossier.offers_to_waive(Side(whose)) and not dossier.offers_to_waive(
                Side(whose).enemy
            )
        case Premise.CLAIM:
            own, theirs = dossier.parties[Side(whose)], dossier.parties[Side(whose).enemy]
            return bool(own.claim) and not theirs.denial
        case Premise.RESULT:
            unanswered = Side(whose).enemy not in dossier.reports
            return Side(whose) in dossier.reports and (unanswered or dossier.settlement.disputed)
        case Premise.DISPUTE:
            return dossier.settlement.disputed or dossier.settlement_if_closed_now().disputed
        case Premise.MISSION:
            return dossier.live and not dossier.row.attachment
        case Premise.SET_UP:
            return bool((handover := handover_of(dossier)) and handover.awaited)
        case Premise.FIGHT if whose:
            return to_be_played and whose in awaited(dossier)
        case _:
            return to_be_played
