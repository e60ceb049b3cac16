"""Handle one request to the sandbox: read the posted choices, and decide what to show."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from campaign.maps.drawing import ground_url
from campaign.models import Formation
from campaign.refusal import Refused
from orders.sandbox.battles import BattleLine
from orders.sandbox.playing import Play
from orders.sandbox.sheets import SandboxWorksheet
from orders.sandbox.starts import Start
from orders.sandbox.trials import MOST_ROLLS, Trial, first_trial, read_trial, write_trial
from orders.sheets.rows import Row
from orders.stacks.changes import Press
from orders.stacks.positions import as_regrouped
from wargame.cartography.maps import draw_map
from wargame.formats.faults import BadFile
from wargame.rulebook.state.battle import Engagement, Moved
from wargame.rulebook.state.events import What
from wargame.rulebook.state.position import Position


class Step(StrEnum):
    """Each has its own map: the orders, the position after the moves, and the end of the turn."""

    ORDERS = "orders"
    BATTLES = "battles"
    OUTCOME = "outcome"


class Visit:
    """`data` is the posted form, and is empty on arrival. `fault` is a message for the user.

    The row of `unit` is open. The next tap on the map gives an order to the one that is `chosen`.
    """

    def __init__(self, start: Start, data: dict[str, str]) -> None:
        self.start, self.data, self.fault = start, data, ""
        self.steps = [step for step in Step if step is not Step.ORDERS or not start.declared]
        # Another side's government is left out, since its treasury is a secret (NA5).
        governments = start.scenario.rules.governments
        self.formations = {
            each.key: each
            for each in start.seat.campaign.formations.all()
            if not (each.key in governments and start.position.formations[each.key].secret)
        }
        shown = self._step(data.get("step")) or self.steps[0]
        opened = self.formations.get(data.get("opened", "")) or self._own_formation()
        self.step, self.formation, self.unit = shown, opened, data.get("fill")
        self.chosen = ""

        self.trial = self._carried()
        if not self._take_lines():
            self.fault = "One or more lines were not applied. Mend what is marked below."
            self.redrawn = False
            return
        self._follow_buttons()
        moved_on = (self.step, self.formation) != (shown, opened)
        self.redrawn = moved_on or not self.data or bool(self.unit) or "resume" in data
        if self.redrawn:
            self.data = {}

    @property
    def position(self) -> Position:
        """With the stacks as the trial merges and splits them."""
        return as_regrouped(self.start.scenario, self.start.position, self.trial.orders)

    @cached_property
    def play(self) -> Play:
        return Play(self.start, self.trial)

    @cached_property
    def worksheet(self) -> SandboxWorksheet:
        return SandboxWorksheet(self.start, self.trial, self.formation)

    @cached_property
    def rows(self) -> list[Row]:
        return self.worksheet.rows(self.data)

    @cached_property
    def battles(self) -> list[BattleLine]:
        """A posted line at fault stays as typed."""
        typed = self._battle_lines(self.play)
        return [line if line.errors else line.afresh() for line in typed]

    @property
    def carried(self) -> str:
        """The trial for the page to carry, without picks for battles that no longer happen."""
        fought = {battle.hex for battle in self.play.moved.battles}
        picks = {hex: pick for hex, pick in self.trial.picks.items() if hex in fought}
        return write_trial(replace(self.trial, picks=picks))

    def map_svg(self) -> SafeString:
        start, play = self.start, self.play
        scenario, ground = start.scenario, ground_url(start.seat.campaign)
        focus = [unit.hex for unit in start.position.units_of(self.formation.key) if unit.hex]
        if self.step is Step.ORDERS:
            # Units that meet go nowhere, so only their battle shows where they were bound.
            meetings = tuple(b for b in play.moved.battles if b.engagement is Engagement.MEETING)
            moved, orders = Moved(self.position, meetings), self.trial.orders
            svg = draw_map(scenario, moved, ground_url=ground, orders=orders, focus=focus)
        else:
            # A battle still to be fought has its own marker, and needs no sign of a past one.
            moved = play.moved
            trails = tuple(event for event in play.moves if event.what is not What.BATTLE_DECLARED)
            if self.step is Step.OUTCOME:
                scenario, moved, trails = play.scenario, Moved(play.after), play.events
            focus = [battle.hex for battle in play.moved.battles] or focus
            svg = draw_map(scenario, moved, ground_url=ground, trails=trails, focus=focus)
        return mark_safe(svg)

    def _carried(self) -> Trial:
        if self.data and "restart" not in self.data:
            try:
                return read_trial(self.start, self.data.get("trial", ""))
            except BadFile:
                self.fault = "Your choices could not be read, so the sandbox has started over."
        self.data = {}
        return first_trial(self.start)

    def _take_lines(self) -> bool:
        """Apply each posted line that is valid, and say whether all of them were."""
        if self.data and self.step is Step.ORDERS:
            worksheet = SandboxWorksheet(self.start, self.trial, self.formation)
            self.data = worksheet.with_buttons_pressed(self.data)
            self.trial = worksheet.edited(self.data)
            is_wrong = any(part.errors for part in worksheet.parts(self.data))
            return not (is_wrong or any(line.errors for line in worksheet.lines(self.data)))
        if self.data and self.step is Step.BATTLES:
            lines = [each for each in self._battle_lines(Play(self.start, self.trial)) if each.data]
            picks = dict(self.trial.picks)
            for line in filter(BattleLine.is_valid, lines):
                picks[line.battle.hex] = line.pick()
                if line.cleaned_data["result"] == line.unpicked:
                    del picks[line.battle.hex]
            self.trial = replace(self.trial, picks=picks)
            return all(line.is_valid() for line in lines)
        return True

    def _follow_buttons(self) -> None:
        data = self.data
        self.step = self._step(data.get("go")) or self.step
        self.formation = self.formations.get(data.get("formation", "")) or self.formation
        if self.step is Step.ORDERS and (button := Press.posted_in(data)):
            self._regroup(button)
        if unit := self.position.units.get(data.get("unit", "")):
            self.unit = self.chosen = unit.id
            self.formation = self.formations[unit.formation]
        if "roll" in data:
            self.trial = replace(self.trial, roll=self.trial.roll % MOST_ROLLS + 1)

    def _regroup(self, button: Press) -> None:
        try:
            worksheet = SandboxWorksheet(self.start, self.trial, self.formation)
            self.trial, self.chosen = worksheet.regrouped(button)
        except Refused as refusal:
            self.fault = str(refusal)
        self.unit = self.chosen or button.unit

    def _battle_lines(self, play: Play) -> list[BattleLine]:
        return [
            BattleLine(play, battle, self.data if f"b.{battle.hex}-result" in self.data else None)
            for battle in play.moved.battles
        ]

    def _step(self, name: str | None) -> Step | None:
        return next((step for step in self.steps if step == name), None)

    def _own_formation(self) -> Formation:
        seat, every = self.start.seat, list(self.formations.values())
        own = [post.formation for post in seat.posts if post.formation]
        return [*own, *(each for each in every if each.side == seat.side), *every][0]
