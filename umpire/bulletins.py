"""What the log and the players are told as the stages go by."""

from django.urls import reverse

from campaign import times
from campaign.outcome import outcome_at
from campaign.seats import Seat
from notices.topics import Topic
from wargame.rulebook.narration import counted


def campaign_began(seat: Seat) -> None:
    _tell_everyone(seat, "The campaign has begun.", seat.campaign.get_absolute_url())


def orders_carried_out(umpire: Seat, battles: int) -> None:
    turn = umpire.campaign.current.turn
    umpire.log(f"Turn {turn}'s orders were carried out, and led to {counted(battles, 'battle')}.")


def ruling_awaited(umpire: Seat, disputes: int) -> None:
    news = f"The turn awaits a ruling on {counted(disputes, 'battle')}."
    umpire.log(news)
    desk = reverse("umpire:desk", args=[umpire.campaign.slug])
    umpire.tell(umpire.webmasters(), news, desk, Topic.DESK)


def turn_ended(umpire: Seat, turn: int) -> None:
    campaign = umpire.campaign
    if outcome := outcome_at(umpire, campaign.current):
        umpire.log(f"The campaign is over, and {outcome.words}")
    url = reverse("campaign:turn", args=[campaign.slug, turn])
    _tell_everyone(umpire, f"Turn {turn} has ended.", url)


def _tell_everyone(seat: Seat, news: str, url: str) -> None:
    due, outcome = seat.campaign.current.deadline, outcome_at(seat, seat.campaign.current)

    def words() -> str:
        if outcome:
            return f"{news} The campaign is over, and {outcome.words}"
        assert due
        return f"{news} The next orders are due by {times.moment(due)}."

    seat.tell((post.user for post in seat.roster), words, url, Topic.TURNS)
