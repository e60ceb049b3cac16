"""Valid values for the fields that cannot be guessed from the page."""

import re

from tests.api.calling import BODIES
from tests.junk.awkward import ITEM, awkward
from tests.junk.calls import File
from tests.junk.filling import AS_SHOWN
from tests.notices.stand_ins import address_of
from tests.recruiting.staff import PASSWORD
from tests.scenarios.authors import picture
from tests.war import T80

MISSION = File(awkward("mission") + ".sce", b"a mission")
PICTURE = File(awkward("picture") + ".png", picture((40, 30)).read())

# Each pattern is looked for in the address, followed by a space and the field's name.
ANSWERS = {
    r"mail/.* (username|password)$": "",
    r"/options/\w+/ |/equipment/ |/units/": AS_SHOWN,
    r"do/options/.* resolves_early": "on",
    r"invitations/.* role": "player",
    r" secret$": "hush",
    r"sign-in/.* username": "co",
    r"roster/.* username": "stranger",
    r"roster/.* role": "player",
    r"(roster|apply|join|invitations)/.* formation": "tanks",
    r"(apply|join)/.* role": "player",
    r" username$": "-1+1@everyone",
    r" (old_|new_)?password[12]?$": PASSWORD,
    r" who$": "co",
    r" (time_)?zone$": "Pacific/Kiritimati",
    r"discord/.* address": address_of("red"),
    r" (address|test_to|sender)$": "new@example.org",
    r" discord_id": "8" * 18,
    r" client_id": "1234",
    r" hours": "100",
    r" q$": "co",
    r" time0": "2027-01-09T12:00",
    r" slot_day": "5",
    r" slot_time": "20:00",
    r" cap$": "2",
    r" players$": "3",
    r" winner": "red",
    r"(report|ruling)/.* (red|blue)\d": "1",
    r"missions/new/.* (red|blue)-T72": "20",
    r" (screenshots|picture)$": PICTURE,
    r"(mission/|missions/).* (file|set_up)$": MISSION,
    r"moves/ turn_file$": File(awkward("turn") + ".bte", b"a move"),
    r" replays$": File(awkward("replay") + ".acmi", b"a replay"),
    r"/logs/\w+/ ": AS_SHOWN,
    r"annotations/.* points": "C4",
    r"annotations/.* kind": "note",
    r"hex/.* hex": "D4",
    r"edit/.* (to|hex|hexes)$": "G6",
    r"bring-back.* of$": "g2",
    r"edit/.* (unit|of)$": "g3",
    r"edit/.* (assets|held0)$": "7",
    r"edit/.* side$": "blue",
    r"river/.* where": "B2/C2",
    r"road/.* where": "B2 C2",
    r"do/unit/.* unit": "a2",
    r"do/.* where": "B3",
    r"do/resize/.* columns": "10",
    r"remove-equipment/.* item": "BMD2",
    r"(add-equipment|do/odds)/.* (price|odds)": "5",
    r"import/.* cells": "",
}

API_BODIES = BODIES | {
    "change_draft": {
        "revision": 1,
        "buy_assets": 1,
        "orders": {
            "g2": {"do": "move", "path": ["E"]},
            "g3": {"do": "replace", "buy": {ITEM: 1}, "task": {}},
        },
    },
    "put_annotation": BODIES["put_annotation"] | {"revision": 1, "color": "red"},
    "submit_sheet": {"revision": 1},
    "submit_at_deadline": {"revision": 1},
    "propose_players": {"players": 6},
    "file_report": {
        "edition": 1,
        "winner": "red",
        "losses": {"red": {T80: 1}, "blue": {"M1A1": 1}},
        "left_early": "blue",
        "narrative": awkward("narrative", 200),
        "replaces": None,
    },
}


def answer_to(call, name, own):
    """`own` has a scene's answers, which come first."""
    asked = f"{call.url} {name}"
    for pattern, answer in [*own.items(), *ANSWERS.items()]:
        if re.search(pattern, asked):
            return answer if answer is AS_SHOWN else [answer]
    return None
