"""Ids, and what a counter shows, for units that come with only a name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256

from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Kind
from wargame.rulebook.rules.standard import STANDARD

LONGEST_ID = 50
LONGEST_LABEL = 8
ARMS = (
    (re.compile(r"air.?defen[cs]e|anti.?air|\bflak"), "air_defense"),
    (re.compile(r"anti.?(tank|armou?r)|tank.?destroyer|panzerjäger"), "anti_tank"),
    (re.compile(r"aviation|helicopter"), "aviation"),
    (re.compile(r"artiller|batter(y|ie)|howitzer|\barty\b"), "artillery"),
    (re.compile(r"engineer|sapper|pion(ee|ie)r"), "engineer"),
    (re.compile(r"mech|motor|panzer.?grenadier"), "mechanized"),
    (re.compile(r"tank|armou?r|panzer"), "armor"),
    (re.compile(r"airborne|parachute|air.?assault|fallschirm"), "airborne"),
    (re.compile(r"mountain|gebirgs"), "mountain"),
    (re.compile(r"\bmarines?\b|naval.?infantry"), "marine"),
    (re.compile(r"infant|rifle|jäger"), "infantry"),
)
SUPPORTING = ("air_defense", "anti_tank", "aviation", "artillery", "engineer")
ARMS_BY_EQUIPMENT = (
    (re.compile(r"^2s\d|m109|pzh|himars|mlrs|howitzer|caesar|paladin|^d-?30|^bm-?\d"), "artillery"),
    (re.compile(r"^(bm[pd]|btr|cv.?90|lav)|bradley|stryker|warrior|puma|boxer"), "mechanized"),
    (re.compile(r"^t-?\d\d|^m1a|abrams|leopard|challenger|leclerc|merkava|sherman"), "armor"),
)
ECHELONS = {
    "company": "company|coy|kompanie|platoon|plt|batter(?:y|ie)|bty",
    "battalion": r"battalion|bn|btl|batt?aillon|btg|abteilung|squadron|sqn|sqdn",
    "regiment": "regiment|regt|rgt|mrr",
    "brigade": "brigade|bde|[ais]?bct",
    "division": "division|div|mrd",
    "corps": "corps|korps",
    "army": "army|armee",
}
ECHELON = re.compile("|".join(rf"(?<![a-z])(?P<{k}>{v})\b" for k, v in ECHELONS.items()))
MOUNTED = re.compile(r"[ck]avall?e?r|horse|dragoon|hussar|lancer|cuirass|uhlan|cossack")
UNSAID = re.compile(r"['\u2019]s\b|\b(of|the)\b")
SIZES = {
    DIVISION: "division",
    BRIGADE: "brigade",
    ACR: "regiment",
    RECON: "battalion",
    HQ: "division",
}


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain))


def ids_for(names: Sequence[tuple[str, str]]) -> list[str]:
    """An id for each (owner, name), from those alone, so that the order of rows changes none.

    It is the name if that is enough, else the owner and the name, else those and their hash.
    """
    short = [slug(name) for _, name in names]
    seen = Counter(short)
    longer = [
        id if id and seen[id] == 1 else id and slug(f"{owner} {name}")
        for id, (owner, name) in zip(short, names, strict=True)
    ]
    seen = Counter(longer)
    return [
        id if id and seen[id] == 1 and len(id) <= LONGEST_ID else hashed(id, *pair)
        for id, pair in zip(longer, names, strict=True)
    ]


def hashed(id: str, owner: str, name: str) -> str:
    digest = sha256(f"{owner}\n{name}".casefold().encode()).hexdigest()[:8]
    return f"{id[: LONGEST_ID - 9]}-{digest}".lstrip("-")


def label_for(name: str) -> str:
    """The name if it fits on a counter, else its numbers and initials: "39 GMRD"."""
    words = re.findall(r"\d[\d/-]*\w*|\w+", UNSAID.sub("", name))
    if len(name) <= LONGEST_LABEL or len(words) < 2:
        return name[:LONGEST_LABEL].strip()
    numbers = [re.sub(r"(?<=\d)[^\d/-]+$", "", word) for word in words if word[0].isdecimal()]
    letters = (w if w.isupper() else w[0].upper() for w in words if not w[0].isdecimal())
    return f"{'/'.join(numbers)} {''.join(letters)}".strip()[:LONGEST_LABEL].strip()


def arm_for(name: str, kind: Kind, equipment: Iterable[str]) -> str:
    """Only its name or well-known vehicles make it armored, since it may be of any era.

    `equipment` has the most numerous type first.
    """
    if kind == HQ:
        return "headquarters"
    name, standard, held = name.casefold(), STANDARD.equipment, list(equipment)
    named = next((arm for words, arm in ARMS if words.search(name)), None)
    if named in SUPPORTING:
        return named
    shown = next(filter(None, (_arm_of(item) for item in held if item not in standard)), None)
    armored = shown or any(standard[item].vehicle for item in held if item in standard)
    if kind in (ACR, RECON):
        return "cavalry" if armored or named in ("armor", "mechanized") else "horse"
    if armored:
        return named or shown or ("mechanized" if "grenadier" in name else "armor")
    return named or ("horse" if MOUNTED.search(name) else "infantry")


def _arm_of(item: str) -> str | None:
    return next((arm for words, arm in ARMS_BY_EQUIPMENT if words.search(item.casefold())), None)


def echelon_in(name: str) -> str | None:
    """The first size that the name has, as in "1st Bde, 3rd Division"."""
    found = ECHELON.search(name.casefold())
    return found.lastgroup if found else None


def size_for(name: str, kind: Kind) -> str:
    usual = "battalion" if kind == "artillery" else "brigade"
    return echelon_in(name) or SIZES.get(kind) or echelon_in(kind) or usual
