"""A campaign played with no faults, and the same campaign played again and held to it."""

from dataclasses import dataclass

from bench.faults.players import Players
from bench.faults.records import Record, difference, record_of
from bench.faults.sites import Site
from bench.faults.steps import Step, Submission
from bench.faults.verdicts import insist


@dataclass(frozen=True)
class Control:
    """`records` has what was stored before each step and after the last. Each made its `writes`."""

    seed: str
    turns: int
    records: list[Record]
    writes: list[int]


def play_undisturbed(site: Site, seed: str, turns: int) -> Control:
    players = Players(site.address, seed, turns)
    control = Control(seed, turns, [record_of(players.campaign)], [])
    for step in players.steps():
        site.wire.writes = 0
        step.finish()
        control.writes.append(site.wire.writes)
        control.records.append(record_of(players.campaign))
        insist(control.records[-1] != control.records[-2], f"{step} stored nothing")
    return control


class Replay:
    """`step` is the next, or None once the campaign is over."""

    def __init__(self, site: Site, control: Control) -> None:
        players = Players(site.address, control.seed, control.turns)
        self.campaign, self.control, self._steps = players.campaign, control, players.steps()
        self.done: list[Step] = []
        self.step: Step | None = next(self._steps)

    @property
    def writes(self) -> int:
        """How many the next step makes."""
        return self.control.writes[len(self.done)]

    def advance(self) -> None:
        assert self.step
        self.step.finish()
        self.audit(happened=True)
        self.done.append(self.step)
        self.step = next(self._steps, None)

    def audit(self, *, happened: bool | None = None) -> bool:
        """The next step has left all of its rows, or none. Returns which."""
        if isinstance(self.step, Submission) and self.step.acknowledged:
            happened = True
        before, *later = self.control.records[len(self.done) :]
        after, found = later[0] if later else before, record_of(self.campaign)
        if happened is None:
            happened = found != before
        expected, when = (after, "after") if happened else (before, "before")
        insist(
            found == expected,
            f"{self.campaign.slug} is not as it should be {when} {self.step or 'its end'}:"
            + difference(found, expected),
        )
        return happened
