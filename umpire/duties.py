"""What a user has to do in a campaign, and by when."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.urls import reverse

from campaign.models import Role, StageKind
from campaign.seats import Seat
from campaign.situations import known
from combat.dossiers import Dossier, dossiers_of
from orders.sheets import owes_orders, sheets_of_side


class Urgency(StrEnum):
    DUE = "due"
    OPTIONAL = "optional"
    DONE = "done"


@dataclass(frozen=True)
class Duty:
    urgency: Urgency
    text: str
    action: str
    url: str


def duties_of(seat: Seat) -> list[Duty]:
    """What is due comes first. All of it is due by the current stage's deadline."""
    stage = seat.campaign.current
    if stage.kind == StageKind.OVER:
        return []
    dossiers = dossiers_of(seat, stage)
    duties = [*_as_webmaster(seat, dossiers), *_absences(seat)]
    if stage.kind == StageKind.ORDERS and seat.formations:
        duties += _orders(seat)
    if stage.kind == StageKind.BATTLES:
        duties += (duty for dossier in dossiers if (duty := _report(seat, dossier)))
    return sorted(duties, key=lambda duty: list(Urgency).index(duty.urgency))


def _orders(seat: Seat) -> Iterator[Duty]:
    stage = seat.campaign.current
    position, sheets = known(seat, stage).position, sheets_of_side(seat, stage)
    for formation in seat.formations:
        url = reverse("orders:sheet", args=[seat.campaign.slug, stage.pk, formation.key])
        sheet = sheets.get(formation.key)
        if sheet and sheet.submitted_at:
            yield Duty(Urgency.DONE, f"The orders for {formation} are in", "See receipt", url)
        elif seat.side and position.is_surprised(seat.side):
            text = f"{formation} is taken by surprise, and gives no orders this turn"
            yield Duty(Urgency.DONE, text, "See the map", seat.campaign.get_absolute_url())
        elif not seat.may_submit(formation):
            yield Duty(Urgency.OPTIONAL, f"Help the CO draft orders for {formation}", "Draft", url)
        elif owes_orders(position, formation):
            text = f"Submit your draft for {formation}" if sheet else f"Give orders to {formation}"
            yield Duty(Urgency.DUE, text, "Open the order sheet", url)


def _report(seat: Seat, dossier: Dossier) -> Duty | None:
    if not (seat.side and dossier.may_report(seat)) or dossier.walkover or dossier.ruling:
        return None
    if dossier.settlement.disputed:
        return Duty(Urgency.DUE, f"{dossier}: the reports differ", "Compare them", dossier.url)
    if seat.side in dossier.reports:
        return Duty(Urgency.DONE, f"{dossier}: your side has reported", "See it", dossier.url)
    answering, leader = dossier.formations(seat.side)[0], dossier.leaders.get(seat.side)
    if seat.may_submit(answering) or (leader and leader.user == seat.user):
        task = "confirm or answer the enemy's report" if dossier.reports else "fight and report it"
        return Duty(Urgency.DUE, f"{dossier}: {task}", "Open the battle", dossier.url)
    text = f"{dossier}: {answering} answers for it, but you may report"
    return Duty(Urgency.OPTIONAL, text, "Open the battle", dossier.url)


def _absences(seat: Seat) -> Iterator[Duty]:
    roster = reverse("campaign:roster", args=[seat.campaign.slug])
    for post in seat.posts:
        if post.absent:
            text = f"You are recorded as absent from {post.formation}, so its XO may submit"
            yield Duty(Urgency.OPTIONAL, text, "Say you are back", roster)


def _as_webmaster(seat: Seat, dossiers: list[Dossier]) -> Iterator[Duty]:
    if not seat.may_umpire():
        return
    campaign = seat.campaign
    if campaign.trouble:
        desk = reverse("umpire:desk", args=[campaign.slug])
        yield Duty(Urgency.DUE, "This stage could not be resolved", "See why", desk)
    # Until the reports close, the two sides may still come to agree.
    urgency = Urgency.DUE if campaign.current.kind == StageKind.RULING else Urgency.OPTIONAL
    for dossier in dossiers:
        if dossier.settlement.disputed:
            place = [campaign.slug, dossier.row.stage_id, dossier.row.place.name]
            url = reverse("umpire:ruling", args=place)
            yield Duty(urgency, f"{dossier}: the reports differ", "Make a ruling", url)
    commanded = sum(post.role == Role.CO for post in seat.roster)
    if vacant := len(campaign.scenario.formation_names) - commanded:
        text = f"{vacant} of {vacant + commanded} formations still need a CO"
        yield Duty(Urgency.DUE, text, "Appoint", reverse("campaign:roster", args=[campaign.slug]))
