"""Forts: built by engineers, stronger than any terrain, and gone when the hex changes hands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wargame.rulebook.combat.modifiers import by_side
from wargame.rulebook.forces.orders import Action
from wargame.rulebook.forces.units import Unit
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.terrain_defense import TerrainDefense
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, Mark, Visible, setting
from wargame.rulebook.state.battle import Battle, Thrust
from wargame.rulebook.state.events import Event, What
from wargame.rulebook.state.hooks import OptionHooks, Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import battles, logistics, reinforcements


@dataclass(frozen=True)
class Fortified:
    hexes: tuple[Place, ...] = setting((), "The hexes that have a fort.", Visible.BY_HEX)


@dataclass(frozen=True)
class Forts(OptionHooks):
    name = "forts"
    title = "Forts"
    summary = "Engineers build forts, which strengthen a defender until the place changes hands."
    letter = "FT"
    needs = (TerrainDefense.name,)
    State = Fortified
    words = {
        "forts.built": "{unit} built a fort in {hex}",
        "forts.razed": "The fort in {hex} was razed when the {place} changed hands",
    }
    visible_events = ("forts.built", "forts.razed")

    bonus: int = setting(3, "The strength points that a fort adds to a defender.", most=100)
    engineers: tuple[str, ...] = setting(
        (),
        "The units that build forts. With none, any that digs in finished works does.",
        of_units=True,
    )

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for id in self.engineers:
            if id not in position.units:
                yield f"the engineer {id} is not the id of a unit"
            elif not rules.kinds[position.units[id].kind].digs:
                yield Phrase("the engineer {unit} is not of a kind that digs", "no_digger", unit=id)
        for hex in position.state(Fortified).hexes:
            if hex in position.board.water:
                yield f"the fort in {hex} is in water"

    def would_build(self, table: Table, unit: Unit) -> bool:
        """FT2: whether digging where it stands gives a fort."""
        if unit.hex is None or unit.hex in table.state(Fortified).hexes:
            return False
        if self.engineers:
            return unit.id in self.engineers
        finished = table.start.works.get(unit.hex, 0) >= table.rules.most_works
        return finished and table.rules.kinds[unit.kind].digs

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.before(battles.declare_meetings, raze_the_captured)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.before(logistics.keep_and_dig_works, self.build)
        steps.after(reinforcements.bring_on_reinforcements, raze_the_captured)

    def after_edit(self, table: Table) -> None:
        _raze(table)

    def build(self, turn: Finishing) -> None:
        table, orders = turn.table, turn.moved.pending.units
        for id in table.in_roster_order(orders):
            unit = table.units[id]
            dug = orders[id].action is Action.DIG and unit.hex == table.start.units[id].hex
            if dug and self.would_build(table, unit):
                state = table.state(Fortified)
                table.keep(replace(state, hexes=(*state.hexes, table.hex_of(id))))
                turn.builders.add(id)
                table.note(What.OPTIONAL, "FT2", unit, to=unit.hex, cause="forts.built")

    def strength(self, value: float, table: Table, unit: Unit, thrust: Thrust | None) -> float:
        if thrust or not unit.hex or unit.hex not in table.state(Fortified).hexes:
            return value
        ground = _ground(table.rules)
        beyond = max(self.bonus - ground.bonus(table, unit.hex), 0)
        return value + ground.worth(beyond, table, unit)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        table = Table(rules, position)
        if isinstance(about, Place) and about in position.state(Fortified).hexes:
            yield Fact("Fort", f"{_ground(rules).in_words(self.bonus)}, terrain included", "FT1")
        elif isinstance(about, Unit) and self.would_build(table, about):
            yield Fact("Fort", "it builds one here if it digs", "FT2")
        elif isinstance(about, Battle) and (text := by_side(self, table, about)):
            yield Fact("Fort", text, "FT1")

    def marks(self, rules: Rules, position: Position) -> Iterator[Mark]:
        return (Mark(hex, "Fort", "A fort") for hex in position.state(Fortified).hexes)


def raze_the_captured(turn: Moving | Finishing) -> None:
    _raze(turn.table)


def _raze(table: Table) -> None:
    """FT3. Long moves can take a hex and give it back within one turn."""
    forts, before = table.state(Fortified).hexes, table.start.control
    taken = {event.hex for event in table.events if event.what is What.HEX_TAKEN}
    if lost := [h for h in forts if h in taken or table.control.get(h) is not before.get(h)]:
        left = tuple(hex for hex in forts if hex not in lost)
        table.keep(replace(table.state(Fortified), hexes=left))
        table.events.extend(Event(What.OPTIONAL, "FT3", hex=h, cause="forts.razed") for h in lost)


def _ground(rules: Rules) -> TerrainDefense:
    option = rules.option(TerrainDefense)
    assert option, "forts need it"
    return option
