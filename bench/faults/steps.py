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


@dataclass
class Submission:
    """A form, which is acknowledged by sending its user on to the page `then`."""

    browser: httpx.Client
    url: str
    then: str
    typed: dict[str, str] = field(default_factory=dict)
    hidden: dict[str, str] = field(default_factory=dict)
    acknowledged: bool = False

    def start(self) -> None:
        """One try. A later one posts the same form again, as reloading the page would."""
        try:
            if self.hidden or self._open():
                answer = self.browser.post(self.url, data=self.hidden | self.typed)
                if not _is_away(answer):
                    sent_to = answer.headers.get("Location")
                    insist(sent_to == self.then, f"{self} got {answer.status_code} {sent_to or ''}")
                    self.acknowledged = True
        except httpx.TimeoutException:
            raise Broken(f"{self} got no answer in {PATIENCE} seconds") from None
        except httpx.TransportError:
            pass

    def finish(self) -> None:
        if not self.acknowledged:
            self.start()
        insist(self.acknowledged, f"{self} was not taken, though the site is up")

    def _open(self) -> bool:
        page = self.browser.get(self.url)
        if not _is_away(page):
            insist(page.is_success, f"the page for {self} got {page.status_code}")
            self.hidden = {name: unescape(value) for name, value in HIDDEN.findall(page.text)}
        return bool(self.hidden)

    def __str__(self) -> str:
        return f"the {type(self).__name__.lower()} at {self.url}"


class Draft(Submission):
    pass


class Order(Submission):
    pass


class Report(Submission):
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
