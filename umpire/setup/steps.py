"""The wizard's steps, and how far someone has come.

Its state is the answers that differ from the scenario's own, and travels in the page's address. So
the browser's Back button works, and whatever was left alone follows a change of scenario.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.forms import BaseForm

from accounts.models import User
from campaign import clock
from campaign.models import Campaign
from combat.models import BattleSettings
from scenarios.library import LibraryItem
from umpire.setup.forms import (
    BattlesForm,
    GamesForm,
    NameForm,
    PaceForm,
    RulesForm,
    ScenarioForm,
    Section,
    WeekForm,
)
from umpire.setup.founding import found_campaign
from umpire.setup.optional_rules import OptionalRulesForm, PresetForm
from umpire.setup.stand_ins import StandInsForm
from wargame.formats.json_text import Json
from wargame.formats.scenario.presets import with_preset
from wargame.rulebook.schedule.week import Week

F = TypeVar("F", bound=BaseForm)


class Step(NamedTuple):
    key: str
    title: str
    sections: tuple[type[Section | BattlesForm], ...] = ()


STEPS = (
    Step("scenario", "Scenario"),
    Step("deadlines", "Deadlines", (WeekForm,)),
    Step(
        "rules",
        "Rule options",
        (PresetForm, RulesForm, BattlesForm, GamesForm, StandInsForm, PaceForm, OptionalRulesForm),
    ),
    Step("name", "Name and audience", (NameForm,)),
)
TURNS_PREVIEWED = 3


@dataclass(frozen=True)
class Wizard:
    offers: list[LibraryItem]
    answers: Mapping[str, str]

    @cached_property
    def offer(self) -> LibraryItem:
        """The first on offer stands in for one that is not, which the first step then refuses."""
        chosen = self.answers.get("scenario")
        return next((offer for offer in self.offers if offer.key == chosen), self.offers[0])

    @cached_property
    def defaults(self) -> dict[str, str]:
        blanks = (section(self.offer.scenario) for step in STEPS for section in step.sections)
        first = {field.name: field.initial for form in blanks for field in form}
        as_text = {name: "" if value is None else str(value) for name, value in first.items()}
        return as_text | {"scenario": self.offers[0].key}

    @cached_property
    def forms(self) -> dict[Step, list[BaseForm]]:
        data = self.defaults | dict(self.answers)
        forms: dict[Step, list[BaseForm]] = {
            step: [section(self.offer.scenario, data) for section in step.sections]
            for step in STEPS
        }
        return forms | {STEPS[0]: [ScenarioForm(self.offers, data)]}

    def form(self, kind: type[F]) -> F:
        return next(form for step in STEPS for form in self.forms[step] if isinstance(form, kind))

    def answering(self, step: Step, posted: Mapping[str, object]) -> "Wizard":
        """Even a faulty answer is kept, to be mended on its own step."""
        names = (name for form in self.forms[step] for name in form.fields)
        given = {name: str(posted.get(name, "")) for name in names}
        kept = {name: text for name, text in self.answers.items() if name not in given}
        changed = {name: text for name, text in given.items() if text != self.defaults[name]}
        return Wizard(self.offers, kept | changed)

    def first_at_fault(self) -> Step | None:
        return next((s for s in STEPS if not all(form.is_valid() for form in self.forms[s])), None)

    def first_deadlines(self) -> list[tuple[datetime, datetime]]:
        """For orders and for results, turn by turn, if the campaign began now."""
        form, deadlines = self.form(WeekForm), []
        began = opens = clock.now()
        for _ in range(TURNS_PREVIEWED if form.is_valid() else 0):
            orders = form.week().orders_deadline(began, opens)
            deadlines.append((orders, opens := form.week().results_deadline(began, orders)))
        return deadlines

    def document(self) -> Json:
        """Of a wizard with no step at fault."""
        document = self.offer.document
        for form in (form for step in STEPS for form in self.forms[step]):
            if isinstance(form, Section):
                document = form.amended(document)
        # Last, so that it adds to the optional rules that were ticked.
        return with_preset(document, self.form(PresetForm).cleaned_data["preset"])

    def battle_settings(self) -> BattleSettings:
        settings = self.form(BattlesForm).instance
        settings.games = self.form(GamesForm).allowed()
        return settings

    def stand_ins(self) -> int:
        """How many of the units' types something else would play."""
        equipment = self.document()["rules"]["equipment"]
        return sum(bool(equipment[item]["stand_in"]) for item in self.form(StandInsForm).types)

    def found(self, webmaster: User) -> Campaign:
        document = self.document()
        return found_campaign(
            webmaster,
            document,
            week=Week(**document["week"]),
            battles=self.battle_settings(),
            **self.form(NameForm).cleaned_data,
            **self.form(PaceForm).cleaned_data,
        )
