"""Central Front campaigns in the last moments of a turn, and what became of their orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from random import Random

from django.conf import settings
from django.db import transaction

from bench.worlds.central_front import CentralFront
from campaign import clock
from campaign.models import Role, Stage
from orders.models import OrderSheet
from umpire.notifications import reminders
from wargame.formats.library import shipped_scenario


@dataclass(frozen=True)
class Person:
    cookies: dict[str, str]
    url: str


@dataclass(frozen=True)
class Commander(Person):
    """`url` is the review page of the `draft`."""

    draft: OrderSheet


@dataclass(frozen=True)
class LastOrders:
    """`watchers` are XOs, whose `url` is the map."""

    commanders: list[Commander]
    watchers: list[Person]
    stages: list[int]

    def set_deadline(self, deadline: datetime) -> None:
        """The reminders go now, since on a real site they went hours ago."""
        Stage.objects.filter(pk__in=self.stages).update(deadline=deadline)
        for campaign_id in reminders.campaigns_to_remind():
            reminders.remind(campaign_id)

    def are_resolved(self) -> bool:
        return not Stage.objects.filter(pk__in=self.stages, closed_at=None).exists()

    def carried_out(self, commanders: list[Commander]) -> Iterator[Commander]:
        """Those whose sheet is submitted as they drafted it, and went whole into the resolution."""
        followers = Stage.objects.filter(parent__in=self.stages).select_related("situation")
        resolved = {each.parent_id: each.situation.inputs["orders"] for each in followers}
        for each in commanders:
            sheet = OrderSheet.objects.get(pk=each.draft.pk)
            submitted = sheet.submitted_at and sheet.submitted_by_id == each.draft.edited_by_id
            drafted = each.draft.lines["orders"]
            assert drafted, "every draft has orders to lose"
            given = {id: resolved[sheet.stage_id].get(id) for id in drafted}
            if submitted and sheet.lines["orders"] == given == drafted:
                yield each


def prepare(commanders: int, watchers: int) -> LastOrders:
    """As few campaigns as have so many COs, on turn 2. The COs left over have submitted."""
    keys, random = list(shipped_scenario("central-front").opening.formations), Random(0)
    count = ceil(commanders / len(keys))
    posts = [(number, key) for number in range(count) for key in keys]
    late, watching = random.sample(posts, commanders), random.sample(posts, watchers)
    with transaction.atomic():
        fronts = [_front(n, [key for number, key in late if number == n]) for n in range(count)]
        return LastOrders(
            [_commander(fronts[number], key) for number, key in late],
            [_watcher(fronts[number], key) for number, key in watching],
            [front.war.stage.pk for front in fronts],
        )


def _front(number: int, still_drafting: list[str]) -> CentralFront:
    clock.run_ahead(-timedelta(weeks=3))
    front = CentralFront(prefix=f"{number}-", seed=number)
    front.play(1)
    front.give_orders(*still_drafting)
    clock.run_ahead(timedelta())
    Stage.objects.filter(pk=front.war.stage.pk).update(deadline=clock.now() + timedelta(weeks=1))
    return front


def _commander(front: CentralFront, key: str) -> Commander:
    stage = front.war.stage
    url, draft = front.war.url("orders:review", stage.pk, key), stage.sheets.get(formation__key=key)
    return Commander(_signed_in(front, Role.CO, key), url, draft)


def _watcher(front: CentralFront, key: str) -> Person:
    return Person(_signed_in(front, Role.XO, key), front.war.url("campaign:map"))


def _signed_in(front: CentralFront, role: Role, key: str) -> dict[str, str]:
    name = settings.SESSION_COOKIE_NAME
    return {name: front.war.client(front.name(role, key)).cookies[name].value}
