"""Short ways to play a battle whose mission is generated."""

from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import dcs

from combat.games import allowed_games, choosing, generating


def allow(war, *games):
    allowed_games.allow(war.seat("webmaster"), list(games))


def sweep():
    for battle_id in generating.battles_to_write().values_list("pk", flat=True):
        generating.generate(battle_id)


def agree_on(war, choice):
    for who in ("co", "enemy"):
        choosing.choose(war.dossier(who), choice)


def download(war, who="co"):
    return war.client(who).get(war.battle_url("combat:mission-file"))


def opened(content):
    """The mission's Lua table."""
    return dcs.lua.loads(ZipFile(BytesIO(content)).read("mission").decode())["mission"]


def units_in(content, side):
    """Each with the name of its group."""
    return [
        unit | {"group": group["name"]}
        for country in opened(content)["coalition"][side]["country"].values()
        for group in country.get("vehicle", {}).get("group", {}).values()
        for unit in group["units"].values()
    ]


def types_in(content, side):
    return Counter(u["type"] for u in units_in(content, side) if "Artillery" not in u["group"])
