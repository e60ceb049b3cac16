"""What helps a side choose between battles: what each decides, how even it is, whom it seats."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress

from campaign.cache import memoized
from campaign.storage.situations import Viewpoint
from combat.dossiers import Dossier
from combat.missions.sheets import fixture_of
from wargame.rulebook.combat.tactical import vehicles_in
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.battles.delay import Prospects, prospects
from wargame.rulebook.planning.stakes import Stakes, stakes_in
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Moved

EVENNESS = {0.3: "Even", 0.7: "Uneven", 2: "One-sided"}
"""By how far apart the two sides' chances of winning may be."""


@dataclass(frozen=True)
class Turnout:
    """`seats` counts the platoons, or whatever one player commands in the scenario's game."""

    vehicles: int
    seats: int
    waves: int
    last_wave_at: int


@dataclass(frozen=True)
class Balance:
    """The chances are the stronger side's, if the battle is auto-resolved."""

    stronger: Side
    ratio: float
    chances: Prospects

    @property
    def evenness(self) -> str:
        gap = abs(self.chances.win + self.chances.delay - self.chances.loss)
        return next(word for most, word in EVENNESS.items() if gap < most)


def stakes_of(dossier: Dossier) -> Stakes:
    return _stakes(dossier.viewpoint)[dossier.battle.hex]


def warnings_of(dossier: Dossier) -> tuple[str, ...]:
    """Those of `stakes_of`, without working out every other battle's stakes."""
    stakes = _linked_stakes(dossier.viewpoint).get(dossier.battle.hex)
    return stakes.warnings if stakes else ()


def balance_of(dossier: Dossier) -> Balance:
    battle = dossier.battle
    stronger = max(Side, key=battle.ratio)
    chances = prospects(dossier.rules, dossier.position, battle, stronger)
    return Balance(stronger, battle.ratio(stronger), chances)


def turnouts_of(dossier: Dossier) -> dict[Side, Turnout]:
    fixture = fixture_of(dossier)
    return {
        side: Turnout(
            vehicles_in(dossier.rules, force.fielded),
            sum(each.vehicle for groups in fixture.organized(side).values() for each in groups),
            len(dossier.waves[side]),
            dossier.waves[side][-1].at,
        )
        for side, force in dossier.forces.items()
    }


@memoized(lambda stakes: 1000 * len(stakes))
def _stakes(seen: Viewpoint) -> dict[Place, Stakes]:
    return stakes_in(seen.scenario, seen.known.moved)


@memoized(lambda stakes: 1000 * (1 + len(stakes)))
def _linked_stakes(seen: Viewpoint) -> dict[Place, Stakes]:
    """Of the battles that share a unit, since no other can cancel a gain or have one canceled."""
    moved = seen.known.moved
    units = [[id for force in each.forces.values() for id in force.units] for each in moved.battles]
    battles_of = Counter(chain.from_iterable(units))
    linked = (any(battles_of[id] > 1 for id in ids) for ids in units)
    return stakes_in(seen.scenario, Moved(moved.position, tuple(compress(moved.battles, linked))))
