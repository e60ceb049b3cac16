"""Conceding an exchange, and agreeing to end it early or to meet instead (TF1, TF4)."""

from datetime import datetime

from campaign import clock
from campaign.refusal import Refused
from combat.battles import thread
from combat.battles.acting import leading_side, locked, require_open, why_closed
from combat.battles.versions import Subject, require_unchanged
from combat.dossiers import Dossier, read_again
from combat.dossiers.exchange import moves_close
from combat.dossiers.teams import has_been_fought
from combat.exchanges.moving import open_exchange
from combat.exchanges.telling import call_for_the_next_step, offer_by
from combat.exchanges.wording import OFFERS
from combat.models.battles import Offer
from notices.premises import Premise
from notices.topics import Topic
from wargame.rulebook.options.konrad.correspondence import Correspondence
from wargame.rulebook.sides import Side


def offers_open(dossier: Dossier) -> list[Offer]:
    """What the leaders could agree on now."""
    if not dossier.rules.option(Correspondence) or why_closed(dossier, clock.now()):
        return []
    if dossier.exchange:
        return [] if dossier.exchange.ending else [Offer.END, Offer.MEET]
    decided = has_been_fought(dossier.parties) or dossier.under_way
    return [] if decided or clock.now() >= moves_close(dossier.stage) else [Offer.FILES]


def offer_of(dossier: Dossier, side: Side) -> Offer | None:
    """The side's, while it can be taken up."""
    return next((o for o in offers_open(dossier) if o == dossier.parties[side].offers), None)


def propose(dossier: Dossier, offer: Offer, *, version: str | None = None) -> None:
    """It replaces any offer on either side, unless it is the enemy's own, which it agrees to."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if offer_of(dossier, side) == offer or _holds_already(dossier, offer):
            return
        require_open(dossier)
        require_unchanged(dossier, Subject.MOVES, version)
        if offer not in offers_open(dossier):
            raise Refused("Nothing was changed: the sides cannot agree on that now.")
        agreed = offer_of(dossier, side.enemy) == offer
        dossier.row.parties.update(offers="")
        thread.record(dossier, f"{'Agrees' if agreed else 'Offers'} {OFFERS[offer]}.")
        if agreed:
            _carry_out(dossier, offer)
            return
        own = dossier.parties[side]
        own.offers = offer
        own.save(update_fields=["offers"])
        premise = Premise.FIGHT.of(dossier.row.pk, offer_by(own))
        _tell_the_enemy(dossier, f"offers {OFFERS[offer]}", premise)


def agree(dossier: Dossier, offer: Offer) -> None:
    """Take up the enemy's offer, if it still stands."""
    with locked(dossier) as dossier:
        side = leading_side(dossier)
        if not (_holds_already(dossier, offer) or offer_of(dossier, side.enemy) == offer):
            raise Refused("Nothing was changed: their offer was withdrawn, or has lapsed.")
        propose(dossier, offer)


def drop(dossier: Dossier, offer: Offer) -> None:
    """Decline the enemy's offer, or take back one's own."""
    with locked(dossier) as dossier:
        leading_side(dossier)
        if _holds_already(dossier, offer):
            raise Refused("Nothing was changed: both sides have already agreed on that.")
        if offer in offers_open(dossier) and dossier.row.parties.filter(offers=offer).update(
            offers=""
        ):
            thread.record(dossier, f"Drops the offer {OFFERS[offer]}.")
            _tell_the_enemy(dossier, f"has dropped the offer {OFFERS[offer]}")


def act_on(dossier: Dossier, offer: Offer, action: str, *, version: str | None = None) -> None:
    """`action` is "offer", "agree" or "drop", as a button or a call names it."""
    if action == "offer":
        propose(dossier, offer, version=version)
    else:
        (agree if action == "agree" else drop)(dossier, offer)


def concede(dossier: Dossier, *, arrived: datetime, version: str | None = None) -> None:
    """The enemy wins, and the reports have only the losses to settle."""
    with locked(dossier) as dossier:
        side, row = leading_side(dossier), dossier.row
        if row.conceded_by == side:
            return
        if open_exchange(dossier, arrived).ending:
            raise Refused("Nothing was changed: the exchange is over. Report who won.")
        require_unchanged(dossier, Subject.MOVES, version)
        row.ended_at, row.conceded_by = arrived, side
        row.save(update_fields=["ended_at", "conceded_by"])
        row.parties.update(offers="", waived_at=None)
        thread.record(dossier, "Concedes the battle.")
        call_for_the_next_step(read_again(dossier))


def _holds_already(dossier: Dossier, offer: Offer) -> bool:
    row = dossier.row
    if offer is Offer.END:
        return bool(row.ended_at and not row.conceded_by)
    return row.by_file == (offer is Offer.FILES)


def _carry_out(dossier: Dossier, offer: Offer) -> None:
    row, now = dossier.row, clock.now()
    if offer is Offer.END:
        row.ended_at = now
    elif offer is Offer.MEET:
        # As for a time that was lost, a standing slot that is near binds no one.
        row.by_file, row.time_canceled_at = False, now
        news = f"{dossier}: the sides have agreed to meet, so find a time to fight it."
        url, premise = dossier.url_of("combat:schedule"), Premise.FIGHT.of(row.pk)
        dossier.seat.tell(
            dossier.everyone(), news, url, Topic.BATTLES, discord=Side, premise=premise
        )
    else:
        row.by_file, row.called_at, row.agreed_at = True, now, None
        row.parties.update(proposed=[], unanswered_since=None)
        news = f"{dossier}: the sides have agreed to play it by turn file, with no meeting."
        url = dossier.url_of("combat:moves")
        dossier.seat.tell(dossier.everyone(), news, url, Topic.BATTLES, discord=Side)
    row.save(update_fields=["ended_at", "by_file", "time_canceled_at", "called_at", "agreed_at"])
    call_for_the_next_step(read_again(dossier))


def _tell_the_enemy(dossier: Dossier, deed: str, premise: str = "") -> None:
    enemy, news = dossier.side.enemy, f"{dossier}: {dossier.seat.actor} {deed}."
    told, url = dossier.teams[enemy].commanders, dossier.url_of("combat:moves")
    dossier.seat.tell(told, news, url, Topic.BATTLES, discord=[enemy], premise=premise)
