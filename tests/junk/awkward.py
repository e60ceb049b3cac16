"""Text that would do harm if it were taken for anything but text, and a scenario made of it."""

import json
import re
from copy import deepcopy

from selectolax.lexbor import LexborHTMLParser

from tests.war import SCENARIO

MARKUP = """' zq=1 " zq=1 ><zq>&lt;"""
"""Unescaped, it makes an element or an attribute named zq, in HTML and in SVG."""
MORE = "]]>{{7*7}}@everyone [a](b);=1+1\N{RIGHT-TO-LEFT OVERRIDE}"
MOST = (
    "\r\nBcc: zq@example.org\r\nEND:VEVENT\r\n# </textarea></title></style>*{color:red}{% x %}\\n"
)
LABEL = "\"'<zq>&"


def awkward(mark, room=80):
    """As much as fits. The mark says which field it came from."""
    text = f"=zq{mark}{MARKUP}"
    for more in (MORE, MOST):
        text += more if len(text + more) <= room else ""
    return text if len(text) <= room else LABEL[:room]


def marks_in(text):
    """Those that are followed by their markup, as it was typed."""
    return set(re.findall(rf"zq([\w-]+){re.escape(MARKUP)}", text.lower()))


def read_as_text(html):
    """What a page says. Raises if any became markup."""
    page = LexborHTMLParser(html)
    if made := page.css_first("zq, [zq]"):
        raise ValueError(f"text became markup: {made.parent.html[:300]}")
    if found := re.search("<zq|&amp;lt;zq", html.lower()):
        around = html[max(found.start() - 150, 0) : found.end() + 30]
        raise ValueError(f"text is not escaped exactly once: {around}")
    return page.text()


ITEM, STAND_IN = awkward("item"), awkward("stand-in")


def scenario(*options):
    """The small war, with the same ids and hexes, and awkward text wherever a file may have any."""
    document = deepcopy(SCENARIO)
    for part in ("formations", "units"):
        for each in document[part]:
            each["name"] = awkward(each["id"], 200)
    for unit in document["units"]:
        unit["label"] = LABEL
        for holdings in (unit["equipment"], unit.get("authorized")):
            if holdings:
                holdings[ITEM] = 40 if holdings is unit["equipment"] else 50
    long, word = lambda mark: awkward(mark, 200), lambda mark: awkward(mark, 40)
    document["map"]["roads"] = {long("road"): document["map"]["roads"]["A4"]}
    return document | {
        "title": awkward("title"),
        "summary": long("summary"),
        "credits": [long("credits")],
        "sides": {
            side: {
                "name": long(side),
                "color": color,
                "honorific": {"title": long("honor"), "victories": 1},
            }
            for side, color in (("red", "#aa0000"), ("blue", "#0000aa"))
        },
        "game": {
            "name": long("game"),
            "mission_extension": ".sce",
            "group": word("group"),
            "support": {"deliberate_attack": long("support")},
            "hosting": long("hosting"),
            "notice": long("notice"),
        },
        "names": {
            "kinds": {kind: word(kind) for kind in ("division", "brigade", "acr", "recon", "hq")},
            "terrain": {"forest": word("forest")},
            "highway": word("highway"),
        },
        "geography": {
            "terrain": {"forest": ["D4"]},
            "towns": [{"name": long("town"), "hex": "D4"}],
            "regions": [{"name": long("region"), "hex": "B2"}],
            "rivers": [{"name": long("river"), "course": _down("F", "G")}],
            "borders": [{"name": long("border"), "course": _down("D", "E")}],
            "highways": [long("road")],
        },
        "rules": {
            "equipment": {ITEM: {"price": 50, "stand_in": STAND_IN}},
            "options": {name: {} for name in options},
        },
    }


def marks_of(document):
    return marks_in(json.dumps(document).replace('\\"', '"'))


def _down(west, east):
    """The hexsides between two columns, from north to south."""
    hexsides = []
    for row in range(1, 7):
        across = f"{east}{row}/{west}{row + 1}" if row % 2 else f"{west}{row}/{east}{row + 1}"
        hexsides += [f"{west}{row}/{east}{row}", across]
    return hexsides
