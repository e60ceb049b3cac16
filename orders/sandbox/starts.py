"""What the sandbox starts from: one stage of the history, as the user knows it."""

from functools import cached_property

from campaign.history import stories, timeline
from campaign.history.chronicle import chapter_of
from campaign.models import Campaign, Stage
from campaign.permissions import Seat
from campaign.storage.situations import as_opened, edits_in, known
from orders.plans.side_plans import SidePlans
from wargame.formats.json_text import Json
from wargame.rulebook.forces.orders import Orders
from wargame.rulebook.options.battles.delay import SPARED
from wargame.rulebook.state.battle import Battle, Result
from wargame.rulebook.state.events import Events, What, Why


class Start:
    """`position` is as the turn began. `declared` is set if the stage comes after the moves."""

    def __init__(self, seat: Seat, stage: Stage) -> None:
        self.seat, self.stage, self.scenario = seat, stage, seat.campaign.scenario
        turns = timeline.turns_of(seat.campaign)
        # The position in which a campaign ended belongs to no turn, but can be played on from.
        self.turn = next(
            (turn for turn in turns if turn.number == stage.turn),
            timeline.Turn(stage.turn, stage, None, None),
        )
        self.declared = known(seat, stage) if stage.battles_stage_id else None
        self.position = known(seat, self.turn.orders if self.declared else stage).position

    @property
    def orders_are_open(self) -> bool:
        """Both sides' orders are, once their turn is over, unless there is fog of war."""
        return bool(self.turn.after) and not self.seat.campaign.keeps_secrets

    def orders(self) -> Orders:
        """The turn's orders, as far as the user knows them. Any other unit holds."""
        if self.orders_are_open:
            return timeline.orders_of(self.turn)
        plans = SidePlans(self.seat, self.turn.orders)
        return plans.firm() if self.turn.battles else plans.with_drafts()

    @cached_property
    def sightings(self) -> dict[str, list[str]]:
        """By unit, what those whose orders are secret were seen to do in this turn's moves."""
        if self.orders_are_open or not self.turn.battles:
            return {}
        seen, side = as_opened(self.seat, self.turn.battles), self.seat.side
        in_sight = {id for id, unit in self.position.units.items() if unit.hex}
        return {
            unit.id: [line.text for line in lines]
            for story in stories.tell_formations(self.scenario, seen.position, seen.events, side)
            for unit, lines in story.units
            if story.side is not side and unit.id in in_sight
        }

    @cached_property
    def later_edits(self) -> list[Json]:
        """A webmaster's edits since the moves, as in a turn file."""
        return (
            [edit.inputs for edit in edits_in(self.stage)]
            if self.declared and not self.seat.campaign.keeps_secrets
            else []
        )

    def players_in(self, battle: Battle) -> int | None:
        """Those a side of the real battle in its hex, or else the campaign's usual number."""
        return self._real_players.get(str(battle.hex), self._usual_players)

    def real_result(self, battle: Battle) -> Result | None:
        """How this battle ended, if the same units really fought it."""
        real, result = self._fought.get(str(battle.hex), (None, None))
        same = real and all(real.forces[s].units == f.units for s, f in battle.forces.items())
        return result if same else None

    @cached_property
    def _real_players(self) -> dict[str, int | None]:
        stage = self.turn.battles
        return dict(stage.battles.values_list("place", "players")) if stage else {}

    @cached_property
    def _usual_players(self) -> int | None:
        campaign = Campaign.objects.filter(pk=self.seat.campaign.pk)
        return campaign.values_list("battle_settings__players", flat=True).get()

    @cached_property
    def _fought(self) -> dict[str, tuple[Battle, Result]]:
        """Read from the events, so that an auto-resolved battle needs none of the real dice."""
        if not (self.turn.battles and self.turn.after):
            return {}
        chapter = chapter_of(self.seat, self.turn)
        return {str(each.hex): (each, _result(each, chapter.events)) for each in chapter.battles}


def _result(battle: Battle, events: Events) -> Result:
    here = [event for event in events if event.hex == battle.hex]
    decision = next(event for event in here if event.what is What.BATTLE_DECIDED)
    losses = {e.side: e.tally for e in here if e.what is What.BATTLE_LOSSES and e.side}
    if delayed := decision.cause == Why.DELAYED:
        # As they were before the delay lightened them, which it will do again.
        losses |= {e.side: e.tally for e in here if e.cause == SPARED and e.side}
    return Result(decision.side, losses, delayed, any(e.cause == Why.FULL_SIZE for e in here))
