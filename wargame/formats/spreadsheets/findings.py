"""The faults, notes and questions that come of reading a file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from wargame.formats.faults import Fault
from wargame.formats.spreadsheets.sheets import CellName, folded

MOST_QUESTIONS = 100
"""On each topic."""
LEAVE_OUT = "(leave out)"
NEW_TYPE = "(new type)"
ANYWAY = "(anyway)"
EVERY_SHEET = "(every sheet)"


class Topic(StrEnum):
    """In the order in which they are asked."""

    SHEET = "sheet"
    LAYOUT = "layout"
    SIDE = "side"
    FORMATION = "formation"
    KIND = "kind"
    COLUMN = "column"
    PLACING = "placing"
    NAMES = "names"
    ISLANDS = "islands"
    GLOBE = "globe"
    GAME = "game"
    ALLIANCE = "alliance"


class Subject(NamedTuple):
    """What a question is about. `key` is a folded name, so one answer serves every spelling."""

    topic: Topic
    key: str = ""


@dataclass(frozen=True)
class Answers:
    """`prices` are for new types of equipment, by folded heading.

    With `accept`, a question that has no answer takes its suggestion.
    """

    choices: Mapping[Subject, str] = field(default_factory=dict)
    prices: Mapping[str, int] = field(default_factory=dict)
    accept: bool = False


class Question(NamedTuple):
    """With no `choices`, the answer is typed."""

    subject: Subject
    words: str
    choices: Mapping[str, str]
    suggestion: str | None = None


class ImportNote(NamedTuple):
    place: CellName | None
    words: str

    def fault(self) -> Fault:
        return Fault(str(self.place or ""), self.words)


@dataclass
class Inquiry:
    """Questions stay listed once answered, so that an answer can be changed."""

    answers: Answers
    faults: dict[ImportNote, None] = field(default_factory=dict)
    notes: dict[ImportNote, None] = field(default_factory=dict)
    questions: dict[Subject, Question] = field(default_factory=dict)
    awaits_acceptance: bool = False
    _asked: Counter[Topic] = field(default_factory=Counter)

    def fault(self, place: CellName | None, words: str) -> None:
        self.faults[ImportNote(place, words)] = None

    def note(self, place: CellName | None, words: str) -> None:
        self.notes[ImportNote(place, words)] = None

    def ask(self, question: Question) -> str | None:
        """The answer, if one was given and it is among the choices."""
        subject = question.subject
        if subject not in self.questions and self._asked[subject.topic] < MOST_QUESTIONS:
            self._asked[subject.topic] += 1
            self.questions[subject] = question
        answer = self.answers.choices.get(subject)
        if answer and (answer in question.choices or not question.choices):
            return answer
        if self.answers.accept:
            return question.suggestion
        self.awaits_acceptance |= bool(question.suggestion)
        return None

    def assume(self, question: Question) -> str:
        """As `ask`, for a question whose suggestion stands until it is changed."""
        awaiting, answer = self.awaits_acceptance, self.ask(question)
        self.awaits_acceptance = awaiting
        return answer or question.suggestion or ""


def about(topic: Topic, name: str) -> Subject:
    return Subject(topic, folded(name) or name)


def in_order(remarks: Iterable[ImportNote]) -> list[ImportNote]:
    """Those on the whole file first, and the rest as one reads the sheets."""
    return sorted(remarks, key=lambda remark: remark.place or ())
