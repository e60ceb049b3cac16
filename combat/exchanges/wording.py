"""An exchange in words, for its pages, its notices and the API alike."""

from datetime import timedelta

from combat.dossiers import Dossier
from combat.dossiers.exchange import Exchange, ExchangeEnd
from combat.models.battles import Offer
from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.schedule.periods import HOUR
from wargame.rulebook.sides import Side

ENDINGS = {
    ExchangeEnd.PLAYED_OUT: "All the moves are made",
    ExchangeEnd.AGREED: "The sides have agreed to end it here",
    ExchangeEnd.OUT_OF_TIME: "The time for moves is over",
}
OFFERS = {
    Offer.END: "to end the battle here, and report it as it stands",
    Offer.MEET: "to play it at a meeting, and not by turn file",
    Offer.FILES: "to play it by turn file, and not at a meeting",
}


def progress(exchange: Exchange) -> str:
    return f"game turn {exchange.game_turn} of {exchange.game_turns}"


def standing(dossier: Dossier, exchange: Exchange) -> str:
    """Whose move it is, or why it is no one's."""
    names = dossier.campaign.scenario.side_names
    if exchange.ending is ExchangeEnd.CONCEDED:
        return f"{names[Side(dossier.row.conceded_by)]} has conceded"
    if exchange.ending:
        return ENDINGS[exchange.ending]
    if not (exchange.files or dossier.row.attachment):
        return f"{names[exchange.first]} moves first, once the mission is ready"
    return f"{names[exchange.side_of(exchange.move)]} to move in {progress(exchange)}"


def in_hours(time: timedelta) -> str:
    return counted(time // HOUR, "hour") if time >= HOUR else "under an hour"


def caution(dossier: Dossier, exchange: Exchange) -> str:
    """Who is late, and what would come of it (TF5). Empty if nothing would."""
    names, grace = dossier.campaign.scenario.side_names, exchange.option.grace_hours
    if dossier.ruling or len(dossier.reports) == len(Side):
        return ""
    if side := dossier.attendance.no_show:
        late = f"{names[side]} has been {in_hours(exchange.lateness(side))} late with its moves."
        if not exchange.ending:
            return f"{late} Unless the battle is played to its end, that makes it a no-show."
        if side.enemy in dossier.reports:
            return ""
        return (
            f"{late} Unless {names[side.enemy]} reports or a webmaster rules, the battle is "
            f"auto-resolved with {names[side]} as a no-show."
        )
    side = exchange.to_move
    if side and exchange.overdue and dossier.parties[side.enemy].gave_orders:
        return (
            f"{names[side]}’s move is overdue. A side that is {counted(grace, 'hour')} later in "
            "all than its enemy is a no-show, unless the battle is played to its end."
        )
    return ""


def pace(exchange: Exchange) -> str:
    """A warning if the moves that are left would not fit at their full hours."""
    left = exchange.moves - exchange.move + 1
    each = (exchange.closes - exchange.now) / max(left, 1)
    if not exchange.due or each >= exchange.hours * HOUR or left == 1:
        return ""
    return (
        f"To play all {exchange.game_turns} game turns, the sides now have {in_hours(each)} for "
        "each move on average. Otherwise the battle is judged as it stands when moves close."
    )
