"""Who fought a battle, a campaign's medals, and a person's service record."""

from datetime import datetime

from django.http import Http404, HttpRequest
from ninja import P, PathEx, Router
from pydantic import BaseModel

from accounts.models import User
from api.calls import Slug, StageId, seat_in, user_of
from api.errors import Invalid
from api.shapes import MOMENT, Given, about, name_of
from api.v1.battles import BATTLE, Place, dossier_in
from campaign.models import Verdict
from campaign.permissions import require
from combat.dossiers import Dossier, read_again
from combat.rolls import correcting
from combat.rolls.reading import roll_of
from personnel.medals import recommending
from personnel.medals.decorations import Decoration
from personnel.medals.forms import CitationForm
from personnel.models import LONGEST_CITATION, Status
from personnel.records import service
from personnel.records.reading import record_of, services_in
from wargame.formats.faults import Fault
from wargame.rulebook.scenario.medals import EarnedBy
from wargame.rulebook.sides import Side

MEDALS = "/campaigns/{slug:slug}/medals"
CITATION = "For holding the bridge at Hünfeld alone."
PersonId = PathEx[int, P(description="A `person` from a roster or a roll.", example=12)]

router = Router(tags=["People"])


class Person(BaseModel):
    """Someone who has had a post."""

    person: int = about("Their id, for `/people`.", 12)
    name: str = about("As others see it.", "Anvil")
    side: Side = about("Their side in this campaign.", "red")


class RollEntry(Person):
    """Someone who fought."""

    led: bool = about("Whether they led their side.", True)
    seat: str | None = about("The seat that they took, if any.", "Volga 1")
    kills: int | None = about("Null unless a log gave them.", 3)
    losses: int | None = about("Likewise.", 1)


class Roll(BaseModel):
    """Who fought a battle."""

    played: bool = about("Whether people played it. If not, the lists are empty.", True)
    fought: list[RollEntry] = about("The leaders first.")
    eligible: list[Person] = about("Whom you may add or take off.")
    awaits_approval: bool = about("True if your correction has become a request.", False)


class RollCorrection(Given):
    """Whoever is in neither list stays as they are."""

    add: list[int] = about("Each one's `person`.", [12], default=[], max_length=500)
    remove: list[int] = about("Likewise.", [], default=[], max_length=500)


class Medal(BaseModel):
    """One that a scenario has."""

    id: str = about("In the scenario.", "valor")
    names: dict[Side, str] = about("Each side’s.", {"red": "Red Star", "blue": "Silver Star"})
    earned_by: EarnedBy = about("A recommendation, or what makes it come by itself.", "wins")
    purpose: str = about("What it is for.", "For winning 3 battles.")


class HeldMedal(BaseModel):
    """One that someone has."""

    medal: str = about("Its id in the scenario.", "valor")
    name: str = about("On their side.", "Medal of Valor")
    citation: str = about("What it was for.", CITATION)
    awarded_at: datetime | None = about("Null if it came by itself.", MOMENT)
    turn: int | None = about("Whose battles earned it, if it came by them.", None)


class Totals(BaseModel):
    """A battle counts once its turn has ended, if people played it."""

    battles: int = about("Fought in.", 6)
    wins: int = about("Of those.", 4)
    battles_led: int = about("Of those.", 2)
    kills: int | None = about("Null unless a log gave any figure.", 17)
    turns_fought: int = about("Attendance: the turns in which they fought.", 6)
    turns_called: int = about("Those in which they could have.", 7)
    medals: int = about("Awarded and earned.", 3)


class Player(Person):
    """Someone's part in a campaign."""

    totals: Totals = about("In this campaign.")
    medals: list[HeldMedal] = about("The highest first.")


class Recommendation(Given):
    """A medal for someone else who has served on your side."""

    person: int = about("Their id.", 12)
    medal: str = about("The id of one that is earned by a recommendation.", "valor", max_length=50)
    citation: str = about("Both sides will read it.", CITATION, max_length=LONGEST_CITATION)


class Recommended(Person):
    """A recommendation, with the person whom it is for."""

    medal: str = about("Its id in the scenario.", "valor")
    citation: str = about("What they did.", CITATION)
    by: str | None = about("Who recommended it.", "Hammer")
    status: Status = about("What has come of it.", "recommended")
    url: str = about("Its page.", "https://example.org/c/fulda-gap/medals/3/")


class Medals(BaseModel):
    """A campaign's medals, and who has them."""

    medals: list[Medal] = about("The highest first.")
    players: list[Player] = about("All who have had a side, the most distinguished first.")
    waiting: list[Recommended] = about("Your own recommendations, or everyone’s for a webmaster.")


class HeldPost(BaseModel):
    """A post, held or ended."""

    title: str = about("In words.", "CO of 8th Guards Army")
    began_at: datetime = about("When they were appointed.", MOMENT)
    ended_at: datetime | None = about("Null while they hold it.", None)


class FoughtBattle(BaseModel):
    """A battle on a record."""

    turn: int = about("Counted from 1.", 3)
    stage: int = about("For the routes under `stages/`.", 7)
    hex: str = about("Likewise.", "N10")
    title: str = about("For people.", "Battle of Fulda (N10)")
    result: str = about("`victory`, `defeat`, `draw` or `delay`.", "victory")
    led: bool = about("Whether they led their side.", True)
    kills: int | None = about("Null unless a log gave them.", 3)


