"""How a campaign ended."""

from dataclasses import dataclass

from campaign.models import Ending, Stage, StageKind
from campaign.permissions import Seat
from campaign.storage.situations import whole_truth
from wargame.rulebook.scenario.victory import How
from wargame.rulebook.sides import Side


@dataclass(frozen=True)
class Outcome:
    """`words` is a whole sentence. A campaign that a webmaster ended may have no winner."""

    winner: Side | None
    words: str
    played_out: bool = False
    outright: bool = False
    """It was won at once, whatever turns were left."""
    wiped_out: bool = False


def outcome_at(seat: Seat, stage: Stage) -> Outcome | None:
    """None while the campaign goes on."""
    if stage.kind != StageKind.OVER:
        return None
    scenario, names = seat.campaign.scenario, seat.campaign.scenario.side_names
    if not stage.ending:
        # An end that was undone goes back under fog, but its result has been announced.
        victory, position = scenario.victory, whole_truth(seat.campaign, stage)[0].position
        winner, how = victory.decision(position, stage.situation.rules_version)
        if how is How.WIPED_OUT:
            words = (
                f"{names[winner]} has won, because {names[winner.enemy]} has no combat unit left."
            )
            return Outcome(winner, words, played_out=True, outright=True, wiped_out=True)
        if how is How.OUTRIGHT:
            held = f"{len(victory.held_by(winner, position))} of {len(victory.objectives)}"
            words = f"{names[winner]} has won, with {held} objectives on turn {position.turn - 1}."
            return Outcome(winner, words, played_out=True, outright=True)
        return Outcome(winner, f"{names[winner]} has won.", played_out=True)
    if not stage.winner:
        return Outcome(None, "A webmaster ended the campaign, with no winner.")
    winner = Side(stage.winner)
    if stage.ending == Ending.CONCEDED:
        return Outcome(winner, f"{names[winner]} has won, because {names[winner.enemy]} conceded.")
    return Outcome(winner, f"A webmaster ended the campaign, and {names[winner]} has won.")


def reason_for_ending(stage: Stage, outcome: Outcome) -> str:
    """What the webmaster gave, as the log has it. Empty for a campaign that was played out."""
    opening = f"{outcome.words} Reason: "
    logged = stage.log.filter(text__startswith=opening).first() if stage.ending else None
    return logged.text.removeprefix(opening) if logged else ""
