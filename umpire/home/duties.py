"""What a user has to do in a campaign, and by when."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.urls import reverse

from campaign import clock
from campaign.approvals import acts
from campaign.models import Formation, StageKind
from campaign.permissions import Seat
from campaign.storage.situations import viewpoint
from combat.battles import volunteering
from combat.dossiers import Dossier
from combat.dossiers.exchange import Exchange, ExchangeEnd
from combat.exchanges.agreeing import offer_of
from combat.exchanges.wording import OFFERS, progress
from combat.missions.set_ups import handover_of
from combat.permissions import may_lead, may_pick, may_waive
from combat.scheduling import claims
from combat.scheduling.arrangements import last_call
from orders.plans.submissions import SheetState
from orders.sheets.drafting import formations_that_owe
from umpire.desk.queue import Matter, queue_of
from umpire.home.waiting import InTray
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.sides import Side


class Urgency(StrEnum):
    DUE = "due"
    OPTIONAL = "optional"
    DONE = "done"


@dataclass(frozen=True)
class Duty:
    """`by` is given only where it is sooner than the stage's deadline."""

    urgency: Urgency
    text: str
    action: str
    url: str
    by: datetime | None = None


def duties_of(
    seat: Seat, dossiers: list[Dossier], tray: InTray | None = None, *, orders: bool = True
) -> list[Duty]:
    """What is due comes first. `dossiers` are the current stage's. Seats may share a `tray`."""
    if not seat.user:
        return []
    stage, tray = seat.campaign.current, tray or InTray(seat.user, [seat])
    if stage.kind == StageKind.OVER:
        return list(_requests(seat, tray))
    duties = [*_requests(seat, tray), *_as_webmaster(seat, dossiers, tray), *_absences(seat)]
    if orders and stage.kind == StageKind.ORDERS and seat.formations:
        duties += _orders(seat, tray)
    if stage.kind == StageKind.BATTLES:
        duties += battle_duties(seat, dossiers)
    return sorted(duties, key=lambda duty: list(Urgency).index(duty.urgency))


def _orders(seat: Seat, tray: InTray) -> Iterator[Duty]:
    """The formations that are in the same case make one duty, since one page takes them all."""
    campaign, stage = seat.campaign, seat.campaign.current
    position = viewpoint(seat, stage).known.position

    def duty(urgency: Urgency, text: str, action: str, formations: list[Formation]) -> Duty:
        first, *more = formations
        if more:
            names, url = (
                f"your {len(formations)} formations",
                reverse("orders:all", args=[campaign.slug]),
            )
        else:
            names, url = (
                first.name,
                reverse("orders:sheet", args=[campaign.slug, stage.pk, first.key]),
            )
        return Duty(urgency, text.format(names), action, url)

    if seat.side and position.is_surprised(seat.side):
        who = "Your side" if seat.formations[1:] else seat.formations[0]
        text = f"{who} is taken by surprise, and gives no orders this turn"
        yield Duty(Urgency.DONE, text, "See the map", campaign.get_absolute_url())
        return
    rules = campaign.scenario.rules
    owing, cases, waiting = formations_that_owe(rules, position), defaultdict(list), []
    for formation in seat.formations:
        if formation.key in rules.governments:
            if formation.key in owing:
                yield duty(*_governing(seat, formation, tray.sheets.get(formation.pk)), [formation])
            continue
        if (state := tray.sheets.get(formation.pk)) is SheetState.SUBMITTED:
            cases[Urgency.DONE].append(formation)
        elif state is SheetState.AT_DEADLINE:
            waiting.append(formation)
        elif not seat.may_submit(formation):
            cases[Urgency.OPTIONAL].append(formation)
        elif formation.key in owing:
            cases[Urgency.DUE].append(formation)
    if done := cases[Urgency.DONE]:
        yield duty(Urgency.DONE, "The orders for {} are in", "See receipt", done)
    if waiting:
        text = "The orders for {} will be submitted at the deadline"
        yield duty(Urgency.DONE, text, "See the draft", waiting)
    if helping := cases[Urgency.OPTIONAL]:
        yield duty(Urgency.OPTIONAL, "Help the CO draft orders for {}", "Draft", helping)
    if due := cases[Urgency.DUE]:
        drafted = all(formation.pk in tray.sheets for formation in due)
        text = "Submit your draft for {}" if drafted else "Give orders to {}"
        yield duty(Urgency.DUE, text, "Open the order sheet", due)


