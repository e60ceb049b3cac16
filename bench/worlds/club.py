"""The people of a campaign, using a running server. Import it after `site.set_up`."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import import_module
from time import perf_counter
from typing import Any

import httpx
from django.utils import timezone

from accounts.models import User
from bench.rig.processes import PATIENCE, Process, wait_for
from bench.worlds.central_front import CentralFront
from campaign.models import Role
from campaign.roster import channels
from combat.dossiers import dossiers_of
from combat.models import Diary
from notices import outbox

stand_ins: Any = import_module("tests.notices.stand_ins")
"""The tests are not typed."""

AT_ONCE = 8
FORMATION = "2gta"
HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')

Visit = tuple[str, list[str]]
"""Who asks for which paths."""


class Club:
    def __init__(self, front: CentralFront, server: Process) -> None:
        self.front, self.war, self.server = front, front.war, server
        self.address = server.address
        self.commander = f"co-{FORMATION}"
        formations = list(self.war.campaign.formations.all())
        self.commanders = [f"{Role.CO}-{each.key}" for each in formations]
        self.one_a_side = list({f.side: f"{Role.CO}-{f.key}" for f in formations}.values())
        self.cookies = {who: front.cookies(who) for who in (*self.commanders, "umpire")}

    def subscribe(self) -> None:
        """One CO of each side gets notices by mail, and Red has a Discord channel."""
        names = [self.front.prefix + who for who in self.one_a_side]
        stand_ins.give_addresses(*names)
        seat = self.war.seat(self.front.prefix + self.commander)
        channels.connect(seat, seat.side, f"/webhooks/{stand_ins.HOOKS['red']}/{stand_ins.TOKEN}")

    def seconds_for(self, view: str) -> float:
        path = self.war.url(view)
        with self._browser(self.commander) as browser:
            began = perf_counter()
            browser.get(path)
            return perf_counter() - began

    def read_every_turn(self) -> None:
        war = self.war
        paths = [war.url("campaign:stage", s.pk) + "?moves" for s in war.campaign.stages.all()]
        paths += [war.url("campaign:turn", turn) for turn in range(1, war.stage.turn)]
        self._visit((who, paths) for who in self.one_a_side)

    def use_the_rest(self) -> None:
        url = self.war.url
        names = (
            "campaign:rules",
            "campaign:log",
            "campaign:overview",
            "combat:battles",
            "orders:current-sandbox",
            "umpire:catch-up",
        )
        paths = [
            *map(url, names),
            url("campaign:formation", FORMATION),
            "/diary/",
            "/inbox/",
            "/api/",
        ]
        paths += [url("umpire:spreadsheet", each, "xlsx") for each in ("losses", "ledger")]
        self._visit([(self.commander, paths), ("umpire", [url("umpire:desk"), "/api/"])])
        feed = Diary.objects.get(user__username=self.front.prefix + self.commander).feed_key
        self._visit([(self.commander, [f"/diary/{feed}.ics"])])
        User.objects.filter(username=f"{self.front.prefix}umpire").update(is_superuser=True)
        with self._browser("umpire") as browser:
            editor = _post(browser, "/scenarios/", "/scenarios/shipped/central-front/copy/").url
            for page in ("drawing/", "forces/", "review/"):
                browser.get(editor.path + page)
            archive = _post(browser, url("umpire:archive")).content
            preview = _post(browser, "/campaigns/import/", file=archive)
            fields = dict(HIDDEN.findall(preview.text)) | {"title": f"{self.front.prefix}copy"}
            assert browser.post("/campaigns/import/", data=fields).url.path.endswith("/roster/")

    def play_a_turn(self) -> None:
        """After each stage every CO reads their pages, and one of each side takes a picture."""
        war = self.war
        for _ in ("orders", "battles"):
            self._resolve()
            names = "campaign:map", "orders:current", "campaign:turns"
            paths = ["/", *map(war.url, names)]
            paths += [each.url for each in dossiers_of(war.seat(None), war.stage)[:1]]
            picture = war.url("campaign:picture", war.stage.pk) + "?moves&supply"
            downloads = [(who, [picture]) for who in self.one_a_side]
            self._visit([*downloads, *((who, paths) for who in self.commanders)])
            wait_for(lambda: not outbox.waiting().exists(), self.server)

    def _resolve(self) -> None:
        """The deadline is brought forward, and the server's own clock finds it."""
        stage = self.war.stage
        if stage.kind == "orders":
            self.front.give_orders()
        stage.deadline = timezone.now() - timedelta(minutes=1)
        stage.save(update_fields=["deadline"])
        wait_for(lambda: self.war.stage != stage, self.server)

    def _visit(self, visits: Iterable[Visit]) -> None:
        def visit(who: str, paths: list[str]) -> None:
            with self._browser(who) as browser:
                for path in paths:
                    page = browser.get(path)
                    assert (".png" in path) == (page.headers["Content-Type"] == "image/png"), path

        with ThreadPoolExecutor(AT_ONCE) as visitors:
            list(visitors.map(visit, *zip(*visits, strict=True)))

    def _browser(self, who: str) -> httpx.Client:
        name, _, value = self.cookies[who].partition("=")
        return httpx.Client(
            base_url=self.address,
            cookies={name: value},
            follow_redirects=True,
            timeout=PATIENCE,
            trust_env=False,
            event_hooks={"response": [_check]},
        )


def _check(response: httpx.Response) -> None:
    assert response.status_code in (200, 302), response
    assert "sign-in" not in response.url.path, response.url


def _post(browser: httpx.Client, page: str, action: str = "", **files: bytes) -> httpx.Response:
    fields = dict(HIDDEN.findall(browser.get(page).text))
    return browser.post(action or page, data=fields, files=files)
