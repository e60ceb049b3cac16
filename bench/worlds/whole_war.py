"""Any scenario, played by the computer and then staffed. Import it after `site.set_up`."""

from typing import Any

from bench.rig import site
from bench.worlds.central_front import CentralFront, travel
from campaign.models import Campaign, Role
from orders.computer.advice import draft_by_computer
from wargame.formats.json_text import Json


class WholeWar:
    """`largest` is the key of the formation with the most units, and `head` of a government."""

    def __init__(self, scenario: Json, turns: int, prefix: str) -> None:
        self.war: Any = site.wars().War(travel, scenario, cast={})
        while self.war.stage.turn <= turns:
            self.war.pass_deadline()
        self.people = CentralFront(prefix, war=self.war)
        Campaign.objects.filter(pk=self.war.pk).update(computer_covers=True)
        position = self.war.position
        self.largest = max(position.formations, key=lambda key: len(position.units_of(key)))
        side = position.formations[self.largest].side
        governments = sorted(self.war.campaign.scenario.rules.governments)
        own = (key for key in governments if position.formations[key].side is side)
        self.head = max(own, key=lambda key: position.formations[key].logistics, default=None)
        seat = self.war.seat(self.people.name(Role.CO, self.largest))
        draft_by_computer(seat, self.war.stage, [self.war.formation(self.largest)])

    def cookies(self, key: str) -> str:
        return self.people.cookies(f"co-{key}")
