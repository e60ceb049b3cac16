"""Telling the sides whose move it is, and that an exchange is over."""

from campaign import times
from combat.dossiers import Dossier
from combat.dossiers.exchange import Exchange
from combat.exchanges.wording import caution, progress, standing
from combat.models import Party
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.sides import Side

OVER = "over"


def step_of(exchange: Exchange) -> str:
    """It differs after each change, so that a notice of the step before is not sent."""
    if exchange.ending:
        return OVER
    return f"move-{exchange.row.edition}-{len(exchange.files)}-{exchange.move}"


def offer_by(party: Party) -> str:
    return f"offer-{party.side}-{party.offers}"


def awaited(dossier: Dossier) -> set[str]:
    """The steps and offers that still call for something, as their notices' premises name them."""
    offers = {offer_by(party) for party in dossier.parties.values() if party.offers}
    return offers | ({step_of(dossier.exchange)} if dossier.exchange else set())


def call_for_the_next_step(dossier: Dossier, news: str = "") -> None:
    """A move, or the reports. `dossier` is as it stands after the change. Hold the lock."""
    if not (exchange := dossier.exchange):
        return
    if not (side := exchange.to_move):
        _call_for_reports(dossier, exchange, news)
    elif exchange.since:
        tell_the_side_to_move(dossier, exchange, side, news, Topic.BATTLES)


def tell_the_side_to_move(
    dossier: Dossier, exchange: Exchange, side: Side, news: str, topic: Topic
) -> None:
    def words() -> str:
        by = f", by {times.moment(exchange.due)}" if exchange.due and not exchange.overdue else ""
        return f"{dossier}: {news and f'{news} '}It is your move in {progress(exchange)}{by}."

    dossier.seat.tell(
        dossier.teams[side].commanders,
        words,
        dossier.url_of("combat:moves"),
        topic,
        discord=[side],
        premise=Premise.FIGHT.of(dossier.row.pk, step_of(exchange)),
    )


def _call_for_reports(dossier: Dossier, exchange: Exchange, news: str) -> None:
    def words() -> str:
        by = "" if dossier.stage.paused_at else f" by {times.moment(dossier.deadline)}"
        sentences = (news, f"{standing(dossier, exchange)}.", f"Report the battle{by}.")
        return " ".join(filter(None, (f"{dossier}:", *sentences, caution(dossier, exchange))))

    dossier.seat.tell(
        dossier.everyone(),
        words,
        dossier.url_of("combat:moves"),
        Topic.BATTLES,
        discord=Side,
        premise=Premise.FIGHT.of(dossier.row.pk, OVER),
    )
