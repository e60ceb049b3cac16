"""Describe what a rollback would undo, and the choices that it offers. None of it is secret."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from campaign import times
from campaign.history import timeline
from campaign.models import Campaign, Conduct, ConductMark, Stage, StageKind
from campaign.storage import dice
from combat.models import Battle, Party
from orders.models import OrderSheet
from umpire.clock.deadlines import what_follows
from umpire.corrections.rollback import (
    GIVEN,
    Inputs,
    edits_made_in,
    first_to_resolve_again,
    fresh_deadline,
)
from wargame.rulebook.narration.sentences import counted, joined
from wargame.rulebook.options.fog.option import Fog

REOPENED = {
    "orders": "Submitted orders become drafts, which their commanders must submit again.",
    "battles": "Reports and rulings are set aside, and both sides must report again. Missions, "
    "picks, times, turn files, no-show claims and threads stay.",
    "ruling": "The rulings made during the wait are set aside. The reports stay.",
}
KEPT = {
    "orders": "Submitted orders stay final. Drafts can still be changed and submitted.",
    "battles": "Reports and rulings count as they did. Those missing can still be filed.",
    "ruling": "Rulings count as they did, and can be replaced.",
}


@dataclass(frozen=True)
class Way:
    inputs: Inputs
    title: str
    words: str


def ways_back(campaign: Campaign, stage: Stage) -> list[Way]:
    given = GIVEN[stage.kind]
    then = f"They are due by {times.moment(fresh_deadline(campaign, stage))}."
    if campaign.current.paused_at:
        then = "The campaign stays paused."
    if dice.was_revealed(stage):
        then += " The turn gets new dice, because its seed was revealed."
    elif dice.was_copied(stage):
        then += " The turn gets new dice, because its seed came from a backup or an archive."
    else:
        then += " The turn keeps its dice, which are still secret."
    ways = [
        Way(Inputs.KEEP, f"Keep the {given}, and give time", f"{KEPT[stage.kind]} {then}"),
        Way(Inputs.REOPEN, f"Reopen the {given}", f"{REOPENED[stage.kind]} {then}"),
    ]
    if first := first_to_resolve_again(campaign, stage):
        words = (
            "The rules now give other moves for the same orders. They are carried out at once, "
            "and their battles must be fought anew."
            if first.kind == StageKind.ORDERS
            else "The turn ends again at once with the same orders, edits, reports, rulings and "
            "dice. It comes out the same unless the rules were fixed."
        )
        words += f" {what_follows(campaign, first)}"
        ways.append(Way(Inputs.REPLAY, "Keep everything, and resolve again now", words))
    return ways


def consequences(campaign: Campaign, stage: Stage) -> Iterator[str]:
    """Sentences that hold for every way back."""
    now, then = timeline.stages_of(campaign), timeline.stages_of(campaign, up_to=stage)
    lost = [each for each in now if each not in then]
    inputs = _inputs_in(lost)
    for each in lost:
        yield f"“{each}” is undone{_with_all_in(each, inputs)}."
    if regained := [f"“{each.name}”" for each in then[:-1] if each.undone]:
        yield f"{joined(regained)} {'count' if regained[1:] else 'counts'} again."
    made_on_resolving = ConductMark.objects.filter(stage=stage).exclude(kind=Conduct.WARNED)
    marks = ConductMark.objects.filter(stage__in=lost).count()
    if marks := marks + (0 if stage.undone else made_on_resolving.count()):
        yield f"Commanders’ records lose {counted(marks, 'conduct mark')}."
    if lost:
        yield "The map, the stores and the units’ honors are again as they were in that stage."
    else:
        yield "The stage starts again."
    if campaign.scenario.rules.option(Fog):
        since = "was revealed at the end" if not campaign.under_fog else "they have seen since"
        yield f"The fog of war is again as it was, but players will remember what {since}."
    elif campaign.scenario.rules.governments and not campaign.keeps_secrets:
        yield "The nations’ secrets are kept again, but players will remember what was revealed."
    yield "The roster and the campaign’s settings stay as they are now."


def _inputs_in(stages: list[Stage]) -> dict[str, Counter[int]]:
    """For each kind of input, how many there are, by the stage's id."""
    submitted = OrderSheet.objects.filter(stage__in=stages).exclude(submitted_at=None)
    reported = Party.objects.filter(battle__stage__in=stages).exclude(report=None)
    ruled = Battle.objects.filter(stage__in=stages).exclude(ruling=None)
    return {
        "submitted order sheet": Counter(submitted.values_list("stage", flat=True)),
        "report": Counter(reported.values_list("battle__stage", flat=True)),
        "ruling": Counter(ruled.values_list("stage", flat=True)),
    }


def _with_all_in(stage: Stage, inputs: dict[str, Counter[int]]) -> str:
    counts = {noun: each[stage.pk] for noun, each in inputs.items()}
    counts["edit"] = len(edits_made_in(stage))
    things = joined([counted(count, noun) for noun, count in counts.items() if count])
    return f", with {things}" if things else ""
