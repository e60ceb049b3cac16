"""Nations buy pieces at plants, which they build and repair, and the enemy bombs or takes (IN)."""

from dataclasses import dataclass

from wargame.rulebook.options.economy.industry.numbers import IndustryNumbers
from wargame.rulebook.options.economy.industry.records import Sites


@dataclass(frozen=True)
class Industry(IndustryNumbers):
    name = "industry"
    title = "Industry"
    summary = "Heads buy pieces at plants, which can be built, bombed, repaired and captured."
    letter = "IN"
    purchase_rule, placement_rule = "IN2", "IN3"
    needs = ("nations", "territory_income")
    State = Sites
    state_from_play = True
