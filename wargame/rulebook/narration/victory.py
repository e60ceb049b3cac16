"""How a campaign stands against its terms of victory, in words."""

from wargame.rulebook.narration.sentences import counted
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import EndRoll, Progress


def still_needed(scenario: Scenario, progress: Progress) -> str:
    """Follows a sentence that says what Red holds."""
    victory = scenario.victory
    if victory.points_needed is None:
        when = f"turn {victory.last_turn}"
        if victory.earliest_end:
            when = f"the last turn, which is one of {victory.earliest_end} to {victory.last_turn}"
        return f"It needs {victory.red_needs} at the end of {when}."
    return (
        f"It has {counted(progress.points, 'victory point')}, and needs {victory.points_needed:,}. "
        f"As things stand, it would end with {victory.projected(progress):,}."
    )


def was_needed(scenario: Scenario, progress: Progress) -> str:
    """The same, once the campaign has been played out."""
    victory = scenario.victory
    if victory.points_needed is None:
        return f"It needed {victory.red_needs}."
    points = counted(victory.projected(progress), "victory point")
    if unplayed := victory.projected(progress) - progress.points:
        points += f", {unplayed:,} of them for the turns that were not played"
    return f"It ended with {points}, and needed {victory.points_needed:,}."


def roll_in_words(turn: int, roll: EndRoll) -> str:
    verdict = "So it was the last." if roll.ends else "So the campaign goes on."
    terms = f"Turn {turn} would be the last on a roll of {roll.ends_on} or less in 100"
    return f"{terms}, and the dice gave {roll.die}. {verdict}"