def _governing(
    seat: Seat, government: Formation, state: SheetState | None
) -> tuple[Urgency, str, str]:
    """A national sheet has a page of its own, and so is a duty of its own."""
    if state is SheetState.SUBMITTED:
        return Urgency.DONE, "The national sheet of {} is in", "See receipt"
    if state is SheetState.AT_DEADLINE:
        text = "The national sheet of {} will be submitted at the deadline"
        return Urgency.DONE, text, "See the draft"
    if not seat.may_submit(government):
        return Urgency.OPTIONAL, "Help the head draft the national sheet of {}", "Draft"
    return Urgency.DUE, "Submit the national sheet of {}", "Open the national sheet"


def battle_duties(seat: Seat, dossiers: list[Dossier]) -> Iterator[Duty]:
    if dossiers and may_pick(dossiers[0]):
        url = reverse("combat:battles", args=[seat.campaign.slug])
        yield Duty(Urgency.DUE, "Pick a battle to be played", "Pick", url, dossiers[0].picks.due)
    busy = seat.side and any(each.live and each.teams[seat.side].has_the_user for each in dossiers)
    for dossier in dossiers:
        if not (seat.side or dossier.builder):
            continue
        if volunteering.may_step_in(dossier):
            text = f"{dossier}: the computer has your side, unless you play it"
            last = volunteering.last_call(dossier)
            yield Duty(Urgency.OPTIONAL, text, "Volunteer", dossier.url, last)
        if not dossier.live or dossier.ruling:
            continue
        handover = handover_of(dossier)
        if handover and handover.open and handover.may_send() and not handover.sent:
            text, url = f"{dossier}: set up your defense", dossier.url_of("combat:mission")
            due = handover.due if handover.awaited else None
            yield Duty(Urgency.DUE if due else Urgency.OPTIONAL, text, "Send the file", url, due)
        ready = not (dossier.row.attachment or _awaits_set_up(dossier))
        if dossier.builder == seat.user and ready:
            url = dossier.url_of("combat:mission")
            yield Duty(Urgency.DUE, f"{dossier}: build its mission", "Attach it", url, dossier.time)
        if seat.side and may_lead(dossier):
            yield _leading(dossier, seat.side)
        elif seat.side and not (dossier.reports or busy or dossier.exchange):
            url = dossier.url_of("combat:schedule")
            yield Duty(Urgency.OPTIONAL, f"{dossier}: your side needs players", "Take a seat", url)


def _awaits_set_up(dossier: Dossier) -> bool:
    handover = handover_of(dossier)
    return bool(handover and handover.awaited)


def _leading(dossier: Dossier, side: Side) -> Duty:
    own, theirs = dossier.parties[side], dossier.parties[side.enemy]
    answering = dossier.formations(side)[0]
    seat, leader = dossier.seat, dossier.teams[side].leader
    mine = leader == seat.user if leader else seat.may_submit(answering)
    due = Urgency.DUE if mine else Urgency.OPTIONAL

    def duty(urgency: Urgency, text: str, view: str = "combat:battle") -> Duty:
        return Duty(urgency, f"{dossier}: {text}", "Open the battle", dossier.url_of(view))

    if theirs.claim and not (own.denial or own.claim):
        return duty(due, "they claim that you did not show", "combat:schedule")
    if own.report and theirs.report and dossier.settlement.disputed:
        return duty(due, "the reports differ")
    if own.report:
        return duty(Urgency.DONE, "your side has reported")
    if own.says_unplayed:
        return duty(Urgency.DONE, "you dispute that it was played")
    if theirs.report:
        return duty(due, "confirm or answer the enemy's report")
    if own.claim or own.denial:
        return duty(Urgency.DONE, "a no-show is claimed", "combat:schedule")
    if dossier.exchange and dossier.exchange.to_move is side and dossier.exchange.since:
        return _exchanging(dossier, dossier.exchange, due)  # No offer stops its clock.
    if dossier.offers_to_waive(side.enemy) and may_waive(dossier):
        return duty(due, "they offer to have it auto-resolved")
    if offer := offer_of(dossier, side.enemy):
        return duty(due, f"they offer {OFFERS[offer]}", "combat:moves")
    if dossier.exchange:
        return _exchanging(dossier, dossier.exchange, due)
    if theirs.proposed and clock.now() < last_call(dossier):
        return duty(due, "answer the proposed times", "combat:schedule")
    if claims.may_claim_now(dossier):
        text = f"{dossier}: fight and report it, or claim a no-show if they did not come"
        return Duty(due, text, "Open the battle", dossier.url)
    if own.proposed and not dossier.time:
        return duty(Urgency.DONE, "your proposed times await an answer", "combat:schedule")
    return duty(due, "fight and report it" if dossier.time else "find a time, then fight it")


