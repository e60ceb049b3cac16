"""A battle as its pages show it: how it stands, the reports compared, and how it ended."""

from typing import NamedTuple

from django.utils.text import capfirst

from combat.dossiers import Dossier, Fate
from combat.exchanges.wording import progress
from combat.models import Report, Ruling
from wargame.rulebook.combat.debriefing import as_debriefed, result_of
from wargame.rulebook.combat.reports import Basis
from wargame.rulebook.forces.units import Holdings
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.planning.forecast import losses_if
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Result, Unplayed

SO_FAR = {
    Basis.RULING: "Ruled on",
    Basis.AGREED: "Reports agree",
    Basis.ONE_REPORT: "One report in",
    Basis.NO_REPORT: "No report yet",
    Basis.NO_SHOW: "No-show claimed",
    Basis.CONTESTED: "Contested",
    Basis.REOPENED: "Reports differ",
    Basis.SPLIT: "Reports differ",
    Basis.DEADLOCK: "Reports differ",
}
IN_THE_END = {
    Basis.RULING: "A webmaster ruled on this battle.",
    Basis.AGREED: "Both sides' reports agreed.",
    Basis.ONE_REPORT: "Only one side reported, so its report stands.",
    Basis.NO_REPORT: "No one reported, so it was auto-resolved.",
    Basis.NO_SHOW: "One side did not take part, so it was auto-resolved to the other's advantage.",
    Basis.CONTESTED: "The sides disagreed on whether it was played, and no ruling came.",
    Basis.REOPENED: "A report was amended after both had agreed, so what they agreed on stands.",
    Basis.SPLIT: "The reports differed only in the losses, so each loss is their mean.",
    Basis.DEADLOCK: "The reports differed on who won, so it was auto-resolved.",
}
WHY_UNPLAYED = {
    Fate.COMPUTER: "The computer commanded in it and no one volunteered",
    Fate.WAIVED: "Both sides agreed not to play it",
    Fate.WALKOVER: "The odds were too uneven for it to be played",
}


class Comparison(NamedTuple):
    """One figure, as each report gives it."""

    label: str
    values: list[str | int]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def status(dossier: Dossier) -> str:
    basis = dossier.settlement.basis
    if dossier.fate is Fate.TO_BE_PICKED and not dossier.ruling:
        return "To be picked"
    if not (dossier.live or dossier.ruling):
        return "To be auto-resolved"
    if (exchange := dossier.exchange) and basis in (Basis.NO_REPORT, Basis.NO_SHOW):
        if exchange.ending:
            return "Moves came late" if basis is Basis.NO_SHOW else "To be reported"
        return "Move overdue" if exchange.overdue else capfirst(progress(exchange))
    if basis is Basis.NO_SHOW and not any(party.claim for party in dossier.parties.values()):
        return "Proposal unanswered"
    return SO_FAR[basis]


def how_it_was_settled(dossier: Dossier) -> str:
    result = dossier.settlement.result
    if dossier.exchange and not dossier.ruling and isinstance(result, Unplayed) and result.no_show:
        late = dossier.campaign.scenario.side_names[result.no_show]
        return f"{late} sat on its moves, so it was auto-resolved to the other side's advantage."
    if dossier.live or dossier.ruling:
        return IN_THE_END[dossier.settlement.basis]
    why = WHY_UNPLAYED.get(dossier.fate, "It was not one of the battles to be played")
    return f"{why}, so it was auto-resolved."


def if_cut_short(dossier: Dossier) -> str | None:
    """What closing the reports now would decide against a side that still has time to answer."""
    names = dossier.campaign.scenario.side_names
    basis, result = dossier.settlement_if_closed_now()
    if basis is Basis.ONE_REPORT:
        (side,) = dossier.reports
        return f"{names[side.enemy]} has not answered {names[side]}’s report, which would stand."
    if basis is Basis.NO_SHOW and isinstance(result, Unplayed) and (absent := result.no_show):
        claimed = dossier.parties[absent.enemy].claim
        matter = "claim of a no-show" if claimed else "proposal of a time"
        matter = "moves in time" if dossier.exchange else matter
        own, enemy = names[absent], names[absent.enemy]
        return (
            f"{own} has not answered {enemy}’s {matter}. It would be auto-resolved with "
            f"{enemy}’s strength counted {dossier.rules.auto_resolver.no_show_advantage:g} times."
        )
    if dossier.exchange and dossier.awaits_moves and dossier.under_way and not dossier.ruling:
        return f"The sides are in {progress(dossier.exchange)}. It would be auto-resolved."
    return None


def in_words(dossier: Dossier, result: Result | Unplayed) -> str:
    names = dossier.campaign.scenario.side_names
    if isinstance(result, Unplayed):
        absent = f", and {names[result.no_show]} did not show" if result.no_show else ""
        return f"The battle is auto-resolved{absent}."
    sentences = [f"{names[result.winner]} won." if result.winner else f"A {result.verdict}."]
    for side in Side:
        lost = [f"{count} {name}" for name, count in result.losses.get(side, {}).items() if count]
        sentences.append(f"{names[side]} lost {joined(lost) or 'nothing'}.")
    return " ".join(sentences)


def compared(dossier: Dossier) -> list[Comparison]:
    """Only what one report or the other says was lost."""
    names = dossier.campaign.scenario.side_names
    results = [report.result for report in dossier.reports.values()]
    winners = (names[r.winner] if r.winner else r.verdict.capitalize() for r in results)
    rows = [Comparison("Winner", [*winners])]
    for side in Side:
        for name in as_debriefed(dossier.rules, dossier.forces[side]):
            lost: list[str | int] = [r.losses.get(side, {}).get(name, 0) for r in results]
            if any(lost):
                rows.append(Comparison(f"{names[side]} {name} lost", lost))
    return rows


def earlier_versions(dossier: Dossier) -> list[tuple[Report, str]]:
    """Reports that were amended or set aside, newest first."""
    reports = dossier.row.reports.select_related("author").reverse()
    counting = dossier.reports.values()
    return [(each, in_words(dossier, each.result)) for each in reports if each not in counting]


def earlier_rulings(dossier: Dossier) -> list[tuple[Ruling, str]]:
    """Those before the ruling in force, newest first."""
    if not dossier.ruling:
        return []
    rulings = dossier.row.rulings.filter(pk__lt=dossier.ruling.pk).select_related("author")
    return [(each, in_words(dossier, each.result)) for each in rulings.reverse()]


def losses_on_the_map(dossier: Dossier, debriefed: Result) -> dict[Side, Holdings]:
    result = result_of(dossier.rules, dossier.forces, debriefed)
    return losses_if(dossier.rules, dossier.position, dossier.battle, result)
