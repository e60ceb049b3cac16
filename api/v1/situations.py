"""The situation during any stage, as figures and as a picture."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import P, QueryEx, Router
from pydantic import BaseModel

from api.calls import Slug, StageId, stage_in
from api.shapes import about
from api.v1.campaigns import Stage, stage_shown
from campaign.maps import drawing
from campaign.storage.situations import known
from wargame.formats.sections.options import STATES, by_option
from wargame.rulebook.forces import units as forces
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side

STAGE = "/campaigns/{slug:slug}/stages/{slug:stage}"
PNG = {"description": "OK", "content": {"image/png": {"schema": {"format": "binary"}}}}

router = Router(tags=["The situation"])


class Formation(BaseModel):
    """A formation's stores. Under fog of war, only your own side's are not null."""

    id: str = about("As in the scenario.", "guards")
    name: str = about("For people.", "8th Guards Army")
    side: Side = about("Whose it is.", "red")
    assets: int | None = about("Offensive assets in hand.", 2)
    logistics: int | None = about("Logistics points in hand.", 3000)
    income: int | None = about("Logistics points gained each turn.", 500)


class LastSeen(BaseModel):
    """Where an enemy unit was before it went out of sight."""

    turn: int = about("When.", 2)
    hex: str = about("Where.", "F4")


class Unit(BaseModel):
    """A counter."""

    id: str = about("As in the scenario.", "g1")
    name: str = about("For people.", "79th Guards Tank Division")
    formation: str = about("Its formation’s id.", "guards")
    side: Side = about("Whose it is.", "red")
    kind: str = about("As in the scenario.", "division")
    hex: str | None = about("Null while it is off the map or out of sight.", "E4")
    equipment: dict[str, int] = about("What it holds.", {"T80": 200})
    authorized: dict[str, int] = about("Its full strength.", {"T80": 240})
    repulsed: bool = about("Its last attack failed, so it is not ready to defend.", False)
    due: int | None = about("For a unit off the map, the turn on which it is due.", None)
    rough: bool = about("Under fog of war: `equipment` is only an estimate.", False)
    last_seen: LastSeen | None = about("Under fog of war: it is out of sight.", None)
    domain: forces.Domain = about("Air and sea units take no ground.", "land")
    aboard: str | None = about("For cargo, which has no hex, the unit that carries it.", None)


class Situation(BaseModel):
    """All that changes in a campaign, during one stage."""

    stage: Stage = about("Which.")
    formations: list[Formation] = about("In the scenario’s order.")
    units: list[Unit] = about(
        "In roster order, with those off the map. Fog of war omits any never seen."
    )
    control: dict[Side, list[str]] = about("Each side’s hexes.", {"red": ["E4"], "blue": ["D4"]})
    works: dict[str, int] = about("The level of the works in each hex that has any.", {"D4": 1})
    objectives: dict[str, Side | None] = about("Who holds each objective.", {"D4": "blue"})
    battles: list[str] = about("The hexes of the battles still to be decided.", ["D4"])
    states: dict[str, Any] = about("What each optional rule keeps, as in a turn file.", {})


@router.get(f"{STAGE}/situation", response=Situation, summary="The situation during a stage")
def get_situation(request: HttpRequest, slug: Slug, stage: StageId) -> Situation:
    seat, row = stage_in(request, slug, stage)
    scenario, moved = seat.campaign.scenario, known(seat, row).moved
    position, control = moved.position, sorted(moved.position.control.items())
    return Situation(
        stage=stage_shown(row),
        formations=[_formation(scenario, each) for each in position.formations.values()],
        units=[_unit(scenario, unit) for unit in position.units.values() if not unit.merged],
        control={side: [str(hex) for hex, by in control if by is side] for side in Side},
        works={str(hex): level for hex, level in sorted(position.works.items())},
        objectives={str(hex): position.control.get(hex) for hex in scenario.victory.objectives},
        battles=[str(battle.hex) for battle in moved.battles],
        states=by_option(STATES, position.states.values()),
    )


@router.get(
    f"{STAGE}/map.png", summary="The map, as a picture", openapi_extra={"responses": {200: PNG}}
)
def get_map(
    request: HttpRequest,
    slug: Slug,
    stage: StageId,
    moves: QueryEx[bool, P(description="`true` draws the latest moves.")] = False,
    supply: QueryEx[bool, P(description="`true` draws the lines of supply.")] = False,
) -> HttpResponse:
    png = drawing.picture_to_download(*stage_in(request, slug, stage), moves=moves, supply=supply)
    return HttpResponse(png, content_type="image/png")


def _formation(scenario: Scenario, formation: forces.Formation) -> Formation:
    return Formation(
        id=formation.id,
        name=scenario.formation_names[formation.id],
        side=formation.side,
        assets=None if formation.secret else formation.assets,
        logistics=None if formation.secret else formation.logistics,
        income=None if formation.secret else formation.income,
    )


def _unit(scenario: Scenario, unit: forces.Unit) -> Unit:
    seen = unit.last_seen
    return Unit(
        id=unit.id,
        name=scenario.insignia[unit.id].name,
        formation=unit.formation,
        side=unit.side,
        kind=unit.kind,
        hex=str(unit.hex) if unit.hex else None,
        equipment=dict(unit.equipment),
        authorized=dict(unit.authorized),
        repulsed=unit.repulsed,
        due=unit.arrival.turn if unit.arrival else unit.returns,
        rough=unit.rough,
        domain=unit.domain,
        aboard=unit.aboard,
        last_seen=LastSeen(turn=seen.turn, hex=str(seen.hex)) if seen else None,
    )
