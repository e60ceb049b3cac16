"""The sandbox's order sheet: the commander's worksheet, for any formation of either side."""

from dataclasses import replace

from campaign.models import Formation
from orders.sandbox.starts import Start
from orders.sandbox.trials import Trial
from orders.sheets.spending import Spending
from orders.sheets.worksheets import Worksheet
from wargame.rulebook.forces.orders import HOLD, combined
from wargame.rulebook.planning.forecast import split


class SandboxWorksheet(Worksheet):
    """Its orders are the trial's, and it foresees them against all the others, the enemy's too."""

    def __init__(self, start: Start, trial: Trial, formation: Formation) -> None:
        self.trial, position = trial, start.position
        own, others = split(trial.orders, position, formation.key)
        super().__init__(start.scenario, position, formation, own, others)

    def edited(self, data: dict[str, str]) -> Trial:
        edits, key = self.edits_in(data), self.formation.key
        units = {**self.orders.units} | {id: edit.wanted for id, edit in edits.units.items()}
        spending = edits.spending.wanted if edits.spending else Spending.in_sheet(self.orders)
        own = replace(spending.as_orders(key), units={k: o for k, o in units.items() if o != HOLD})
        return replace(self.trial, orders=combined([self.premises.others, own]))
