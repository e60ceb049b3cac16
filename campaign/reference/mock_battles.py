"""The calculator under an optional resolver: an assault between forces that the reader makes up."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField

from campaign.reference.calculator import ENEMY, OWN, figure_field
from wargame.rulebook.combat.resolver import resolver_of
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.forces.units import BRIGADE, Formation, Holdings, Unit
from wargame.rulebook.map.board import Board
from wargame.rulebook.map.geography import Course, Geography
from wargame.rulebook.map.hex_grid import HexGrid
from wargame.rulebook.map.places import Hex, Place
from wargame.rulebook.options.battles.delay import Prospects, prospects
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps.battles import declare_attacks

START, TARGET = Hex(1, 1), Hex(2, 1)
ROLES = {OWN: "attacking", ENEMY: "defending"}
MOST_TYPES = 200
"""The form must fit in an address."""


class Forecast(NamedTuple):
    battle: Battle
    side: Side
    chances: Prospects
    facts: list[Fact]


class MockBattleForm(forms.Form):
    terrain = forms.ChoiceField(
        label="The defender’s terrain",
        required=False,
        error_messages={"invalid_choice": "Choose the terrain from the list."},
    )
    river = forms.BooleanField(label="The attack crosses a river", required=False)
    dug_in = forms.BooleanField(label="It is a deliberate defense", required=False)

    def __init__(self, scenario: Scenario, data: Mapping[str, Any] | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.scenario, self.rules = scenario, scenario.rules
        names = [(kind, name.capitalize()) for kind, name in scenario.names.terrain.items()]
        self.fields["terrain"].choices = names  # type: ignore[attr-defined]
        used = {item: 0 for unit in scenario.opening.units.values() for item in unit.authorized}
        used |= {item: 0 for unit in scenario.opening.units.values() for item in unit.equipment}
        self.items = self.rules.dearest_first(used)[:MOST_TYPES]
        for place, item in enumerate(self.items):
            for side, role in ROLES.items():
                label = f"{item} {role}"
                field = self.fields[_key(side, place)] = figure_field(label.replace("%", "%%"), 0)
                field.widget.attrs |= {"aria-label": label, "placeholder": "0"}

    def example(self, *, under_fog: bool) -> dict[str, str]:
        """The strongest unit against the other side's weakest, unless fog hides what they have."""
        if under_fog:
            return {_key(OWN, 0): "6", _key(ENEMY, 0): "2"}
        units = [unit for unit in self.scenario.opening.units.values() if unit.equipment]
        units.sort(key=lambda unit: -self.rules.worth(unit.equipment))
        enemies = [unit for unit in units if unit.side is not units[0].side]
        return {
            _key(side, place): str(unit.equipment[item])
            for side, unit in zip(ROLES, units[:1] + enemies[-1:], strict=False)
            for place, item in enumerate(self.items)
            if item in unit.equipment
        }

    def rows(self) -> Iterator[tuple[str, list[BoundField]]]:
        for place, item in enumerate(self.items):
            yield item, [self[_key(side, place)] for side in ROLES]

    def clean(self) -> None:
        if not self.errors and not all(map(self._holdings, ROLES)):
            self.add_error(None, "Give each side at least one piece of equipment.")

    def forecast(self) -> Forecast:
        rules, position = self.rules, self._position()
        attack = {OWN.value: Thrust(START, (TARGET,))}
        turn = Moving(Table(rules, position), Orders(), attacks=attack)
        declare_attacks(turn)
        battle, resolver = turn.battles[0], resolver_of(rules)
        facts = list(resolver.facts(rules, position, battle))
        return Forecast(battle, OWN, prospects(rules, position, battle, OWN), facts)

    def _holdings(self, side: Side) -> Holdings:
        counts = (self.cleaned_data[_key(side, place)] for place in range(len(self.items)))
        return {item: count for item, count in zip(self.items, counts, strict=True) if count}

    def _position(self) -> Position:
        """Two hexes, each with a unit that stands on its own supply source."""
        given, hexes = self.cleaned_data, {OWN: START, ENEMY: TARGET}
        land = Geography(
            terrain={TARGET: given["terrain"]} if given["terrain"] else {},
            rivers=(Course("", ((START, TARGET),)),) * given["river"],
            terrain_types=self.scenario.geography.terrain_types,
        )
        sources: dict[Side, tuple[Place, ...]] = {side: (hex,) for side, hex in hexes.items()}
        board = Board(HexGrid(2, 1), sources=sources, geography=land)
        return Position(
            turn=2,
            board=board,
            control={hex: side for side, hex in hexes.items()},
            works={TARGET: self.rules.works_to_defend_deliberately} if given["dug_in"] else {},
            formations={side: Formation(side, side) for side in hexes},
            units={
                side: Unit(side, side, side, BRIGADE, hex, self._holdings(side))
                for side, hex in hexes.items()
            },
        )


def _key(side: Side, place: int) -> str:
    return f"{ROLES[side][0]}{place}"
