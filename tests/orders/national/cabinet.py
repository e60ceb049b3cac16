"""The small war, with a government for each side and a neutral in the north."""

from copy import deepcopy

from selectolax.lexbor import LexborHTMLParser

from campaign.models import Role
from tests.war import CAST, SCENARIO, War
from tests.wargame.rulebook.options.theater.realms import with_nations

HEADS = {"head": (Role.CO, "gov-red"), "enemy-head": (Role.CO, "gov-blue")}


def national_war(travel, treasury=500, **options):
    document = with_nations(deepcopy(SCENARIO), ["D1", "E1", "F1", "C1"])
    document["formations"][-2] |= {"logistics": treasury, "income": treasury}
    politics = {"attitudes": [{"nation": "midland", "break_value": 0}]}
    document["rules"]["options"] |= {"politics": politics} | options
    return War(travel, document, public=True, cast=CAST | HEADS)


def sheet_url(war, name="orders:sheet"):
    return war.url(name, war.stage.pk, "gov-red")


def opened(war, who="head"):
    """The page's form, as a browser would post it untouched."""
    page = LexborHTMLParser(war.client(who).get(sheet_url(war)).text)
    return {each.attributes["name"]: each.attributes["value"] for each in page.css("[name$=-seen]")}


def decide(war, page=None, **choices):
    data = (page or opened(war)) | {f"politics-{name}": each for name, each in choices.items()}
    return war.client("head").post(sheet_url(war), data, follow=True)


def submit(war):
    revision = war.stage.sheets.filter(formation__key="gov-red").values_list("revision").first()
    data = {"revision": revision[0] if revision else 0}
    return war.client("head").post(sheet_url(war, "orders:review"), data, follow=True)
