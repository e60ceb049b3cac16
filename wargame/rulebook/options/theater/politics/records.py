"""What a scenario says of its politics, what a head decides, and what play changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from wargame.rulebook.rules.nationhood import NationId
from wargame.rulebook.rules.rule_option import Visible, setting
from wargame.rulebook.sides import Side

ALLIED = 100
"""The alliance level at which a neutral joins a side."""
TO_ALL = Visible.TO_ALL
SIGNS = {Side.RED: 1, Side.BLUE: -1}


class Membership(StrEnum):
    """Of the neutrals' pact (PO3)."""

    OUTSIDE = "outside"
    MEMBER = "member"
    CANDIDATE = "candidate"


@dataclass(frozen=True)
class Attitude:
    nation: NationId = field(metadata={"meaning": "The nation's id."})
    leans: Side = setting(Side.BLUE, "The side that it favors at the start.")
    level: int = setting(0, "Its alliance level with that side.", most=ALLIED - 1)
    break_value: int = setting(50, "How well it stands up to pressure.", most=100)
    political_value: int = setting(5, "The political points for conquering it.", most=1000)
    pact: Membership = setting(
        Membership.OUTSIDE,
        "Its place in the neutrals' pact. A candidate joins when pressure on it fails.",
    )


@dataclass(frozen=True)
class Pair:
    first: NationId = field(metadata={"meaning": "One nation's id."})
    second: NationId = field(metadata={"meaning": "The other's."})

    @property
    def key(self) -> str:
        return "/".join(sorted((self.first, self.second)))

    def other_than(self, nation: str) -> NationId | None:
        """None unless the nation is one of the two."""
        return {self.first: self.second, self.second: self.first}.get(NationId(nation))


@dataclass(frozen=True)
class Policy:
    """A head's decisions for one turn."""

    pressure: NationId | None = setting(None, "Try to bring a neutral closer to your side.")
    take_sides: Mapping[str, NationId] = setting(
        {}, "Backing a nation wins it over a little, and turns its rival away. It is final."
    )
    offer_a_pact: NationId | None = setting(
        None, "It is signed only if that nation's head offers you one this turn too."
    )
    declare_war: NationId | None = setting(
        None, "A neutral joins the enemy, or a pact ends. The border opens next turn."
    )


@dataclass(frozen=True)
class Diplomacy:
    """All of it is public. What is missing is as the option's numbers have it at the start."""

    levels: Mapping[NationId, int] = setting(
        {}, "Alliance levels: above 0 for red, and below for blue.", TO_ALL, least=-100, most=100
    )
    points: Mapping[Side, int] = setting({}, "Each side's political points.", TO_ALL)
    pact_value: int | None = setting(None, "The value of the neutrals' pact.", TO_ALL)
    pact_joined: tuple[NationId, ...] = setting((), "The candidates that joined it.", TO_ALL)
    pact_left: tuple[NationId, ...] = setting((), "The members that have taken a side.", TO_ALL)
    backed: Mapping[Side, tuple[str, ...]] = setting(
        {}, "The minor conflicts in which each side has backed someone.", TO_ALL, TO_ALL
    )
    attacked: Mapping[NationId, tuple[Side, ...]] = setting(
        {}, "The neutrals on which war was declared this turn, and by whom.", TO_ALL, TO_ALL
    )
    denounced: tuple[str, ...] = setting((), "The pacts that end with this turn.", TO_ALL)
    pacts: Mapping[NationId, tuple[NationId, ...]] = setting(
        {}, "For each nation whose pacts have changed, those that it has one with.", TO_ALL, TO_ALL
    )
    rewarded: tuple[NationId, ...] = setting((), "The conquests that were paid for.", TO_ALL)
