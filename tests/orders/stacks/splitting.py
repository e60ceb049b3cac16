"""The small war with loose pieces, and a commander's page in it."""

from orders.sheets.drafting import sheets_of_side
from tests.forms import fields_of
from tests.war import SCENARIO


def with_stacks(scenario=SCENARIO, **options):
    on = {"stacks": {}, "count_stacking": {}} | options
    return scenario | {"rules": {"options": on}, "victory": scenario["victory"] | {"last_turn": 9}}


def drafted(war):
    return sheets_of_side(war.seat("co"), war.stage)["guards"].orders


def parts(war):
    return [split.id for each in drafted(war).regroupings.values() for split in each.splits]


class SheetPage:
    def __init__(self, war, who="co"):
        self.war, self.client = war, war.client(who)
        self.url = war.url("orders:sheet", war.stage.pk, "guards")
        self.text = self.client.get(self.url).text

    def send(self, typed):
        self.text = self.client.post(self.url, fields_of(self.text) | typed, follow=True).text
        return self.text

    def order(self, codes):
        return self.send({f"u.{id}-order": code for id, code in codes.items()})

    def split(self, unit="g1", **pieces):
        """Returns the newest part's id."""
        self.send(splitting(unit, **pieces))
        return parts(self.war)[-1]


def splitting(unit, **pieces):
    return {f"u.{unit}-part.{item}": n for item, n in pieces.items()} | {"regroup": f"split {unit}"}
