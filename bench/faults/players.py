"""The people of one campaign. Given the same seed and the same position, they do the same."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

import httpx
from django.conf import settings
from django.db.models import F

from accounts.models import User
from bench.faults.steps import Act, Deadline, Draft, Edit, Order, Report, Step, Upload
from bench.rig.processes import PATIENCE
from bench.rig.site import wars
from campaign.models import Campaign, Role, Stage, StageKind
from combat.dossiers import Dossier, dossiers_of
from notices.topics import Topic
from orders.sheets.drafting import owes_orders
from orders.sheets.wording import choice_code
from wargame.rulebook.combat.debriefing import as_debriefed
from wargame.rulebook.planning.legal_orders import Maneuver, options_for
from wargame.rulebook.sides import Side

COMMANDERS = {"guards": "co", "tanks": "ally", "armor": "enemy"}
"""By formation. The computer has the fourth."""
FORGETS, ATTACKS, DISAGREES = 0.1, 0.7, 0.3
"""How often a commander does."""
RULES = 0.5
"""How often the webmaster rules on a battle."""
MISSION_BYTES = 2**20


class Players:
    def __init__(self, address: str, seed: str, turns: int) -> None:
        cast = {who: (Role.CO, formation) for formation, who in COMMANDERS.items()}
        _sign_up_for_mail(COMMANDERS["guards"])
        scenario = wars().SCENARIO | {"victory": wars().SCENARIO["victory"] | {"last_turn": turns}}
        self.war, self.random = wars().War(None, scenario, cast=cast), Random(seed)
        self.campaign: Campaign = self.war.campaign
        # No one is marked for a deadline that came on the heels of their appointment.
        self.campaign.posts.update(began_at=F("began_at") - timedelta(days=30))
        self.browsers = {who: self._browser(address, who) for who in (*cast, "webmaster")}

    def steps(self) -> Iterator[Step]:
        """Each must be over before the next is asked for."""
        rolled_back = False
        while (stage := self.war.stage).kind != StageKind.OVER:
            if stage.kind == StageKind.ORDERS:
                yield from () if rolled_back else self._umpiring()
                yield from self._orders(stage)
            elif stage.kind == StageKind.BATTLES and not rolled_back and stage.parent_id:
                url = f"{self.war.url('umpire:rollback')}?to={stage.parent_id}"
                yield self._act(Act, url, self.war.url("umpire:desk"), inputs="reopen")
                rolled_back = True
                continue
            elif stage.kind == StageKind.BATTLES:
                for dossier in dossiers_of(self.war.seat(None), stage):
                    yield from self._battle(dossier) if dossier.live else ()
            yield Deadline(stage, self.random.randbytes(16).hex())
        for browser in self.browsers.values():
            browser.close()

    def _umpiring(self) -> Iterator[Step]:
        """A pause, in which the webmaster puts an HQ somewhere else."""
        desk, edit = self.war.url("umpire:desk"), f"{self.war.url('umpire:edit')}?do=move"
        yield self._act(Act, self.war.url("umpire:control", "pause"), desk)
        position = self.war.position
        home = position.board.sources[Side.RED][0]
        if position.units["thq"].hex not in (None, home) and position.control[home] is Side.RED:
            yield self._act(Edit, edit, edit, unit="thq", to=str(home))
        yield self._act(Act, self.war.url("umpire:control", "resume"), desk)

    def _act(self, kind: type[Act], url: str, then: str, **typed: str) -> Act:
        return kind(self.browsers["webmaster"], url, then, typed | {"reason": "For the trial."})

    def _battle(self, dossier: Dossier) -> Iterator[Step]:
        # Files are stored by their content, so each campaign's must be its own.
        content = Random(f"{self.campaign.slug} {dossier.url}").randbytes(MISSION_BYTES)
        page = dossier.url_of("combat:mission")
        yield Upload(self.browsers["webmaster"], page, page, files={"file": ("a.sce", content)})
        yield from self._reports(dossier)
        if self.random.random() < RULES:
            yield self._act(
                Act, dossier.url_of("umpire:ruling"), dossier.url, **self._account(dossier)
            )

    def _orders(self, stage: Stage) -> Iterator[Step]:
        position, rules = self.war.position, self.campaign.scenario.rules
        for key, who in COMMANDERS.items():
            if not owes_orders(position, self.war.formation(key)):
                continue
            typed = {"review": "", "assets-count": "1"}
            for unit, options in options_for(rules, position, position.units_of(key)).items():
                attacks = [option for option in options if option.maneuver is Maneuver.ATTACK]
                bold = attacks and self.random.random() < ATTACKS
                chosen = self.random.choice(attacks if bold else options)
                typed[f"u.{unit}-order"] = choice_code(chosen.order)
            sheet, review = (
                self.war.url(f"orders:{n}", stage.pk, key) for n in ("sheet", "review")
            )
            yield Draft(self.browsers[who], sheet, review, typed)
            if self.random.random() >= FORGETS:
                yield Order(self.browsers[who], review, f"{sheet}?received")

    def _reports(self, dossier: Dossier) -> Iterator[Step]:
        typed = self._account(dossier)
        for side in Side:
            keys = [each.key for each in dossier.formations(side) if each.key in COMMANDERS]
            if self.random.random() < DISAGREES:
                typed = self._account(dossier)
            if keys and self.random.random() >= FORGETS:
                browser = self.browsers[COMMANDERS[keys[0]]]
                yield Report(browser, dossier.url_of("combat:report"), dossier.url, typed)

    def _account(self, dossier: Dossier) -> dict[str, str]:
        losses = {
            f"{side}-{name}": str(self.random.randint(0, sum(types.values()) // 2))
            for side in Side
            for name, types in as_debriefed(dossier.rules, dossier.forces[side]).items()
        }
        return losses | {"winner": self.random.choice(list(Side)).value, "narrative": "We fought."}

    def _browser(self, address: str, who: str) -> httpx.Client:
        name = settings.SESSION_COOKIE_NAME
        cookies = {name: self.war.client(who).cookies[name].value}
        return httpx.Client(
            base_url=address, cookies=cookies, timeout=PATIENCE, trust_env=False, verify=False
        )


def _sign_up_for_mail(who: str) -> None:
    """All but the turn reports, whose maps would take most of the run to draw."""
    user, _ = User.objects.get_or_create(username=who, email="co@example.org", email_confirmed=True)
    user.mutes.get_or_create(topic=Topic.TURNS)
