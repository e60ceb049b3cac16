"""The pages of settings. A key that the format gains appears on one of them by itself."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any, get_args

from django import forms
from django.utils.safestring import SafeString, mark_safe

from accounts.zones import zone_choices
from scenarios.editing.equipment import rules_of
from scenarios.editing.operations import side_names, words_for
from scenarios.editing.tables import TABLES
from scenarios.settings.forms import Group, Settings, paged
from scenarios.settings.options import Switches
from scenarios.settings.schema_fields import Blank, blanks_for, schema_at, value_at
from scenarios.settings.wording import HEADINGS, Path, hint_for, label_of
from scenarios.unfinished import read_unfinished
from wargame.cartography.medals import draw_medal
from wargame.cartography.svg import SIDE
from wargame.formats.faults import place_of
from wargame.formats.json_text import Json
from wargame.formats.scenario.schema import with_words
from wargame.formats.sections.medals import COLOR_WORDS, MedalSection, medals_with
from wargame.formats.sections.missions import Case, MissionsSection
from wargame.formats.sections.setting import setting_for
from wargame.formats.vocabulary import ARM_SYMBOLS, KINDS, SIZE_SYMBOLS, TERRAIN, words_of
from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.terrain import Terrain
from wargame.rulebook.scenario.medals import STANDARD_MEDALS
from wargame.rulebook.schedule.periods import standard_periods
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side

ELSEWHERE = ("$schema", "format", "map", "geography", "control", "works", "formations", "units")


def table(title: str, blanks: Iterable[Blank], hint: str = "") -> Group:
    """Each row holds the blanks that share a parent."""
    rows = {str(key): list(row) for key, row in groupby(blanks, lambda blank: blank.path[-2])}
    columns = tuple(str(blank.field.label) for blank in next(iter(rows.values()), ()))
    return Group(title, rows, hint, columns)


class Section(Settings):
    def blanks_at(self, *path: str) -> Iterator[Blank]:
        required = path[-1] in schema_at(*path[:-1]).get("required", ())
        schema = with_words(schema_at(*path), words_of(self.document))
        return blanks_for(schema, self.shown, path, required)

    def grouped(self, blanks: Iterable[Blank]) -> Iterator[Group]:
        """One group for each part of the file. An optional part goes under its switch."""
        parts: dict[Path, list[Blank]] = {}
        for blank in blanks:
            switches = (path for path, row in parts.items() if row[0].switch)
            owner = next((path for path in switches if blank.path[: len(path)] == path), None)
            parts.setdefault(blank.path if blank.switch else owner or blank.path[:-1], []).append(
                blank
            )
        for path, row in parts.items():
            title = HEADINGS.get(place_of(path)) or label_of(path)
            yield Group(title, {"": row}, "" if row[0].switch else hint_for(path, ""))

    def suggest(self, blanks: Iterable[Blank], usual: Json) -> Iterator[Blank]:
        """Show in each empty field what applies while it stays empty."""
        for blank in blanks:
            value = value_at(usual, blank.path[1:])
            if value is not None:
                shown = f"{value:.4g}" if isinstance(value, float) else value
                blank.field.widget.attrs["placeholder"] = shown
            yield blank


class Basics(Section):
    heading = "Title and sides"

    def filled_in(self) -> Json:
        unfinished, words = read_unfinished(self.document), words_of(self.document).tables
        setting = setting_for(unfinished.game)
        honorifics, self.words = (
            setting.honorifics_with(unfinished.sides),
            setting.names_with(
                unfinished.names, map(Kind, words[KINDS]), map(Terrain, words[TERRAIN])
            ),
        )
        sides: Json = {
            side.value: {"name": side_names(self.document)[side], "color": color}
            | {k: v for k, v in self.document.get("sides", {}).get(side, {}).items() if v}
            | {"honorific": asdict(honorifics[side]) if side in honorifics else None}
            for side, color in SIDE.items()
        }
        for each in sides.values():
            each["color"] = each["color"].lower()  # as a browser posts it
        # An empty list of words shows a field for every one that could be given.
        names = {
            key: dict.fromkeys(each)
            for key, each in asdict(self.words).items()
            if isinstance(each, dict)
        }
        own = self.document.get("names", {})
        names = own | {key: each | own.get(key, {}) for key, each in names.items()}
        return self.document | {"sides": sides, "names": names}

    def arrange(self) -> Iterator[Group]:
        taken = {*ELSEWHERE, *Schedule.keys, *Missions.keys, *RuleNumbers.keys, *Switches.keys}
        taken |= {"title", "sides", "game", "names", "symbols", *Medals.keys}
        rest = [key for key in schema_at()["properties"] if key not in taken]
        blanks = [blank for key in ("title", *rest) for blank in self.blanks_at(key)]
        scale = next(self.blanks_at("geography", "km_per_hex"))
        for blank in blanks:
            if blank.path == ("surprised",):
                assert isinstance(blank.field, forms.ChoiceField)
                blank.field.choices = [("", "Neither"), *side_names(self.document).items()]
        first, *others = self.grouped(blanks)
        yield Group(first.title, {"": [*first.rows[""], scale]})
        for side, row in groupby(self.blanks_at("sides"), lambda blank: blank.path[1]):
            blanks = list(row)
            for blank in blanks:
                if blank.path[-1] == "color":
                    blank.field.widget = forms.ColorInput()
            role = "attacker, who must take the objectives" if side == "red" else "defender"
            yield Group(f"The {role}", {"": blanks})
        yield from self.grouped(self.blanks_at("game"))
        yield from self.grouped(self.suggest(self.blanks_at("names"), asdict(self.words)))
        yield from others

    def write(self, document: Json, values: dict[Path, Any]) -> None:
        super().write(document, values)
        for side, given in document.get("sides", {}).items():
            given.setdefault("name", self.shown["sides"][side]["name"])


class Schedule(Section):
    heading = "Victory and the week"
    keys = ("victory", "week", "periods")

    def arrange(self) -> Iterator[Group]:
        victory = [blank for blank in self.blanks_at("victory") if "objectives" not in blank.path]
        count = len(self.document["victory"].get("objectives", ()))
        yield Group("Victory", {"": victory}, f"Objectives placed on the map so far: {count}.")
        week = list(self.blanks_at("week"))
        for blank in week:
            if blank.path[-1] == "zone":
                zones = {blank.field.initial: blank.field.initial} | dict(zone_choices())
                blank.field.widget = forms.Select(choices=sorted(zones.items()))
        yield from self.grouped(week)
        usual = standard_periods(Week(**self.document.get("week", {})))
        yield from self.grouped(self.suggest(self.blanks_at("periods"), asdict(usual)))


class Missions(Section):
    heading = "Mission sheets"
    hint = "All of this is optional, and none of it changes how a turn resolves."
    keys = ("globe", "calendar", "missions")

    def arrange(self) -> Iterator[Group]:
        usual = asdict(
            setting_for(read_unfinished(self.document).game).missions_with(MissionsSection())
        )
        usual["call_signs"] = {side: "\n".join(each) for side, each in usual["call_signs"].items()}
        yield from self.grouped(self.blanks_at("globe"))
        yield from self.grouped(self.blanks_at("calendar"))
        yield from self.grouped(self.suggest(self.blanks_at("missions"), usual))

    def filled_in(self) -> Json:
        """With every row of each table, not only those that the file has."""
        own = self.document.get("missions", {})
        cases = dict.fromkeys(get_args(Case))
        tables = {"call_signs": dict.fromkeys(map(str, SIDE)), "tubes": cases, "rounds": cases}
        rows = {key: each | own.get(key, {}) for key, each in tables.items()}
        return self.document | {"missions": own | rows}


class Medals(Section):
    heading = "Medals"
    hint = (
        "Commanders recommend some of these, and the rest come by themselves. A ribbon's stripe "
        f"is a color such as #b03030, or one of {', '.join(COLOR_WORDS)}. Side is the wearer's."
    )
    keys = ("medals",)

    def filled_in(self) -> Json:
        """With the standard medals, even those that are off."""
        self.file = read_unfinished(self.document)
        medals = {
            id: (self.file.medals.get(id) or MedalSection()).medal(id)
            for id in (*STANDARD_MEDALS, *self.file.medals)
        }
        shown = {
            id: asdict(medal)
            | {"names": {side.value: medal.names.get(side) for side in Side}}
            | {"ribbon": list(medal.ribbon)}
            for id, medal in medals.items()
        }
        return {"medals": shown}

    def arrange(self) -> Iterator[Group]:
        earned = medals_with(self.file.medals)
        for id, row in groupby(self.blanks_at("medals"), lambda blank: str(blank.path[1])):
            switch, *blanks = row
            switch.field.initial = id in earned
            for field in (blank.field for blank in blanks):
                if isinstance(field, forms.ChoiceField):
                    field.choices = [choice for choice in field.widget.choices if choice[0]]
            blanks = [switch, *blanks] if id in STANDARD_MEDALS else blanks
            yield Group(self.shown["medals"][id]["name"], {"": blanks})

    def previews(self) -> Iterator[tuple[str, list[SafeString]]]:
        colors = {side: each.color for side, each in self.file.sides.items() if each.color}
        for medal in medals_with(self.file.medals).values():
            yield medal.name, [mark_safe(draw_medal(medal, side, colors)) for side in Side]


class OnRules(Section):
    def filled_in(self) -> Json:
        return {"rules": rules_of(self.document)}


class Prices(OnRules):
    heading = "Equipment"
    hint = (
        "A price is both what a replacement costs and what the type counts for in a unit's "
        "strength. A type that your game lacks is played as another."
    )
    keys = ("rules.equipment", "rules.standard_equipment")

    def arrange(self) -> Iterator[Group]:
        prices = self.shown["rules"]["equipment"]
        self.pages = paged(sorted(prices, key=str.casefold))
        # A type that was added since may have pushed one of the posting page's onto the next.
        posted = [item for item in prices if self.was_posted(("rules", "equipment", item, "price"))]
        page = posted or self.pages.get(self.part or "1", [])
        self.shown["rules"]["equipment"] = {item: prices[item] for item in page}
        yield table("Price list", self.blanks_at("rules", "equipment") if page else ())


class Calculator(OnRules):
    heading = "Calculator"
    hint = (
        "A side's losses in the tactical battle are multiplied by these, according to its "
        "posture, the enemy's and its own odds (B6)."
    )
    keys = ("rules.calculator",)

    def arrange(self) -> Iterator[Group]:
        rows = {
            f"{words_for(str(own))} against {words_for(str(enemy)).lower()}": list(row)
            for (own, enemy), row in groupby(
                self.blanks_at("rules", "calculator"), lambda b: b.path[2:4]
            )
        }
        odds = _odds(len(next(iter(rows.values()))))
        for row in rows.values():
            for blank, column in zip(row, odds, strict=True):
                blank.field.label = column
        yield Group("Multipliers", rows, columns=odds)

    def name_for(self, path: Path) -> str:
        """By its odds, since a cell's place in its row moves when columns are added."""
        odds = _odds(len(value_at(self.shown, path[:-1])))[int(path[-1])]
        return f"{super().name_for(path[:-1])}.{odds.replace(':', 'to')}"


