"""An option's part of a national sheet, made from the types of its `Directive`."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Any, ClassVar, Union, get_args, get_origin, get_type_hints

from django import forms

from wargame.formats.faults import BadFile
from wargame.formats.fields import validated
from wargame.formats.json_text import Json
from wargame.formats.sections.options import DirectivesSection, given_in, plain
from wargame.rulebook.map.places import Place
from wargame.rulebook.rules.nationhood import FormationId
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.state.hooks import OptionHooks
from wargame.rulebook.state.position import Position

SPARE_ROWS = 3
MOST_ROWS = 100
NOT_OFFERED = "It has something that this sheet does not offer. See the sheet’s `choices`."


@dataclass
class Block:
    """One field of a directive. Each cell is a key and the name of a form field."""

    name: str
    hint: str
    shape: str
    rows: list[dict[str, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return _label(self.name)


class PartForm(forms.Form):
    """An option's part of the sheet. It shows `shown`, and if it is valid has a `directive`."""

    template: ClassVar[str]
    directive: object

    def __init__(
        self,
        scenario: Scenario,
        position: Position,
        government: str,
        option: OptionHooks,
        shown: object,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, prefix=option.name, use_required_attribute=False)
        self.scenario, self.position, self.government = scenario, position, government
        self.option, self.shown = option, shown
        self.choices: dict[str, dict[str, str]] = {}
        """What each field may hold, for the API."""
        self.add_fields()

    @property
    def facts(self) -> list[Fact]:
        about = self.position.formations[self.government]
        return list(self.option.facts(self.scenario.rules, self.position, about))

    def add_fields(self) -> None:
        raise NotImplementedError

    def in_words(self) -> list[str]:
        """What it shows, a line for each decision."""
        raise NotImplementedError

    def faults(self) -> list[str]:
        """Why the page could not have given what it shows, for a directive from the API."""
        raise NotImplementedError


