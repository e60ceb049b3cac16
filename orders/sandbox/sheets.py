"""The sandbox's order sheet: the commander's worksheet, for any formation of either side."""

from dataclasses import replace

from campaign.models import Formation
from orders.sandbox.starts import Start
from orders.sandbox.trials import Trial
from orders.sheets.worksheets import Worksheet
from wargame.rulebook.forces.orders import HOLD, Orders
from wargame.rulebook.planning.forecast import split


class SandboxWorksheet(Worksheet):
    """Its orders are the trial's, and it foresees them against all the others, the enemy's too."""

    def __init__(self, start: Start, trial: Trial, formation: Formation) -> None:
        self.trial, position = trial, start.position
        own, others = split(trial.orders, position, formation.key)
        super().__init__(start.scenario, position, formation, own, others)

    def edited(self, data: dict[str, str]) -> Trial:
        edits, orders = self.edits_in(data), self.trial.orders
        units = {**orders.units} | {id: edit.wanted for id, edit in edits.units.items()}
        assets = dict(orders.buy_assets)
        if edits.assets:
            assets[self.formation.key] = edits.assets.wanted
        given = {id: order for id, order in units.items() if order != HOLD}
        return replace(self.trial, orders=Orders(given, {k: n for k, n in assets.items() if n}))
