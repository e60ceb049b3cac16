"""The sandbox's order sheet: the commander's worksheet, for any formation of either side."""

from dataclasses import replace

from campaign.models import Formation
from orders.national.forms import PartForm
from orders.national.sheets import forms_of
from orders.sandbox.starts import Start
from orders.sandbox.trials import Trial
from orders.sheets.spending import Spending
from orders.sheets.worksheets import Worksheet
from orders.stacks.changes import Press, Regrouped
from wargame.rulebook.forces.orders import HOLD, Orders, combined
from wargame.rulebook.planning.forecast import split


class SandboxWorksheet(Worksheet):
    """Its orders are the trial's, and it foresees them against all the others, the enemy's too."""

    def __init__(self, start: Start, trial: Trial, formation: Formation) -> None:
        self.trial, position = trial, start.position
        own, others = split(trial.orders, position, formation.key)
        super().__init__(start.scenario, position, formation, own, others)

    def parts(self, data: dict[str, str]) -> list[PartForm]:
        """The forms of a national sheet. A posted part that has errors stays as it was typed."""
        typed = self._posted_parts(data)
        return [
            typed[now.prefix] if now.prefix in typed and typed[now.prefix].errors else now
            for now in self.directive_forms
        ]

    def _posted_parts(self, data: dict[str, str]) -> dict[str | None, PartForm]:
        every = forms_of(self.scenario, self.position, self.formation.key, self.orders, data)
        return {form.prefix: form for form in every if form.add_prefix("seen") in data}

    def edited(self, data: dict[str, str]) -> Trial:
        if self.is_national:
            return self._directed(data)
        edits, key = self.edits_in(data), self.formation.key
        units = {**self.orders.units} | {id: edit.wanted for id, edit in edits.units.items()}
        spending = edits.spending.wanted if edits.spending else Spending.in_sheet(self.orders)
        own = replace(spending.as_orders(key), units={k: o for k, o in units.items() if o != HOLD})
        return self._with(replace(own, regroupings=self.orders.regroupings))

    def regrouped(self, button: Press) -> tuple[Trial, str]:
        """The trial after a split or a merge, and the id of the stack to show. Raises `Refused`."""
        now = Regrouped(self.scenario, self.opening, self.formation.key, self.orders)
        wanted, shown = now.pressed(button)
        return self._with(now.changed_to(wanted)), shown

    def _with(self, own: Orders) -> Trial:
        return replace(self.trial, orders=combined([self.premises.others, own]))

    def _directed(self, data: dict[str, str]) -> Trial:
        key, posted = self.formation.key, self._posted_parts(data).values()
        parts = {type(each): each for each in self.orders.directives.get(key, ())}
        parts |= {type(form.directive): form.directive for form in posted if form.is_valid()}
        return self._with(Orders(directives={key: tuple(parts.values())}))
