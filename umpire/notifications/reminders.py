"""Reminding those who still owe something of a deadline, and a battle's people of its time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Max, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from accounts.models import User
from campaign import clock, times
from campaign.models import Formation, LogEntry, Role, Stage, StageKind
from campaign.permissions import Seat, seat_of
from campaign.storage.lock import locked
from combat.dossiers import Dossier, dossiers_of
from combat.models import Battle
from notices.inbox import first_tellings, is_first_telling, told_of_after
from notices.premises import Premise
from notices.topics import Topic
from orders.plans.submissions import standings
from orders.sheets import at_deadline
from umpire.home.duties import Duty, Urgency, battle_duties
from umpire.notifications import moves
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.sides import Side

BEFORE_A_DEADLINE = timedelta(days=1)
BEFORE_A_BATTLE = timedelta(hours=1)
ON_ITS_HEELS = timedelta(hours=1)
"""A stage too short for a day's notice this long after it opens is reminded of halfway."""
RULINGS = "rulings"


@dataclass(frozen=True)
class Reminder:
    """For a user, or for a side's Discord channel. `about` tells a reader's reminders apart."""

    to: User | Side
    about: str
    text: str
    url: str
    owing: tuple[User, ...] = ()
    """For a channel: the side's people who have a reminder of their own."""

    def premise(self, stage: Stage) -> str:
        reader = self.to if isinstance(self.to, Side) else self.to.pk
        return Premise.REMINDER.of(stage.pk, self.about, reader)

    def words(self, stage: Stage) -> str:
        assert stage.deadline
        return _with_moment(f"{self.text} The deadline is", stage.deadline)


def campaigns_to_remind() -> set[int]:
    """Three queries however many campaigns there are, and a few more if any plays by turn file."""
    now = clock.now()
    told = told_of_after(now)
    near = _near_deadlines(now, Q()) | _near_battles(now, Q())
    return {campaign_id for key, campaign_id in near.items() if key not in told}


def remind(campaign_id: int) -> None:
    """Each moment is told of once, so one that moves earns a new reminder."""
    with locked(campaign_id) as campaign, seat_of(None, campaign).gathering() as umpire:
        stage, now = campaign.current, clock.now()
        dossiers = dossiers_of(umpire, stage)
        for key in _near_deadlines(now, Q(pk=stage.pk)):
            assert stage.deadline
            if is_first_telling(key, stage.deadline):
                _of_the_deadline(umpire, stage.deadline, dossiers)
        for key in _near_battles(now, Q(stage=stage)):
            for dossier in dossiers:
                time = dossier.row.agreed_at or dossier.week.slot
                if time and key == _key("battle", dossier.row.pk, time):
                    _of_a_battle(umpire, dossier, key, time)
        for dossier in dossiers:
            moves.remind(dossier)


def reminders_due(umpire: Seat, dossiers: list[Dossier]) -> Iterator[Reminder]:
    """Of all that is owed for the current stage's deadline, as things stand."""
    due = list(_reminders(umpire, dossiers))
    people = [each.to for each in due if isinstance(each.to, User) and each.about != RULINGS]
    for each in due:
        side = each.to if isinstance(each.to, Side) else None
        yield replace(each, owing=tuple(u for u in people if side and umpire.is_on(side, u.pk)))


def _reminders(umpire: Seat, dossiers: list[Dossier]) -> Iterator[Reminder]:
    kind = umpire.campaign.current.kind
    if kind == StageKind.ORDERS:
        yield from _of_orders(umpire)
    elif kind == StageKind.BATTLES:
        yield from _of_battle_duties(umpire, dossiers)
    elif disputes := sum(dossier.settlement.disputed for dossier in dossiers):
        desk = reverse("umpire:desk", args=[umpire.campaign.slug])
        for user in umpire.webmasters():
            yield Reminder(user, RULINGS, f"Rule on {counted(disputes, 'battle')}.", desk)


