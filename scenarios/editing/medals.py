"""Adding and removing a scenario's own medals."""

from itertools import count

from django import forms

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.operations import Operation
from scenarios.unfinished import id_from
from wargame.formats.json_text import Json
from wargame.formats.sections.medals import LONGEST_NAME, MOST_MEDALS
from wargame.rulebook.scenario.medals import STANDARD_MEDALS


def own_medals(document: Json) -> dict[str, str]:
    """The names of those that are not standard, by id."""
    medals = document.get("medals", {}).items()
    return {id: (each or {}).get("name") or id for id, each in medals if id not in STANDARD_MEDALS}


class AddMedal(Operation):
    title = button = "Add a medal"
    home = "medals"
    name = forms.CharField(max_length=LONGEST_NAME)

    def apply(self, work: DraftContents) -> str:
        name, own = self.cleaned_data["name"], own_medals(work.document)
        if name.casefold() in map(str.casefold, own.values()):
            raise Refused(f"The scenario already has the {name}.")
        if len(own) + len(STANDARD_MEDALS) >= MOST_MEDALS:
            raise Refused(f"A scenario may have {MOST_MEDALS} medals. Remove one first.")
        stem = id_from(name, "medal")
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        free = next(id for id in ids if id not in own and id not in STANDARD_MEDALS)
        work.document.setdefault("medals", {})[free] = {"name": name}
        return f"Add the {name}"


class RemoveMedal(Operation):
    title = button = "Remove a medal"
    hint = "A standard medal is switched off in its own box."
    home = "medals"
    medal = forms.ChoiceField()

    def prepare(self) -> None:
        self.offer("medal", list(own_medals(self.document).items()))

    def is_possible(self) -> bool:
        return bool(own_medals(self.document))

    def apply(self, work: DraftContents) -> str:
        if not (name := own_medals(work.document).get(id := self.cleaned_data["medal"])):
            raise Refused("That medal is no longer in the scenario.")
        del work.document["medals"][id]
        return f"Remove the {name}"
