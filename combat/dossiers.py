"""All that is known of a battle, in one place: the rulebook's half and the people's."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch
from django.http import Http404
from django.urls import reverse

from campaign.models import Campaign, Formation, Stage, Unit
from campaign.seats import Seat
from campaign.situations import known
from combat.models import Battle, Leader, Report, Ruling
from wargame.rulebook import battle as rulebook
from wargame.rulebook.forces import Side
from wargame.rulebook.position import Position
from wargame.rulebook.reports import Settlement, reconcile
from wargame.rulebook.tactical import (
    TacticalForces,
    at_standard_scale,
    is_walkover,
    tactical_forces,
)


@dataclass(frozen=True)
class Dossier:
    campaign: Campaign
    row: Battle
    battle: rulebook.Battle
    position: Position

    def __str__(self) -> str:
        return str(self.row)

    @property
    def url(self) -> str:
        place = [self.campaign.slug, self.row.stage_id, self.row.place.name]
        return reverse("combat:battle", args=place)

    @cached_property
    def forces(self) -> TacticalForces:
        return tactical_forces(self.campaign.scenario.rules, self.position, self.battle)

    @property
    def walkover(self) -> bool:
        return is_walkover(self.campaign.scenario.rules, self.battle)

    @cached_property
    def reports(self) -> dict[Side, Report]:
        return {Side(report.side): report for report in self.row.reports.all()}

    @cached_property
    def leaders(self) -> dict[Side, Leader]:
        return {Side(leader.side): leader for leader in self.row.leaders.all()}

    @cached_property
    def ruling(self) -> Ruling | None:
        return max(self.row.rulings.all(), key=lambda ruling: ruling.pk, default=None)

    @cached_property
    def settlement(self) -> Settlement:
        """What W4 makes of the reports and the ruling so far, in tactical losses."""
        reports = [report.result for report in self.reports.values()]
        return reconcile(reports, self.ruling.result if self.ruling else None)

    @property
    def result(self) -> rulebook.Result | rulebook.Unplayed:
        """The settlement as the rulebook takes it."""
        settled = self.settlement.result
        if isinstance(settled, rulebook.Unplayed):
            return settled
        return at_standard_scale(self.campaign.scenario.rules, self.forces, settled)

    def formations(self, side: Side) -> list[Formation]:
        """The side's formations in the battle. The first is the strongest, and answers for it."""
        rules, force = self.campaign.scenario.rules, self.battle.forces[side]
        strengths: dict[Formation, float] = {}
        for unit in self.row.units.all():
            if unit.key in force.units:
                share = rules.column_strength if unit.key in force.in_column else 1
                strength = rules.worth(self.position.units[unit.key].equipment) * share
                strengths[unit.formation] = strengths.get(unit.formation, 0) + strength
        return sorted(strengths, key=lambda formation: -strengths[formation])

    def may_name_leader(self, seat: Seat) -> bool:
        return bool(seat.side and any(map(seat.may_submit, self.formations(seat.side))))

    def may_report(self, seat: Seat) -> bool:
        leader = self.leaders.get(seat.side) if seat.side else None
        return self.may_name_leader(seat) or bool(leader and leader.user == seat.user)


def dossiers_of(seat: Seat, stage: Stage) -> list[Dossier]:
    """The battles that are undecided during a stage."""
    campaign, moved = seat.campaign, known(seat, stage).moved
    if not (moved.battles and stage.battles_stage_id):
        return []
    rows = (
        Battle.objects.filter(stage_id=stage.battles_stage_id)
        .select_related("place")
        .prefetch_related(
            Prefetch("units", Unit.objects.select_related("formation")),
            Prefetch("reports", Report.objects.select_related("author")),
            Prefetch("rulings", Ruling.objects.select_related("author")),
            Prefetch("leaders", Leader.objects.select_related("user")),
        )
    )
    declared = {str(battle.hex): battle for battle in moved.battles}
    return [Dossier(campaign, row, declared[row.place.name], moved.position) for row in rows]


def dossier_of(seat: Seat, stage: Stage, place: str) -> Dossier:
    for dossier in dossiers_of(seat, stage):
        if dossier.row.place.name == place:
            return dossier
    raise Http404


def open_dossiers(stage: Stage, moved: rulebook.Moved) -> None:
    """Make a row for each battle that a new battles stage declares."""
    campaign = stage.campaign
    places = campaign.hexes.filter(name__in=[str(battle.hex) for battle in moved.battles])
    by_name = {place.name: place for place in places}
    rows = Battle.objects.bulk_create(
        Battle(stage=stage, place=by_name[str(battle.hex)]) for battle in moved.battles
    )
    units = dict(Unit.objects.filter(formation__campaign=campaign).values_list("key", "pk"))
    Battle.units.through.objects.bulk_create(
        Battle.units.through(battle_id=row.pk, unit_id=units[id])
        for row, battle in zip(rows, moved.battles, strict=True)
        for force in battle.forces.values()
        for id in force.units
    )