def _near_deadlines(now: datetime, only: Q) -> dict[str, int]:
    """Each one's key, and its campaign.

    The key changes with every appointment. While a draft waits for the deadline it also changes
    with every line of the log, since any change to the roster may make that choice lapse.
    """
    running = Stage.running().filter(only)
    near = running.filter(deadline__gt=now, deadline__lte=now + BEFORE_A_DEADLINE)
    lines = LogEntry.objects.filter(
        stage=OuterRef("pk"), stage__sheets__at_deadline_by__isnull=False
    )
    rows = near.annotate(
        newest=Max("campaign__posts"), line=Subquery(lines.order_by("-pk").values("pk")[:1])
    ).values_list("pk", "campaign", "opened_at", "deadline", "newest", "line")
    return {
        _key(f"roster {newest} {line}", pk, deadline): campaign_id
        for pk, campaign_id, opened_at, deadline, newest, line in rows
        if deadline and now >= _time_to_remind(opened_at, deadline)
    }


def _near_battles(now: datetime, only: Q) -> dict[str, int]:
    """A pause suspends the standing slot, but not a time that two sides have agreed on."""
    binds = Q(stage__paused_at=None) | Q(agreed_at__isnull=False)
    meets_soon = binds & Q(by_file=False, time__gt=now, time__lte=now + BEFORE_A_BATTLE)
    rows = (
        Battle.objects.filter(only, stage__closed_at=None, announced=True)
        .annotate(time=Coalesce("agreed_at", "stage__week__slot"))
        .filter(meets_soon | moves.UNDER_WAY)
        .values_list("pk", "stage__campaign", "time", "by_file")
    )
    near = {_key("battle", pk, time): id for pk, id, time, by_file in rows if not by_file}
    return near | moves.occasions({id for _, id, _, by_file in rows if by_file})


def _time_to_remind(opened_at: datetime, deadline: datetime) -> datetime:
    if deadline - BEFORE_A_DEADLINE >= opened_at + ON_ITS_HEELS:
        return deadline - BEFORE_A_DEADLINE
    return opened_at + (deadline - opened_at) / 2


def _key(kind: str, pk: int, moment: datetime) -> str:
    return f"{kind}:{pk}:{moment.timestamp():.0f}"


def _of_the_deadline(umpire: Seat, deadline: datetime, dossiers: list[Dossier]) -> None:
    """After the first round for a deadline, only those who have newly come to owe are reminded."""
    stage = umpire.campaign.current
    posts = {_key(f"post {post.pk}", stage.pk, deadline): post for post in umpire.roster}
    for sheet in at_deadline.lapsed(umpire, stage):
        posts |= {
            _key(f"post {post.pk} lapse {sheet.at_deadline_by_id}", stage.pk, deadline): post
            for post in umpire.roster
            if post.formation == sheet.formation
        }
    first = _key("deadline", stage.pk, deadline)
    new = first_tellings([first, *posts], deadline)
    newly = {(post.user, bool(post.side)) for key, post in posts.items() if key in new}
    for each in reminders_due(umpire, dossiers):
        users, channels = ([], [each.to]) if isinstance(each.to, Side) else ([each.to], [])
        if first in new or (each.to, each.about != RULINGS) in newly:
            umpire.tell(
                users,
                partial(each.words, stage),
                each.url,
                Topic.REMINDERS,
                discord=channels,
                until=deadline,
                premise=each.premise(stage),
                mention=each.owing,
            )


