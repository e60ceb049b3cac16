"""A webmaster's edit of the situation."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from django.urls import reverse
from django.utils.text import slugify
from pydantic import model_validator

from accounts.models import User
from campaign.approvals import acts
from campaign.models import Decision, StageKind
from campaign.models.people import COMMAND_ROLES
from campaign.permissions import EVERY_CHANNEL, Lookout, Seat, require_webmaster
from campaign.refusal import Refused
from campaign.storage import scenario_copies, situations
from campaign.storage.slow_work import restartable
from umpire.archives import downloads
from wargame.formats.faults import BadFile
from wargame.formats.json_text import Json
from wargame.formats.sections.edits import read_edit, write_edit
from wargame.rulebook.forces.orders import HOLD, Orders, combined
from wargame.rulebook.forces.units import HQ, Kind
from wargame.rulebook.narration.sentences import tell
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved
from wargame.rulebook.state.editing import BadEdit, apply, formations_affected
from wargame.rulebook.state.edits import Edit, Reinforce
from wargame.rulebook.state.events import Events
from wargame.rulebook.state.regrouping import of_units_that_exist, regrouped

OVER = "The campaign is over, so its situation is final. Lengthen it or roll it back first."
STALE = "Nothing was changed: the situation is no longer the one that this edit was made for."
NOT_NEUTRAL = (
    "You have held a post on a side, so you cannot edit under fog of war. Ask a webmaster who "
    "never has, or appoint one on the roster. A ruling or a rollback is still open to you."
)
LIFT_FIRST = "Under fog of war, lift the fog on the edit page first."
LOOK_AGAIN = (
    "This bears on your formation’s orders, so look at them again. A draft can still be changed. "
    "Orders already submitted stand, and are carried out as far as the rules now allow."
)


@dataclass(frozen=True)
class Preview:
    """What an edit would lead to. `scenario` has the name of any new unit."""

    scenario: Scenario
    moved: Moved
    events: Events
    sentences: list[str]

    @property
    def words(self) -> str:
        return ". ".join(self.sentences)


class EditSituation(acts.Act):
    """`words` are its preview's, so it can wait for approval while other things are edited."""

    name = "edit"

    edit: Json
    words: str

    @model_validator(mode="before")
    @classmethod
    def _from_storage(cls, stored: Json) -> Json:
        """A request that was stored by the first release has its unit's looks beside the edit."""
        act = dict(stored)
        looks = act.pop("insignia", None)
        return act | {"edit": act["edit"] | {"insignia": looks}} if looks else act

    def check(self, seat: Seat) -> None:
        if preview(seat, read_edit(self.edit)).words != self.words:
            raise Refused(STALE)

    def wording(self, seat: Seat) -> str:
        if seat.campaign.keeps_secrets:
            return "edit the situation"
        return f"edit the situation, so that the record will read “{self.words}”"

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, edit = seat.campaign, read_edit(self.edit)
        before, _ = situations.whole_truth(campaign, campaign.current)
        after, events = apply(campaign.scenario.rules, before, edit)
        try:
            scenario_copies.enroll(campaign, after.position)
        except BadFile as error:
            raise Refused(f"The unit cannot be added: {error.faults[0].cause}.") from None
        situations.write_edit(campaign, situations.record_of(after, events), self.edit, reason)
        if campaign.keeps_secrets:
            _tell_each_side(seat, before, reason)
            return
        news = _news(seat, self.words, reason)
        seat.log(news)
        everyone = [post.user for post in seat.roster]
        _tell(seat, news, everyone, set(_commanders_affected(seat, before, events)), EVERY_CHANNEL)


def is_fogbound(seat: Seat) -> bool:
    """Whether fog of war keeps a webmaster from editing (FW7)."""
    return seat.campaign.keeps_secrets and not (
        downloads.may_take(seat) and downloads.has_taken(seat)
    )


def lift_the_fog(seat: Seat) -> None:
    """For the edit page alone. It counts as taking the archive, which holds no less."""
    with seat.locked() as seat:
        require_webmaster(seat)
        if not downloads.may_take(seat):
            raise Refused(NOT_NEUTRAL)
        if is_fogbound(seat):
            downloads.hand_over(seat, "lifted the fog of war on the edit page")


