"""Standing orders in plain words."""

from collections.abc import Mapping

from wargame.rulebook.planning.standing_orders import Aim, Ending, Progress, StandingOrder
from wargame.rulebook.scenario.definition import Scenario

CHOICES: Mapping[Aim, str] = {
    Aim.MARCH: "March to…",
    Aim.DIG: "Keep digging",
    Aim.REPLACE: "Keep taking replacements",
}
REASONS: Mapping[Ending, str] = {
    Ending.ARRIVED: "it has arrived",
    Ending.CONTACT: "it is in contact with the enemy",
    Ending.NO_ROUTE: "it has no route there",
    Ending.WORKS_COMPLETE: "its works are complete",
    Ending.CANNOT_DIG: "it cannot dig",
    Ending.FULL_STRENGTH: "it is at full strength",
    Ending.NO_POINTS: "its formation has too few points",
    Ending.CUT_OFF: "it is out of supply",
    Ending.BATTLE: "it made contact, and fought a battle",
    Ending.DRIVEN_BACK: "it was driven back",
    Ending.COMPUTER: "the computer gave last turn’s orders",
}
WAITS: Mapping[Aim, str] = {
    Aim.MARCH: "It waits this turn: there is no room ahead, or it cannot move.",
    Aim.REPLACE: "It waits this turn: other lines take the points, or there is no room for more.",
}


def describe(scenario: Scenario, order: StandingOrder) -> str:
    return f"March to {scenario.place(order.to)}" if order.to else CHOICES[order.aim]


def state_of(scenario: Scenario, progress: Progress, steps: int | None) -> str:
    """`steps` are those of this turn's order, or None if the unit holds."""
    if progress.ending:
        return f"“{describe(scenario, progress.order)}” has ended: {REASONS[progress.ending]}."
    if steps is None:
        return WAITS.get(progress.order.aim, "")
    if progress.order.aim is not Aim.MARCH:
        return ""
    left = len(progress.route) - 1 - steps
    hexes = "hex" if left == 1 else "hexes"
    return f"{left} {hexes} to go after this turn." if left else "It arrives this turn."
