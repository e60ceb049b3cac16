"""A battle in the sandbox: its odds, and the form that decides it."""

from functools import cached_property

from django import forms

from campaign.fields.losses import LossFields, LossLine
from campaign.history.stories import BattleStory, tell_battle
from orders.sandbox.playing import Play
from orders.sheets.forms import Posted
from wargame.rulebook.combat.tactical import is_walkover
from wargame.rulebook.options.battles.delay import Prospects, prospects, verdicts
from wargame.rulebook.sides import Side
from wargame.rulebook.state.battle import Battle, Result

REAL, AUTO = "real", "auto"


class BattleLine(forms.Form):
    """A page has the fields for losses only once a winner is picked, and says so in `counted`."""

    result = forms.ChoiceField(
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of these results.")
    )

    def __init__(self, play: Play, battle: Battle, data: Posted | None = None) -> None:
        super().__init__(data, prefix=f"b.{battle.hex}")
        self.play, self.battle = play, battle
        self.loss_fields = LossFields(play.start.scenario, play.forces(battle))
        names, pick = play.start.scenario.side_names, play.trial.picks.get(battle.hex)
        self.unpicked = REAL if play.start.real_result(battle) else AUTO
        self.choices = [(REAL, "As it happened")] if self.unpicked == REAL else []
        self.choices += [(AUTO, "Auto-resolve"), *((s.value, f"{names[s]} wins") for s in Side)]
        ties = (each for each in verdicts(play.rules, battle) if each not in list(Side))
        self.choices += [(each, each.capitalize()) for each in ties]
        self.fields["result"].choices = self.choices  # type: ignore[attr-defined]

        self.picked = pick is not None
        self.counted = self.add_prefix("counted") in self.data
        self.initial["result"] = REAL if battle.hex in play.results else AUTO
        if pick:
            self.initial["result"] = play.results[battle.hex].verdict
        if self.picked or self.counted:
            self.loss_fields.add_to(self, play.tactical_losses(battle))

    def afresh(self) -> "BattleLine":
        """The line as the trial has it, for a page that has the fields that this one was sent."""
        line = BattleLine(self.play, self.battle) if self.is_bound else self
        line.counted = self.counted
        return line

    @cached_property
    def story(self) -> BattleStory:
        return tell_battle(self.play.start.scenario, self.battle, self.play.events)

    @property
    def chances(self) -> Prospects:
        """Red's, which are Blue's in reverse."""
        rules, position = self.play.rules, self.play.moved.position
        return prospects(rules, position, self.battle, Side.RED)

    @property
    def walkover(self) -> bool:
        return is_walkover(self.play.rules, self.battle)

    def losses(self) -> dict[Side, list[LossLine]]:
        return self.loss_fields.lines(self)

    def pick(self) -> Result | None:
        """A newly picked winner keeps the losses that the battle had, as a place to start."""
        choice = self.cleaned_data["result"]
        if choice in (REAL, AUTO):
            return None
        if not self.counted:
            return Result.of(choice, self.play.tactical_losses(self.battle))
        return Result.of(choice, self.loss_fields.losses_in(self.cleaned_data))

    def clean(self) -> None:
        """Losses at fault do not matter once the battle has been handed back to the dice."""
        if self.cleaned_data.get("result") in (REAL, AUTO):
            self.errors.clear()
