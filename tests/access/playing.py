"""The map, the orders, the battles and the webmaster's part in them."""

from tests.access.people import ANYONE, IN_THE_BATTLE, MEMBERS, RED, WEBMASTER
from tests.war import CAST

READERS = dict.fromkeys(
    [
        *("campaign:map", "campaign:ground", "campaign:stage", "campaign:hex", "campaign:picture"),
        *("campaign:turns", "campaign:turn", "campaign:turn-file", "campaign:log"),
        *("campaign:overview", "campaign:formation", "campaign:rules", "campaign:calculator"),
        *("campaign:roster", "orders:current", "orders:plans", "combat:battles", "combat:battle"),
        *("orders:current-sandbox", "orders:sandbox", "umpire:duties", "combat:briefing"),
    ],
    ANYONE,
) | {
    "orders:sheet": RED,
    "orders:review": RED,
    "combat:report": IN_THE_BATTLE,
    "combat:screenshot": MEMBERS,
    "combat:schedule": MEMBERS,
    "combat:mission": MEMBERS,
    "combat:mission-file": IN_THE_BATTLE | {"xo", "webmaster"},
    "combat:forces": WEBMASTER,
    "combat:use-mission": WEBMASTER,
    "combat:library": MEMBERS,
    "combat:library-add": WEBMASTER,
    "combat:library-edit": WEBMASTER,
    "combat:library-file": WEBMASTER,
    "umpire:conduct": MEMBERS,
    "umpire:battle-settings": WEBMASTER,
    "umpire:desk": WEBMASTER,
    "umpire:control": WEBMASTER,
    "umpire:ruling": WEBMASTER,
}
WRITERS = {
    "campaign:roster": WEBMASTER,
    "campaign:dismiss": WEBMASTER,
    "campaign:absence": {"co", "xo", "webmaster"},
    "orders:plans": set(CAST),
    "orders:sheet": {"co", "xo", "deputy"},
    "orders:review": {"co", "deputy"},
    "combat:report": IN_THE_BATTLE,
    "combat:accept": IN_THE_BATTLE,
    "combat:withdraw": IN_THE_BATTLE,
    "combat:unplayed": IN_THE_BATTLE,
    "combat:leader": IN_THE_BATTLE,
    "combat:waive": IN_THE_BATTLE,
    "combat:pick": {"co", "deputy", "ally", "enemy", "enemy-ally"},
    "combat:schedule": IN_THE_BATTLE,  # to claim; test_scheduling.py has its other actions
    "combat:mission": WEBMASTER,
    "combat:builder": WEBMASTER,
    "combat:forces": WEBMASTER,
    "combat:use-mission": WEBMASTER,
    "combat:library-add": WEBMASTER,
    "combat:library-edit": WEBMASTER,
    "combat:library-remove": WEBMASTER,
    "umpire:warn": WEBMASTER,
    "umpire:drop": WEBMASTER,
    "umpire:battle-settings": WEBMASTER,
    "umpire:desk": WEBMASTER,
    "umpire:control": WEBMASTER,
    "umpire:answer": WEBMASTER,
    "umpire:ruling": WEBMASTER,
}


NOT_PAGES = {
    *("campaign:ground", "campaign:picture", "campaign:turn-file", "umpire:duties"),
    *("combat:screenshot", "combat:mission-file", "combat:library-file"),
    *("campaign:turns", "campaign:stage", "orders:current", "orders:current-sandbox"),
}
SITE_PAGES = [
    "/",
    "/accounts/profile/",
    "/accounts/sign-up/",
    "/inbox/",
    "/diary/",
    "/campaigns/new/",
]


def parameters(war):
    return {"control": "extend", "decision_id": 0}
