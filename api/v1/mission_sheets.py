"""A battle's mission sheet, as JSON and as the files that its briefing offers."""

from dataclasses import asdict
from datetime import date

from django.http import HttpRequest, HttpResponse
from ninja import P, QueryEx, Router
from pydantic import BaseModel

from api.calls import Slug, StageId
from api.shapes import about
from api.v1.battles import BATTLE, Place, dossier_in
from combat.missions import printing
from combat.missions.sheets import readers_sheet
from wargame.rulebook.scenario.missions import Sky
from wargame.rulebook.sides import Side
from wargame.tactical.sheet import overlay
from wargame.tactical.sheet.contents import Light, MissionKind, MissionSheet, SideSheet
from wargame.tactical.sheet.places import Point

Whole = QueryEx[bool, P(description="`true` gives a builder who plays the enemy’s plan too.")]
ZIP = {"description": "OK", "content": {"application/zip": {"schema": {"format": "binary"}}}}

router = Router(tags=["Battles"])


class Spot(BaseModel):
    """A point on the battlefield."""

    east: int = about("Meters from the center of the box.", 3200)
    north: int = about("Meters from the center of the box.", -400)
    latitude: float | None = about("If the scenario is tied to the globe.", 50.548)
    longitude: float | None = about("If the scenario is tied to the globe.", 9.7203)
    mgrs: str | None = about("If the scenario is tied to the globe.", "32U NA 5103 9980")


class Measure(BaseModel):
    """Something to place on the mission's map."""

    name: str = about("As the orders call it.", "Zone A")
    kind: str = about("`box`, `objective`, `zone`, `route`, `river` or `minefield`.", "zone")
    side: Side | None = about("Whose it is.", "red")
    note: str = about("Its size or purpose, in words.", "Deployment")
    points: list[Spot] = about("One for the objective, a line’s, or an area’s corners.")


class Platoon(BaseModel):
    """What one player commands. If it has vehicles, its call sign is a seat."""

    call_sign: str = about("Its company’s, and a number.", "Volga 1")
    company: str = about("Its company’s call sign.", "Volga")
    plays_as: str = about("Its type in the tactical game.", "Leopard 2A4")
    equipment: str = about("Its type on the price list.", "T80")
    count: int = about("How many.", 4)
    vehicle: bool = about("False for soldiers on foot.", True)
    start: Spot = about("Where it starts.")
    heading: int = about("In degrees from true north.", 270)
    zone: str = about("The zone or route in which it starts.", "Zone A")
    wave: int = about("From 1.", 1)
    arrives: int = about("Minutes after the start.", 0)
    march_order: int | None = about("Its place in a column, from 1.", None)
    attached: bool = about("Whether it is cross-attached.", False)


class Plan(BaseModel):
    """What only a side and the mission's builders know."""

    platoons: list[Platoon] = about("By company.")
    tubes: int = about("Of artillery.", 6)
    rounds: int = about("For each tube.", 30)
    mine_meters: int = about("Of minefield.", 0)
    helicopters: int = about("Flights of two, bought as combat support.", 0)
    air_strikes: int = about("Bought as combat support.", 0)
    allotted: str = about("In words, all the combat support that these numbers include.", "")
    dug_in: bool = about("Whether it starts dug in.", False)
    march_spacing: int = about("Meters between vehicles in column, or 0.", 0)
    order: str = about("In five paragraphs, ready to paste.", "1. SITUATION …")


class SheetSide(BaseModel):
    """One side of a mission sheet."""

    side: Side = about("Which.", "red")
    task: str = about("Its mission.", "Warsaw Pact attacks, seizes objective Fulda …")
    fielded: dict[str, int] = about("By the tactical game’s names.", {"Leopard 2A4": 30})
    plan: Plan | None = about("Null if you may not know it.")


class Conditions(BaseModel):
    """The time and weather in the mission."""

    day: date | None = about("If the scenario has a calendar.", "1988-08-15")
    start: str = about("Local time, with its offset from UTC.", "06:30:00+02:00")
    light: Light = about("At the start.", "day")
    sky: Sky = about("The weather.", "clear")
    visibility: int = about("In meters.", 10_000)
    wind_from: int = about("In degrees from true north.", 250)
    wind_speed: int = about("In meters a second.", 3)
    temperature: int | None = about("In degrees Celsius.", 18)


class BattleSheet(BaseModel):
    """All that a builder places in a battle's mission."""

    edition: int = about("The battle’s `edition` that it describes.", 1)
    kind: MissionKind = about("A mutual attack is a `meeting`.", "assault")
    defender: Side | None = about("If a side defends.", "blue")
    ground: list[str] = about("The terrain and its works, in words.", ["N10 is open."])
    victory: str = about("How it is won, in words.", "Be the only side on the objective …")
    hold_until: int | None = about("In a delay, the minutes to hold out for.", None)
    objective_radius: int = about("In meters.", 400)
    conditions: Conditions = about("Its time and weather.")
    measures: list[Measure] = about("The box, the objective and the rest.")
    sides: list[SheetSide] = about("Red’s, then Blue’s.")


@router.get(f"{BATTLE}/sheet", response=BattleSheet, summary="A battle’s mission sheet")
def get_battle_sheet(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, whole: Whole = False
) -> BattleSheet:
    """You get your own side's plan. A webmaster with no side gets both."""
    dossier = dossier_in(request, slug, stage, hex)
    sheet = readers_sheet(dossier, whole=whole)
    start = sheet.timing.start
    return BattleSheet(
        edition=dossier.row.edition,
        kind=sheet.kind,
        defender=sheet.defender,
        ground=list(sheet.ground),
        victory=sheet.victory,
        hold_until=sheet.hold_until,
        objective_radius=sheet.objective.radius,
        conditions=Conditions(
            day=start.date() if sheet.timing.dated else None,
            start=start.timetz().isoformat(),
            light=sheet.timing.light,
            **asdict(sheet.weather),
        ),
        measures=[
            Measure(**asdict(each) | {"points": [_spot(sheet, p) for p in each.points]})
            for each in overlay.control_measures(sheet)
        ],
        sides=[
            SheetSide(side=side, task=own.task, fielded=dict(own.fielded), plan=_plan(sheet, own))
            for side, own in sheet.sides.items()
        ],
    )


@router.get(
    f"{BATTLE}/sheet.zip",
    summary="A mission sheet’s files",
    openapi_extra={"responses": {200: ZIP}},
)
def get_battle_sheet_files(
    request: HttpRequest, slug: Slug, stage: StageId, hex: Place, whole: Whole = False
) -> HttpResponse:
    """The printable sheet, the forces as CSV, the overlay as GeoJSON and KML, and the text."""
    return printing.download(dossier_in(request, slug, stage, hex), whole=whole)


def _plan(sheet: MissionSheet, own: SideSheet) -> Plan | None:
    if own.secret:
        return None
    platoons = [
        Platoon(**asdict(each) | {"start": _spot(sheet, each.start)}, company=company.call_sign)
        for company in own.companies
        for each in company.platoons
    ]
    return Plan(platoons=platoons, order=own.order.text, **asdict(own.support))


def _spot(sheet: MissionSheet, point: Point) -> Spot:
    at = sheet.center.locate(point) if sheet.center else None
    return Spot(
        east=round(point.east),
        north=round(point.north),
        latitude=at.latitude if at else None,
        longitude=at.longitude if at else None,
        mgrs=at.mgrs if at else None,
    )
