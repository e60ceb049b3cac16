"""A site in one state, with the ways to send people and bots through it."""

import json

from django.urls import reverse

from accounts.models import User
from api import tokens
from api.v1 import api
from campaign import clock
from campaign.models import Campaign
from scenarios.library import playable
from scenarios.models import Draft
from tests.api.calling import addresses
from tests.junk import awkward as text
from tests.junk.answers import API_BODIES, answer_to
from tests.junk.awkward import awkward
from tests.junk.calls import Browser, Call
from tests.notices.stand_ins import deliver, give_addresses
from tests.recruiting.staff import PASSWORD
from tests.war import CAST, War
from umpire.clock import resolution
from wargame.computer.commander import joint_orders
from wargame.computer.simulation.games import turns
from wargame.rulebook.sides import Side


class Scene:
    def __init__(self, tour, travel):
        self.tour, self.travel, self.war, self.answers = tour, travel, None, {}

    def start(self, *options, document=None, cast=CAST):
        for who in ("webmaster", "stranger", *cast):
            user = User(username=who, name=awkward(who), is_superuser=who == "webmaster")
            user.set_password(PASSWORD)
            user.save()
        give_addresses("webmaster", "co", "enemy")
        self.war = War(self.travel, document or text.scenario(*options), public=True, cast=cast)
        return self.war

    def walk(self, who, *starts, answers=None, **limits):
        self.answers = answers or {}
        self.tour.walk(who if isinstance(who, Browser) else Browser(who), self, *starts, **limits)

    def answer_to(self, call, name):
        return answer_to(call, name, self.answers)

    def aftermath(self, tables):
        """Pages to open once junk is stored in some tables. Between them, the game goes on."""
        if any(table.startswith("scenarios_") for table in tables):
            draft = Draft.objects.filter(deleted_at=None).order_by("-pk").first()
            yield reverse("scenarios:review", args=[draft.pk])
            yield reverse("scenarios:drawing", args=[draft.pk])
            if scenario := playable(draft):
                next(turns(scenario, dict.fromkeys(Side, joint_orders), "seed"), None)
            return
        yield "/"
        if any(table.startswith(("campaign_", "orders_", "combat_")) for table in tables):
            campaign, now = Campaign.objects.latest("pk"), clock.now()
            yield reverse("umpire:desk", args=[campaign.slug])
            if deadline := campaign.current.deadline:
                self.travel(deadline + resolution.GRACE)
                resolution.resolve_if_due(campaign.pk)
                self.travel(now)
            yield from (reverse(f"campaign:{n}", args=[campaign.slug]) for n in ("turns", "log"))
        if (
            any(table.startswith("notices_") for table in tables)
            and "campaign_logentry" not in tables
        ):
            deliver()


def call_the_api(scene, who, wanted, bodies=API_BODIES, query=None):
    """Each route of the OpenAPI document, with every query parameter that it lists."""
    secret = tokens.make(scene.war.seat(who).user, "bot", read_only=False)
    paths, calls = api.get_openapi_schema()["paths"], []
    operations = {each["operationId"]: each for path in paths.values() for each in path.values()}
    for name, (method, url) in addresses(scene.war).items():
        if not wanted(name):
            continue
        asked = [each for each in operations[name]["parameters"] if each["in"] == "query"]
        body = bodies[name] if "requestBody" in operations[name] else None
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        call = Call.to(
            url, method.upper(), headers={"Authorization": f"Bearer {secret}"}, body=body
        )
        calls.append(call.but(query={each["name"]: ["1"] for each in asked} | (query or {})))
    scene.walk(None, *calls, within="api:")
