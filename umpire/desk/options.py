"""What a webmaster chose in the wizard, and may change at any time."""

from dataclasses import asdict, replace

from campaign import times
from campaign.approvals import acts
from campaign.models import Campaign, StageKind
from campaign.permissions import Seat
from campaign.refusal import Refused
from campaign.storage import scenario_copies
from umpire.clock.stages import deadline_for
from umpire.setup.founding import runs_one_titled
from wargame.computer.levels import Level
from wargame.formats.json_text import Json
from wargame.formats.scenario.scenario_file import WeekSection
from wargame.rulebook.narration.sentences import joined
from wargame.rulebook.schedule.week import Week
from wargame.rulebook.sides import Side

OFF_AND_ON = {
    "resolves_early": ("every stage run to its deadline", "a stage end once everyone is done"),
    "computer_covers": (
        "a formation hold if its orders are missed",
        "the computer give the orders that a commander missed",
    ),
    "public": ("only members watch", "anyone watch"),
}
CALENDAR = {
    "zone": "deadlines follow the clock in {}",
    "days": "a turn lasts {} days",
    "orders_day": "orders are due on day {}",
    "results_day": "results are due on day {}",
    "hour": "both are due at {:02}:00",
}


class ChangeOptions(acts.Act):
    """An option that is None is left as it is, however long the request waits."""

    name = "options"
    outlives_its_stage = True
    resolves_early: bool | None = None
    computer_covers: bool | None = None
    computer_level: Level | None = None
    public: bool | None = None

    def check(self, seat: Seat) -> None:
        if not self._changes(seat):
            raise Refused("The options are already like that.")

    def wording(self, seat: Seat) -> str:
        return "let " + joined([_in_words(*change) for change in self._changes(seat).items()])

    def could_favor(self, seat: Seat, side: Side) -> bool:
        """Anyone can see who has yet to submit, and so whom the computer would help."""
        of_the_computer = self._changes(seat).keys() & {"computer_covers", "computer_level"}
        return bool(seat.campaign.current.deadline and of_the_computer)

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, news = seat.campaign, f"{seat.actor} chose to {self.wording(seat)}."
        for name, on in self._changes(seat).items():
            setattr(campaign, name, on)
        campaign.stirred = campaign.resolves_early
        campaign.save(update_fields=[*OFF_AND_ON, "computer_level", "stirred"])
        acts.proclaim(seat, news, reason)

    def _changes(self, seat: Seat) -> dict[str, bool | Level]:
        return {name: on for name, on in self if on not in (None, getattr(seat.campaign, name))}


def _in_words(name: str, value: bool | Level) -> str:
    if isinstance(value, Level):
        return f"the computer play at its {value} level"
    return OFF_AND_ON[name][value]


class Rename(acts.Act):
    """The campaign's address stays as it is."""

    name = "rename"
    title: str

    def check(self, seat: Seat) -> None:
        if self.title == seat.campaign.title:
            raise Refused("That is its title already.")
        if runs_one_titled(seat.actor, self.title):
            raise Refused("You already run a campaign with this title.")

    def wording(self, seat: Seat) -> str:
        return f"rename the campaign “{self.title}”"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return False

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign = seat.campaign
        news = f"{seat.actor} renamed the campaign from “{campaign}” to “{self.title}”."
        campaign.title = self.title
        campaign.save(update_fields=["title"])
        acts.proclaim(seat, news, reason)


class ChangeCalendar(acts.Act):
    """The zone and the days, from the next stage on. `changes` are by the keys of `CALENDAR`."""

    name = "calendar"
    outlives_its_stage = True
    changes: dict[str, int | str]

    def check(self, seat: Seat) -> None:
        week = self._week(seat.campaign)
        if week == seat.campaign.scenario.week:
            raise Refused("The zone and the days are already like that.")
        for fault in WeekSection(**asdict(week)).faults():
            raise Refused(f"That cannot be done: {fault.cause}.")

    def wording(self, seat: Seat) -> str:
        changes = (
            CALENDAR[key].format(self.changes[key]) for key in CALENDAR if key in self.changes
        )
        return f"change the calendar, so that {joined(list(changes))}"

    def could_favor(self, seat: Seat, side: Side) -> bool:
        return bool(seat.campaign.current.deadline)

    def carry_out(self, seat: Seat, reason: str) -> None:
        campaign, news = seat.campaign, f"{seat.actor} chose to {self.wording(seat)}."
        periods = campaign.scenario.periods
        scenario_copies.amend(campaign, self._document(campaign))
        if campaign.scenario.periods != periods:
            # Picks and no-shows are worked out on reading, by periods that follow from the days.
            begun = campaign.stages.exclude(kind=StageKind.RECRUITING)
            begun.filter(fixed_periods__isnull=True).update(fixed_periods=asdict(periods))
        acts.proclaim(seat, lambda: f"{news} {next_deadlines(campaign)}".strip(), reason)

    def _week(self, campaign: Campaign) -> Week:
        return replace(campaign.scenario.week, **self.changes)  # type: ignore[arg-type]

    def _document(self, campaign: Campaign) -> Json:
        return scenario_copies.document_of(campaign) | {"week": asdict(self._week(campaign))}


def next_deadlines(campaign: Campaign, week: Week | None = None) -> str:
    """The two that follow the current one, by another `week` if given. Empty if none is set."""
    stage = campaign.current
    if not stage.deadline or stage.paused_at:
        return ""
    kinds = [(StageKind.ORDERS, "orders"), (StageKind.BATTLES, "results")]
    following, deadline = [], stage.deadline
    for kind, given in kinds[::-1] if stage.kind == StageKind.ORDERS else kinds:
        deadline = deadline_for(campaign, kind, deadline, week)
        following.append(f"{given} by {times.moment(deadline)}")
    return f"The deadline stays {times.moment(stage.deadline)}. Then come {joined(following)}."
