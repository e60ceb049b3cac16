"""The data for the Catch up page, limited to what the newcomer's side may know."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaign.history.chronicle import Chapter, chronicle_of
from campaign.history.news.front_page import news_of
from campaign.history.news.score import Score, score_now
from campaign.history.stories import BattleStory, battle_stories
from campaign.history.timeline import Turn
from campaign.history.war_diary import WarDiary, war_diary_of
from campaign.maps.drawing import ground_url
from campaign.maps.thumbnails import scene_of
from campaign.models import Formation, Post, StageKind
from campaign.permissions import Seat, require
from campaign.storage.situations import known
from combat.dossiers import Dossier, dossiers_of
from combat.permissions import takes_part
from orders.models import Message, OrderSheet
from orders.plans import thread
from orders.sheets import drafting
from orders.sheets.offers import Offers
from orders.stacks.positions import as_regrouped
from orders.standing.drafts import draft_of
from umpire.home.duties import Duty, Urgency, duties_of
from wargame.cartography.maps import draw_excerpt
from wargame.rulebook.forces.orders import HOLD

TURNS_TOLD, FORMATIONS_TOLD = 3, 2
MESSAGES_SHOWN = 8


class OwnFormation(NamedTuple):
    """A formation in which the reader has a post. It has no `excerpt` if it has left the map."""

    formation: Formation
    diary: WarDiary
    excerpt: SafeString | None
    sheet: OrderSheet | None
    orders: dict[str, str]
    """In words, by unit, while this turn's are still to be carried out."""


@dataclass(frozen=True)
class CatchUp:
    """`past` has the latest turn first, and `messages` the latest last."""

    duties: list[Duty]
    turn: Turn
    score: Score | None
    latest: tuple[Turn, str] | None
    """The last turn that has a report, and its headline."""
    scene: SafeString
    formations: list[Formation]
    commands: list[OwnFormation]
    """The same in full, unless there are too many to read."""
    battles: list[Dossier]
    past: list[tuple[Turn, list[BattleStory]]]
    comrades: list[Post]
    messages: list[Message]

    @property
    def first_due(self) -> Duty | None:
        return next((duty for duty in self.duties if duty.urgency is Urgency.DUE), None)


def handover_to(seat: Seat) -> CatchUp:
    require(seat.side is not None, "This page is for those who hold a post on a side.")
    dossiers, chronicle = dossiers_of(seat, seat.campaign.current), chronicle_of(seat)
    turns = [chapter.turn for chapter in chronicle]
    own_sheets = drafting.sheets_of_side(seat, turns[-1].orders)
    formations = dict.fromkeys(post.formation for post in seat.posts if post.formation)
    finished = [chapter for chapter in chronicle if chapter.end][-TURNS_TOLD:]
    said = [m for turn in turns[-TURNS_TOLD:] for m in thread.messages_for(seat, turn.orders)]
    reported = [chapter for chapter in chronicle if chapter.turn.battles]
    in_full = formations if len(formations) <= FORMATIONS_TOLD else ()
    return CatchUp(
        duties=duties_of(seat, dossiers),
        turn=turns[-1],
        score=score_now(seat),
        latest=(reported[-1].turn, news_of(seat, reported).headline) if reported else None,
        scene=scene_of(seat),
        formations=list(formations),
        commands=[_command(seat, chronicle, each, own_sheets.get(each.key)) for each in in_full],
        battles=[dossier for dossier in dossiers if _concerns(dossier, formations)],
        past=[(each.turn, battle_stories(seat, each)) for each in reversed(finished)],
        comrades=[p for p in seat.roster if p.side == seat.side and p.user != seat.user],
        messages=said[-MESSAGES_SHOWN:],
    )


def _concerns(dossier: Dossier, formations: Collection[Formation]) -> bool:
    """Someone in no formation may play in any battle."""
    side = dossier.seat.side
    theirs = side and any(each in formations for each in dossier.formations(side))
    return bool(theirs) or takes_part(dossier) or not formations


def _command(
    seat: Seat, chronicle: list[Chapter], formation: Formation, sheet: OrderSheet | None
) -> OwnFormation:
    campaign, moved = seat.campaign, known(seat, seat.campaign.current).moved
    scenario, units = campaign.scenario, moved.position.units_of(formation.key)
    excerpt, orders = None, {}
    if around := {unit.hex for unit in units if unit.hex}:
        excerpt = mark_safe(draw_excerpt(scenario, moved, around, ground_url=ground_url(campaign)))
    if sheet and campaign.current.kind == StageKind.ORDERS:
        position = as_regrouped(scenario, moved.position, sheet.orders)
        offers, given = Offers(scenario, position, formation.key), draft_of(sheet).units
        orders = {unit.id: offers.in_words(unit.id, given.get(unit.id, HOLD)) for unit in units}
    return OwnFormation(formation, war_diary_of(seat, chronicle, formation), excerpt, sheet, orders)