def _of_orders(umpire: Seat) -> Iterator[Reminder]:
    slug, stage = umpire.campaign.slug, umpire.campaign.current
    waiting = {sheet.formation for sheet in at_deadline.waiting(umpire, stage)}
    owing = [
        s.formation
        for s in standings(umpire, stage)
        if s.commander and s.owes and not (s.submitted or s.formation in waiting)
    ]
    plans = reverse("orders:plans", args=[slug, stage.pk])
    for seat in _seats(umpire):
        if own := [formation for formation in owing if _owes(seat, formation)]:
            sheet = reverse("orders:sheet", args=[slug, stage.pk, own[0].key])
            yield Reminder(seat.actor, "orders", _not_in(own), sheet)
    for formation in owing:
        yield from _alert_the_xo(umpire, formation, "has not submitted its orders")
    for side in Side:
        if own := [formation for formation in owing if formation.side == side]:
            yield Reminder(side, "orders", _not_in(own), plans)


def _owes(seat: Seat, formation: Formation) -> bool:
    """A CO who is away, and has someone standing in, is left in peace."""
    away = any(post.absent for post in seat.posts if post.formation == formation)
    return seat.in_command(formation) in seat.posts if away else seat.may_submit(formation)


def _not_in(formations: list[Formation]) -> str:
    return f"The orders for {joined([each.name for each in formations])} are not in yet."


def _of_battle_duties(umpire: Seat, dossiers: list[Dossier]) -> Iterator[Reminder]:
    battles = reverse("combat:battles", args=[umpire.campaign.slug])
    of_side: dict[Side, list[Duty]] = defaultdict(list)
    neglected: dict[Formation, list[str]] = defaultdict(list)
    for seat in _seats(umpire):
        duties = _due(seat, dossiers)
        if duties:
            url = battles if duties[1:] else duties[0].url
            yield Reminder(seat.actor, "battles", _listed(duties), url)
        if duties and seat.side:
            of_side[seat.side] += duties
            for dossier in dossiers:
                formation = dossier.formations(seat.side)[0]
                in_charge = umpire.holder(Role.CO, formation) in seat.posts
                if in_charge and any(duty.url.startswith(dossier.url) for duty in duties):
                    neglected[formation].append(f"the {dossier}")
    for formation, names in neglected.items():
        yield from _alert_the_xo(umpire, formation, f"has not settled {joined(names)}")
    for side, duties in of_side.items():
        yield Reminder(side, "battles", _listed(duties), battles)


def _due(seat: Seat, dossiers: list[Dossier]) -> list[Duty]:
    duties = battle_duties(seat, [replace(dossier, seat=seat) for dossier in dossiers])
    return [duty for duty in duties if duty.urgency is Urgency.DUE]


def _listed(duties: list[Duty]) -> str:
    return " ".join(dict.fromkeys(f"{duty.text}." for duty in duties))


def _alert_the_xo(umpire: Seat, formation: Formation, lapse: str) -> Iterator[Reminder]:
    """W2. An XO who already commands has been reminded as any commander is."""
    co, xo = umpire.holder(Role.CO, formation), umpire.holder(Role.XO, formation)
    if co and xo and not co.absent and co.user != xo.user:
        url = reverse("recruiting:take-over", args=[umpire.campaign.slug, formation.key])
        text = f"{co.user}, {co}, {lapse}. You can take over."
        yield Reminder(xo.user, f"cover {formation.pk}", text, url)


def _of_a_battle(umpire: Seat, dossier: Dossier, key: str, time: datetime) -> None:
    if is_first_telling(key, time) and dossier.live and not (dossier.reports or dossier.ruling):
        words = partial(_with_moment, f"The {dossier} starts soon:", time)
        url = dossier.url_of("combat:schedule")
        umpire.tell(
            dossier.everyone(),
            words,
            url,
            Topic.SCHEDULING,
            discord=Side,
            until=time,
            premise=Premise.TIME.of(dossier.row.pk),
        )


def _with_moment(text: str, moment: datetime) -> str:
    return f"{text} {times.moment(moment)}."


def _seats(umpire: Seat) -> list[Seat]:
    users = dict.fromkeys(post.user for post in umpire.roster)
    return [Seat(user, umpire.campaign, umpire.every_post) for user in users]
