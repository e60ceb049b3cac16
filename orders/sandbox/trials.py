"""`Trial`: the user's choices in the sandbox. The page carries them, and the server stores none."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from orders.sandbox.starts import Start
from wargame.formats.faults import reject
from wargame.formats.fields import PlaceName, Whole, validated
from wargame.formats.json_text import parse
from wargame.formats.sections.orders import OrdersSection, write_orders
from wargame.formats.sections.results import OutcomeSection, write_result
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.map.places import Place
from wargame.rulebook.state.battle import Result
from wargame.rulebook.state.dice import Dice

MOST_ROLLS = 9999


@dataclass(frozen=True)
class Trial:
    """A pick has tactical losses, as a report does. None picks the auto-resolver.

    A battle with no pick ends as it really did, or else is auto-resolved.
    """

    orders: Orders = field(default_factory=Orders)
    picks: Mapping[Place, Result | None] = field(default_factory=dict)
    roll: int = 1

    @property
    def dice(self) -> Dice:
        return Dice(f"sandbox {self.roll}")


class TrialSection(OrdersSection):
    picks: dict[PlaceName, OutcomeSection | None] = {}
    roll: Annotated[Whole, Field(ge=1, le=MOST_ROLLS)] = 1


def first_trial(start: Start) -> Trial:
    return Trial() if start.declared else Trial(start.orders())


def write_trial(trial: Trial) -> str:
    picks = {str(hex): pick and write_result(pick) for hex, pick in trial.picks.items()}
    written = write_orders(trial.orders) | {"picks": picks, "roll": trial.roll}
    return json.dumps(written, separators=(",", ":"))


def read_trial(start: Start, text: str) -> Trial:
    """Raises `BadFile` for junk."""
    section = validated(TrialSection, parse(text))
    reject(section.order_faults(start.scenario.rules, start.position))
    picks = {hex: pick.result() if pick else None for hex, pick in section.picks.items()}
    return Trial(section.given_orders(), picks, section.roll)