def _exchanging(dossier: Dossier, exchange: Exchange, due: Urgency) -> Duty:
    def duty(urgency: Urgency, text: str, action: str, by: datetime | None = None) -> Duty:
        return Duty(urgency, f"{dossier}: {text}", action, dossier.url_of("combat:moves"), by)

    if exchange.ending:
        if dossier.attendance.no_show is dossier.side.enemy:
            return duty(Urgency.OPTIONAL, "they are a no-show, unless you report it", "See why")
        if exchange.ending is ExchangeEnd.OUT_OF_TIME and not exchange.files:
            return duty(Urgency.DONE, "the time for moves is over, and none was made", "See why")
        return duty(due, "the moves are over, so report it", "Open the battle")
    if not exchange.since:
        return duty(Urgency.DONE, "the first move waits for the mission", "See the moves")
    if exchange.to_move is not dossier.side:
        return duty(Urgency.DONE, f"it is their move in {progress(exchange)}", "See the moves")
    if exchange.overdue:
        return duty(due, f"your move in {progress(exchange)} is overdue", "Send it")
    return duty(due, f"make your move in {progress(exchange)}", "Send it", exchange.due)


def _absences(seat: Seat) -> Iterator[Duty]:
    roster = reverse("campaign:roster", args=[seat.campaign.slug])
    for post in seat.posts:
        if post.absent:
            text = f"You are recorded as absent from {post.formation}, so its XO may submit"
            yield Duty(Urgency.OPTIONAL, text, "Say you are back", roster)


def _as_webmaster(seat: Seat, dossiers: list[Dossier], tray: InTray) -> Iterator[Duty]:
    if not seat.may_umpire():
        return
    campaign = seat.campaign
    if campaign.trouble:
        desk = reverse("umpire:desk", args=[campaign.slug])
        yield Duty(Urgency.DUE, "This stage could not be resolved", "See why", desk)
    # Until the reports close, the two sides may still settle all but a mission themselves.
    waiting = campaign.current.kind == StageKind.RULING
    for item in queue_of(dossiers):
        holds_up_the_turn = waiting and item.dossier.settlement.disputed
        unassigned = item.matter is Matter.MISSION and not item.dossier.builder
        unassigned = unassigned and not _awaits_set_up(item.dossier)
        urgency = Urgency.DUE if holds_up_the_turn or unassigned else Urgency.OPTIONAL
        yield Duty(urgency, f"{item.dossier}: {item.matter.lower()}", item.action, item.url)
    if campaign.current.paused_at:
        resume = reverse("umpire:control", args=[campaign.slug, "resume"])
        yield Duty(Urgency.OPTIONAL, "The clock waits for you", "Resume", resume)
    if applicants := tray.applications_to(campaign):
        url = reverse("recruiting:applications", args=[campaign.slug])
        yield Duty(Urgency.DUE, f"Answer {counted(len(applicants), 'application')}", "Read", url)
    roster = reverse("campaign:roster", args=[campaign.slug])
    formations = len(campaign.scenario.formation_names)
    commanded = seat.commanded
    if campaign.current.kind == StageKind.RECRUITING:
        text = f"Fill the roster, and begin: {len(commanded)} of {formations} formations are taken"
        yield Duty(Urgency.DUE, text, "Open the roster", roster)
    elif vacant := formations - len(commanded):
        text = f"The computer commands {vacant} of the {formations} formations"
        yield Duty(Urgency.OPTIONAL, text, "Find commanders", roster)


def _requests(seat: Seat, tray: InTray) -> Iterator[Duty]:
    for decision in tray.requests_in(seat.campaign):
        text = f"{decision.author} asks to {decision.wording}"
        if seat.may_umpire() and acts.may_second(seat, seat.actor, decision.author):
            url = reverse("umpire:desk", args=[seat.campaign.slug]) + "#requests"
            yield Duty(Urgency.DUE, text, "Answer", url)
        elif acts.may_oppose(seat, decision) and not decision.opposed_by:
            url = reverse("umpire:requests", args=[seat.campaign.slug])
            text += ". If you object, oppose it"
            yield Duty(Urgency.OPTIONAL, text, "See the request", url, decision.due_at)
