"""Conditions on queued messages. A message is sent only if its condition still holds."""

from enum import StrEnum


class Premise(StrEnum):
    """A newer message with the same premise replaces one that still waits."""

    LINK = "link"
    """A ticket's purpose and token: it still works."""
    INVITATION = "invitation"
    """An invitation: it can still be taken up."""
    APPLICATION = "application"
    """A campaign and a user: their application is unanswered."""
    REQUEST = "request"
    """A decision: it still waits for approval."""
    REMINDER = "reminder"
    """A stage, what is owed, and a user or a side: they still owe some of it."""
    REPORT = "report"
    """A stage and a side or none: the stage has not been rolled back."""
    RULINGS = "rulings"
    """A stage and who is told: the turn still waits there for rulings."""
    PICK = "pick"
    """A stage and a side: it is that side's turn to pick."""

    # The rest are of a battle, and some also of a side.
    FIGHT = "fight"
    """It is still to be played."""
    TIME = "time"
    """It is still to be played, at the time last announced."""
    PROPOSAL = "proposal"
    """The side's proposed times await an answer."""
    WAIVER = "waiver"
    """The side's offer to auto-resolve awaits an answer."""
    CLAIM = "claim"
    """The side's claim of a no-show awaits an answer."""
    RESULT = "result"
    """The side's report stands, and has not been agreed to or ruled on."""
    DISPUTE = "dispute"
    """It still needs a ruling."""
    MISSION = "mission"
    """It still needs a mission. The second part says who is asked, so that each ask is its own."""
    SET_UP = "set-up"
    """The defender's set-up file is still awaited."""

    def of(self, *parts: object) -> str:
        return ":".join([self, *(str(part or "") for part in parts)])


CALLS_TO_ACT = (
    *(Premise.PICK, Premise.FIGHT, Premise.TIME, Premise.PROPOSAL),
    *(Premise.WAIVER, Premise.CLAIM, Premise.RESULT, Premise.SET_UP),
)


def calls_to_act(premise: str) -> bool:
    """Whether all who are told on this premise have something to do."""
    return premise.partition(":")[0] in CALLS_TO_ACT