class Service(BaseModel):
    """One campaign on a record."""

    campaign: str = about("Its `slug`.", "fulda-gap")
    title: str = about("Its name for people.", "Fulda Gap")
    public: bool = about("If not, only its members get it here.", True)
    side: Side | None = about("Null for someone who was only a webmaster.", "red")
    posts: list[HeldPost] = about("Oldest first.")
    battles: list[FoughtBattle] = about("Oldest first.")
    medals: list[HeldMedal] = about("The highest first.")
    totals: Totals = about("In this campaign.")


class ServiceRecord(BaseModel):
    """A person's service, in the campaigns that you may see."""

    person: int = about("Their id.", 12)
    name: str = about("As others see it.", "Anvil")
    totals: Totals = about("Of the campaigns listed, and no others.")
    campaigns: list[Service] = about("The latest first.")


@router.get(f"{BATTLE}/roll", response=Roll, summary="Who fought a battle")
def get_battle_roll(request: HttpRequest, slug: Slug, stage: StageId, hex: Place) -> Roll:
    return _roll(dossier_in(request, slug, stage, hex))


@router.patch(f"{BATTLE}/roll", response=Roll, summary="Correct a battle’s roll")
def correct_battle_roll(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, body: RollCorrection
) -> Roll:
    """For whoever leads a side in it, or a webmaster, even after its turn."""
    dossier = dossier_in(request, slug, stage, hex)
    require(bool(correcting.sides_to_correct(dossier)), correcting.WHO_CORRECTS)
    if set(body.add) & set(body.remove):
        raise Invalid(Fault("remove", "someone is in both lists"))
    fought = dict.fromkeys(body.add, True) | dict.fromkeys(body.remove, False)
    decision = correcting.correct(dossier, fought)
    waits = decision is not None and decision.verdict == Verdict.WAITING
    return _roll(read_again(dossier), awaits_approval=waits)


@router.get(MEDALS, response=Medals, summary="A campaign’s medals, and who has them")
def get_medals(request: HttpRequest, slug: Slug) -> Medals:
    seat = seat_in(request, slug)
    return Medals(
        medals=[
            Medal(
                id=each.id,
                names={side: each.name_for(side) for side in Side},
                earned_by=each.earned_by,
                purpose=each.purpose,
            )
            for each in seat.campaign.scenario.medals.values()
        ],
        players=[
            Player(**dict(_person(each.user, each.side)), totals=_totals(each), medals=_held(each))
            for each in services_in(seat)
            if each.side
        ],
        waiting=[_recommended(request, each) for each in recommending.waiting(seat)],
    )


@router.post(f"{MEDALS}/recommend", response=Recommended, summary="Recommend someone for a medal")
def recommend_medal(request: HttpRequest, slug: Slug, body: Recommendation) -> Recommended:
    """For a CO, an XO or a deputy. A webmaster answers it on its page."""
    seat = seat_in(request, slug)
    require(recommending.may_recommend(seat), recommending.WHO_RECOMMENDS)
    form = CitationForm(seat, recommending.people_to_recommend(seat), body.model_dump())
    if not form.is_valid():
        raise Invalid(*(Fault(field, str(errors[0])) for field, errors in form.errors.items()))
    award = recommending.recommend(seat, body.person, body.medal, form.cleaned_data["citation"])
    return _recommended(request, recommending.decoration_of(seat, award))


@router.get("/people/{int:person}", response=ServiceRecord, summary="A service record")
def get_service_record(request: HttpRequest, person: PersonId) -> ServiceRecord:
    if not (record := record_of(person, user_of(request))):
        raise Http404("No campaign that you may see has had such a person.")
    return ServiceRecord(
        person=record.user.pk,
        name=str(record.user),
        totals=Totals(**record.totals._asdict()),
        campaigns=[_service(each) for each in record.services],
    )


def _person(user: User, side: Side) -> Person:
    return Person(person=user.pk, name=str(user), side=side)


def _roll(dossier: Dossier, *, awaits_approval: bool = False) -> Roll:
    roll = roll_of(dossier)
    people = {} if roll is None or dossier.stage.undone else correcting.eligible(dossier, roll)
    return Roll(
        played=roll is not None,
        fought=[
            RollEntry(
                **dict(_person(each.user, each.side)),
                led=each.led,
                seat=each.seat or None,
                kills=each.kills,
                losses=each.losses,
            )
            for each in roll or ()
        ],
        eligible=[_person(user, side) for user, side in people.items()],
        awaits_approval=awaits_approval,
    )


def _totals(served: service.Service) -> Totals:
    return Totals(**served.totals._asdict())


def _held(served: service.Service) -> list[HeldMedal]:
    return [
        HeldMedal(
            medal=each.medal.id,
            name=each.name,
            citation=each.citation,
            awarded_at=each.award.at if each.award else None,
            turn=each.turn,
        )
        for each in served.decorations
    ]


def _recommended(request: HttpRequest, held: Decoration) -> Recommended:
    assert held.award
    return Recommended(
        **dict(_person(held.award.user, held.side)),
        medal=held.medal.id,
        citation=held.citation,
        by=name_of(held.award.recommended_by),
        status=Status(held.award.status),
        url=request.build_absolute_uri(held.award.get_absolute_url()),
    )


def _service(served: service.Service) -> Service:
    return Service(
        campaign=served.campaign.slug,
        title=served.campaign.title,
        public=served.campaign.public,
        side=served.side,
        posts=[
            HeldPost(title=str(post), began_at=post.began_at, ended_at=post.ended_at)
            for post in served.posts
        ],
        battles=[
            FoughtBattle(
                turn=each.battle.turn,
                stage=each.battle.stage_id,
                hex=each.battle.place,
                title=each.title,
                result=each.result,
                led=each.entry.led,
                kills=each.entry.kills,
            )
            for each in served.battles
        ],
        medals=_held(served),
        totals=_totals(served),
    )
