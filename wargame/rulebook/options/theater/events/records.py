"""What a scenario says of its events, and what play keeps of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.rulebook.forces.units import Kind
from wargame.rulebook.map.places import Place
from wargame.rulebook.options.theater.research.records import MOST_LEVELS, Weapon
from wargame.rulebook.rules.nationhood import FormationId, NationId
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side

LAST_TURN = 10_000


class Does(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    MOST_POINTS = "most_points"
    LOSE_SUPPLY = "lose_supply"
    STAND_FAST = "stand_fast"
    NO_OPERATIONAL_MOVES = "no_operational_moves"
    GAIN_EFFICIENCY = "gain_efficiency"
    LOSE_EFFICIENCY = "lose_efficiency"
    BRING_ON = "bring_on"
    GAIN_POINTS = "gain_points"
    LOSE_POINTS = "lose_points"
    JOIN = "join"
    PACT = "pact"
    CLOSE_BORDER = "close_border"
    OFFER = "offer"
    WITHDRAW = "withdraw"


ON_POINTS = frozenset({Does.GAIN_POINTS, Does.LOSE_POINTS})
ON_EFFICIENCY = frozenset({Does.GAIN_EFFICIENCY, Does.LOSE_EFFICIENCY})
ON_DESIGNS = frozenset({Does.OFFER, Does.WITHDRAW})
ON_NATIONS = frozenset({Does.JOIN, Does.PACT, Does.CLOSE_BORDER, *ON_DESIGNS})
"""These fall on no unit."""
AT_ONCE = frozenset({Does.BRING_ON, Does.JOIN, *ON_POINTS, *ON_EFFICIENCY})
"""These are done as an event begins. The rest hold for as long as it lasts."""


@dataclass(frozen=True)
class Trigger:
    """An event, and the conditions that must all hold for it to begin (EV1)."""

    name: str = field(metadata={"meaning": "What the event is called. No other has this name."})
    from_turn: int = setting(1, "The first turn on which it can begin.", least=1, most=LAST_TURN)
    to_turn: int | None = setting(None, "The last such turn.", least=1, most=LAST_TURN)
    after: str | None = setting(None, "The name of an event that must have begun first.")
    until: str | None = setting(None, "The name of an event that ends this one for good.")
    side: Side | None = setting(None, "The side that must hold the places.")
    holds: tuple[Place, ...] = setting((), "The places.")
    cities_of: NationId | None = setting(None, "A nation whose cities are among the places too.")
    at_least: int | None = setting(None, "How many must be held. With none, all.", least=1)
    at_war: NationId | None = setting(None, "A nation that must be at war.")
    conquered: NationId | None = setting(None, "A nation that must have been conquered.")
    research: Weapon | None = setting(None, "A field in which a side must have reached a level.")
    researched_by: Side | None = setting(None, "That side.")
    level: int = setting(1, "That level.", least=1, most=MOST_LEVELS)
    chance: int = setting(100, "Its chance on each turn, in percent.", most=100)
    chance_per_turn: int = setting(0, "Added for each turn since its first.", most=100)
    chance_per_empty: int = setting(
        0, "Added for each of the places that the side holds with no unit in it.", most=100
    )
    lasts: int | None = setting(None, "Its turns. With none, for good.", least=1, most=LAST_TURN)
    repeats: bool = setting(False, "Whether it can begin again once it is over.")

    @property
    def is_certain(self) -> bool:
        """Whether it waits for nothing but its turn."""
        waits_for = self.after, self.holds, self.cities_of, self.at_war, self.conquered
        return self.chance == 100 and not any(waits_for) and not self.research


@dataclass(frozen=True)
class Effect:
    """What an event does, to the units that fit all that is given (EV2)."""

    event: str = field(metadata={"meaning": "The name of its event."})
    does: Does = field(metadata={"meaning": "What it does."})
    amount: int = setting(0, "A percentage, points, turns of delay, or a bearing to stand fast.")
    side: Side | None = setting(None, "Only this side's units, or the side that is joined.")
    nation: NationId | None = setting(None, "Only this nation, or its units.")
    other: NationId | None = setting(None, "The other nation in a pact.")
    design: str | None = setting(None, "The name of the design that is offered or withdrawn.")
    formation: FormationId | None = setting(None, "Only this formation, by its id.")
    kinds: tuple[Kind, ...] = setting((), "Only units of these kinds.")
    units: tuple[str, ...] | None = setting(None, "Only these units, by id.", of_units=True)
    places: tuple[Place, ...] = setting((), "Only units in these places, or in the country.")
    country: NationId | None = setting(None, "Only units on this nation's ground, or the places.")
    chance: int = setting(100, "Its chance for each unit, in percent.", least=1, most=100)


@dataclass(frozen=True)
class Happening:
    name: str = field(metadata={"meaning": "The event's name.", "visible": (Visible.TO_ALL,)})
    began: int = setting(1, "The turn on which it last began.", Visible.TO_ALL, most=LAST_TURN + 1)
    over: bool = setting(False, "Whether it has ended.", Visible.TO_ALL)


@dataclass(frozen=True)
class History:
    happened: tuple[Happening, ...] = setting(
        (), "The events so far.", Visible.TO_ALL, Visible.TO_ALL
    )
    under: Mapping[str, tuple[int, ...]] = setting(
        {},
        "The effects that each unit is under this turn, by their places in the list, from 0.",
        Visible.BY_UNIT,
        Visible.TO_ALL,
    )
    points_lost: Mapping[str, int] = setting(
        {}, "The action points that each unit has lost this turn by being told to stand fast."
    )
