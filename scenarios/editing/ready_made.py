"""Units from the catalogs, and whole wars proposed from them."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import count, pairwise

from django import forms
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from campaign.refusal import Refused
from scenarios.drafts import DraftContents
from scenarios.editing.forces import OnFormation, new_id
from scenarios.editing.operations import Choices, Operation, chips, side_names
from scenarios.editing.options import forget_removed_units
from wargame.catalogs.catalog import ERAS, ESTIMATES, Catalog, Template, catalog
from wargame.catalogs.proposals import Part, propose
from wargame.catalogs.theater import CannotPropose
from wargame.catalogs.units import provide_for, unit_entry
from wargame.formats.json_text import Json
from wargame.rulebook.sides import Side

LAST_YEARS = (1965, 2005)
"""The last year for which the first era's catalog suits, and the second's."""


def eras() -> Choices:
    return [(era, catalog(era).title) for era in ERAS]


class FromCatalog(Operation):
    """Its other choices depend on the era, which the page's address or the calendar gives."""

    era = forms.ChoiceField(choices=eras, widget=forms.HiddenInput)

    @cached_property
    def catalog(self) -> Catalog:
        if (era := self.asked("era")) not in ERAS:
            day = self.document.get("calendar", {}).get("first_day")
            era = ERAS[bisect_left(LAST_YEARS, int(day[:4]))] if day else ERAS[-1]
        self.initial["era"] = era
        return catalog(era)

    def asked(self, name: str) -> str:
        return str(self.data.get(name) or self.initial.get(name) or "")

    def armies(self) -> Choices:
        return [(id, army.name) for id, army in self.catalog.armies.items()]

    def likely_army(self, side: str, *names: str) -> str:
        """The one that these names mention, or else the side's usual one."""
        named = (
            army.id
            for name in names
            for army in self.catalog.armies.values()
            if army.adjective and {army.name, army.adjective} & _phrases(name)
        )
        return next(named, self.catalog.usual[side])


def _phrases(name: str) -> set[str]:
    words = re.findall(r"\w+", name)
    return {name, *words, *map(" ".join, pairwise(words))}


class PickUnit(FromCatalog, OnFormation):
    title = "Add a unit from a catalog"
    button = "Add it, and place it on the map"
    hint = ESTIMATES

    army = forms.ChoiceField(widget=forms.HiddenInput)
    template = chips("Unit")

    def prepare(self) -> None:
        if (army := self.asked("army")) not in self.catalog.armies:
            own = (
                each
                for each in self.document["formations"]
                if each["id"] == self.asked("formation")
            )
            formation = next(own, {"side": "blue", "name": ""})
            names = [unit["name"] for unit in reversed(self._fellows())]
            side = formation["side"]
            army = self.likely_army(
                side, *names, formation["name"], side_names(self.document)[side]
            )
        self.initial["army"] = army
        self.offer("army", self.armies())
        self.units = self.catalog.armies[army].units
        self.offer("template", [(name, self._described(unit)) for name, unit in self.units.items()])

    def apply(self, work: DraftContents) -> str:
        formation, units = self.chosen(work), work.document["units"]
        army = self.catalog.armies[self.cleaned_data["army"]]
        template, taken = (
            self.units[self.cleaned_data["template"]],
            {each["name"] for each in units},
        )
        numbered = (unit_entry(template, army, number) for number in count(1))
        unit = next(each for each in numbered if each["name"] not in taken)
        self.made = new_id(unit["name"], "unit", units)
        units.append({"id": self.made, "formation": formation["id"], "hex": None} | unit)
        provide_for(work.document, self.catalog, [unit])
        return f"Add {unit['name']}"

    def landing(self) -> tuple[str, ...]:
        # A second click adds nothing, and goes where the first did.
        made = self.made or next((unit["id"] for unit in reversed(self._fellows())), "")
        return ("place-unit", made) if made else super().landing()

    def _fellows(self) -> list[Json]:
        return [u for u in self.document["units"] if u["formation"] == self.asked("formation")]

    def _described(self, unit: Template) -> SafeString:
        held = ", ".join(f"{number:,} {item}" for item, number in unit.equipment.items())
        worth = f"{self.catalog.worth(unit.equipment):,}"
        return format_html(
            '<span>{} <span class="hint">strength {}: {}</span></span>', unit.name, worth, held
        )


class Propose(FromCatalog):
    title = button = "Propose sources, objectives and forces"
    hint = (
        "Sources, objectives and forces follow the front between the sides’ ground, and Red "
        "attacks. If there is no front, some ground changes hands to make one. You can undo it. "
        + ESTIMATES
    )
    home = "forces"

    red = forms.ChoiceField()
    blue = forms.ChoiceField()
    sources = forms.BooleanField(label="Supply sources", required=False, initial=True)
    objectives = forms.BooleanField(label="Objectives", required=False, initial=True)
    forces = forms.BooleanField(label="Forces", required=False, initial=True)

    def prepare(self) -> None:
        document = self.document
        for side, name in side_names(document).items():
            own = (each["name"] for each in document["formations"] if each["side"] == side)
            self.fields[side].label = f"The army of {name}"
            self.fields[side].initial = self.likely_army(side, *own, name)
            self.offer(side, self.armies())
        sources = sum(map(len, document["map"].get("sources", {}).values()))
        for part, number, thing, more in (
            (Part.SOURCES, sources, "source", ""),
            (
                Part.OBJECTIVES,
                len(document["victory"]["objectives"]),
                "objective",
                ", the last turn and the number that Red needs",
            ),
            (
                Part.FORCES,
                len(document["units"]),
                "unit",
                ", their formations and works, and the price list",
            ),
        ):
            if number:
                self.fields[
                    part
                ].help_text = f"Replaces {number:,} {thing}{pluralize(number)}{more}."

    def apply(self, work: DraftContents) -> str:
        given = self.cleaned_data
        if not (parts := [part for part in Part if given[part]]):
            raise Refused("Tick at least one thing to propose.")
        try:
            work.document = propose(
                work.document, given["era"], {s: [given[s]] for s in Side}, parts
            )
        except CannotPropose as error:
            raise Refused(str(error)) from error
        forget_removed_units(work.document)
        return f"Propose {get_text_list([part.value for part in parts], 'and')}"

    def landing(self) -> tuple[str, ...]:
        return ("map",)
