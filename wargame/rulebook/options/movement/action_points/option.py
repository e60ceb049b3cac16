"""Action points: moves of several hexes, which may end in an attack (Clash of Steel)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Kind, Unit
from wargame.rulebook.options.movement.action_points import march_orders, marching
from wargame.rulebook.options.movement.piece_moves import PieceMoves
from wargame.rulebook.planning.routes import LONGEST, Movement
from wargame.rulebook.rules.numbers import Rules
from wargame.rulebook.rules.phrases import Phrase
from wargame.rulebook.rules.rule_option import Fact, setting
from wargame.rulebook.state.hooks import Steps, Subject
from wargame.rulebook.state.phases import Moving
from wargame.rulebook.state.position import Position
from wargame.rulebook.state.table import Table
from wargame.rulebook.steps import checking, movement

ALLOWANCES = {DIVISION: 3, BRIGADE: 4, ACR: 7, RECON: 7, HQ: 3}


@dataclass(frozen=True)
class ActionPoints(Movement):
    name = "action_points"
    title = "Action points"
    summary = "Units spend points to move several steps in a turn, and may end with an attack."
    letter = "AP"
    words: ClassVar[Mapping[str, str]] = {
        march_orders.TOO_FAR: "not enough action points",
        march_orders.DOUBLES_BACK: "a path that enters {a_place} twice",
        march_orders.ENEMY_FIRST: "an enemy there to be attacked first",
        march_orders.NO_ADVANCE: "points enough for a supporting attack, but not to advance",
        marching.OVERRAN_HQ: "an enemy HQ there to be driven out",
        marching.CAUGHT: "the enemy had entered its {place}",
    }

    kinds: Mapping[Kind, int] = setting(
        ALLOWANCES, "The action points of each kind of unit.", most=LONGEST
    )
    units: Mapping[str, int] = setting(
        {},
        "By id, the action points of units that differ from their kind.",
        most=LONGEST,
        of_units=True,
    )
    attack: int = setting(1, "The action points that an attack costs.", most=LONGEST)

    def faults(self, rules: Rules, position: Position) -> Iterator[str]:
        for id in self.units:
            if id not in position.units:
                words = "units gives action points to {unit!r}, and there is no such unit"
                yield Phrase(words, "action_points_stray_unit", unit=id)

    def rework_move(self, steps: Steps[Moving]) -> None:
        steps.replace(checking.check_road_moves)
        steps.replace(checking.tell_attacks_from_moves, partial(march_orders.measure_orders, self))
        steps.after(checking.pay_for_attacks, march_orders.set_assets_aside)
        steps.replace(movement.find_meetings)
        steps.replace(movement.move_within_stacking, marching.march)

    def of_kind(self, kind: Kind) -> int:
        """One that is left out has the usual number, which for a scenario's own is a brigade's."""
        return self.kinds.get(kind, ALLOWANCES.get(kind, ALLOWANCES[BRIGADE]))

    def full_allowance(self, rules: Rules, unit: Unit) -> int:
        by_piece = rules.option(PieceMoves)
        pace = by_piece.pace(unit) if by_piece else None
        return self.units.get(unit.id, self.of_kind(unit.kind) if pace is None else pace)

    def facts(self, rules: Rules, position: Position, about: Subject) -> Iterator[Fact]:
        if isinstance(about, Unit) and about.hex and about.on_land:
            now = self.allowance(Table(rules, position), about)
            full = self.full_allowance(rules, about)
            label = "Moves" if rules.option(PieceMoves) else self.title
            yield Fact(label, str(full) if now >= full else f"{now} of {full}", "AP1")
