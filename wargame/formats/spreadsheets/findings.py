"""The faults, notes and questions that come of reading a spreadsheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from wargame.formats.faults import Fault
from wargame.formats.spreadsheets.sheets import Place, folded

MOST_QUESTIONS = 100
LEAVE_OUT = "(leave out)"
NEW_TYPE = "(new type)"
ANYWAY = "(anyway)"
EVERY_SHEET = "(every sheet)"


class Topic(StrEnum):
    SHEET = "sheet"
    COLUMN = "column"
    SIDE = "side"
    KIND = "kind"
    PLACING = "placing"


class Subject(NamedTuple):
    """What a question is about. `key` is a folded name, so one answer serves every spelling."""

    topic: Topic
    key: str = ""


@dataclass(frozen=True)
class Answers:
    """`prices` are for new types of equipment, by folded heading."""

    choices: Mapping[Subject, str] = field(default_factory=dict)
    prices: Mapping[str, int] = field(default_factory=dict)


class Question(NamedTuple):
    subject: Subject
    words: str
    choices: Mapping[str, str]
    suggestion: str | None = None


class ImportNote(NamedTuple):
    place: Place | None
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

    def fault(self, place: Place | None, words: str) -> None:
        self.faults[ImportNote(place, words)] = None

    def note(self, place: Place | None, words: str) -> None:
        self.notes[ImportNote(place, words)] = None

    def ask(self, question: Question) -> str | None:
        """The answer, if one was given and it is among the choices."""
        if len(self.questions) < MOST_QUESTIONS:
            self.questions.setdefault(question.subject, question)
        answer = self.answers.choices.get(question.subject)
        return answer if answer in question.choices else None

    def nearest(self, subject: Subject, names: Mapping[str, str]) -> str | None:
        """What to suggest, from choices keyed by folded name. A suggestion is never acted on."""
        if subject in self.questions:
            return self.questions[subject].suggestion
        if len(self.questions) >= MOST_QUESTIONS:
            return None
        key = subject.key[:60]
        akin = [name for name in names if len(name) > 1 and (name in key or name.startswith(key))]
        near = get_close_matches(key, akin or names, n=1, cutoff=0 if akin else 0.65)
        return names[near[0]] if near else None


def about(topic: Topic, name: str) -> Subject:
    return Subject(topic, folded(name) or name)


def in_order(remarks: Iterable[ImportNote]) -> list[ImportNote]:
    """Those on the whole file first, and the rest as one reads the sheets."""
    return sorted(remarks, key=lambda remark: remark.place or ())