def _odds(columns: int) -> tuple[str, ...]:
    best = (columns + 1) // 2
    return (*(f"1:{n}" for n in range(best, 1, -1)), *(f"{n}:1" for n in range(1, best + 1)))


class RuleNumbers(OnRules):
    heading = "Rules"
    hint = (
        "The standard numbers suit most campaigns. A code such as G3 is the rule's, in the guide."
    )
    keys = ("rules",)

    def arrange(self) -> Iterator[Group]:
        apart = (*Prices.keys, *Calculator.keys, *Switches.keys, "rules.kinds")
        keys = [key for key in schema_at("rules")["properties"] if f"rules.{key}" not in apart]
        first, *others = self.grouped(b for key in keys for b in self.blanks_at("rules", key))
        kinds = table("Kinds of unit", self.blanks_at("rules", "kinds"))
        rows = {words_for(kind): row for kind, row in kinds.rows.items()}
        yield from (first, replace(kinds, rows=rows), *others)


class Tables(Section):
    heading = "Own terrain and symbols"
    hint = (
        "Add a kind of unit, a terrain, or an arm or size for counters. A kind’s numbers are under "
        "Rules, and the words for kinds and terrain under Title and sides."
    )
    keys = (TERRAIN, "symbols")

    def arrange(self) -> Iterator[Group]:
        for place in (TERRAIN, ARM_SYMBOLS, SIZE_SYMBOLS):
            for path, row in groupby(self.blanks_at(*place.split(".")), lambda b: b.path[:3]):
                yield Group(f"{TABLES[place]}: {words_for(str(path[-1]))}", {"": list(row)})


SECTIONS: dict[str, type[Settings]] = {
    "equipment": Prices,
    "calculator": Calculator,
    "schedule": Schedule,
    "missions": Missions,
    "medals": Medals,
    "tables": Tables,
    "options": Switches,
    "rules": RuleNumbers,
    "basics": Basics,
}
"""By route, the narrowest first."""
