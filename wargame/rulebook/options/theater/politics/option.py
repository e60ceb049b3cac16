"""Heads press neutrals to join their side, make pacts and declare war (PO)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from wargame.rulebook.forces.units import Formation
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.nations.option import Nations
from wargame.rulebook.options.theater.politics.chancellery import (
    DECLARED,
    DENOUNCED,
    IDLE,
    JOINED_PACT,
    PACT_FELL,
    PRESTIGE,
    REBUFFED,
    SIGNED,
    SWAYED,
    TOOK_SIDES,
    UNANSWERED,
    Chancellery,
    Openings,
)
from wargame.rulebook.options.theater.politics.numbers import PoliticalNumbers
from wargame.rulebook.options.theater.politics.records import Diplomacy, Policy
from wargame.rulebook.options.theater.politics.statesman import policy_for
from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.rule_option import Fact
from wargame.rulebook.sides import Side
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Finishing, Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.steps import checking, reinforcements

ANNOUNCEMENTS = {
    SWAYED: "{formation} pressed {nation}, which moved {number} toward {side}",
    REBUFFED: "{formation} pressed {nation} in vain, and it moved {number} away from {side}",
    TOOK_SIDES: "{formation} backed {nation} in a minor conflict",
    JOINED_PACT: "{nation} joined the neutrals' pact",
    PACT_FELL: "{nation} left the neutrals' pact, whose value fell to {number}",
    DECLARED: "{formation} declared war on {nation}",
    DENOUNCED: "{formation} declared war on {nation}, which ends their pact",
    SIGNED: "{formation} signed a pact with {nation}",
    PRESTIGE: "The conquest of {nation} added {number} to the political points of {side}",
}


@dataclass(frozen=True)
class Politics(PoliticalNumbers):
    name = "politics"
    title = "Politics"
    summary = "Heads of nations press neutrals to join them, make pacts and declare war."
    letter = "PO"
    needs = ("nations",)
    State = Diplomacy
    state_from_play = True
    Directive = Policy
    words = ANNOUNCEMENTS | {
        IDLE: "{formation} did nothing about {nation}: it was no longer able to",
        UNANSWERED: "{formation} offered {nation} a pact, and had no such offer in return",
    }
    warnings = {
        IDLE: "{formation} will do nothing about {nation}: an ally spends the points or acts first",
        DECLARED: "{nation} will join the enemy, and the other neutrals will turn from your side",
        DENOUNCED: "The pact with {nation} will hold for this turn, and end with it",
        UNANSWERED: "The pact with {nation} will be signed only if it offers one in this turn too",
    }
    public_events = tuple(ANNOUNCEMENTS)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        if not (nations := rules.option(Nations)):
            return
        state, pairs = position.state(Diplomacy), (*self.conflicts, *self.pacts)
        listed = [each.nation for each in self.attitudes]
        named = {*listed, *(id for pair in pairs for id in (pair.first, pair.second))}
        if strays := sorted(named.union(*state.pacts.values()) - nations.by_id.keys()):
            yield f"it names {strays[0]!r}, which is no nation's id"
            return
        if len(listed) > len(set(listed)):
            yield "a nation has two attitudes"
        if any(pair.first == pair.second for pair in pairs):
            yield "a conflict or a pact is between two different nations"
        for pair in self.pacts:
            both = (nations.by_id[id].government or "" for id in (pair.first, pair.second))
            if {each.side for each in map(position.formations.get, both) if each} != set(Side):
                yield f"the pact {pair.key} should be between major nations of opposite sides"

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.after(checking.take_orders, self._carry_out)

    def rework_finish(self, steps: Steps[Finishing]) -> None:
        steps.after(reinforcements.bring_on_reinforcements, self._end_turn)

    def choices(
        self, rules: Rules, position: Position, government: str, field: str
    ) -> Mapping[Any, str] | None:
        open = self._openings(rules, position, government)
        name_of, side = open.nations.name_of, open.side
        if field == "take_sides":
            pairs = open.conflicts.items()
            return {key: f"{name_of(p.first)} against {name_of(p.second)}" for key, p in pairs}
        if pair := open.conflicts.get(field.removeprefix("take_sides.")):
            return {id: f"Back {name_of(id)}" for id in (pair.first, pair.second)}
        if field == "pressure":
            return {
                each.id: f"{each.name}: {self._leaning(position, each.id, side)}, "
                f"{self.chance(position, each.id)}% chance"
                for each in open.pressure
            }
        lists = {"offer_a_pact": open.offer_a_pact, "declare_war": open.declare_war}
        return {each.id: each.name for each in lists.get(field, ())}

    def govern(self, rules: Rules, position: Position, government: str, turns_left: int) -> Any:
        return policy_for(rules, self._openings(rules, position, government))

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if not (nations := rules.option(Nations)):
            return
        if isinstance(about, Place) and nations.is_closed(position, about):
            id = nations.by_place[about].id
            text = self._leaning_for_all(nations, position, id)
            text += f"; break value {self.attitude(id).break_value}"
            if self.is_member(position, id):
                text += f", and {self.value_of_pact(position)} more in the neutrals' pact"
            yield Fact("Alliance level", text, "PO1")
        elif isinstance(about, Formation) and about.id in nations.governments:
            own = nations.by_formation[about.id]
            if not nations.side_of(position, own):
                text = self._leaning(position, own.id, about.side)
                yield Fact("Alliance level", f"{text}. A neutral has no part in politics", "PO1")
            ours, theirs = (self.points_of(position, s) for s in (about.side, about.side.enemy))
            text = f"{ours:,} to the enemy's {theirs:,}, shared by the side. Pressure costs"
            yield Fact("Political points", f"{text} {self.pressure_cost}", "PO2")
            if partners := self.partners(position, own.id):
                yield Fact("Pacts", ", ".join(map(nations.name_of, partners)), "PO6")

    def _leaning(self, position: Position, id: NationId, reader: Side) -> str:
        if not (level := self.level(position, id, reader)):
            return "undecided"
        return f"{abs(level)} toward {'your side' if level > 0 else 'the enemy'}"

    def _leaning_for_all(self, nations: Nations, position: Position, id: NationId) -> str:
        """A side goes by its leading nation, since the rules do not know its name."""
        if not (level := self.level(position, id, Side.RED)):
            return "undecided"
        side = Side.RED if level > 0 else Side.BLUE
        leader = nations.by_formation.get(nations.leader(position, side) or "")
        return f"{abs(level)} toward {f'the side of {leader.name}' if leader else side.title()}"

    def _openings(self, rules: Rules, position: Position, government: str) -> Openings:
        nations = rules.option(Nations)
        assert nations
        return Openings(self, nations, position, government)

    def _carry_out(self, turn: Moving) -> None:
        if turn.given.directives:
            Chancellery(self, turn.table).carry_out(turn.given)

    def _end_turn(self, turn: Finishing) -> None:
        Chancellery(self, turn.table).end_turn(turn.moved.pending)
