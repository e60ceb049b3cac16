"""The sandbox as a browser without JavaScript uses it."""

import json
from html.parser import HTMLParser

from wargame.formats.sections.position import write_position
from wargame.formats.turn.turn_file import adjudicate


class Fields(HTMLParser):
    """What a page's named controls would post."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        checked = "checked" in given
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        elif tag == "input" and "name" in given and (given["type"] != "radio" or checked):
            self.values[given["name"]] = given.get("value", "")


class Sandbox:
    def __init__(self, war, who, stage=None):
        self.client = war.client(who)
        self.url = war.url("orders:sandbox", (stage or war.stage).pk)
        self.show(self.client.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.text, self.visit = response.text, response.context["visit"]
        self.words, self.fields = " ".join(self.text.split()), Fields(self.text).values

    def send(self, typed=None, **pressed):
        self.show(self.client.post(self.url, self.fields | (typed or {}) | pressed))
        return self

    def order(self, formation, **orders):
        self.send(go="orders", formation=formation)
        return self.send({f"u.{id}-order": code for id, code in orders.items()})

    def download(self):
        return self.client.post(self.url, self.fields | {"download": ""})

    def adjudicated(self):
        """The download's answer, once it has been checked against what the page is drawn from."""
        response, play = self.download(), self.visit.play
        assert response["Content-Disposition"].startswith("attachment"), "no file was given"
        answer = json.loads(json.dumps(adjudicate(response.json())))
        after = json.loads(json.dumps(write_position(play.after)))
        assert {key: answer["next"][key] for key in after} == after
        units = play.moved.position.units
        assert answer["after_movement"] == {id: u.hex and str(u.hex) for id, u in units.items()}
        assert [(each["red"]["odds"], each["blue"]["posture"]) for each in answer["battles"]] == [
            (str(each.forces["red"].odds), each.forces["blue"].posture)
            for each in play.moved.battles
        ]
        refusals = (e for e in play.events if e.what in ("order_refused", "replacements_refused"))
        assert answer["refused"] == {event.unit: event.cause for event in refusals}
        return answer
