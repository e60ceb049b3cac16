"""Submissions and reloads on a fixed schedule, which no slow answer holds back."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from random import Random

from asgiref.sync import sync_to_async
from django.utils import timezone

from bench.rig.browsers import Browser, Failed
from bench.worlds.last_orders import LastOrders, Person

LULL = 3
"""Seconds from setting the deadline to the first request, in which the reminders go."""
GIVE_UP = 30


@dataclass(frozen=True)
class Outcome:
    """`seconds` run from when it was due, so any wait to be sent counts too."""

    seconds: float
    error: str = ""


@dataclass(frozen=True)
class Outcomes:
    """The `submissions` are in the order of the commanders."""

    submissions: list[Outcome]
    reloads: list[Outcome]


async def rush(address: str, orders: LastOrders, seconds: int, reload_every: int) -> Outcomes:
    """Everyone opens their page and stays connected. Then come the last `seconds`."""
    files: dict[str, float] = {}

    async def at_the_page(person: Person) -> Browser:
        browser = Browser(address, person.cookies, files)
        await asyncio.wait_for(browser.open(person.url), GIVE_UP)
        return browser

    commanders = [await at_the_page(each) for each in orders.commanders]
    watchers = [await at_the_page(each) for each in orders.watchers]

    began, random = time.monotonic() + LULL, Random(0)
    await sync_to_async(orders.set_deadline)(timezone.now() + timedelta(seconds=LULL + seconds))
    submissions = [
        _when_due(began + random.uniform(0, seconds), partial(_submit, each)) for each in commanders
    ]
    reloads = [
        _reloading(each, began + random.uniform(0, reload_every), range(0, seconds, reload_every))
        for each in watchers
    ]
    submitted, reloaded = await asyncio.gather(
        asyncio.gather(*submissions), asyncio.gather(*reloads)
    )
    for browser in commanders + watchers:
        browser.hang_up()
    return Outcomes(submitted, [outcome for each in reloaded for outcome in each])


async def _submit(browser: Browser) -> None:
    await browser.open(await browser.send_form())
    if "Orders received" not in browser.page:
        raise Failed(f"{browser.url} is no receipt")


async def _reloading(browser: Browser, first: float, delays: range) -> list[Outcome]:
    return [await _when_due(first + delay, partial(browser.open, browser.url)) for delay in delays]


async def _when_due(due: float, act: Callable[[], Awaitable[None]]) -> Outcome:
    await asyncio.sleep(due - time.monotonic())
    try:
        await asyncio.wait_for(act(), GIVE_UP)
    except (Failed, OSError, EOFError) as error:
        return Outcome(time.monotonic() - due, repr(error))
    return Outcome(time.monotonic() - due)