def editable(seat: Seat) -> Moved:
    """The true position and battles. Even a lifted fog shows no orders."""
    require_webmaster(seat)
    if is_fogbound(seat):
        raise Refused(LIFT_FIRST if downloads.may_take(seat) else NOT_NEUTRAL)
    truth, _ = situations.whole_truth(seat.campaign, seat.campaign.current)
    return Moved(truth.position, truth.battles)


def preview(seat: Seat, edit: Edit) -> Preview:
    """Raises `Refused` for what cannot be done."""
    require_webmaster(seat)
    scenario, stage = seat.campaign.scenario, seat.campaign.current
    if stage.kind == StageKind.OVER:
        raise Refused(OVER)
    try:
        moved, events = apply(scenario.rules, editable(seat), edit)
    except BadEdit as error:
        raise Refused(f"That cannot be done: {error}.") from None
    scenario, more = scenario.naming(moved.position), []
    if isinstance(edit, Reinforce):
        more = [f"It is a new unit, of the kind “{scenario.names.kinds[edit.kind]}”"]
    return Preview(scenario, moved, events, [tell(scenario, event) for event in events] + more)


@restartable
def make_edit(seat: Seat, edit: Edit, reason: str, *, seen: tuple[int, int]) -> Decision:
    """`seen` is the stage and the situation that the form showed."""
    situations.read_stage_ahead(seat.campaign, seat.campaign.current)
    with seat.locked() as seat:
        require_webmaster(seat)
        if seen != (seat.campaign.current.pk, seat.campaign.current.situation_id):
            raise Refused(STALE)
        words = preview(seat, edit).words
        act = EditSituation(edit=write_edit(edit), words=words)
        return acts.perform(seat, act, reason)


def id_for_new_unit(seat: Seat, name: str, formation: str, kind: Kind) -> str:
    """A scenario has one HQ for a formation, so a new one takes the id of any that was undone."""
    enrolled = seat.campaign.scenario.opening.units
    present = editable(seat).position.units
    for unit in enrolled.values() if kind == HQ else ():
        if (unit.formation, unit.kind) == (formation, kind) and unit.id not in present:
            return unit.id
    stem = slugify(name).replace("_", "-")[:40].strip("-") or "unit"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(id for id in ids if id not in enrolled)


def _commanders_affected(seat: Seat, before: Moved, events: Events) -> Iterable[User]:
    sheets = seat.campaign.current.sheets.all()
    # A draft that no one has touched has standing orders, and as yet no lines from them.
    standing = Orders({id: HOLD for sheet in sheets for id in sheet.standing})
    orders = combined([standing, before.pending, *(sheet.orders for sheet in sheets)])
    position = regrouped(seat.campaign.scenario.rules, before.position, orders)
    keys = formations_affected(position, of_units_that_exist(orders, position.units), events)
    keys |= {
        e.formation for e in events if e.unit and e.formation and e.formation in orders.regroupings
    }
    commanders = (post for post in seat.roster if post.role in COMMAND_ROLES)
    return (post.user for post in commanders if post.formation and post.formation.key in keys)


def _news(seat: Seat, words: str, reason: str) -> str:
    return f"{seat.actor} edited the situation. {words}. Reason: {reason}"


def _tell_each_side(seat: Seat, before: Moved, reason: str) -> None:
    """Under fog of war, the log has only what spectators can see."""
    campaign, players = seat.campaign, {post.user for post in seat.roster if post.side}
    for side in EVERY_CHANNEL:
        events = situations.events_of_edit(
            Lookout(None, campaign, [], side), campaign.current.situation
        )
        words = ". ".join(tell(campaign.scenario, event) for event in events)
        news = _news(seat, words or "Fog of war hides what was changed", reason)
        if side:
            affected = set(_commanders_affected(seat, before, events)) & {*seat.people_of(side)}
            _tell(seat, news, seat.people_of(side), affected, [side])
        else:
            seat.log(news)
            _tell(seat, news, [u for u in seat.webmasters() if u not in players], set(), [None])


def _tell(
    seat: Seat, news: str, users: list[User], affected: set[User], channels: Iterable[Side | None]
) -> None:
    """Everyone gets one notice either way, so that not even a count of them betrays an order."""
    slug, others = seat.campaign.slug, (user for user in users if user not in affected)
    seat.tell(others, news, reverse("campaign:log", args=[slug]), discord=channels)
    seat.tell(affected, f"{news} {LOOK_AGAIN}", reverse("orders:current", args=[slug]))
