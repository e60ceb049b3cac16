"""What happens in a campaign, one transaction at a time: forms are sent, and deadlines pass."""

import re
from dataclasses import dataclass, field
from html import unescape
from http import HTTPStatus

import httpx
from django.utils import timezone

from bench.faults.verdicts import Broken, insist
from bench.rig.processes import PATIENCE, wait_for
from campaign.models import Stage, StageKind
from umpire.clock.resolution import GRACE

HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?')
CONFIRM = re.compile(r'name="confirm" value="([^"]*)"')


@dataclass
class Submission:
    """A form, which is acknowledged by sending its user on to the page `then`."""

    browser: httpx.Client
    url: str
    then: str
    typed: dict[str, str] = field(default_factory=dict)
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    hidden: dict[str, str] = field(default_factory=dict)
    acknowledged: bool = False
    tries: int = 0

    def start(self) -> None:
        """One try. A later one posts the same form again, as reloading the page would."""
        try:
            if self.hidden or self._open():
                self.tries += 1
                data = self.hidden | self.typed
                answer = self.browser.post(self.url, data=data, files=self.files or None)
                if not _is_away(answer):
                    sent_to = answer.headers.get("Location")
                    taken = sent_to == self.then or (self.tries > 1 and self._was_done(answer))
                    insist(taken, f"{self} got {answer.status_code} {sent_to or ''}")
                    self.acknowledged = True
        except httpx.TimeoutException:
            raise Broken(f"{self} got no answer in {PATIENCE} seconds") from None
        except httpx.TransportError:
            pass

    def finish(self) -> None:
        if not self.acknowledged:
            self.start()
        insist(self.acknowledged, f"{self} was not taken, though the site is up")

    def _was_done(self, answer: httpx.Response) -> bool:
        """Whether this is how the site answers a repeat. The rows must then agree."""
        return False

    def _open(self) -> bool:
        return self._read(self.browser.get(self.url))

    def _read(self, page: httpx.Response) -> bool:
        if not _is_away(page):
            insist(page.is_success, f"the page for {self} got {page.status_code}")
            self.hidden = {name: unescape(value) for name, value in HIDDEN.findall(page.text)}
        return bool(self.hidden)

    def __str__(self) -> str:
        return f"the {type(self).__name__.lower()} at {self.url}"


class Draft(Submission):
    pass


class Order(Submission):
    def _was_done(self, answer: httpx.Response) -> bool:
        """The receipt, as for any later visit."""
        return bool(answer.headers.get("Location") == self.then.partition("?")[0])


class Report(Submission):
    pass


class Act(Submission):
    """A webmaster's act, sent as any other form is."""

    def _was_done(self, answer: httpx.Response) -> bool:
        """A repeat is answered with a page that says that things have moved on."""
        return answer.status_code in (HTTPStatus.OK, HTTPStatus.CONFLICT)


class Edit(Act):
    """It is previewed first, and then confirmed."""

    def _open(self) -> bool:
        if not super()._open():
            return False
        first, self.hidden = self.hidden, {}
        preview = self.browser.post(self.url, data=first | self.typed)
        if self._read(preview) and (words := CONFIRM.search(preview.text)):
            self.hidden["confirm"] = unescape(words[1])
        return bool(self.hidden)


class Upload(Submission):
    pass


@dataclass
class Deadline:
    """The script only changes the stage's row. The site's own clock must do the rest."""

    stage: Stage
    seed: str
    passed: bool = False

    def start(self) -> None:
        dice = {"seed": self.seed} if self.stage.kind == StageKind.ORDERS else {}
        Stage.objects.filter(pk=self.stage.pk).update(deadline=timezone.now() - GRACE, **dice)
        self.passed = True

    def finish(self) -> None:
        if not self.passed:
            self.start()
        try:
            wait_for(Stage.objects.filter(pk=self.stage.pk, current_of=None).exists)
        except AssertionError:
            raise Broken(f"nothing was resolved {PATIENCE} seconds after {self}") from None

    def __str__(self) -> str:
        return f"the deadline of {self.stage}"


Step = Submission | Deadline


def _is_away(answer: httpx.Response) -> bool:
    return answer.status_code == HTTPStatus.SERVICE_UNAVAILABLE
