"""What a file leaves open, and where each answer comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.formats.spreadsheets.sheets import folded

LEAVE_OUT, YES, NO = "(leave out)", "yes", "no"


class Topic(StrEnum):
    COLUMN = "column"
    TABLE = "table"
    STATUS = "status"
    SIDE = "side"
    SWAP = "swap"
    CRASHES = "crashes"
    TYPE = "type"
    PLAYER = "player"


@dataclass(frozen=True)
class Question:
    key: str
    topic: Topic
    label: str
    choices: Mapping[str, str]
    answer: str | None
    """None while it is open."""
    automatic: bool
    """Whether the answer is the one that would be given with no one's word."""
    hint: str = ""


@dataclass
class Inquiry:
    """`given` are the answers for this file, and `remembered` those for earlier ones, by key."""

    given: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)

    def ask(
        self,
        topic: Topic,
        subject: str,
        label: str,
        choices: Mapping[str, str],
        *,
        default: str | None = None,
        remember: bool = True,
        hint: str = "",
    ) -> str | None:
        """What was given, or else what is remembered, or else the default."""
        key = key_of(topic, subject)
        offered = (self.given.get(key), self.remembered.get(key) if remember else None, default)
        answer = next((each for each in offered if each in choices), None)
        if answer is None or key not in self.questions:
            asked = Question(key, topic, label, choices, answer, answer == default, hint)
            self.questions[key] = asked
        return answer

    @property
    def open(self) -> list[Question]:
        return [each for each in self.questions.values() if each.answer is None]

    @property
    def decided(self) -> dict[str, str]:
        """The answers that came from people."""
        asked = self.questions.values()
        return {each.key: each.answer for each in asked if each.answer and not each.automatic}


def key_of(topic: Topic, subject: str) -> str:
    """One answer serves every spelling."""
    return f"{topic}:{folded(subject)[:150]}"