class DirectiveForm(PartForm):
    """Fields are named by position, since a key may be anyone's text."""

    template = "orders/national/_blocks.html"

    def add_fields(self) -> None:
        kind = self.option.Directive
        assert kind
        self._stored, hints = plain(self.shown), get_type_hints(kind)
        blocks = (self._block(each, hints[each.name]) for each in fields(kind))
        self.blocks = [block for block in blocks if any(block.rows)]

    @property
    def layout(self) -> list[tuple[Block, list[list[forms.BoundField]]]]:
        return [(b, [[self[name] for name in row.values()] for row in b.rows]) for b in self.blocks]

    def clean(self) -> None:
        if self.errors:
            return
        given = {block.name: self._value(block) for block in self.blocks}
        written = self._stored_but_not_offered() | {k: v for k, v in given.items() if v is not None}
        try:
            (self.directive,) = given_in(validated(DirectivesSection, {self.option.name: written}))
        except BadFile as error:
            fault = error.faults[0]
            raise forms.ValidationError(
                f"{_label(fault.field.split('.')[-1])}: {fault.cause}."
            ) from None

    def in_words(self) -> list[str]:
        lines = []
        for block in self.blocks:
            for row in block.rows:
                cells = [self.fields[name] for name in row.values()]
                if block.shape == "rows" and cells[0].initial in (None, ""):
                    continue
                if said := [words for cell in cells if (words := _said(cell, block))]:
                    lines.append(f"{block.title}: {'; '.join(said)}")
        return lines

    def faults(self) -> list[str]:
        data = {self.add_prefix(name): each.initial for name, each in self.fields.items()}
        about = self.scenario, self.position, self.government, self.option
        typed = DirectiveForm(*about, self.shown, data)
        if not typed.is_valid():
            return [str(cause) for causes in typed.errors.values() for cause in causes]
        return [] if _pruned(plain(typed.directive)) == _pruned(self._stored) else [NOT_OFFERED]

    def _stored_but_not_offered(self) -> Json:
        """A field with nothing to choose stays as the option has it standing."""
        usual = self.option.standing_directive(self.scenario.rules, self.position, self.government)
        offered = {block.name for block in self.blocks}
        return {name: value for name, value in plain(usual).items() if name not in offered}

    def _block(self, of: Field[Any], kind: Any) -> Block:
        name, stored, parts = of.name, self._stored[of.name], get_args(kind)
        block = Block(name, of.metadata.get("meaning", ""), "one")
        if get_origin(kind) is Mapping:
            block.shape = "table"
            keys = self._choices(name, parts[0]) or {}
            block.rows = [
                self._cell(
                    f"{name}-{n}", key, f"{name}.{key}", parts[1], of, words, stored.get(key)
                )
                for n, (key, words) in enumerate(keys.items())
            ]
        elif get_origin(kind) is tuple and is_dataclass(parts[0]):
            block.shape = "rows"
            posted = sum(key.startswith(self.add_prefix(f"{name}-")) for key in self.data)
            count = max(len(stored) + SPARE_ROWS, posted // len(fields(parts[0])))
            rows: list[Json] = [*stored, *[{}] * MOST_ROWS][: min(count, MOST_ROWS)]
            block.rows = [self._row(name, n, parts[0], row) for n, row in enumerate(rows)]
        elif get_origin(kind) is tuple:
            block.shape = "ticks"
            block.rows = [
                self._cell(f"{name}-{n}", key, name, bool, of, words, key in stored)
                for n, (key, words) in enumerate((self._choices(name, parts[0]) or {}).items())
            ]
        else:
            block.rows = [self._cell(name, name, name, kind, of, block.title, stored)]
        return block

    def _row(self, name: str, number: int, kind: Any, stored: Json) -> dict[str, str]:
        """Its first field says whether it is used, so without that there is no row."""
        row: dict[str, str] = {}
        for each in fields(kind):
            path, hint = f"{name}.{each.name}", get_type_hints(kind)[each.name]
            id, value = f"{name}-{number}-{each.name}", stored.get(each.name)
            row |= self._cell(id, each.name, path, hint, each, _label(each.name), value)
            if not row:
                break
        return row

    def _cell(
        self, name: str, key: str, path: str, kind: Any, of: Field[Any], label: str, value: Any
    ) -> dict[str, str]:
        """Nothing, if there is nothing to choose."""
        if get_origin(kind) in (Union, UnionType):
            kind = next(each for each in get_args(kind) if each is not NoneType)
        cell: forms.Field
        if kind is bool:
            cell = forms.BooleanField()
        elif kind in (int, float):
            number = forms.IntegerField if kind is int else forms.FloatField
            cell = number(
                min_value=of.metadata.get("least", 0), max_value=of.metadata.get("most", 10**6)
            )
        elif (choices := self._choices(path, kind, of.metadata.get("of_units", False))) is None:
            cell = PlaceField(self.position) if kind is Place else forms.CharField(max_length=200)
        elif choices:
            cell = forms.ChoiceField(
                choices=[("", of.metadata.get("blank", "None")), *choices.items()]
            )
        else:
            return {}
        cell.label, cell.initial, cell.required = label, value, False
        self.fields[name] = cell
        return {key: name}

    def _choices(self, path: str, kind: Any, of_units: bool = False) -> dict[str, str] | None:
        found = self.option.choices(self.scenario.rules, self.position, self.government, path)
        if found is None and isinstance(kind, type) and issubclass(kind, Enum):
            found = {each: _label(each.name.lower()) for each in kind}
        if found is None:
            return None
        # Only the scenario has these names, and an option does not see it.
        if of_units:
            found = {id: f"{self.scenario.insignia[id].name}: {found[id]}" for id in found}
        elif kind is FormationId:
            found = {id: self.scenario.formation_names[id] for id in found}
        return self.choices.setdefault(path, {str(value): words for value, words in found.items()})

    def _value(self, block: Block) -> Any:
        rows = [{key: self.cleaned_data[name] for key, name in r.items()} for r in block.rows if r]
        if block.shape == "rows":
            used = (row for row in rows if next(iter(row.values())) not in (None, ""))
            return [{key: each for key, each in r.items() if each not in (None, "")} for r in used]
        if block.shape == "one":
            return None if (value := rows[0][block.name]) == "" else value
        table = {key: each for row in rows for key, each in row.items() if each}
        return table if block.shape == "table" else list(table)


class PlaceField(forms.CharField):
    def __init__(self, position: Position) -> None:
        super().__init__(max_length=200)
        self.graph = position.board.graph

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return str(self.graph.read(typed)) if typed else ""
        except ValueError as error:
            raise forms.ValidationError(f"Choose another place: {error}.") from None


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _said(cell: forms.Field, block: Block) -> str:
    if not cell.initial:
        return ""
    if isinstance(cell, forms.BooleanField):
        return "yes" if block.shape == "one" else str(cell.label)
    choices = dict(getattr(cell, "choices", ()))
    value = str(choices.get(cell.initial, cell.initial))
    return value if block.shape == "one" else f"{cell.label}, {value}"


def _pruned(value: Any) -> Any:
    """Without the entries that say nothing, and whatever the order of a list of choices."""
    if isinstance(value, dict):
        return {key: _pruned(each) for key, each in value.items() if each}
    if isinstance(value, list):
        return sorted(map(repr, map(_pruned, value)))
    return value
