"""A small game of TripleA, and ways to change and pack it.

North Sea
Hold - March - Ford - Keep - Peak        Isle lies in the South Sea, and Free is below Ford.
South Sea
"""

import io
import zipfile

from wargame.catalogs.catalog import known_type
from wargame.formats.imports.reading import read
from wargame.formats.spreadsheets.findings import Answers
from wargame.formats.spreadsheets.known import standard

CENTERS = {
    "Hold": (50, 150),
    "March": (150, 150),
    "Ford": (250, 150),
    "Keep": (350, 150),
    "Peak": (450, 150),
    "Free": (250, 250),
    "Isle": (450, 250),
    "North Sea": (250, 50),
    "South Sea": (350, 250),
}
LINKS = (
    "Hold/March,March/Ford,Ford/Keep,Keep/Peak,Ford/Free,Hold/North Sea,Keep/North Sea,"
    "Keep/South Sea,Isle/South Sea,North Sea/South Sea"
)
UNITS = {
    "foot": (3, "movement=1 attack=1 defense=2 transportCost=2 artillerySupportable=true"),
    "gun": (4, "movement=1 attack=2 defense=2 transportCost=3 artillery=true"),
    "tank": (6, "movement=2 attack=3 defense=3 canBlitz=true"),
    "wall": (5, "defense=3 hitPoints=2"),
    "plane": (10, "movement=4 attack=3 defense=4 isAir=true carrierCost=1"),
    "barge": (7, "movement=2 isSea=true transportCapacity=5"),
    "sub": (6, "movement=2 attack=2 defense=1 isSea=true isSub=true"),
    "works": (15, "isFactory=true"),
}


def attachment(kind, target, *options, name=None, foreach=""):
    """Each option is `name=value`, or `name=value#count`."""
    parts = ((key, *value.partition("#")) for key, value in (o.split("=", 1) for o in options))
    tags = (f'<option name="{k}" value="{v}" count="{n}"/>' for k, v, _, n in parts)
    return (
        f'<attachment name="{name or kind.lower() + "Attachment"}" attachTo="{target}" '
        f'foreach="{foreach}" javaClass="games.strategy.triplea.attachments.{kind}Attachment">'
        f"{''.join(tags)}</attachment>"
    )


def variable(name, *elements):
    inner = "".join(f'<element name="{each}"/>' for each in elements)
    return f'<variable name="{name}">{inner}</variable>'


def placed(territory, owner, unit, quantity=1):
    named = f'territory="{territory}" unitType="{unit}" quantity="{quantity}"'
    return f"<unitPlacement {named}" + f' owner="{owner}"' * bool(owner) + "/>"


def owned(territory, owner):
    return f'<territoryOwner territory="{territory}" owner="{owner}"/>'


def setting(name, value="true"):
    return f'<property name="{name}" value="{value}" editable="true"><boolean/></property>'


def _rule(unit, price):
    return (
        f'<productionRule name="buy_{unit}"><cost resource="PUs" quantity="{price}"/>'
        f'<result resourceOrUnit="{unit}" quantity="1"/></productionRule>'
    )


def _frontier(player):
    rules = "".join(f'<frontierRules name="buy_{unit}"/>' for unit in UNITS if unit != "tank")
    return (
        f'<productionFrontier name="for_{player}">{rules}</productionFrontier>'
        f'<playerProduction player="{player}" frontier="for_{player}"/>'
    )


PARTS = {
    "variableList": [],
    "map": [f'<territory name="{name}" water="{name.endswith("Sea")}"/>' for name in CENTERS]
    + ['<connection t1="{}" t2="{}"/>'.format(*link.split("/")) for link in LINKS.split(",")],
    "resourceList": ['<resource name="PUs"/>'],
    "playerList": [
        '<player name="Marl"/><player name="Dorn"/>',
        '<alliance player="Marl" alliance="League"/><alliance player="Dorn" alliance="Crown"/>',
    ],
    "unitList": [f'<unit name="{unit}"/>' for unit in UNITS],
    "territoryEffectList": [],
    "gamePlay": [],
    "production": [
        *(_rule(u, p) for u, (p, _) in UNITS.items()),
        *map(_frontier, ("Marl", "Dorn")),
    ],
    "attachmentList": [
        *(attachment("Unit", unit, *options.split()) for unit, (_, options) in UNITS.items()),
        attachment("Territory", "Hold", "production=8", "capital=Marl", "victoryCity=1"),
        attachment("Territory", "Keep", "production=6", "capital=Dorn", "victoryCity=true"),
        attachment("Territory", "Ford", "production=2"),
        attachment("Territory", "Peak", "isImpassable=true"),
    ],
    "ownerInitialize": [
        *(owned(each, "Marl") for each in ("Hold", "March")),
        *(owned(each, "Dorn") for each in ("Ford", "Keep", "Isle")),
    ],
    "unitInitialize": [
        *(placed("Hold", "Marl", unit) for unit in ("works", "wall", "plane")),
        placed("March", "Marl", "foot", 4),
        placed("March", "Marl", "gun"),
        placed("North Sea", "Marl", "sub"),
        placed("Keep", "Dorn", "works"),
        placed("Ford", "Dorn", "foot", 3),
        placed("South Sea", "Dorn", "barge"),
    ],
    "resourceInitialize": ['<resourceGiven player="Marl" resource="PUs" quantity="12"/>'],
    "relationshipInitialize": [],
    "propertyList": [setting("Use Triggers")],
}
THIRD = {
    "playerList": ['<player name="Vale"/><alliance player="Vale" alliance="Guild"/>'],
    "ownerInitialize": [owned("Free", "Vale")],
    "unitInitialize": [placed("Free", "Vale", "foot", 2)],
}
"""The parts that add a third alliance."""


def game(title="Two Crowns", **more):
    """The XML, with `more` tags in any of its parts."""
    parts = {n: f"<{n}>{''.join([*tags, *more.get(n, ())])}</{n}>" for n, tags in PARTS.items()}
    start = "".join(parts.pop(name) for name in PARTS if name.endswith("Initialize"))
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n'
        f'<game><info name="{title}" version="2"/>{"".join(parts.values())}'
        f"<initialize>{start}</initialize></game>"
    )


def centers(points=CENTERS):
    return "".join(f"{name}  ({x},{y})\r\n" for name, (x, y) in points.items())


def polygons(points=CENTERS):
    corners = ((-50, -50), (49, -50), (49, 49), (-50, 49))
    return "".join(
        f"{name}  <  {' '.join(f'({x + a},{y + b})' for a, b in corners)} > \n"
        for name, (x, y) in points.items()
    )


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def converted(content, choices=None):
    content = content.encode() if isinstance(content, str) else content
    return read(content, "game", standard(known_type), Answers(choices or {}))


def options_of(reading):
    return reading.document["rules"]["options"]


def left_of(reading):
    return "\n".join(line for lines in reading.not_taken.values() for line in lines)


def stacks_of(reading):
    return {(u["hex"], u["kind"]): u["equipment"] for u in reading.document["units"]}
