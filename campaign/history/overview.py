"""How the whole campaign stands, and how it came to that."""

from collections import Counter
from dataclasses import dataclass
from operator import countOf

from campaign.history.chronicle import (
    Chapter,
    chronicle_of,
    losses_by_side,
    milestones_of,
    outcomes_in,
)
from campaign.history.honors import Decorated, decorated_units
from campaign.history.outcome import Outcome, outcome_at
from campaign.history.strength import Strength, strength_of
from campaign.history.summaries import PositionSummary, muster_of
from campaign.models import Formation, Post
from campaign.permissions import Seat
from campaign.storage.situations import known
from wargame.cartography.charts import Benchmark, Chart
from wargame.rulebook.forces import units
from wargame.rulebook.forces.units import Holdings, pooled
from wargame.rulebook.map.places import Place
from wargame.rulebook.scenario.definition import Scenario
from wargame.rulebook.scenario.victory import Progress
from wargame.rulebook.sides import Side
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position

MOST_DECORATED = 6


@dataclass(frozen=True)
class Standing:
    """A formation as it is now."""

    formation: Formation
    commander: Post | None
    strength: Strength
    stores: units.Formation
    in_sight: int


@dataclass(frozen=True)
class Camp:
    """One side as it is now, with all that it has won and lost."""

    side: Side
    formations: list[Standing]
    strength: Strength
    objectives: int
    battles_won: int
    units_destroyed: int
    losses: Holdings

    @property
    def secret(self) -> bool:
        """Under fog of war, the reader does not know its strength or its stores."""
        return bool(self.formations) and all(each.stores.secret for each in self.formations)


@dataclass(frozen=True)
class Objective:
    """`taken_in` is the turn in which it last changed hands, if it ever did."""

    hex: Place
    holder: Side | None
    taken_in: int | None


@dataclass(frozen=True)
class Overview:
    """`leader` is the side that would win if the campaign ended now, or that has won."""

    outcome: Outcome | None
    leader: Side | None
    progress: Progress
    camps: dict[Side, Camp]
    objectives: list[Objective]
    most_decorated: list[Decorated]
    strength_chart: Chart
    losses_chart: Chart
    objectives_chart: Chart

    @property
    def over(self) -> bool:
        return self.outcome is not None


def overview_of(seat: Seat, chronicle: list[Chapter] | None = None) -> Overview:
    """Pass the whole chronicle if it is at hand."""
    scenario, victory = seat.campaign.scenario, seat.campaign.scenario.victory
    chronicle, now = chronicle or chronicle_of(seat), known(seat, seat.campaign.current).position
    past, present = milestones_of(seat, chronicle), muster_of(scenario, now)
    turns = [outcomes_in(chapter) for chapter in chronicle if chapter.end]
    standings = [standing_of(seat, now, each) for each in seat.campaign.formations.all()]
    lost = [losses_by_side(chapter) for chapter in chronicle if chapter.end]
    losses = {side: [each[side] for each in lost] for side in Side}
    counts = Counter((e.what, e.side) for each in turns for e in each)
    camps = {
        side: Camp(
            side=side,
            formations=[each for each in standings if each.stores.side is side],
            strength=_strength(scenario, present, side),
            objectives=len(victory.held_by(side, now)),
            battles_won=counts[What.BATTLE_DECIDED, side],
            units_destroyed=counts[What.DESTROYED, side],
            losses=pooled(losses[side]),
        )
        for side in Side
    }
    outcome = outcome_at(seat, seat.campaign.current)
    needed = Benchmark(f"Needed by {scenario.side_names[Side.RED]}", victory.red_needs)
    return Overview(
        outcome=outcome,
        leader=outcome.winner if outcome else victory.leader(present.progress),
        progress=present.progress,
        camps=camps,
        objectives=[_objective(hex, [*past, present]) for hex in victory.objectives],
        most_decorated=decorated_units(seat, chronicle)[:MOST_DECORATED],
        strength_chart=Chart(
            {
                side: [_strength(scenario, each, side).held for each in past]
                for side in Side
                if not camps[side].secret
            },
            victory.last_turn,
        ),
        losses_chart=Chart(
            {side: [scenario.rules.worth(each) for each in losses[side]] for side in Side},
            victory.last_turn,
            bars=True,
        ),
        objectives_chart=Chart(
            {side: [countOf(each.holders.values(), side) for each in past] for side in Side},
            victory.last_turn,
            benchmark=None if victory.points_needed else needed,
        ),
    )


def standing_of(seat: Seat, position: Position, formation: Formation) -> Standing:
    strength = strength_of(seat.campaign.scenario.rules, position.units_of(formation.key))
    stores = position.formations[formation.key]
    in_sight = sum(bool(unit.hex) for unit in position.units_of(formation.key))
    return Standing(formation, seat.in_command(formation), strength, stores, in_sight)


def _strength(scenario: Scenario, muster: PositionSummary, side: Side) -> Strength:
    formations = scenario.opening.formations
    own = [each for key, each in muster.strengths.items() if formations[key].side is side]
    return Strength(sum(each.held for each in own), sum(each.authorized for each in own))


def _objective(hex: Place, musters: list[PositionSummary]) -> Objective:
    holder = musters[-1].holders.get(hex)
    # A turn's end is already numbered for the next turn, which is the one that took the hex.
    not_yet_taken = (each.turn for each in reversed(musters) if each.holders.get(hex) != holder)
    return Objective(hex, holder, next(not_yet_taken, None))
