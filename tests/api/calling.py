"""Calling the API as one of the cast."""

import json
from functools import cache

from accounts.models import User
from api import tokens
from api.v1 import api
from campaign.history.timeline import turns_of
from tests.clients import Client
from tests.combat.losses.sending import EVIDENCE, TABLE

BODIES = {
    "change_draft": {"revision": 0, "orders": {"g2": {"do": "dig"}}},
    "submit_sheet": {"revision": 0},
    "submit_at_deadline": {"revision": 0},
    "propose_players": {"players": 6},
    "propose_game": {"game": "dcs"},
    "file_report": {"edition": 1, "winner": "draw"},
    "propose_battle_times": {"times": ["2027-01-09T12:00Z"], "version": None},
    "accept_battle_time": {"time": "2027-01-09T21:00Z"},
    "decline_battle_times": {"version": None},
    "set_battle_venue": {"server": "Our server", "voice": "Room 1"},
    "take_battle_seat": {"seat": "Reserve"},
    "free_battle_seat": {"seat": "Reserve", "version": None},
    "add_log": TABLE.encode(),
    "add_replay": b"a replay",
    "send_turn_file": b"a move",
    "return_turn_file": {"move": 1, "fault": "It does not open", "version": None},
    "offer_in_exchange": {"offer": "end", "do": "offer", "version": None},
    "concede_exchange": {"version": None},
    "answer_log": {"answers": {"swap:": "no"}},
    "put_annotation": {"kind": "note", "points": ["D4"], "text": "Bridge"},
    "erase_annotation": {"revision": 1},
    "correct_battle_roll": {"add": [], "remove": []},
    "recommend_medal": {"person": 1, "medal": "valor", "citation": "For the bridge"},
}


@cache
def routes():
    """Each route's method and path, by its id in the OpenAPI document."""
    paths = api.get_openapi_schema()["paths"]
    return {op["operationId"]: (m, path) for path, ops in paths.items() for m, op in ops.items()}


def addresses(war, **more):
    """A route's stage is the latest of its kind, and its formation is Red's."""
    campaign, found = war.campaign, {}
    turn, person = turns_of(campaign)[-1], campaign.posts.earliest("pk").user_id
    for name, (method, path) in routes().items():
        stage = turn.orders.pk if "/sheets" in path else campaign.stage_id
        given = {"slug": campaign.slug, "stage": stage, "formation": "guards", "hex": "D4"}
        given |= {"annotation": "k", "person": person, "number": 1}
        found[name] = (
            method,
            path.format(**given | {"turn": turn.number, "id": EVIDENCE.digest} | more),
        )
    return found


class Caller:
    def __init__(self, war, who, *, read_only=False):
        headers = {}
        if who:
            user = User.objects.get(username=who)
            secret = tokens.make(user, f"bot {user.api_tokens.count()}", read_only=read_only)
            headers["Authorization"] = f"Bearer {secret}"
        self.war, self.client = war, Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, url, body=None):
        text = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return self.client.generic(method.upper(), url, text, "application/json")

    def call(self, route, body=None, **where):
        return self.send(*addresses(self.war, **where)[route], body)

    def json(self, route, body=None, **where):
        response = self.call(route, body, **where)
        assert response.status_code == 200, response.text
        return response.json()
