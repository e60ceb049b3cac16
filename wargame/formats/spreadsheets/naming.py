"""Ids, and what a counter shows, for units that come with only a name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256

from wargame.rulebook.forces import symbols
from wargame.rulebook.forces.units import ACR, BRIGADE, DIVISION, HQ, RECON, Kind
from wargame.rulebook.rules.standard import STANDARD

LONGEST_ID = 50
LONGEST_LABEL = 8
ARMS = (
    (re.compile(r"artiller|batter(y|ie)|howitzer"), "artillery"),
    (re.compile(r"engineer|sapper|pion(ee|ie)r"), "engineer"),
    (re.compile(r"mech|motor|panzer.?grenadier"), "mechanized"),
    (re.compile(r"tank|armou?r|panzer"), "armor"),
    (re.compile(r"infant|rifle|airborne|jäger"), "infantry"),
)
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
    """Only its name or the standard vehicles make it armored, since it may be of any era."""
    if kind == HQ:
        return "headquarters"
    name, standard = name.casefold(), STANDARD.equipment
    named = next((arm for words, arm in ARMS if words.search(name)), None)
    if named in ("artillery", "engineer"):
        return named
    armored = any(standard[item].vehicle for item in equipment if item in standard)
    if kind in (ACR, RECON):
        return "cavalry" if armored or named in ("armor", "mechanized") else "horse"
    if armored:
        return named or ("mechanized" if "grenadier" in name else "armor")
    return named or ("horse" if MOUNTED.search(name) else "infantry")


def size_for(name: str, kind: Kind) -> str:
    """The first size that the name has, as in "1st Brigade, 3rd Division", or else the kind's."""
    named = re.search(rf"\b({'|'.join(symbols.SIZES)})\b", name.casefold())
    return named[1] if named else SIZES.get(kind, "brigade")
