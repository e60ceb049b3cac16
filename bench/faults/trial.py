"""Striking one site with its faults, and checking everything after each."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from random import Random

from django.utils import timezone

from bench.faults.blows import BLOWS, Aim, Fault, Moment
from bench.faults.games import Replay, play_undisturbed
from bench.faults.sites import Site
from bench.faults.steps import Act, Deadline, Draft, Order, Report, Step, Submission, Upload
from bench.faults.tripwire import Caught
from bench.faults.verdicts import Broken, Survived, Verdict, insist
from bench.rig.processes import wait_for
from notices import outbox
from notices.mail import mailbox
from notices.models import Message, State

FAULTS_TO_A_CONTROL, MOST_RUNNING, MOST_BEGUN = 40, 3, 10
Kinds = type[Step] | tuple[type[Step], ...]
FORMS: tuple[Kinds, ...] = ((Draft, Order, Report), (Order, Report), (Order, Report))
"""To choose from, with drafts made the rarest."""
STEPS: dict[Moment, Kinds] = {
    Moment.RESOLVING: Deadline,
    Moment.DUE: Deadline,
    Moment.ACTING: Act,
    Moment.UPLOADING: Upload,
}
"""At the other moments it is a commander's form."""
AFTER_THE_COMMIT, RACING_THE_COMMIT = 0.15, 0.2
"""The shares of the faults in a transaction. The rest come after one of its writes."""
RACE = 0.003
"""Seconds, within which a server goes from its last write to its commit."""


Held = tuple[Caught | None, Callable[[], None]]
"""The process caught, if any, and what lets the step go on."""


class Trial:
    """Each fault strikes one campaign, while someone sends a form to another."""

    def __init__(
        self, site: Site, seed: int, turns: int, faults: list[Fault], verdict: Verdict
    ) -> None:
        self.site, self.random, self.faults, self.verdict = site, Random(seed), faults, verdict
        seeds = [f"{seed}-{number}" for number in range(0, len(faults), FAULTS_TO_A_CONTROL)]
        self.controls = cycle([play_undisturbed(site, each, turns) for each in seeds])
        self.games: list[Replay] = []

    def run(self) -> None:
        for number, fault in enumerate(self.faults, 1):
            title = f"{number} of {len(self.faults)}: {fault.blow} {fault.moment}"
            print(title, flush=True)
            try:
                self._inflict(fault)
            except Broken as broken:
                raise Broken(f"{title}\n{broken}") from None
        self._play_out()
        self._await_the_mail()

    def _inflict(self, fault: Fault) -> None:
        blow = BLOWS[fault.blow]
        game, step = self._game_at(STEPS.get(fault.moment) or self.random.choice(FORMS))
        other, form = self._game_at(Submission, but=game)
        assert isinstance(form, Submission)

        with self._at(fault.moment, game, step) as (caught, go_on):
            with blow.strike(self.site, Aim(caught, self.random)):
                go_on()
                form.start()
                insist(form.acknowledged or not blow.spares_the_site, f"{form} was not taken")
            ended = time.monotonic()
        self.site.call_the_roll()
        recovery = time.monotonic() - ended

        # Before anything is sent again, which would hide a loss.
        for each in (game, other):
            self._count(each.step, stored=each.audit())
        game.advance()
        other.advance()
        self.verdict.survived.append(Survived(blow.name, fault.moment, recovery))

    @contextmanager
    def _at(self, moment: Moment, game: Replay, step: Step) -> Iterator[Held]:
        """Take the step as far as the moment."""
        if moment is Moment.DUE:
            yield None, step.start
            return
        if moment is Moment.ACKNOWLEDGED:
            step.finish()
            yield None, lambda: None
            return
        chance = self.random.random()
        committed, racing = chance < AFTER_THE_COMMIT, chance > 1 - RACING_THE_COMMIT
        write = game.writes if racing else self.random.randint(1, game.writes)
        with (
            ThreadPoolExecutor() as pool,
            self.site.wire.trap(None if committed else write) as trap,
        ):
            # A form's sender waits for the answer, so it needs a thread.
            sending = pool.submit(step.start) if isinstance(step, Submission) else None
            if not sending:
                step.start()
            caught = trap.catch()
            game.audit(happened=committed)
            insist(committed or self.site.is_being_written(), "it wrote outside a transaction")
            if racing:
                trap.released.set()
                time.sleep(self.random.uniform(0, RACE))
            where = "after" if committed else "racing" if racing else "between a write and"
            self.verdict.counts[f"faults {where} a commit"] += 1
            yield caught, trap.released.set
        if sending:
            sending.result()

    def _game_at(self, kinds: Kinds, but: Replay | None = None) -> tuple[Replay, Step]:
        """Play on, with no faults, until a campaign's next step is of one of these kinds."""
        most = len(self.games) + MOST_BEGUN
        while True:
            insist(len(self.games) <= most, "these campaigns have no such step: try another seed")
            running = [game for game in self.games if game.step and game is not but]
            for game in running:
                if game.step and isinstance(game.step, kinds):
                    return game, game.step
            # Deadlines are the scarcest steps, so they are saved for faults.
            free = [game for game in running if not isinstance(game.step, Deadline)]
            if free or len(running) >= MOST_RUNNING:
                (free or running)[0].advance()
            else:
                self.games.append(Replay(self.site, next(self.controls)))

    def _count(self, step: Step | None, *, stored: bool) -> None:
        if isinstance(step, Submission):
            fate = "found stored" if stored else "not stored"
            outcome = (
                "acknowledged and found stored" if step.acknowledged else f"unanswered, {fate}"
            )
            self.verdict.counts[f"forms sent during a fault: {outcome}"] += 1

    def _play_out(self) -> None:
        counts = self.verdict.counts
        for game in self.games:
            while game.step:
                game.advance()
        for game in self.games:
            game.audit()
            counts["campaigns that ended as with no faults"] += 1
            counts.update(f"their {type(step).__name__.lower()}s" for step in game.done)

    def _await_the_mail(self) -> None:
        """A message that a dead worker held waits for its lease to end, so end them all."""
        outbox.waiting().update(due_at=timezone.now())
        try:
            wait_for(lambda: not outbox.waiting().exists())
        except AssertionError:
            raise Broken("mail is still waiting") from None
        kept = {int(path.stem) for path in mailbox.folder().glob("*.eml") if path.stat().st_size}
        wanted = set(Message.objects.exclude(state=State.STALE).values_list("pk", flat=True))
        insist(wanted and wanted <= kept, f"{len(wanted - kept)} of {len(wanted)} mails are lost")
        self.verdict.counts["mails delivered"] += len(wanted)
