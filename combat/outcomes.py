"""A battle as its pages show it: the two sides, the reports compared, and how it ended."""

from dataclasses import dataclass
from typing import NamedTuple

from campaign.models import Formation, Post
from campaign.seats import Seat
from combat.dossiers import Dossier
from combat.models import Leader, Report
from wargame.rulebook.battle import Force, Unplayed
from wargame.rulebook.forces import Side, Unit
from wargame.rulebook.narration import listed
from wargame.rulebook.reports import Basis
from wargame.rulebook.rules import Posture
from wargame.rulebook.tactical import TacticalForce

SO_FAR = {
    Basis.RULING: "Ruled on",
    Basis.AGREED: "Reports agree",
    Basis.ONE_REPORT: "One report in",
    Basis.NO_REPORT: "No report yet",
    Basis.SPLIT: "Reports differ",
    Basis.DEADLOCK: "Reports differ",
}
IN_THE_END = {
    Basis.RULING: "A webmaster ruled on this battle.",
    Basis.AGREED: "Both sides' reports agreed.",
    Basis.ONE_REPORT: "Only one side reported, so its report stands.",
    Basis.NO_REPORT: "No one reported, so it was auto-resolved.",
    Basis.SPLIT: "The reports differed only in the losses, so each loss is their mean.",
    Basis.DEADLOCK: "The reports differed on who won, so it was auto-resolved.",
}
SUPPORT = {  # T2
    Posture.DELIBERATE_ATTACK: "Top artillery priority, and a cross-attached platoon",
    Posture.DELIBERATE_DEFENSE: "Minefields, and more artillery",
}


@dataclass(frozen=True)
class Party:
    """One side of a battle."""

    side: Side
    force: Force
    tactical: TacticalForce
    units: list[Unit]
    support: str | None
    formation: Formation
    answers: Post | None
    leader: Leader | None
    report: Report | None


class Comparison(NamedTuple):
    """One figure, as each filed report gives it."""

    label: str
    values: list[str | int]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def parties(seat: Seat, dossier: Dossier) -> list[Party]:
    return [_party(seat, dossier, side) for side in Side]


def status(dossier: Dossier) -> str:
    if dossier.walkover and not dossier.ruling:
        return "To be auto-resolved"
    return SO_FAR[dossier.settlement.basis]


def ruling_in_words(dossier: Dossier) -> str | None:
    if not dossier.ruling:
        return None
    scenario, result = dossier.campaign.scenario, dossier.ruling.result
    names = scenario.side_names
    if isinstance(result, Unplayed):
        absent = f", and {names[result.no_show]} did not show" if result.no_show else ""
        return f"the battle is auto-resolved{absent}"
    lost = (f"{names[side]} lost {listed(scenario, result.losses.get(side, {}))}" for side in Side)
    return ". ".join([f"{names[result.winner]} won" if result.winner else "a draw", *lost])


def compared(dossier: Dossier) -> list[Comparison]:
    names = dossier.campaign.scenario.side_names
    results = [dossier.reports[side].result for side in Side if side in dossier.reports]
    rows = [Comparison("Winner", [names[r.winner] if r.winner else "Draw" for r in results])]
    for side in Side:
        for item in dossier.forces[side].fielded:
            lost: list[str | int] = [r.losses.get(side, {}).get(item, 0) for r in results]
            rows.append(Comparison(f"{names[side]} {item} lost", lost))
    return rows


def _party(seat: Seat, dossier: Dossier, side: Side) -> Party:
    force, strongest = dossier.battle.forces[side], dossier.formations(side)[0]
    return Party(
        side=side,
        force=force,
        tactical=dossier.forces[side],
        units=[dossier.position.units[id] for id in force.units],
        support=SUPPORT.get(force.posture),
        formation=strongest,
        answers=seat.in_command(strongest),
        leader=dossier.leaders.get(side),
        report=dossier.reports.get(side),
    )
