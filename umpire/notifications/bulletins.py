"""The log entries and notices that announce each stage's opening and outcome."""

from django.urls import reverse

from campaign import clock, times
from campaign.history.outcome import outcome_at
from campaign.models import StageKind
from campaign.permissions import EVERY_CHANNEL, Seat
from notices.inbox import is_first_telling
from notices.premises import Premise
from notices.topics import Topic
from umpire.notifications.source import report_key
from wargame.rulebook.narration.sentences import counted


def campaign_began(seat: Seat) -> None:
    _report(seat, "The campaign has begun.", seat.campaign.get_absolute_url())


def orders_carried_out(umpire: Seat, battles: int) -> None:
    turn = umpire.campaign.current.turn
    news = f"Turn {turn}'s orders were carried out, and led to {counted(battles, 'battle')}."
    umpire.log(news)
    _report(umpire, news, reverse("campaign:turn", args=[umpire.campaign.slug, turn]))


def ruling_awaited(umpire: Seat, disputes: int) -> None:
    news = f"The turn awaits a ruling on {counted(disputes, 'battle')}."
    umpire.log(news)
    at_desk, to_all = (
        Premise.RULINGS.of(umpire.campaign.current.pk, w) for w in ("desk", "players")
    )
    umpire.tell(umpire.webmasters(), news, _desk(umpire), Topic.DESK, premise=at_desk)
    players = (post.user for post in umpire.roster if post.user not in umpire.webmasters())
    battles = reverse("combat:battles", args=[umpire.campaign.slug])
    umpire.tell(
        players,
        news,
        battles,
        Topic.DISPUTES,
        discord=EVERY_CHANNEL,
        premise=to_all,
        mention=umpire.webmasters(),
    )


def turn_ended(umpire: Seat, turn: int) -> None:
    campaign = umpire.campaign
    url = reverse("campaign:turn", args=[campaign.slug, turn])
    if outcome := outcome_at(umpire, campaign.current):
        umpire.log(f"The campaign is over, and {outcome.words}")
        url = campaign.get_absolute_url()
    _report(umpire, f"Turn {turn} has ended.", url)


def resolution_failed(umpire: Seat) -> None:
    """Once for a stage, however often the clock tries again."""
    stage = umpire.campaign.current
    if is_first_telling(f"failed:{stage.pk}", clock.now()):
        news = f"{stage} could not be resolved. Nothing was changed, and the clock keeps trying."
        umpire.tell(umpire.webmasters(), news, _desk(umpire), Topic.DESK)


def _report(seat: Seat, news: str, url: str) -> None:
    """Each side, and the public, gets the summary and the map as it may know them."""
    stage, outcome = seat.campaign.current, outcome_at(seat, seat.campaign.current)
    owed = "The next orders are due by" if stage.kind == StageKind.ORDERS else "Reports close on"

    def words() -> str:
        if outcome:
            return f"{news} The campaign is over, and {outcome.words}"
        if stage.paused_at:
            return f"{news} The campaign is still paused."
        assert stage.deadline
        return f"{news} {owed} {times.moment(stage.deadline)}."

    players = {post.user for post in seat.roster if post.side}
    ordering = stage.kind == StageKind.ORDERS and not stage.paused_at
    commanders = [
        post.user
        for post in seat.roster
        if ordering and post.formation and post == seat.in_command(post.formation)
    ]
    for side in EVERY_CHANNEL:
        readers = (
            seat.people_of(side) if side else [u for u in seat.webmasters() if u not in players]
        )
        key = report_key(stage, side)
        premise = Premise.REPORT.of(stage.pk, side)
        seat.tell(
            readers,
            words,
            url,
            Topic.TURNS,
            discord=[side],
            enclosure=key,
            premise=premise,
            mention=commanders,
        )


def _desk(seat: Seat) -> str:
    return reverse("umpire:desk", args=[seat.campaign.slug])
