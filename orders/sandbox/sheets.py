"""The sandbox's order sheet: the commander's worksheet, for any formation of either side."""

from dataclasses import replace

from campaign.models import Formation
from orders.sandbox.starts import Start
from orders.sandbox.trials import Trial
from orders.sheets.worksheets import Worksheet
from wargame.rulebook.forces.orders import HOLD, Orders
from wargame.rulebook.state.position import Position


class SandboxWorksheet(Worksheet):
    """Its orders are the trial's, and it foresees them against all the others, the enemy's too."""

    def __init__(self, start: Start, trial: Trial, formation: Formation) -> None:
        self.trial, position = trial, start.position
        own, others = (_part(trial.orders, position, formation.key, own=o) for o in (True, False))
        super().__init__(start.scenario, position, formation, own, others)

    def edited(self, data: dict[str, str]) -> Trial:
        edits, orders = self.edits_in(data), self.trial.orders
        units = {**orders.units} | {id: edit.wanted for id, edit in edits.units.items()}
        assets = dict(orders.buy_assets)
        if edits.assets:
            assets[self.formation.key] = edits.assets.wanted
        given = {id: order for id, order in units.items() if order != HOLD}
        return replace(self.trial, orders=Orders(given, {k: n for k, n in assets.items() if n}))


def _part(orders: Orders, position: Position, key: str, *, own: bool) -> Orders:
    units = position.units
    return Orders(
        {id: each for id, each in orders.units.items() if (units[id].formation == key) is own},
        {id: count for id, count in orders.buy_assets.items() if (id == key) is own},
    )
